from datetime import date
from decimal import Decimal

import pytest

from tests.portfolio.broker_files import FIDELITY_POSITIONS, SCHWAB_POSITIONS, SCHWAB_TRADES, TRADING_212
from tickerbrief.domain.ledger import LedgerEntry
from tickerbrief.store.ledger import append_entries, load_entries
from tickerbrief.workspace.home import open_workspace

SCHWAB = {"BOLT": (10, 400), "ACME": (5, 450)}


@pytest.fixture
def imported_before_accounts(home, market):
    """Records entries as an import did when there was one account. Each is a day, a kind, a symbol and figures."""

    def record(source, *rows):
        with open_workspace(home) as workspace:
            entries = [
                LedgerEntry(
                    number,
                    date.fromisoformat(f"2026-{day}"),
                    kind,
                    symbol,
                    **{"currency": "USD", "source": f"file-{source}"}
                    | {name: value if isinstance(value, str) else Decimal(value) for name, value in more.items()},
                )
                for number, (day, kind, symbol, more) in enumerate(rows, len(load_entries(workspace.db)) + 1)
            ]
            append_entries(workspace.db, entries, workspace.clock())

    return record


@pytest.fixture
def old_schwab(imported_before_accounts):
    imported_before_accounts(
        "a",
        ("02-12", "position", "BOLT", {"quantity": 10, "amount": 400}),
        ("02-12", "position", "ACME", {"quantity": 5, "amount": 450}),
        ("02-12", "balance", "", {"amount": 250}),
    )


def later(positions):
    return positions.replace("02/12/2026", "02/24/2026")


def test_the_book_is_the_sum_of_its_brokers_and_a_file_reconciles_only_its_own(book, file, held):
    for text in (SCHWAB_POSITIONS, FIDELITY_POSITIONS, SCHWAB_POSITIONS):
        last = book("import", file(text))
    assert (last["entries"], held(), book("show")["cash"]) == ([], {"BOLT": (17, 715), "ACME": (5, 450)}, 280)
    book("import", file(later(SCHWAB_POSITIONS).replace("BOLT INC,10", "BOLT INC,0")))
    assert held() == {"BOLT": (7, 315), "ACME": (5, 450)}


def test_a_named_account_keeps_the_same_holdings_apart(book, file, held):
    book("import", file(FIDELITY_POSITIONS))
    book("import --account IRA", file(FIDELITY_POSITIONS))
    assert held() == {"BOLT": (14, 630)}


def test_a_file_with_nothing_in_common_closes_nothing_unasked_and_the_first_file_reopens(book, refused, file, held):
    first, second = "Symbol,Quantity,Cost Basis\nBOLT,10,400\n", "Symbol,Quantity,Cost Basis\nACME,2,200\n"
    book("import", file(first))
    assert "--account NAME" in refused("import", file(second))
    book("import --account main", file(second))
    assert held() == {"ACME": (2, 200)}
    book("import --account main", file(first))
    assert held() == {"BOLT": (10, 400)}


@pytest.mark.parametrize("options", ["", "--account brokerage"])
def test_old_positions_are_not_doubled_by_the_same_file(book, file, held, old_schwab, options):
    result = book(f"import {options}", file(SCHWAB_POSITIONS))
    assert (result["entries"], len(result["corrections"]), held(), book("show")["cash"]) == ([], 3, SCHWAB, 250)
    assert book(f"import {options}", file(SCHWAB_POSITIONS))["corrections"] == []


def test_old_positions_are_replaced_by_their_brokers_next_file(book, file, held, old_schwab):
    book("import", file(later(SCHWAB_POSITIONS).replace("ACME INC,5", "ACME INC,0").replace("$250.00", "$700.00")))
    assert (held(), book("show")["cash"]) == ({"BOLT": (10, 400)}, 700)


def test_shares_that_may_be_the_old_ones_are_asked_about(book, refused, file, held, old_schwab):
    assert "--account fidelity" in refused("import", file(FIDELITY_POSITIONS))
    book("import --account fidelity", file(FIDELITY_POSITIONS))
    book("import", file(SCHWAB_POSITIONS))
    assert held() == SCHWAB | {"BOLT": (17, 715)}


def test_holdings_that_another_brokers_file_once_closed_are_reopened(
    book, file, held, old_schwab, imported_before_accounts
):
    closed = [("02-20", "position", symbol, {"quantity": 0}) for symbol in SCHWAB]
    imported_before_accounts("b", ("02-20", "position", "GONE", {"quantity": 1, "amount": 9}), *closed)
    book("import", file(SCHWAB_POSITIONS))
    assert held() == SCHWAB | {"GONE": (1, 9)}


def test_old_positions_that_lacked_their_date_get_it(book, file, held, imported_before_accounts):
    imported_before_accounts("a", ("02-26", "position", "ACME", {"quantity": 3, "amount": 2700}))
    book(
        "import", file("CurrencyPrimary,Symbol,ReportDate,Quantity,MarkPrice,CostBasisMoney\nUSD,ACME,20260130,3,,2700")
    )
    assert held() == {"ACME": (30, 2700)}


