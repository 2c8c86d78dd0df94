"""What holds for any ledger."""

import random
from datetime import timedelta
from decimal import Decimal

import pytest
from pytest import approx

from tests.histories import SESSION, snapshot_of, walk
from tickerbrief.analysis.book_history import book_history
from tickerbrief.analysis.book_inputs import BookInputs
from tickerbrief.analysis.book_returns import period_return
from tickerbrief.analysis.ledger import cash_from, holdings_from
from tickerbrief.domain.ledger import LedgerEntry

PRICES = {symbol: snapshot_of(walk(seed, 80), symbol) for seed, symbol in enumerate("ABC")}
FIRST = SESSION - timedelta(60)
KINDS = ("buy", "buy", "sell", "deposit", "withdraw", "transfer_in", "transfer_out", "position", "balance", "rename")


def rate(currency, day):
    return Decimal(1) if currency == "USD" else 1 + Decimal(day.day) / 100


def ledger(seed):
    dice, entries = random.Random(seed), [LedgerEntry(1, FIRST, "deposit", amount=Decimal(5000), currency="USD")]
    while len(entries) < 25:
        kind, (symbol, other), size = dice.choice(KINDS), dice.sample("ABC", 2), Decimal(dice.randint(1, 9))
        figures = {"currency": dice.choice(("USD", "EUR")), "account": dice.choice("xy")}
        if kind in ("deposit", "withdraw", "balance"):
            figures["amount"] = 100 * size
        elif kind == "rename":
            figures = {"symbol": symbol, "previous": other, "quantity": Decimal("1.5"), "account": ""}
        else:
            figures |= {"symbol": symbol, "quantity": size, "price": Decimal(dice.randint(90, 110))}
        entry = LedgerEntry(len(entries) + 1, FIRST + timedelta(dice.randrange(61)), kind, **figures)
        if not any(each.oversales for each in holdings_from([*entries, entry], {}, SESSION).values()):
            entries.append(entry)
    return BookInputs(entries, {}, PRICES, rate, "USD")


@pytest.mark.parametrize("seed", range(20))
def test_the_history_ends_on_the_ledgers_value_and_its_gain_is_that_less_what_was_put_in(seed):
    inputs = ledger(seed)
    history = book_history(inputs, FIRST, SESSION)
    held, cash = holdings_from(inputs.entries, {}, SESSION), cash_from(inputs.entries, "USD", rate).balances
    value = sum(float(each.quantity) * PRICES[symbol].bars.close[-1] for symbol, each in held.items())
    value += sum(float(amount * rate(currency, SESSION)) for currency, amount in cash.items())
    assert history.total.value[-1] == approx(value)
    assert period_return(inputs, history, PRICES["A"], None).gain == approx(value - history.total.paid_in.sum())


@pytest.mark.parametrize("seed", range(20))
def test_a_week_gains_the_same_whether_or_not_its_past_is_computed(seed):
    inputs, start = ledger(seed), SESSION - timedelta(7)
    whole, short = (
        period_return(inputs, book_history(inputs, first, SESSION), PRICES["A"], start) for first in (FIRST, start)
    )
    assert (short.time_weighted, short.gain) == approx((whole.time_weighted, whole.gain))
