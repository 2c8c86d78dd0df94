import json
from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.fakes.edgar import USER_AGENT, FakeEdgar
from tests.headlines import ACME, NOW, listing
from tickerbrief.domain.clock import Deadline
from tickerbrief.domain.errors import SourceError
from tickerbrief.domain.news import FilingFeed
from tickerbrief.services.sources import open_edgar
from tickerbrief.sources.edgar import Edgar
from tickerbrief.sources.edgar_facts import read_financials

SINCE = date(2026, 2, 20)


@pytest.fixture
def sec(workspace, edgar):
    edgar.company("ACME")

    def make(hours_later=0, user_agent=USER_AGENT):
        return Edgar(workspace.db, user_agent, lambda: NOW + timedelta(hours=hours_later), Deadline.after(30), 4)

    return make


def test_filings_since_a_day_are_linked_and_dated_by_their_filing_day(sec, edgar):
    edgar.file("ACME", "10-K", "2026-02-19")
    edgar.file("ACME", "424B2", "2026-02-25")
    accession = edgar.file("ACME", "8-K", "2026-02-20", items="2.02,9.01", accepted="00:10:00")
    [filing] = sec().filings([ACME], SINCE)["ACME"].filings
    assert (filing.items, filing.accession, filing.filed) == (("2.02", "9.01"), accession, SINCE)
    assert filing.url == "https://www.sec.gov/Archives/edgar/data/9001/000000900126000003/report.htm"


def test_what_a_company_files_as_an_investor_in_others_is_left_out(sec, edgar):
    about_it = [
        edgar.file("ACME", "SCHEDULE 13G", "2026-02-23", sender=77),
        edgar.file("ACME", "SC 13D/A", "2026-02-23"),  # sent in for a founder
        edgar.file("ACME", "4", "2026-02-23"),
    ]
    edgar.file("ACME", "SCHEDULE 13G/A", "2026-02-24", file_number="")
    edgar.file("ACME", "SCHEDULE 13D", "2026-02-24", file_number="", sender=78)
    edgar.file("ACME", "SCHEDULE 13D", "2026-02-24", file_number="005-12345")
    edgar.file("ACME", "4", "2026-02-24", file_number="001-12345", sender=78)
    assert sorted(each.accession for each in sec().filings([ACME], SINCE)["ACME"].filings) == sorted(about_it)


def test_every_request_names_the_reader(sec, edgar):
    sec().financials("ACME")
    sec().sic_peers("ACME")
    assert [request.headers["User-Agent"] for request in edgar.requests] == [USER_AGENT] * 4


def test_a_name_with_accents_can_be_sent(sec):
    assert not sec(user_agent="Zoë Łuk zoe@example.com").filings([ACME], SINCE)["ACME"].failure


def test_without_a_name_and_address_the_sec_is_not_asked(workspace, sec, edgar):
    assert open_edgar(workspace) is None
    assert "email address" in sec(user_agent="me").filings([ACME], SINCE)["ACME"].failure
    assert edgar.requests == []


def test_filings_are_reused_while_fresh_and_the_ticker_list_for_longer(sec, edgar):
    hits = [sec(hours).filings([ACME], SINCE)["ACME"].provenance.cache_hit for hours in (0, 1, 5)]
    assert (hits, len(edgar.requests)) == ([False, True, False], 3)


def test_funds_foreign_listings_and_non_filers_have_no_filings_and_no_gap(sec, edgar):
    edgar.file("FUND", "8-K", "2026-02-25")
    others = [listing("FUND", "Fund", "etf"), listing("ACME.L", "Acme plc"), listing("COG", "Cog")]
    assert list(sec().filings(others, SINCE).values()) == [FilingFeed()] * 3


@pytest.mark.parametrize(("status", "most_requests"), [(403, 4), (429, 4), (503, 9)])
def test_after_a_refusal_or_repeated_faults_the_sec_is_left_alone(sec, edgar, status, most_requests):
    companies = [listing(f"C{number}", "Cog") for number in range(12)]
    for company in companies:
        edgar.company(company.symbol)
    sec().filings([ACME], SINCE)
    edgar.status, edgar.requests = status, []
    assert all(str(status) in feed.failure for feed in sec().filings(companies, SINCE).values())
    assert len(edgar.requests) <= most_requests


