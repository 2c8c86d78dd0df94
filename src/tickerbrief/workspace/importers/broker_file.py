"""Reading a broker's file for its positions or, if it has none, its history."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal

from tickerbrief.domain.errors import InputError, located
from tickerbrief.text.notation import Notation, is_two_way
from tickerbrief.workspace.importers import figures
from tickerbrief.workspace.importers.columns import Record
from tickerbrief.workspace.importers.layouts import Layouts
from tickerbrief.workspace.importers.records import Contents, contents_of
from tickerbrief.workspace.importers.rows import BrokerFile, CostIs, DateOrder, Money, Row, Skipped
from tickerbrief.workspace.importers.securities import CASH, security_of
from tickerbrief.workspace.importers.sheets import Sheet
from tickerbrief.workspace.importers.transactions import meaning_of, read_transaction, without_round_trips

ASK_COST = "Add --cost each or --cost total, or head the column Cost per share or Total cost."


def read_broker_file(
    sheet: Sheet, layouts: Layouts, *, dates: DateOrder | None = None, cost: CostIs | None = None
) -> BrokerFile:
    """Return what the file says. Raise InputError for a figure that is unreadable, or could mean two things."""
    contents = contents_of(sheet, layouts)
    records = [record for record in contents.records if not record.left_out]
    if not any(record.cells.keys() & {"quantity", "amount"} for record in records):
        raise InputError("The file has no quantities.", "Export positions or trades, with a Quantity column.")
    notation, histories = figures.notation_in(contents, sheet.text, dates), _histories(records, layouts)
    holdings = [record for record in records if record.table not in histories]
    positions = [record for record in holdings if "quantity" in record.cells]
    as_of = _as_of(contents, positions, notation) if positions else None
    # People leave the sign off a fee that they type, so only a broker's signs are relied on.
    is_signed = any(one.layout.account and re.search("[-−(]", one.cells.get("amount", "")) for one in records)

    def read(record: Record) -> Row | str:
        if record.left_out:
            return record.left_out
        if record.table in histories and positions:
            return "a transaction, which the file's positions already include"
        if record.table not in histories and not positions:
            return "not a transaction"
        with located(line=record.line):
            if record.overflows and (meaning_of(record, layouts) or record.cells.keys() & {"quantity", "value"}):
                raise InputError("The row has more cells than its header.", "Put quotes around a value with a comma.")
            if positions:
                return _holding(record, notation, as_of, cost)
            return read_transaction(record, layouts, notation, is_signed=is_signed)

    outcomes = ((record, read(record)) for record in contents.records)
    rows = without_round_trips(
        [Skipped(one.line, one.text, row) if isinstance(row, str) else row for one, row in outcomes]
    )
    order: DateOrder = "day-first" if notation.day_first else "month-first"
    return BrokerFile(
        "positions" if positions else "trades",
        tuple(row for row in rows if isinstance(row, Row)),
        tuple(row for row in rows if isinstance(row, Skipped)),
        tuple(layout.name for layout in contents.layouts),
        next((layout.account for layout in contents.layouts if layout.account), ""),
        as_of,
        next((said.upper() for _, said in _in_titles(contents, "account_currency")), ""),
        order if notation.day_first is not None and any(map(is_two_way, figures.date_cells(records))) else None,
    )


def _histories(records: Sequence[Record], layouts: Layouts) -> set[str]:
    """Return the tables of transactions. With no layout to say so, they name actions, or date their prices."""
    unsaid = [record for record in records if not record.layout.holds]
    tables = {record.table for record in records if record.layout.holds == "trades"}
    tables |= {record.table for record in unsaid if meaning_of(record, layouts) or "trade_price" in record.cells}
    days: dict[str, set[str]] = defaultdict(set)
    for record in unsaid:
        cells = record.cells
        if "price" in cells and not cells.keys() & {"paid", "cost", "unclear_cost", "value", "last_price"}:
            days[record.table] |= {cells["date"]} if "date" in cells else set()
            if cells.keys() & {"trade_date", "action"} or len(days[record.table]) > 1:
                tables.add(record.table)
    return tables


def _holding(record: Record, notation: Notation, as_of: date | None, cost: CostIs | None) -> Row | str:
    security = CASH if record.layout.holds == "cash" else security_of(record)
    if isinstance(security, str):
        return _balance(record, notation) if security == CASH else security
    quantity = figures.number(record, "quantity", notation)
    paid, whole = _costs(record, notation, cost) if quantity else (None, None)
    last_price = figures.money(record, "last_price", notation) or figures.money(record, "price", notation)
    return Row(
        record.line,
        "position",
        replace(security, priced=(as_of, last_price.value) if as_of and last_price else None),
        None if as_of else figures.day(record, notation, "date"),
        quantity,
        paid,
        whole,
        figures.fees(record, notation),
        last_price,
    )


def _costs(record: Record, notation: Notation, cost: CostIs | None) -> tuple[Money | None, Money | None]:
    """Return the cost of one share, and of them all."""
    paid, whole, unclear = (figures.money(record, role, notation) for role in ("paid", "cost", "unclear_cost"))
    if unclear and not (paid or whole or cost) and figures.number(record, "quantity", notation) != 1:
        raise InputError(f"Is the cost of {record.text}, {unclear.value}, per share or in all?", ASK_COST)
    if cost == "each" and not paid:
        return unclear or whole, whole if unclear else None
    if not (whole or unclear) and record.cells.keys() >= {"gain", "value"}:
        value, gain = (figures.number(record, role, notation) or Decimal(0) for role in ("value", "gain"))
        worth = figures.money(record, "value", notation)
        return paid, worth and replace(worth, value=abs(value - gain))
    return paid, whole or (None if paid and not cost else unclear)


def _balance(record: Record, notation: Notation) -> Row:
    """Return cash that the account holds. It has no amount if the file gives none, and is negative if it is owed."""
    role = "quantity" if record.text.startswith("$$") else "value"  # Yahoo's $$CASH has a quantity and no value
    amount, signed = figures.money(record, role, notation), figures.number(record, role, notation)
    return Row(record.line, "balance", amount=amount and replace(amount, value=signed or Decimal(0)))


def _as_of(contents: Contents, positions: Sequence[Record], notation: Notation) -> date | None:
    """Return the file's day: from a title or a footer, or else the latest beside a market price or under "As of"."""
    for line, said in _in_titles(contents, "as_of"):
        with located(line=line):
            if day := notation.day_within(said):
                return day
    priced = all(record.cells.keys() & {"last_price", "price", "value"} for record in positions)
    one_day = priced and len({record.cells.get("date") for record in positions}) == 1
    has_costs = any(record.cells.keys() & {"paid", "cost", "unclear_cost"} for record in positions)
    # Beside a cost, the date of a lone row may as well be that of its purchase.
    roles = ("as_of", "date") if one_day and not (has_costs and len(positions) == 1) else ("as_of",)
    days = []
    for record in positions:
        with located(line=record.line):
            days.append(figures.day(record, notation, *roles))
    return max(filter(None, days), default=None)


def _in_titles(contents: Contents, role: str) -> Iterator[tuple[int, str]]:
    for pattern in dict.fromkeys(pattern for layout in contents.layouts for pattern in layout.titles):
        if role in pattern.groupindex:
            yield from ((line, found[role]) for line, text in contents.titles if (found := pattern.search(text[:500])))
