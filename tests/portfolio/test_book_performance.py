"""`book performance`, and the day and totals of `book show`."""

import random
from datetime import date
from decimal import Decimal

import pytest
from pytest import approx

from tests.portfolio.test_book_pages import call_tool
from tickerbrief.domain.ledger import LedgerEntry
from tickerbrief.portfolio.recording import append
from tickerbrief.services.sources import open_market


@pytest.fixture(autouse=True)
def spy(market):
    return market.etf("SPY", [400] * 330 + [500] * 5 + [505])


def whole(book):
    return book("performance")["periods"]["all"]


def reasons(result):
    return [f"{gap['symbol']}: {gap['reason']}" for gap in result["gaps"]]


def bisected_rate(flows):
    low, high = -0.99, 10.0
    for _ in range(80):
        rate = (low + high) / 2
        worth = sum(cash / (1 + rate) ** ((day - flows[0][0]).days / 365) for day, cash in flows)
        low, high = (rate, high) if worth > 0 else (low, rate)
    return rate


@pytest.mark.parametrize("seed", [1, pytest.param(2, marks=pytest.mark.slow)])
@pytest.mark.slow
def test_returns_equal_a_funds_unit_price_across_deposits_a_split_and_two_currencies(book, market, workspace, seed):
    """The reference keeps shares as traded, and issues and redeems units as a fund does."""
    dice, split = random.Random(seed), date(2025, 9, 15)
    home = market.stock("HOME", market.walk(330, seed=seed, daily=0.02), splits={split: 4})
    home.closes = {day: round(close * (4 if day < split else 1), 2) for day, close in home.closes.items()}
    away = market.stock("AWAY.L", market.walk(340, 900, seed + 10), exchange="LSE", currency="GBp", last="2026-02-26")
    market.rate("GBP", "USD", market.walk(350, 1.3, seed + 20, 0.004), last="2026-02-26")
    # A rate's day ends at the next one's open, so it is read as the product was given it.
    pound = open_market(workspace).rates(["GBP"], "USD", 2)["GBP"]
    rates = dict(zip(pound.days.tolist(), pound.close.tolist(), strict=True))

    def standing(closes, day):
        return closes[max(each for each in closes if each <= day)]

    def worth(day):
        pounds = held["GBP"] + held["AWAY.L"] * standing(away.closes, day) / 100
        return held["USD"] + held["HOME"] * home.closes[day] + pounds * standing(rates, day)

    sessions = sorted(day for day in home.closes if day >= date(2025, 1, 6))
    busy = {sessions[0], *dice.sample([day for day in sessions if day in away.closes], 3), date(2026, 2, 23)}
    held, units, unit_price, flows = dict.fromkeys(("USD", "GBP", "HOME", "AWAY.L"), 0), 0, {}, []
    for day in sessions:
        held["HOME"] *= 4 if day == split else 1
        if day == date(2025, 11, 3):
            book(f"dividend HOME 75 --date {day}")
            held["USD"] += 75
        unit_price[day] = worth(day) / units if units else 1
        if day in busy:
            before, shares, pence = worth(day), dice.randint(1, 9), round(away.closes[day], 4)
            book(f"deposit 9000 --date {day}")
            book(f"deposit 3000 --currency GBP --date {day}")
            book(f"buy HOME {shares} --price {home.closes[day]} --date {day}")
            book(f"buy AWAY.L 100 --price {pence} --date {day}")
            book(f"withdraw 500 --date {day}")
            held["USD"] += 8500 - shares * home.closes[day]
            held["GBP"] += 3000 - pence
            held["HOME"] += shares
            held["AWAY.L"] += 100
            units += (worth(day) - before) / unit_price[day]
            flows.append((day, before - worth(day)))

    result, last = book("performance"), sessions[-1]
    starts = {"1d": (2026, 2, 25), "1w": (2026, 2, 19), "1m": (2026, 1, 26), "ytd": (2025, 12, 31), "1y": (2025, 2, 26)}
    for name, start in {**starts, "all": (2025, 1, 6)}.items():
        period = result["periods"][name]
        assert period["return"] == approx(100 * (unit_price[last] / unit_price[date(*start)] - 1), abs=0.001), name
        assert period["benchmark"] == approx(1 if name in ("1d", "1w") else 26.25)
        assert sum(each["points"] for each in period["contributions"]) == approx(period["return"])
    yearly = bisected_rate([*flows, (last, worth(last))])
    assert result["periods"]["all"]["money_weighted_a_year"] == approx(100 * yearly, abs=0.001)
    assert (result["value"], result["put_in"]) == approx((worth(last), -sum(cash for _, cash in flows)), abs=0.05)
    assert result["value"] == approx(book("show")["value"], abs=0.05)
    assert result["gaps"] == []


