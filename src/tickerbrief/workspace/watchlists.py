"""Finding and reading the workspace's watchlists."""

import re
from collections.abc import Collection, Sequence
from pathlib import Path

from tickerbrief.domain.errors import InputError
from tickerbrief.domain.watchlist import Watchlist
from tickerbrief.workspace.files import located, quoted, read_text, suggest
from tickerbrief.workspace.home import Workspace
from tickerbrief.workspace.watchlist_format import parse_watchlist

EXTENSIONS = (".yaml", ".yml")

# An id names a folder of reports/, on any system.
_ID = re.compile(r"\w(?:[\w .&+()',-]{0,78}[\w+)])?")
_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?|discover|research|.*\.(html|css|js|csv)", re.IGNORECASE)


def load_watchlists(workspace: Workspace, names: Sequence[str] = ()) -> list[Watchlist]:
    """Those named by id or path, or all of them."""
    paths = [find_watchlist(workspace, name) for name in names] or watchlist_paths(workspace)
    if not paths:
        raise InputError(
            f"There are no watchlists in {workspace.watchlists}.",
            "Make a workspace here with 'tickerbrief init', or name another with --home.",
        )
    paths = list({path.resolve(): path for path in paths}.values())
    return [load_watchlist(workspace, path, beside=paths) for path in paths]


def load_watchlist(workspace: Workspace, path: Path, beside: Collection[Path] = ()) -> Watchlist:
    """One list, checked against the workspace's targets and against the ids of the lists `beside` it."""
    for other in beside:
        if other != path and other.stem.lower() == path.stem.lower():
            raise InputError(f"{other} has the same id, {path.stem!r}.", "Rename one of them.", file=path)
    return read_watchlist(path, tuple(workspace.settings.notify))


def read_watchlist(path: Path, targets: tuple[str, ...] | None = None) -> Watchlist:
    with located(path):
        return parse_watchlist(_checked_id(path.stem), read_text(path), targets)


def watchlist_paths(workspace: Workspace) -> list[Path]:
    """Without the hidden files that editors and macOS leave beside them."""
    found = workspace.watchlists.glob("[!.~]*")
    return sorted(path for path in found if path.suffix.lower() in EXTENSIONS and not path.is_dir())


def _stored(workspace: Workspace, name: str) -> Path | None:
    paths = watchlist_paths(workspace)
    return next((path for path in paths if name.lower() in (path.stem.lower(), path.name.lower())), None)


def find_watchlist(workspace: Workspace, name: str) -> Path:
    if stored := _stored(workspace, name):
        return stored
    for path in (Path(name), workspace.home / name):
        if path.is_file():
            return path
    ids = [path.stem for path in watchlist_paths(workspace)]
    mend = suggest(name, ids) if ids else "Make a workspace with 'tickerbrief init', or name another with --home."
    raise InputError(f"There is no watchlist {quoted(name)} in {workspace.watchlists}.", mend)


def path_for(workspace: Workspace, name: str) -> Path:
    """Where the list of this id is, or would go."""
    stem = Path(name).stem if name.lower().endswith(EXTENSIONS) and Path(name).name == name else name
    return _stored(workspace, stem) or workspace.watchlists / f"{_checked_id(stem)}.yaml"


def _checked_id(name: str) -> str:
    if not _ID.fullmatch(name):
        raise InputError(f"{quoted(name)} cannot be a list's id.", "Name it with letters, digits, - and _.")
    if _RESERVED.fullmatch(name):
        raise InputError(f"The id {name!r} is reserved, since an id names a folder of reports/.", "Choose another.")
    return name
