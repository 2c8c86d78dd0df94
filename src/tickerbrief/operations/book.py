"""The book, backtests and weights."""

from tickerbrief.domain.errors import InputError
from tickerbrief.operations.registry import Operation
from tickerbrief.portfolio import api as book
from tickerbrief.portfolio.transfer import Imported
from tickerbrief.workspace.home import Workspace


def book_import(workspace: Workspace, file: str, on: str | None = None, keep_others: bool = False) -> Imported:
    """Imports a broker's file that is inside the workspace. Positions set the book to the file; trades are added."""
    path = (workspace.home / file).resolve()
    if not path.is_relative_to(workspace.home) or path.suffix.lower() not in (".csv", ".tsv", ".txt"):
        raise InputError("Only a .csv, .tsv or .txt file inside the workspace can be imported here.", "Copy it there.")
    return book.import_file(workspace, path, on=on, keep_others=keep_others)


BOOK_SHOW = Operation("book_show", book.show, tool="reads")
BOOK_LOG = Operation("book_log", book.log, tool="reads")
BOOK_RISK = Operation("book_risk", book.risk, tool="reads")
BOOK_SIZE = Operation("book_size", book.size, tool="reads")
BOOK_REVIEW = Operation("book_review", book.review, tool="reads")
BOOK_EXPORT = Operation("book_export", book.export_book, tool="reads")
BACKTEST = Operation("backtest", book.backtest, tool="reads")
OPTIMIZE = Operation("optimize", book.optimize, tool="reads")
BOOK_IMPORT = Operation("book_import", book_import, tool="writes")
BACKTEST_SEARCH = Operation("backtest_search", book.search, tool="writes")
BOOK_CASH = Operation("book_cash", book.move_cash, tool="writes")
BOOK_TRADE = Operation("book_trade", book.trade, tool="writes")
BOOK_DIVIDEND = Operation("book_dividend", book.dividend, tool="writes")
BOOK_CORRECT = Operation("book_correct", book.correct, tool="writes")
BOOK_VOID = Operation("book_void", book.void, tool="writes")
BOOK_DECIDE = Operation("book_decide", book.decide, tool="writes")
