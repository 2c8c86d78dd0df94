import csv
import statistics
from dataclasses import replace
from datetime import date

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.histories import FETCHED, bars_of, snapshot_of, walk
from tickerbrief.analysis.catalogue import CATALOGUE, Inputs, facts_of, show, workings
from tickerbrief.domain.market import Quote

seeds = st.integers(0, 10_000)


def values(snapshot, benchmark=None):
    return {name: fact.value for name, fact in facts_of(Inputs(snapshot, benchmark)).items()}


def close_on(snapshot, day):
    return snapshot.bars.between(None, day).close[-1]


@given(seeds)
@settings(max_examples=15)
def test_facts_agree_with_plain_arithmetic(seed):
    closes, market, volumes = walk(seed), walk(seed + 1), walk(seed + 2) * 1e4
    snapshot = snapshot_of(closes, volume=volumes, high=closes * 1.01, low=closes * 0.98)
    daily, market_daily = (list(np.diff(each) / each[:-1] * 100) for each in (closes, market))
    year = snapshot.bars.between(date(2025, 2, 27), None)
    expected = {
        "change_1d": daily[-1],
        "change_5d": (closes[-1] / closes[-6] - 1) * 100,
        "change_1m": (closes[-1] / close_on(snapshot, date(2026, 1, 26)) - 1) * 100,
        "change_ytd": (closes[-1] / close_on(snapshot, date(2025, 12, 31)) - 1) * 100,
        "change_1y": (closes[-1] / close_on(snapshot, date(2025, 2, 26)) - 1) * 100,
        "relative_1m": (closes[-1] / closes[-24] - market[-1] / market[-24]) * 100,
        "volume_ratio": volumes[-1] / statistics.mean(volumes[-51:-1]),
        "sma_200": statistics.mean(closes[-200:]),
        "high_52w": max(year.high),
        "low_52w": min(year.low),
        "drawdown": (closes[-1] / max(year.close) - 1) * 100,
        "normal_move": statistics.stdev(daily[-61:-1]),
        "volatility": statistics.stdev(daily[-60:]) * 252**0.5,
        "beta": statistics.linear_regression(market_daily[-252:], daily[-252:]).slope,
    }
    found = values(snapshot, bars_of(market))
    assert {name: found[name] for name in expected} == pytest.approx(expected, abs=1e-5)


@given(seeds, st.integers(1, 299))
@settings(max_examples=15)
def test_no_metric_sees_the_future(seed, cut):
    whole, market = snapshot_of(walk(seed)), bars_of(walk(seed + 1))
    past = replace(whole, bars=whole.bars.between(None, whole.bars.day(cut - 1)))
    then, now = Inputs(past, market), Inputs(whole, market)
    for name in CATALOGUE:
        np.testing.assert_allclose(then.series(name), now.series(name)[:cut], atol=1e-8, err_msg=name)


def test_a_month_before_the_31st_is_the_last_day_of_a_shorter_month():
    snapshot = snapshot_of(range(100, 160), last=date(2026, 3, 31))
    assert values(snapshot)["change_1m"] == pytest.approx((159 / close_on(snapshot, date(2026, 2, 27)) - 1) * 100)


def test_a_short_history_leaves_facts_absent():
    assert set(values(snapshot_of([10, 11]))) == {"close", "change_1d", "volume"}


def test_a_two_day_move_is_not_one_days():
    snapshot = snapshot_of(walk(1))
    days = snapshot.bars.days.copy()
    days[-1] += 1
    gapped = replace(snapshot, bars=replace(snapshot.bars, days=days), missing_sessions=(date(2026, 2, 26),))
    assert not {"change_1d", "change_5d"} & set(values(gapped))
    assert "change_1m" in values(gapped)


def test_a_price_that_never_moved_is_not_oversold():
    assert "rsi_14" not in values(snapshot_of([5] * 40))


def test_pence_stay_pence_and_market_cap_is_in_pounds():
    snapshot = snapshot_of([250, 260.4])
    snapshot = replace(
        snapshot,
        instrument=replace(snapshot.instrument, currency="GBp"),
        quote=Quote(260.4, FETCHED.fetched_at, FETCHED, market_cap=2.17e9),
    )
    facts = facts_of(Inputs(snapshot))
    assert [show(name, facts[name]) for name in ("close", "market_cap")] == ["260.40p", "£2.17B"]


def test_a_change_shows_the_two_closes_behind_it():
    rows = workings("change_1d", Inputs(snapshot_of([10, 11])))
    assert rows == [("Close", "$11.00"), ("Close on Wed 25 Feb 2026", "$10.00")]


@pytest.mark.recorded
@pytest.mark.parametrize(
    ("file", "column", "metric", "last_rows", "tolerance"),
    [
        ("rsi14-wilder-stockcharts.csv", "RSI", "rsi_14", 19, {"abs": 0.006}),
        ("cs-bbands.csv", "PercentageBand", "bollinger_position", 23, {"abs": 1e-5}),
        ("cs-macd.csv", "MACD_line", "macd", 1, {"rel": 0.01}),
        ("cs-atr.csv", "ATR", "atr_14", 16, {"rel": 1e-6}),
    ],
)
def test_indicators_match_published_worked_examples(recordings, file, column, metric, last_rows, tolerance):
    rows = list(csv.DictReader((recordings / "data/reference" / file).read_text().splitlines()))
    columns = {name.lower(): [row[name] for row in rows] for name in ("High", "Low") if name in rows[0]}
    computed = Inputs(snapshot_of([row["Close"] for row in rows], **columns)).series(metric)
    assert list(computed[-last_rows:]) == pytest.approx([float(row[column]) for row in rows[-last_rows:]], **tolerance)
