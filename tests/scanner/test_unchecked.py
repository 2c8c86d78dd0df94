"""An all-clear is given only for what was checked."""

import pytest

from tests.fakes.edgar import USER_AGENT

EDGAR = f"[edgar]\nuser_agent = {USER_AGENT}\n"
WATCHED = {"symbol": "BOLT", "watch_for": ["a zeppelin crash"]}


@pytest.fixture(autouse=True)
def _calm_market(reader, stock, edgar):
    for symbol in ("ACME", "BOLT", "COG"):
        stock(symbol, 100.5)
        edgar.company(symbol)


def test_with_everything_checked_the_all_clear_is_plain_and_three_lines(reader, edgar):
    reader.configure(EDGAR)
    reader.follow("ACME", WATCHED)
    digest = reader.scan()
    assert (digest["subject"], digest["unchecked"]) == ("Nothing needs a look", None)
    assert len(reader.push.messages[0]["message"].splitlines()) == 2


def test_with_news_down_only_prices_get_the_all_clear(reader, yahoo, duckduckgo):
    yahoo.fail("news")
    duckduckgo.status = 403
    reader.follow("ACME", WATCHED)
    digest = reader.scan()
    assert reader.titles == ["Nothing needs a look in prices; news and tripwires not checked"]
    assert digest["trust"].endswith("2 of 2 covered. News unavailable for 2. Tripwires on those were not checked.")
    assert digest["unchecked"] == {"news": ["ACME", "BOLT"], "filings": [], "tripwires": ["BOLT"]}


def test_filings_that_failed_are_told_but_a_fund_has_none_to_miss(reader, edgar):
    edgar.status = 503
    reader.configure(EDGAR)
    reader.follow("SPY", WATCHED)
    digest = reader.scan()
    assert digest["subject"] == "Nothing needs a look; filings and tripwires not checked for 1"
    assert "Filings unavailable for 1. Tripwires on those were not checked." in digest["trust"]


def test_what_is_past_the_budget_is_told_and_named_without_a_longer_push(reader, edgar):
    reader.configure(EDGAR + "[scan]\nnews_budget = 1\n")
    reader.follow("ACME", WATCHED, "COG")
    digest = reader.scan()
    assert digest["subject"] == "Nothing needs a look; news and filings not checked for 2"
    assert digest["trust"].endswith("News not checked for 2. Filings not checked for 2.")
    assert "- **Filings**: ACME, COG" in reader.report("2026-02-26.md")
    assert len(reader.push.messages[0]["message"].splitlines()) == 2


def test_a_busy_day_says_so_too(reader, stock, yahoo):
    stock("ACME", 90)
    yahoo.headline("ACME", "ACME opens a plant")
    reader.configure(EDGAR + "[scan]\nnews_budget = 1\n")
    reader.follow("ACME", "SPY", WATCHED)
    subject = reader.scan()["subject"]
    assert subject == "1 of 3 needs a look: ACME −10.0%; news, filings and tripwires not fully checked"


def test_missing_news_of_a_ticker_that_needs_a_look_anyway_is_left_to_the_line_of_trust(reader, stock, duckduckgo):
    stock("ACME", 90)
    duckduckgo.status = 403
    reader.follow("ACME", "COG")
    digest = reader.scan()
    assert digest["subject"] == "1 of 2 needs a look: ACME −10.0%"
    assert digest["trust"].endswith("News unavailable for 1.")


def test_a_list_that_skips_quiet_days_still_hears_that_filings_failed(reader, edgar):
    edgar.status = 503
    reader.configure(EDGAR)
    reader.follow("ACME", quiet="skip")
    reader.scan()
    assert reader.titles == ["Nothing needs a look; filings not checked"]
