"""Several histories side by side, in one currency, on the days that they share. Nothing is padded or filled. Pure."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import reduce

import numpy as np

from tickerbrief.domain.bars import Bars, Days, Floats
from tickerbrief.domain.errors import TickerbriefError
from tickerbrief.domain.figures import count, day, listed, major_currency
from tickerbrief.domain.market import Gap, Snapshot
from tickerbrief.portfolio.gaps import gap_lines
from tickerbrief.portfolio.performance import returns_of
from tickerbrief.services.book_listings import RATE_KEEPS, missing_rate

LEAST_SESSIONS = 60
_CLOSURE = timedelta(days=10)  # no exchange stays shut for longer


@dataclass(frozen=True, slots=True, eq=False)
class Panel:
    """Adjusted closes: a row for each day, and a column for each symbol."""

    symbols: tuple[str, ...]
    days: Days
    prices: Floats
    gaps: tuple[Gap, ...] = ()

    @property
    def returns(self) -> Floats:
        return returns_of(self.prices)


def in_base(snapshot: Snapshot, rates: Mapping[str, Bars], base: str, first: date) -> Panel | Gap:
    """Return one symbol's adjusted closes from a day on, each at its own day's rate, or why it is left out."""
    bars = snapshot.bars.between(first, None) if snapshot.bars else None
    if bars is None or snapshot.status != "ok":
        return Gap(snapshot.symbol, "prices", f"left out: {snapshot.reason or 'no prices in this window'}")
    days, prices, currency = bars.days, bars.adj_close, major_currency(snapshot.currency)
    if currency != base:
        rate = rates.get(currency)
        if rate is None or rate.day(-1) < bars.day(-1) - RATE_KEEPS:
            return Gap(snapshot.symbol, "prices", f"left out: {missing_rate('', currency, base).reason}")
        latest = np.searchsorted(rate.days, days, side="right") - 1
        known = (latest >= 0) & (days - rate.days[latest] <= np.timedelta64(RATE_KEEPS))
        days, prices = days[known], (prices * rate.close[latest])[known]
    return Panel((snapshot.symbol,), days, prices[:, np.newaxis])


def side_by_side(histories: Sequence[Panel | Gap], first: date) -> Panel:
    """Return the histories on the days that they share. Raises TickerbriefError if those are too few.

    One with under half the longest history is left out, so that a new listing cannot shrink the window.
    """
    gaps = [each for each in histories if isinstance(each, Gap)]
    panels = [each for each in histories if isinstance(each, Panel)]
    enough = max([LEAST_SESSIONS + 1, *(len(each.days) // 2 for each in panels)])
    gaps += [
        Gap(each.symbols[0], "prices", f"left out: only {count(len(each.days), 'session')} of history")
        for each in panels
        if len(each.days) < enough
    ]
    kept = [each for each in panels if len(each.days) >= enough]
    joined = join(kept) if kept else None
    if joined is None or len(joined.days) <= LEAST_SESSIONS:
        reasons = "".join(f"\n{line}" for line in gap_lines(gaps))
        raise TickerbriefError(f"This needs {LEAST_SESSIONS} sessions of shared, current prices.{reasons}")
    return Panel(joined.symbols, joined.days, joined.prices, (*gaps, *_mismatches(kept, joined, first)))


def join(panels: Sequence[Panel]) -> Panel:
    days = reduce(np.intersect1d, (each.days for each in panels))
    prices = np.hstack([each.prices[np.searchsorted(each.days, days)] for each in panels])
    return Panel(tuple(symbol for each in panels for symbol in each.symbols), days, prices)


def late_start(began: date, first: date) -> str:
    return f"history starts on {day(began, year=True)}, which shortens the window" if began > first + _CLOSURE else ""


def _mismatches(kept: Sequence[Panel], joined: Panel, first: date) -> list[Gap]:
    gaps = [
        Gap(each.symbols[0], "prices", reason) for each in kept if (reason := late_start(each.days[0].item(), first))
    ]
    if len(gaps) == len(kept) > 1 and len({gap.reason for gap in gaps}) == 1:
        gaps = [Gap("", "prices", gaps[0].reason)]
    traded = np.unique(np.concatenate([each.days for each in kept]))
    dropped = np.setdiff1d(traded[traded >= joined.days[0]], joined.days)
    if len(dropped):
        absent = [each.symbols[0] for each in kept if not np.isin(dropped, each.days).all()]
        reason = f"{count(len(dropped), 'day')} left out, on which one of these has no price: {listed(absent)}"
        gaps.append(Gap("", "prices", reason))
    return gaps