def test_an_unreadable_answer_is_a_failure_and_is_not_kept(sec, edgar):
    edgar.garbled = True
    assert "could not be read" in sec().filings([ACME], SINCE)["ACME"].failure
    with pytest.raises(SourceError):
        sec().financials("ACME")
    edgar.garbled = False
    assert not sec().filings([ACME], SINCE)["ACME"].failure


def test_figures_are_placed_by_their_own_dates_and_the_latest_filing_wins(sec, edgar):
    newer = "RevenueFromContractWithCustomerExcludingAssessedTax"
    edgar.report("ACME", "Revenues", "2024-01-01", "2024-12-31", 380, filed="2025-02-01")
    edgar.report("ACME", newer, "2024-01-01", "2024-12-31", 400, filed="2026-02-01")
    edgar.report("ACME", newer, "2025-01-01", "2025-12-31", 500, filed="2026-02-01")
    edgar.report("ACME", newer, "2025-01-01", "2025-09-30", 360, filed="2025-11-01")
    edgar.report("ACME", newer, "2025-07-01", "2025-09-30", 130, filed="2025-11-01")
    edgar.report(
        "ACME", "EarningsPerShareDiluted", "2025-07-01", "2025-09-30", 1.5, filed="2025-11-01", unit="USD/shares"
    )
    for found in (sec().financials("ACME"), sec(1).financials("ACME")):
        assert [(year.end.year, year.revenue, year.net_income) for year in found.years] == [
            (2024, 400, None),
            (2025, 500, None),
        ]
        assert [(q.start.month, q.revenue, q.eps, q.derived) for q in found.quarters] == [
            (7, 130, 1.5, False),
            (10, 140, None, True),
        ]
    assert len(edgar.requests) == 2


def test_a_foreign_filer_reports_in_its_own_currency(sec, edgar):
    for year, unit in ((2024, "EUR"), (2025, "EUR"), (2025, "USD")):
        edgar.report(
            "ACME", "Revenue", f"{year}-01-01", f"{year}-12-31", 9, filed="2026-02-01", unit=unit, taxonomy="ifrs-full"
        )
    assert sec().financials("ACME").currency == "EUR"


def test_a_company_with_no_figures_has_no_financials(sec):
    assert (sec().financials("ACME"), sec().financials("COG")) == (None, None)


@given(st.lists(st.integers(-(10**12), 10**12), min_size=4, max_size=4), st.sampled_from([84, 91, 92]))
def test_the_four_quarters_add_up_to_the_year(incomes, days):
    fake, start = FakeEdgar(), date(2025, 1, 1)
    ends = [start + timedelta(days * number - 1) for number in (1, 2, 3)] + [date(2025, 12, 31)]
    starts = [start] + [end + timedelta(1) for end in ends]
    for number, end in enumerate(ends):
        fake.report("ACME", "NetIncomeLoss", str(start), str(end), sum(incomes[: number + 1]), filed="2026-02-01")
        if number < 3:
            fake.report("ACME", "NetIncomeLoss", str(starts[number]), str(end), incomes[number], filed="2026-02-01")
    found = read_financials({"facts": fake.company("ACME").facts}, None)
    assert [quarter.net_income for quarter in found.quarters] == incomes


def test_peers_share_the_sic_code_across_pages_with_one_symbol_each(sec, edgar):
    for number in range(120):
        edgar.company(f"P{number}")
    edgar.companies["P0-B"] = edgar.company("P0")
    edgar.company("BANK", sic="6021")
    assert sec().sic_peers("ACME") == tuple(f"P{number}" for number in range(120))
    assert sec().sic_peers("COG") == ()


@pytest.mark.recorded
def test_apples_recorded_facts_give_its_fiscal_years(recordings):
    body = json.loads((recordings / "data/edgar/companyfacts/CIK0000320193.json").read_bytes())
    found = read_financials(body, None)
    year = next(year for year in found.years if year.end == date(2024, 9, 28))
    assert (year.revenue, year.net_income) == (391_035e6, 93_736e6)
    assert sum(quarter.revenue for quarter in found.quarters if year.start < quarter.end <= year.end) == year.revenue
