"""Showing, editing and importing watchlists."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from tickerbrief.domain.document import Document, Table, message
from tickerbrief.domain.errors import InputError, located, quoted
from tickerbrief.domain.figures import count, listed
from tickerbrief.domain.watchlist import Watchlist
from tickerbrief.operations.registry import Operation
from tickerbrief.services.bundle import Services
from tickerbrief.services.name_lookup import Match, match_listings
from tickerbrief.services.symbol_files import symbols_in_file
from tickerbrief.workspace.editing import NEW_LIST, opened, with_symbols, without_symbols
from tickerbrief.workspace.files import read_text
from tickerbrief.workspace.importers.rows import Skipped
from tickerbrief.workspace.saving import edit_file, editing_lock
from tickerbrief.workspace.starter import STARTER, pause_starter
from tickerbrief.workspace.symbols import read_symbol, split_symbols
from tickerbrief.workspace.watchlist_format import check_size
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
    matches: Sequence[Match] = ()  # how the added symbols were looked up
    left_out: Sequence[Match] = ()  # names, for which the reader has to choose a listing
    paused_starter: Path | None = None
    is_silent: bool = False  # the list is sent to no target


@dataclass(frozen=True, slots=True)
class Removed:
    file: Path
    symbols: list[str]


def list_watchlists(services: Services) -> list[Watchlist]:
    return load_watchlists(services.workspace)


def show_watchlist(services: Services, name: str) -> WatchlistText:
    (watchlist,) = load_watchlists(services.workspace, [name])
    return WatchlistText(read_text(find_watchlist(services.workspace, name)), watchlist.symbols)


def add_tickers(services: Services, name: str, typed: Sequence[str], *, keep_unknown: bool = True) -> Added:
    """Add the symbols among what was typed. A company's name is left out, with the listings that it could mean.

    A symbol that could not be looked up is added. So is one that no source knows, if `keep_unknown`.
    """
    path_for(services.workspace, name)  # a bad id is refused before anything is asked
    kept = ("listed", "unchecked", "unknown") if keep_unknown else ("listed", "unchecked")
    matches = match_listings(services, _split(typed))
    added = _add(services, name, [match.symbol for match in matches if match.kind in kept])
    new = {match.symbol: match for match in matches if match.kind in kept and match.symbol in added.symbols}
    return replace(added, matches=list(new.values()), left_out=[match for match in matches if match.kind not in kept])


def add_symbols(services: Services, name: str, symbols: Sequence[str]) -> Added:
    """Add symbols as they are, with no look-up."""
    return _add(services, name, _read_symbols(symbols))


def remove_symbols(services: Services, name: str, symbols: Sequence[str]) -> Removed:
    unwanted, path = _read_symbols(symbols), find_watchlist(services.workspace, name)
    edit_file(services.workspace, path, lambda text: without_symbols(text, unwanted))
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
    return list(dict.fromkeys(map(read_symbol, _split(arguments))))


def _split(arguments: Sequence[str]) -> list[str]:
    if typed := split_symbols(",".join(arguments) + ","):
        check_size(len(typed))
        return list(dict.fromkeys(typed))
    raise InputError("No symbol was given.", "Leave the $ off, since a shell reads $AAPL as a variable.")


def _add(services: Services, name: str, symbols: Sequence[str], dry_run: bool = False) -> Added:
    workspace = services.workspace
    with editing_lock(workspace):
        path = path_for(workspace, name)
        is_new_file = not path.exists()
        with located(path):
            text, new = with_symbols(NEW_LIST if is_new_file else read_text(path), symbols)
        added = Added(path, is_new_file, new, sorted(set(symbols) - set(new)), dry_run=dry_run)
        if dry_run or not new:
            return added
        edit_file(workspace, path, lambda latest: with_symbols(latest, symbols)[0], if_new=NEW_LIST)
        paused = pause_starter(workspace) if is_new_file and path.stem != STARTER.id else None
    return replace(added, paused_starter=paused, is_silent=opened(text)[2].notify == ())


def _list_document(watchlists: list[Watchlist]) -> Document:
    rows = [(one.id, one.name, one.schedule or "none", listed(one.symbols)) for one in watchlists]
    return Document(blocks=[Table(("List", "Name", "Schedule", "Tickers"), rows)])


def _text_document(shown: WatchlistText) -> Document:
    read_as = f"# Read as {count(len(shown.symbols), 'ticker')}: {', '.join(shown.symbols)}"
    return message(shown.text.rstrip(), "", read_as)


def added_document(added: Added) -> Document:
    lines, what = [], count(len(added.symbols), "ticker")
    if added.symbols:
        done = f"Made {added.file} with {what}" if added.is_new_file else f"Added {what} to {added.file}"
        done = f"Dry run: would add {what} to {added.file}" if added.dry_run else done
        lines.append(f"{done}: {listed(added.symbols, 30)}.")
        lines += [f"  {one.symbol:<10} {one.listing.name}" for one in added.matches[:30] if one.listing]
    if added.already_there:
        lines.append(f"Already in {added.file.stem}: {listed(added.already_there, 30)}.")
    lines += [*added.notes, *_skipped_lines(added.skipped)]
    return message(*lines, remarks=[*remarks_on(added), *map(why_left_out, added.left_out)])


def remarks_on(added: Added) -> list[str]:
    """Return what the reader should know of the symbols that were added, and of when they will be sent."""
    remarks = []
    if unchecked := [one for one in added.matches if one.kind == "unchecked"]:
        remarks.append(f"Not looked up, since {unchecked[0].reason}: {listed([one.symbol for one in unchecked])}.")
    if unknown := [one.symbol for one in added.matches if one.kind == "unknown"]:
        remarks.append(f"No listing was found for {listed(unknown)}. Check the spelling.")
    if others := [one.symbol for one in added.matches if one.listing and one.listing.kind == "other"]:
        remarks.append(f"Only stocks and ETFs are scanned, which leaves out {listed(others)}.")
    if added.paused_starter:
        remarks.append(f"The starter list, {added.paused_starter.stem}, is no longer scheduled or sent.")
    if added.is_silent:
        remarks.append(f"{added.file.stem} is sent to no target, since it has 'notify: []'.")
    return remarks


def why_left_out(match: Match) -> str:
    if match.offers:
        offers = ", ".join(f"{offer.symbol} ({offer.name})" for offer in match.offers)
        return f"{quoted(match.typed)} is not a symbol, and was not added. Did you mean {offers}?"
    if match.reason:
        return f"{quoted(match.typed)} is not a symbol, and could not be looked up: {match.reason}."
    hint = "Put commas between tickers" if " " in match.typed else "Check the spelling"
    return f"No stock or ETF was found for {quoted(match.typed)}. {hint}, or give Yahoo's symbol, such as VOD.L."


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
ADD = Operation("watchlist_add", add_tickers, added_document, exit_status=lambda added: 2 if added.left_out else 0)
ADD_CHOSEN = Operation("watchlist_add_symbols", add_symbols, added_document)
REMOVE = Operation("watchlist_remove", remove_symbols, _removed_document)
IMPORT = Operation("watchlist_import", import_symbols, added_document)
