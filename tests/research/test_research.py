"""`research`, end to end, against the fakes."""

import sys

import pytest

from tickerbrief.research.plan import CHOICES

PROFILE = {"profitMargins": 0.25, "revenueGrowth": 0.3, "earningsGrowth": 0.4, "returnOnEquity": 0.3, "debtToEquity": 0}
LIES = "The zzlie shares closed at $987.65. You should buy this zzlie stock now. Acme has filed for zzlie bankruptcy."


@pytest.fixture(autouse=True)
def market(yahoo, duckduckgo):
    yahoo.etf("SPY")
    yahoo.stock("ACME", name="Acme Robotics Inc.", trailingPE=50.0, profile=PROFILE)
    yahoo.headline("ACME", "Acme Robotics names a new chief executive")


def written(home):
    return "".join(path.read_text(encoding="utf-8") for path in (home / "reports").rglob("*.*"))


def test_with_no_model_code_writes_the_evidence_and_what_is_missing(cli, home):
    done = cli("research", "acme", "Is it expensive? Should I sell?")
    text = " ".join(done.out.split())
    assert done.status == 0
    for said in (
        "does not advise",
        "Valuation scores 0 of 100 (very expensive)",
        "Growth: 100 of 100",
        "Not known: forward P/E, price-to-book.",
        "falls back to fixed bands",
        "[edgar] user_agent",
        "names a new chief executive",
        "The language model was not used",
    ):
        assert said in text
    assert "Growth: 100 of 100" in (home / "reports/research/ACME.html").read_text(encoding="utf-8")


def test_peers_cost_one_list_and_one_batch_and_exclude_its_other_share_class(cli, yahoo):
    for symbol, ratio in {"AA": 80, "BB": 90, "CC": 110, "DD": 120, "EE": "Infinity"}.items():
        yahoo.stock(symbol, [10, 10], trailingPE=ratio)
    yahoo.stock("ACME-B", [10, 10], name="Acme Robotics Inc.", trailingPE=50.0)
    found = cli("research", "ACME", "--json").json
    assert [peer["symbol"] for peer in found["peers"]] == ["AA", "BB", "CC", "DD", "EE"]
    assert (found["dimensions"][0]["score"], found["figures"]["peers_pe"]["text"]) == (100, "100.0")
    assert yahoo.asked("chart") == ["ACME", "SPY"]
    assert yahoo.count("companies") == 1


def test_filings_reported_figures_and_sic_peers_come_from_edgar(cli, home, yahoo, edgar):
    (home / "config.ini").write_text("[edgar]\nuser_agent = A Reader reader@example.com\n")
    yahoo.stock("BOLT", [10, 10], industry="solar")
    edgar.file("ACME", "8-K", "2026-02-20", items="2.02,9.01")
    edgar.company("BOLT")
    edgar.report("ACME", "Revenues", "2024-10-01", "2024-12-31", 100e6, filed="2025-02-01")
    edgar.report("ACME", "Revenues", "2025-10-01", "2025-12-31", 120e6, filed="2026-02-01")
    found = cli("research", "ACME", "--peers", "sic", "--json").json
    assert [(row["revenue"], row["revenue_growth"]) for row in found["reported"]] == [(120e6, 20), (100e6, None)]
    assert [line["text"] for line in found["filings"]] == ["8-K: results"]
    assert [peer["symbol"] for peer in found["peers"]] == ["BOLT"]


def test_a_saved_plan_is_edited_and_only_changed_nodes_are_computed(cli, tmp_path):
    file = tmp_path / "plan.yaml"
    first = cli("research", "ACME", "--window", "1M", "--save-plan", file, "--json").json
    assert (first["reused"], first["plan"]["window"]) == ([], "1m")
    file.write_text(file.read_text().replace("window: 1m", "window: 1y") + "  mine: {range: rsi_14}\n")
    second = cli("research", "ACME", "--plan", file, "--json").json
    assert set(second["figures"]) - set(second["reused"]) == {"change", "relative", "momentum", "conviction", "mine"}
    assert "identical" in cli("runs", "replay", "last").err
    assert cli("research", "ACME", "--save-plan", file).status == 2
    assert "mine:" in file.read_text()


def test_a_faulty_plan_names_its_file_and_line_before_anything_is_fetched(cli, tmp_path, yahoo):
    (file := tmp_path / "plan.yaml").write_text("nodes:\n  a: {figure: pee}\n")
    refused = cli("research", "ACME", "--plan", file)
    assert (refused.status, yahoo.count()) == (2, 0)
    assert f"{file}, line 2: Node 'a'" in refused.err


def test_the_planner_sees_no_values_and_the_run_records_the_notes_that_it_saw(cli, ollama):
    cli("notes", "add", "Mind the debt.")
    ollama.say({"metrics": ["debt_to_equity"], "why": "zzlie"}, "The P/E is 50.0. " + LIES)
    done = cli("research", "ACME", "Anything odd?", "--json")
    planner, narrator = ollama.prompts
    assert "50.0" not in planner
    assert "Mind the debt." in planner
    assert "Mind the debt." in narrator
    found = done.json
    assert (found["planned_by"], found["plan"]["answer"]) == ("model", ["debt_to_equity"])
    assert (found["narrative"], found["grounded"], found["withheld"]) == ("The P/E is 50.0.", True, 3)
    assert [note["text"] for note in found["notes"]] == ["Mind the debt."]
    assert "zzlie" not in done.out


