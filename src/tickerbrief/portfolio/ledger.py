"""The ledger's arithmetic: from entries and splits to shares, cost, gains and cash. Pure, and in decimals."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from fractions import Fraction

from tickerbrief.domain.figures import major_currency
from tickerbrief.domain.ledger import LedgerEntry, Listing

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


def in_force(entries: Iterable[LedgerEntry]) -> list[LedgerEntry]:
    """What stands after corrections, in the order recorded. A correction takes the place of what it corrects."""
    place_of: dict[int, int] = {}
    standing: dict[int, LedgerEntry] = {}
    for entry in entries:
        place_of[entry.id] = place_of[entry.corrects] if entry.corrects else entry.id
        standing[place_of[entry.id]] = entry
    return [entry for entry in standing.values() if entry.kind != "void"]


def in_major_unit(price: Decimal, currency: str) -> Decimal:
    return price if major_currency(currency) == currency else price / 100


def cash_flow(entry: LedgerEntry) -> Decimal:
    """The cash that an entry brings in or takes out, in the major unit of its currency."""
    if entry.kind in ("buy", "sell"):
        gross = (entry.quantity or ZERO) * in_major_unit(entry.price or ZERO, entry.currency)
        return (gross if entry.kind == "sell" else -gross) - (entry.fee or ZERO)
    return (entry.amount or ZERO) * {"deposit": 1, "dividend": 1, "withdraw": -1}.get(entry.kind, 0)


def no_rate(currency: str, day: date) -> Decimal:
    """For counting shares, which needs none."""
    return UNKNOWN


def holdings_from(
    entries: Iterable[LedgerEntry], listings: Mapping[str, Listing], until: date, rate: Rate = no_rate
) -> dict[str, Holding]:
    """Every symbol's holding at the end of `until`, by the average-cost method. Closed ones have no quantity."""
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


def after_splits(quantity: Decimal, listing: Listing | None, held_on: date, until: date) -> Decimal:
    """What shares held on one day had become by another. A trade on a split's own day is already in new shares."""
    for day, ratio in listing.splits if listing else ():
        if held_on < day <= until:
            terms = Fraction(ratio).limit_denominator(10_000)  # one for three arrives as 0.333…
            quantity = quantity * terms.numerator / terms.denominator
            quantity -= quantity % _SMALLEST_SHARE
    return quantity


def _apply(holding: Holding, entry: LedgerEntry, rate: Decimal) -> Holding:
    quantity, flow = entry.quantity or ZERO, cash_flow(entry) * rate
    if entry.kind == "buy":
        return replace(holding, quantity=holding.quantity + quantity, cost=holding.cost - flow)
    if entry.kind == "dividend":
        return replace(holding, dividends=holding.dividends + flow)
    if entry.kind == "position":
        if entry.amount is not None and quantity:
            return replace(holding, quantity=quantity, cost=entry.amount * rate)
        return replace(holding, quantity=quantity, cost=_cost_of(quantity, holding))
    if quantity > holding.quantity:
        oversales = (*holding.oversales, Oversale(entry, holding.quantity))
        return replace(holding, quantity=ZERO, cost=ZERO, realised=UNKNOWN, oversales=oversales)
    left = holding.quantity - quantity
    cost = _cost_of(left, holding)
    return replace(holding, quantity=left, cost=cost, realised=holding.realised + flow - (holding.cost - cost))


def _cost_of(quantity: Decimal, holding: Holding) -> Decimal:
    """Of so many shares, at the holding's average. Shares beyond those held have no known cost."""
    if not quantity:
        return ZERO
    return holding.cost * quantity / holding.quantity if quantity <= holding.quantity else UNKNOWN


def cash_from(entries: Iterable[LedgerEntry], base: str, rate: Rate) -> Cash:
    """A payment draws on its own currency, then on the base currency, then on money from outside the book.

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
    comparable = not (by_date.brought_in + by_record.brought_in).is_nan()
    return by_record if comparable and by_record.brought_in < by_date.brought_in else by_date


def _pay(entries: Sequence[LedgerEntry], base: str, rate: Rate) -> Cash:
    balances: dict[str, Decimal] = defaultdict(Decimal)
    brought_in = ZERO
    for entry in entries:
        currency = major_currency(entry.currency)
        if entry.kind == "balance":
            balances[currency], brought_in = entry.amount or ZERO, ZERO
            continue
        flow = cash_flow(entry)
        short = max(ZERO, -flow - max(ZERO, balances[currency]))
        balances[currency] += flow + short
        if short:
            owed = short * rate(currency, entry.day)
            drawn = ZERO if owed.is_nan() else min(owed, max(ZERO, balances[base]))
            balances[base] -= drawn
            brought_in += owed - drawn
    return Cash({currency: amount for currency, amount in balances.items() if amount}, brought_in)


def plain(value: Decimal) -> str:
    """100 or 0.125: every digit, with no exponent or trailing zero."""
    return f"{value.normalize():f}"
