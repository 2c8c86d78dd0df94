"""Tripwires through the commands: the digest, its replay, and `watchlist try`."""

import json
import shutil

import pytest

PHRASE, TITLE = "a zeppelin crash", "ACME airship comes down in Norland"


@pytest.fixture(autouse=True)
def _watched(reader, stock, yahoo):
    stock("ACME", 100.5)
    yahoo.headline("ACME", TITLE)
    yahoo.headline("ACME", "ACME hires welders")
    reader.follow({"symbol": "ACME", "watch_for": [PHRASE]})


def on_word_match(digest):
    return [notice for notice in digest["notices"] if "word match" in notice]


def test_a_hit_by_meaning_is_pushed_and_replays_without_the_model(reader, entailment, cli):
    entailment.entails("airship", "zeppelin")
    digest = reader.scan()
    assert (digest["attention"], on_word_match(digest)) == (["ACME"], [])
    assert TITLE in reader.push.messages[0]["message"]
    shutil.rmtree(entailment.folder)
    replayed = json.loads(cli("runs", "replay", "last", "--json").out)
    assert (replayed["tickers"], replayed["notices"]) == (digest["tickers"], digest["notices"])


def test_the_scan_that_downloads_the_model_already_uses_it(reader, hub):
    hub.entailment.entails("airship", "zeppelin")
    assert reader.scan()["attention"] == ["ACME"]


def test_without_the_model_the_digest_says_so_but_not_in_public(reader):
    assert on_word_match(reader.scan()) == [
        "Tripwires on ACME fell back to word match: the entailment model is not downloaded"
        " (run: tickerbrief models pull)."
    ]
    assert "fell back to word match" in reader.report("2026-02-26.md")
    reader.configure("[report]\npublic = true\n")
    reader.scan()
    assert "word match" not in reader.report("2026-02-26.md")


def test_the_digest_says_when_the_limit_cut_the_model_short(reader, entailment):
    reader.configure("[models]\ntripwire_pairs = 1\n")
    assert ["tripwire_pairs (1)" in notice for notice in on_word_match(reader.scan())] == [True]


def test_try_shows_what_a_phrase_would_have_caught_though_it_was_told(reader, entailment, cli):
    entailment.entails("welders", "recruits")
    assert "No news of ACME is stored" in cli("watchlist", "try", "recruits", "ACME").err
    reader.scan()
    tried = json.loads(cli("watchlist", "try", "recruits", "acme", "--json").out)
    assert ([hit["title"] for hit in tried["hits"]], tried["stories"]) == (["ACME hires welders"], 2)
    assert "would have caught none of 2 stories on ACME" in cli("watchlist", "try", PHRASE, "ACME").out
    assert cli("watchlist", "try", " ", "ACME").status == 2
    assert len(reader.push.messages) == 1


def test_try_says_when_it_had_no_model_and_needs_no_network(reader, cli, yahoo):
    reader.scan()
    reader.wake("2026-03-03")
    yahoo.fail("quote")
    yahoo.fail("chart")
    shown = cli("watchlist", "try", "an airship", "ACME").out
    assert (TITLE in shown, "models pull" in shown) == (True, True)
