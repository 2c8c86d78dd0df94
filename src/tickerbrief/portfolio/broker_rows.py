"""From a broker file's rows to ledger entries. Until it is recorded, an entry's id is its line in the file. Pure."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal

from tickerbrief.analysis.ledger import ZERO, in_major_unit, plain
from tickerbrief.domain.errors import InputError, located
from tickerbrief.domain.figures import MAJOR_UNITS, major_currency
from tickerbrief.domain.ledger import LedgerEntry, SplitHistory
from tickerbrief.portfolio import parsing
from tickerbrief.services.book_listings import FAR_FROM_CLOSE, quoted_unit
from tickerbrief.workspace.importers.rows import CONVERTED, NOT_PENCE, SOME_DOLLAR, Money, Row

_CENT = Decimal("0.01")
# How far fees that a file does not list may take a trade's amount from its shares times their price.
_FEES_SHARE, _FEES_LEAST = Decimal("0.03"), Decimal(25)
_ASK_CURRENCY = "If the file's amounts are in another currency than its prices, name it with --currency."


@dataclass(frozen=True, slots=True)
class Context:
    """What is needed beside a row to know the currency of its figures."""

    listings: Mapping[str, SplitHistory]
    close: Callable[[str, date], Decimal | None]  # as quoted, in that day's shares
    base: str
    account_currency: str = ""  # if the reader or the file has said


def symbol_in(row: Row) -> str:
    return row.security.symbol if row.security else ""


def trades_from(rows: Sequence[Row], context: Context, today: date, undated: date | None) -> list[LedgerEntry]:
    """Return the transactions, oldest first. A file that runs newest first does so within each day too."""
    context = replace(context, account_currency=context.account_currency or _account_currency(rows, context))
    entries = []
    for row in rows:
        with located(line=row.line):
            if (when := row.date or undated) is None:
                raise InputError("The row has no date.", "Fill it in, or give all such rows one with --date.")
            entry = LedgerEntry(row.line, parsing.past_day(when, today), row.action, symbol_in(row))
            entries += _trade(entry, row, context) if row.action in ("buy", "sell") else [_other(entry, row, context)]
    if entries and entries[0].day > entries[-1].day:
        entries.reverse()
    return sorted(entries, key=lambda entry: entry.day)


def positions_from(rows: Sequence[Row], context: Context, as_of: date) -> list[LedgerEntry]:
    """Return a position for each symbol, with its lots added up, and then the cash if the file values all of it."""
    lots: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        lots[symbol_in(row)].append(row)
    cash, entries = lots.pop("", []), []
    for symbol, own in lots.items():
        with located(line=own[0].line):
            entries.append(_position(LedgerEntry(own[0].line, as_of, "position", symbol), own, context))
    held_in = {major_currency(entry.currency) for entry in entries} - {""}
    usual = context.account_currency or (held_in.pop() if len(held_in) == 1 else context.base)
    balances: dict[str, Decimal] = defaultdict(Decimal)
    for amount in (row.amount for row in cash if row.amount and all(each.amount for each in cash)):
        unit = _unit(amount, usual)
        balances[major_currency(unit)] += in_major_unit(amount.value, unit)
    # The book's cash is never negative.
    stated = ((currency, _checked(max(amount, ZERO), "cash")) for currency, amount in balances.items())
    return entries + [LedgerEntry(0, as_of, "balance", amount=amount, currency=currency) for currency, amount in stated]


def at_stated_prices(positions: Sequence[LedgerEntry], rows: Sequence[Row], context: Context) -> list[LedgerEntry]:
    """Return the positions at the prices that their file shows, which reveal an old file that has no date."""
    shown = {symbol_in(row): row.last_price for row in rows if row.security}
    return [
        replace(entry, price=price.value, currency=_price_unit(price, entry.symbol, entry.day, context))
        if (price := shown[entry.symbol])
        else replace(entry, price=None)
        for entry in positions
        if entry.symbol in shown
    ]


def _unit(money: Money, usual: str) -> str:
    """Return the figure's currency, which is `usual` if the file leaves it open."""
    if money.currency == SOME_DOLLAR:
        return usual if usual in parsing.DOLLARS else "USD"
    return parsing.read_currency(money.currency) if money.currency not in ("", CONVERTED, NOT_PENCE) else usual


