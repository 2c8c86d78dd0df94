"""Stored history is extended from the quote, and must come out as a fresh workspace would have it."""

from collections import Counter
from contextlib import closing
from datetime import date, datetime

import numpy as np
import pytest

from tests.sources.markets import last_closes, open_market, snapshot, statuses
from tickerbrief.sources.calendars import sessions_between
from tickerbrief.store.bars import load_span
from tickerbrief.store.database import open_database


def evening(day):
    return f"{day}T18:00:00-05:00"


def second_day(home, yahoo, now="2026-02-28"):
    snapshot(home, "ACME", "2026-02-27")
    yahoo.requests.clear()
    return snapshot(home, "ACME", now)


def test_an_ordinary_day_needs_no_chart(home, yahoo):
    yahoo.stock("ACME", [10, 10.1, 10.2], last="2026-02-27", volumes=[777])
    found = second_day(home, yahoo)
    assert (yahoo.count("chart"), found.status, last_closes(found)) == (0, "ok", [10.1, 10.2])
    assert (found.bars.provisional.tolist(), found.bars.volume[-1]) == ([False, False, True], 777)


def test_a_chart_corrects_a_provisional_bar_once(home, yahoo):
    yahoo.stock("ACME", [10, 10.1, 10.2], last="2026-02-27", regularMarketVolume=5, regularMarketDayLow=10.19)
    provisional = second_day(home, yahoo)
    for _ in range(2):
        market = open_market(home)
        bars = market.confirmed(market.snapshots(["ACME"]).values())["ACME"].bars
        assert (bars.volume[-1], bars.low[-1], bars.provisional[-1], yahoo.count("chart")) == (1e6, 10.149, False, 1)
    with closing(open_database(home / "data/tickerbrief.db")) as db:
        old = provisional.bars
        assert load_span(db, old.version, old.day(0), old.day(-1)).volume[-1] == 5


@pytest.mark.parametrize("fault", [500, 404, (200, {"chart": {"result": None}})])
def test_a_confirmation_that_fails_leaves_the_quoted_bar(home, yahoo, fault):
    yahoo.stock("ACME", [10, 10.1, 10.2], last="2026-02-27")
    second_day(home, yahoo)
    yahoo.fail("chart", fault)
    market = open_market(home)
    found = market.confirmed(market.snapshots(["ACME"]).values())["ACME"]
    assert (found.status, last_closes(found)) == ("ok", [10.1, 10.2])


@pytest.mark.parametrize(
    ("closes", "fields", "now"),
    [
        ([10, 10.1, 10.2], {"regularMarketPreviousClose": 10.11}, "2026-02-28"),
        (
            [10, 10.1, 10.2],
            {"regularMarketTime": int(datetime.fromisoformat("2026-02-27T11:00-05:00").timestamp())},
            "2026-02-28",
        ),
        ([10, 10.1, 5], {}, "2026-02-28"),
        ([10, 10.1, 10.2, 10.3], {"last": "2026-03-02"}, "2026-03-02T12:00:00-05:00"),
        ([10, 10.1, 10.1, 10.3], {"last": "2026-03-02"}, "2026-03-03"),
    ],
    ids=["previous close differs", "quote froze", "move like a split", "market open", "missed day"],
)
def test_a_quote_in_any_doubt_does_not_extend_history(home, yahoo, closes, fields, now):
    yahoo.stock("ACME", closes, **{"last": "2026-02-27"} | fields)
    found = second_day(home, yahoo, now)
    assert (yahoo.count("chart"), found.status, found.bars.provisional.any()) == (1, "ok", False)


def test_a_split_is_not_a_crash_and_the_bars_carry_it(home, yahoo):
    yahoo.stock("ACME", [396, 400, 101], last="2026-02-27", splits={"2026-02-27": 4})
    found = second_day(home, yahoo)
    assert (last_closes(found, 3), found.bars.split.tolist()) == ([99, 100, 101], [0, 0, 4])


