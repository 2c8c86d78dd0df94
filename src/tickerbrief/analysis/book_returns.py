"""The book's time-weighted and money-weighted returns over a period, beside a benchmark's. Pure."""

from calendar import monthrange
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Annotated

import numpy as np
from pydantic import ConfigDict, Field, with_config
from pyxirr import xirr

from tickerbrief.analysis.book_history import CASH, BookHistory, day_before
from tickerbrief.analysis.book_inputs import BookInputs, closes_on
from tickerbrief.domain.bars import Floats
from tickerbrief.domain.figures import major_currency
from tickerbrief.domain.market import Snapshot

PERIODS = {"1d": "Day", "1w": "Week", "1m": "Month", "ytd": "Year to date", "1y": "Year", "all": "All time"}
DAYS_A_YEAR = 365
_NOTHING = 1e-4  # less money than this is rounding error


@dataclass(frozen=True, slots=True)
class Contribution:
    symbol: str  # or "Cash", for what exchange rates did to it
    points: float  # percentage points; all of them add up to the period's return
    gain: float


@with_config(ConfigDict(serialize_by_alias=True, validate_by_name=True))
@dataclass(frozen=True, slots=True)
class PeriodReturn:
    """Returns are in percent over the whole period. None is a gap."""

    time_weighted: Annotated[float | None, Field(alias="return")] = None
    benchmark: float | None = None
    money_weighted: float | None = None
    money_weighted_a_year: float | None = None  # the same as a yearly rate, if it spans a year
    gain: float | None = None  # in the base currency
    start: date | None = None  # the close that it is measured from, or the book's first day; None if that is later
    contributions: tuple[Contribution, ...] = ()  # largest first, either way
    left_out: tuple[str, ...] = ()  # held with no price or rate on some of its days
    missing_closes: tuple[str, ...] = ()  # those that lack its first or last close, so that it has no return

    @property
    def not_covered(self) -> tuple[str, ...]:
        return tuple(sorted({*self.left_out, *self.missing_closes}))


def period_starts(inputs: BookInputs, history: BookHistory, benchmark: Snapshot) -> dict[str, date | None]:
    """Return the day from whose close each period runs. None is from the beginning, as for a book begun this year."""
    last, new_year = history.day(-1), date(history.day(-1).year - 1, 12, 31)
    held = [inputs.snapshots.get(symbol) for symbol, part in history.parts.items() if part.held[-1]]
    earlier = (each.bars.between(None, last - timedelta(1)) for each in (*held, benchmark) if each and each.bars)
    skipped = (day for each in (*held, benchmark) if each for day in each.missing_sessions if day < last)
    return {
        "1d": max((*(bars.day(-1) for bars in earlier if bars), *skipped), default=last - timedelta(1)),
        "1w": last - timedelta(7),
        "1m": _months_before(last, 1),
        "ytd": new_year if history.index(new_year) > 0 else None,
        "1y": _months_before(last, 12),
        "all": None,
    }


def _months_before(day: date, months: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 - months, 12)
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))


def period_return(inputs: BookInputs, history: BookHistory, benchmark: Snapshot, start: date | None) -> PeriodReturn:
    """Return the period from the close of `start` to the history's end. With no `start`, it is the whole history."""
    at = history.index(start) if start else 0
    if start and at < 1:
        return PeriodReturn()
    first, last, span = history.day(max(at, 1)), history.day(-1), slice(at + 1, None)
    held = {symbol: part for symbol, part in history.parts.items() if part.held[span].any()}
    left_out = tuple(sorted(symbol for symbol, part in held.items() if part.unpriced[at:].any()))
    missing = tuple(
        symbol
        for symbol, part in held.items()
        if (part.value[at] and _lacks_close(inputs.snapshots.get(symbol), first))
        or (part.value[-1] and _lacks_close(inputs.snapshots.get(symbol), last))
    )
    against = _benchmark_return(inputs, benchmark, first, last)
    # Idle cash alone would make a return of zero out of holdings that could not be priced.
    priced = any((part.held & ~part.unpriced)[span].any() for symbol, part in held.items() if symbol != CASH)
    if missing or not held or (left_out and not priced):
        return PeriodReturn(benchmark=against, start=first, left_out=left_out, missing_closes=missing)
    contributions = _contributions(history, span)
    return PeriodReturn(
        sum((each.points for each in contributions), 0.0),
        against,
        *_money_weighted(history, at),
        sum((each.gain for each in contributions), 0.0),
        first,
        contributions,
        left_out,
    )


