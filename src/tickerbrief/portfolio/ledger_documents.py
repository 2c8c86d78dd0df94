"""The ledger, recorded entries and imports as documents."""

from collections.abc import Sequence

from tickerbrief.domain.document import Document, Table
from tickerbrief.domain.figures import count, day, listed
from tickerbrief.domain.ledger import MAIN_ACCOUNT, LedgerEntry
from tickerbrief.portfolio.book_documents import report, table
from tickerbrief.portfolio.importing import Imported
from tickerbrief.portfolio.ledger_csv import COLUMNS, FIGURES, cells_of
from tickerbrief.portfolio.recording import Recorded
from tickerbrief.text.escaping import clip

_IMPORTS_SHOWN = 50


def _ledger_table(entries: Sequence[LedgerEntry]) -> Table:
    """Return the entries as a table, without the columns that none of them uses."""
    notes: dict[int, str] = {}
    for entry in entries:
        if entry.corrects:
            does, done = ("cancels", "cancelled") if entry.kind == "void" else ("replaces", "replaced")
            notes |= {entry.id: f"{does} {entry.corrects}", entry.corrects: f"{done} by {entry.id}"}
    names = [*(name for name in COLUMNS if name not in ("corrects", "source", "settled_in")), "note"]
    rows = []
    for entry in entries:
        cells = dict(zip(COLUMNS, cells_of(entry), strict=True), note=notes.get(entry.id, ""))
        cells["settled"] = f"{cells['settled']} {entry.settled_in}".strip()
        rows.append([cells[name] for name in names])
    used = [place for place in range(len(names)) if any(row[place] for row in rows)]
    if all(entry.account == MAIN_ACCOUNT for entry in entries):
        used = [place for place in used if names[place] != "account"]
    words = [at for at, place in enumerate(used) if names[place] not in ("entry", *FIGURES)]
    return table([names[place].title() for place in used], [[row[place] for place in used] for row in rows], words)


def log_document(entries: Sequence[LedgerEntry]) -> Document:
    return report(f"The ledger has {count(len(entries), 'entry', 'entries')}.", tables=[_ledger_table(entries)])


def recorded_document(result: Recorded) -> Document:
    title = f"Recorded {count(len(result.entries), 'entry', 'entries')}."
    if held := [
        f"{shares.normalize():,f} {symbol}" if shares else f"no {symbol}" for symbol, shares in result.held.items()
    ]:
        title += f" The book now holds {listed(held)}."
    return report(title, tables=[_ledger_table(result.entries)], gaps=result.gaps)


def imported_document(result: Imported) -> Document:
    entries = count(len(result.entries), "entry", "entries")
    title = f"Recorded {entries}" if result.entries else "Nothing new" if result.corrections else "Nothing changed"
    if result.dry_run:
        title = f"Dry run, so nothing was written: {entries} would be recorded"
    title += f"; the book already had {count(result.already_there, 'row')}." if result.already_there else "."
    closed = [entry for entry in result.entries if result.kind == "positions" and entry.quantity == 0]
    notes = []
    if result.read_as:
        notes.append(f"Listings: {listed([f'{clip(said, 30)} is {to}' for said, to in result.read_as.items()], 30)}.")
    verb, voided = "would be" if result.dry_run else "now", sum(each.kind == "void" for each in result.corrections)
    if moved := len(result.corrections) - voided:
        older = count(moved, "older entry", "older entries")
        notes.append(f"The same shares or cash as the file's, so {verb} in the account {result.account}: {older}.")
    if voided:
        notes.append(
            f"Paid in the file, so {verb} cancelled: {count(voided, 'dividend')} added from the source's list."
        )
    if len(result.entries) > _IMPORTS_SHOWN:
        notes.append(f"These are the first {_IMPORTS_SHOWN} entries; --json lists them all.")
    if closed and not result.dry_run:
        notes.append(
            f"Closed, since the file does not list them: {listed([entry.symbol for entry in closed], 20)}. If they are"
            f" held elsewhere, run: book void {' '.join(str(entry.id) for entry in closed)}"
        )
    by_reason: dict[str, list[str]] = {}
    for each in result.skipped:
        by_reason.setdefault(each.reason, []).append(f"{clip(each.text, 24)} ({each.line})")
    skipped = [(reason, listed(rows, 8)) for reason, rows in by_reason.items()]
    unread = table(("Why", "Row (line)"), skipped, (0, 1), "Skipped")
    tables = [_ledger_table(result.entries[:_IMPORTS_SHOWN]), unread]
    return report(title, _understood(result), tables, result.gaps, notes)


def _understood(result: Imported) -> str:
    if result.kind == "export":
        return "Read as an export of a book."
    dated = f" on {day(result.entries[0].day, year=True)}" if result.kind == "positions" and result.entries else ""
    layouts = f"Layout{'s' * (len(result.layouts) > 1)}: {', '.join(result.layouts)}."
    order = f" Dates were read {result.dates}." if result.dates else ""
    return f"Read as {result.kind}{dated}, for the account {result.account}. {layouts}{order}"
