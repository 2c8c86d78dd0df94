"""Any importable file as records: its tables, each in the layout that its header shows."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice, pairwise

from tickerbrief.domain.errors import InputError
from tickerbrief.text.notation import SEPARATORS, csv_rows, decimal_marks
from tickerbrief.workspace.importers.columns import MONEY, Header, Record, is_header, known_layout
from tickerbrief.workspace.importers.layouts import Layout, Layouts
from tickerbrief.workspace.importers.plain_lists import nested_records, plain_records
from tickerbrief.workspace.importers.sheets import MAX_ROWS, Line, Sheet, too_long

_NOT_READ = "in a part of the file that is not read"


@dataclass(frozen=True, slots=True)
class Contents:
    records: Sequence[Record]
    titles: Sequence[tuple[int, str]] = ()  # the rows that may speak of the whole file, by line
    separator: str = ""

    @property
    def layouts(self) -> list[Layout]:
        return list(dict.fromkeys(record.layout for record in self.records if record.left_out != _NOT_READ))


def contents_of(sheet: Sheet, layouts: Layouts) -> Contents:
    """Return a file's records. Raise InputError if it has a header, but no column that names a security."""
    if sheet.extension in (".yaml", ".yml", ".json"):
        return Contents(_limited(nested_records(sheet.text, layouts.general)))
    if not (separator := _separator_of(sheet.text, layouts)):
        return Contents(_limited(plain_records(sheet.text, layouts.general)))
    rows = list(sheet.rows(separator))
    records = _with_points(_named(_at_one_level(list(_tabular(rows, layouts)))))
    with_shares = {record.line for record in records if record.cells.keys() & {"quantity", "amount"}}
    titles = [(line, ", ".join(filter(None, row))) for line, row in rows if line not in with_shares]
    return Contents(records, titles, separator)


def _limited(found: Iterator[Record]) -> list[Record]:
    records = list(islice(found, MAX_ROWS + 1))
    if len(records) > MAX_ROWS:
        raise too_long()
    return records


def _separator_of(text: str, layouts: Layouts) -> str:
    """Return the separator that shows the fullest header, or nothing if the file has no header."""

    def fullness(row: list[str]) -> int:
        if known_layout(row, layouts):
            return 100
        if is_header(row, layouts.general, within_table=False):
            return len(Header(0, row, layouts.general).roles)
        return 0

    opening = text[:50_000]
    scores = {
        separator: max((fullness(row[:200]) for _, row in islice(csv_rows(opening, separator), 200)), default=0)
        for separator in SEPARATORS
    }
    best = max(scores, key=lambda separator: scores[separator])
    return best if scores[best] else ""


def _tabular(rows: Sequence[Line], layouts: Layouts) -> Iterator[Record]:
    """Yield the rows of each table. In a broker's file, a table in no known layout may restate the others."""
    general, known = layouts.general, {line: layout for line, row in rows if (layout := known_layout(row, layouts))}
    header, is_read, any_read, last_line = Header(0, [], general), False, False, 0
    for (line, row), (_, after) in pairwise(chain(rows, [(0, [])])):
        stands_apart, last_line = line > last_line + 1 and sum(map(bool, row)) == 1, line
        if line in known or row == header.cells or _opens_table(row, header, general):
            header = Header(line, row, known.get(line, general))
            is_read = line in known if known else header.names_securities
            any_read |= is_read
        elif stands_apart and len(after) > 1 and is_header(after, general, within_table=True):
            continue  # the next table's title, which may be a word such as IRA
        elif is_read and not _in_other_section(row, header):
            yield header.record(line, row)
        elif known and header.line:
            yield Record(line, {}, next(filter(None, row)), general, left_out=_NOT_READ)
    if not any_read:
        hint = "Export it again with one, headed Symbol, Ticker or ISIN, or describe its layout: see docs/importing.md."
        raise InputError("The table has no column of symbols.", hint, line=header.line)


def _opens_table(row: Sequence[str], above: Header, general: Layout) -> bool:
    return is_header(row, general, within_table=above.names_securities)


def _in_other_section(row: Sequence[str], header: Header) -> bool:
    """In a statement of sections, each row begins with its section's name, and the header's second cell says so."""
    return [cell.lower() for cell in header.cells[1:2]] == ["header"] and row[0].lower() != header.cells[0].lower()


def _at_one_level(records: Sequence[Record]) -> list[Record]:
    """Leave out the fills of an order and the lots of a position, where the order or the position is there too."""

    def rank(record: Record) -> int:
        details, said = record.layout.details, record.cells.get("detail")
        return next((at for at, level in enumerate(details) if not said or level.fullmatch(said)), len(details))

    def group(record: Record) -> object:
        return record.layout, record.cells.get("symbol")

    ranks: dict[object, set[int]] = defaultdict(set)
    for record in records:
        if not record.left_out and rank(record) < len(record.layout.details):
            ranks[group(record)].add(rank(record))
    return [
        replace(record, left_out="restates what another row gives")
        if record.layout.details and not record.left_out and rank(record) != min(ranks[group(record)], default=-1)
        else record
        for record in records
    ]


def _with_points(records: Sequence[Record]) -> Sequence[Record]:
    """Return the records with a decimal point in each figure that was found within a text.

    These have a notation of their own, since a spreadsheet rewrites only the cells that are numbers.
    """
    found = [{role: one.cells[role] for role in one.in_prose & {"quantity", *MONEY}} for one in records]
    if decimal_marks(text for figures in found for text in figures.values()) != {","}:
        return records
    swap = str.maketrans(".,", ",.")
    return [
        replace(one, cells=dict(one.cells) | {role: text.translate(swap) for role, text in figures.items()})
        for one, figures in zip(records, found, strict=True)
    ]


def _named(records: Sequence[Record]) -> list[Record]:
    """Return the records with what a table of names says of each symbol, and without that table."""
    described: dict[str, list[dict[str, str]]] = defaultdict(list)
    for record in records:
        if record.layout.holds == "names":
            said = {role: record.cells[role] for role in ("name", "isin", "exchange") if role in record.cells}
            for symbol in re.split(r", *", record.cells.get("symbol", "")):  # with its former symbols
                described[symbol].append(said)
    return [
        replace(record, cells=found[0] | dict(record.cells))
        if len(found := described.get(record.cells.get("symbol", "?"), [])) == 1
        else record
        for record in records
        if record.layout.holds != "names"
    ]
