"""Seeded price histories that end the way each fictional company's story needs."""

import zlib
from dataclasses import replace
from datetime import date
from functools import cache

import numpy as np

from tickerbrief.domain.bars import Bars, Floats
from tickerbrief.sources.calendars import sessions_between
from tickerbrief.sources.sample.companies import COMPANIES, SESSION, Company

_FIRST_DAY = date(2020, 1, 2)
_VOLUME = 2e6


def history(symbol: str, first: date, last: date) -> Bars | None:
    """Return the bars as served after the session `last`, when a later split had not yet restated them."""
    bars, split = _whole_history(symbol).between(first, last), COMPANIES[symbol].split
    if not bars or not split or last >= SESSION:
        return bars
    return replace(
        bars, **{name: getattr(bars, name) * split for name in ("open", "high", "low", "close", "adj_close")}
    )


@cache
def _whole_history(symbol: str) -> Bars:
    company = COMPANIES[symbol]
    sessions = sessions_between("LSE" if company.london else "NYQ", _FIRST_DAY, company.last_traded)
    size, random = len(sessions), np.random.default_rng(zlib.crc32(symbol.encode()))
    market = np.random.default_rng(7).normal(0.04, 0.8, 2000)[-size:]
    changes = company.beta * market + random.normal(0, company.noise, size)
    changes[-len(company.last_changes) :] = company.last_changes
    close = _shaped(company, changes)
    close = np.round(close * company.close / close[-1], 2)
    spread, volume = 1 + random.uniform(0.001, 0.006, size), np.round(_VOLUME * random.uniform(0.75, 1.25, size))
    volume[-1] = _VOLUME * company.volume_ratio
    split, dividend = np.zeros(size), np.zeros(size)
    split[-1], dividend[-1] = company.split, company.dividend
    opened = np.concatenate([close[:1], close[:-1]])
    high, low = np.maximum(opened, close) * spread, np.minimum(opened, close) / spread
    days = np.array(sessions, dtype="datetime64[D]")
    return Bars(days, opened, high, low, close, close, volume, dividend, split, np.zeros(size, dtype=bool))


def _shaped(company: Company, changes: Floats) -> Floats:
    """Adds just enough of a trend for its milestone to fall on the last day."""

    def closes(trend: float, sessions: int) -> Floats:
        tilted = changes.copy()
        tilted[-sessions : -len(company.last_changes)] += trend
        return np.cumprod(1 + tilted / 100, dtype=np.float64)

    if company.shape in ("peak", "trough"):
        return closes(0.22 if company.shape == "peak" else -0.28, 260)
    if company.shape:
        sign = 1 if company.shape == "golden_cross" else -1
        for trend in np.arange(-1, 1, 0.002):
            close = closes(float(trend), 70)
            today, yesterday = (sign * (each[-50:].mean() - each[-200:].mean()) for each in (close, close[:-1]))
            if today > -yesterday > 0:
                return close
    return closes(0, 0)
