"""A long list's first history, from many symbols' closes at once."""

import math
from datetime import date

import pytest

from tests.sources.markets import open_market
from tickerbrief.analysis.catalogue import CATALOGUE, Inputs, facts_of
from tickerbrief.analysis.signals import price_signals
from tickerbrief.scanner.budgets import BEYOND_CLOSES

SESSION, DAY_BEFORE = date(2026, 2, 26), date(2026, 2, 25)
NEED_A_CHART = {"average_volume", "volume_ratio", "atr_14"}


@pytest.fixture(autouse=True)
def _every_list_is_long(monkeypatch):
    monkeypatch.setattr("tickerbrief.sources.history._CHARTED_WHOLE", 0)


def first_scan(home, *symbols, now=None):
    return open_market(home, now).snapshots(symbols, closes_will_do=symbols)


def values(snapshot):
    return {metric: fact.value for metric, fact in facts_of(Inputs(snapshot)).items()}


def signals(snapshot):
    return [each.text for each in price_signals(Inputs(snapshot), range(len(snapshot.bars) - 1, len(snapshot.bars)))]


def test_twenty_symbols_share_a_request_and_every_fact_is_the_charts_or_absent(home, yahoo):
    symbols = [yahoo.stock(f"T{seed:02}", yahoo.walk(400, seed=seed, daily=0.03)).symbol for seed in range(21)]
    found = first_scan(home, *symbols)
    assert (yahoo.count("spark"), yahoo.count("chart")) == (2, 0)
    for symbol, charted in open_market(home).snapshots(symbols).items():
        assert (found[symbol].status, found[symbol].bars.closes_only, charted.bars.closes_only) == ("ok", True, False)
        assert values(found[symbol]) == {name: one for name, one in values(charted).items() if name not in NEED_A_CHART}
        assert signals(found[symbol]) == signals(charted)


def test_only_the_listed_metrics_need_more_than_closes(home, yahoo):
    yahoo.stock("ACME", yahoo.walk(400), last="2026-02-27")
    midday = "2026-02-27T12:00:00-05:00"  # when the quote is of no completed session
    closes = first_scan(home, "ACME", now=midday)["ACME"]
    charted = open_market(home).snapshots(["ACME"])["ACME"]
    assert closes.session == SESSION
    assert values(charted).keys() - values(closes).keys() == BEYOND_CLOSES < CATALOGUE.keys()


@pytest.mark.parametrize(("last", "told"), [(104, "New 52-week high of $104.52."), (96, "New 52-week low of $95.52.")])
def test_a_new_high_or_low_is_told_from_the_quote(home, yahoo, last, told):
    yahoo.stock("ACME", [*[100, 101] * 150, last])
    assert told in signals(first_scan(home, "ACME")["ACME"])
    assert not yahoo.count("chart")


@pytest.mark.parametrize("quoted", [{"fiftyTwoWeekHigh": 202}, {"fiftyTwoWeekHigh": 100.5}, {"fiftyTwoWeekLow": 1}])
def test_a_quoted_range_that_does_not_fit_the_closes_is_absent(home, yahoo, quoted):
    yahoo.stock("ACME", [100, 101] * 150, **quoted)
    assert not {"high_52w", "low_52w"} & values(first_scan(home, "ACME")["ACME"]).keys()


def scaled_before(sessions, factor):
    return lambda closes: {day: closes[day] * factor for day in sorted(closes)[:-sessions]}


SURPRISES = {
    "another last close": lambda closes: {SESSION: closes[SESSION] + 0.05},
    "another close before it": lambda closes: {DAY_BEFORE: closes[DAY_BEFORE] + 0.05},
    "no last close": lambda _: {SESSION: math.nan},
    "no row before it": lambda _: {DAY_BEFORE: None},
    "a hole in the last week": lambda _: {date(2026, 2, 20): None},
    "a 2-for-1 split left out, long ago": scaled_before(260, 2),
    "a 5-for-4 split left out": scaled_before(120, 1.25),
    "an 11-for-10 split left out": scaled_before(20, 1.1),
    "pence for pounds": scaled_before(280, 100),
    "a reply cut short": lambda closes: dict.fromkeys(sorted(closes)[:-210]),
    "no rows": dict.fromkeys,
}


@pytest.mark.parametrize("surprise", SURPRISES)
def test_a_surprise_in_the_closes_costs_a_chart_and_no_figure(home, yahoo, surprise):
    acme, _ = yahoo.stock("ACME", yahoo.walk(300)), yahoo.stock("TWIN", yahoo.walk(300))
    acme.spark_closes = SURPRISES[surprise](acme.closes)
    found = first_scan(home, "ACME", "TWIN")
    assert yahoo.asked("chart") == ["ACME"]
    assert (found["ACME"].status, found["ACME"].reason) == ("ok", "")
    assert values(found["ACME"]).items() > values(found["TWIN"]).items()


@pytest.mark.parametrize(
    ("last", "options"),
    [
        ([50], {"volumes": [2_000_000]}),  # a split that is not listed yet
        ([80, 81, 80], {}),
        ([101, 101], {"volumes": [0, 0]}),  # a halt
        ([100], {"dividendYield": 9}),
        ([100], {"dividendYield": 3, "financialCurrency": "CHF"}),  # which may pay it all at once
        ([100], {"dividendYield": 3, "exchange": "GER", "currency": "EUR"}),
        ([100], {"fiftyDayAverage": None, "twoHundredDayAverage": None}),
    ],
)
def test_what_closes_cannot_show_gets_a_chart(home, yahoo, last, options):
    yahoo.stock("ACME", [*[100, 101] * 150, *last], **options)
    assert not first_scan(home, "ACME")["ACME"].bars.closes_only


@pytest.mark.parametrize("reply", [400, 404, (200, "<html>"), (200, {"spark": {"result": []}}), (200, {"ACME": None})])
def test_if_spark_fails_or_changes_its_shape_charts_are_used(home, yahoo, reply):
    yahoo.stock("ACME")
    yahoo.fail("spark", reply)
    found = first_scan(home, "ACME")["ACME"]
    assert (found.status, set(yahoo.asked("spark")), yahoo.asked("chart")) == ("ok", {"ACME"}, ["ACME"])


def test_quotes_extend_the_closes_until_a_split_calls_for_the_chart(home, yahoo):
    yahoo.stock("ACME", [*[100, 101] * 150, 102, 51.5], last="2026-03-02", splits={"2026-03-02": 2})
    first_scan(home, "ACME")
    friday = first_scan(home, "ACME", now="2026-02-28")["ACME"]
    assert (friday.bars.closes_only, values(friday)["close"], yahoo.count("chart")) == (True, 102, 0)
    monday = first_scan(home, "ACME", now="2026-03-03")["ACME"]
    assert values(monday)["change_1d"] == pytest.approx(0.980392)
    assert "A 2-for-1 split took effect; earlier prices are restated." in signals(monday)


def test_whoever_needs_more_than_closes_gets_a_chart_in_the_same_run(home, yahoo):
    yahoo.stock("ACME", dividends={"2026-02-02": 0.5})
    market = open_market(home)
    assert not market.snapshots(["ACME"], closes_will_do={"ACME"})["ACME"].bars.dividend.any()
    assert market.snapshots(["ACME"])["ACME"].bars.dividend.sum() == 0.5
