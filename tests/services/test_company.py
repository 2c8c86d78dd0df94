"""A company's description, consensus, quarters and cash flow."""

from dataclasses import replace
from datetime import UTC, date, datetime

import pytest

from tests.histories import snapshot_of
from tickerbrief.domain.market import Instrument, Provenance
from tickerbrief.research.background import consensus_text
from tickerbrief.services.bundle import Services
from tickerbrief.services.company import company_facts
from tickerbrief.sources.edgar_facts import read_financials
from tickerbrief.sources.yahoo.replies import company

ORIGIN = Provenance("yahoo", datetime(2026, 2, 27, 12, tzinfo=UTC))
TARGETS = {"targetMeanPrice": 450, "targetLowPrice": 300, "targetHighPrice": 600, "numberOfAnalystOpinions": 12}


def test_the_facts_cost_one_request_and_are_reused(workspace, yahoo):
    yahoo.stock("ACME", [10, 10], profile=TARGETS | {"operatingCashflow": -5e6, "financialCurrency": "EUR"})
    yahoo.report("ACME", "2026-02-01T07:00:00-05:00", quarter_end="2025-12-31", actual=2, estimate=1.5)
    yahoo.report("ACME", "2025-11-01T07:00:00-05:00", quarter_end="2025-09-30", actual=1, estimate=1.5)
    first, second = (company_facts(Services(workspace), Instrument("ACME", "Acme", "stock", "USD")) for _ in "12")
    assert (first, yahoo.count("profile")) == (second, 1)
    assert [quarter.actual for quarter in first.quarters] == [1, 2]
    assert (first.consensus.mean_target, first.operating_cash_flow, first.currency) == (450, -5e6, "EUR")


def test_the_consensus_is_worded_as_the_analysts_own_in_the_listings_unit():
    facts = company({"financialData": TARGETS | {"recommendationKey": "strong_buy"}}, ORIGIN)
    snapshot = replace(snapshot_of([490, 500]), instrument=Instrument("ACME.L", "Acme", "stock", "GBp"))
    assert consensus_text(facts, snapshot) == (
        "The mean price target of 12 analysts is 450.00p, 10.0% below the last close; their targets run from 300.00p "
        "to 600.00p. Analysts' mean rating is “strong buy”. That is their opinion, as Yahoo Finance listed it on "
        "Fri 27 Feb 2026, and no forecast or advice of tickerbrief's."
    )
    assert "close" not in consensus_text(facts, replace(snapshot, status="stale"))


@pytest.mark.parametrize("figures", [{}, {"recommendationKey": "none", "targetMeanPrice": {}}, {"targetMeanPrice": 0}])
def test_with_no_analysts_there_is_no_consensus(figures):
    assert consensus_text(company({"financialData": figures}, ORIGIN), snapshot_of([10, 10])) == ""


def test_a_years_cash_flow_is_never_that_of_its_first_months():
    def concept(*values):
        rows = [{"start": "2025-01-01", "end": end, "val": value, "filed": "2026-02-01"} for end, value in values]
        return {"units": {"USD": rows}}

    concepts = {
        "Revenues": concept(("2025-12-31", 900)),
        "NetCashProvidedByUsedInOperatingActivities": concept(("2025-12-31", 300), ("2025-09-30", 200)),
        "PaymentsToAcquireProductiveAssets": concept(("2025-12-31", 50)),
    }
    (year,) = read_financials({"facts": {"us-gaap": concepts}}, ORIGIN).years
    assert (year.end, year.operating_cash_flow, year.capital_spending) == (date(2025, 12, 31), 300, 50)