def test_old_trades_are_not_doubled_and_what_was_misread_is_mended(book, abroad, file, held, imported_before_accounts):
    imported_before_accounts(
        "a",
        ("01-05", "deposit", "", {"amount": 1000}),
        ("01-13", "buy", "BOLT", {"quantity": 5, "price": 20, "currency": "EUR"}),
        ("01-14", "buy", "PUB", {"quantity": 100, "price": 250, "currency": "EUR"}),
        ("02-03", "dividend", "PUB", {"amount": 2}),
    )
    assert book("import", file(TRADING_212))["entries"] == []
    assert (held(), book("show")["cash"]) == ({"BOLT.DE": (5, 125), "PUB.L": (100, 502.5)}, 625)
    assert book("import", file(TRADING_212))["corrections"] == []


def test_a_later_file_can_sell_what_an_old_one_bought(book, file, held, imported_before_accounts):
    imported_before_accounts("a", ("01-13", "buy", "BOLT", {"quantity": 10, "price": 50}))
    book("import", file(SCHWAB_TRADES.splitlines()[0] + "\n02/13/2026,Sell,BOLT,BOLT INC,4,$50.00,,$200.00\n"))
    assert held() == {"BOLT": (6, 300)}


def test_old_positions_are_not_doubled_by_the_trades_behind_them(book, file, held, old_schwab):
    book("import", file(SCHWAB_TRADES.splitlines()[0] + "\n01/13/2026,Buy,BOLT,BOLT INC,10,$40.00,,-$400.00\n"))
    assert held() == SCHWAB


def test_typed_trades_are_not_doubled_by_their_brokers_files(book, file, held):
    book("deposit 1000 --date 2026-01-06")
    book("buy BOLT 10 --price 50 --date 2026-02-02")
    book("buy ACME 1 --price 100 --date 2026-02-10")
    book("import", file(SCHWAB_TRADES))
    assert (held(), book("show")["cash"]) == ({"BOLT": (6, 300), "ACME": (1, 100)}, 501.7)


def test_the_same_deposit_at_two_brokers_counts_twice(book, file, imported_before_accounts):
    imported_before_accounts("a", ("01-06", "deposit", "", {"amount": 1000}))
    book("import", file(SCHWAB_TRADES))
    assert book("show")["cash"] == 1501.7


def test_a_history_that_is_listed_again_under_a_new_symbol_is_not_doubled(book, file, held):
    book("import", file(SCHWAB_TRADES.replace(",BOLT,", ",OLD,")))
    book("rename OLD BOLT --date 2026-02-10")
    assert (book("import", file(SCHWAB_TRADES))["entries"], held()) == ([], {"BOLT": (6, 300)})


def test_a_typed_sale_moves_with_the_old_purchase_that_it_sold(book, file, held, imported_before_accounts):
    imported_before_accounts("a", ("01-13", "buy", "BOLT", {"quantity": 10, "price": 50}))
    book("sell BOLT 4 --price 50 --date 2026-02-02")
    book("import", file(SCHWAB_TRADES.splitlines()[0] + "\n01/13/2026,Buy,BOLT,BOLT INC,10,$50.00,,-$500.00\n"))
    assert held() == {"BOLT": (6, 300)}


def test_old_trades_move_with_the_old_positions_that_include_them(book, file, held, imported_before_accounts):
    imported_before_accounts("a", ("01-13", "buy", "BOLT", {"quantity": 3, "price": 50}))
    imported_before_accounts("b", ("02-12", "position", "BOLT", {"quantity": 10, "amount": 400}))
    book("import", file(SCHWAB_TRADES.splitlines()[0] + "\n01/13/2026,Buy,BOLT,BOLT INC,3,$50.00,,-$150.00\n"))
    assert held() == {"BOLT": (10, 400)}


def test_two_brokers_old_trades_in_one_symbol_are_each_counted_once(book, file, held, imported_before_accounts):
    imported_before_accounts("a", ("01-13", "buy", "BOLT", {"quantity": 3, "price": 50}))
    imported_before_accounts(
        "b",
        ("01-14", "buy", "BOLT", {"quantity": 5, "price": 50}),
        ("01-15", "sell", "BOLT", {"quantity": 1, "price": 50}),
    )
    header = "Date,Action,Symbol,Quantity,Price\n"
    book("import --account a", file(header + "2026-01-13,Buy,BOLT,3,50\n"))
    book("import --account b", file(header + "2026-01-14,Buy,BOLT,5,50\n2026-01-15,Sell,BOLT,1,50\n"))
    assert held() == {"BOLT": (7, 350)}


def test_as_many_typed_shares_are_not_taken_for_a_named_accounts(book, file):
    book("buy BOLT 10 --price 50 --date 2026-01-13")
    book("import --account ira", file("Symbol,Quantity\nBOLT,10\n"))
    assert book("show")["positions"][0]["quantity"] == 20
