"""The ledger's arithmetic: from entries and splits to shares, cost, gains and cash. Pure, and in decimals."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from fractions import Fraction

from tickerbrief.domain.figures import major_currency
from tickerbrief.domain.ledger import LedgerEntry, SplitHistory

ZERO = Decimal(0)
# What a missing cost or rate becomes. It spreads through every sum that it enters, so no total is quietly short.
UNKNOWN = Decimal("NaN")
_SMALLEST_SHARE = Decimal("1e-10")
_IN_TRANSIT = ""  # the account of shares that have left one and not reached another

Rate = Callable[[str, date], Decimal]
"""What one major unit of a currency was worth on a day, in the currency of account, or UNKNOWN."""


@dataclass(frozen=True, slots=True)
class Oversale:
    sale: LedgerEntry
    held: Decimal


@dataclass(frozen=True, slots=True)
class Holding:
    quantity: Decimal = ZERO
    cost: Decimal = ZERO  # of the shares still held, fees included
    realised: Decimal = ZERO
    dividends: Decimal = ZERO
    oversales: tuple[Oversale, ...] = ()


@dataclass(frozen=True, slots=True)
class Cash:
    balances: Mapping[str, Decimal]  # by major currency
    brought_in: Decimal  # in the base currency: what was spent with no cash in the book to pay for it
    unconverted: Decimal  # the same, in currencies that had no rate


def in_force(entries: Iterable[LedgerEntry]) -> list[LedgerEntry]:
    """Return the entries left after corrections, in the order recorded. A correction takes its original's place."""
    place_of: dict[int, int] = {}
    standing: dict[int, LedgerEntry] = {}
    for entry in entries:
        place_of[entry.id] = place_of.get(entry.corrects or 0, entry.id)
        standing[place_of[entry.id]] = entry
    return [entry for entry in standing.values() if entry.kind != "void"]


def by_account(entries: Iterable[LedgerEntry]) -> dict[str, list[LedgerEntry]]:
    """Return each account's entries in force, in the order recorded. A rename is in all of them."""
    standing = in_force(entries)
    names = dict.fromkeys(entry.account for entry in standing if entry.kind != "rename")
    return {name: [entry for entry in standing if entry.account == name or entry.kind == "rename"] for name in names}


def entries_behind(symbol: str, entries: Iterable[LedgerEntry]) -> list[LedgerEntry]:
    """Return the entries in force that make up one holding: its own, and those under the symbols that it replaced."""
    standing, until = in_force(entries), {symbol: date.max}
    for rename in sorted((one for one in standing if one.kind == "rename"), key=lambda one: one.day)[::-1]:
        if rename.day <= until.get(rename.symbol, date.min):
            until.setdefault(rename.previous, rename.day)
    return [entry for entry in standing if entry.day <= until.get(entry.symbol, date.min) or entry.previous == symbol]


def lacks_cost(entry: LedgerEntry) -> bool:
    """Return whether the entry brings shares into the book without saying what they cost."""
    is_stated = entry.kind in ("position", "transfer_in")
    return is_stated and bool(entry.quantity) and entry.amount is None and entry.price is None


def in_major_unit(price: Decimal, currency: str) -> Decimal:
    return price if major_currency(currency) == currency else price / 100


def cash_flow(entry: LedgerEntry) -> Decimal:
    """Return the cash that an entry brings in or takes out, in the major unit of its currency."""
    if entry.kind in ("buy", "sell"):
        return _gross(entry) * (1 if entry.kind == "sell" else -1) - (entry.fee or ZERO)
    signs = {"deposit": 1, "dividend": 1, "interest": 1, "withdraw": -1, "fee": -1}
    return (entry.amount or ZERO) * signs.get(entry.kind, 0)


def cash_moved(entry: LedgerEntry) -> tuple[str, Decimal]:
    """Return the currency in which an entry changes its account's cash, and by how much."""
    if entry.settled is None:
        return major_currency(entry.currency), cash_flow(entry)
    return entry.settled_in, entry.settled if entry.kind == "sell" else -entry.settled


def _gross(entry: LedgerEntry) -> Decimal:
    return (entry.quantity or ZERO) * in_major_unit(entry.price or ZERO, entry.currency)


