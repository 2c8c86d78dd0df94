"""Whole scans while a source fails, and with a second source."""

import logging
import sqlite3
import zlib
from contextlib import closing

import pytest

RESIGNS = "Acme CEO resigns amid zzpersonal inquiry"


@pytest.fixture
def acme(reader, stock):
    """It falls 9% on Thu 26 Feb."""
    reader.follow("ACME")
    return stock("ACME", 91, 91.2, 91.1, trailingPE=20)


def published(home):
    """The text of every file but the glossary, which is the same for everyone and gives events as examples."""
    files = (file for file in (home / "reports").rglob("*") if file.is_file() and file.name != "glossary.html")
    return " ".join(file.read_text(errors="replace") for file in files)


def test_refused_quotes_are_a_gap_and_no_calm_day_to_be_skipped(reader, yahoo, stock):
    stock("ACME", 100.1)
    reader.follow("ACME", quiet="skip")
    yahoo.fail("quote", 401)
    digest = reader.scan()
    assert [(gap["symbol"], gap["source"]) for gap in digest["gaps"]] == [("ACME", "yahoo")]
    assert "Quotes unavailable for 1." in digest["trust"]
    assert "earnings dates" in reader.push.messages[0]["message"]


def test_a_limit_on_news_leaves_the_second_list_its_digest(reader, yahoo, acme, stock):
    stock("BOLT", 100.1)
    reader.follow("BOLT", list_id="second")
    yahoo.fail("news", 429)
    assert reader.cli("scan").status == 0
    assert len(reader.push.messages) == 2


def test_with_yahoo_down_alpaca_gives_the_digest_and_every_fact_says_so(reader, yahoo, acme, alpaca):
    yahoo.fail("all", 503)
    alpaca.headline("ACME", "ACME recalls its arms")
    digest = reader.scan()
    assert (digest["attention"], digest["ACME"]["news"]) == (["ACME"], "checked")
    assert {fact["source"] for fact in digest["ACME"]["facts"].values()} == {"alpaca"}
    assert "Prices from Alpaca for 1." in digest["trust"]
    assert any("no source gave its name" in gap["reason"] for gap in digest["gaps"])


def test_a_company_that_no_source_has_named_is_known_by_its_headlines(reader, yahoo, stock, alpaca):
    stock("HRBR", 91)
    reader.follow("HRBR")
    yahoo.fail("all", 401)
    for title in ("Harbour recalls its cranes", "Harbour opens a plant", "Why Harbour stock fell"):
        alpaca.headline("HRBR", title)
    assert "Harbour recalls its cranes" in [story["title"] for story in reader.scan()["HRBR"]["stories"]]


@pytest.mark.parametrize(("skew", "said"), [(1.001, False), (1.02, True)])
def test_a_card_says_when_two_sources_disagree_on_its_close(reader, acme, alpaca, skew, said):
    alpaca.skew["ACME"] = skew
    reader.scan()
    text = "Two sources disagree on its close: Yahoo Finance has $91.00, which is used here, and Alpaca has $92.82."
    assert ("disagree" in reader.report("2026-02-26.md"), text in reader.push.messages[0]["message"]) == (said, said)


def test_finnhubs_calendar_tells_of_results_only_once_they_have_a_figure(reader, stock, finnhub):
    for symbol in ("ACME", "BOLT", "COG"):
        stock(symbol, 100.1)
    reader.follow("ACME", "BOLT", "COG")
    finnhub.report("ACME", "2026-02-26", "amc", actual=1.62, estimate=1.54)
    finnhub.report("BOLT", "2026-02-26", "amc", estimate=1)
    finnhub.report("COG", "2026-03-03")
    digest = reader.scan()
    assert digest["attention"] == ["ACME"]
    assert digest["ACME"]["signals"][0]["text"] == "Reported results on Thu 26 Feb, after the close."
    assert digest["ACME"]["results"][-1]["text"] == "Earnings were 1.62 a share, against an estimate of 1.54 (Finnhub)."
    assert [line["text"] for line in digest["upcoming"]] == ["Reports earnings on Tue 3 Mar (estimated, by Finnhub)."]


