import json
import subprocess
import sys
from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tickerbrief.portfolio import parsing

BUY = "buy ACME 10 --price 1000 --date 2026-02-02"


def test_a_purchase_with_no_deposit_is_split_once_and_keeps_its_cost(book, cli):
    assert book(BUY, "--fee", 5)["held"] == {"ACME": 100}
    statement = book("show")
    (position,) = statement["positions"]
    expected = {"quantity": 100, "cost": 10005, "value": 12000, "weight": 1, "average_cost": 100.05, "unrealised": 1995}
    assert {name: position[name] for name in expected} == expected
    assert (statement["cash"], statement["value"], statement["brought_in"]) == (0, 12000, 10005)
    assert book("show") == statement
    assert "ACME 12,000.00 100.0% +20.0% +1,995.00 +19.9% 100 $120.00 $100.05 10,005.00" in " ".join(
        cli("book", "show").out.split()
    )


def test_a_split_counts_while_its_first_session_is_still_open(book, held, monkeypatch):
    monkeypatch.setenv("TICKERBRIEF_NOW", "2026-02-09T11:00:00-05:00")
    assert book(BUY)["gaps"] == []
    assert book("show")["value"] == 10000
    book("sell ACME 50 --price 100")
    monkeypatch.setenv("TICKERBRIEF_NOW", "2026-02-10T07:00:00-05:00")
    assert held() == {"ACME": (50, 5000)}


def test_cash_gains_and_dividends_add_up(book, refused):
    for command in ("deposit 20,000 --date 2026-01-05", BUY, "sell acme 40 --price $110", "dividend ACME 12,5"):
        book(command)
    assert "had $14,412.50 in cash" in refused("withdraw 15000")
    book("withdraw 412.50")
    statement = book("show")
    assert [statement[name] for name in ("cash", "value", "realised", "dividends")] == [14000, 21200, 400, 12.5]


def test_overselling_is_judged_on_the_whole_dated_history(book, refused, held):
    book(BUY)
    assert "more than the 10 held then" in refused("sell ACME 11 --price 1000 --date 2026-02-03")
    book("sell ACME 95 --price 100 --date 2026-02-10")
    assert "sale of 95 ACME" in refused("sell ACME 1 --price 1000 --date 2026-02-03")
    assert "more than the 0 held" in refused("void 1")
    assert "more than the 90 held" in refused("correct 1 --quantity 9")
    assert held() == {"ACME": (5, 500)}


def test_corrections_are_new_entries(book, refused, held, cli):
    book("buy BOLT 10 --price 55")
    book("correct 1 --price 45")
    assert held() == {"BOLT": (10, 450)}
    assert "Use entry 2" in refused("correct 1 --price 1")
    assert "--quantity, --price, --fee" in refused("correct 2 --amount 1")
    book("void 2")
    assert held() == {}
    assert [(entry["price"], entry["corrects"]) for entry in book("log")["entries"]] == [(55, None), (45, 1), (None, 2)]
    notes = [line.split("  ")[-1] for line in map(str.strip, cli("book", "log").out.splitlines()[-3:])]
    assert [note.strip() for note in notes] == ["replaced by 2", "cancelled by 3", "cancels 2"]


def test_pence_convert_at_each_days_rate(book, market):
    market.rate("GBP", "USD", [1.25] * 75 + [1.5] * 5)
    book("buy PUB.L 100 --price 200 --fee £10 --date 2026-02-02")
    (position,) = book("show")["positions"]
    assert [position[name] for name in ("cost", "value", "average_cost", "currency")] == [262.5, 375, 210, "GBp"]


def test_the_unit_comes_from_the_quote_and_never_from_the_suffix(book, market):
    market.rate("GBP", "USD", [1.25] * 80)
    market.etf("FUND.L", [100] * 80, exchange="LSE", currency="GBP")
    book("buy FUND.L 10 --price 100")
    book("buy PUB.L 10 --price 250")
    figures = [(each["symbol"], each["cost"], each["value"]) for each in book("show")["positions"]]
    assert figures == [("FUND.L", 1250, 1250), ("PUB.L", 31.25, 31.25)]


def test_a_split_on_odd_terms_is_queried_until_a_broker_counts_the_shares(book, market, tmp_path):
    market.stock("SPUN", [50] * 80, splits={date(2026, 2, 9): 1.1234})
    book(BUY)
    book("buy SPUN 10 --price 50 --date 2026-02-02")
    assert [(gap["symbol"], "spin-off" in gap["reason"]) for gap in book("show")["gaps"]] == [("SPUN", True)]
    (tmp_path / "held.csv").write_text("Symbol,Quantity\nSPUN,10\n")
    book("import --keep-others", tmp_path / "held.csv")
    assert book("show")["gaps"] == []


def test_a_missing_rate_is_a_gap_and_not_a_one(book):
    book("buy PUB.L 100 --price 250")
    book("buy BOLT 1 --price 50")
    statement = book("show")
    assert [(each["value"], each["weight"]) for each in statement["positions"]] == [(50, 1), (None, None)]
    assert (statement["value"], statement["unrealised"]) == (50, None)
    assert [gap["reason"] for gap in statement["gaps"]] == ["no exchange rate from GBP to USD"]
    book("deposit 1000 --date 2026-01-05")
    assert [gap["symbol"] for gap in book("show")["gaps"]] == ["PUB.L", "Cash"]


def test_a_price_far_from_that_days_close_is_queried(book):
    assert book(BUY)["gaps"] == []
    assert "was near $1,000.00" in book("buy ACME 100 --price 100 --date 2026-02-02")["gaps"][0]["reason"]
    assert "was near 250.00p" in book("buy PUB.L 1 --price 2.50")["gaps"][0]["reason"]


