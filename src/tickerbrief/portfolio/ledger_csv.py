"""The ledger as CSV, and back: every entry, corrections included."""

import csv
import io
import re
from collections import defaultdict, deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import Any, get_args

from tickerbrief.analysis.ledger import plain
from tickerbrief.domain.errors import InputError, located, quoted
from tickerbrief.domain.ledger import MAIN_ACCOUNT, EntryKind, LedgerEntry
from tickerbrief.portfolio import parsing
from tickerbrief.text.escaping import csv_cell
from tickerbrief.text.notation import Notation, notation_of
from tickerbrief.workspace.importers.figures import with_date_order
from tickerbrief.workspace.importers.rows import DateOrder
from tickerbrief.workspace.symbols import read_symbol

FIGURES = ("quantity", "price", "fee", "amount")
_FIRST_COLUMNS = ("entry", "date", "action", "symbol", *FIGURES, "currency", "corrects")  # every export has these
COLUMNS = (*_FIRST_COLUMNS, "source", "account", "previous", "settled", "settled_in")
_HEADER = re.compile(r"^(?=.*\bentry\b).*\bcorrects\b.*$", re.IGNORECASE | re.MULTILINE)
_NEEDS = {
    "buy": ("symbol", "quantity", "price"),
    "sell": ("symbol", "quantity", "price"),
    "dividend": ("symbol", "amount"),
    "position": ("symbol", "quantity"),
    "transfer_in": ("symbol", "quantity"),
    "transfer_out": ("symbol", "quantity"),
    "rename": ("symbol", "quantity", "previous"),
    "void": ("corrects",),
}


def cells_of(entry: LedgerEntry) -> list[str]:
    figures = ("" if (value := getattr(entry, name)) is None else plain(value) for name in FIGURES)
    first = [
        str(entry.id),
        str(entry.day),
        entry.kind,
        entry.symbol,
        *figures,
        entry.currency,
        str(entry.corrects or ""),
    ]
    settled = "" if entry.settled is None else plain(entry.settled)
    return [*first, entry.source, entry.account, entry.previous, settled, entry.settled_in]


def as_csv(entries: Iterable[LedgerEntry]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([COLUMNS, *(map(csv_cell, cells_of(entry)) for entry in entries)])
    return text.getvalue()


def read_export(text: str, today: date, dates: DateOrder | None = None) -> dict[int, LedgerEntry] | None:
    """Return an export's entries by line, in the order recorded however it was sorted, or None for any other file."""
    header = _HEADER.search(text[:5000])
    if not header:
        return None
    separator, above = max(",;\t|", key=header[0].count), text.count("\n", 0, header.start())
    reader = csv.reader(io.StringIO(text[header.start() :]), delimiter=separator, skipinitialspace=True)
    try:
        table = {
            line: [cell.strip() for cell in row] for line, row in enumerate(reader, above + 1) if "".join(row).strip()
        }
    except csv.Error as error:
        raise InputError(f"The file cannot be read ({error}).", "Look for an unclosed quote.") from None
    names = [name.lower() for name in table.pop(min(table))]
    if missing := [name for name in _FIRST_COLUMNS if name not in names]:
        raise InputError(f"This export has lost its {missing[0]} column.", "Export it again.", line=above + 1)
    rows = {line: dict(zip(names, cells, strict=False)) for line, cells in table.items()}
    notation = notation_of(text, (row.get(name, "") for row in rows.values() for name in FIGURES), separator)
    notation = with_date_order(notation, (row.get("date", "") for row in rows.values()), dates)
    entries = {}
    for line, row in rows.items():
        with located(line=line):
            if any(table[line][len(names) :]):
                raise InputError("The row has more cells than its header.", "Put quotes around a figure with a comma.")
            entries[line] = _entry({name: cell for name, cell in row.items() if cell}, notation, today)
    return dict(sorted(entries.items(), key=lambda pair: pair[1].id))


def _entry(row: Mapping[str, str], notation: Notation, today: date) -> LedgerEntry:
    kind: Any = row.get("action", "").lower()
    if kind not in get_args(EntryKind):
        raise InputError(f"{quoted(kind)} is not an action.", f"Use one of: {', '.join(get_args(EntryKind))}.")
    needs = _NEEDS.get(kind, ("amount", "currency"))
    if missing := [name for name in ("entry", "date", *needs) if name not in row]:
        raise InputError(f"The {kind} has no {missing[0]}.", "Fill it in.")
    if "symbol" in row and "currency" in needs:
        raise InputError(f"A {kind} has no symbol.", "Clear that cell.")
    figures: dict[str, Any] = {
        name: parsing.in_range(notation.number(row[name]), name, may_be_zero=name != "quantity" or kind == "position")
        for name in (*FIGURES, "settled")
        if name in row
    }
    return LedgerEntry(
        int(notation.number(row["entry"])),
        parsing.past_day(notation.day(row["date"]), today),
        kind,
        read_symbol(row["symbol"]) if "symbol" in row else "",
        currency=parsing.read_currency(row["currency"]) if "currency" in row else "",
        corrects=int(notation.number(row["corrects"])) if "corrects" in row else None,
        source=row.get("source", "").lower(),
        account="" if kind == "rename" else parsing.read_account(row.get("account", MAIN_ACCOUNT)),
        previous=read_symbol(row["previous"]) if kind == "rename" else "",
        settled_in=parsing.read_currency(row.get("settled_in", "")) if "settled" in row else "",
        **figures,
    )


def missing_entries(
    ledger: Sequence[LedgerEntry], exported: Mapping[int, LedgerEntry]
) -> tuple[list[LedgerEntry], dict[int, int]]:
    """Return the entries of an export that the ledger lacks, corrections included, and the line of each by its id."""
    unmatched: dict[object, deque[int]] = defaultdict(deque)
    for entry in ledger:
        unmatched[_identity(entry)].append(entry.id)
    corrected = {entry.corrects for entry in ledger}
    id_in_book: dict[int, int] = {}
    new: list[LedgerEntry] = []
    line_of = {}
    for line, row in exported.items():
        if row.id in id_in_book or (row.corrects is not None and row.corrects not in id_in_book):
            cause = f"Entry {row.id} is repeated, or corrects one that does not come before it."
            raise InputError(cause, "Export the book again.", line=line)
        entry = replace(row, id=len(ledger) + len(new) + 1, corrects=id_in_book.get(row.corrects or 0))
        if same := unmatched[_identity(entry)]:
            id_in_book[row.id] = same.popleft()
            continue
        if entry.corrects and entry.corrects in corrected:
            raise InputError(f"The book has another correction of entry {entry.corrects}.", line=line)
        corrected.add(entry.corrects)
        id_in_book[row.id], line_of[entry.id] = entry.id, line
        new.append(entry)
    return new, line_of


def _identity(entry: LedgerEntry) -> object:
    return entry.day, entry.kind, entry.symbol, entry.quantity, entry.price, entry.amount, entry.corrects, entry.account
