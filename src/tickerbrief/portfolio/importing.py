"""Importing a broker's file or an export. All of a file is recorded, or none of it."""

import hashlib
from collections import defaultdict, deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path
from typing import Literal

from tickerbrief.analysis.ledger import ZERO, holdings_from, in_force, plain
from tickerbrief.domain.errors import InputError, located
from tickerbrief.domain.figures import major_currency
from tickerbrief.domain.ledger import LedgerEntry, SplitHistory
from tickerbrief.domain.market import Gap
from tickerbrief.portfolio import parsing
from tickerbrief.portfolio.broker_rows import at_stated_prices, positions_from, trades_from
from tickerbrief.portfolio.ledger_csv import read_export
from tickerbrief.portfolio.odd_prices import odd_price_gaps
from tickerbrief.portfolio.recording import OversoldError, append
from tickerbrief.services.book_listings import first_days, refresh_listings
from tickerbrief.services.bundle import Services
from tickerbrief.sources.market import Market
from tickerbrief.store.ledger import load_entries
from tickerbrief.workspace.files import read_text
from tickerbrief.workspace.home import Workspace
from tickerbrief.workspace.importers.rows import BrokerFile, Row, Skipped
from tickerbrief.workspace.importers.tables import read_broker_file

MAX_SYMBOLS = 1000


@dataclass(frozen=True, slots=True)
class Imported:
    kind: Literal["positions", "trades", "export"]
    entries: tuple[LedgerEntry, ...]
    already_there: int  # rows that the book had before
    skipped: tuple[Skipped, ...] = ()
    gaps: tuple[Gap, ...] = ()


def import_file(services: Services, path: Path, *, on: str | None = None, keep_others: bool = False) -> Imported:
    """Record a file and return what it added: positions set the book to it, and other rows are added if missing."""
    workspace, market, today = services.workspace, services.market, services.now.date()
    given = None if on is None else parsing.read_day(on, today)
    with located(path):
        if (exported := read_export(read_text(path), today)) is not None:
            listings, _ = _listings(workspace, market, first_days(exported.values()))
            added = _add_missing(workspace, listings, list(exported.items()), list)
            return Imported("export", added, len(exported) - len(added))
        file = read_broker_file(path)
        as_of = given or parsing.past_day(file.as_of or today, today)
        days = ((row.symbol, row.date or as_of if row.action else as_of) for row in file.rows if row.symbol)
        listings, unsupported = _listings(workspace, market, dict(sorted(days, reverse=True)))
        refusals = {row: why for row in file.rows if (why := _refusal(row, unsupported))}
        rows = [row for row in file.rows if row not in refusals]
        skipped = (*file.skipped, *(Skipped(row.line, row.symbol, why) for row, why in refusals.items()))
        if not rows:
            first = f" Line {skipped[0].line} was skipped: {skipped[0].reason}." if skipped else ""
            raise InputError(f"The file has no position or trade in a stock or ETF.{first}", "Nothing was written.")
        source = _fingerprint(file, given)
        if file.kind == "positions":
            stated = positions_from(rows, listings, as_of)
            added = _reconcile(workspace, listings, stated, file, source, keep_others)
            already, priced = 0 if added else len(stated), at_stated_prices(added, rows, listings)
        else:
            trades = trades_from(rows, listings, workspace.settings.book.base_currency, today, given)
            added = _add_trades(workspace, listings, [replace(entry, source=source) for entry in trades])
            already, priced = len(trades) - len(added), list(added)
    gaps = odd_price_gaps(priced, market, listings, today)
    return Imported(file.kind, added, already, tuple(sorted(skipped, key=lambda each: each.line)), gaps)


def _listings(
    workspace: Workspace, market: Market, since: Mapping[str, date]
) -> tuple[dict[str, SplitHistory], set[str]]:
    """Return the symbols' splits, and those that are neither stock nor ETF.

    An unknown one may be delisted, so stays.
    """
    if len(since) > MAX_SYMBOLS:
        raise InputError(f"The file has {len(since):,} symbols; the limit is {MAX_SYMBOLS:,}.", "Split it in two.")
    held = first_days(load_entries(workspace.db))
    earliest = {symbol: max(parsing.FIRST_DAY, min(day, held.get(symbol, day))) for symbol, day in since.items()}
    listings = refresh_listings(workspace, market, earliest)
    return listings, {symbol for symbol, found in market.snapshots(since).items() if found.status == "unsupported"}


def _refusal(row: Row, unsupported: set[str]) -> str:
    if row.symbol in unsupported:
        return "not a stock or ETF"
    return "a short position, and the book is long only" if (row.quantity or 0) < 0 else ""


