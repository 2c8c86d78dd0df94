"""What has gone wrong with the database or its folder, as errors that name the way back."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from zstandard import ZstdError

from tickerbrief.domain.errors import StoreError

_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_UNWRITABLE = (
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
)


class DamagedError(StoreError):
    """The database is damaged, empty or missing."""

    def __init__(self, path: Path, state: str) -> None:
        super().__init__(
            f"{path} is {state}. To get your book and notes back from the latest backup, run: tickerbrief restore"
        )


class UnwritableError(StoreError):
    """The folder or a file in it is read-only, or the disk is full."""

    def __init__(self, folder: Path, reason: object) -> None:
        super().__init__(
            f"{folder} cannot be written to ({reason}). "
            "Check the owner and permissions of the folder and its files, and the disk's free space."
        )


def store_error(error: BaseException, path: Path) -> StoreError | None:
    """Return what a library's error says about the database at `path`, or None if it is about something else."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF  # without the extended part
    if code in _DAMAGED or isinstance(error, zlib.error | ZstdError):  # stored values have checksums of their own
        return DamagedError(path, f"damaged ({error})")
    if code in _UNWRITABLE:
        return UnwritableError(path.parent, error)
    if isinstance(error, OSError) and Path(str(error.filename)).is_relative_to(path.parent):
        return UnwritableError(path.parent, error.strerror)
    return None


@contextmanager
def store_errors(path: Path) -> Iterator[None]:
    """Raise a StoreError in place of a library's error about the database at `path`."""
    try:
        yield
    except Exception as error:
        if explained := store_error(error, path):
            raise explained from error
        raise
