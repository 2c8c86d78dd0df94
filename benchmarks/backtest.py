"""How long a backtest takes, and how often the strategy search is fooled or right.

Usage: python -m benchmarks.backtest [PRICES.csv]

The file has Date and Close columns. Without one, a seeded walk of 1,270 sessions is used.
"""

import csv
import statistics
import sys
import time
from pathlib import Path

from tests.histories import snapshot_of, walk
from tests.portfolio.prices import EVER, random_walk, reverting, search, trending
from tickerbrief.analysis.catalogue import Inputs
from tickerbrief.portfolio.backtest import run_backtest
from tickerbrief.portfolio.strategies import BUILT_IN, GRID

REPEATS = 30


def milliseconds(strategy, snapshot):
    """Indicators, rules, returns, statistics and round trips, with nothing computed beforehand."""
    started = time.process_time()
    run_backtest(strategy, Inputs(snapshot), EVER)
    return 1000 * (time.process_time() - started)


def time_backtests(closes):
    snapshot = snapshot_of(closes)
    print(f"{len(closes):,} sessions: median and slowest of {REPEATS} runs, in ms of CPU time")
    for strategy in BUILT_IN.values():
        milliseconds(strategy, snapshot)  # the first run imports TA-Lib
        times = [milliseconds(strategy, snapshot) for _ in range(REPEATS)]
        print(f"  {strategy.name:20} {statistics.median(times):6.2f} {max(times):6.2f}")


def ever_accepts(closes):
    """For a reader who runs a search of one trial again and again, and stops at the first success."""
    log = []
    for _ in GRID:
        log += search(closes, 1, log).trials
    return any(trial.accepted for trial in log)


def count_acceptances():
    sizes = (1, 20, len(GRID))
    print(f"Histories of 100 in which a search of {sizes} trials accepts a strategy")
    for name, prices in {
        "random walk": random_walk,
        "trends of 0.4% a day": trending,
        "trends of 0.3% a day": lambda seed: trending(seed, 0.003),
        "trends of 0.2% a day": lambda seed: trending(seed, 0.002),
        "reverting 15% a day": reverting,
        "reverting 5% a day": lambda seed: reverting(seed, 0.05),
    }.items():
        counts = [sum(bool(search(prices(seed), tries).accepted) for seed in range(100)) for tries in sizes]
        print(f"  {name:24}", *(f"{count:4}" for count in counts))
    print("Random walks of 100 accepted, one trial at a time:", sum(ever_accepts(random_walk(n)) for n in range(100)))


if __name__ == "__main__":
    if sys.argv[1:]:
        with Path(sys.argv[1]).open(encoding="utf-8-sig") as file:
            time_backtests([float(row["Close"]) for row in csv.DictReader(file)])
    else:
        time_backtests(walk(0, 1270))
    time_backtests(walk(0, 12_600))
    count_acceptances()
