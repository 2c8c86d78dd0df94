"""What an imported file holds."""

from dataclasses import dataclass
from datetime import date as Date
from decimal import Decimal
from typing import Literal

Action = Literal["buy", "sell", "dividend", "deposit", "withdraw", "fee"]


@dataclass(frozen=True, slots=True)
class Skipped:
    """A row that was not imported, and why."""

    line: int
    text: str
    reason: str


@dataclass(frozen=True, slots=True)
class Row:
    """One position, lot or trade. What the file does not say is None."""

    line: int
    symbol: str  # empty for a deposit, a withdrawal or a fee
    quantity: Decimal | None = None  # a trade's is never negative; a short position's is
    price: Decimal | None = None  # paid or received for one share, never today's price
    cost: Decimal | None = None  # a position's whole cost
    last_price: Decimal | None = None  # the market price when a positions file was made
    amount: Decimal | None = None  # the cash of a dividend, deposit, withdrawal or fee, never negative
    date: Date | None = None  # of the trade, or of a lot's purchase
    action: Action | None = None  # None for a position
    fee: Decimal | None = None  # never negative
    currency: str = ""


@dataclass(frozen=True, slots=True)
class BrokerFile:
    """A broker's file: its positions or its trades."""

    kind: Literal["positions", "trades"]
    rows: tuple[Row, ...]  # in the file's order; a symbol may have several lots
    skipped: tuple[Skipped, ...] = ()
    as_of: Date | None = None  # the day that positions are stated for
    cash: Decimal | None = None  # beside positions: cash and money-market funds, if the file values them all


@dataclass(frozen=True, slots=True)
class SymbolList:
    """The symbols in a file, and the rows that had none."""

    symbols: tuple[str, ...]
    skipped: tuple[Skipped, ...] = ()
