"""Daily backups of what the reader entered. Each is a whole database whose other tables are empty."""

import sqlite3
from contextlib import closing, suppress
from datetime import date
from pathlib import Path

from filelock import FileLock

from tickerbrief.files import make_private_folder
from tickerbrief.store.database import backup_folder, daily_backups, save_copy
from tickerbrief.store.failures import DamagedError
from tickerbrief.store.health import damage_in

DAYS_KEPT = 7
ENTERED = ("ledger", "listings", "decisions", "notes", "trials", "findings", "threads")
# The product never changes or deletes a row of these, so one that is gone was lost.
_APPEND_ONLY = ("ledger", "decisions", "trials", "findings")


def back_up(connection: sqlite3.Connection, path: Path, today: date) -> None:
    """Write or refresh today's backup of the database at `path`, and drop the oldest.

    Raises DamagedError, and changes no backup, if the entries are damaged or some that were backed up are gone.
    """
    folder = backup_folder(path)
    make_private_folder(folder)
    with FileLock(path.with_name("backups.lock"), mode=0o600), closing(_entries(connection, path)) as entries:
        if (latest := latest_backup(path)) and lacks_entries_of(entries, latest):
            raise DamagedError(path, f"missing entries that the backup of {latest.stem} has")
        # A clock that was put back must not make the newest backup look old.
        save_copy(entries, max([folder / f"{today}.db", *daily_backups(path)]))
        for old in daily_backups(path)[DAYS_KEPT:]:
            old.unlink()


def latest_backup(path: Path) -> Path | None:
    """Return the newest backup that is whole."""
    return next(filter(is_whole, daily_backups(path)), None)


def is_whole(file: Path) -> bool:
    """Return whether the file is an undamaged database of tickerbrief's."""
    with suppress(sqlite3.DatabaseError, UnicodeDecodeError), closing(open_backup(file)) as connection:
        return "ledger" in _tables(connection) and not damage_in(connection)
    return False


def open_backup(file: Path) -> sqlite3.Connection:
    """Return a connection that cannot create or change the file."""
    return sqlite3.connect(f"{file.absolute().as_uri()}?mode=ro", uri=True)


def lacks_entries_of(connection: sqlite3.Connection, backup: Path) -> bool:
    """Return whether the backup holds something that the database should still have, and does not."""
    with closing(open_backup(backup)) as earlier:
        for table in _APPEND_ONLY:
            rows = earlier.execute(f"select * from {table}")
            columns = ", ".join(f'"{column[0]}"' for column in rows.description)
            if set(rows) - set(connection.execute(f"select {columns} from {table}")):
                return True
        return _notes_ever_added(connection) < _notes_ever_added(earlier)


def count_entries(connection: sqlite3.Connection) -> dict[str, int]:
    """Return the number of rows in each table of entries."""
    tables = [table for table in ENTERED if table in _tables(connection)]
    return {table: connection.execute(f"select count(*) from {table}").fetchone()[0] for table in tables}


def _entries(source: sqlite3.Connection, path: Path) -> sqlite3.Connection:
    """Return a database in memory with the source's schema and entries, as they stood at one moment."""
    copy = sqlite3.connect(":memory:")
    source.execute("savepoint backup")
    try:
        schema = source.execute("select type, sql from sqlite_master where name not glob 'sqlite_*'").fetchall()
        copy.executescript(";".join(sql for kind, sql in schema if kind == "table"))
        for table in (name for name in (*ENTERED, "_sqlite_migrations") if name in _tables(source)):
            if damage := damage_in(source, table):
                raise DamagedError(path, f"damaged ({damage})")
            rows = source.execute(f"select * from {table}")
            copy.executemany(f"insert into {table} values ({', '.join('?' * len(rows.description))})", rows)
        copy.execute("delete from sqlite_sequence where name = 'notes'")
        copy.execute("insert into sqlite_sequence values ('notes', ?)", [_notes_ever_added(source)])
        copy.commit()
        copy.executescript(";".join(sql for kind, sql in schema if kind != "table"))
    except BaseException:
        copy.close()
        raise
    finally:
        source.execute("release backup")
    return copy


def _tables(connection: sqlite3.Connection) -> set[str]:
    return {name for (name,) in connection.execute("select name from sqlite_master where type = 'table'")}


def _notes_ever_added(connection: sqlite3.Connection) -> int:
    return int(connection.execute("select total(seq) from sqlite_sequence where name = 'notes'").fetchone()[0])