def test_with_no_deposits_each_purchase_is_money_put_in(book, market):
    market.stock("STEP", [100] * 75 + [110, 110, 110, 110, 99])
    book("buy STEP 10 --price 100 --date 2026-02-02")
    book("buy STEP 90 --price 110 --date 2026-02-24")
    result = book("performance")
    assert (result["put_in"], result["periods"]["all"]["gain"]) == approx((10900, -1000))
    assert (result["periods"]["all"]["return"], result["periods"]["1d"]["return"]) == approx((-1, -10))
    assert result["periods"]["all"]["money_weighted"] < -30


def test_a_deposit_dated_after_the_purchase_that_it_paid_for_is_put_in_once(book):
    book("deposit 1500 --date 2026-02-20")
    book("buy ACME 1 --price 1000 --date 2026-02-02")
    result = book("performance")
    assert (result["put_in"], result["value"], book("show")["value"]) == approx((1500, 1700, 1700))


def test_a_fee_and_a_price_away_from_the_close_count(book):
    book("buy BOLT 10 --price 39.9 --fee 1 --date 2026-02-02")
    assert (whole(book)["return"], whole(book)["gain"]) == approx((25, 100))


def test_what_the_broker_charged_in_another_currency_is_a_cost_and_no_withdrawal(book, market, workspace):
    market.rate("GBP", "USD", [2] * 90)
    book("deposit 1000 --date 2026-02-02")
    figures = {"quantity": Decimal(100), "price": Decimal(250), "settled": Decimal(510)}
    entry = LedgerEntry(2, date(2026, 2, 3), "buy", "PUB.L", currency="GBp", settled_in="USD", **figures)
    append(workspace, {}, lambda _: [entry])
    assert (book("performance")["put_in"], whole(book)["return"]) == approx((1000, -1))


def test_a_period_older_than_the_book_has_no_return_but_the_year_to_date_begins_with_it(book):
    book("buy ACME 1 --price 1000 --date 2026-02-02")
    periods = book("performance")["periods"]
    assert [periods[name]["return"] for name in ("1m", "1y")] == [None, None]
    assert (periods["ytd"]["return"], periods["ytd"]["start"]) == (approx(20), "2026-02-02")


def test_transfers_are_no_gain(book, market):
    market.stock("STEP", [100] * 75 + [110, 110, 110, 110, 121])
    book("transfer in STEP 10 --cost 1 --date 2026-02-02 --account one")
    book("transfer out STEP 4 --date 2026-02-23 --account one")
    book("transfer in STEP 3 --date 2026-02-23 --account two")
    result = book("performance")
    assert (result["periods"]["all"]["return"], result["put_in"], result["value"]) == approx((21, 890, 1089))
    assert book("show")["positions"][0]["accounts"] == {"one": 6, "two": 3}


def test_imported_positions_count_from_their_day_and_not_from_their_cost(book, tmp_path):
    for day, rows in (("2026-02-02", "ACME,1,200"), ("2026-02-20", "ACME,30,900")):
        (tmp_path / f"{day}.csv").write_text(f"Symbol,Quantity,Cost Basis\n{rows}\n")
        book(f"import --date {day}", tmp_path / f"{day}.csv")
    assert (whole(book)["return"], whole(book)["gain"], book("performance")["put_in"]) == approx((20, 600, 3000))


def test_a_change_of_symbol_is_one_holding_priced_by_the_new_symbol(book):
    book("buy OLD 1 --price 1000 --currency USD --date 2026-02-02")
    book("rename OLD ACME --date 2026-02-20")
    result = book("performance")
    assert result["periods"]["all"]["contributions"] == [{"symbol": "ACME", "points": approx(20), "gain": approx(200)}]
    assert (result["gaps"], result["put_in"]) == ([], approx(1000))
    assert book("show")["positions"][0]["average_cost"] == 100


@pytest.mark.parametrize(("ratio", "gained"), [(1, 0), (1.5, 50)])
def test_a_merger_gains_what_the_new_shares_were_worth_and_never_the_buyers_past(book, market, ratio, gained):
    market.stock("PREY", [50] * 70, last="2026-02-13")
    market.stock("BUYER", [45] * 65 + [50] * 15)
    book("buy PREY 10 --price 50 --date 2026-01-20")
    book(f"rename PREY BUYER --ratio {ratio} --date 2026-02-17")
    result = book("performance")
    assert {each["symbol"]: each["points"] for each in whole(book)["contributions"]} == approx(
        {"PREY": gained, "BUYER": 0}
    )
    assert (result["put_in"], result["gaps"]) == (approx(500), [])


