"""From a period of calendar days to the two closes that measure it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from tickerbrief.agent.periods import Period
from tickerbrief.domain.bars import Bars
from tickerbrief.domain.market import Snapshot
from tickerbrief.services.bundle import Services

_USUAL_DAYS = 720  # that a snapshot's bars go back


@dataclass(frozen=True, slots=True)
class Sessions:
    """Two indexes of bars, `start` before `end`."""

    start: int
    end: int
    note: str = ""  # how they differ from what was asked for

    def change(self, bars: Bars) -> float:
        return round(float(bars.close[self.end] / bars.close[self.start] - 1) * 100, 6)


def sessions_of(snapshot: Snapshot, period: Period) -> Sessions | None:
    """Return the closes of a period, or of the last session before it if it has none. None if the bars begin later."""
    if not (bars := snapshot.bars):
        return None
    start, end = (
        int(np.searchsorted(bars.days, np.datetime64(day), "right")) - 1 for day in (period.base, period.last)
    )
    if end < 1:
        return None
    if start < 0:
        return Sessions(0, end, "Its prices begin later than the day asked for.")
    if start == end:
        return Sessions(end - 1, end, f"There is no close {period}, so this is the last session before.")
    return Sessions(start, end)


def reaching_back(services: Services, snapshots: Mapping[str, Snapshot], period: Period | None) -> dict[str, Snapshot]:
    """Return the snapshots, with longer histories if the period needs them."""
    days = (services.now.date() - period.base).days if period else 0
    if days <= _USUAL_DAYS:
        return dict(snapshots)
    longer = services.market.histories(snapshots, days // 365 + 1)
    return {
        symbol: replace(longer[symbol], profile=one.profile) if longer[symbol].bars else one
        for symbol, one in snapshots.items()
    }
