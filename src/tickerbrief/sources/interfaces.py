"""What a source of prices, of news or of look-ups must answer.

Each call may raise SourceError, and may be made from several threads at once. Its `name` is stored with its data.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Protocol, runtime_checkable

import numpy as np

from tickerbrief.domain.bars import Bars, Days, Floats
from tickerbrief.domain.company import CompanyFacts
from tickerbrief.domain.errors import SourceError
from tickerbrief.domain.market import EarningsDate, Instrument, Profile, Quote
from tickerbrief.domain.news import Headline

QUOTES_PER_REQUEST = 50
OUT_OF_TIME = "the scan ran out of time"


@dataclass(frozen=True, slots=True)
class QuoteReply:
    instrument: Instrument
    quote: Quote | None
    averages: Mapping[int, float] = field(default_factory=dict)  # of the last so many closes, to check others by
    foreign_accounts: bool = False  # kept in another currency than the price


@dataclass(frozen=True, slots=True)
class ChartReply:
    """Bars as served, one a day and oldest first. Nothing is checked yet: they may hold NaN or an unfinished day."""

    instrument: Instrument
    bars: Bars | None


def on_bars(days: Days, event_days: Days, sizes: Floats) -> Floats:
    """Return dividends or splits as a column. One on a day with no bar goes to the next bar."""
    column, real = np.zeros(len(days) + 1), np.isfinite(sizes) & (sizes > 0)
    column[np.searchsorted(days, event_days[real])] = sizes[real]
    return column[:-1]


class StoppedError(SourceError):
    """The source has stopped asking for the rest of this scan, so the failure says nothing about the symbol."""


class RateLimitError(StoppedError):
    """It stopped because it was told to."""


class TooEarlyError(StoppedError):
    """It works, but its prices run late, and it has no close yet for the last session."""


class Source(Protocol):
    name: str


@runtime_checkable
class PriceSource(Protocol):
    name: str

    def quotes(self, symbols: Sequence[str]) -> Mapping[str, QuoteReply | None]:
        """Return quotes for up to QUOTES_PER_REQUEST symbols. None marks a dead one; one left out is not known."""

    def chart(self, symbol: str, first: date) -> ChartReply:
        """Return daily bars from `first` until now. The error is permanent when there is no such symbol."""


@runtime_checkable
class BatchPriceSource(PriceSource, Protocol):
    """One that gives many symbols' history in one request, which spares a long list a chart for each."""

    closes_per_request: int

    def closes(self, symbols: Sequence[str], first: date) -> Mapping[str, Bars]:
        """Return split-adjusted daily bars from `first` until now, as served, for up to `closes_per_request` symbols.

        Where it has only closes, the open, high, low and volume are NaN. A symbol left out is asked for by `chart`.
        """


@runtime_checkable
class BarsOnlySource(BatchPriceSource, Protocol):
    """One that has no quotes. Its `closes` are whole bars, with dividends and splits, so they serve as its charts."""

    def instrument(self, symbol: str) -> Instrument:
        """Return what it takes a symbol for, with no request. Raises SourceError for one that it cannot have."""


@runtime_checkable
class NewsSource(Protocol):
    name: str

    def search_news(self, query: str, count: int) -> tuple[Headline, ...]: ...


@runtime_checkable
class TickerNewsSource(Protocol):
    """A news source that files headlines by symbol. Any other is searched for the company's name."""

    name: str

    def headlines(self, symbol: str) -> tuple[Headline, ...]: ...


@dataclass(frozen=True, slots=True)
class NewsReply:
    headlines: tuple[Headline, ...]
    cut_off_at: datetime | None = None  # where the source's list ends, if that is short of the moment asked for


@runtime_checkable
class LongNewsSource(TickerNewsSource, Protocol):
    """One that has more headlines for a symbol than it gives unasked."""

    def headlines_since(self, symbol: str, since: datetime, expected: int) -> NewsReply:
        """Return at least the headlines from `since` on, of which there are about `expected`."""

    def spare_requests(self) -> int:
        """Return how many more requests it can make now without waiting."""


@runtime_checkable
class LookupSource(Protocol):
    name: str

    def profile(self, instrument: Instrument) -> Profile: ...

    def company(self, instrument: Instrument) -> CompanyFacts: ...

    def search(self, text: str) -> tuple[Instrument, ...]:
        """Return the listings that match a name or symbol, best first. Their currency may be empty."""

    def companies(self, key: str) -> tuple[Instrument, ...]:
        """Return the largest companies of a sector or industry, by symbol and name only; none if `key` is neither."""


@runtime_checkable
class CalendarSource(Protocol):
    name: str

    def earnings(self, first: date, last: date) -> Mapping[str, Sequence[EarningsDate]]:
        """Return every company's earnings dates from `first` to `last`, by symbol."""


@dataclass(frozen=True, slots=True)
class Sources:
    """The sources of each kind, in the order in which they are tried."""

    prices: Sequence[PriceSource]
    news: Sequence[NewsSource | TickerNewsSource]
    lookup: Sequence[LookupSource]
    calendars: Sequence[CalendarSource] = ()
