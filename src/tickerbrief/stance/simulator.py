"""A stance by formula, for when there is no Jev."""

from collections.abc import Mapping
from statistics import fmean

import numpy as np

from tickerbrief.domain.judgement import SimulatorParameters, Stance
from tickerbrief.domain.market import Fact

# Each ratio's value at the five levels, from deep value to severely overvalued.
VALUATION_BANDS = {
    "pe": (8, 14, 20, 30, 50),
    "forward_pe": (7, 12, 18, 26, 40),
    "price_to_book": (0.8, 1.5, 3, 6, 12),
}
_INPUTS = 4 + len(VALUATION_BANDS)
_LEANING, _STRONG = 0.25, 0.6

# From benchmarks/stances.py. The slope is 0 because prices rose no more often after a stronger trend.
# The margin is the smallest step of 0.05 at which under a tenth of label changes were undone within five sessions.
CALIBRATED = SimulatorParameters(intercept=0.55, slope=0, margin=0.15)


def simulate(
    facts: Mapping[str, Fact], previous: str | None = None, parameters: SimulatorParameters = CALIBRATED
) -> Stance | None:
    """Return the stance, or None with too little history. The `previous` label stays while it nearly fits."""
    trends, levels = trend_readings(facts), valuation_levels(facts)
    if not can_be_judged(facts):
        return None
    trend = fmean(trends)
    valuation = fmean(levels) if levels else None
    lean = (2 * trend + (0 if valuation is None else _cheapness(valuation))) / 3
    agreement = sum(1 - abs(reading - lean) / 2 for reading in (*trends, *map(_cheapness, levels)))
    # The margin is narrower than any band, so these are all the labels within it.
    label, *nearby = (_label(lean + shift, valued=bool(levels)) for shift in (0, -parameters.margin, parameters.margin))
    return Stance(
        source="simulated",
        momentum=round(parameters.intercept + parameters.slope * trend, 2),
        valuation=None if valuation is None else round(valuation, 1),
        label=previous if previous and previous in nearby else label,
        confidence=round(agreement / _INPUTS, 2),
    )


def can_be_judged(facts: Mapping[str, Fact]) -> bool:
    return len(trend_readings(facts)) >= 2


def trend_readings(facts: Mapping[str, Fact]) -> list[float]:
    """Return up to four measures of trend, each from −1 to 1."""
    month, rsi = facts.get("change_1m"), facts.get("rsi_14")
    scaled = (
        (month.value if month else None, 10),
        (percent_from(facts, "sma_50"), 10),
        (percent_from(facts, "sma_200"), 20),
        (rsi.value - 50 if rsi else None, 25),
    )
    return [max(-1, min(1, value / scale)) for value, scale in scaled if value is not None]


def valuation_levels(facts: Mapping[str, Fact]) -> list[float]:
    """Return a level for each usable ratio. A negative one means a loss or a deficit, not a low price."""
    return [
        float(np.interp(facts[metric].value, band, range(len(band))))
        for metric, band in VALUATION_BANDS.items()
        if metric in facts and facts[metric].value > 0
    ]


def percent_from(facts: Mapping[str, Fact], level: str) -> float | None:
    if "close" not in facts or level not in facts:
        return None
    return (facts["close"].value / facts[level].value - 1) * 100


def _cheapness(level: float) -> float:
    return (2 - level) / 2


def _label(lean: float, *, valued: bool) -> str:
    side = "Buy" if lean >= _LEANING else "Sell" if lean <= -_LEANING else "Hold"
    return f"Strong {side}" if valued and abs(lean) >= _STRONG else side
