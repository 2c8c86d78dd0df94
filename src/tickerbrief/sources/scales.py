"""Finding the stretches of a price series that are on another scale than the rest."""

import math

import numpy as np

from tickerbrief.domain.bars import Bars, Floats

_UNIT = 100.0  # pence against pounds
_NEAR_A_SPLIT = 5  # sessions
_SMALLEST_SPLIT = math.log(1.2)  # a smaller one cannot be told from an ordinary move
_LEEWAY = 0.15  # of a jump's logarithm, for the day's own move: 10% on a 2-for-1 split, and a factor of 2 on a unit
_A_DAYS_MOVE = 0.04
_SLOW, _BUSY = 0.6, 3  # times the usual money traded
_FRACTIONAL_TERMS = (5 / 4, 4 / 3, 3 / 2, 5 / 3, 5 / 2, 7 / 2)  # either way round
_ORDINARY_DAYS = 8  # how many of the listing's mean daily moves such a jump must exceed
_KNOWN_DAYS = 10  # the fewest that give that mean


def unit_scales(prices: Floats) -> Floats:
    """Return what to multiply each price by to put it in the unit of the last."""
    return _scales(_jumps(prices[1:] / prices[:-1], _UNIT))


def split_scales(bars: Bars) -> Floats:
    """Return what to multiply each price by, where a split was applied to only some bars, or twice."""
    returns = (bars.close[1:] + bars.dividend[1:]) / bars.close[:-1]
    jumps = np.ones(len(returns))
    for index in np.flatnonzero(bars.split):
        if abs(math.log(bars.split[index])) >= _SMALLEST_SPLIT:
            near = slice(max(0, index - 1 - _NEAR_A_SPLIT), index + _NEAR_A_SPLIT)
            jumps[near] *= _jumps(returns[near] / jumps[near], bars.split[index])
    return _scales(jumps)


def unlisted_split(bars: Bars) -> float:
    """Return the factor of a last-day jump that has a split's marks, else 0. Yahoo can list a split a day or two late.

    A split is on round terms, and about as much money changes hands as usual. A crash brings many times that.
    """
    if len(bars) < 2:
        return 0
    ratio = float((bars.close[-1] + bars.dividend[-1]) / bars.close[-2])
    factor, turnover = max(ratio, 1 / ratio), (bars.close * bars.volume)[-21:]
    if factor > _UNIT:
        return factor
    usual = turnover[:-1][turnover[:-1] > 0]
    activity = turnover[-1] / np.median(usual) if len(usual) else math.nan
    terms = min((max(2, round(factor)), *_FRACTIONAL_TERMS), key=lambda terms: abs(factor / terms - 1))
    if abs(factor / terms - 1) >= _A_DAYS_MOVE:
        return 0
    if terms not in _FRACTIONAL_TERMS:
        return terms if _SLOW < activity < _BUSY else 0
    # Real moves of this size are far more common, so the jump must also be overnight and unlike the listing's days.
    opened = bars.open[-1] / bars.close[-2] * (terms if ratio < 1 else 1 / terms)
    days = abs(np.diff(np.log(bars.close[-61:-1])))
    stands_out = len(days) >= _KNOWN_DAYS and math.log(terms) > _ORDINARY_DAYS * days.mean()
    is_calm = _SLOW / 2 < activity < min(_BUSY, terms**2 + 0.5)
    return terms if is_calm and stands_out and abs(opened - 1) < _A_DAYS_MOVE else 0


def anchored(scales: Floats, last_close: float, true_close: float) -> Floats:
    """Return the scales, taking as right the stretch that brings the last close nearest to the true one."""
    levels = np.unique(scales)
    right: float = levels[np.argmin(abs(np.log(last_close / levels / true_close)))]
    return scales / right


def is_unit_slip(one: float, other: float) -> bool:
    return abs(abs(math.log(one / other, _UNIT)) - 1) < _LEEWAY


def _jumps(returns: Floats, factor: float) -> Floats:
    """The factor, or its inverse, wherever a return is near it; else 1."""
    size, logs = abs(math.log(factor)), np.log(returns)
    factor = max(factor, 1 / factor)
    return np.where(abs(abs(logs) - size) < _LEEWAY * size, np.where(logs > 0, factor, 1 / factor), 1.0)


def _scales(jumps: Floats) -> Floats:
    scales = np.append(np.cumprod(jumps[::-1])[::-1], 1.0)
    return significant(scales, 12)  # so that 100 times 0.01 is 1


def significant(values: Floats, digits: int) -> Floats:
    """Return the positive values, rounded to that many significant digits."""
    shift = 10.0 ** (digits - 1 - np.floor(np.log10(values)))
    rounded: Floats = np.round(values * shift) / shift
    return rounded
