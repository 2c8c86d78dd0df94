"""What each release stored opens whole in this one."""

import zipfile
from pathlib import Path

import pytest

from tickerbrief.operations.runs import replay_run
from tickerbrief.services.bundle import Services
from tickerbrief.version import __version__
from tickerbrief.workspace.home import open_workspace

RELEASED = Path(__file__).parent / "released"

# What a later release may decide differently about an earlier one's record. No figure, price history or gap is here.
READ_ANEW = {
    "subject", "attention", "also_new", "moves", "top_stories",
    "signals", "headline", "results", "why", "importance", "first_published",
}  # fmt: skip


@pytest.fixture(params=sorted(RELEASED.glob("*.zip")), ids=lambda file: file.stem)
def released(request, home):
    with zipfile.ZipFile(request.param) as kept:
        kept.extractall(home)
    return request.param.stem


def test_this_release_has_left_a_workspace():
    assert (RELEASED / f"{__version__}.zip").is_file()


def test_what_the_reader_entered_is_all_there(released, cli):
    book = cli("book", "show", "--json").json
    assert (book["cash"], [(each["symbol"], each["quantity"]) for each in book["positions"]]) == (
        16_000,
        [("MOOSE", 80)],
    )
    assert "Waiting for word on the export limits." in cli("book", "review", "--json").out
    assert "Mind its debt." in cli("notes", "list").out
    assert "Zorblax" in cli("ask", "What is its RSI?", "--thread", "chips").out


def test_every_run_replays(released, cli, home):
    runs = cli("runs", "list", "--json").json["runs"]
    assert {run["kind"] for run in runs} == {"scan", "research", "discover", "ask"}
    for run in runs:
        replayed = cli("runs", "replay", run["id"], "--json")
        assert (replayed.status, replayed.json["run"]) == (0, run["id"])
        with open_workspace(home) as workspace:
            found = replay_run(Services(workspace), run["id"]).replay.differences
        allowed = set() if released == __version__ else READ_ANEW
        assert [each.path for each in found if allowed.isdisjoint(each.path.split("."))] == []


def test_what_was_seen_is_not_new_again(released, cli):
    tickers = {each["symbol"]: each for each in cli("scan", "--json").json["tickers"]}
    assert tickers["ACME"]["history"]["cache_hit"]
    assert any(not signal["new"] for ticker in tickers.values() for signal in ticker["signals"])
