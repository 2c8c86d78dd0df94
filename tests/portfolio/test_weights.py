from dataclasses import replace
from datetime import date

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.histories import bars_of, snapshot_of, walk
from tests.portfolio.prices import EVER
from tickerbrief.domain.errors import InputError, TickerbriefError
from tickerbrief.portfolio.panel import in_base, side_by_side
from tickerbrief.portfolio.risk import size_purchase
from tickerbrief.portfolio.weights import allocate, capped

needs_skfolio = pytest.mark.slow


def panel_of(*snapshots, rates=None, **closes):
    snapshots = [*snapshots, *(snapshot_of(prices, symbol) for symbol, prices in closes.items())]
    first = min(snapshot.bars.day(0) for snapshot in snapshots)
    return side_by_side([in_base(snapshot, rates or {}, "USD", EVER) for snapshot in snapshots], first)


def scaled(closes, times, drift=0):
    return 100 * np.cumprod([1, *(1 + drift + times * (closes[1:] / closes[:-1] - 1))])


def weigh(method, panel, cap=None, scores=None):
    return allocate("core", method, panel, cap, scores)


def reasons(result):
    return {gap.symbol: gap.reason for gap in result.gaps}


def test_a_short_history_is_left_out_by_name_and_a_shorter_window_is_blamed():
    panel = panel_of(OLD=walk(1, 400), MID=walk(2, 300), NEW=walk(3, 100))
    assert (panel.symbols, panel.prices.shape) == (("OLD", "MID"), (300, 2))
    assert reasons(panel)["NEW"] == "left out: only 100 sessions of history"
    assert "shortens the window" in reasons(panel)["MID"]


def test_a_day_that_one_history_lacks_is_dropped_for_all_and_never_filled():
    other = snapshot_of(walk(2), "SHUT")
    days = other.bars.days
    kept = np.arange(300) != 100
    shut = replace(other, bars=replace(bars_of(walk(2)[kept]), days=days[kept]))
    panel = panel_of(shut, OPEN=walk(1))
    assert np.array_equal(panel.prices[:, 1], walk(1)[kept])
    assert reasons(panel) == {"": "1 day left out, on which one of these has no price: SHUT"}


def test_foreign_returns_include_the_currency_and_are_left_out_without_a_rate():
    flat = snapshot_of([500] * 300, "PUB.L")
    london = replace(flat, instrument=replace(flat.instrument, currency="GBp"))
    rate = walk(5) / 80
    assert panel_of(london, rates={"GBP": bars_of(rate)}).returns[:, 0] == pytest.approx(rate[1:] / rate[:-1] - 1)
    for rates in ({}, {"GBP": bars_of(rate, last=date(2026, 1, 5))}):
        panel = panel_of(london, rates=rates, ACME=walk(1))
        assert reasons(panel) == {"PUB.L": "left out: no exchange rate from GBP to USD"}


def test_a_hedge_lowers_the_books_volatility():
    sizing = size_purchase({"ACME": 3000}, "USD", panel_of(ACME=walk(1), HEDGE=scaled(walk(1), -1)), "HEDGE", 1000)
    assert (sizing.weight_before, sizing.weight, sizing.correlation) == (0, 0.25, pytest.approx(-1))
    assert sizing.volatility_change == pytest.approx(-sizing.volatility_before / 2)
    assert sizing.concentration.effective_positions == pytest.approx(1.6)


def test_a_first_purchase_has_nothing_to_be_compared_with():
    sizing = size_purchase({}, "USD", panel_of(ACME=walk(1)), "ACME", 1000)
    assert (sizing.weight, sizing.correlation, sizing.volatility_change) == (1, None, None)


def test_inverse_volatility_gives_half_the_weight_to_twice_the_volatility():
    panel = panel_of(A=walk(1), B=scaled(walk(1), 2), C=scaled(walk(1), 4))
    assert weigh("inverse-volatility", panel).weights == pytest.approx({"A": 4 / 7, "B": 2 / 7, "C": 1 / 7})
    assert weigh("inverse-volatility", panel, 0.4).weights == pytest.approx({"A": 0.4, "B": 0.4, "C": 0.2})
    with pytest.raises(InputError, match=r"at least 33\.4%"):
        weigh("equal", panel, 0.3)


def test_the_out_of_sample_test_uses_only_weights_known_before_it():
    panel = panel_of(A=walk(1, 301), B=walk(2, 301))
    result = weigh("conviction", panel, scores=lambda symbols, on: np.array([1.0, 0] if on else [1.0, 3]))
    test = result.out_of_sample
    assert result.weights == {"B": 0.75, "A": 0.25}
    assert (test.fitted.sessions, test.tested.sessions, test.fitted.last) == (200, 100, test.tested.first)
    assert test.method.total_return == pytest.approx(100 * (panel.prices[-1, 0] / panel.prices[200, 0] - 1))
    assert test.equal_weight == weigh("equal", panel).out_of_sample.method


@given(st.lists(st.integers(0, 100), min_size=2, max_size=12), st.floats(0, 1))
def test_capped_weights_are_long_add_to_one_and_keep_their_order(scores, slack):
    cap = 1 / len(scores) + slack * (1 - 1 / len(scores))
    weights = capped(np.array(scores, dtype=float), cap)
    assert weights.sum() == pytest.approx(1)
    assert weights.min() >= 0 and weights.max() <= cap
    assert np.all(np.diff(weights[np.argsort(scores)]) >= -1e-12)


@needs_skfolio
def test_max_sharpe_finds_the_tangency_portfolio():
    panel = panel_of(**{f"S{seed}": scaled(walk(seed, 600), 1, 0.002) for seed in range(3)})
    tangency = np.linalg.solve(np.cov(panel.returns.T), panel.returns.mean(axis=0))
    expected = dict(zip(panel.symbols, tangency / tangency.sum(), strict=True))
    assert weigh("max-sharpe", panel).weights == pytest.approx(expected, abs=1e-3)


@needs_skfolio
def test_max_sharpe_says_so_when_everything_lost():
    with pytest.raises(TickerbriefError, match="No allowed mix gained"):
        weigh("max-sharpe", panel_of(A=scaled(walk(1), 1, -0.01), B=scaled(walk(2), 1, -0.01)))


@needs_skfolio
@pytest.mark.parametrize("method", ["hrp", "max-sharpe"])
@pytest.mark.parametrize(("tickers", "cap"), [(2, 0.6), (3, 0.4), (6, 0.25)])
def test_solved_weights_favour_the_calm_and_obey_the_cap(method, tickers, cap):
    panel = panel_of(**{f"S{seed}": scaled(walk(seed), 0.3 + seed, 0.004) for seed in range(tickers)})
    weights = weigh(method, panel, cap).weights
    assert sum(weights.values()) == pytest.approx(1)
    assert weights["S0"] == pytest.approx(cap, abs=1e-4)
    assert max(weights.values()) <= cap
