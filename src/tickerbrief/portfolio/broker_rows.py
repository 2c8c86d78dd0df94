"""From a broker file's rows to ledger entries. Until it is recorded, an entry's id is its line in the file. Pure."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal

from tickerbrief.analysis.ledger import ZERO, in_major_unit
from tickerbrief.domain.errors import InputError, located
from tickerbrief.domain.figures import MAJOR_UNITS, major_currency
from tickerbrief.domain.ledger import LedgerEntry, SplitHistory
from tickerbrief.portfolio import parsing
from tickerbrief.services.book_listings import quoted_unit
from tickerbrief.workspace.importers.rows import Row


def trades_from(
    rows: Sequence[Row], listings: Mapping[str, SplitHistory], base: str, today: date, undated: date | None
) -> list[LedgerEntry]:
    """Return the trades, oldest first. A file that runs newest first does so within each day too."""
    entries = []
    for row in rows:
        with located(line=row.line):
            entries.append(_trade(row, _unit(row, listings) if row.symbol or row.currency else base, today, undated))
    if entries and entries[0].day > entries[-1].day:
        entries.reverse()
    return sorted(entries, key=lambda entry: entry.day)


def positions_from(rows: Sequence[Row], listings: Mapping[str, SplitHistory], as_of: date) -> list[LedgerEntry]:
    """Return a position for each symbol, with its lots and accounts added up."""
    lots: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        lots[row.symbol].append(row)
    entries = []
    for symbol, own in lots.items():
        with located(line=own[0].line):
            entries.append(_position(symbol, own, listings, as_of))
    return entries


def at_stated_prices(
    positions: Sequence[LedgerEntry], rows: Sequence[Row], listings: Mapping[str, SplitHistory]
) -> list[LedgerEntry]:
    """Return the positions at the prices that their file shows, which reveal an old file that has no date."""
    row_of = {row.symbol: row for row in rows}
    return [
        replace(entry, price=row.last_price, currency=_unit(row, listings))
        for entry in positions
        if (row := row_of.get(entry.symbol))
    ]


def _trade(row: Row, unit: str, today: date, undated: date | None) -> LedgerEntry:
    when, is_trade = row.date or undated, row.action in ("buy", "sell")
    if when is None:
        raise InputError("The row has no date.", "Fill it in, or give all such rows one with --date.")
    if is_trade and row.price is None:
        raise InputError(f"The trade in {row.symbol} has no price.", "Fill it in.")
    return LedgerEntry(
        row.line,
        parsing.past_day(when, today),
        "withdraw" if row.action == "fee" else row.action or "buy",
        row.symbol,
        _checked(row.quantity, "quantity"),
        _checked(row.price, "price"),
        _checked(row.fee, "fee"),
        _checked(row.amount and in_major_unit(row.amount, unit if row.currency else ""), "amount"),
        unit if is_trade else major_currency(unit),
    )


def _position(symbol: str, lots: Sequence[Row], listings: Mapping[str, SplitHistory], as_of: date) -> LedgerEntry:
    quantity = parsing.in_range(sum((lot.quantity or ZERO for lot in lots), ZERO), "quantity", may_be_zero=False)
    units = [_unit(lot, listings) for lot in lots]
    costs = [_cost(lot, unit) for lot, unit in zip(lots, units, strict=True)]
    known = None not in costs and len({major_currency(unit) for unit in units}) == 1
    cost = _checked(sum((cost or ZERO for cost in costs), ZERO), "cost") if known else None
    if cost and not units[0] and all(lot.cost is None for lot in lots):
        # These prices may yet turn out to be pence, so they stay a price.
        return LedgerEntry(lots[0].line, as_of, "position", symbol, quantity, price=round(cost / quantity, 10))
    return LedgerEntry(
        lots[0].line, as_of, "position", symbol, quantity, amount=cost, currency=major_currency(units[0])
    )


def _cost(lot: Row, unit: str) -> Decimal | None:
    if lot.price is not None and (lot.cost is None or unit in MAJOR_UNITS):
        return (lot.quantity or ZERO) * in_major_unit(lot.price, unit) + (lot.fee or ZERO)
    return lot.cost and in_major_unit(lot.cost, unit if lot.currency else "")


def _unit(row: Row, listings: Mapping[str, SplitHistory]) -> str:
    return parsing.read_currency(row.currency) if row.currency else quoted_unit(row.symbol, listings)


def _checked(value: Decimal | None, name: str) -> Decimal | None:
    return None if value is None else parsing.in_range(Decimal(f"{value:.18f}").normalize(), name, may_be_zero=True)
