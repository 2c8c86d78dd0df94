from datetime import date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tickerbrief.domain.market import Provenance
from tickerbrief.sources.yahoo import replies

FETCHED = Provenance("yahoo", datetime.fromisoformat("2026-02-27T07:00:00-05:00"))
NOW, DAY = int(FETCHED.fetched_at.timestamp()), 86_400
ROW = {"symbol": "ACME", "quoteType": "EQUITY", "currency": "USD", "exchange": "NMS"}


def quote(**fields):
    return replies.listing(ROW | {"regularMarketPrice": 300, "regularMarketTime": NOW - DAY} | fields, FETCHED).quote


@pytest.mark.parametrize("percent", [0.35, 8.89])
def test_a_yield_is_already_in_percent_whatever_its_size(percent):
    assert quote(dividendYield=percent, trailingAnnualDividendYield=0.06).dividend_yield == percent


def test_a_ratio_of_two_currencies_is_withheld():
    assert quote(currency="INR", financialCurrency="USD", bookValue=2.67, priceToBook=573.56).price_to_book is None
    assert quote(financialCurrency="USD", priceToBook=4.2).price_to_book == 4.2


def test_a_price_in_pence_is_not_divided_by_a_book_value_in_pounds():
    assert quote(currency="GBp", financialCurrency="GBP", bookValue=1.5, priceToBook=200).price_to_book == 2


@given(st.one_of(st.text(), st.booleans(), st.sampled_from(["Infinity", float("inf"), float("nan"), -3, 0, {}, []])))
def test_a_pe_that_is_no_positive_number_is_missing(value):
    found = quote(trailingPE=value, forwardPE=value)
    assert (found.pe, found.forward_pe, found.price) == (None, None, 300)


def test_a_funds_size_is_its_net_assets():
    found = quote(quoteType="ETF", marketCap=2e11, netAssets=3e11, netExpenseRatio=0.2)
    assert (found.market_cap, found.net_assets, found.expense_ratio) == (None, 3e11, 0.2)


@pytest.mark.parametrize(
    ("last", "following", "expected"),
    [
        (NOW - 30 * DAY, NOW + 3 * DAY, date(2026, 3, 2)),
        (NOW - 60, NOW - 60, None),
        (NOW + 13 * 3600, NOW + 90 * DAY, date(2026, 2, 27)),  # 20:00 in New York, and tomorrow in UTC
    ],
)
def test_the_next_report_is_never_a_past_one(last, following, expected):
    assert quote(earningsTimestamp=last, earningsTimestampStart=following).earnings_date == expected


def test_a_profiles_fractions_become_percent_and_its_debt_a_multiple():
    figures = {"profitMargins": 0.243, "revenueGrowth": {"raw": -0.04}, "debtToEquity": 145, "earningsGrowth": {}}
    found = replies.profile({"financialData": figures}, FETCHED)
    assert (found.profit_margin, found.revenue_growth, found.debt_to_equity) == (24.3, -4, 1.45)
    assert found.earnings_growth is None


def test_bars_take_the_exchanges_date_and_the_later_of_two_rows():
    meta = {"instrumentType": "EQUITY", "exchangeName": "ASX"}
    opens = int(datetime.fromisoformat("2026-02-25T23:00Z").timestamp())
    columns = dict.fromkeys(("open", "high", "low", "close", "volume"), (1, 2, 3))
    result = {"meta": meta, "timestamp": [opens, opens + DAY, opens + DAY + 3600], "indicators": {"quote": [columns]}}
    bars = replies.chart("ACME.AX", result).bars
    assert (bars.days.tolist(), bars.close.tolist()) == ([date(2026, 2, 26), date(2026, 2, 27)], [1, 3])
