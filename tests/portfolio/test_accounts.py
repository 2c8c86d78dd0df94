from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal

from hypothesis import given
from hypothesis import strategies as st

from tickerbrief.analysis.ledger import account_holdings, cash_from, entries_behind, holdings_from
from tickerbrief.domain.ledger import LedgerEntry, SplitHistory

START = date(2026, 1, 5)


def ledger(*rows):
    """Each row is a kind, a symbol and the other fields, a day after the one before."""
    entries = []
    for number, (kind, symbol, more) in enumerate(rows, 1):
        fields = {name: Decimal(value) if isinstance(value, int | float) else value for name, value in more.items()}
        entries.append(LedgerEntry(number, START + timedelta(number), kind, symbol, currency="USD", **fields))
    return entries


def at_par(currency, day):
    return Decimal(1)


def holdings(entries, listings=None):
    found = holdings_from(entries, listings or {}, date.max, at_par)
    return {symbol: (one.quantity, one.cost, one.realised) for symbol, one in found.items() if one.quantity}


def test_a_brokers_word_overrides_only_its_own_account():
    entries = ledger(
        ("deposit", "", {"amount": 900, "account": "a"}),
        ("buy", "ACME", {"quantity": 10, "price": 50, "account": "a"}),
        ("position", "ACME", {"quantity": 3, "amount": 90, "account": "b"}),
        ("balance", "", {"amount": 7, "account": "b"}),
    )
    assert holdings(entries) == {"ACME": (13, 590, 0)}
    assert cash_from(entries, "USD", at_par).balances == {"USD": 407}


def test_a_transfer_moves_no_cash_realises_nothing_and_has_only_the_cost_that_is_stated():
    entries = ledger(
        ("transfer_in", "ACME", {"quantity": 10, "amount": 400}),
        ("transfer_out", "ACME", {"quantity": 4}),
        ("transfer_in", "BOLT", {"quantity": 2}),
    )
    cash, held = cash_from(entries, "USD", at_par), holdings(entries)
    assert (cash.balances, cash.brought_in, held["ACME"], held["BOLT"][1].is_nan()) == ({}, 0, (6, 240, 0), True)


@given(st.integers(1, 100), st.integers(1, 100), st.booleans())
def test_shares_that_change_accounts_keep_their_cost(kept, moved, arrival_recorded_first):
    bought, left, arrived = ledger(
        ("buy", "ACME", {"quantity": kept + moved, "price": 8, "account": "a"}),
        ("transfer_out", "ACME", {"quantity": moved, "account": "a"}),
        ("transfer_in", "ACME", {"quantity": moved, "account": "b"}),
    )
    entries = [bought, replace(arrived, day=left.day), left] if arrival_recorded_first else [bought, left, arrived]
    held = account_holdings(entries, {}, date.max, at_par)
    assert {account: one.cost for (account, _), one in held.items()} == {"a": 8 * kept, "b": 8 * moved}


def test_a_merger_joins_the_buyers_shares_in_every_account_without_its_earlier_splits():
    entries = ledger(
        ("buy", "OLD", {"quantity": 10, "price": 5, "account": "a"}),
        ("buy", "OLD", {"quantity": 4, "price": 5, "account": "b"}),
        ("buy", "NEW", {"quantity": 1, "price": 30, "account": "a"}),
        ("rename", "NEW", {"quantity": 0.5, "previous": "OLD", "account": ""}),
        ("sell", "NEW", {"quantity": 2, "price": 15, "account": "b"}),
        ("buy", "OLD", {"quantity": 1, "price": 9, "account": "a"}),
    )
    listings = {"NEW": SplitHistory("USD", START, date.max, ((entries[2].day, 2.0),))}
    assert holdings(entries, listings) == {"NEW": (6, 80, 10), "OLD": (1, 9, 0)}
    for symbol, whole in holdings(entries, listings).items():
        assert holdings(entries_behind(symbol, entries), listings)[symbol] == whole


def test_after_a_change_of_symbol_the_new_symbols_splits_apply_to_the_old():
    entries = ledger(
        ("buy", "OLD", {"quantity": 10, "price": 5}), ("rename", "NEW", {"quantity": 1, "previous": "OLD"})
    )
    listings = {"NEW": SplitHistory("USD", START, date.max, ((entries[1].day, 2.0),))}
    assert holdings(entries, listings) == {"NEW": (20, 50, 0)}


def test_a_typed_entry_goes_to_the_only_account_that_it_can_be_in(book, refused):
    book("buy BOLT 10 --price 50 --account IRA")
    assert book("buy ACME 1 --price 120")["entries"][0]["account"] == "ira"
    book("buy ACME 5 --price 120 --account joint")
    assert book("sell BOLT 1 --price 50")["entries"][0]["account"] == "ira"
    assert "ira, joint" in refused("sell ACME 1 --price 120")
    assert "the 1 held then in the account ira" in refused("sell ACME 2 --price 120 --account ira")
    assert "The account joint had $0.00" in refused("withdraw 10 --account joint")
    assert "cannot name an account" in refused("deposit 10 --account =1+1")


def test_an_entry_can_be_corrected_into_another_account(book):
    book("buy BOLT 10 --price 50")
    book("correct 1 --account ira")
    assert book("sell BOLT 10 --price 50 --account ira")["held"] == {"BOLT": 0}


def test_a_rename_is_checked_recorded_and_can_be_voided(book, refused):
    book("buy GONE 9 --price 10 --currency USD --date 2026-01-05")
    assert "held no ACME" in refused("rename ACME BOLT")
    assert "NOPE" in refused("rename GONE NOPE")
    assert book("rename GONE BOLT --ratio 2:3")["held"] == {"BOLT": 6, "GONE": 0}
    assert book("void 2")["held"] == {"BOLT": 0}


def test_an_export_keeps_accounts_transfers_and_renames(book, cli, tmp_path, monkeypatch):
    for command in ("transfer in BOLT 9 --cost 90 --account ira", "transfer out BOLT 3", "rename BOLT ACME"):
        book(command)
    (tmp_path / "book.csv").write_text(cli("book", "export").out)
    log = book("log")
    monkeypatch.setenv("TICKERBRIEF_HOME", str(tmp_path / "another"))
    book("import", tmp_path / "book.csv")
    assert book("log") == log
