from datetime import date, datetime

import pytest

from tests.sources.markets import open_market
from tests.sources.test_yahoo_units import DAY, FETCHED, NOW, quote
from tickerbrief.domain.company import Consensus
from tickerbrief.domain.market import ReportedQuarter
from tickerbrief.sources.yahoo import replies


@pytest.mark.parametrize(
    ("latest", "following", "estimated", "expected"),
    [
        (NOW - DAY, NOW + 90 * DAY, True, NOW - DAY),
        (NOW - 90 * DAY, NOW - 60, False, NOW - 60),
        (NOW - 90 * DAY, NOW - 60, True, NOW - 90 * DAY),
        (NOW - 60, NOW - 60, True, None),
        (NOW + 60, NOW + 60, False, None),
    ],
)
def test_the_last_report_is_past_and_never_a_guess(latest, following, estimated, expected):
    found = quote(earningsTimestamp=latest, earningsTimestampStart=following, isEarningsDateEstimate=estimated)
    assert (found.last_report and found.last_report.timestamp()) == expected


def test_the_latest_quarter_with_a_figure_is_taken_even_if_that_is_zero():
    rows = [
        {"quarter": {"raw": 1767139200}, "epsActual": {"raw": 0}, "epsEstimate": {}, "currency": "EUR"},
        {"quarter": 1759190400, "epsActual": 2},
        {"quarter": 1774915200, "epsActual": {}, "epsEstimate": 3},
    ]
    reported = replies.profile({"earningsHistory": {"history": rows}}, FETCHED).reported
    assert reported == ReportedQuarter(date(2025, 12, 31), 0, None, "EUR")


def profiled(home, now):
    market = open_market(home, now)
    return market.profiled(market.snapshots(["ACME"]).values())["ACME"]


def test_after_a_report_the_profile_is_asked_for_until_it_has_the_quarter(home, yahoo):
    yahoo.stock("ACME", last="2026-03-13")
    yahoo.report("ACME", "2025-11-20T16:05:00-05:00", quarter_end="2025-10-31", actual=1.3, estimate=1.2)
    profiled(home, "2026-02-26T15:00:00-05:00")
    yahoo.report("ACME", "2026-02-26T16:05:00-05:00")
    for now in ("2026-02-26T18:00:00-05:00", "2026-02-26T19:00:00-05:00"):
        found = profiled(home, now)
        assert not found.profile.reported.was_reported_on(found.quote.last_report.date())
    assert yahoo.count("profile") == 2
    yahoo.report("ACME", "2026-02-26T16:05:00-05:00", quarter_end="2026-01-31", actual=1.62, estimate=1.54)
    for day in ("2026-02-27", "2026-02-28"):
        found = profiled(home, day)
    assert found.profile.reported == ReportedQuarter(date(2026, 1, 31), 1.62, 1.54, "USD")
    assert found.quote.last_report == datetime.fromisoformat("2026-02-26T16:05:00-05:00")
    assert yahoo.count("profile") == 3


def test_a_quarter_that_never_comes_is_given_up_after_five_days(home, yahoo):
    yahoo.stock("ACME", last="2026-03-13")
    yahoo.report("ACME", "2026-02-26T16:05:00-05:00")
    for day in ("2026-03-02", "2026-03-03", "2026-03-04", "2026-03-05"):
        profiled(home, day)
    assert yahoo.count("profile") == 2


def test_analysts_consensus_is_read_and_none_is_not_a_rating():
    figures = {"recommendationKey": "strong_buy", "numberOfAnalystOpinions": 63, "targetMeanPrice": {"raw": 266.5}}
    assert replies.company({"financialData": figures}, FETCHED).consensus == Consensus(63, "strong buy", 266.5)
    assert replies.company({"financialData": {"recommendationKey": "none"}}, FETCHED).consensus is None
