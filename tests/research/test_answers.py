"""What research says to a question, and what the committee's members say."""

from dataclasses import replace
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.fakes.edgar import USER_AGENT
from tests.fakes.small_models import write_tiny_embeddings
from tickerbrief.analysis.scores import BANDS, score_dimension
from tickerbrief.bundled import BUNDLED
from tickerbrief.domain.market import Fact
from tickerbrief.research.arguments import Evidence, turns_of
from tickerbrief.research.committee import convene, view_of
from tickerbrief.research.personas import load_personas

PROFILE = {"profitMargins": 0.25, "revenueGrowth": 0.3, "returnOnEquity": 0.3, "debtToEquity": 0}
NEW_CEO = "Acme Robotics CEO Jane Roe steps down, John Poe named successor"
LAWSUIT = "Acme Robotics sued over faulty welding arms"
ANDROIDS = "Acme Robotics shows its first humanoid"


@pytest.fixture
def acme(home, yahoo, duckduckgo, edgar):
    (home / "config.ini").write_text(f"[edgar]\nuser_agent = {USER_AGENT}\n")
    yahoo.etf("SPY", [*[100, 101] * 150, 100, 100, 102])
    figures = PROFILE | {"targetMeanPrice": 108, "numberOfAnalystOpinions": 9}
    listing = yahoo.stock(
        "ACME", [*[100, 101] * 150, 100, 95, 90], name="Acme Robotics Inc.", trailingPE=50.0, profile=figures
    )
    listing.modules["summaryProfile"]["longBusinessSummary"] = (
        "Acme makes welding robots. It sells them. It is in Ohio."
    )
    yahoo.report("ACME", "2026-02-01T07:00:00-05:00", quarter_end="2025-12-31", actual=2, estimate=1.5)
    for publisher in ("Example Wire", "Example Post"):
        yahoo.headline("ACME", NEW_CEO, publisher=publisher, published="2026-02-24T17:00:00-05:00")
    yahoo.headline("ACME", LAWSUIT, published="2026-02-10T09:00:00-05:00")
    yahoo.headline("ACME", ANDROIDS, published="2026-02-12T09:00:00-05:00")
    edgar.file("ACME", "8-K", "2026-02-25", items="5.02")
    edgar.file("ACME", "8-K", "2026-02-03", items="5.07")
    for concept, value in (
        ("Revenues", 900e6),
        ("NetCashProvidedByUsedInOperatingActivities", 300e6),
        ("PaymentsToAcquireProductiveAssets", 50e6),
    ):
        edgar.report("ACME", concept, "2025-01-01", "2025-12-31", value, filed="2026-02-01")


def test_a_question_on_an_event_gets_its_stories_its_filing_and_the_move_since(acme, cli):
    answer = cli("research", "ACME", "What are the main risks after the change of CEO?", "--json").json["answer"]
    assert [story["title"] for story in answer["stories"]] == [NEW_CEO]
    assert [line["day"] for line in answer["filings"]] == ["2026-02-25"]
    assert [story["title"] for story in answer["adverse"]] == [LAWSUIT]
    assert answer["findings"][0].endswith("(Tue 24 Feb), the price has moved −10.0%, against +2.0% for SPY.")
    assert "identical" in cli("runs", "replay", "last").err


def test_it_says_what_the_company_does_earns_and_is_expected_to_be_worth(acme, cli):
    text = " ".join(cli("research", "ACME").out.split())
    for said in (
        "“Acme makes welding robots. It sells them.” (Yahoo Finance)",
        "operating cash flow was $300.00M. After capital spending of $50.00M, free cash flow was $250.00M",
        "it earned $2.00 a share, above analysts' estimate of $1.50",
        "The mean price target of 9 analysts is $108.00, 20.0% above the last close",
    ):
        assert said in text


def test_a_story_bears_on_a_question_by_meaning_and_else_it_says_that_none_does(acme, cli, tmp_path, monkeypatch):
    assert "No headline bears on it." in cli("research", "ACME", "What about androids?").out
    write_tiny_embeddings(tmp_path / "vectors", ["androids humanoid"])
    monkeypatch.setenv("TICKERBRIEF_EMBEDDINGS_MODEL", str(tmp_path / "vectors"))
    answer = cli("research", "ACME", "What about androids?", "--json").json["answer"]
    assert [story["title"] for story in answer["stories"]] == [ANDROIDS]


def test_each_member_gives_facts_a_reply_and_what_would_change_its_mind_with_no_model(acme, cli):
    members = cli("research", "ACME", "--committee", "--json").json["committee"]["members"]
    value = next(member["argument"] for member in members if member["persona"] == "value")
    assert "profit margin 25.00%" in value["favours"]
    assert value["troubles"].startswith("P/E 50.0")
    assert "member (" in value["answers"]
    assert "if P/E fell from 50.0 to" in value["would_change"]
    assert all(all(member["argument"].values()) for member in members if member["opening"])


def test_a_second_run_leaves_the_first_ones_page(acme, cli, home):
    for question in ("Is it expensive?", "Is it risky?"):
        cli("research", "ACME", question)
    for years in ("1", "2"):
        assert cli("backtest", "ACME", "--strategy", "golden-cross", "--years", years).status == 0
    pages = {path.name: path.read_text(encoding="utf-8") for path in (home / "reports").glob("[rb]*/ACME*")}
    assert sum("Is it expensive?" in page for page in pages.values()) == 1
    assert "Is it risky?" in pages["ACME.html"]
    index = (home / "reports/index.html").read_text(encoding="utf-8")
    assert (len(pages), sum(name in index for name in pages)) == (6, 4)


METRICS = {"valuation": "pe", "growth": "revenue_growth", "quality": "profit_margin", "stability": "volatility"}


@given(st.lists(st.floats(0, 1), min_size=4, max_size=4))
def test_a_member_really_would_change_its_mind_at_the_figure_that_it_names(places):
    def evidence_of(facts):
        return Evidence([score_dimension({metric: fact}, {}) for metric, fact in facts.items()], facts, {})

    facts = {}
    for (dimension, metric), place in zip(METRICS.items(), places, strict=True):
        poor, good = BANDS[dimension][metric]
        facts[metric] = Fact(poor + place * (good - poor), "x", "yahoo", date(2026, 2, 26))
    evidence = evidence_of(facts)
    for member in convene(load_personas([BUNDLED / "knowledge"]), evidence.scores).members:
        for turn in turns_of(member.view, evidence) if member.view else ():
            changed = facts | {turn.part.metric: replace(facts[turn.part.metric], value=turn.value)}
            assert view_of(member.view.weights, evidence_of(changed).scores).stance == turn.stance != member.view.stance
