"""The book's ledger: entering, correcting, importing and exporting."""

from dataclasses import replace
from typing import Any, Literal

from fastapi import APIRouter
from starlette.responses import Response

from tickerbrief.analysis.ledger import in_force, plain
from tickerbrief.domain.errors import InputError
from tickerbrief.domain.ledger import LedgerEntry
from tickerbrief.operations import book, book_reports
from tickerbrief.operations.registry import Caller, Operation
from tickerbrief.portfolio.recording import editable_figures
from tickerbrief.web.arguments import form_arguments
from tickerbrief.web.visits import Outcome, PageVisit, Visit, outcome_of

router = APIRouter(prefix="/book")

Entering = Literal["trade", "cash", "dividend", "transfer", "rename"]

_RECORDS: dict[Entering, Operation[Any, Any]] = {
    "trade": book.TRADE,
    "cash": book.CASH,
    "dividend": book.DIVIDEND,
    "transfer": book.TRANSFER,
    "rename": book.RENAME,
}
_ON_A_PAGE = 100


@router.get("/ledger")
def show(visit: Visit, enter: Entering = "trade", before: int | None = None) -> Response:
    """Show the form for one kind of entry, above the latest entries or those `before` a number."""
    entries = visit.read(book.LOG).entries
    return visit.page(
        "app/ledger.html",
        title="Ledger",
        enter=enter,
        entries=[each for each in reversed(entries) if before is None or each.id < before][:_ON_A_PAGE],
        standing={each.id for each in in_force(entries)},
        accounts=sorted({each.account for each in entries} - {""}),
        plain=plain,
        form=visit.unsaved_form,
    )


@router.post("/ledger")
def record(visit: Visit, enter: Entering = "trade") -> Response:
    return visit.start(_RECORDS[enter], f"/book/ledger?enter={enter}")


@router.post("/add-dividends")
def add_dividends(visit: Visit) -> Response:
    return visit.start(book_reports.ADD_DIVIDENDS, "/book/ledger")


@router.get("/entry")
def show_entry(visit: Visit, number: int) -> Response:
    entry = _entry(visit, number)
    return visit.page("app/entry.html", title=f"Correct entry {number}", entry=entry, fields=_fields_of(entry))


@router.post("/entry")
def correct(visit: Visit, number: int) -> Response:
    """Pass on only what differs, since a figure that is given counts as changed."""
    here, fields = f"/book/entry?number={number}", _fields_of(_entry(visit, number))
    if "cancel" in visit.form:
        return visit.start(book.VOID, here, entry_ids=[number])
    unchanged = {name: None for name, text in fields.items() if visit.form.get(name, "").strip() == text}
    no_fee = {"fee": "0"} if fields.get("fee") and not visit.form.get("fee", "0").strip() else {}
    return visit.start(book.CORRECT, here, entry_id=number, **unchanged, **no_fee)


@router.get("/export")
def export(visit: Visit) -> Response:
    headers = {"Content-Disposition": 'attachment; filename="book.csv"'}
    return Response(visit.read(book.EXPORT), headers=headers, media_type="text/csv")


@router.get("/import")
def show_import(visit: Visit) -> Response:
    return visit.page("app/import.html", title="Import a broker’s file")


@router.post("/import")
def preview(visit: Visit) -> Response:
    """Show what a file would record. Without a new file, the last one is read again with other options."""
    earlier = visit.jobs.find(visit.form.get("earlier", ""))
    return _import(replace(visit, uploads=visit.uploads or (earlier.uploads if earlier else {})), dry_run=True)


@router.post("/import/confirm")
def confirm(visit: Visit) -> Response:
    """Record exactly the file and the options that were previewed."""
    if not (seen := visit.jobs.find(visit.form.get("preview", ""))):
        raise InputError("That preview is no longer kept, and nothing was written.", "Choose the file again.")
    return _import(replace(visit, form={**seen.form, "once": seen.id}, uploads=seen.uploads), dry_run=False)


def _import(visit: PageVisit, *, dry_run: bool) -> Response:
    def work(caller: Caller) -> Outcome:
        if not (upload := visit.uploads.get("file")):
            raise InputError("Choose a file.")
        with upload.saved() as path:
            given = {"file": str(path), "any_path": True, "symbols": visit.lines("symbols"), "dry_run": dry_run}
            return outcome_of(book.IMPORT, caller, **form_arguments(book.IMPORT, visit.form, given))

    return visit.run(book.IMPORT.name, work, "/book/import")


def _entry(visit: PageVisit, number: int) -> LedgerEntry:
    for entry in visit.read(book.LOG).entries:
        if entry.id == number and entry.kind != "void":
            return entry
    raise InputError(f"There is no entry {number} that can be changed.")


def _fields_of(entry: LedgerEntry) -> dict[str, str]:
    """Return what can be corrected in an entry, as the form first shows it."""
    figures = {name: getattr(entry, name) for name in editable_figures(entry)}
    place = {} if entry.kind == "rename" else {"currency": entry.currency, "account": entry.account}
    return {name: "" if one is None else plain(one) for name, one in figures.items()} | {"on": str(entry.day)} | place
