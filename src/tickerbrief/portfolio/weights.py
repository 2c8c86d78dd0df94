"""Long-only weights for a list, and how the same method did on days that it had not seen."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from importlib.util import find_spec

import numpy as np

from tickerbrief.codec import NotInJson
from tickerbrief.domain.bars import Floats
from tickerbrief.domain.errors import InputError, MissingExtraError, TickerbriefError
from tickerbrief.domain.figures import count, percent
from tickerbrief.domain.market import Gap
from tickerbrief.portfolio.panel import LEAST_SESSIONS, Panel
from tickerbrief.portfolio.performance import Curves, Performance, Window, growth, performance_of

METHODS = ("equal", "conviction", "inverse-volatility", "max-sharpe", "hrp")
_FITTED_SHARE = 2 / 3
_SOLVER_NOISE = 1e-5

Scores = Callable[[Sequence[str], date | None], Floats]
"""Conviction scores from what was known on a day; None means today, fundamentals included."""


@dataclass(frozen=True, slots=True)
class OutOfSample:
    fitted: Window
    tested: Window
    method: Performance
    equal_weight: Performance


@dataclass(frozen=True, slots=True)
class Allocation:
    weights: Mapping[str, float]  # fractions, largest first
    watchlist: str
    method: str
    cap: float | None
    window: Window
    out_of_sample: OutOfSample | None
    gaps: tuple[Gap, ...]
    page: str | None = None
    curves: NotInJson[Curves | None] = field(default=None, compare=False)


def choose_method(name: str) -> str:
    method = name.strip().lower().replace("_", "-")
    if method not in METHODS:
        raise InputError(f"There is no method {name!r}.", f"Use one of: {', '.join(METHODS)}.")
    if method in ("max-sharpe", "hrp") and not find_spec("skfolio"):
        raise MissingExtraError(f"The {method} method", "optimize")
    return method


def check_cap(cap: float | None, tickers: int) -> None:
    if cap is not None and cap * tickers < 1 - _SOLVER_NOISE:
        raise InputError(
            f"{count(tickers, 'ticker')} capped at {percent(100 * cap, signed=False)} cannot add up to 100%.",
            f"Use a cap of at least {np.ceil(1000 / tickers) / 10:g}%.",
        )


def allocate(watchlist: str, method: str, panel: Panel, cap: float | None, scores: Scores) -> Allocation:
    """Return weights from the whole window, and a test that fits on its first two thirds and holds through the rest."""
    check_cap(cap, len(panel.symbols))
    returns, limit = panel.returns, cap or 1.0
    weights = fit(method, returns, limit, lambda: scores(panel.symbols, None))
    ranked = dict(sorted(zip(panel.symbols, weights.tolist(), strict=True), key=lambda pair: -pair[1]))
    cut = int(len(returns) * _FITTED_SHARE)
    try:
        if cut < LEAST_SESSIONS:
            raise TickerbriefError("The shared history is too short to divide.")
        earlier = fit(method, returns[:cut], limit, lambda: scores(panel.symbols, panel.days[cut].item()))
    except TickerbriefError as error:
        gap = Gap("", "optimize", f"No out-of-sample test. {error}")
        return Allocation(ranked, watchlist, method, cap, Window.of(panel.days), None, (*panel.gaps, gap))
    own, equal, days = returns[cut:] @ earlier, returns[cut:].mean(axis=1), panel.days[cut:]
    test = OutOfSample(Window.of(panel.days[: cut + 1]), Window.of(days), performance_of(own), performance_of(equal))
    curves = Curves(days, {method: growth(own), "equal": growth(equal)})
    return Allocation(ranked, watchlist, method, cap, Window.of(panel.days), test, panel.gaps, curves=curves)


def fit(method: str, returns: Floats, cap: float, scores: Callable[[], Floats]) -> Floats:
    tickers = returns.shape[1]
    if method == "equal" or cap * tickers <= 1 + _SOLVER_NOISE:
        return np.full(tickers, 1 / tickers)
    if method == "conviction":
        return capped(scores(), cap)
    deviations = np.std(returns, axis=0)
    if not deviations.all():
        raise TickerbriefError(f"A price never moved in the window, so {method} cannot weigh it.")
    return capped(1 / deviations if method == "inverse-volatility" else _solved(method, returns, cap), cap)


def capped(scores: Floats, cap: float) -> Floats:
    """Return weights in proportion to the scores, with what exceeds the cap shared among the rest likewise."""
    weights, free = np.full(len(scores), cap), np.ones(len(scores), dtype=bool)
    while free.any():
        shares = scores[free] if scores[free].any() else np.ones(free.sum())
        weights[free] = shares / shares.sum() * max(0, 1 - cap * np.sum(~free))
        over = weights > cap
        if not over.any():
            break
        weights[over], free = cap, free & ~over
    return weights


def _solved(method: str, returns: Floats, cap: float) -> Floats:
    from skfolio.exceptions import SkfolioError
    from skfolio.optimization import HierarchicalRiskParity, MeanRisk, ObjectiveFunction

    if method == "hrp":
        model = HierarchicalRiskParity(max_weights=cap)
    else:
        best_first = np.sort(returns.mean(axis=0))[::-1]
        if best_first @ np.clip(1 - cap * np.arange(len(best_first)), 0, cap) <= 0:
            raise TickerbriefError("No allowed mix gained in the window, so none has a best Sharpe ratio.")
        model = MeanRisk(objective_function=ObjectiveFunction.MAXIMIZE_RATIO, max_weights=cap)
    try:
        with warnings.catch_warnings(action="ignore"):
            weights = model.fit(returns).weights_
    except (SkfolioError, ValueError) as error:
        raise TickerbriefError(f"skfolio found no {method} weights: {error}") from error
    return np.where(weights > _SOLVER_NOISE, weights, 0.0)
