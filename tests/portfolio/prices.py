"""Seeded prices with and without an edge, shared with the benchmark."""

from datetime import date

import numpy as np

from tests.histories import SESSION, snapshot_of
from tickerbrief.analysis.catalogue import Inputs
from tickerbrief.portfolio.search import run_search

SESSIONS = 1512  # five years, and one to warm up
FIRST = np.busday_offset(np.datetime64(SESSION), -1260).item()
EVER = date.min


def random_walk(seed, drift=0.0004):
    """Fat-tailed, and rising by about a tenth a year as stocks do: nothing to time."""
    steps = 0.012 * np.random.default_rng(seed).standard_t(5, SESSIONS)
    return 100 * np.cumprod(1 + drift + steps)


def trending(seed, strength=0.004):
    """The same noise, over a drift that changes sign about every 60 sessions."""
    flips = np.random.default_rng([seed, 1]).random(SESSIONS) < 1 / 60
    return random_walk(seed, strength * np.cumprod(np.where(flips, -1, 1)))


def reverting(seed, pull=0.15):
    """The same noise, with a price that is pulled back to its level."""
    level, closes = 0.0, []
    for step in np.diff(np.log(random_walk(seed, 0)), prepend=np.log(100)):
        level += step - pull * level
        closes.append(100 * np.exp(level))
    return closes


def search(closes, tries, log=(), propose=None):
    return run_search(Inputs(snapshot_of(closes)), FIRST, tries, log, SESSION, propose)
