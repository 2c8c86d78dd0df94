"""Finding and reading the workspace's watchlists."""

import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from tickerbrief.domain.errors import InputError, located, quoted
from tickerbrief.domain.watchlist import Watchlist
from tickerbrief.workspace.files import read_text, suggest
from tickerbrief.workspace.home import Workspace
from tickerbrief.workspace.watchlist_format import parse_watchlist

EXTENSIONS = (".yaml", ".yml")

# An id names a folder of reports/, on any system.
_ID = re.compile(r"\w(?:[\w .&+()',-]{0,78}[\w+)])?")
_RESERVED = re.compile(
    r"_.*|(con|prn|aux|nul|com\d|lpt\d)(\..*)?|discover|research|.*\.(html|css|js|csv)", re.IGNORECASE
)


def load_watchlists(workspace: Workspace, names: Sequence[str] = ()) -> list[Watchlist]:
    """Return the lists named by id or path, or all of them. Raises InputError if one is bad or there is none."""
    paths = [find_watchlist(workspace, name) for name in names] or _paths(workspace)
    if not paths:
        raise no_watchlists(workspace)
    paths = list({path.resolve(): path for path in paths}.values())
    return [_load(workspace, path, paths) for path in paths]


def no_watchlists(workspace: Workspace) -> InputError:
    hint = "Make a workspace here with 'tickerbrief init', or name another with --home."
    return InputError(f"There are no watchlists in {workspace.watchlists}.", hint)


def each_watchlist(workspace: Workspace) -> Iterator[tuple[Path, Watchlist | InputError]]:
    """Yield each file with its list or what is wrong with it, for callers that go on after a fault."""
    paths = _paths(workspace)
    for path in paths:
        try:
            yield path, _load(workspace, path, paths)
        except InputError as error:
            yield path, error


def _load(workspace: Workspace, path: Path, beside: Collection[Path]) -> Watchlist:
    if len(twins := [other.name for other in beside if other.stem.lower() == path.stem.lower()]) > 1:
        raise InputError(f"{' and '.join(twins)} have the same id.", "Rename one of them.", file=path)
    return read_watchlist(path, tuple(workspace.settings.notify))


def read_watchlist(path: Path, targets: tuple[str, ...] | None = None) -> Watchlist:
    with located(path):
        return parse_watchlist(_checked_id(path.stem), read_text(path), targets)


def _paths(workspace: Workspace) -> list[Path]:
    """Return the lists' files, without the hidden ones that editors and macOS leave beside them."""
    found = workspace.watchlists.glob("[!.~]*")
    return sorted(path for path in found if path.suffix.lower() in EXTENSIONS and not path.is_dir())


def _stored(workspace: Workspace, name: str) -> Path | None:
    paths = _paths(workspace)
    return next((path for path in paths if name.lower() in (path.stem.lower(), path.name.lower())), None)


def find_watchlist(workspace: Workspace, name: str) -> Path:
    if stored := _stored(workspace, name):
        return stored
    for path in (Path(name), workspace.home / name):
        if workspace.lists_by_path and path.is_file():
            return path
    return stored_watchlist(workspace, name)


def stored_watchlist(workspace: Workspace, name: str) -> Path:
    """Return the file of the list with this id. Unlike `find_watchlist`, it takes no path."""
    if stored := _stored(workspace, name):
        return stored
    ids = [path.stem for path in _paths(workspace)]
    hint = suggest(name, ids) if ids else no_watchlists(workspace).hint
    raise InputError(f"There is no watchlist {quoted(name)} in {workspace.watchlists}.", hint)


def path_for(workspace: Workspace, name: str) -> Path:
    """Return the file of the list with this id, which need not exist yet."""
    stem = Path(name).stem if name.lower().endswith(EXTENSIONS) and Path(name).name == name else name
    return _stored(workspace, stem) or workspace.watchlists / f"{_checked_id(stem)}.yaml"


def _checked_id(name: str) -> str:
    if not _ID.fullmatch(name):
        raise InputError(f"{quoted(name)} cannot be a list's id.", "Name it with letters, digits, - and _.")
    if _RESERVED.fullmatch(name):
        raise InputError(f"The id {name!r} is reserved, since an id names a folder of reports/.", "Choose another.")
    return name
