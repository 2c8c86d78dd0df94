"""Searching for a strategy without fooling oneself: a held-out window, and a bar that rises with every trial. Pure."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from statistics import NormalDist
from typing import Literal

import numpy as np

from tickerbrief.analysis.catalogue import Inputs
from tickerbrief.domain.bars import Flags, Floats
from tickerbrief.domain.errors import TickerbriefError
from tickerbrief.domain.figures import count
from tickerbrief.domain.ledger import Trial
from tickerbrief.domain.market import Gap
from tickerbrief.portfolio.backtest import COST, first_bar, simulate
from tickerbrief.portfolio.performance import SESSIONS_A_YEAR, Window, returns_of, sharpe, varies
from tickerbrief.portfolio.strategies import GRID, Strategy

# The bar is already the best that luck gives, so this is not one minus the error rate: 95% would miss many strong
# edges. This level holds lucky acceptances under 5%, even for a reader who works through the grid one trial at a time.
CONFIDENCE = 0.85
LEAST_ROUND_TRIPS = 5
_LEAST_SESSIONS = 250
_NORMAL = NormalDist()

Proposer = Callable[[Mapping[Strategy, float], Sequence[Strategy]], Strategy | None]
"""Given the training scores so far, picks one of the untried variants; None leaves the choice to the grid."""


@dataclass(frozen=True, slots=True)
class Search:
    symbol: str
    training: Window
    held_out: Window
    accepted: Trial | None  # the best of those that cleared the bar
    trials_ever: int  # on this history, these included
    trials: tuple[Trial, ...]
    earlier: tuple[Trial, ...]
    gaps: tuple[Gap, ...] = ()
    page: str | None = None


def run_search(
    inputs: Inputs, first: date, tries: int, log: Sequence[Trial], today: date, propose: Proposer | None = None
) -> Search:
    """Return a search's trials. The first third of the window guides the proposals, and the rest alone judges them."""
    symbol, start = inputs.snapshot.symbol, first_bar(inputs.bars, first)
    days, market = inputs.bars.days[start:], returns_of(inputs.bars.adj_close[start:])
    if len(market) < _LEAST_SESSIONS:
        raise TickerbriefError(
            f"{symbol} has {count(len(market), 'session')} in that window; a search needs {_LEAST_SESSIONS}."
        )
    cut = len(market) // 3
    training, held_out = Window.of(days[: cut + 1]), Window.of(days[cut:])
    earlier = tuple(trial for trial in log if trial.last >= training.first and trial.first <= held_out.last)

    scores: dict[Strategy, float] = {}
    proposed: list[tuple[Strategy, Literal["model", "grid"], Flags]] = []
    seen = {(trial.enter, trial.exit) for trial in earlier}
    for _ in range(min(tries, len(GRID))):
        left = [variant for variant in GRID if variant not in scores]
        untried = [variant for variant in left if (variant.enter, variant.exit) not in seen] or left
        # The grid's own pick is offered first, so a model that always takes the first option does no worse.
        default = next_on_grid(scores, untried)
        choice = propose(scores, list(dict.fromkeys([default, *untried]))) if propose else None
        variant = choice or default
        held = simulate(variant, inputs, start).held[:-1]
        scores[variant] = sharpe(timing_returns(held[:cut], market[:cut])) or 0.0
        proposed.append((variant, "model" if choice else "grid", held[cut:]))

    ever = len(earlier) + len(proposed)
    bar = luck_bar(ever, held_out.sessions)
    trials = []
    for variant, proposer, held in proposed:
        timing = timing_returns(held, market[cut:])
        deflated, trips = deflated_sharpe(timing, bar), int(np.sum(held[:-1] & ~held[1:]))
        trials.append(
            Trial(
                variant.enter,
                variant.exit,
                proposer,
                today,
                held_out.first,
                held_out.last,
                scores[variant],
                sharpe(timing) or 0.0,
                trips,
                bar,
                deflated,
                accepted=deflated >= CONFIDENCE and trips >= LEAST_ROUND_TRIPS and scores[variant] > 0,
            )
        )
    best = max((trial for trial in trials if trial.accepted), key=lambda trial: trial.held_out_sharpe, default=None)
    return Search(symbol, training, held_out, best, ever, tuple(trials), earlier)


def next_on_grid(scores: Mapping[Strategy, float], untried: Sequence[Strategy]) -> Strategy:
    """Return the next variant: one of each family, then the one nearest to the best so far."""
    families = {variant.name for variant in scores}
    if new := [variant for variant in untried if variant.name not in families]:
        return new[0]
    open_families = {variant.name for variant in untried}
    best = max((variant for variant in scores if variant.name in open_families), key=scores.__getitem__)
    family = (variant for variant in untried if variant.name == best.name)
    return min(family, key=lambda variant: abs(GRID.index(variant) - GRID.index(best)))


def timing_returns(held: Flags, market: Floats) -> Floats:
    """Return what being in and out earned over always holding the same average share, after costs.

    A rising price gives any strategy a positive Sharpe ratio. This is zero on average unless the timing is right.
    """
    timing: Floats = (held - held.mean()) * (market - market.mean()) - COST * np.diff(held, prepend=held[0])
    return timing


def luck_bar(trials: int, sessions: int) -> float:
    """Return the expected best annualised Sharpe ratio of so many trials with no edge. Not trading is one more."""
    tried, gamma = trials + 1, float(np.euler_gamma)
    best = (1 - gamma) * _NORMAL.inv_cdf(1 - 1 / tried) + gamma * _NORMAL.inv_cdf(1 - 1 / (tried * math.e))
    return best * math.sqrt(SESSIONS_A_YEAR / (sessions - 1))


def deflated_sharpe(returns: Floats, bar: float) -> float:
    """Return the probability that the true ratio is above the bar, given skew and tails (Bailey, López de Prado)."""
    if not varies(returns):
        return 0.0
    daily = float(np.mean(returns) / np.std(returns, ddof=1))
    standard = (returns - np.mean(returns)) / np.std(returns)
    skew, kurtosis = float(np.mean(standard**3)), float(np.mean(standard**4))
    error = math.sqrt((1 - skew * daily + (kurtosis - 1) / 4 * daily**2) / (len(returns) - 1))
    return _NORMAL.cdf((daily - bar / math.sqrt(SESSIONS_A_YEAR)) / error)
