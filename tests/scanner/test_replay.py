import json
from dataclasses import replace

import pytest

from tickerbrief.analysis import signals
from tickerbrief.scanner.compose import SCAN


@pytest.fixture
def scanned(reader, stock, yahoo, ollama, entailment):
    entailment.entails("recalls", "robots")
    stock("ACME", 90, 22.6, name="Acme Robotics Inc.", splits={"2026-02-27": 4})
    yahoo.headline("ACME", "Acme Robotics recalls its warehouse robots")
    ollama.say("Acme Robotics is recalling warehouse robots.", "Acme Robotics has recalled robots.")
    reader.follow({"symbol": "ACME", "note": "Mine.", "rules": ["close < 95"]})
    return reader.scan()["run"]


def test_prices_from_the_readers_file_are_declared_and_replay(reader, stock, yahoo, cli, home):
    stock("ACME", 100.5)
    yahoo.fail("ACME", 500)
    (home / "prices").mkdir()
    (home / "prices/ACME.csv").write_text("Date,Close\n2026-02-25,100\n2026-02-26,101\n2026-02-27,102\n")
    reader.follow("ACME", rules=["close < 50"])
    digest = reader.scan()
    assert (digest["attention"], digest["ACME"]["facts"]["close"]["value"]) == ([], 101)
    assert "From your own price files: ACME" in reader.push.messages[0]["message"]
    assert "ACME: prices are from ACME.csv" in reader.report("2026-02-26.md")
    assert "identical" in cli("runs", "replay", digest["run"]).err


def test_a_replay_is_the_same_bytes_whatever_came_since(scanned, reader, yahoo, ollama, cli):
    written = reader.report("2026-02-26.json"), reader.report("2026-02-26.md")
    reader.follow("ACME", "SPY")
    reader.scan(on="2026-02-28")
    reader.configure("[report]\npublic = true\n")
    before = yahoo.count(), len(ollama.chats), len(reader.titles)
    replays = cli("runs", "replay", scanned, "--json"), cli("runs", "replay", scanned)
    assert [each.out.rstrip("\n") for each in replays] == [text.rstrip("\n") for text in written]
    assert "identical" in replays[0].err
    assert (yahoo.count(), len(ollama.chats), len(reader.titles)) == before


def test_a_replay_says_what_a_newer_version_computes_differently(scanned, cli, monkeypatch):
    monkeypatch.setattr(signals, "_LEAST_MOVE", 50)
    assert "subject: " in cli("runs", "replay", scanned).err


def test_a_fresh_model_that_answers_differently_is_nondeterminism(scanned, cli):
    fresh = cli("runs", "replay", scanned, "--fresh-model", "--json").json["run"]
    found = cli("runs", "compare", scanned, fresh, "--json").json
    assert (found["inputs"], found["changed_replies"], found["nondeterminism_detected"]) == ([], 1, True)


def test_a_fresh_reply_is_scored_and_its_run_replays_without_the_model(scanned, cli, monkeypatch):
    fresh = cli("runs", "replay", scanned, "--fresh-model", "--json").json
    assert fresh["tickers"][0]["summary"] == "Acme Robotics has recalled robots."
    monkeypatch.setenv("TICKERBRIEF_ENTAILMENT_MODEL", "off")
    assert cli("runs", "replay", fresh["run"], "--json").json == fresh


def test_a_run_that_kept_no_scores_replays_with_no_summary(scanned, workspace):
    record, digest = SCAN.load(workspace.db, scanned)
    assert digest.tickers[0].summary
    assert SCAN.compose(replace(record, entailments={})).tickers[0].summary is None


def test_equal_runs_compare_equal_and_different_days_are_not_nondeterminism(scanned, reader, cli):
    again, later = reader.scan()["run"], reader.scan(on="2026-02-28")["run"]
    same, moved = (cli("runs", "compare", scanned, other, "--json").json for other in (again, later))
    assert (same["facts"], same["text"], same["nondeterminism_detected"]) == ([], [], False)
    assert {"path": "tickers.ACME.facts.close.value", "a": 90, "b": 22.6} in moved["facts"]
    assert moved["inputs"]
    assert not moved["nondeterminism_detected"]


def test_runs_are_listed_and_an_unknown_one_is_named(scanned, cli):
    assert scanned in cli("runs", "list").out
    assert json.loads(cli("runs", "show", scanned[-6:], "--json").out)["run"]["id"] == scanned
    missing = cli("runs", "replay", "nope")
    assert (missing.status, "There is no run 'nope'" in missing.err) == (2, True)


def test_pruning_drops_old_runs_and_spares_what_kept_ones_use(reader, stock, cli):
    stock("ACME", 100.5, 25.1, *[25, 25.2] * 8, splits={"2026-02-27": 4})
    reader.configure("[cache]\nkeep_runs_days = 10\n")
    reader.follow("ACME")
    old, kept, _ = (reader.scan(on=day)["run"] for day in ("2026-02-27", "2026-03-10", "2026-03-18"))
    assert cli("runs", "replay", old).status == 2
    assert "identical" in cli("runs", "replay", kept).err