def test_with_yahoo_down_an_entry_is_kept_and_understood_later(book, market, held):
    market.rate("GBP", "USD", [1.25] * 80)
    market.fail("all", 404)
    market.fail("quote", (200, "not json"))
    market.fail("chart", (200, "not json"))
    assert "not checked" in book(BUY)["gaps"][0]["reason"]
    book("buy PUB.L 100 --price 200")
    market.faults.clear()
    assert held() == {"ACME": (100, 10000), "PUB.L": (100, 250)}


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("buy BOLT -5 --price 50", "quantity must be more than zero"),
        ("buy BOLT 0 --price 50", "quantity must be more than zero"),
        ("buy BOLT 5 --price nan", "'nan' is not a number"),
        ("buy BOLT 5 --price Infinity", "not a number"),
        ("buy BOLT 1e30 --price 50", "out of range"),
        ("buy BOLT 5 --price 50 --fee -1", "fee must be zero or more"),
        ("buy BOLT 5 --price 50 --date 2026-02-28", "in the future"),
        ("buy BOLT 5 --price 50 --date 2026-02-30", "not a date"),
        ("buy BOLT 5 --price 50 --date 01/02/2026", "either number could be the month"),
        ("buy BOLT 5 --price €50", "would be read in USD"),
        ("buy PUB.L 5 --price £2.50", "would be read in GBp"),
        ("buy BLOT 5 --price 50", "Check the symbol"),
        ("deposit 10.000", "thousands or a decimal"),
        ("deposit '100 EUR'", "would be read in USD"),
        ("deposit 100 --currency GBp", "Only a price can be in GBp"),
        ("dividend BOLT 5", "never held BOLT"),
        ("void 7", "no entry 7"),
        ("decide ponder BOLT --reason x", "not a decision"),
    ],
)
def test_bad_input_is_refused_with_its_cause(refused, command, message):
    assert message in refused(command)


@given(st.decimals(Decimal("0.01"), Decimal("1e9"), places=2))
def test_an_amount_means_the_same_however_it_is_spelled(amount):
    english = f"{amount:,.2f}"
    spellings = (str(amount), english, f"${english}", english.translate(str.maketrans(",.", ".,")))
    assert {parsing.read_figure(text, "amount") for text in spellings} == {amount}


@pytest.mark.parametrize("text", ["2026-02-26", "26.2.2026", "2/26/2026", "26 Feb 2026", "20260226", "Yesterday"])
def test_a_day_is_read_as_people_type_it(text):
    assert parsing.read_day(text, date(2026, 2, 27)) == date(2026, 2, 26)


def test_a_decision_is_reviewed_against_what_followed_with_the_book_as_it_stood(book, market, monkeypatch):
    market.etf("SPY", [100] * 79 + [101])
    market.listings["BOLT"].dividends = {date(2026, 2, 17): 10}
    monkeypatch.setenv("TICKERBRIEF_NOW", "2026-02-04T07:00:00-05:00")
    book("buy BOLT 10 --price 50")
    book("decide pass ACME --reason 'Too dear.'")
    monkeypatch.setenv("TICKERBRIEF_NOW", "2026-02-27T07:00:00-05:00")
    book("sell BOLT 10 --price 50")
    (outcome,) = book("review")["decisions"]
    assert (outcome["decision"]["reason"], outcome["decision"]["price"]) == ("Too dear.", 1000)
    assert outcome["decision"]["book"]["positions"][0]["quantity"] == 10
    returns = [outcome[name] for name in ("sessions", "total_return", "benchmark_return", "book_return")]
    assert returns == pytest.approx([16, 20, 1, 25])


def test_risk_and_size_state_their_window_and_write_a_page(book, market, home, cli):
    market.etf("SPY")
    market.stock("WALK")
    book("buy WALK 10 --price 100")
    risk = book("risk")
    assert (risk["window"]["last"], risk["window"]["sessions"], risk["benchmark"]) == ("2026-02-26", 251, "SPY")
    assert "<svg" in (home / "reports/book/risk.html").read_text(encoding="utf-8")
    assert book("size SPY --amount 1,000")["volatility_before"] == pytest.approx(risk["volatility"])
    assert "would change the book's volatility by −" in cli("book", "size", "SPY", "--amount", 1000).out


def test_the_books_pages_stay_out_of_a_public_site(book, home):
    (home / "config.ini").write_text("[report]\npublic = true\n")
    book(BUY)
    assert {Path(book(command)["page"]).parent for command in ("show", "risk")} == {home / "data/private/book"}
    assert not list((home / "reports").rglob("*.*"))


@pytest.mark.recorded
def test_ten_nvidia_shares_bought_before_the_split_are_a_hundred_at_the_same_cost(recordings):
    def run(now, *arguments):
        command = [recordings / "standin/run", "--now", now, "--", sys.executable, "-m", "tickerbrief", "book"]
        return json.loads(subprocess.check_output([*command, *arguments, "--json"]))

    before, after = "2024-06-07T18:00:00-04:00", "2024-06-10T18:00:00-04:00"
    assert run(before, "buy", "NVDA", "10", "--price", "1150", "--date", "2024-06-03")["gaps"] == []
    (old,), (new,) = (run(now, "show")["positions"] for now in (before, after))
    assert (old["quantity"], old["cost"], new["quantity"], new["cost"]) == (10, 11500, 100, 11500)
    assert new["value"] == pytest.approx(old["value"], rel=0.02)
