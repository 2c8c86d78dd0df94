"""What the sources say about a listing. Percentages are in percent, and a value that is not known is None."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from typing import Literal

from tickerbrief.domain.bars import Bars

Status = Literal["ok", "stale", "suspect", "unknown", "unsupported", "unchecked"]

# Quarters end about 91 days apart, so a report that comes later than this after one is of the next.
_REPORTED_WITHIN = timedelta(days=85)


@dataclass(frozen=True, slots=True)
class Gap:
    """Something that was wanted and not had. `symbol` is empty when it concerns a whole source."""

    symbol: str
    source: str
    reason: str


@dataclass(frozen=True, slots=True)
class Provenance:
    source: str  # a source's name, such as yahoo, alpaca, edgar or csv
    fetched_at: datetime
    cache_hit: bool = False


@dataclass(frozen=True, slots=True)
class Instrument:
    symbol: str
    name: str
    kind: Literal["stock", "etf", "other"]
    currency: str  # as quoted: GBp is pence
    exchange: str = ""  # Yahoo's code
    timezone: str = "America/New_York"
    short_name: str = ""


@dataclass(frozen=True, slots=True)
class Issuer:
    """The company or fund that a symbol has stood for, with some closes by which to know it under another name."""

    name: str
    closes: Mapping[date, float]
    successor: str = ""  # the name of the one that the symbol has passed to, until the reader accepts that


@dataclass(frozen=True, slots=True)
class ExtendedPrice:
    period: Literal["after-hours", "pre-market"]
    price: float
    time: datetime


@dataclass(frozen=True, slots=True)
class Quote:
    price: float
    time: datetime
    provenance: Provenance
    market_open: bool = False
    previous_close: float | None = None
    open: float | None = None
    high: float | None = None
    low: float | None = None
    volume: float | None = None
    extended: ExtendedPrice | None = None  # only one traded after the last completed session
    earnings_date: date | None = None  # the next report, on the exchange's own date
    earnings_estimated: bool = False
    pe: float | None = None
    forward_pe: float | None = None
    price_to_book: float | None = None
    eps: float | None = None  # like market_cap and net_assets, in the major unit: pounds, not pence
    market_cap: float | None = None
    dividend_yield: float | None = None
    expense_ratio: float | None = None
    net_assets: float | None = None
    last_report: datetime | None = None  # the latest report that is past, by the calendar; never an estimated date
    average_volume: float | None = None  # over three months, so only a hint of the 50 sessions' mean
    year_range: tuple[float, float] | None = None  # the 52-week low and high; kept only beside bars of closes alone


@dataclass(frozen=True, slots=True)
class FundHolding:
    symbol: str
    name: str
    weight: float


@dataclass(frozen=True, slots=True)
class ReportedQuarter:
    """Earnings a share as analysts count them, which is often not the figure under accounting rules."""

    quarter_end: date  # rounded by the source to the end of a month
    actual: float
    estimate: float | None = None
    currency: str = ""  # of the accounts, which need not be the listing's

    def was_reported_on(self, day: date) -> bool:
        """Return whether a report on that day was of this quarter, and not of a later or an earlier one."""
        return timedelta(days=-15) <= day - self.quarter_end <= _REPORTED_WITHIN


@dataclass(frozen=True, slots=True)
class EarningsDate:
    """A row of an earnings calendar. Without an actual figure, its day may be only a projection from last year's."""

    source: str
    day: date
    hour: Literal["before the open", "after the close", ""] = ""
    actual: float | None = None  # a share, as analysts count it, in the currency of the accounts
    estimate: float | None = None


@dataclass(frozen=True, slots=True)
class Profile:
    """What changes slowly, and costs a request of its own."""

    provenance: Provenance
    sector: str = ""  # Yahoo's keys, such as "technology" and "semiconductors"
    industry: str = ""
    profit_margin: float | None = None
    revenue_growth: float | None = None
    earnings_growth: float | None = None
    return_on_equity: float | None = None
    debt_to_equity: float | None = None  # a multiple: 1.45, not 145
    ex_dividend_date: date | None = None
    holdings: tuple[FundHolding, ...] = ()
    reported: ReportedQuarter | None = None  # the latest that the source has, which can lag a report by days
    sector_weights: Mapping[str, float] = field(default_factory=dict)  # of a fund's whole value, by sector


@dataclass(frozen=True, slots=True)
class Snapshot:
    """All that is known of one symbol's price at one moment. Only `ok` may raise a signal."""

    symbol: str
    status: Status
    reason: str = ""  # why it is not ok, or what was repaired, as a phrase for the reader
    instrument: Instrument | None = None
    expected_session: date | None = None  # the last completed session on its exchange
    bars: Bars | None = None  # good bars only, so those of a stale or suspect ticker end early
    missing_sessions: tuple[date, ...] = ()  # sessions within the bars' span that have no bar
    provenance: Provenance | None = None  # of the bars
    quote: Quote | None = None
    profile: Profile | None = None
    unfinished_split: tuple[date, float] | None = None  # in a session still open; the bars are restated for it

    @property
    def session(self) -> date | None:
        return self.bars.day(-1) if self.bars else None

    @property
    def name(self) -> str:
        return self.instrument.name if self.instrument else self.symbol

    @property
    def currency(self) -> str:
        return self.instrument.currency if self.instrument else ""


@dataclass(frozen=True, slots=True)
class Outlook:
    """An exchange's next five sessions, and the weekdays among them on which it is shut."""

    exchange: str  # a name for the reader, such as "New York"
    sessions: tuple[date, ...]
    closures: tuple[date, ...] = ()
    guessed: bool = False  # no calendar covers these days, so every weekday counts


@dataclass(frozen=True, slots=True)
class Fact:
    value: float
    unit: str
    source: str
    as_of: date
