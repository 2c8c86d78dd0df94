from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.histories import calm, snapshot_of, walk
from tickerbrief.analysis.catalogue import Inputs
from tickerbrief.analysis.moves import split_move
from tickerbrief.analysis.signals import price_signals


def kinds(closes, **columns):
    inputs = Inputs(snapshot_of(closes, **columns))
    return {signal.kind for signal in price_signals(inputs, range(len(closes) - 1, len(closes)))}


@pytest.mark.parametrize(("close", "unusual"), [(102.4, False), (102.6, True), (97.6, False), (97.4, True)])
def test_a_move_is_unusual_from_two_and_a_half_normal_days(close, unusual):
    assert ("unusual_move" in kinds([*calm(), close])) == unusual


@pytest.mark.parametrize("history", [[100], [106, 100] * 40], ids=["new listing", "volatile"])
def test_seven_percent_is_unusual_whatever_the_ticker(history):
    assert "unusual_move" in kinds([*history, 93])
    assert "unusual_move" not in kinds([*history, 93.1])


def test_a_fall_by_the_dividend_is_not_a_move():
    assert "unusual_move" not in kinds([*calm(), 96], dividend=[0] * 300 + [4])


def test_a_new_high_must_pass_the_old_one():
    assert "high_52w" not in kinds([*calm(), 101])
    assert "high_52w" in kinds([*calm(), 101.01])


def test_volume_is_unusual_from_twice_its_average():
    assert [kinds(calm(), volume=[1e6] * 299 + [last]) for last in (1.99e6, 2e6)] == [set(), {"unusual_volume"}]


def from_changes(changes, symbol):
    return snapshot_of(100 * np.cumprod(1 + changes / 100), symbol)


@given(st.integers(0, 1000), st.floats(-2, 2), st.floats(-2, 2), st.floats(-9, 9))
@settings(max_examples=20)
def test_a_planted_own_move_is_recovered_and_the_parts_add_up(seed, market_beta, sector_beta, own):
    market, beyond = np.random.default_rng(seed).normal(0, 1, (2, 300))
    changes = market_beta * market + sector_beta * beyond
    changes[-1] += own
    inputs = Inputs(from_changes(changes, "ACME"))
    move = split_move(inputs, 299, from_changes(market, "SPY"), from_changes(market + beyond, "XLK"))
    assert move.own == pytest.approx(own, abs=1e-3)
    assert move.market + move.sector + move.own == pytest.approx(changes[-1], abs=1e-3)


def test_a_move_is_not_split_against_another_continents_day_or_a_short_history():
    market, stock = snapshot_of(walk(1), "SPY"), snapshot_of(walk(2))
    in_tokyo = replace(stock, instrument=replace(stock.instrument, timezone="Asia/Tokyo"))
    assert split_move(Inputs(stock), 299, market, None) is not None
    assert split_move(Inputs(in_tokyo), 299, market, None) is None
    assert split_move(Inputs(snapshot_of(walk(2, 40))), 39, market, None) is None
