"""Dimension scores and conviction: plain arithmetic on the catalogue's facts. What is missing gets no score."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, median

from tickerbrief.analysis.catalogue import CATALOGUE, show
from tickerbrief.domain import figures
from tickerbrief.domain.market import Fact

PEERS_NEEDED = 4
DIMENSIONS_NEEDED = 2

# How far the price must move over each window, in percent, for full marks.
_STRONG_MOVE = {"1m": 12, "3m": 20, "6m": 30, "1y": 40}
WINDOWS = tuple(_STRONG_MOVE)

# For each metric, the values that score 0 and 100. Between them the score is a straight line.
BANDS: Mapping[str, Mapping[str, tuple[float, float]]] = {
    "valuation": {"pe": (50, 10), "forward_pe": (40, 8), "price_to_book": (12, 1)},
    "growth": {"revenue_growth": (-10, 30), "earnings_growth": (-20, 40)},
    "quality": {"profit_margin": (0, 25), "return_on_equity": (0, 30), "debt_to_equity": (2, 0)},
    "momentum": {
        **{f"change_{window}": (-_STRONG_MOVE[window], _STRONG_MOVE[window]) for window in WINDOWS},
        **{f"relative_{window}": (-0.75 * _STRONG_MOVE[window], 0.75 * _STRONG_MOVE[window]) for window in WINDOWS},
        "rsi_14": (30, 70),
    },
    "stability": {"volatility": (60, 15), "drawdown": (-40, 0), "beta": (2, 0.5)},
}
DIMENSION_OF = {metric: name for name, bands in BANDS.items() for metric in bands}

# Below zero these mean a loss or negative equity, which would otherwise score as cheap or as free of debt.
_NEVER_NEGATIVE = {*BANDS["valuation"], "debt_to_equity"}

_READINGS = ("very weak", "weak", "mixed", "strong", "very strong")
_OWN_READINGS = {
    "valuation": ("very expensive", "expensive", "middling", "cheap", "very cheap"),
    "stability": ("very volatile", "volatile", "middling", "steady", "very steady"),
}


@dataclass(frozen=True, slots=True)
class Peer:
    symbol: str
    name: str
    figures: Mapping[str, float]  # by metric id


@dataclass(frozen=True, slots=True)
class Part:
    metric: str
    label: str
    shown: str
    score: int | None
    against: str  # the band or the peers' median; or why it has no score
    by_peers: bool = False


@dataclass(frozen=True, slots=True)
class Dimension:
    name: str
    score: int | None  # the mean of its parts' scores
    reading: str
    parts: tuple[Part, ...]
    missing: tuple[str, ...]  # the labels of metrics that are not known


@dataclass(frozen=True, slots=True)
class Conviction:
    score: int | None  # the mean of the dimensions that have a score
    dimensions: tuple[Dimension, ...]

    @property
    def scores(self) -> dict[str, int]:
        return {dimension.name: dimension.score for dimension in self.dimensions if dimension.score is not None}


def conviction(facts: Mapping[str, Fact], peers: Sequence[Peer] = ()) -> Conviction:
    """Return a ticker's scores as the default plan gives them."""
    medians = {metric: middle for metric in BANDS["valuation"] if (middle := peer_median(metric, peers)) is not None}
    return combine([score_dimension({m: facts.get(m) for m in metrics_of(name, "1y")}, medians) for name in BANDS])


def metrics_of(dimension: str, window: str) -> list[str]:
    return [f"change_{window}", f"relative_{window}", "rsi_14"] if dimension == "momentum" else list(BANDS[dimension])


def reading(score: int, dimension: str = "") -> str:
    return _OWN_READINGS.get(dimension, _READINGS)[min(score // 20, 4)]


def peer_values(metric: str, peers: Sequence[Peer]) -> list[float]:
    return [value for peer in peers if (value := peer.figures.get(metric, 0)) > 0]


def peer_median(metric: str, peers: Sequence[Peer]) -> float | None:
    values = peer_values(metric, peers)
    return median(values) if len(values) >= PEERS_NEEDED else None


def score_dimension(facts: Mapping[str, Fact | None], medians: Mapping[str, float]) -> Dimension:
    """Return the score of one dimension's `facts`, which hold None for each that is not known."""
    name = DIMENSION_OF[next(iter(facts))]
    parts = tuple(_part(metric, fact, medians.get(metric)) for metric, fact in facts.items() if fact)
    scores = [part.score for part in parts if part.score is not None]
    score = _mean(scores) if scores else None
    missing = tuple(CATALOGUE[metric].label for metric, fact in facts.items() if not fact)
    return Dimension(name, score, "not scored" if score is None else reading(score, name), parts, missing)


def combine(dimensions: Sequence[Dimension]) -> Conviction:
    scores = [dimension.score for dimension in dimensions if dimension.score is not None]
    return Conviction(_mean(scores) if len(scores) >= DIMENSIONS_NEEDED else None, tuple(dimensions))


def _mean(scores: Sequence[int]) -> int:
    return math.floor(fmean(scores) + 0.5)  # halves go up, as a reader who checks it would round them


def _part(metric: str, fact: Fact, middle: float | None) -> Part:
    label, shown = CATALOGUE[metric].label, show(metric, fact)
    if (fact.value < 0 and metric in _NEVER_NEGATIVE) or (fact.value == 0 and metric in BANDS["valuation"]):
        return Part(metric, label, shown, None, "not scored: it has no meaning below zero")
    if middle:
        # Half the peers' median scores 100, and twice it scores 0.
        share = 0.5 - math.log2(fact.value / middle) / 2
        against = f"peer median {show(metric, Fact(middle, fact.unit, fact.source, fact.as_of))}"
    else:
        poor, good = BANDS[DIMENSION_OF[metric]][metric]
        share = (fact.value - poor) / (good - poor)
        against = f"0 at {_edge(poor, fact)}, 100 at {_edge(good, fact)}"
    return Part(metric, label, shown, round(100 * min(1, max(0, share))), against, bool(middle))


def _edge(value: float, fact: Fact) -> str:
    return figures.number(value, 1).removesuffix(".0") + ("%" if fact.unit == "%" else "")
