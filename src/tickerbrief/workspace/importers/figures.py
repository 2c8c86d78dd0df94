"""A record's numbers, sums of money and dates, in the notation that its file shows."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from decimal import Decimal

from tickerbrief.domain.errors import InputError
from tickerbrief.text.notation import Notation, day_orders, notation_of
from tickerbrief.workspace.importers.columns import MONEY, Record
from tickerbrief.workspace.importers.currencies import currency_code
from tickerbrief.workspace.importers.records import Contents
from tickerbrief.workspace.importers.rows import CONVERTED, NOT_PENCE, SOME_DOLLAR, DateOrder, Money

_DATES = ("trade_date", "as_of", "date")


def notation_in(contents: Contents, text: str, dates: DateOrder | None) -> Notation:
    """Return a file's notation. The order of day and month is what its dates prove, else `dates`, else its layout's."""
    records = [record for record in contents.records if not record.left_out]
    numbers = (
        cell
        for record in records
        for role, cell in record.cells.items()
        if (role in ("quantity", "rate") or role.rstrip(" 0123456789") in MONEY) and role not in record.in_prose
    )
    usual = next((layout.dates for layout in contents.layouts if layout.dates), None)
    return with_date_order(notation_of(text, numbers, contents.separator), date_cells(records), dates, usual)


def with_date_order(
    notation: Notation, cells: Iterable[str], dates: DateOrder | None, usual: DateOrder | None = None
) -> Notation:
    """Return the notation, for a file whose dates are `cells`. Raise InputError if one of them contradicts `dates`."""
    proven = set(day_orders(" | ".join(cells)))
    if dates and proven == {dates != "day-first"}:
        raise InputError(f"The file has dates that cannot be {dates}.", "Leave --dates out.")
    order = dates or (None if proven else usual)
    day_first = order == "day-first" if order else proven.pop() if len(proven) == 1 else notation.day_first
    return replace(notation, day_first=day_first, order_hint="Add --dates day-first or --dates month-first.")


def date_cells(records: Sequence[Record]) -> list[str]:
    return [record.cells[role] for record in records for role in _DATES if role in record.cells]


def number(record: Record, role: str, notation: Notation) -> Decimal | None:
    """Return a figure with its sign, or None if its cell is empty. Raise InputError if it is unreadable."""
    if role not in record.cells:
        return None
    used = Notation(".") if role in record.in_prose else notation
    return used.number(re.sub(r"(?<=\d) ?(p|GBp)$", "", record.cells[role]))


def money(record: Record, role: str, notation: Notation) -> Money | None:
    """Return a figure without its sign, in its own currency or else the row's."""
    value, cells = number(record, role, notation), record.cells
    if value is None:
        return None
    own, of_row = cells.get(f"{role} currency", ""), cells.get("currency", "")
    if role.split()[0] in ("amount", "fee"):
        is_converted = record.layout.converts and number(record, "rate", notation) != 1
        of_row = cells.get("amount_currency", CONVERTED if is_converted else of_row)
    elif role == "price" and record.layout.in_pounds:
        of_row = of_row or NOT_PENCE
    return Money(abs(value), currency_code(of_row or own if own in ("", SOME_DOLLAR) else own))


def fees(record: Record, notation: Notation) -> tuple[Money, ...]:
    found = (money(record, role, notation) for role in record.cells if re.fullmatch(r"fee( \d+)?", role))
    return tuple(fee for fee in found if fee)


def day(record: Record, notation: Notation, *roles: str) -> date | None:
    """Return the date in the first of these roles that is filled."""
    return next((notation.day(record.cells[role]) for role in roles if role in record.cells), None)


def traded_at(record: Record, notation: Notation) -> tuple[date, Decimal] | None:
    """Return the day and the price of what may be a trade, if both can be read. A listing is checked against them."""
    with suppress(InputError):
        when, price = day(record, notation, "trade_date", "date"), number(record, "price", notation)
        if when and price:
            return when, abs(price)
    return None
