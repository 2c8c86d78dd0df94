"""Fetching the histories of a window of years."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, timedelta

from tickerbrief.analysis.catalogue import Inputs
from tickerbrief.domain.bars import Bars
from tickerbrief.domain.errors import InputError, TickerbriefError
from tickerbrief.domain.market import Gap, Snapshot
from tickerbrief.portfolio.panel import Panel, in_base, late_start, side_by_side
from tickerbrief.services.book_listings import fetch_rates, years_since
from tickerbrief.services.bundle import Services
from tickerbrief.sources.market import Market
from tickerbrief.workspace.symbols import read_symbol
from tickerbrief.workspace.watchlists import load_watchlists

MAX_YEARS = 50
_WARM_UP_YEARS = 1  # what the longest indicator needs


@dataclass(frozen=True, slots=True)
class Lookback:
    """A window from `first` to today, which fetches histories and converts them to the base currency."""

    market: Market
    base: str
    first: date
    years: int  # whole ones, enough to reach `first`

    def histories(self, symbols: Iterable[str]) -> dict[str, Snapshot]:
        return self.market.histories(symbols, self.years)

    def benchmark(self, symbol: str) -> Snapshot:
        history = self.histories([symbol])[symbol]
        return self.market.benchmark(symbol) if history.status == "unsupported" else history

    def rates(self, histories: Iterable[Snapshot]) -> dict[str, Bars]:
        return fetch_rates(self.market, (history.currency for history in histories), self.base, self.years)

    def in_base(self, history: Snapshot) -> Panel | Gap:
        return in_base(history, self.rates([history]), self.base, self.first)

    def panel(self, symbols: Iterable[str], left_out: Sequence[Gap] = ()) -> Panel:
        return side_by_side([*left_out, *map(self.in_base, self.histories(symbols).values())], self.first)

    def warmed_up(self, symbol: str, benchmark: str | None = None) -> tuple[Inputs, tuple[Gap, ...]]:
        """Return one symbol's inputs, with enough history before the window for its indicators, and their gaps."""
        longer = replace(self, years=self.years + _WARM_UP_YEARS)
        history = require_prices(longer.histories([symbol])[symbol])
        inputs = Inputs(history, longer.benchmark(benchmark).bars if benchmark else None)
        reasons = (history.reason, late_start(inputs.bars.day(0), self.first))
        return inputs, tuple(Gap(symbol, "prices", reason) for reason in reasons if reason)


def look_back_to(services: Services, first: date) -> Lookback:
    base, today = services.workspace.settings.book.base_currency, services.now.date()
    return Lookback(services.market, base, first, years_since(first, today))


def look_back(services: Services, years: float) -> Lookback:
    if not 0 < years <= MAX_YEARS:
        raise InputError(f"A window of {years:g} years is not possible.", f"Use more than 0, up to {MAX_YEARS}.")
    return look_back_to(services, services.now.date() - timedelta(days=math.ceil(years * 365.25)))


def benchmark_of(services: Services, named: str | None = None) -> str:
    """Return the symbol named, else the benchmark that most lists use, so that the book and the digests agree."""
    if named is not None:
        return read_symbol(named)
    with suppress(InputError, IndexError):  # no list, or a broken one, which `scan` reports
        return Counter(watchlist.benchmark for watchlist in load_watchlists(services.workspace)).most_common(1)[0][0]
    return services.market_fund


def require_prices(snapshot: Snapshot) -> Snapshot:
    if snapshot.bars:
        return snapshot
    cause = f"{snapshot.symbol}: {snapshot.reason or snapshot.status}."
    raise InputError(cause) if snapshot.status in ("unknown", "unsupported") else TickerbriefError(cause)
