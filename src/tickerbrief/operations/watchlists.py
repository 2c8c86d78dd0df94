"""Showing, editing and importing watchlists."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from tickerbrief.domain.document import Document, Table, message
from tickerbrief.domain.errors import InputError, located
from tickerbrief.domain.figures import count, listed
from tickerbrief.domain.watchlist import Watchlist
from tickerbrief.operations.registry import Operation
from tickerbrief.services.bundle import Services
from tickerbrief.services.symbol_files import symbols_in_file
from tickerbrief.workspace.editing import NEW_LIST, with_symbols, without_symbols
from tickerbrief.workspace.files import read_text, save_edited
from tickerbrief.workspace.importers.rows import Skipped
from tickerbrief.workspace.symbols import read_symbol, split_symbols
from tickerbrief.workspace.watchlists import find_watchlist, load_watchlists, path_for


@dataclass(frozen=True, slots=True)
class WatchlistText:
    text: str
    symbols: Sequence[str]  # as they were read


@dataclass(frozen=True, slots=True)
class Added:
    file: Path
    is_new_file: bool
    symbols: list[str]
    already_there: list[str]
    skipped: Sequence[Skipped] = ()  # rows of an imported file
    notes: Sequence[str] = ()  # how that file was understood
    dry_run: bool = False


@dataclass(frozen=True, slots=True)
class Removed:
    file: Path
    symbols: list[str]


def list_watchlists(services: Services) -> list[Watchlist]:
    return load_watchlists(services.workspace)


def show_watchlist(services: Services, name: str) -> WatchlistText:
    (watchlist,) = load_watchlists(services.workspace, [name])
    return WatchlistText(read_text(find_watchlist(services.workspace, name)), watchlist.symbols)


def add_symbols(services: Services, name: str, symbols: Sequence[str]) -> Added:
    return _add(services, name, _read_symbols(symbols))


def remove_symbols(services: Services, name: str, symbols: Sequence[str]) -> Removed:
    unwanted, path = _read_symbols(symbols), find_watchlist(services.workspace, name)
    with located(path):
        save_edited(path, without_symbols(read_text(path), unwanted))
    return Removed(path, unwanted)


def import_symbols(
    services: Services, file: Path, name: str, *, symbols: Sequence[str] = (), dry_run: bool = False
) -> Added:
    """Add a file's stocks and ETFs to a list. Raises InputError, with the skipped rows, if it has none."""
    found = symbols_in_file(services, file, symbols)
    if not found.symbols:
        hint = "Give a list of symbols, or a table with a column headed Symbol or Ticker."
        raise InputError(
            "There is no stock or ETF in the file.", "\n".join([hint, *_skipped_lines(found.skipped)]), file=file
        )
    return replace(_add(services, name, found.symbols, dry_run), skipped=found.skipped, notes=found.notes)


def _read_symbols(arguments: Sequence[str]) -> list[str]:
    if symbols := [read_symbol(text) for text in split_symbols(",".join(arguments) + ",")]:
        return list(dict.fromkeys(symbols))
    raise InputError("No symbol was given.", "Leave the $ off, since a shell reads $AAPL as a variable.")


def _add(services: Services, name: str, symbols: Sequence[str], dry_run: bool = False) -> Added:
    path = path_for(services.workspace, name)
    is_new_file = not path.exists()
    with located(path):
        text, new = with_symbols(NEW_LIST if is_new_file else read_text(path), symbols)
    if new and not dry_run:
        save_edited(path, text)
    return Added(path, is_new_file, new, sorted(set(symbols) - set(new)), dry_run=dry_run)


def _list_document(watchlists: list[Watchlist]) -> Document:
    rows = [(one.id, one.name, one.schedule or "none", listed(one.symbols)) for one in watchlists]
    return Document(blocks=[Table(("List", "Name", "Schedule", "Tickers"), rows)])


def _text_document(shown: WatchlistText) -> Document:
    read_as = f"# Read as {count(len(shown.symbols), 'ticker')}: {', '.join(shown.symbols)}"
    return message(shown.text.rstrip(), "", read_as)


def _added_document(added: Added) -> Document:
    lines, what = [], count(len(added.symbols), "ticker")
    if added.symbols:
        done = f"Made {added.file} with {what}" if added.is_new_file else f"Added {what} to {added.file}"
        done = f"Dry run: would add {what} to {added.file}" if added.dry_run else done
        lines.append(f"{done}: {listed(added.symbols, 30)}.")
    if added.already_there:
        lines.append(f"Already in {added.file.stem}: {listed(added.already_there, 30)}.")
    return message(*lines, *added.notes, *_skipped_lines(added.skipped))


def _removed_document(removed: Removed) -> Document:
    return message(f"Removed {listed(removed.symbols)} from {removed.file}.")


def _skipped_lines(skipped: Sequence[Skipped]) -> list[str]:
    lines = [f"Skipped {len(skipped):,}:"] if skipped else []
    for row in skipped:
        text = " ".join(row.text[:200].split())
        lines.append(f"  line {row.line}: {text[:60]}{'…' * (len(text) > 60)} ({row.reason})")
    return lines


LIST = Operation("watchlist_list", list_watchlists, _list_document)
SHOW = Operation("watchlist_show", show_watchlist, _text_document)
ADD = Operation("watchlist_add", add_symbols, _added_document)
REMOVE = Operation("watchlist_remove", remove_symbols, _removed_document)
IMPORT = Operation("watchlist_import", import_symbols, _added_document)