def _price_unit(price: Money, symbol: str, when: date, context: Context) -> str:
    """Return the unit of a market price. Between pounds and pence, a close a hundred times away settles it."""
    quoted = quoted_unit(symbol, context.listings)
    if price.currency == NOT_PENCE:
        return major_currency(quoted) or ("GBP" if symbol.endswith(".L") else "")
    unit = _unit(price, quoted)
    if quoted in MAJOR_UNITS and major_currency(unit) == major_currency(quoted) and price.currency not in MAJOR_UNITS:
        close = context.close(symbol, when)
        for fitting, scale in ((quoted, 1), (major_currency(quoted), 100)):
            if close and 1 / FAR_FROM_CLOSE < price.value * scale / close < FAR_FROM_CLOSE:
                return fitting
    return unit


def _account_currency(rows: Sequence[Row], context: Context) -> str:
    """Return the currency of converted amounts: that of the payments in, or of the trades that were not converted."""
    if not any(row.amount and row.amount.currency == CONVERTED for row in rows):
        return ""
    stated = {row.amount.currency for row in rows if row.amount and not row.security} - {CONVERTED, ""}
    at_par = {
        major_currency(_unit(row.price, quoted_unit(symbol_in(row), context.listings)))
        for row in rows
        if row.price and row.amount and row.quantity and abs(row.quantity * row.price.value - row.amount.value) <= _CENT
    } - {""}
    if len(shown := stated or at_par) != 1:
        raise InputError("The file does not say which currency its amounts are in.", "Add --currency CODE.")
    return shown.pop()


def _trade(entry: LedgerEntry, row: Row, context: Context) -> list[LedgerEntry]:
    """Return the trade, then any fee that was paid in a currency with no rate in the row."""
    quantity, sign = row.quantity or ZERO, 1 if row.action == "buy" else -1
    is_stated = row.price and (row.price.value or not (row.amount and row.amount.value))
    price = row.price if row.price and is_stated else _price_from_amount(row, sign, context)
    unit = _price_unit(price, entry.symbol, entry.day, context)
    major, gross = major_currency(unit), quantity * in_major_unit(price.value, unit)
    paid = row.amount and row.amount.value and _cash(row.amount, context.account_currency or major)
    fees: dict[str, Decimal] = defaultdict(Decimal)
    for fee in (_cash(each, paid.currency if paid else major) for each in row.fees):
        fees[fee.currency] += fee.value
    own = fees.pop(major, None)
    entry = replace(entry, quantity=_checked(quantity, "quantity"), price=_checked(price.value, "price"), currency=unit)
    if paid and major and paid.currency != major:
        abroad = fees.get(paid.currency, ZERO)
        if abroad and (net := paid.value - sign * abroad) > 0:
            own = (own or ZERO) + round(abroad * (gross + sign * (own or ZERO)) / net, 2)
        settled = _checked(paid.value, "amount")
        return [replace(entry, fee=_checked(own, "fee"), settled=settled, settled_in=paid.currency)]
    if paid and major:
        own = _with_unlisted_fees(own, gross, sign * (paid.value - gross), unit, paid.value)
    apart = [
        LedgerEntry(entry.id, entry.day, "fee", amount=_checked(amount, "fee"), currency=currency)
        for currency, amount in fees.items()
        if amount
    ]
    return [replace(entry, fee=_checked(own, "fee")), *apart]


