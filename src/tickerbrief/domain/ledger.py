"""What the reader enters in their book, and what is kept beside it."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Annotated, Literal

from pydantic import PlainSerializer

# Exact in the ledger and its arithmetic, and an ordinary number in JSON.
Exact = Annotated[Decimal, PlainSerializer(float, return_type=float, when_used="json")]

EntryKind = Literal[
    "buy", "sell", "deposit", "withdraw", "dividend", "position", "balance", "void",
    "transfer_in", "transfer_out", "rename", "fee", "interest",
]  # fmt: skip

MAIN_ACCOUNT = "main"  # of entries for which no account was named or recognised
LISTED = "listed-"  # begins the source of a dividend that was added from the price source's list, before tax


@dataclass(frozen=True, slots=True)
class LedgerEntry:
    """One line of the ledger, as it was on its day: later splits never rewrite it.

    A `position` or `balance` is a broker's word on the shares or cash held that day in one account, and overrides
    what came before in that account. The book is the sum of its accounts.

    A `transfer_in` or `transfer_out` moves `quantity` shares and no cash, and realises no gain. To a return it is money
    put in or taken out, at that day's close. The `amount` of a `transfer_in` is the shares' whole cost. Without one,
    they keep the cost with which they left another account, or else their cost is not known.

    A `fee`, such as withheld tax, and `interest` move cash and are part of the return. A refund is `interest`.

    A `rename` turns each share of `previous` into `quantity` shares of `symbol`, in every account, with its cost, gains
    and dividends. No money moves. Earlier entries keep the old symbol, so take one holding's entries with
    `analysis.ledger.entries_behind`, and not by comparing symbols.
    """

    id: int
    day: date
    kind: EntryKind
    symbol: str = ""
    quantity: Exact | None = None
    price: Exact | None = None  # in `currency`, so perhaps in pence
    fee: Exact | None = None  # like `amount`, in the major unit
    amount: Exact | None = None  # the cash moved, a balance, or a position's whole cost
    currency: str = ""  # empty if the symbol's quoted unit was not known
    corrects: int | None = None  # the entry that this one replaces, or cancels if it is `void`
    source: str = ""  # the fingerprint of the imported file; empty if typed
    account: str = MAIN_ACCOUNT  # empty in a `rename`
    previous: str = ""  # the symbol that a `rename` replaces
    settled: Exact | None = None  # the cash that a trade moved, fees included, if that was in another currency
    settled_in: str = ""


@dataclass(frozen=True, slots=True)
class SplitHistory:
    """A symbol's quoted unit, and all its splits between two days. It outlives a delisting or an outage."""

    currency: str
    first: date
    last: date
    splits: tuple[tuple[date, float], ...] = ()  # new shares per old share, from that day's open


@dataclass(frozen=True, slots=True)
class Trial:
    """One variant that a search tried. Sharpe ratios are annualised, and of the timing alone."""

    enter: str
    exit: str
    proposer: Literal["model", "grid"]
    tried_on: date
    first: date  # of the window that judged it
    last: date
    training_sharpe: float
    held_out_sharpe: float
    round_trips: int
    bar: float  # the Sharpe ratio that luck alone would give the best of all trials so far
    deflated_sharpe: float  # the probability, 0 to 1, that the true ratio is above the bar
    accepted: bool