def test_a_split_that_the_quote_has_not_applied_is_not_a_crash(home, yahoo):
    acme = yahoo.stock("ACME", [396, 400, 101], last="2026-02-27", splits={"2026-02-27": 4})
    snapshot(home, "ACME")
    acme.quote["regularMarketPreviousClose"] = 400
    found = snapshot(home, "ACME", "2026-02-28")
    assert (found.status, last_closes(found)) == ("ok", [100, 101])


def test_a_known_ex_dividend_day_gets_a_chart(home, yahoo):
    ex_day = int(datetime.fromisoformat("2026-02-27T00:00Z").timestamp())
    yahoo.stock(
        "ACME", [50, 50, 49], last="2026-02-27", dividends={"2026-02-27": 1}, profile={"exDividendDate": ex_day}
    )
    market = open_market(home)
    market.profiled(market.snapshots(["ACME"]).values())
    assert snapshot(home, "ACME", "2026-02-28").bars.dividend[-1] == 1


def test_a_close_revised_overnight_is_picked_up_within_the_session(home, yahoo):
    acme = yahoo.stock("ACME", [10, 10.1])
    snapshot(home, "ACME", evening("2026-02-26"))
    acme.closes[date(2026, 2, 26)] = 10.12
    assert last_closes(snapshot(home, "ACME", "2026-02-27")) == [10, 10.12]


def test_a_stale_ticker_recovers_within_the_session(home, yahoo):
    acme = yahoo.stock("ACME", [10, 10.1], last="2026-02-25")
    assert snapshot(home, "ACME").status == "stale"
    acme.closes[date(2026, 2, 26)] = 10.2
    assert snapshot(home, "ACME").status == "ok"


@pytest.mark.slow
def test_each_ticker_gets_one_chart_in_twenty_sessions(home, yahoo):
    symbols = [yahoo.stock(f"T{number}", [10] * 23, last="2026-03-26").symbol for number in range(12)]
    open_market(home).snapshots(symbols)
    yahoo.requests.clear()
    busiest = 0
    for day in sessions_between("NMS", date(2026, 2, 27), date(2026, 3, 26)):
        before = yahoo.count("chart")
        assert set(statuses(open_market(home, evening(day)).snapshots(symbols)).values()) == {"ok"}
        busiest = max(busiest, yahoo.count("chart") - before)
    assert Counter(yahoo.asked("chart")) == dict.fromkeys(symbols, 1)
    assert busiest <= 3


@pytest.mark.slow
def test_a_long_running_workspace_equals_a_fresh_one(home, yahoo, tmp_path):
    last = {"last": "2026-03-10"}
    halved = [round(close / 2, 2) for close in yahoo.walk(520)[-6:]]
    yahoo.stock("SPLIT", yahoo.walk(514) + halved, splits={"2026-03-03": 2}, **last)
    yahoo.stock("PAYS", yahoo.walk(520, seed=1), dividends={"2026-03-04": 0.8}, **last)
    revised = yahoo.stock("REVISED", yahoo.walk(520, seed=2), **last)
    charts = 0
    for day in ("02-26", "02-27", "03-02", "03-03", "03-04", "03-05", "03-09", "03-10"):  # 03-06 is missed
        if day == "03-05":
            revised.closes[date(2026, 3, 4)] += 0.03
        yahoo.requests.clear()
        kept = open_market(home, evening(f"2026-{day}")).snapshots(yahoo.listings)
        charts += yahoo.count("chart")
        for symbol, fresh in open_market(tmp_path / day).snapshots(yahoo.listings).items():
            assert (kept[symbol].status, kept[symbol].missing_sessions) == ("ok", fresh.missing_sessions)
            for column in ("days", "close", "high", "low", "split"):
                assert np.array_equal(getattr(kept[symbol].bars, column), getattr(fresh.bars, column)), (day, symbol)
    assert charts <= 11  # of 24


def test_a_first_scan_that_is_cut_off_resumes(home, yahoo):
    symbols = [yahoo.stock(f"T{number:02}", [10, 11]).symbol for number in range(30)]

    def interrupt(stage, done, total):
        if stage == "Prices":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        open_market(home).snapshots(symbols, interrupt)
    found = open_market(home).snapshots(symbols)
    assert [symbol for symbol in symbols if not found[symbol].provenance.cache_hit] == symbols[20:]