def _fingerprint(file: BrokerFile, given: date | None) -> str:
    """Return a hash of what the file says, whatever its layout and the day of importing."""
    rows = sorted(
        (
            row.symbol,
            str(row.action),
            str(row.date),
            *(plain(one or ZERO) for one in (row.quantity, row.price, row.cost)),
        )
        for row in file.rows
    )
    said = f"{given or file.as_of} {plain(file.cash or ZERO)} {rows}"
    return "file-" + hashlib.blake2b(said.encode(), digest_size=6).hexdigest()


def _reconcile(
    workspace: Workspace,
    listings: Mapping[str, SplitHistory],
    stated: Sequence[LedgerEntry],
    file: BrokerFile,
    source: str,
    keep_others: bool,
) -> tuple[LedgerEntry, ...]:
    as_of, named = stated[0].day, {entry.symbol for entry in stated}
    currencies = {major_currency(entry.currency) for entry in stated} - {""}
    cash_in = currencies.pop() if len(currencies) == 1 else workspace.settings.book.base_currency

    def draft(existing: Sequence[LedgerEntry]) -> list[LedgerEntry]:
        imported = {entry.id for entry in existing if entry.source == source}
        if imported - {entry.corrects for entry in existing if entry.kind == "void"}:
            return []
        new = list(stated)
        if not keep_others:
            currency_of = {entry.symbol: major_currency(entry.currency) for entry in in_force(existing)}
            new += [
                LedgerEntry(0, as_of, "position", symbol, ZERO, currency=currency_of[symbol])
                for symbol, holding in holdings_from(existing, listings, as_of).items()
                if holding.quantity and symbol not in named
            ]
            if file.cash is not None and file.cash >= 0:
                new.append(LedgerEntry(0, as_of, "balance", amount=file.cash, currency=cash_in))
        return [replace(entry, id=number, source=source) for number, entry in enumerate(new, len(existing) + 1)]

    return append(workspace, listings, draft)


def _add_trades(
    workspace: Workspace, listings: Mapping[str, SplitHistory], trades: Sequence[LedgerEntry]
) -> tuple[LedgerEntry, ...]:
    rows = [(entry.id, replace(entry, id=number)) for number, entry in enumerate(trades, 1)]
    try:
        return _add_missing(workspace, listings, rows, _trades_in)
    except InputError:
        # A file need not list one day's trades in the order they were made.
        rows.sort(key=lambda row: (row[1].day, row[1].kind == "sell"))
        return _add_missing(workspace, listings, rows, _trades_in)


def _trades_in(ledger: Sequence[LedgerEntry]) -> list[LedgerEntry]:
    """Return the entries in force, and imported ones since corrected: a second import must not restore a mistake."""
    standing = {entry.id for entry in in_force(ledger)}
    return [
        replace(entry, corrects=None)
        for entry in ledger
        if entry.id in standing or (entry.source and not entry.corrects)
    ]


def _add_missing(
    workspace: Workspace,
    listings: Mapping[str, SplitHistory],
    lines: Sequence[tuple[int, LedgerEntry]],
    matchable: Callable[[Sequence[LedgerEntry]], list[LedgerEntry]],
) -> tuple[LedgerEntry, ...]:
    """Append and return the rows that the book lacks. An entry matches one row at most, so twin trades both count."""
    line_of: dict[int, int] = {}

    def draft(existing: Sequence[LedgerEntry]) -> list[LedgerEntry]:
        unmatched: dict[object, deque[int]] = defaultdict(deque)
        for entry in matchable(existing):
            unmatched[_identity(entry)].append(entry.id)
        corrected = {entry.corrects for entry in existing}
        id_in_book: dict[int, int] = {}
        new: list[LedgerEntry] = []
        for line, row in lines:
            if row.id in id_in_book or (row.corrects is not None and row.corrects not in id_in_book):
                cause = f"Entry {row.id} is repeated, or corrects one that does not come before it."
                raise InputError(cause, "Export the book again.", line=line)
            entry = replace(row, id=len(existing) + len(new) + 1, corrects=id_in_book.get(row.corrects or 0))
            if same := unmatched[_identity(entry)]:
                id_in_book[row.id] = same.popleft()
                continue
            if entry.corrects and entry.corrects in corrected:
                raise InputError(f"The book has another correction of entry {entry.corrects}.", line=line)
            corrected.add(entry.corrects)
            id_in_book[row.id], line_of[entry.id] = entry.id, line
            new.append(entry)
        return new

    try:
        return append(workspace, listings, draft)
    except OversoldError as error:
        raise InputError(error.cause, error.hint, line=line_of.get(error.sale.id)) from None


def _identity(entry: LedgerEntry) -> object:
    return entry.day, entry.kind, entry.symbol, entry.quantity, entry.price, entry.amount, entry.corrects, entry.account