def test_a_date_with_no_figure_yet_is_believed_after_heavy_trading(reader, stock, finnhub):
    stock("ACME", 100.1, volumes=[50e6])
    reader.follow("ACME")
    finnhub.report("ACME", "2026-02-25", "amc")
    assert reader.scan()["ACME"]["signals"][0]["text"] == "Reported results on Wed 25 Feb."


@pytest.mark.parametrize("status", [200, 401, 429])
def test_a_key_that_fails_costs_nothing_else_and_no_key_is_written_anywhere(
    reader, yahoo, acme, alpaca, finnhub, duckduckgo, home, caplog, status
):
    caplog.set_level(logging.DEBUG)
    reader.configure("[cache]\nlog_path = news.md\n")
    alpaca.status = finnhub.status = status
    yahoo.fail("news", 503)
    duckduckgo.add("Acme recalls its arms")
    digest = reader.scan()
    assert (digest["gaps"], digest["ACME"]["stories"][0]["title"]) == ([], "Acme recalls its arms")
    assert sum("Alpaca" in each or "Finnhub" in each for each in digest["notices"]) == (0 if status == 200 else 2)
    shown = [reader.cli(*command) for command in (["doctor"], ["runs", "show", "last", "--json"])]
    written = [file.read_bytes() for file in home.rglob("*") if file.is_file()]
    with closing(sqlite3.connect(home / "data" / "tickerbrief.db")) as db:
        written += [
            zlib.decompress(body) for (body,) in db.execute("select body from answers union select body from headlines")
        ]
    assert alpaca.requests and finnhub.requests
    assert "zzkey" not in repr((shown, written, caplog.text, reader.push.messages))


@pytest.mark.slow
def test_nothing_of_finnhubs_reaches_a_folder_that_turns_public(reader, yahoo, acme, finnhub, home):
    reader.follow({"symbol": "ACME", "watch_for": ["the CEO resigns"]})
    yahoo.fail("news", 503)
    for publisher in ("Reuters", "Bloomberg"):
        finnhub.headline("ACME", RESIGNS, publisher=publisher, summary="A zzpersonal summary.")
    finnhub.headline("SPY", "Stocks fall on zzpersonal tariffs")
    finnhub.report("ACME", "2026-02-26", "bmo", actual=7.77, estimate=1.54)
    reader.scan()
    reader.cli("research", "ACME")
    marks = (
        "zzpersonal",
        "finnhub.example",
        "7.77 a share",
        "Reported results",
        "change of CEO",
        "tripwire was set off",
    )
    assert all(mark in published(home) for mark in marks[:4])

    reader.configure("[report]\npublic = true\n")
    finnhub.requests.clear()
    for day in ("2026-02-27", "2026-02-28"):  # the same session again, and the next
        reader.scan(on=day)
        assert [mark for mark in marks if mark in published(home)] == []
        yahoo.faults.clear()
    reader.cli("research", "ACME")
    assert "zzpersonal" not in published(home)
    assert (home / "reports/core/2026-02-26.html").exists()
    assert finnhub.requests == []


@pytest.mark.slow
def test_an_earlier_digest_is_made_public_without_finnhubs_part(reader, yahoo, acme, finnhub, home):
    yahoo.fail("news", 503)
    finnhub.headline("ACME", RESIGNS)
    reader.scan()
    assert "zzpersonal" in reader.report("2026-02-26.md")
    reader.configure("[report]\npublic = true\n")
    yahoo.faults.clear()
    reader.scan(on="2026-02-28")
    assert "its source may not be published" in reader.report("2026-02-26.md")
    assert "zzpersonal" not in published(home)
