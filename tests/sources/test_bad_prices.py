"""Bad data never becomes a move: it is mended from the other endpoint, or the ticker is marked."""

from datetime import date
from math import nan

import pytest

from tests.sources.markets import last_closes, snapshot

CLOSES = [600, 604, 608, 612.2, 609.6, 615]
THURSDAY, WEDNESDAY, TUESDAY = date(2026, 2, 26), date(2026, 2, 25), date(2026, 2, 24)
CHART_FAULTS = {
    "NaN close": {THURSDAY: nan},
    "no last bar": {THURSDAY: None},
    "zero close": {THURSDAY: 0},
    "pounds for pence": {THURSDAY: 6.15},
    "pence for pounds": {THURSDAY: 61_500},
    "no bar the day before": {WEDNESDAY: None},
    "NaN the day before": {WEDNESDAY: nan},
}


@pytest.mark.parametrize("fault", CHART_FAULTS)
def test_a_fault_of_the_chart_is_mended_from_the_quote(home, yahoo, fault):
    yahoo.stock("ACME", CLOSES).chart_closes = CHART_FAULTS[fault]
    found = snapshot(home, "ACME")
    assert (found.status, found.bars.close.tolist(), found.missing_sessions) == ("ok", CLOSES, ())
    assert found.reason


@pytest.mark.parametrize("fault", CHART_FAULTS)
def test_without_a_quote_the_ticker_is_marked_and_keeps_only_good_bars(home, yahoo, fault):
    yahoo.stock("ACME", CLOSES).chart_closes = CHART_FAULTS[fault]
    yahoo.fail("quote", 500)
    found = snapshot(home, "ACME")
    assert found.status in ("stale", "suspect")
    assert found.session < THURSDAY
    assert found.bars.close.tolist() == CLOSES[: len(found.bars)]


def test_a_nan_close_is_mended_from_an_open_markets_previous_close(home, yahoo):
    yahoo.stock("ACME", [*CLOSES, 620], last="2026-02-27").chart_closes = {THURSDAY: nan}
    assert last_closes(snapshot(home, "ACME", "2026-02-27T12:00:00-05:00")) == [609.6, 615]


def test_a_slip_is_mended_while_the_next_session_is_open_with_no_trade_yet(home, yahoo):
    yahoo.stock("ACME", CLOSES, marketState="REGULAR").chart_closes = {THURSDAY: 6.15}
    assert last_closes(snapshot(home, "ACME", "2026-02-27T09:45:00-05:00")) == [609.6, 615]


def test_a_quote_is_not_joined_to_a_chart_that_it_does_not_meet(home, yahoo):
    yahoo.stock("ACME", CLOSES, regularMarketPrice=153, regularMarketPreviousClose=152.4).chart_closes = {THURSDAY: nan}
    found = snapshot(home, "ACME")
    assert (found.status, found.reason) == ("stale", "its last price is from Wed 25 Feb, not Thu 26 Feb")


def test_an_older_missing_session_is_named(home, yahoo):
    yahoo.stock("ACME", CLOSES).chart_closes = {TUESDAY: None}
    found = snapshot(home, "ACME")
    assert (found.status, found.missing_sessions) == ("ok", (TUESDAY,))


def test_no_bar_is_invented_for_a_day_without_a_trade(home, yahoo):
    del yahoo.stock("ACME", CLOSES).closes[WEDNESDAY]
    found = snapshot(home, "ACME")
    assert (found.status, found.missing_sessions) == ("ok", (WEDNESDAY,))


def test_an_idle_row_on_a_holiday_is_dropped(home, yahoo):
    acme, holiday = yahoo.stock("ACME", yahoo.walk(20)), date(2026, 2, 16)
    acme.closes[holiday], acme.volumes[holiday] = 100, 0
    assert len(snapshot(home, "ACME").bars) == 20


@pytest.mark.parametrize("pounds", [[5.854], [5.854, 5.872]])
def test_a_switch_to_pounds_in_both_chart_and_quote_is_a_fault(home, yahoo, pounds):
    yahoo.stock("ACME", [605, 608, 612.2, 609.6, *pounds], currency="GBp")
    found = snapshot(home, "ACME")
    assert (found.status, last_closes(found), found.quote) == ("suspect", [612.2, 609.6], None)
    assert "100-fold" in found.reason


