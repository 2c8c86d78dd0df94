"""Reading a list for a form, and saving what the form changed. A list is named here by its id, never by a path."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import count
from pathlib import Path

from tickerbrief.domain.document import message
from tickerbrief.domain.errors import InputError, quoted
from tickerbrief.domain.watchlist import Entry, Watchlist
from tickerbrief.operations.registry import Operation
from tickerbrief.services.bundle import Services
from tickerbrief.store.issuers import load_issuers
from tickerbrief.store.schedules import ScheduleState, save_schedule_state
from tickerbrief.workspace.annotating import with_entry, with_keys
from tickerbrief.workspace.config import check_label
from tickerbrief.workspace.cron import daily_cron
from tickerbrief.workspace.editing import opened, without_symbols
from tickerbrief.workspace.saving import edit_file, editing_lock
from tickerbrief.workspace.starter import is_starter
from tickerbrief.workspace.watchlist_format import parse_watchlist
from tickerbrief.workspace.watchlists import each_watchlist, load_watchlists, path_for, stored_watchlist
from tickerbrief.workspace.yaml_edits import Value

_EDITABLE = ("name", "schedule", "timezone", "benchmark", "notify", "rules", "watch_for", "quiet")


@dataclass(frozen=True, slots=True)
class ListFile:
    id: str
    watchlist: Watchlist | None  # None if it cannot be read
    problem: str = ""
    is_starter: bool = False


@dataclass(frozen=True, slots=True)
class OpenedList:
    watchlist: Watchlist
    names: Mapping[str, str]  # of the tickers that have been scanned


def version_of(shown: Entry | Watchlist) -> str:
    """Return a token for an entry, or for a list's own keys, by which a later edit tells whether it has changed."""
    shown = replace(shown, tickers=()) if isinstance(shown, Watchlist) else shown
    return sha256(ascii(shown).encode()).hexdigest()[:16]


def list_files(services: Services) -> list[ListFile]:
    return [
        ListFile(path.stem, found, is_starter=is_starter(found))
        if isinstance(found, Watchlist)
        else ListFile(path.stem, None, str(InputError(found.cause, found.hint, file=path.name, line=found.line)))
        for path, found in each_watchlist(services.workspace)
    ]


def open_list(services: Services, name: str) -> OpenedList:
    workspace = services.workspace
    (watchlist,) = load_watchlists(workspace, [stored_watchlist(workspace, name).name])
    return OpenedList(
        watchlist,
        {
            symbol: one.name
            for symbol, one in load_issuers(workspace.db, services.market.price_source, watchlist.symbols).items()
        },
    )


def prepare_list(services: Services, name: str) -> str:
    """Return the id of a list that the reader is about to fill. Raises InputError if it cannot be one.

    A running daemon would scan a new list at its first ticker, so this one is set to wait for its next scheduled time.
    """
    path = path_for(services.workspace, name.strip())
    if not path.exists():
        save_schedule_state(services.workspace.db, path.stem, ScheduleState(handled_at=services.now))
    return path.stem


def remove_list(services: Services, name: str) -> Path:
    """Rename a list's file so that it is no longer read, and return it."""
    with editing_lock(services.workspace):
        path = stored_watchlist(services.workspace, name)
        names = (path.with_name(f"{path.name}.removed{number or ''}") for number in count())
        return path.rename(next(unused for unused in names if not unused.exists()))


def save_entry(services: Services, name: str, entry: Entry, version: str) -> None:
    """Replace a ticker's note, rules, tripwires and aliases. Raises InputError if they have changed since `version`."""

    def change(text: str) -> str:
        if not (now := _entry_in(text, entry.symbol)):
            raise InputError(f"{quoted(entry.symbol)} is no longer in the list.", "Add it again first.")
        return _unless_changed(now, version, text, with_entry(text, entry))

    edit_file(services.workspace, stored_watchlist(services.workspace, name), change)


def remove_entry(services: Services, name: str, symbol: str, version: str) -> None:
    """Take a ticker out, if it is there. Raises InputError if its entry has changed since `version`."""

    def change(text: str) -> str:
        now = _entry_in(text, symbol)
        return _unless_changed(now, version, text, without_symbols(text, [symbol])) if now else text

    edit_file(services.workspace, stored_watchlist(services.workspace, name), change)


def save_keys(services: Services, name: str, values: Mapping[str, Value], version: str) -> None:
    """Set a list's own keys; None takes one away. Raises InputError if any of them has changed since `version`."""
    workspace = services.workspace
    path = stored_watchlist(workspace, name)
    if others := [key for key in values if key not in _EDITABLE]:
        raise InputError(f"{quoted(others[0])} cannot be set here.", "Edit the file.")
    for label in values.get("notify") or ():
        check_label(workspace.settings.notify, label)
    edit_file(
        workspace,
        path,
        lambda text: _unless_changed(parse_watchlist(path.stem, text), version, text, with_keys(text, values)),
    )


def set_time(services: Services, name: str, time: str, timezone: str) -> str:
    """Schedule a list for a time such as 07:30 on weekdays, and return the cron line."""
    schedule, path = daily_cron(time), stored_watchlist(services.workspace, name)
    edit_file(services.workspace, path, lambda text: with_keys(text, {"schedule": schedule, "timezone": timezone}))
    return schedule


def _entry_in(text: str, symbol: str) -> Entry | None:
    return next((one for one in opened(text)[2].tickers if one.symbol == symbol), None)


def _unless_changed(now: Entry | Watchlist, version: str, text: str, edited: str) -> str:
    """Return the edited text. One that changes nothing, as after a second click, overwrites nothing either."""
    if edited != text and version_of(now) != version:
        what = now.symbol if isinstance(now, Entry) else "The list"
        raise InputError(f"{what} was changed meanwhile, so nothing was saved.", "Look at it, and try again.")
    return edited


LIST_FILES = Operation("watchlist_files", list_files)
OPEN_LIST = Operation("watchlist_open", open_list)
PREPARE_LIST = Operation("watchlist_prepare", prepare_list)
REMOVE_LIST = Operation("watchlist_remove_list", remove_list)
SAVE_ENTRY = Operation("watchlist_save_entry", save_entry)
REMOVE_ENTRY = Operation("watchlist_remove_entry", remove_entry)
SAVE_KEYS = Operation("watchlist_save_keys", save_keys)
SET_TIME = Operation("watchlist_set_time", set_time, lambda schedule: message(f'Scheduled for "{schedule}".'))
