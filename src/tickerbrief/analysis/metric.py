"""What a metric is, and what it is computed from. The metrics themselves are in the catalogue."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from tickerbrief.analysis import series
from tickerbrief.analysis.dividends import LARGE_DIVIDEND, with_dividends
from tickerbrief.analysis.series import Indexes
from tickerbrief.domain.bars import Bars, Days, Floats
from tickerbrief.domain.market import Snapshot

Unit = Literal["price", "money", "percent", "ratio", "points", "shares"]


@dataclass(frozen=True, slots=True)
class Metric:
    id: str
    label: str
    unit: Unit
    formula: str  # in words
    term: str  # its glossary entry
    series: Callable[["Measured"], Floats]  # one value per bar
    phrases: tuple[str, ...] = ()  # what prose calls it, in lower case
    origin: Literal["bars", "quote", "profile"] = "bars"  # only a metric of bars has a history
    signed: bool = False
    uses: tuple[str, ...] = ()  # the metrics shown as its inputs
    base: Callable[["Measured"], Indexes] | None = None  # for a change, the bar that it starts from
    # How far it must retreat past a rule's level before the rule can fire again: for a price, in normal days'
    # ranges; otherwise in its own unit. None means a twentieth of the level.
    wobble: float | None = None


class Measured:
    """A snapshot whose metrics are each computed once, when first asked for."""

    def __init__(self, snapshot: Snapshot, benchmark: Bars | None, metrics: Mapping[str, Metric]) -> None:
        self.snapshot, self.benchmark, self._metrics = snapshot, benchmark, metrics
        self._computed: dict[str, Floats] = {}
        self._restated: dict[float, Measured | None] = {}

    @property
    def bars(self) -> Bars:
        assert self.snapshot.bars, "series() asks for bars only when there are some"
        return self.snapshot.bars

    def series(self, metric_id: str) -> Floats:
        if not self.snapshot.bars:
            return np.empty(0)
        if metric_id not in self._computed:
            self._computed[metric_id] = self._metrics[metric_id].series(self)
        return self._computed[metric_id]

    @property
    def with_dividends(self) -> "Measured":
        """The same listing with every dividend added back, so that its changes are a holder's."""
        return self._with_dividends_over(0)

    @property
    def with_large_dividends(self) -> "Measured":
        return self._with_dividends_over(LARGE_DIVIDEND)

    def _with_dividends_over(self, least: float) -> "Measured":
        if least not in self._restated:
            bars = self.snapshot.bars and with_dividends(self.snapshot.bars, least)
            self._restated[least] = None  # and not itself: a cycle would keep its series in memory
            if bars is not self.snapshot.bars:
                benchmark = self.benchmark and with_dividends(self.benchmark, least)
                self._restated[least] = Measured(replace(self.snapshot, bars=bars), benchmark, self._metrics)
        return self._restated[least] or self

    @cached_property
    def year_ago(self) -> Days:
        return series.months_before(self.bars.days, 12)

    def sessions_back(self, sessions: int) -> Indexes:
        return series.sessions_back(self.bars.days, sessions, self.snapshot.missing_sessions)

    def sessions_on(self, dates: Days) -> Indexes:
        return series.session_on_or_before(self.bars.days, dates, self.snapshot.missing_sessions)

    def change_of(self, other: Bars | None, base: Indexes) -> Floats:
        """Return another listing's change over the same dates as this one's."""
        if other is None:
            return np.full(len(self.bars), np.nan)
        close = series.aligned_close(other, self.bars.days)
        return series.change(close, series.at(close, base))
