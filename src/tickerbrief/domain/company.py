"""What is looked up about a company when the reader asks. A scan needs none of it, so it is no part of a profile."""

from dataclasses import dataclass
from datetime import date

from tickerbrief.domain.market import Provenance, ReportedQuarter


@dataclass(frozen=True, slots=True)
class Consensus:
    """What analysts say, which is shown only as theirs. Targets are in the listing's quoted unit."""

    analysts: int | None = None
    rating: str = ""  # their average, such as "strong buy"
    mean_target: float | None = None
    low_target: float | None = None
    high_target: float | None = None


@dataclass(frozen=True, slots=True)
class CompanyFacts:
    provenance: Provenance | None = None  # None if nothing could be had
    description: str = ""  # the source's own words
    consensus: Consensus | None = None
    quarters: tuple[ReportedQuarter, ...] = ()  # oldest first
    currency: str = ""  # of the accounts
    operating_cash_flow: float | None = None  # over the last twelve months, like `free_cash_flow`
    free_cash_flow: float | None = None


@dataclass(frozen=True, slots=True)
class InsiderTrade:
    person: str
    role: str
    day: date
    side: str  # "bought" or "sold"
    shares: float  # as filed
    price: float | None  # in dollars
    planned: bool  # under a Rule 10b5-1 plan
    indirect: bool  # of shares held through a trust or a company
    url: str