def no_rate(currency: str, day: date) -> Decimal:
    """Return an unknown rate, for counting shares, which needs none."""
    return UNKNOWN


def holdings_from(
    entries: Iterable[LedgerEntry], listings: Mapping[str, SplitHistory], until: date, rate: Rate = no_rate
) -> dict[str, Holding]:
    """Return every symbol's holding at the end of `until`, summed over accounts. A closed one has no quantity."""
    holdings: dict[str, Holding] = {}
    for (_, symbol), holding in account_holdings(entries, listings, until, rate).items():
        holdings[symbol] = _added(holdings[symbol], holding) if symbol in holdings else holding
    return holdings


def account_holdings(
    entries: Iterable[LedgerEntry], listings: Mapping[str, SplitHistory], until: date, rate: Rate = no_rate
) -> dict[tuple[str, str], Holding]:
    """Return the holdings at the end of `until` by account and symbol, each at its own average cost."""
    standing = _in_order(entry for entry in in_force(entries) if entry.symbol)
    # After a change of symbol, a source keeps the whole history under the new one.
    changed = [one for one in standing if one.kind == "rename" and one.quantity == 1 and one.symbol in listings]
    splits = {**{one.previous: listings[one.symbol] for one in changed}, **listings}
    held: dict[tuple[str, str], tuple[Holding, date]] = {}

    def on(when: date, account: str, symbol: str) -> Holding:
        holding, since = held.get((account, symbol), (Holding(), when))
        return replace(holding, quantity=after_splits(holding.quantity, splits.get(symbol), since, when))

    for entry in (entry for entry in standing if entry.day <= until):
        when, symbol, moved = entry.day, entry.symbol, entry.quantity or ZERO
        if entry.kind == "rename":
            for account in [account for account, old in held if old == entry.previous]:
                old = on(when, account, entry.previous)
                renamed = replace(old, quantity=old.quantity * moved // _SMALLEST_SHARE * _SMALLEST_SHARE)
                held[account, entry.previous] = Holding(), when
                held[account, symbol] = _added(on(when, account, symbol), renamed), when
            continue
        before = on(when, entry.account, symbol)
        after = _apply(before, entry, rate(major_currency(entry.currency), when))
        if entry.kind == "transfer_out":
            sent = Holding(moved, _cost_of(moved, before))
            held[_IN_TRANSIT, symbol] = _added(on(when, _IN_TRANSIT, symbol), sent), when
        elif entry.kind == "transfer_in" and moved <= (sent := on(when, _IN_TRANSIT, symbol)).quantity:
            left = sent.quantity - moved
            held[_IN_TRANSIT, symbol] = Holding(left, _cost_of(left, sent)), when
            after = replace(after, cost=before.cost + _cost_of(moved, sent)) if lacks_cost(entry) else after
        held[entry.account, symbol] = after, when
    return {key: on(until, *key) for key in held if key[0] != _IN_TRANSIT}


def _in_order(entries: Iterable[LedgerEntry]) -> list[LedgerEntry]:
    """Return the entries by day. Shares that change accounts within a day leave before they arrive."""
    recorded = list(entries)
    sent = {(entry.symbol, entry.day) for entry in recorded if entry.kind == "transfer_out"}
    senders = {(entry.account, entry.symbol, entry.day) for entry in recorded if entry.kind == "transfer_out"}
    return sorted(
        recorded,
        key=lambda one: (one.day, (one.symbol, one.day) in sent and (one.account, one.symbol, one.day) not in senders),
    )


def _added(one: Holding, other: Holding) -> Holding:
    return Holding(
        one.quantity + other.quantity,
        one.cost + other.cost,
        one.realised + other.realised,
        one.dividends + other.dividends,
        one.oversales + other.oversales,
    )


def after_splits(quantity: Decimal, listing: SplitHistory | None, held_on: date, until: date) -> Decimal:
    """Return what shares held on one day had become by another. A trade on a split's own day is in new shares."""
    for day, ratio in listing.splits if listing else ():
        if held_on < day <= until:
            terms = terms_of(ratio)
            quantity = quantity * terms.numerator / terms.denominator
            quantity -= quantity % _SMALLEST_SHARE
    return quantity


def terms_of(ratio: float) -> Fraction:
    """Return a split's new shares over old. One for three arrives as 0.333…"""
    return Fraction(ratio).limit_denominator(10_000)


def _apply(holding: Holding, entry: LedgerEntry, rate: Decimal) -> Holding:
    quantity, flow = entry.quantity or ZERO, cash_flow(entry) * rate
    if entry.kind == "buy":
        return replace(holding, quantity=holding.quantity + quantity, cost=holding.cost - flow)
    if entry.kind == "dividend":
        return replace(holding, dividends=holding.dividends + flow)
    stated = entry.amount if entry.amount is not None or entry.price is None else _gross(entry)
    if entry.kind == "transfer_in":
        return _added(holding, Holding(quantity, UNKNOWN if stated is None else stated * rate))
    if entry.kind == "position":
        cost = stated * rate if stated is not None and quantity else _cost_of(quantity, holding)
        return replace(holding, quantity=quantity, cost=cost)
    if quantity > holding.quantity:
        oversales = (*holding.oversales, Oversale(entry, holding.quantity))
        return replace(holding, quantity=ZERO, cost=ZERO, realised=UNKNOWN, oversales=oversales)
    left = holding.quantity - quantity
    cost = _cost_of(left, holding)
    gain = ZERO if entry.kind == "transfer_out" else flow - (holding.cost - cost)
    return replace(holding, quantity=left, cost=cost, realised=holding.realised + gain)


def _cost_of(quantity: Decimal, holding: Holding) -> Decimal:
    """Return the cost of so many shares, at the holding's average. Shares beyond those held have no known cost."""
    if not quantity:
        return ZERO
    return holding.cost * quantity / holding.quantity if quantity <= holding.quantity else UNKNOWN


def cash_from(entries: Iterable[LedgerEntry], base: str, rate: Rate) -> Cash:
    """Return the cash, summed over accounts. No account pays for another."""
    accounts = [_account_cash(own, base, rate) for own in by_account(entries).values()]
    balances: dict[str, Decimal] = defaultdict(Decimal)
    for currency, amount in (pair for cash in accounts for pair in cash.balances.items()):
        balances[currency] += amount
    brought_in = sum((cash.brought_in for cash in accounts), ZERO)
    return Cash(dict(balances), brought_in, sum((cash.unconverted for cash in accounts), ZERO))


def _account_cash(recorded: Sequence[LedgerEntry], base: str, rate: Rate) -> Cash:
    """Return one account's cash. A payment draws on its own currency, then the base currency, then outside money.

    People enter a deposit before or after the older trades that it paid for, so both orders are tried, the dated and
    the recorded, and the one that needs less outside money stands.
    """
    dated = sorted(recorded, key=lambda entry: entry.day)
    # Nothing dated before a broker's balance may change it, whenever it was recorded.
    settled = max((place + 1 for place, entry in enumerate(dated) if entry.kind == "balance"), default=0)
    later = {entry.id for entry in dated[settled:]}
    by_date = _pay(dated, base, rate)
    by_record = _pay(dated[:settled] + [entry for entry in recorded if entry.id in later], base, rate)
    return min(by_date, by_record, key=lambda cash: (cash.unconverted, cash.brought_in))


def _pay(entries: Sequence[LedgerEntry], base: str, rate: Rate) -> Cash:
    balances: dict[str, Decimal] = defaultdict(Decimal)
    brought_in = unconverted = ZERO
    for entry in entries:
        currency, flow = cash_moved(entry)
        if entry.kind == "balance":
            balances[currency], brought_in, unconverted = entry.amount or ZERO, ZERO, ZERO
            continue
        short = max(ZERO, -flow - balances[currency])
        balances[currency] += flow + short
        owed = short and short * rate(currency, entry.day)
        if owed.is_nan():
            unconverted += short
        else:
            drawn = min(owed, balances[base])
            balances[base] -= drawn
            brought_in += owed - drawn
    return Cash({currency: amount for currency, amount in balances.items() if amount}, brought_in, unconverted)


def plain(value: Decimal) -> str:
    """Return every digit, with no exponent or trailing zero: 100 or 0.125."""
    return f"{value.normalize():f}"
