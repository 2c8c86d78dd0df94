"""Snapshots made from plain lists of closes."""

from dataclasses import replace
from datetime import UTC, date, datetime

import numpy as np

from tickerbrief.domain.bars import Bars
from tickerbrief.domain.market import Instrument, Provenance, Snapshot

SESSION = date(2026, 2, 26)
FETCHED = Provenance("yahoo", datetime(2026, 2, 27, 12, tzinfo=UTC))


def bars_of(closes, *, last=SESSION, **columns):
    """One bar for each weekday up to `last`."""
    close = np.array(closes, dtype=float)
    days = np.busday_offset(np.datetime64(last), np.arange(1 - len(close), 1))
    none = np.zeros(len(close))
    plain = Bars(days, close, close, close, close, close, none + 1e6, none, none, none.astype(bool))
    return replace(plain, **{name: np.array(values, dtype=float) for name, values in columns.items()})


def snapshot_of(closes, symbol="ACME", *, last=SESSION, **columns):
    instrument = Instrument(symbol, f"{symbol.title()} Inc.", "stock", "USD", "NMS")
    return Snapshot(symbol, "ok", "", instrument, last, bars_of(closes, last=last, **columns), (), FETCHED)


def calm(sessions=300, level=100.0):
    """Closes that step 1% up and back down, ending on `level`."""
    return [level * (1.01 if index % 2 else 1) for index in range(sessions)][::-1]


def walk(seed, sessions=300):
    return 100 * np.exp(np.cumsum(np.random.default_rng(seed).normal(0, 0.015, sessions)))
