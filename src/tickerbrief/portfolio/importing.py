"""Importing a broker's file or an export. All of a file is recorded, or none of it."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path
from typing import Literal

from tickerbrief.analysis.ledger import ZERO, plain
from tickerbrief.domain.errors import InputError, located
from tickerbrief.domain.figures import listed, major_currency
from tickerbrief.domain.ledger import MAIN_ACCOUNT, LedgerEntry, SplitHistory
from tickerbrief.domain.market import Gap
from tickerbrief.portfolio import parsing
from tickerbrief.portfolio.broker_rows import Context, at_stated_prices, positions_from, symbol_in, trades_from
from tickerbrief.portfolio.import_rows import MAX_SYMBOLS, Identified, check_costs, day_of_positions, identify
from tickerbrief.portfolio.ledger_csv import missing_entries, read_export
from tickerbrief.portfolio.merging import SOURCE, Target, missing_trades, reconciled
from tickerbrief.portfolio.odd_prices import odd_price_gaps
from tickerbrief.portfolio.recording import OversoldError, append
from tickerbrief.services.book_listings import close_on, first_days, refresh_listings
from tickerbrief.services.bundle import Services
from tickerbrief.services.listing_lookup import read_choices
from tickerbrief.store.ledger import load_entries
from tickerbrief.workspace.importers.broker_file import read_broker_file
from tickerbrief.workspace.importers.layouts import GENERAL, load_layouts
from tickerbrief.workspace.importers.rows import BrokerFile, CostIs, DateOrder, Row, Skipped
from tickerbrief.workspace.importers.sheets import read_sheet

_Draft = Callable[[Sequence[LedgerEntry]], tuple[list[LedgerEntry], dict[int, int]]]


@dataclass(frozen=True, slots=True)
class ImportOptions:
    on: str | None = None
    keep_others: bool = False
    account: str | None = None
    dates: DateOrder | None = None
    currency: str | None = None
    cost: CostIs | None = None
    symbols: Sequence[str] = ()
    dry_run: bool = False


@dataclass(frozen=True, slots=True)
class Imported:
    kind: Literal["positions", "trades", "export"]
    entries: tuple[LedgerEntry, ...]  # those of the file's rows; in a dry run, those that would be recorded
    already_there: int  # rows that the book had before
    skipped: tuple[Skipped, ...] = ()
    gaps: tuple[Gap, ...] = ()
    layouts: tuple[str, ...] = ()
    account: str = ""  # empty for an export, which names its own
    corrections: tuple[LedgerEntry, ...] = ()  # of older entries that the file showed to be this account's, or misread
    read_as: Mapping[str, str] = field(default_factory=dict)  # the symbol of what the file calls something else
    dates: DateOrder | None = None  # how dates that could be read two ways were read
    dry_run: bool = False


def import_file(services: Services, path: Path, options: ImportOptions) -> Imported:
    """Record a file and return what it added: positions set an account to it, and other rows are added if missing."""
    workspace, today = services.workspace, services.now.date()
    given = None if options.on is None else parsing.read_day(options.on, today)
    named = None if options.account is None else parsing.read_account(options.account)
    currency = options.currency and major_currency(parsing.read_currency(options.currency))
    layouts, chosen = load_layouts(workspace.folders("knowledge")), read_choices(options.symbols)
    with located(path):
        sheet = read_sheet(path)
        if (exported := read_export(sheet.text, today, options.dates)) is not None:
            return _import_export(services, exported, options)
        file = read_broker_file(sheet, layouts, dates=options.dates, cost=options.cost)
        as_of = given or (file.as_of and parsing.past_day(file.as_of, today))
        found = identify(file.rows, services.market, today, chosen, first_days(load_entries(workspace.db)))
        days = ((symbol_in(row), row.date or as_of or today) for row in found.rows if row.security)
        since = dict(sorted(days, reverse=True))
        target = Target(
            named or parsing.read_account(file.account or MAIN_ACCOUNT), bool(named), _splits(services, since)
        )
        rows, skipped = _recordable(services, file, found)
        context = Context(
            target.listings,
            lambda symbol, when: close_on(services.market, symbol, when, today, since=since[symbol]),
            workspace.settings.book.base_currency,
            currency or file.currency,
        )
        if file.kind == "positions":
            day = as_of or parsing.past_day(day_of_positions(rows, target.listings, today), today)
            if not options.cost and file.layouts == (GENERAL,):
                check_costs(rows, context, day)
            drafted = _stamped(positions_from(rows, context, day), target, as_of)
            added = _reconcile(services, drafted, found, target, options, is_dated=as_of is not None or day != today)
        else:
            drafted = _stamped(trades_from(rows, context, today, given), target, None)
            added = _add_trades(services, drafted, target, options)
    new = tuple(entry for entry in added if not entry.corrects)
    priced = at_stated_prices(new, rows, context) if file.kind == "positions" else new
    had = len(drafted) - len(new) if file.kind == "trades" else 0 if new else sum(bool(one.symbol) for one in drafted)
    return Imported(
        file.kind,
        new,
        had,
        skipped,
        (*found.doubts, *odd_price_gaps(priced, services.market, today)),
        file.layouts,
        target.account,
        tuple(entry for entry in added if entry.corrects),
        found.read_as,
        file.dates,
        options.dry_run,
    )


def _import_export(services: Services, exported: Mapping[int, LedgerEntry], options: ImportOptions) -> Imported:
    if options.account:
        raise InputError("An export names the account of each entry.", "Leave --account out.")
    if len(since := first_days(exported.values())) > MAX_SYMBOLS:
        raise InputError(f"The file has {len(since):,} symbols; the limit is {MAX_SYMBOLS:,}.", "Split it in two.")
    added = _append(services, _splits(services, since), lambda ledger: missing_entries(ledger, exported), options)
    return Imported("export", added, len(exported) - len(added), dry_run=options.dry_run)


def _splits(services: Services, since: Mapping[str, date]) -> dict[str, SplitHistory]:
    held = first_days(load_entries(services.workspace.db))
    earliest = {symbol: max(parsing.FIRST_DAY, min(day, held.get(symbol, day))) for symbol, day in since.items()}
    return refresh_listings(services.workspace, services.market, earliest)


def _recordable(services: Services, file: BrokerFile, found: Identified) -> tuple[list[Row], tuple[Skipped, ...]]:
    """Return the rows that the book can hold, and all that were skipped. An unknown symbol may be delisted."""
    snapshots = services.market.snapshots(symbol_in(row) for row in found.rows if row.security)

    def refusal(row: Row) -> str:
        if row.security and snapshots[symbol_in(row)].status == "unsupported":
            return "not a stock or ETF"
        if row.action == "position" and (row.quantity or 0) <= 0:
            return "a short position, and the book is long only" if row.quantity else "no shares held"
        return ""

    rows = [row for row in found.rows if not refusal(row)]
    refused = [Skipped(row.line, symbol_in(row), why) for row in found.rows if (why := refusal(row))]
    skipped = tuple(sorted((*file.skipped, *found.unmatched, *refused), key=lambda each: each.line))
    if all(row.action == "balance" for row in rows) or (found.unmatched and not any(row.security for row in rows)):
        first = next(iter((*found.unmatched, *refused, *skipped)), None)
        why = f" Line {first.line} was skipped: {first.reason}." if first else ""
        hint = "Name its listing with --symbol, as in --symbol MRK=MRK.DE. " if found.unmatched else ""
        raise InputError(f"The file has no position or trade in a stock or ETF.{why}", f"{hint}Nothing was written.")
    return rows, skipped


def _stamped(entries: Sequence[LedgerEntry], target: Target, as_of: date | None) -> list[LedgerEntry]:
    """Return the entries in their account, with a hash of what they say, whatever the layout or day of importing."""
    said = sorted(
        (one.kind, one.symbol, *(plain(figure or ZERO) for figure in (one.quantity, one.price, one.amount)))
        + (() if one.kind in ("position", "balance") else (str(one.day),))
        for one in entries
    )
    source = SOURCE + hashlib.blake2b(f"{as_of} {said}".encode(), digest_size=6).hexdigest()
    return [replace(entry, source=source, account=target.account) for entry in entries]


def _reconcile(
    services: Services,
    stated: Sequence[LedgerEntry],
    found: Identified,
    target: Target,
    options: ImportOptions,
    *,
    is_dated: bool,
) -> tuple[LedgerEntry, ...]:
    """Set the account to the file. A holding is closed only if the file could not have been listing it."""
    blank = {symbol_in(row): row.line for row in found.rows if row.action == "position" and row.quantity is None}

    def draft(ledger: Sequence[LedgerEntry]) -> tuple[list[LedgerEntry], dict[int, int]]:
        added = reconciled(ledger, stated, target, is_dated=is_dated, keep_others=options.keep_others)
        closed = [entry.symbol for entry in added if entry.quantity == 0 and not entry.corrects]
        if unread := [symbol for symbol in closed if symbol in blank]:
            cause = f"The book holds {unread[0]}, and the row gives no quantity."
            raise InputError(cause, "Fill it in; write 0 if it was sold.", line=blank[unread[0]])
        if closed and found.unmatched:
            row = found.unmatched[0]
            raise InputError(
                f"{row.text} may be one of the holdings that the file would close ({listed(closed, 5)}): {row.reason}.",
                "Name its listing with --symbol, as in --symbol MRK=MRK.DE, or add --keep-others.",
                line=row.line,
            )
        return added, {}

    return _append(services, target.listings, draft, options)


def _add_trades(
    services: Services, trades: Sequence[LedgerEntry], target: Target, options: ImportOptions
) -> tuple[LedgerEntry, ...]:
    def add(rows: Sequence[LedgerEntry], *, sells_from_main: bool = False) -> tuple[LedgerEntry, ...]:
        return _append(
            services,
            target.listings,
            lambda ledger: missing_trades(ledger, rows, target, sells_from_main=sells_from_main),
            options,
        )

    # A file need not list one day's trades in the order they were made.
    sales_last = sorted(trades, key=lambda entry: (entry.day, entry.kind in ("sell", "transfer_out")))
    for rows in (trades, sales_last):
        with suppress(_OversoldRowError):
            return add(rows)
    return add(sales_last, sells_from_main=not target.was_named)


class _OversoldRowError(InputError):
    pass


def _append(
    services: Services, listings: Mapping[str, SplitHistory], draft: _Draft, options: ImportOptions
) -> tuple[LedgerEntry, ...]:
    """Append what `draft` makes, which also gives the line of each entry, so that a refusal can name it."""
    line_of: dict[int, int] = {}

    def entries(ledger: Sequence[LedgerEntry]) -> list[LedgerEntry]:
        added, lines = draft(ledger)
        line_of.update(lines)
        return added

    try:
        return append(services.workspace, listings, entries, dry_run=options.dry_run)
    except OversoldError as error:
        raise _OversoldRowError(error.cause, error.hint, line=line_of.get(error.sale.id)) from None