def test_a_book_that_was_sold_and_emptied_keeps_its_return_with_a_late_dividend(book):
    book("buy BOLT 10 --price 50 --date 2026-02-02")
    book("sell BOLT 10 --price 55 --date 2026-02-10")
    book("withdraw 549 --date 2026-02-10")
    book("dividend BOLT 5 --date 2026-02-20")
    assert (whole(book)["return"], whole(book)["gain"]) == approx((11, 55), abs=0.01)


def test_a_holding_with_no_price_is_named_and_is_no_loss(book):
    book("deposit 1000 --date 2026-02-02")
    book("buy NOPE 5 --price 100 --currency USD --date 2026-02-02")
    assert whole(book)["return"] is None
    book("buy ACME 0.5 --price 1000 --date 2026-02-02")
    result = book("performance")
    assert (result["periods"]["all"]["return"], result["periods"]["all"]["left_out"]) == (approx(20), ["NOPE"])
    assert reasons(result) == ["NOPE: left out from Mon 2 Feb 2026 to Thu 26 Feb 2026: no price"]


def test_a_stale_holding_leaves_the_value_and_an_outage_is_named(book, cli, market, monkeypatch):
    market.stock("GONE", [10] * 70, last="2026-02-13")
    book("buy GONE 5 --price 10 --date 2026-02-02")
    book("buy ACME 1 --price 1000 --date 2026-02-02")
    assert "worth $1,200.00, for $1,000.00 put in, both without GONE." in cli("book", "performance").out
    monkeypatch.setenv("TICKERBRIEF_NOW", "2026-03-20T07:00:00-04:00")
    result = book("performance")
    assert result["as_of"] == "2026-02-26"
    assert "ACME: its last price is from Thu 26 Feb, not Thu 19 Mar" in reasons(result)


def test_a_missing_rate_is_named(book):
    book("buy PUB.L 5 --price 250 --date 2026-02-02")
    result = book("performance")
    assert result["periods"]["all"]["return"] is None
    assert reasons(result)[0].endswith("no exchange rate from GBP to USD")


def test_a_move_over_two_sessions_is_not_the_days(book, market):
    del market.listings["ACME"].closes[date(2026, 2, 25)]
    book("buy ACME 1 --price 1000 --date 2026-02-02")
    result = book("performance")
    assert [result["periods"][name]["return"] for name in ("1d", "1w")] == [None, approx(20)]
    assert reasons(result) == ["ACME: a close is missing, so the return for 1d is not known"]
    assert book("show")["day_change"] is None


def test_the_periods_end_on_a_day_that_every_exchange_has_closed(book, market, monkeypatch):
    monkeypatch.setenv("TICKERBRIEF_NOW", "2026-02-27T14:00:00-05:00")
    market.stock("EARLY.L", [100] * 80 + [110, 500], exchange="LSE")
    book("buy EARLY.L 1 --price 100 --date 2026-02-02")
    result = book("performance")
    assert result["as_of"] == "2026-02-26"
    assert (result["periods"]["1d"]["return"], result["periods"]["1d"]["benchmark"]) == approx((10, 1))


def test_entries_after_the_last_close_wait_for_the_next(book, cli):
    assert "The book is empty" in cli("book", "performance").err
    book("buy ACME 1 --price 90")
    assert whole(book)["return"] is None
    assert "no close yet" in cli("book", "performance").out
    book("buy ACME 1 --price 1000 --date 2026-02-02")
    assert whole(book)["return"] == approx(20)
    assert reasons(book("performance")) == [": not counted until the next close: 1 later entry"]


def test_an_unknown_benchmark_is_refused(book, refused):
    book("buy ACME 1 --price 1000 --date 2026-02-02")
    assert "NOPE" in refused("performance --benchmark NOPE")


@pytest.fixture
def lacking(book, market):
    market.stock("PAYS", [50] * 330, dividends={"2025-06-02": 1, "2025-09-02": 1, "2025-12-01": 1, "2026-02-24": 2})
    book("buy PAYS 10 --price 50 --date 2025-06-02")
    return lambda: [(each["ex_date"], each["amount"]) for each in book("performance")["missing_dividends"]]


