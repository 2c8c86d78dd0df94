"""Who can read the report folder. One that tickerbrief made follows `[report] public`; any other is left as it is."""

import os
from pathlib import Path

from tickerbrief.files import write_atomically

_OURS = ".tickerbrief"  # in a folder that tickerbrief made, or that came with its repository
_CLOSED = ".owner-only"  # in one of those, while it is private
_OURS_TEXT = "tickerbrief made this folder, and keeps it owner-only unless [report] public is true.\n"


def make_report_folder(folder: Path, *, public: bool) -> None:
    """Create the folder, unless it exists."""
    if not folder.is_dir():
        folder.mkdir(0o777 if public else 0o700, parents=True, exist_ok=True)
        _mark(folder, public=public)


def is_owner_only(folder: Path) -> bool:
    """Return whether tickerbrief made the folder owner-only, and the reader has not opened it since."""
    return (folder / _CLOSED).is_file() and not folder.stat().st_mode & 0o077


def follow_setting(folder: Path, *, public: bool) -> None:
    """Open or close a folder that tickerbrief made, if the setting has changed."""
    if (folder / _OURS).is_file() and (folder / _CLOSED).is_file() == public:
        set_modes(folder, public=public)


def set_modes(folder: Path, *, public: bool) -> None:
    """Make all in the folder readable by everyone or by its owner alone, apart from links and other report folders."""
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if not Path(parent, name, _OURS).exists()]
        Path(parent).chmod(0o755 if public else 0o700)
        for file in (Path(parent, name) for name in files):
            if not file.is_symlink():
                file.chmod(0o644 if public else 0o600)
    _mark(folder, public=public)


def _mark(folder: Path, *, public: bool) -> None:
    if not (folder / _OURS).is_file():
        write_atomically(folder / _OURS, _OURS_TEXT, owner_only=not public)
    if public:
        (folder / _CLOSED).unlink(missing_ok=True)
    else:
        write_atomically(folder / _CLOSED, "", owner_only=True)
