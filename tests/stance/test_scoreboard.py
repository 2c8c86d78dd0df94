import zipfile
from pathlib import Path

import numpy as np
import pytest

from tickerbrief.domain.bars import Bars
from tickerbrief.domain.judgement import Stance
from tickerbrief.domain.market import Snapshot
from tickerbrief.stance.scoreboard import record_before, record_stances, scoreboard
from tickerbrief.workspace.home import open_workspace

DAYS = np.busday_offset("2026-01-05", np.arange(120))
BUY = Stance("simulated", 0.7, None, "Buy", 0.5)


def snapshot(closes, skip=(), status="ok", symbol="ACME"):
    kept = [index for index in range(len(closes)) if index not in skip]
    close, zeros = np.array(closes, float)[kept], np.zeros(len(kept))
    bars = Bars(DAYS[kept], close, close, close, close, close, zeros, zeros, zeros, zeros.astype(bool))
    return Snapshot(symbol, status, bars=bars, missing_sessions=tuple(DAYS[index].item() for index in skip))


def scan(db, closes, stance=None, benchmark=None, against="SPY", **options):
    market = benchmark and snapshot(benchmark, symbol=against)
    record_stances(db, {"ACME": stance} if stance else {}, {"ACME": snapshot(closes, **options)}, market)
    return scoreboard(db)


def test_a_stance_is_settled_after_twenty_sessions_and_not_before(workspace):
    scan(workspace.db, [100], BUY)
    assert scan(workspace.db, [100] * 20).sources[0].pending == 1
    board = scan(workspace.db, [100] * 20 + [110, 150], benchmark=[50] * 20 + [52, 60])
    (outcome,) = board.latest
    assert (outcome.change, outcome.benchmark_change) == pytest.approx((10, 4))
    assert (board.sources[0].settled, board.sources[0].too_few, board.sources[0].brier) == (1, True, None)


def test_a_split_in_between_is_no_loss(workspace):
    scan(workspace.db, [1000], BUY)
    assert scan(workspace.db, [100] * 21).latest[0].change == 0


def test_a_session_without_a_bar_still_counts(workspace):
    scan(workspace.db, [100], BUY)
    assert scan(workspace.db, [100] * 20 + [110], skip=(5,)).latest[0].change == pytest.approx(10)


def test_bad_data_records_and_settles_nothing(workspace):
    assert scan(workspace.db, [100], BUY, status="stale").sources == ()
    scan(workspace.db, [100], BUY)
    assert scan(workspace.db, [100] * 25, status="suspect").latest == ()


def test_it_waits_for_a_benchmark_that_is_a_day_behind_but_not_for_ever(workspace):
    scan(workspace.db, [100], BUY)
    assert scan(workspace.db, [100] * 21, benchmark=[50] * 20).latest == ()
    assert scan(workspace.db, [100] * 30, benchmark=[50] * 20).latest[0].benchmark_change is None


def test_a_sessions_first_stance_stands_and_sources_are_kept_apart(workspace):
    for stance in (BUY, Stance("simulated", 0.1, None, "Sell", 1), Stance("live", 0.2, None, "Sell", 1, "jev-1.14.0")):
        scan(workspace.db, [100], stance)
    outcomes = scan(workspace.db, [100] * 21).latest
    assert {(it.source, it.label, it.model) for it in outcomes} == {
        ("simulated", "Buy", ""),
        ("live", "Sell", "jev-1.14.0"),
    }


def test_the_figures_agree_with_a_direct_computation(workspace):
    random = np.random.default_rng(1)
    closes, market = (100 * np.cumprod(1 + random.normal(0, 0.02, 100)) for _ in range(2))
    odds = random.uniform(size=80)
    labels = np.where(np.arange(80) < 70, "Buy", "Sell")
    for day in range(100):
        stance = Stance("live", odds[day], None, str(labels[day]), 1) if day < 80 else None
        board = scan(workspace.db, list(closes[: day + 1]), stance, list(market[: day + 1]))
    change, benchmark = ((series[20:] / series[:80] - 1) * 100 for series in (closes, market))
    rose = change > 0
    (record,) = board.sources
    buy, sell = record.labels
    assert (record.settled, record.pending, record.too_few) == (80, 0, False)
    assert record.brier == pytest.approx(np.mean((odds - rose) ** 2))
    assert record.base_brier == pytest.approx(np.mean((rose.mean() - rose) ** 2))
    assert (buy.mean_return, buy.mean_excess) == pytest.approx((change[:70].mean(), (change - benchmark)[:70].mean()))
    assert (sell.settled, sell.too_few, sell.mean_return) == (10, True, None)


def test_many_stances_from_one_day_are_too_few(workspace):
    symbols = [f"S{number}" for number in range(50)]
    record_stances(workspace.db, dict.fromkeys(symbols, BUY), dict.fromkeys(symbols, snapshot([100])), None)
    record_stances(workspace.db, {}, dict.fromkeys(symbols, snapshot([100] * 21)), None)
    record = scoreboard(workspace.db).sources[0]
    assert (record.settled, record.sessions, record.too_few) == (50, 1, True)


def test_each_benchmark_has_its_own_named_figures(workspace):
    rising = list(100 * 1.01 ** np.arange(60))
    for day in range(1, 61):
        for symbol, against, market in (("ACME", "SPY", [50] * 60), ("BOLT", "QQQ", rising)):
            # Both lists have prices for both tickers, as they do for a holding.
            prices = dict.fromkeys(("ACME", "BOLT"), snapshot(rising[:day]))
            record_stances(workspace.db, {symbol: BUY}, prices, snapshot(market[:day], symbol=against))
    board = scoreboard(workspace.db)
    excess = {record.benchmark: record.mean_excess for record in board.sources[0].labels}
    assert excess == pytest.approx({"QQQ": 0, "SPY": (1.01**20 - 1) * 100})
    assert {(it.symbol, it.benchmark) for it in board.latest} == {("ACME", "SPY"), ("BOLT", "QQQ")}


def test_a_stance_whose_list_is_gone_is_settled_against_the_benchmark_that_is_named(workspace):
    scan(workspace.db, [100], BUY, [50], against="QQQ")
    (outcome,) = scan(workspace.db, [100] * 30, benchmark=[50] * 20 + [55] * 10).latest
    assert (outcome.benchmark, outcome.benchmark_change) == ("SPY", pytest.approx(10))


def test_the_record_before_a_session_is_not_changed_by_that_session_or_later_ones(workspace):
    for day in range(1, 56):
        scan(workspace.db, [100] * day, BUY)
    before = record_before(workspace.db, "simulated", DAYS[55].item())
    assert (before.settled, before.pending, before.brier) == (35, 20, pytest.approx(0.49))
    for day in (56, 57):
        scan(workspace.db, [100] * day, BUY)
        assert record_before(workspace.db, "simulated", DAYS[55].item()) == before
    assert record_before(workspace.db, "live", DAYS[55].item()).settled == 0


def test_stances_of_the_uncalibrated_formula_are_kept_and_scored_apart(home):
    with zipfile.ZipFile(Path(__file__).parents[1] / "store/released/0.1.0.zip") as kept:
        kept.extractall(home)
    with open_workspace(home) as workspace:
        (earlier,) = scoreboard(workspace.db).sources
        assert (earlier.source, earlier.pending > 0) == ("uncalibrated", True)
        now = record_before(workspace.db, "simulated", DAYS[-1].item())
        assert (now.settled, now.pending) == (0, 0)
