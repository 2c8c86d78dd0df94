"""The book: its ledger, its value and risk, and the reader's decisions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from tickerbrief.domain.document import Document, message
from tickerbrief.domain.errors import InputError
from tickerbrief.domain.ledger import LedgerEntry
from tickerbrief.domain.market import Issuer
from tickerbrief.operations.registry import Operation
from tickerbrief.portfolio import book, pages, recording
from tickerbrief.portfolio.book_documents import (
    decision_document,
    review_document,
    risk_document,
    sizing_document,
    statement_document,
)
from tickerbrief.portfolio.importing import Imported, ImportOptions, import_file
from tickerbrief.portfolio.ledger_csv import as_csv
from tickerbrief.portfolio.ledger_documents import imported_document, log_document, recorded_document
from tickerbrief.portfolio.reused_symbols import accept_new_company
from tickerbrief.services.bundle import Services
from tickerbrief.store.ledger import load_entries
from tickerbrief.workspace.importers.rows import CostIs, DateOrder

_REFRESH_SECONDS = 120  # after this, the book's pages make do with stored prices and say so


@dataclass(frozen=True, slots=True)
class Ledger:
    entries: tuple[LedgerEntry, ...]


def read_ledger(services: Services) -> Ledger:
    """Every entry of the ledger, corrected ones included."""
    return Ledger(tuple(load_entries(services.workspace.db)))


def export_ledger(services: Services) -> str:
    """Gives the whole ledger as CSV, which an import reads back."""
    return as_csv(load_entries(services.workspace.db))


def import_into_book(
    services: Services,
    file: str,
    on: str | None = None,
    keep_others: bool = False,
    *,
    account: str | None = None,
    dates: DateOrder | None = None,
    currency: str | None = None,
    cost: CostIs | None = None,
    symbols: Sequence[str] = (),
    dry_run: bool = False,
    any_path: bool = False,
) -> Imported:
    """Imports a broker's file that is inside the workspace. Positions set one account to the file; trades are added.

    Where the file leaves something open, the error asks for `account`, `dates`, `currency`, `cost` or `symbols`
    (such as "MRK=MRK.DE"). With `dry_run`, nothing is recorded.
    """
    home = services.workspace.home
    path = Path(file) if any_path else (home / file).resolve()
    if not (any_path or (path.is_relative_to(home) and path.suffix.lower() in (".csv", ".tsv", ".txt", ".xlsx"))):
        cause = "Only a .csv, .tsv, .txt or .xlsx file inside the workspace can be imported here."
        raise InputError(cause, "Copy it there.")
    return import_file(services, path, ImportOptions(on, keep_others, account, dates, currency, cost, symbols, dry_run))


def _refresh_pages_if_recorded(services: Services, result: Imported) -> None:
    if not result.dry_run:
        _refresh_pages(services, result)


def _refresh_pages(services: Services, _: object) -> None:
    pages.refresh_book_pages(replace(services, time_limit=_REFRESH_SECONDS))


def _accepted_document(issuer: Issuer) -> Document:
    return message(
        f"Now following {issuer.successor}; check the rules, tripwires and notes that you wrote for the old company."
    )


SHOW = Operation("book_show", book.value_book, statement_document, publish=pages.write_holdings_page, tool="reads")
RISK = Operation("book_risk", book.book_risk, risk_document, publish=pages.write_risk_page, tool="reads")
SIZE = Operation("book_size", book.size, sizing_document, tool="reads")
DECIDE = Operation("book_decide", book.decide, decision_document, tool="writes")
REVIEW = Operation("book_review", book.review, review_document, tool="reads")
LOG = Operation("book_log", read_ledger, lambda ledger: log_document(ledger.entries), tool="reads")
EXPORT = Operation("book_export", export_ledger, lambda text: message(text.rstrip("\n")), tool="reads")
TRADE = Operation("book_trade", recording.trade, recorded_document, publish=_refresh_pages, tool="writes")
CASH = Operation("book_cash", recording.move_cash, recorded_document, publish=_refresh_pages, tool="writes")
DIVIDEND = Operation("book_dividend", recording.dividend, recorded_document, publish=_refresh_pages, tool="writes")
TRANSFER = Operation("book_transfer", recording.transfer, recorded_document, publish=_refresh_pages, tool="writes")
RENAME = Operation("book_rename", recording.rename, recorded_document, publish=_refresh_pages, tool="writes")
CORRECT = Operation("book_correct", recording.correct, recorded_document, publish=_refresh_pages, tool="writes")
VOID = Operation("book_void", recording.void, recorded_document, publish=_refresh_pages, tool="writes")
IMPORT = Operation(
    "book_import",
    import_into_book,
    imported_document,
    publish=_refresh_pages_if_recorded,
    tool="writes",
    local_arguments=("any_path",),
)
ACCEPT = Operation("accept", accept_new_company, _accepted_document)
