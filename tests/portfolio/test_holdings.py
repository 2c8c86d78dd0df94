from dataclasses import replace
from datetime import date

import pytest

from tests.histories import SESSION, snapshot_of
from tickerbrief.codec import decode, encode
from tickerbrief.scanner.holdings import BookState, book_state, holdings_of
from tickerbrief.services.sources import open_market

DAY_BEFORE = date(2026, 2, 25)
SPY = snapshot_of([100, 99], "SPY")
PRICES = {"ACME": snapshot_of([100, 110]), "BOLT": snapshot_of([50, 49], "BOLT")}
STATE = BookState("USD", {"ACME": 10, "BOLT": 60})


def test_contributions_use_the_weights_of_the_day_before_and_add_up_to_the_change():
    holdings, gaps = holdings_of(STATE, PRICES, SPY)
    assert (holdings.value, gaps) == (4040, ())
    assert {each.symbol: each.contribution for each in holdings.positions} == pytest.approx({"ACME": 2.5, "BOLT": -1.5})
    assert holdings.text == (
        "Your holdings moved +1.00%, against −1.00% for SPY. Top contributors, in points: ACME +2.50, BOLT −1.50."
    )


def test_a_holding_that_added_nothing_is_no_top_contributor():
    holdings, _ = holdings_of(BookState("USD", {"ACME": 10, "BOLT": 0.001}), PRICES, None)
    assert holdings.text.endswith("in points: ACME +10.00.")


def test_a_stale_holding_is_a_gap_and_the_text_says_what_it_covers():
    holdings, (gap,) = holdings_of(STATE, PRICES | {"BOLT": replace(PRICES["BOLT"], status="stale")}, None)
    assert (holdings.value, gap.symbol) == (1100, "BOLT")
    assert holdings.text == "Your holdings moved +10.00%. This covers 1 of 2 holdings."


def test_a_move_over_two_sessions_is_not_the_days():
    skipped = replace(PRICES["BOLT"], missing_sessions=(DAY_BEFORE,))
    skipped = replace(skipped, bars=replace(skipped.bars, days=skipped.bars.days - [1, 0]))
    holdings, _ = holdings_of(STATE, PRICES | {"BOLT": skipped}, None)
    assert (holdings.value, holdings.positions[0].change) == (4040, None)


def test_a_holding_whose_exchange_was_shut_does_not_repeat_its_last_move():
    holdings, _ = holdings_of(STATE, PRICES | {"BOLT": snapshot_of([60, 50], "BOLT", last=DAY_BEFORE)}, SPY)
    assert holdings.text.startswith("Your holdings moved +2.50%")


def test_pence_are_converted_with_the_days_move_in_the_rate_and_a_missing_rate_is_a_gap():
    flat = snapshot_of([200, 200], "PUB.L")
    prices = {"PUB.L": replace(flat, instrument=replace(flat.instrument, currency="GBp"))}
    state = BookState("USD", {"PUB.L": 100}, {"GBP": {DAY_BEFORE: 1.25, SESSION: 1.5}})
    (position,) = holdings_of(decode(BookState, encode(state)), prices, SPY)[0].positions
    assert (position.value, position.change) == pytest.approx((300, 20))
    holdings, (gap,) = holdings_of(replace(state, rates={}), prices, SPY)
    assert (holdings, gap.reason) == (None, "no exchange rate from GBP to USD")


def test_an_empty_book_costs_no_request(workspace, yahoo):
    assert book_state(workspace, open_market(workspace)).symbols == ()
    assert yahoo.count() == 0


def test_a_long_history_is_fetched_once_for_an_old_split(cli, workspace, yahoo):
    yahoo.stock("ACME", [400] * 100 + [100] * 700)
    listing = yahoo.listings["ACME"]
    listing.splits = {sorted(listing.closes)[100]: 4}
    assert cli("book", "buy", "ACME", 10, "--price", 400, "--date", min(listing.closes)).status == 0
    charts = yahoo.count("chart")
    assert book_state(workspace, open_market(workspace)).quantities == {"ACME": 40}
    assert yahoo.count("chart") == charts
