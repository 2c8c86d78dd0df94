"""What a company reported to the SEC."""

from dataclasses import dataclass
from datetime import date

from tickerbrief.domain.market import Provenance


@dataclass(frozen=True, slots=True)
class Period:
    start: date
    end: date
    revenue: float | None = None
    net_income: float | None = None
    eps: float | None = None  # diluted, as last reported: an old one may predate a split
    derived: bool = False  # a fourth quarter, worked out as the year less its first nine months
    operating_cash_flow: float | None = None  # of years only, like `capital_spending`
    capital_spending: float | None = None


@dataclass(frozen=True, slots=True)
class Financials:
    currency: str
    quarters: tuple[Period, ...]  # oldest first, like `years`
    years: tuple[Period, ...]
    provenance: Provenance
