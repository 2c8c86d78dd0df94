"""A made-up listing for the claim checker, whose figures are known by construction."""

from dataclasses import replace

import numpy as np

from tests.histories import FETCHED, snapshot_of
from tickerbrief.analysis.catalogue import Inputs
from tickerbrief.domain.market import Profile, Quote

# Sessions before Thursday 2026-02-26, and the close then. Between these the price runs straight.
_PATH = {299: 50, 261: 60, 100: 90, 41: 120, 23: 125, 5: 96, 3: 103, 1: 102.04, 0: 100}


def listing(symbol="ACME", closes=None, currency="USD", **changes):
    if closes is None:
        closes = np.interp(np.arange(300), [299 - back for back in _PATH], list(_PATH.values()))
    volume = [2e6] * (len(closes) - 1) + [4.21e6]
    snapshot = snapshot_of(closes, symbol, volume=volume)
    quote = Quote(closes[-1], FETCHED.fetched_at, FETCHED, pe=24.6, eps=4.07, market_cap=8.2e9, dividend_yield=1.4)
    instrument = replace(snapshot.instrument, currency=currency)
    profile = Profile(FETCHED, profit_margin=12.3)
    return Inputs(replace(snapshot, instrument=instrument, quote=quote, profile=profile, **changes))
