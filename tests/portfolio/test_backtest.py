from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.histories import snapshot_of, walk
from tests.portfolio.prices import EVER, random_walk, reverting, search, trending
from tickerbrief.analysis.catalogue import Inputs
from tickerbrief.domain.errors import InputError
from tickerbrief.portfolio.backtest import run_backtest, simulate
from tickerbrief.portfolio.search import deflated_sharpe, luck_bar
from tickerbrief.portfolio.strategies import BUILT_IN, GRID, Strategy, choose_strategy

LEVELS = Strategy("custom", "close < 95", "close > 105")
KEPT = 0.9995


def backtest(closes, strategy=LEVELS, first=EVER, **columns):
    return run_backtest(strategy, Inputs(snapshot_of(closes, **columns)), first)


def test_a_signal_trades_at_the_next_close_and_pays_five_basis_points_a_side():
    result = backtest([100] * 20 + [90, 96, 100, 110, 120, 200])
    (trip,) = result.trades
    assert (trip.entry_price, trip.exit_price, trip.sessions) == (96, 120, 3)
    assert result.total_return == trip.total_return == pytest.approx(100 * (120 / 96 * KEPT**2 - 1))
    assert result.exposure == pytest.approx(100 * 3 / 24)
    assert result.buy_and_hold.total_return == pytest.approx(100 * (2 * KEPT - 1))


def test_rules_read_the_quoted_close_and_returns_the_adjusted_one():
    closes = [100] * 20 + [90, 100, 100]
    (trip,) = backtest(closes, adj_close=[50] * 22 + [55]).trades
    assert (trip.entry_price, trip.exited, trip.sessions) == (100, None, 1)
    assert trip.total_return == pytest.approx(100 * (1.1 * KEPT - 1))


def test_exit_wins_when_both_rules_hold():
    result = backtest(walk(1), Strategy("custom", "close > 0", "close > 0"))
    assert (result.trades, result.total_return, result.sharpe, result.exposure) == ((), 0, None, 0)


def test_indicators_warm_up_before_the_window_and_say_so_when_they_cannot():
    rising = np.linspace(100, 200, 300)
    warm = backtest(rising, BUILT_IN["golden-cross"], snapshot_of(rising).bars.day(250))
    cold = backtest(rising, BUILT_IN["golden-cross"])
    assert (warm.exposure, warm.gaps, warm.window.sessions) == (100, (), 49)
    assert cold.exposure == pytest.approx(100 * 99 / 298)
    assert ["too little history for sma_200 until" in gap.reason for gap in cold.gaps] == [True]
    assert backtest(rising[:100], BUILT_IN["golden-cross"]).gaps[0].reason.endswith("sma_200 on any day")


def test_a_rule_on_a_metric_with_no_history_is_refused_by_name():
    with pytest.raises(InputError, match="A rule on pe cannot be tested"):
        choose_strategy(None, "rsi_14 < 30 and pe < 15", "rsi_14 > 70")


@given(st.sampled_from([*BUILT_IN.values(), *GRID]), st.integers(0, 999), st.integers(30, 390), st.floats(0.2, 5))
def test_changing_the_future_never_changes_the_past(strategy, seed, today, shock):
    closes = walk(seed, 400)
    other = np.concatenate([closes[: today + 1], shock * walk(seed + 1, 399 - today)])
    one, two = (simulate(strategy, Inputs(snapshot_of(prices)), 1) for prices in (closes, other))
    assert np.array_equal(one.equity[:today], two.equity[:today])
    # Even tomorrow's trade was settled by today's close.
    assert np.array_equal(one.held[: today + 1], two.held[: today + 1])


@given(st.sampled_from(GRID), st.integers(0, 999))
def test_the_round_trips_compound_to_the_total(strategy, seed):
    result = backtest(walk(seed, 400), strategy)
    compounded = np.prod([1 + trip.total_return / 100 for trip in result.trades])
    assert result.total_return == pytest.approx(100 * (compounded - 1), abs=1e-8)


@pytest.mark.parametrize("tries", [10, *(pytest.param(tries, marks=pytest.mark.slow) for tries in (1, 20, 66))])
def test_a_search_accepts_at_most_five_of_a_hundred_random_walks(tries):
    assert sum(bool(search(random_walk(seed), tries).accepted) for seed in range(100)) <= 5


@pytest.mark.parametrize(
    ("prices", "family"),
    [
        (trending, {"trend", "momentum", "bollinger-breakout"}),
        (reverting, {"reversal", "rsi-reversion", "bollinger-reversion"}),
    ],
)
def test_a_search_finds_a_planted_edge_of_the_right_kind(prices, family):
    found = [result.accepted for seed in range(10) if (result := search(prices(seed), 20)).accepted]
    assert len(found) > 5
    family_of = {(variant.enter, variant.exit): variant.name for variant in GRID}
    assert {family_of[trial.enter, trial.exit] for trial in found} <= family


def test_the_proposer_learns_nothing_from_the_held_out_window():
    def shown(closes):
        seen = []
        result = search(closes, 12, propose=lambda scores, untried: seen.append(dict(scores)))
        return seen, [trial.enter for trial in result.trials], result

    closes = random_walk(3)
    *told, result = shown(closes)
    unseen = snapshot_of(closes).bars.days > np.datetime64(result.training.last)
    *told_again, other = shown(np.where(unseen, trending(4), closes))
    assert told == told_again
    assert result.trials[0].held_out_sharpe != other.trials[0].held_out_sharpe


def test_a_proposer_that_takes_the_first_offer_searches_as_well_as_the_grid():
    lazy, grid = (search(reverting(0), 10, propose=each) for each in (lambda scores, untried: untried[0], None))
    assert [trial.enter for trial in lazy.trials] == [trial.enter for trial in grid.trials]


def test_earlier_trials_on_that_history_raise_the_bar_and_are_not_repeated():
    first = search(random_walk(0), 5)
    long_ago = replace(first.trials[0], first=EVER, last=EVER)
    second = search(random_walk(0), 5, [long_ago, *first.trials])
    assert (second.trials_ever, second.earlier) == (10, first.trials)
    assert second.trials[0].bar > first.trials[0].bar
    assert len({(trial.enter, trial.exit) for trial in first.trials + second.trials}) == 10


def test_the_bar_is_the_expected_best_of_that_many_trials_with_no_edge():
    noise = np.random.default_rng(0).normal(size=(300, 21, 252))
    best = (noise.mean(axis=2) / noise.std(axis=2, ddof=1)).max(axis=1) * 252**0.5
    assert luck_bar(20, 252) == pytest.approx(best.mean(), rel=0.05)


def test_rare_large_losses_deflate_a_sharpe_ratio_more():
    crashes = np.tile([1.0] * 19 + [-19], 30) / 1000
    assert 0.5 < deflated_sharpe(crashes + 0.0005, 1) < deflated_sharpe(-crashes + 0.0005, 1)
