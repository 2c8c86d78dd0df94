import sqlite3
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal as D

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tickerbrief.analysis.ledger import UNKNOWN, cash_flow, cash_from, holdings_from
from tickerbrief.domain.ledger import LedgerEntry, SplitHistory
from tickerbrief.portfolio.ledger_csv import as_csv, read_export
from tickerbrief.store.ledger import append_entries, load_entries


def on(day):
    return date(2025, 1, 1) + timedelta(day)


def trade(kind, day, quantity, price, fee=0, currency="USD"):
    return LedgerEntry(0, on(day), kind, "ACME", D(quantity), D(price), D(fee), currency=currency)


def cash(kind, day, amount, currency="USD"):
    return LedgerEntry(0, on(day), kind, amount=D(amount), currency=currency)


def numbered(*entries):
    return [replace(entry, id=number) for number, entry in enumerate(entries, 1)]


def rate(currency, day):
    return {"USD": D(1), "GBP": D("1.25") if day < on(5) else D("1.5")}.get(currency, UNKNOWN)


def holding(*entries, splits=()):
    listing = SplitHistory("USD", date.min, date.max, tuple((on(day), ratio) for day, ratio in splits))
    return holdings_from(numbered(*entries), {"ACME": listing}, date.max, rate)["ACME"]


def test_a_sale_realises_its_gain_over_the_average_cost_with_fees():
    held = holding(trade("buy", 0, 10, 100, 5), trade("buy", 1, 10, 120, 5), trade("sell", 2, 5, 130, 2))
    assert (held.quantity, held.cost, held.realised) == (15, D("1657.5"), D("95.5"))


def test_tenths_add_up_exactly():
    held = holding(trade("buy", 0, "0.1", 1), trade("buy", 0, "0.2", 1), trade("sell", 0, "0.3", 1))
    assert (held.quantity, held.cost, held.realised, held.oversales) == (0, 0, 0, ())


@pytest.mark.parametrize(
    ("bought", "ratio", "shares"), [(4, 10, 300), (5, 10, 30), (6, 10, 30), (4, 1 / 3, 10), (4, 1.5, 45)]
)
def test_a_split_changes_only_shares_held_the_night_before_and_never_their_cost(bought, ratio, shares):
    held = holding(trade("buy", bought, 30, 100), splits=[(5, ratio)])
    assert (held.quantity, held.cost) == (shares, 3000)


def test_a_later_purchase_does_not_cover_an_earlier_sale():
    (oversale,) = holding(trade("buy", 9, 10, 1), trade("buy", 0, 3, 1), trade("sell", 5, 4, 1)).oversales
    assert (oversale.sale.id, oversale.held) == (3, 3)


def test_a_correction_keeps_the_place_of_what_it_corrects_within_the_day():
    held = holding(trade("buy", 0, 10, 1), trade("sell", 0, 10, 3), replace(trade("buy", 0, 10, 2), corrects=1))
    assert (held.oversales, held.realised) == ((), 10)


def test_pence_cost_is_converted_at_the_rate_of_the_trade_and_the_gain_includes_the_currency():
    held = holding(trade("buy", 0, 200, 250, 10, "GBp"), trade("sell", 9, 100, 250, 0, "GBp"))
    assert (held.cost, held.realised) == (D("318.75"), D("56.25"))


def test_a_missing_rate_makes_the_cost_unknown_until_the_position_is_closed():
    unknown = trade("buy", 0, 10, 5, currency="CHF")
    assert holding(unknown, trade("buy", 1, 1, 5)).cost.is_nan()
    assert holding(unknown, trade("sell", 1, 10, 5), trade("buy", 2, 1, 5)).cost == 5


@pytest.mark.parametrize(
    ("entries", "balances", "brought_in"),
    [
        ([trade("buy", 0, 10, 10)], {}, 100),
        ([trade("buy", 0, 10, 10), trade("sell", 1, 10, 12)], {"USD": 120}, 100),
        ([trade("buy", 0, 10, 10), cash("deposit", 1, 30)], {"USD": 30}, 100),
        ([cash("deposit", 0, 30), trade("buy", 1, 10, 10)], {}, 70),
        ([cash("deposit", 9, 500), trade("buy", 0, 10, 10)], {"USD": 400}, 0),
        ([trade("buy", 9, 10, 10), cash("deposit", 0, 500)], {"USD": 400}, 0),
        ([cash("balance", 9, 500), trade("buy", 0, 10, 10)], {"USD": 500}, 0),
        (
            [cash("deposit", 0, 500), cash("deposit", 0, 20, "GBP"), trade("buy", 1, 10, 1000, 0, "GBp")],
            {"USD": 400},
            0,
        ),
    ],
)
def test_a_purchase_is_paid_from_cash_and_then_from_outside(entries, balances, brought_in):
    result = cash_from(numbered(*entries), "USD", rate)
    assert (result.balances, result.brought_in) == (balances, brought_in)


figures = st.decimals(D("0.001"), D(5000), places=3)
days = st.integers(0, 30)
trades = st.builds(trade, st.sampled_from(["buy", "buy", "sell"]), days, figures, figures, figures)
ledgers = st.lists(trades | st.builds(cash, st.just("deposit"), days, figures), max_size=8).map(lambda e: numbered(*e))


@given(ledgers)
def test_no_money_appears_or_vanishes(entries):
    result, held = cash_from(entries, "USD", rate), holdings_from(entries, {}, date.max, rate).get("ACME")
    assert all(balance > 0 for balance in result.balances.values())
    assert result.balances.get("USD", 0) - result.brought_in == sum(map(cash_flow, entries))
    if held and not held.oversales:
        assert abs(held.realised - held.cost - sum(cash_flow(entry) for entry in entries if entry.symbol)) < 1e-15


@given(ledgers)
def test_an_export_reads_back_as_the_same_entries(entries):
    assert list(read_export(as_csv(entries), date.max).values()) == entries


@pytest.mark.parametrize(
    "statement",
    [
        "update ledger set quantity = '1'",
        "delete from ledger",
        "insert or replace into ledger select * from ledger",
    ],
)
def test_the_schema_keeps_the_ledger_append_only(workspace, statement):
    entries = numbered(trade("buy", 0, "0.123456789012345678", "1e3"))
    append_entries(workspace.db, entries, workspace.clock())
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        workspace.db.execute(statement)
    assert load_entries(workspace.db) == entries
