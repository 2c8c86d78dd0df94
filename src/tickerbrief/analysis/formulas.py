"""The functions behind the catalogue's metrics."""

from collections.abc import Callable
from typing import Any

import numpy as np

from tickerbrief.analysis import series
from tickerbrief.analysis.metric import Measured
from tickerbrief.domain.bars import Floats

Formula = Callable[[Measured], Floats]
Base = Callable[[Measured], series.Indexes]

BETA_LEAST_SESSIONS = 60


def _talib() -> Any:
    import talib  # it imports pandas

    return talib


def sessions_ago(sessions: int) -> Base:
    return lambda m: m.sessions_back(sessions)


def months_ago(months: int) -> Base:
    return lambda m: m.sessions_on(m.year_ago if months == 12 else series.months_before(m.bars.days, months))


def year_start(m: Measured) -> series.Indexes:
    return m.sessions_on(series.last_year_end(m.bars.days))


def change_since(base: Base) -> Formula:
    return lambda m: series.change(m.bars.close, series.at(m.bars.close, base(m)))


def against_benchmark(change_id: str, base: Base) -> Formula:
    return lambda m: m.series(change_id) - m.change_of(m.benchmark, base(m))


def average(sessions: int) -> Formula:
    return lambda m: _talib().SMA(m.bars.close, sessions)


def average_volume(m: Measured) -> Floats:
    return series.shifted(series.rolling_mean(m.bars.volume, 50, least=45))


def volume_ratio(m: Measured) -> Floats:
    return series.ratio(m.bars.volume, m.series("average_volume"))


def year_high(m: Measured) -> Floats:
    return _or_quoted(m, np.fmax, series.year_extreme(np.maximum, m.bars.high, m.bars.days, m.year_ago), m.bars.high)


def year_low(m: Measured) -> Floats:
    return _or_quoted(m, np.fmin, series.year_extreme(np.minimum, m.bars.low, m.bars.days, m.year_ago), m.bars.low)


def _or_quoted(m: Measured, pick: np.ufunc, extremes: Floats, prices: Floats) -> Floats:
    """Closes alone give no range, so the latest day takes the quote's, which may not count that day yet."""
    if m.bars.closes_only and m.snapshot.quote and (year_range := m.snapshot.quote.year_range):
        extremes[-1] = pick.reduce([*year_range, prices[-1]])
    return extremes


def drawdown(m: Measured) -> Floats:
    return series.change(m.bars.close, series.year_extreme(np.maximum, m.bars.close, m.bars.days, m.year_ago))


def rsi(m: Measured) -> Floats:
    # TA-Lib gives 0 for a price that has never moved, which would read as oversold.
    has_moved = np.maximum.accumulate(m.bars.close != m.bars.close[0])
    return np.where(has_moved, _talib().RSI(m.with_large_dividends.bars.close, 14), np.nan)


def macd(line: int) -> Formula:
    return lambda m: _talib().MACD(m.bars.close, 12, 26, 9)[line]


def bollinger_band(deviations: int) -> Formula:
    return lambda m: m.series("sma_20") + deviations * _talib().STDDEV(m.bars.close, 20)


def bollinger_position(m: Measured) -> Floats:
    lower = m.series("bollinger_lower")
    return series.ratio(m.bars.close - lower, m.series("bollinger_upper") - lower)


def true_range(m: Measured) -> Floats:
    if m.bars.closes_only:
        return np.full(len(m.bars), np.nan)
    # The first day's range counts, as in Wilder's method; TA-Lib skips a first bar, so it is given one.
    high, low, close = (np.concatenate([column[:1], column]) for column in (m.bars.high, m.bars.low, m.bars.close))
    ranges: Floats = _talib().ATR(high, low, close, 14)[1:]
    return ranges


def daily_deviation(m: Measured) -> Floats:
    return series.rolling_deviation(m.with_large_dividends.series("change_1d"), 60, least=55)


def normal_move(m: Measured) -> Floats:
    return series.shifted(m.series("volatility")) / float(np.sqrt(series.SESSIONS_A_YEAR))


def volatility(m: Measured) -> Floats:
    return daily_deviation(m) * float(np.sqrt(series.SESSIONS_A_YEAR))


def beta(m: Measured) -> Floats:
    market = m.change_of(m.benchmark, m.sessions_back(1))
    changes = m.with_large_dividends.series("change_1d")
    return series.rolling_slope(changes, market, series.SESSIONS_A_YEAR, BETA_LEAST_SESSIONS)


def reported(origin: str, field: str) -> Formula:
    """Return the formula for a figure of the quote or the profile, known for the latest day alone."""

    def latest_only(m: Measured) -> Floats:
        values = np.full(len(m.bars), np.nan)
        holder = getattr(m.snapshot, origin)
        if holder and (value := getattr(holder, field)) is not None:
            values[-1] = value
        return values

    return latest_only
