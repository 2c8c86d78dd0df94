"""Opening the database, and bringing it up to this release's schema."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from filelock import FileLock
from sqlite_utils import Database, Migrations

from tickerbrief.domain.errors import StoreError
from tickerbrief.files import make_private_folder
from tickerbrief.store.failures import DamagedError, store_errors

__all__ = [
    "Database",
    "backup_folder",
    "daily_backups",
    "files_of",
    "migration_lock",
    "open_database",
    "save_copy",
    "transaction",
]

# Each file is one migration, applied in name order and recorded by name: never edit or rename a released one.
_SCHEMA = sorted((Path(__file__).parent / "schema").glob("*.sql"))
_BUSY_SECONDS = 30
_SMALLEST_FILE = 512  # bytes, one page


def open_database(path: Path) -> Database:
    """Return the database, made if this is the first start. Raises StoreError, and never replaces one that was lost."""
    try:
        with store_errors(path), ExitStack() as on_failure:
            if not _has_content(path):  # SQLite would start afresh in it, and delete its WAL
                _create(path)
            db = _connect(path)
            on_failure.callback(db.close)
            applied = _applied(db)
            if not applied and daily_backups(path):
                raise DamagedError(path, "empty")
            if applied != {file.stem for file in _SCHEMA}:
                with migration_lock(path):
                    _migrate(db, path)
            on_failure.pop_all()
    except UnicodeDecodeError as error:  # SQLite's complaint quotes the damaged schema
        raise DamagedError(path, "damaged (its schema cannot be read)") from error
    except (sqlite3.Error, OSError) as error:
        raise StoreError(f"Cannot open {path}: {error}.") from error
    return db


def files_of(path: Path) -> list[Path]:
    """Return the database's file and those that SQLite keeps beside it, which belong together."""
    return [path.with_name(path.name + suffix) for suffix in ("", "-wal", "-shm", "-journal")]


def backup_folder(path: Path) -> Path:
    return path.parent / "backups"


def daily_backups(path: Path) -> list[Path]:
    """Return the database's daily backups, newest first."""
    return sorted(backup_folder(path).glob("????-??-??.db"), reverse=True)


def migration_lock(path: Path) -> FileLock:
    """Return the lock that is held while the database is made, migrated or replaced."""
    return FileLock(path.with_suffix(".migrating"), mode=0o600)


def save_copy(source: sqlite3.Connection, path: Path) -> None:
    """Write a copy of a database as one owner-only file, which is whole or absent."""
    draft = path.with_name(f"{path.name}.draft")
    _remove(draft)
    draft.touch(0o600)
    try:
        with closing(sqlite3.connect(draft)) as copy:
            source.backup(copy)
        draft.replace(path)
    finally:
        _remove(draft)


@contextmanager
def transaction(db: Database) -> Iterator[None]:
    """Commit all or nothing. The write lock is taken first, so that a read and then a write cannot fail as "locked"."""
    if db.conn.in_transaction:
        with db.atomic():
            yield
        return
    db.conn.execute("begin immediate")
    with db.conn:
        yield


def _connect(path: Path) -> Database:
    # Tools of the agent and the MCP server run in worker threads, one at a time.
    connection = sqlite3.connect(path, timeout=_BUSY_SECONDS, check_same_thread=False)
    connection.execute("pragma foreign_keys = on")
    return Database(connection)


def _has_content(path: Path) -> bool:
    return path.exists() and path.stat().st_size >= _SMALLEST_FILE


def _create(path: Path) -> None:
    """Make a database with no tables, unless there has been one before."""
    unfinished = path.with_suffix(".creating")  # tells a first start that was cut short from a file that was emptied
    make_private_folder(path.parent)
    with migration_lock(path):
        if _has_content(path):  # another process made it meanwhile
            return
        if daily_backups(path) or (path.exists() and not unfinished.exists()):
            raise DamagedError(path, "empty" if path.exists() else "missing, although it has backups")
        unfinished.touch(0o600)
        _remove(path)  # a stray WAL would be applied to the new file
        path.touch(0o600)  # SQLite gives its WAL the same mode
        with closing(_connect(path)) as db:
            # This writes the first page. Only fetching its result reports a full disk.
            db.execute("pragma journal_mode = wal").fetchall()
        unfinished.unlink()


def _remove(path: Path) -> None:
    for file in files_of(path):
        file.unlink(missing_ok=True)


def _applied(db: Database) -> set[str]:
    if not db.execute("select 1 from sqlite_master where name = '_sqlite_migrations'").fetchone():
        return set()
    return {name for (name,) in db.execute("select name from _sqlite_migrations")}


def _migrate(db: Database, path: Path) -> None:
    applied, known = _applied(db), {file.stem for file in _SCHEMA}
    if applied - known:
        raise StoreError(f"{path} was written by a newer tickerbrief, and is untouched. Upgrade tickerbrief to use it.")
    if applied == known:
        return
    if applied:
        save_copy(db.conn, path.with_name(f"{path.stem}-at-{max(applied)}.backup"))
    db.enable_wal()
    migrations = Migrations("tickerbrief")
    for file in _SCHEMA:
        migrations(name=file.stem)(lambda db, file=file: db.executescript(file.read_text(encoding="utf-8")))
    with transaction(db):
        migrations.apply(db)