def test_missing_dividends_are_named_and_added_once_on_request(book, lacking):
    book("buy PAYS 5 --price 50 --date 2026-02-24")
    book("dividend PAYS 8.5 --date 2025-09-20")
    assert lacking() == [("2025-12-01", 10), ("2026-02-24", 20)]
    assert book("show")["dividends"] == 8.5
    assert [len(book("performance --add-dividends")["entries"]) for _ in range(2)] == [2, 0]
    assert (lacking(), book("show")["dividends"], whole(book)["gain"]) == ([], 38.5, approx(38.5))
    assert book("performance")["gaps"] == []


def test_one_total_stands_for_several_dividends_and_each_account_has_its_own(book, lacking):
    book("dividend PAYS 17 --date 2025-12-31")
    book("buy PAYS 3 --price 50 --date 2026-01-05 --account two")
    book("dividend PAYS 20 --date 2026-02-26 --account main")
    assert lacking() == [("2026-02-24", 6)]


def test_a_payment_that_repeats_an_added_dividend_is_queried(book, lacking):
    book("performance --add-dividends")
    book("dividend PAYS 8.5 --date 2025-09-20")
    assert reasons(book("performance")) == ["PAYS: a later dividend may repeat entry 2; if so, run: book void 2"]


def test_an_imported_dividend_replaces_the_one_that_was_added(book, lacking, file):
    book("performance --add-dividends")
    rows = "2026-01-05,Buy,PAYS,1,50,\n2025-09-20,Dividend,PAYS,,,8.5\n"
    for _ in range(2):
        book("import", file(f"Date,Action,Symbol,Quantity,Price,Amount\n{rows}"))
    assert (book("show")["dividends"], book("performance")["gaps"]) == (8.5 + 10 + 20, [])


def test_fees_and_interest_are_part_of_the_return_and_no_money_put_in(book, market, file):
    market.stock("FLAT", [50] * 330)
    rows = ("01-13,Deposit,,,,1000", "01-14,Buy,FLAT,10,50,", "01-20,Interest,,,,30", "01-27,Account fee,,,,10")
    book("import", file("Date,Action,Symbol,Quantity,Price,Amount\n" + "".join(f"2026-{row}\n" for row in rows)))
    assert (whole(book)["gain"], whole(book)["return"]) == (approx(20), approx(2))
    assert book("show")["cash"] == 520


def test_the_page_has_a_chart_follows_entries_and_is_the_same_result_as_the_tool(book, home, market):
    market.etf("QQQ")
    book("buy ACME 1 --price 1000 --date 2026-02-02")
    result, page = book("performance --benchmark QQQ"), home / "reports/book/performance.html"
    assert call_tool(home, "book_performance", benchmark="QQQ").structured_content == result
    book("sell ACME 10 --price 130 --date 2026-02-26")
    assert all(text in page.read_text(encoding="utf-8") for text in ("Money put in", "+30.00%", ">QQQ<"))
    book("void 1 2")
    assert not page.exists()


def test_show_gives_the_day_the_cost_and_the_gain(book, cli):
    book("buy ACME 1 --price 800 --date 2026-02-02")
    book("buy BOLT 20 --price 50 --date 2026-02-02")
    shown = book("show")
    assert [shown[name] for name in ("cost", "day_change", "day_change_percent")] == [1800, 200, 10]
    assert [(each["day_change_percent"], each["unrealised_percent"]) for each in shown["positions"]] == [
        (20, 50),
        (0, 0),
    ]
    assert all(text in cli("book", "show").out for text in ("positions: +200.00 (+10.00%)", "+400.00 (+22.2%)"))


def test_shares_have_no_part_in_a_move_from_before_their_purchase(book):
    book("buy ACME 10 --price 118 --date 2026-02-26")
    book("buy ACME 10 --price 121")
    assert book("show")["day_change"] == 20


@pytest.mark.parametrize("edition", ["weekly", "daily"])
def test_a_weekly_edition_carries_the_same_week(book, cli, home, edition):
    (home / "watchlists/core.yaml").write_text(f"tickers: [BOLT]\nedition: {edition}\n")
    book("buy ACME 1 --price 1000 --date 2026-02-02")
    book("buy BOLT 20 --price 50 --date 2026-02-23")
    assert book("performance")["periods"]["1w"]["return"] == approx(10)
    printed = cli("scan", "--json")
    week = "+10.00% from Thu 19 Feb to Thu 26 Feb, against +1.00% for SPY. Top contributors, in points: ACME +10.00."
    assert [line["text"] for line in printed.json["book_week"]] == [week] * (edition == "weekly")
    assert cli("runs", "replay", printed.json["run"], "--json").out == printed.out