def test_a_change_of_unit_that_lasts_rescales_the_past(home, yahoo):
    yahoo.stock("ACME", [600] * 20 + [6.1] * 6)
    found = snapshot(home, "ACME")
    assert (found.status, set(found.bars.close)) == ("ok", {6, 6.1})


def test_a_slip_in_the_quote_alone_costs_only_the_quote(home, yahoo):
    yahoo.stock("ACME", CLOSES, regularMarketPrice=6.15)
    found = snapshot(home, "ACME")
    assert (found.status, last_closes(found), found.quote) == ("ok", [609.6, 615], None)


def test_a_quote_that_is_a_day_behind_does_not_discredit_a_real_move(home, yahoo):
    yahoo.stock("ACME", [100, 101, 80], regularMarketPrice=101, regularMarketPreviousClose=100)
    assert snapshot(home, "ACME").status == "ok"


def test_a_split_that_the_chart_lists_but_has_not_applied_is_applied(home, yahoo):
    acme = yahoo.stock("ACME", [396, 400, 101], splits={THURSDAY: 4})
    acme.chart_closes = {TUESDAY: 396, WEDNESDAY: 400}
    found = snapshot(home, "ACME")
    assert (found.status, last_closes(found, 3)) == ("ok", [99, 100, 101])


def test_a_split_that_only_the_quote_knows_of_is_suspect(home, yahoo):
    yahoo.stock("ACME", [396, 400, 101], regularMarketPreviousClose=100)
    found = snapshot(home, "ACME")
    assert (found.status, found.session) == ("suspect", WEDNESDAY)
    assert found.reason == "its chart and its quote disagree on the close of Wed 25 Feb: 400.00 and 100.00"


def test_a_split_on_a_row_without_a_close_is_kept(home, yahoo):
    yahoo.stock("ACME", [396, 400, 101], splits={THURSDAY: 4}).chart_closes = {THURSDAY: nan}
    assert snapshot(home, "ACME").bars.split.tolist() == [0, 0, 4]


@pytest.mark.parametrize("close", [65, 50, 10, 300])
def test_a_real_crash_or_leap_stays(home, yahoo, close):
    yahoo.stock("ACME", [99, 100, close])
    found = snapshot(home, "ACME")
    assert (found.status, found.reason, last_closes(found)) == ("ok", "", [100, close])


@pytest.mark.parametrize(("last", "shown"), [("2025-02-27", "Thu 27 Feb 2025"), ("2021-06-01", "Tue 1 Jun 2021")])
def test_an_old_price_is_stale_with_its_date(home, yahoo, last, shown):
    yahoo.stock("ACME", CLOSES, last=last)
    found = snapshot(home, "ACME")
    assert (found.status, found.reason) == ("stale", f"its last price is from {shown}, not Thu 26 Feb")


def test_a_chart_that_has_lost_days_does_not_replace_stored_ones(home, yahoo):
    acme = yahoo.stock("ACME", CLOSES)
    snapshot(home, "ACME")
    del acme.closes[THURSDAY], acme.closes[WEDNESDAY]
    found = snapshot(home, "ACME", "2026-02-28")
    assert (found.status, found.session) == ("stale", THURSDAY)


def test_a_delisted_ticker_is_unknown_and_has_no_price(home, yahoo):
    yahoo.stock("ACME")
    snapshot(home, "ACME")
    del yahoo.listings["ACME"]
    found = snapshot(home, "ACME", "2026-02-28")
    assert (found.status, found.reason, found.bars) == ("unknown", "Yahoo no longer lists it", None)


@pytest.mark.parametrize(("close", "volume"), [(20.3, 5_400_000), (49.5, 2_000_000), (990, 90_000), (0.01, 9e10)])
def test_a_split_that_is_not_yet_listed_is_not_a_move(home, yahoo, close, volume):
    yahoo.stock("ACME", [100, 101, 100, close], volumes=[volume])
    found = snapshot(home, "ACME")
    assert (found.status, last_closes(found)) == ("suspect", [101, 100])
    assert "looks like a split" in found.reason
