"""Arithmetic over daily series. Each value uses its own day and earlier ones only, and is NaN where unknown."""

from collections.abc import Sequence
from datetime import date

import numpy as np
from numpy.typing import NDArray

from tickerbrief.domain.bars import Bars, Days, Floats

Indexes = NDArray[np.intp]

SESSIONS_A_YEAR = 252


def shifted(values: Floats, sessions: int = 1) -> Floats:
    """Return each day's value as of that many sessions before."""
    return np.concatenate([np.full(min(sessions, len(values)), np.nan), values[:-sessions]])


def ratio(top: Floats, bottom: Floats) -> Floats:
    quotient: Floats = np.divide(top, bottom, out=np.full(len(top), np.nan), where=bottom > 0)
    return quotient


def change(new: Floats, old: Floats) -> Floats:
    """Return the change in percent, rounded so that a move of exactly 7% is not lost to binary arithmetic."""
    return np.round((ratio(new, old) - 1) * 100, 9)


def at(values: Floats, indexes: Indexes) -> Floats:
    """Return the value at each index, or NaN where the index is below zero."""
    return np.where(indexes >= 0, values[np.maximum(indexes, 0)], np.nan)


def rolling_mean(values: Floats, window: int, least: int) -> Floats:
    """Return the mean of the known values in each window, if there are at least `least`."""
    known = np.isfinite(values)
    count = _rolling_sum(known.astype(np.float64), window)
    return ratio(_rolling_sum(np.where(known, values, 0), window), np.where(count >= least, count, 0))


def rolling_deviation(values: Floats, window: int, least: int) -> Floats:
    """Return the sample standard deviation."""
    count = _rolling_sum(np.isfinite(values).astype(np.float64), window)
    variance = rolling_mean(values**2, window, least) - rolling_mean(values, window, least) ** 2
    return np.sqrt(np.maximum(variance, 0) * ratio(count, count - 1))


def rolling_slope(y: Floats, x: Floats, window: int, least: int) -> Floats:
    """Return the least-squares slope of y on x, over the days on which both are known."""
    x, y = x + 0 * y, y + 0 * x
    mean_x, mean_y = rolling_mean(x, window, least), rolling_mean(y, window, least)
    variance = rolling_mean(x * x, window, least) - mean_x**2
    return ratio(rolling_mean(x * y, window, least) - mean_x * mean_y, np.where(variance > 1e-9, variance, 0))


def _rolling_sum(values: Floats, window: int) -> Floats:
    total = np.cumsum(values)
    total[window:] -= total[:-window].copy()
    return total


def months_before(days: Days, months: int) -> Days:
    """Return the same date in an earlier month, or that month's last day."""
    month = days.astype("datetime64[M]")
    same_date = (month - months).astype("datetime64[D]") + (days - month.astype("datetime64[D]"))
    earlier: Days = np.minimum(same_date, (month - months + 1).astype("datetime64[D]") - 1)
    return earlier


def last_year_end(days: Days) -> Days:
    ends: Days = days.astype("datetime64[Y]").astype("datetime64[D]") - 1
    return ends


def session_on_or_before(days: Days, targets: Days, missing: Sequence[date]) -> Indexes:
    """Return the bar that stood on each target date; none when the session that stood is missing."""
    indexes = np.searchsorted(days, targets, side="right") - 1
    return _unless_missing(indexes, days, targets, missing)


def sessions_back(days: Days, sessions: int, missing: Sequence[date]) -> Indexes:
    """Return the index of the bar that many sessions earlier; none across a missing session."""
    return _unless_missing(np.arange(len(days)) - sessions, days, days, missing)


def _unless_missing(indexes: Indexes, days: Days, until: Days, missing: Sequence[date]) -> Indexes:
    if not missing:
        return indexes
    gaps = np.array(sorted(missing), dtype="datetime64[D]")
    crossed = np.searchsorted(gaps, until, side="right") - np.searchsorted(gaps, days[np.maximum(indexes, 0)])
    return np.where(crossed > 0, -1, indexes)


def year_extreme(pick: np.ufunc, values: Floats, days: Days, year_ago: Days) -> Floats:
    """`np.maximum` or `np.minimum` over the year to each day, once there is a year of history."""
    spans = np.column_stack([np.searchsorted(days, year_ago, side="right"), np.arange(1, len(days) + 1)])
    extremes = pick.reduceat(np.append(values, np.nan), spans.ravel())[::2]
    # The year's first days may be a long weekend.
    return np.where(days[0] <= year_ago + 5, extremes, np.nan)


def aligned_close(bars: Bars, days: Days) -> Floats:
    """Return another listing's close on each of these days."""
    indexes = np.minimum(np.searchsorted(bars.days, days), len(bars) - 1)
    return np.where(bars.days[indexes] == days, bars.close[indexes], np.nan)