def test_prose_that_uses_no_result_is_flagged(cli, ollama):
    ollama.say("The details are in the figures shown.")
    assert "not grounded" in cli("research", "ACME").out


def test_a_member_speaks_only_if_it_uses_a_result(cli, ollama):
    ollama.say("The P/E is 50.0.", "The P/E is 50.0.", "The details are in the figures shown.")
    found = cli("research", "ACME", "--committee", "--json").json
    assert [member["case"] for member in found["committee"]["members"]] == ["The P/E is 50.0.", "", "", "", ""]
    assert found["withheld"] == len(ollama.chats) - 2


def test_a_name_in_place_of_a_symbol_gets_a_suggestion(cli):
    assert "Did you mean ACME (Acme Robotics Inc.)?" in cli("research", "robotics").err


def test_help_offers_exactly_the_choices_that_exist(cli):
    shown = cli("research", "--help").out
    assert all(f"--{name} {'|'.join(choice.options)} " in " ".join(shown.split()) for name, choice in CHOICES.items())


def test_a_lying_committee_changes_no_score_and_reaches_no_reader(cli, home, ollama, yahoo):
    ollama.say(LIES)
    done = cli("research", "ACME", "Is it risky?", "--committee", "--json")
    found = done.json
    assert found["committee"]["rebuttal_round"]
    assert len(ollama.chats) == 12
    assert found["withheld"] == 33
    assert "The model's plan was not valid, so the default plan ran." in found["notices"]
    assert "zzlie" not in done.out + written(home)
    assert "Rejected for ACME" in cli("runs", "show", "last").out
    rebuttals = [prompt for prompt in ollama.prompts if "Another view" in prompt]
    assert len(rebuttals) == 5
    assert not any(f"{name} member" in prompt for prompt in rebuttals for name in ("value", "growth", "risk"))

    (home / "config.ini").write_text("[agent]\nprovider = off\n")
    assert cli("research", "ACME", "--committee", "--json").json["committee"] == found["committee"]
    yahoo.unplug()
    assert cli("runs", "replay", found["run"], "--json").out == done.out


def test_a_stale_price_is_shown_and_not_scored(cli, yahoo, ollama):
    yahoo.stock("OLD", last="2026-02-10", trailingPE=12.0, profile=PROFILE)
    done = cli("research", "OLD", "--json")
    assert (done.status, done.json["status"], done.json["conviction"], ollama.chats) == (3, "stale", None, [])
    assert {dimension["score"] for dimension in done.json["dimensions"]} == {None}


def test_a_fund_is_scored_on_its_prices_alone(cli):
    found = cli("research", "SPY", "--json").json
    assert [one["name"] for one in found["dimensions"] if one["score"] is not None] == ["momentum", "stability"]
    assert "only 2 of 5" in found["summary"]


def test_failed_sources_are_gaps_and_not_silence(cli, yahoo):
    for kind in ("news", "companies", "SPY"):
        yahoo.fail(kind, 403)
    found = cli("research", "ACME", "--json").json
    assert (found["news"], found["benchmark"], found["figures"]["beta"]["known"]) == ("unavailable", "", False)
    assert "its peers could not be fetched" in found["valuation_basis"]
    assert [gap["symbol"] for gap in found["gaps"]] == ["SPY", "ACME"]


@pytest.mark.parametrize(("symbol", "said"), [("NOPE", "no listing NOPE"), ("BTC-USD", "not a stock or an ETF")])
def test_only_real_stocks_and_funds_are_researched(cli, yahoo, symbol, said):
    yahoo.add("BTC-USD", kind="CRYPTOCURRENCY")
    refused = cli("research", symbol)
    assert refused.status == 2
    assert said in refused.err


def test_a_public_report_folder_holds_no_note_and_markup_stays_text(cli, home):
    (home / "config.ini").write_text("[report]\npublic = true\n")
    cli("notes", "add", "My <b>secret</b> method.")
    cli("research", "ACME")
    assert "secret" not in written(home)
    assert "My &lt;b&gt;secret" in (home / "data/private/research/ACME.html").read_text(encoding="utf-8")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.slow
def test_a_terminal_is_asked_the_choices_that_no_option_settled(tmp_path):
    import os
    import subprocess

    ours, theirs = os.openpty()
    os.write(ours, b"forever\n1m\n\n")
    file = tmp_path / "plan.yaml"
    command = [sys.executable, "-m", "tickerbrief", "research", "ACME", "--peers", "none", "--save-plan", file]
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=subprocess.PIPE, text=True) as process:
        shown = b""
        while b"Run " not in shown:
            shown += os.read(ours, 4096)
        asked = process.stderr.read()
    os.close(ours)
    os.close(theirs)
    assert "1y (recommended)" in asked
    assert "'forever' is not a choice" in asked
    assert "peers" not in asked.split("Page:")[0]
    assert [line.split("  #")[0] for line in file.read_text().splitlines()[3:6]] == [
        "window: 1m",
        "benchmark: SPY",
        "peers: none",
    ]
