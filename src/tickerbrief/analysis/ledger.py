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


def in_major_unit(price: Decimal, currency: str) -> Decimal:
    return price if major_currency(currency) == currency else price / 100


def cash_flow(entry: LedgerEntry) -> Decimal:
    """Return the cash that an entry brings in or takes out, in the major unit of its currency."""
    if entry.kind in ("buy", "sell"):
        return _gross(entry) * (1 if entry.kind == "sell" else -1) - (entry.fee or ZERO)
    return (entry.amount or ZERO) * {"deposit": 1, "dividend": 1, "withdraw": -1}.get(entry.kind, 0)


def _gross(entry: LedgerEntry) -> Decimal:
    return (entry.quantity or ZERO) * in_major_unit(entry.price or ZERO, entry.currency)


def no_rate(currency: str, day: date) -> Decimal:
    """Return an unknown rate, for counting shares, which needs none."""
    return UNKNOWN


def holdings_from(
    entries: Iterable[LedgerEntry], listings: Mapping[str, SplitHistory], until: date, rate: Rate = no_rate
) -> dict[str, Holding]:
    """Return every symbol's holding at the end of `until`, at average cost. A closed one has no quantity."""
    by_symbol: dict[str, list[LedgerEntry]] = defaultdict(list)
    for entry in sorted(in_force(entries), key=lambda entry: entry.day):
        if entry.symbol and entry.day <= until:
            by_symbol[entry.symbol].append(entry)
    holdings = {}
    for symbol, history in by_symbol.items():
        holding, day, listing = Holding(), history[0].day, listings.get(symbol)
        for entry in history:
            holding = replace(holding, quantity=after_splits(holding.quantity, listing, day, entry.day))
            holding, day = _apply(holding, entry, rate(major_currency(entry.currency), entry.day)), entry.day
        holdings[symbol] = replace(holding, quantity=after_splits(holding.quantity, listing, day, until))
    return holdings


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
    if entry.kind == "position":
        stated = entry.amount if entry.amount is not None or entry.price is None else _gross(entry)
        cost = stated * rate if stated is not None and quantity else _cost_of(quantity, holding)
        return replace(holding, quantity=quantity, cost=cost)
    if quantity > holding.quantity:
        oversales = (*holding.oversales, Oversale(entry, holding.quantity))
        return replace(holding, quantity=ZERO, cost=ZERO, realised=UNKNOWN, oversales=oversales)
    left = holding.quantity - quantity
    cost = _cost_of(left, holding)
    return replace(holding, quantity=left, cost=cost, realised=holding.realised + flow - (holding.cost - cost))


def _cost_of(quantity: Decimal, holding: Holding) -> Decimal:
    """Return the cost of so many shares, at the holding's average. Shares beyond those held have no known cost."""
    if not quantity:
        return ZERO
    return holding.cost * quantity / holding.quantity if quantity <= holding.quantity else UNKNOWN


def cash_from(entries: Iterable[LedgerEntry], base: str, rate: Rate) -> Cash:
    """Return the cash. A payment draws on its own currency, then the base currency, then money from outside the book.

    People enter a deposit before or after the older trades that it paid for, so both orders are tried, the dated and
    the recorded, and the one that needs less outside money stands.
    """
    recorded = in_force(entries)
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
        currency = major_currency(entry.currency)
        if entry.kind == "balance":
            balances[currency], brought_in, unconverted = entry.amount or ZERO, ZERO, ZERO
            continue
        flow = cash_flow(entry)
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
