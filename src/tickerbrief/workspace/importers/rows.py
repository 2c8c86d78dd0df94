"""What an imported file holds."""

from dataclasses import dataclass, field
from datetime import date as Date
from decimal import Decimal
from typing import Literal

Action = Literal[
    "buy", "sell", "dividend", "deposit", "withdraw", "fee", "interest", "transfer_in", "transfer_out", "position",
    "balance",
]  # fmt: skip
DateOrder = Literal["day-first", "month-first"]
CostIs = Literal["each", "total"]

SOME_DOLLAR = "$"  # the currency of a figure that has only that sign
NOT_PENCE = "¤"  # that of a price in its listing's currency, but in pounds where that is quoted in pence
CONVERTED = "?"  # the currency of an amount in the account's currency, where the row does not name that


@dataclass(frozen=True, slots=True)
class Skipped:
    """A row that was not imported, and why."""

    line: int
    text: str
    reason: str


@dataclass(frozen=True, slots=True)
class Money:
    value: Decimal  # negative only in a balance
    currency: str = ""  # empty if the file does not say


@dataclass(frozen=True, slots=True)
class Security:
    """What a row says of the stock or ETF that it is about. Any one of the first three may be all that it says."""

    symbol: str = ""  # in Yahoo's spelling, with a suffix only if the row names its market
    isin: str = ""
    name: str = ""
    market: str | None = None  # Yahoo's suffix, which is empty for America; None if the row does not say
    currency: str = ""  # in which it is priced
    priced: tuple[Date, Decimal] | None = field(default=None, compare=False)  # a market price, and its day

    @property
    def label(self) -> str:
        return self.symbol or self.name or self.isin


@dataclass(frozen=True, slots=True)
class Row:
    """One position, lot, balance, trade or payment. What the file does not say is None."""

    line: int
    action: Action
    security: Security | None = None
    date: Date | None = None  # of a trade; of a position, if that could be the day it was bought or the day it was held
    quantity: Decimal | None = None  # negative only in a short position
    price: Money | None = None  # paid or received for one share, never today's price
    amount: Money | None = None  # the cash moved or held, or the whole cost of a position or of shares moved in
    fees: tuple[Money, ...] = ()
    last_price: Money | None = None  # the market price when a positions file was made


@dataclass(frozen=True, slots=True)
class BrokerFile:
    """A broker's file: its positions or its trades."""

    kind: Literal["positions", "trades"]
    rows: tuple[Row, ...]  # in the file's order; a symbol may have several lots
    skipped: tuple[Skipped, ...]
    layouts: tuple[str, ...]
    account: str  # the recognised broker's, or empty
    as_of: Date | None = None  # the day that positions are stated for
    currency: str = ""  # the account's, if a title names it
    dates: DateOrder | None = None  # how dates that could be read two ways were read, if there are any


@dataclass(frozen=True, slots=True)
class SecurityList:
    """The stocks and ETFs in a file, each with its first line, and the rows that had none."""

    lines: dict[Security, int]
    skipped: tuple[Skipped, ...]
    layouts: tuple[str, ...]
