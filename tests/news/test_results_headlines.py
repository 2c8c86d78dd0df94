import pytest

from tests.headlines import ACME, NOW, headline
from tickerbrief.news.results import mentions_in, reports_in
from tickerbrief.text.company_names import names_of


def reports(*headlines):
    return list(reports_in(mentions_in(headlines, names_of(ACME, ()), NOW)))


@pytest.mark.parametrize(
    "title",
    [
        "Acme Reports Fourth Quarter and Full Year 2025 Results",
        "Acme Announces Third Quarter Fiscal 2026 Financial Results",
        "Acme Q2 EPS $1.20 Beats $1.10 Estimate",
        "Acme: Q4 Earnings Snapshot",
        "Acme profit jumps on robot demand",
        "Acme shares sink as profit falls",
        "Acme beats quarterly revenue estimates",
        "Acme swings to quarterly loss",
        "Acme posts record quarterly revenue",
        "Acme quarterly loss widens",
        "Acme's profit more than doubles in third quarter",
    ],
)
def test_a_newsroom_that_states_results_shows_a_report(title):
    assert len(reports(headline(title, "Reuters"))) == 1


@pytest.mark.parametrize(
    "title",
    [
        "Acme to report Q2 earnings on Thursday",
        "Acme Q2 earnings preview: what to expect",
        "Will Acme beat estimates again?",
        "Acme expected to post higher profit",
        "Acme Announces Date of Fourth Quarter Results",
        "Acme reports earnings on Thursday",
        "Acme Reports Q2 Results Wednesday: Traders Brace",
        "Acme reports earnings this week",
        "Acme reports earnings after the bell",
        "Acme reports earnings April 29. Here's the number that matters",
        "Acme reports March sales up 7%",
        "Acme announces positive phase 3 results",
        "Acme Announces Results of Annual Meeting",
        "Acme supplier Bolt beats profit estimates",
        "Acme drives an index-wide earnings surge",
        "Acme's quarterly profit fell, and the stock never recovered",
    ],
)
def test_a_preview_a_look_back_and_other_results_show_none(title):
    assert reports(headline(title, "Reuters"), headline(title, "Daily Ledger")) == []


def test_commentary_alone_shows_none():
    assert reports(headline("Acme beats quarterly revenue estimates", "Motley Fool")) == []


def test_a_retelling_weeks_later_is_not_a_second_report():
    title = "Acme beats quarterly revenue estimates"
    [[first]] = reports(headline(title, "Reuters", hours_ago=500), headline(title, "Daily Ledger"))
    assert first.headline.publisher == "Reuters"
