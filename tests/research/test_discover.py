"""`discover`, end to end, against the fakes."""

import json
from dataclasses import replace

import pytest

from tests.fakes.small_models import write_tiny_embeddings
from tickerbrief.research.compose import compose
from tickerbrief.research.discovery import DiscoveryRecord, decide
from tickerbrief.research.theme_companies import likely_names
from tickerbrief.store.runs import load_record

GOOD = {"profitMargins": 0.25, "revenueGrowth": 0.3}
POOR = {"profitMargins": 0.0, "revenueGrowth": -0.1}


@pytest.fixture(autouse=True)
def market(yahoo, duckduckgo):
    flat = [100.0] * 80
    yahoo.etf("SPY", [*flat, 100, 101], last="2026-02-27")
    yahoo.stock(
        "ACME",
        [*flat, 103, 56.65],
        name="Acme Robotics Inc.",
        profile=GOOD,
        last="2026-02-27",
        splits={"2026-02-27": 2},
    )
    yahoo.stock("BOLT", [*flat, 94, 94], name="Boltworks Corp.", profile=POOR, last="2026-02-27")
    yahoo.stock("CORE", [*flat, 101, 101], name="Corelith Inc.", profile=POOR, last="2026-02-27")
    yahoo.stock("DULL", [*flat, 100, 100], name="Dullard Inc.", profile=GOOD, last="2026-02-27")
    yahoo.headline("CORE", "Corelith wins a contract for AI chips")


def test_the_best_score_among_the_three_most_trending_is_named_written_and_pushed(cli, home, push, yahoo):
    (home / "config.ini").write_text(f"[notify]\nphone = {push.url}\n")
    done = cli("discover", "Tech", "--json")
    found, folder = done.json, home / "reports/discover/technology"
    assert [(one["symbol"], one["trend"]) for one in found["trending"]] == [
        ("CORE", 58),
        ("BOLT", 50),
        ("ACME", 25),
        ("DULL", 0),
    ]
    assert [(one["symbol"], one["picked"]) for one in found["candidates"]] == [
        ("ACME", True),
        ("CORE", False),
        ("BOLT", False),
    ]
    assert "It trails most on growth (0 against 100)" in found["candidates"][1]["why"]
    assert json.loads((folder / "trending_companies.json").read_bytes())["companies"] == found["trending"]
    assert json.loads((folder / "research_report.json").read_bytes())["companies"] == found["research"]
    assert (folder / "decision.md").read_text(encoding="utf-8").startswith("# Tech: ACME is worth a closer look")
    assert "discover/technology/decision.html" in (home / "reports/index.html").read_text(encoding="utf-8")
    assert [message["title"] for message in push.messages] == ["Tech: ACME is worth a closer look"]
    yahoo.unplug()
    assert cli("runs", "replay", "last", "--json").out == done.out


def test_it_avoids_a_repeat_remembers_the_others_and_shows_how_the_pick_fared_across_a_split(cli, monkeypatch):
    cli("discover", "semiconductors")
    monkeypatch.setenv("TICKERBRIEF_NOW", "2026-02-28T07:00:00-05:00")
    found = cli("discover", "semiconductors", "--json").json
    assert (found["pick"], [one["symbol"] for one in found["passed_over"]]) == ("DULL", ["ACME"])
    assert [one["text"] for one in found["earlier_picks"]] == ["+10.0% since, against +1.0% for SPY"]
    learned = {one["symbol"]: one["known_before"] for one in found["candidates"]}
    assert "wins a contract" in learned["CORE"]["learned"]
    assert learned["DULL"] is None


def test_when_every_company_was_just_picked_none_is_named(cli, yahoo):
    yahoo.stock("PILL", sector="healthcare", industry="biotechnology")
    assert cli("discover", "health", "care", "--json").json["pick"] == "PILL"
    again = cli("discover", "health care")
    assert again.status == 0
    assert "No new candidate" in again.out


def test_a_large_sector_costs_a_bounded_number_of_requests(cli, yahoo):
    for number in range(60):
        yahoo.stock(f"S{number}", yahoo.walk(300, daily=0.001), name=f"Filler{number} Inc.")
    assert cli("discover", "technology", "--json").json["screened"] == 50
    assert (yahoo.count("chart"), yahoo.count("news"), yahoo.count("profile")) == (9, 11, 6)
    assert yahoo.count() <= 41


def test_a_theme_resolves_only_to_listings_in_its_news_whatever_the_model_says(cli, home, yahoo, ollama):
    yahoo.stock("TINY", name="Tinyfab Ltd.", sector="", industry="")
    yahoo.stock("MARK", name="Markwell Inc.", sector="", industry="")
    yahoo.stock("BANK", name="Bankly Inc.", sector="financial-services", industry="banks-regional")
    yahoo.headline("TINY", "Tinyfab unveils AI chips for cars")
    yahoo.headline("MARK", "Markwell (MARK) launches an AI chip <script>")
    yahoo.headline("BANK", "Bankly launches an AI assistant")
    yahoo.headline("SPY", "Phantomcorp launches AI chips")
    ollama.say({"companies": ["Tinyfab", "Phantomcorp", "Dullard", "zzlie Inc"]}, "Buy this zzlie stock now.")
    done = cli("discover", "AI chips", "--json")
    assert {one["symbol"] for one in done.json["trending"]} == {"CORE", "TINY", "MARK"}
    assert (len(ollama.chats), done.json["withheld"]) == (4, 3)
    pages = "".join(path.read_text(encoding="utf-8") for path in (home / "reports/discover").rglob("decision.*"))
    assert "zzlie" not in done.out + pages
    assert "chip <script>" not in pages


