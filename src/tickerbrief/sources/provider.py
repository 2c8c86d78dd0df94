"""What a source of market data must answer. Yahoo does, and so does the demo's sample market."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Protocol

import numpy as np

from tickerbrief.domain.bars import Bars, Days, Floats
from tickerbrief.domain.errors import SourceError
from tickerbrief.domain.market import Instrument, Profile, Quote
from tickerbrief.domain.news import Headline

QUOTES_PER_REQUEST = 50
OUT_OF_TIME = "the scan ran out of time"


@dataclass(frozen=True, slots=True)
class Listing:
    instrument: Instrument
    quote: Quote | None


@dataclass(frozen=True, slots=True)
class Chart:
    """Bars as served, one a day and oldest first. Nothing is checked yet: they may hold NaN or an unfinished day."""

    instrument: Instrument
    bars: Bars | None


def on_bars(days: Days, event_days: Days, sizes: Floats) -> Floats:
    """Dividends or splits as a column. One on a day with no bar goes to the next bar."""
    column, real = np.zeros(len(days) + 1), np.isfinite(sizes) & (sizes > 0)
    column[np.searchsorted(days, event_days[real])] = sizes[real]
    return column[:-1]


class StoppedError(SourceError):
    """The provider has stopped asking for the rest of this scan, so the failure says nothing about the symbol."""


class RateLimitError(StoppedError):
    """It stopped because it was told to."""


class Provider(Protocol):
    """Each call may raise SourceError, and may be made from several threads at once."""

    name: str

    def quotes(self, symbols: Sequence[str]) -> Mapping[str, Listing | None]:
        """At most QUOTES_PER_REQUEST. None marks a symbol said to be dead; of one left out, nothing is known."""

    def chart(self, symbol: str, first: date) -> Chart:
        """Daily bars from `first` until now. The error is permanent when there is no such symbol."""

    def profile(self, instrument: Instrument) -> Profile: ...

    def headlines(self, symbol: str) -> tuple[Headline, ...]: ...

    def search_news(self, query: str, count: int) -> tuple[Headline, ...]: ...

    def search(self, text: str) -> tuple[Instrument, ...]:
        """Listings that match a name or symbol, best first. Their currency may be empty."""

    def companies(self, key: str) -> tuple[Instrument, ...]:
        """The largest companies of a sector or industry, by symbol and name only. Empty if `key` is neither."""