def _contributions(history: BookHistory, span: slice) -> tuple[Contribution, ...]:
    """Link two steps a day: what was held moves to the close; then money comes in, trades are made, and money leaves.

    So a flow never dilutes the day's move, and a trade's gap to the close is set against the money that paid for it.
    """
    total = history.total
    overnight, held_gain, trade_gain = day_before(total.value), total.held_gain, total.trade_gain
    at_work = overnight + held_gain + np.maximum(total.paid_in, 0)
    # Money that came in and left again within a day shows only in what it bought.
    at_work = np.where(at_work > _NOTHING, at_work, total.spent)
    per_held, per_traded = _reciprocal(overnight)[span], _reciprocal(at_work)[span]
    first_step, second_step = 1 + held_gain[span] * per_held, 1 + trade_gain[span] * per_traded
    grown = 100 * np.concatenate([[1.0], np.cumprod(first_step * second_step)[:-1]])
    found = [
        Contribution(
            symbol,
            float(grown @ (part.held_gain[span] * per_held + first_step * part.trade_gain[span] * per_traded)),
            float(np.sum(part.held_gain[span] + part.trade_gain[span])),
        )
        for symbol, part in history.parts.items()
        if part.held_gain[span].any()
        or part.trade_gain[span].any()
        or (symbol != CASH and (part.held & ~part.unpriced)[span].any())
    ]
    return tuple(sorted(found, key=lambda each: (-abs(each.points), each.symbol)))


def _reciprocal(amounts: Floats) -> Floats:
    return 1 / np.where(amounts > _NOTHING, amounts, np.inf)


def _money_weighted(history: BookHistory, at: int) -> tuple[float | None, float | None]:
    """Return the internal rate of return from the period's first flow to its last, and a year's if they span one."""
    amounts = -history.total.paid_in[at:]
    amounts[0] = -history.total.value[at]
    amounts[-1] += history.total.value[-1]
    places = np.flatnonzero(np.abs(amounts) > _NOTHING)
    if len(places) < 2:
        return None, None
    # A short period is stretched to about a year: one bad day's annual rate is too near −100% to solve for.
    length = int(places[-1] - places[0])
    stretch = max(1, DAYS_A_YEAR // length)
    rate = xirr(history.days[0] + places * stretch, amounts[places], silent=True)
    if rate is None:
        return None, None
    return 100 * ((1 + rate) ** (length * stretch / DAYS_A_YEAR) - 1), 100 * rate if length >= DAYS_A_YEAR else None


def _benchmark_return(inputs: BookInputs, benchmark: Snapshot, first: date, last: date) -> float | None:
    """Return its total return between the same closes, in the base currency."""
    if _lacks_close(benchmark, first) or _lacks_close(benchmark, last):
        return None
    closes = closes_on(benchmark, np.array([first, last], dtype="datetime64[D]"), total_return=True)
    before, after = closes * [float(inputs.rate(major_currency(benchmark.currency), day)) for day in (first, last)]
    return float(100 * (after / before - 1)) if np.isfinite(after / before) else None


def _lacks_close(snapshot: Snapshot | None, day: date) -> bool:
    """Return whether the session that stood on a day has no bar, so that an older close would pass for it."""
    bars = snapshot.bars.between(None, day) if snapshot and snapshot.bars else None
    return bool(snapshot and bars and any(bars.day(-1) < missing <= day for missing in snapshot.missing_sessions))