@pytest.mark.parametrize(("theme", "found"), [("Artificial Intelligence", ["CORE"]), ("cloud computing", ["BOLT"])])
def test_a_theme_is_found_as_headlines_shorten_it(cli, yahoo, theme, found):
    yahoo.headline("BOLT", "Boltworks signs a cloud deal")
    assert [one["symbol"] for one in cli("discover", theme, "--json").json["trending"]] == found


def test_those_on_a_list_or_in_the_book_are_left_out_unless_asked_for(cli, home):
    (home / "watchlists/mine.yaml").write_text("tickers: [ACME]\n")
    cli("book", "buy", "BOLT", "1", "--price", "94")
    found = cli("discover", "technology", "--json").json
    assert ({one["symbol"] for one in found["trending"]}, found["screen"]["followed"]) == (
        {"CORE", "DULL"},
        ["ACME", "BOLT"],
    )
    assert cli("discover", "technology", "--include-followed", "--json").json["pick"] == "ACME"


def test_a_public_page_does_not_show_what_is_held_by_leaving_it_out(cli, home):
    (home / "config.ini").write_text("[report]\npublic = true\n")
    (home / "watchlists/mine.yaml").write_text("tickers: [ACME]\n")
    cli("book", "buy", "BOLT", "1", "--price", "94")
    assert {one["symbol"] for one in cli("discover", "technology", "--json").json["trending"]} == {
        "BOLT",
        "CORE",
        "DULL",
    }
    assert "Left out" not in (home / "reports/discover/technology/decision.md").read_text(encoding="utf-8")


def test_a_large_move_over_five_days_makes_the_shortlist(cli, yahoo):
    for number in range(12):
        yahoo.stock(f"S{number}", [*[100] * 80, 102], name=f"Filler{number} Inc.")
    yahoo.stock("SLOW", [*[100] * 80, 103, 106, 109, 109.7, 109.7], name="Slowburn Inc.")
    assert "SLOW" in [one["symbol"] for one in cli("discover", "technology", "--json").json["candidates"]]


def test_a_theme_is_matched_by_meaning_with_the_small_model(cli, yahoo, tmp_path, monkeypatch):
    yahoo.headline("BOLT", "Boltworks wins an order for photovoltaic panels")
    assert "Nothing was found" in cli("discover", "sunlight panels").err
    write_tiny_embeddings(tmp_path / "vectors", ["sunlight photovoltaic"])
    monkeypatch.setenv("TICKERBRIEF_EMBEDDINGS_MODEL", str(tmp_path / "vectors"))
    assert [one["symbol"] for one in cli("discover", "sunlight panels", "--json").json["trending"]] == ["BOLT"]


def test_a_tie_goes_to_the_score_that_rests_on_more_data(cli, workspace):
    record = load_record(workspace.db, cli("discover", "technology", "--json").json["run"], DiscoveryRecord)
    first, second = (replace(compose(study), conviction=60) for study in record.studies[:2])
    thin = replace(first, dimensions=first.dimensions[3:])
    assert decide(record, [first, second]).pick == first.symbol
    assert decide(record, [thin, second]).pick == second.symbol


def test_names_are_guessed_from_headlines_with_no_model():
    titles = [
        "Why Qubix Stock Is Soaring",
        "Qubix Unveils A Quantum Computer",
        "Why Quantum Stocks Are Up",
        "Quantum Leap",
    ]
    assert likely_names(titles, "quantum computing") == ["Qubix"]


def test_a_topic_cannot_name_a_path(cli, home):
    assert cli("discover", "../../../AI/chips").status == 0
    assert [path.relative_to(home).as_posix() for path in home.parent.rglob("decision.md")] == [
        "reports/discover/ai-chips/decision.md"
    ]


@pytest.mark.parametrize(
    ("topic", "status", "said"), [("moon cheese", 1, "Nothing was found"), ("../..", 2, "not the name")]
)
def test_a_topic_that_finds_nothing_says_so_and_writes_nothing(cli, home, topic, status, said):
    refused = cli("discover", topic)
    assert (refused.status, (home / "reports").exists()) == (status, False)
    assert said in refused.err


def test_a_failed_send_is_status_three_and_no_send_sends_nothing(cli, home, push):
    (home / "config.ini").write_text(f"[notify]\nphone = {push.url}\n")
    assert (cli("discover", "technology", "--no-send").status, push.requests) == (0, [])
    push.status = 500
    assert cli("discover", "technology").status == 3


def test_a_page_that_cannot_be_written_uses_up_no_pick_and_sends_nothing(cli, home, push):
    (home / "config.ini").write_text(f"[notify]\nphone = {push.url}\n")
    (home / "reports").mkdir(exist_ok=True)
    (home / "reports/discover").write_text("a file where the folder belongs")
    assert (cli("discover", "tech").status, push.messages) == (1, [])
    (home / "reports/discover").unlink()
    assert cli("discover", "tech", "--json").json["pick"] == "ACME"
    assert len(push.messages) == 1
