"""Saving a change to one of the reader's files, without losing one that was made meanwhile."""

from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

from tickerbrief.domain.errors import InputError, located
from tickerbrief.files import write_atomically
from tickerbrief.workspace.files import read_text
from tickerbrief.workspace.home import Workspace


def editing_lock(workspace: Workspace) -> FileLock:
    """Return the re-entrant lock that keeps two commands or pages from editing at once."""
    return FileLock(workspace.data / "edit.lock", mode=0o600, is_singleton=True)


def edit_file(workspace: Workspace, path: Path, change: Callable[[str], str], *, if_new: str = "") -> None:
    """Replace a file's text with what `change` makes of it. A file that is missing starts as `if_new`.

    Raises InputError if an editor, which takes no lock, has saved the file in between.
    """
    with editing_lock(workspace), located(path):
        before = _text_if_any(path)
        after = change(if_new if before is None else before)
        if _text_if_any(path) != before:
            raise InputError("Another program has just changed the file, so nothing was saved.", "Try again.")
        if after != before:
            _save(path, after)


def _text_if_any(path: Path) -> str | None:
    return read_text(path) if path.exists() else None


def _save(path: Path, text: str) -> None:
    """Write the file. It keeps its line endings and its permissions, and a link stays a link."""
    if not path.exists():
        write_atomically(path, text, owner_only=True)
        return
    mode = path.stat().st_mode
    write_atomically(
        path.resolve(), text.replace("\n", "\r\n") if b"\r\n" in path.read_bytes() else text, owner_only=True
    )
    path.chmod(mode)
