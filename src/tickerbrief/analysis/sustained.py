"""A large move over five sessions, which no single day's signal has told."""

import math
from collections.abc import Container
from dataclasses import dataclass
from datetime import date

import numpy as np

from tickerbrief.analysis.catalogue import Inputs
from tickerbrief.analysis.series import shifted
from tickerbrief.analysis.signals import UNUSUAL_DEVIATIONS, unusual_move_key
from tickerbrief.domain import figures
from tickerbrief.domain.digest import Signal

_SESSIONS = 5
# In percent: less never counts, and more counts whatever the ticker.
_LEAST, _ALWAYS = 8.0, 18.0


@dataclass(frozen=True, slots=True)
class SustainedMove:
    signal: Signal
    in_words: str  # for a subject


def may_be_sustained(inputs: Inputs) -> bool:
    return bool(abs(inputs.series("change_5d")[-1]) >= _LEAST)


def main_days(inputs: Inputs, last: date) -> list[date]:
    """Return the days that made a fifth or more of the five sessions' move up to `last`, the largest first."""
    end = len(inputs.bars.between(None, last) or ()) - 1
    whole, daily = inputs.with_dividends.series("change_5d")[end], inputs.with_dividends.series("change_1d")
    shares = {inputs.bars.day(at): daily[at] / whole for at in range(max(end - _SESSIONS + 1, 0), end + 1)}
    return sorted((day for day, share in shares.items() if share >= 1 / _SESSIONS), key=lambda day: -shares[day])


def sustained_move(inputs: Inputs, span: range, told: Container[str]) -> SustainedMove | None:
    """Return the latest such move that ends in `span`. `told` has the keys of the unusual days that the reader gets."""
    bars, change, daily = inputs.bars, *(inputs.with_dividends.series(name) for name in ("change_5d", "change_1d"))
    # The normal day is that from before the five sessions, which would otherwise raise their own bar.
    normal = shifted(inputs.series("normal_move"), _SESSIONS - 1) * math.sqrt(_SESSIONS)
    threshold = np.maximum(np.fmin(UNUSUAL_DEVIATIONS * normal, _ALWAYS), _LEAST)
    large = np.minimum(np.abs(change), np.abs(inputs.series("change_5d"))) >= threshold
    for index in (index for index in reversed(span) if large[index]):
        days = range(max(index - _SESSIONS + 1, 0), index + 1)
        if any(daily[day] / change[index] > 0.5 and unusual_move_key(bars.day(day)) in told for day in days):
            continue
        last, rose = bars.day(index), change[index] > 0
        text = f"{'Rose' if rose else 'Fell'} {figures.percent(abs(change[index]), signed=False)}"
        text += " with its dividend" if any(bars.dividend[day] for day in days) else ""
        text += f" over the five sessions to {figures.day(last)}."
        # The key has no date, so that one slide is news once.
        signal = Signal("sustained_move", text, last, f"sustained_move:{'up' if rose else 'down'}")
        ended = "" if index == len(bars) - 1 else f" to {figures.day(last)}"
        return SustainedMove(signal, f"{figures.percent(change[index])} in five sessions{ended}")
    return None
