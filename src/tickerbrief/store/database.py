"""Opening the database, and bringing it up to this release's schema."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from filelock import FileLock
from sqlite_utils import Database, Migrations

from tickerbrief.domain.errors import StoreError

__all__ = ["Database", "open_database", "transaction"]

# Each file is one migration, applied in name order and recorded by name: never edit or rename a released one.
_SCHEMA = sorted((Path(__file__).parent / "schema").glob("*.sql"))
_BUSY_SECONDS = 30


def open_database(path: Path) -> Database:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # Tools of the agent and the MCP server run in worker threads, one at a time.
        db = Database(sqlite3.connect(path, timeout=_BUSY_SECONDS, check_same_thread=False))
        with ExitStack() as on_failure:
            on_failure.callback(db.close)
            db.execute("pragma foreign_keys = on")
            if _applied(db) != {file.stem for file in _SCHEMA}:
                with FileLock(path.with_suffix(".migrating")):
                    _migrate(db, path)
            on_failure.pop_all()
    except (sqlite3.Error, OSError) as error:
        raise StoreError(f"Cannot open {path}: {error}.") from error
    return db


@contextmanager
def transaction(db: Database) -> Iterator[None]:
    """All or nothing. It takes the write lock first, so that a read followed by a write cannot fail as "locked"."""
    if db.conn.in_transaction:
        with db.atomic():
            yield
        return
    db.conn.execute("begin immediate")
    with db.conn:
        yield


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
        with closing(sqlite3.connect(path.with_name(f"{path.stem}-at-{max(applied)}.backup"))) as backup:
            db.conn.backup(backup)
    db.enable_wal()
    migrations = Migrations("tickerbrief")
    for file in _SCHEMA:
        migrations(name=file.stem)(lambda db, file=file: db.executescript(file.read_text(encoding="utf-8")))
    migrations.apply(db)