def _with_unlisted_fees(
    listed: Decimal | None, gross: Decimal, beyond: Decimal, unit: str, paid: Decimal
) -> Decimal | None:
    """Return a trade's fees, given what its amount has `beyond` its shares. Raise InputError if no fee explains it."""
    room = max(gross * _FEES_SHARE, _FEES_LEAST) + (listed or ZERO)
    if abs(beyond) <= room:
        return round(beyond, 2) if beyond - (listed or ZERO) >= _CENT else listed
    if unit in MAJOR_UNITS and abs(paid / 100 - gross) <= room:  # the amount is in pence too
        return listed
    cause = f"The shares come to {plain(round(gross, 2))} {major_currency(unit)}, but the amount is {plain(paid)}."
    raise InputError(cause, f"Check the row. {_ASK_CURRENCY}")


def _price_from_amount(row: Row, sign: int, context: Context) -> Money:
    if not (row.amount and row.amount.value and row.quantity):
        raise InputError(f"The trade in {symbol_in(row)} has no price.", "Fill it in.")
    paid = _cash(row.amount, context.account_currency or major_currency(quoted_unit(symbol_in(row), context.listings)))
    fees = [_cash(fee, paid.currency) for fee in row.fees]
    net = paid.value - sign * sum((fee.value for fee in fees if fee.currency == paid.currency), ZERO)
    return Money(round(net / row.quantity, 10), paid.currency)


def _cash(money: Money, usual: str) -> Money:
    """Return a sum in the major unit of its currency."""
    unit = _unit(money, usual)
    return Money(in_major_unit(money.value, unit), major_currency(unit))


def _other(entry: LedgerEntry, row: Row, context: Context) -> LedgerEntry:
    """Return a payment, or shares moved in or out."""
    if row.quantity:
        cost = _cost(row, context)
        return replace(
            entry,
            quantity=_checked(row.quantity, "quantity"),
            amount=_checked(cost.value, "cost") if cost else None,
            currency=cost.currency if cost else _major_of(entry.symbol, context),
        )
    usual = context.account_currency or (_major_of(entry.symbol, context) if entry.symbol else context.base)
    paid = _cash(row.amount or Money(ZERO), usual)
    return replace(entry, amount=_checked(paid.value, "amount"), currency=paid.currency)


def _position(entry: LedgerEntry, lots: Sequence[Row], context: Context) -> LedgerEntry:
    quantity = parsing.in_range(sum((lot.quantity or ZERO for lot in lots), ZERO), "quantity", may_be_zero=False)
    costs = [cost for lot in lots if (cost := _cost(lot, context))]
    if len(costs) < len(lots) or len({cost.currency for cost in costs}) > 1:
        return replace(entry, quantity=quantity, currency=_major_of(entry.symbol, context))
    whole = _checked(sum((cost.value for cost in costs), ZERO), "cost")
    if whole and not costs[0].currency and all(lot.amount is None for lot in lots):
        # These prices may yet turn out to be pence, so they stay a price.
        return replace(entry, quantity=quantity, price=round(whole / quantity, 10))
    return replace(entry, quantity=quantity, amount=whole, currency=costs[0].currency)


def _cost(lot: Row, context: Context) -> Money | None:
    """Return the whole cost, in a major unit. A total beside a price in pence may be in either, so the price counts."""
    quoted = quoted_unit(symbol_in(lot), context.listings)
    unit = _unit(lot.price, quoted) if lot.price else ""
    if lot.price and (lot.amount is None or (unit in MAJOR_UNITS and lot.amount.currency in ("", unit))):
        major = major_currency(unit)
        fees = sum((fee.value for each in lot.fees if (fee := _cash(each, major)).currency == major), ZERO)
        return Money((lot.quantity or ZERO) * in_major_unit(lot.price.value, unit) + fees, major)
    return lot.amount and _cash(lot.amount, context.account_currency or major_currency(quoted))


def _major_of(symbol: str, context: Context) -> str:
    return major_currency(quoted_unit(symbol, context.listings))


def _checked(value: Decimal | None, name: str) -> Decimal | None:
    return None if value is None else parsing.in_range(Decimal(f"{value:.18f}").normalize(), name, may_be_zero=True)
