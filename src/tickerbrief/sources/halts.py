"""Telling a halt from trading. Yahoo repeats a halted stock's last price each day, with no volume."""

import numpy as np

from tickerbrief.domain.bars import Bars

_USUAL_SESSIONS = 250
_BY_CHANCE = 0.02


def idle_sessions(bars: Bars) -> int:
    """Return how many of the last bars only repeat the close before them, with no sign of a trade."""
    no_trade = (bars.volume == 0) | (np.isnan(bars.volume) & (bars.high == bars.low))
    idle = no_trade[1:] & (bars.close[1:] == bars.close[:-1])
    return int(np.logical_and.accumulate(idle[::-1]).sum())


def halted_sessions(bars: Bars) -> int:
    """Return the idle sessions, or 0 if the listing goes without volume so often that they could be chance."""
    if not (idle := idle_sessions(bars)):
        return 0
    without_volume = 1 - float(np.mean(bars.volume[:-idle][-_USUAL_SESSIONS:] > 0))
    return idle if without_volume**idle < _BY_CHANCE else 0
