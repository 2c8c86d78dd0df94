"""`book exposure`."""

import pytest
from pytest import approx

from tests.portfolio.test_book_pages import call_tool


@pytest.fixture(autouse=True)
def funds(market):
    market.stock("BRK-B", [100] * 80, sector="financial-services")
    sectors = {"technology": 60, "financial_services": 30, "realestate": 10}
    market.etf("WIDE", [100] * 80, holdings={"BOLT": 10, "BRK.B": 20, "": 5}, sectors=sectors)


def values(rows, key="symbol"):
    return {row[key]: row["value"] for row in rows}


def test_what_funds_hold_is_added_to_what_is_held_directly(book, home):
    for trade in ("BOLT 10 --price 50", "BRK-B 5 --price 100", "WIDE 30 --price 100"):
        book(f"buy {trade}")
    book("deposit 777")
    result = book("exposure")
    assert values(result["companies"]) == approx({"BRK-B": 1100, "BOLT": 800, "": 150})
    assert [each["weight"] for each in result["companies"]] == approx([0.275, 0.2, 0.0375])
    assert (result["companies"][0]["direct"], result["companies"][0]["through"]) == (500, approx({"WIDE": 600}))
    assert values(result["sectors"], "sector") == approx(
        {"technology": 2300, "financial-services": 1400, "real-estate": 300}
    )
    assert (result["funds"][0]["companies_seen"], result["unseen"], result["no_sector"]) == approx((0.35, 1950, 0))
    assert call_tool(home, "book_exposure").structured_content == result


def test_a_fund_of_funds_is_seen_through_even_if_it_holds_itself(book, market):
    market.etf("NEST", [100] * 80, holdings={"WIDE": 50, "BOLT": 10, "NEST": 1})
    book("buy NEST 10 --price 100")
    result = book("exposure")
    assert values(result["companies"]) == approx({"BOLT": 150, "BRK-B": 100, "": 25})
    assert result["funds"][0]["companies_seen"] == approx(0.275)


def test_a_fund_whose_holdings_cannot_be_had_is_unseen_and_is_no_company(book, market):
    market.fail(("profile", "WIDE"), 404)
    book("buy WIDE 10 --price 100")
    book("buy NOPE 1 --price 5 --currency USD")
    result = book("exposure")
    assert (result["companies"], result["unseen"], result["no_sector"]) == ([], 1000, 1000)
    assert [gap["symbol"] for gap in result["gaps"]] == ["NOPE", "WIDE"]


def test_a_fund_in_pence_is_in_the_base_currency(book, market):
    market.rate("GBP", "USD", [2] * 90)
    market.etf("FUND.L", [500] * 80, holdings={"BOLT": 10}, exchange="LSE", currency="GBp")
    book("buy FUND.L 100 --price 500")
    assert values(book("exposure")["companies"]) == approx({"BOLT": 100})


def test_the_page_follows_entries_and_goes_when_nothing_is_held(book, cli, home):
    book("buy WIDE 10 --price 100")
    book("exposure")
    book("buy BOLT 7 --price 50")
    page = home / "reports/book/exposure.html"
    assert "450.00" in page.read_text(encoding="utf-8")
    book("void 1 2")
    assert not page.exists()
    assert "holds nothing" in cli("book", "exposure").err
