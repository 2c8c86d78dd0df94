"""Fetching the history that a backtest, a search or a list's weights needs, and running it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import partial

import numpy as np

from tickerbrief.analysis.facts import inputs_of, ticker_facts
from tickerbrief.analysis.scores import conviction
from tickerbrief.domain.bars import Floats
from tickerbrief.domain.errors import InputError, TickerbriefError
from tickerbrief.domain.figures import listed
from tickerbrief.domain.market import Gap
from tickerbrief.portfolio import parsing
from tickerbrief.portfolio.backtest import Backtest, run_backtest
from tickerbrief.portfolio.lookback import Lookback, benchmark_of, look_back
from tickerbrief.portfolio.proposer import model_proposer
from tickerbrief.portfolio.search import Search, run_search
from tickerbrief.portfolio.strategies import GRID, choose_strategy
from tickerbrief.portfolio.weights import Allocation, allocate, check_cap, choose_method
from tickerbrief.services.bundle import Services
from tickerbrief.store.trials import load_trials, save_trials
from tickerbrief.workspace.symbols import read_symbol
from tickerbrief.workspace.watchlists import load_watchlists

MAX_TICKERS = 200


def backtest(
    services: Services,
    symbol: str,
    strategy: str | None = None,
    *,
    enter: str | None = None,
    exit: str | None = None,
    years: float = 5,
) -> Backtest:
    """Tests a built-in strategy, or a pair of watchlist rules, against buying and holding."""
    chosen, lookback = choose_strategy(strategy, enter, exit), look_back(services, years)
    inputs, gaps = lookback.warmed_up(read_symbol(symbol), benchmark_of(services) if chosen.needs_benchmark else None)
    result = run_backtest(chosen, inputs, lookback.first)
    return replace(result, gaps=gaps + result.gaps)


def search(services: Services, symbol: str, tries: int, *, years: float = 5) -> Search:
    """Tries variants one at a time, judges each on held-out days, and logs them all."""
    if tries < 1:
        raise InputError(f"A search cannot try {tries} variants.", f"The grid has {len(GRID)}: ask for 1 or more.")
    lookback = look_back(services, years)
    inputs, gaps = lookback.warmed_up(read_symbol(symbol))
    earlier, today = load_trials(services.workspace.db, inputs.snapshot.symbol), services.now.date()
    result = run_search(inputs, lookback.first, tries, earlier, today, model_proposer(services))
    save_trials(services.workspace.db, result.symbol, result.trials)
    if tries > len(GRID):
        gaps += (Gap("", "backtest", f"The grid has only {len(GRID)} variants."),)
    if problem := services.model.problem():
        gaps += (Gap("", "model", problem),)
    return replace(result, gaps=gaps)


def optimize(
    services: Services, watchlist: str, method: str, *, cap: str | None = None, years: float = 3
) -> Allocation:
    """Long-only weights for a list's tickers, with an out-of-sample test beside equal weight."""
    method, lookback, limit = choose_method(method), look_back(services, years), parsing.read_cap(cap) if cap else None
    (chosen,) = load_watchlists(services.workspace, [watchlist])
    if not 2 <= len(chosen.symbols) <= MAX_TICKERS:
        cause = f"Weights need 2 to {MAX_TICKERS} tickers, and {chosen.id} has {len(chosen.symbols):,}."
        raise InputError(cause, "Use another list.")
    check_cap(limit, len(chosen.symbols))
    scores = partial(_convictions, lookback, chosen.benchmark)
    return allocate(chosen.id, method, lookback.panel(chosen.symbols), limit, scores)


def _convictions(lookback: Lookback, benchmark: str, symbols: Sequence[str], on: date | None) -> Floats:
    if on:
        # Fundamentals have no history, so a past day's score rests on prices alone.
        known = [
            replace(history, bars=history.bars and history.bars.between(None, on), quote=None, profile=None)
            for history in lookback.histories(symbols).values()
        ]
    else:
        known = list(lookback.market.profiled(lookback.market.snapshots(symbols).values()).values())
    against = lookback.benchmark(benchmark)
    scores = {each.symbol: conviction(ticker_facts(inputs_of(each, against))).score for each in known}
    if unscored := [symbol for symbol in symbols if scores[symbol] is None]:
        raise TickerbriefError(f"Too little is known of {listed(unscored)} for a conviction score.")
    return np.array([scores[symbol] for symbol in symbols], dtype=float)
