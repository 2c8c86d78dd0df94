"""Whether the database is whole and can be written to."""

import os
import sqlite3
import zlib
from pathlib import Path

from tickerbrief.store.database import Database
from tickerbrief.store.failures import DamagedError, UnwritableError, store_errors
from tickerbrief.store.runs import stored_json


def damage_in(connection: sqlite3.Connection, table: str = "") -> str:
    """Return SQLite's first complaint about one table or the whole file, or nothing."""
    (verdict,) = connection.execute(f"pragma quick_check({table or 1})").fetchone()
    return "" if verdict == "ok" else " ".join(verdict.replace("*** in database main ***", "").split())


def check_database(db: Database, path: Path) -> None:
    """Read every page. Raise DamagedError or UnwritableError if the database is not fit for a scan."""
    with store_errors(path):
        if damage := damage_in(db.conn):
            raise DamagedError(path, f"damaged ({damage})")
    if not (os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)):
        raise UnwritableError(path.parent, "it is read-only")


def check_values(db: Database, path: Path) -> None:
    """Raise DamagedError if a compressed value fails its checksum, which SQLite cannot see. This is the slow check."""
    with store_errors(path):
        for table, column in (("answers", "body"), ("memory", "body"), ("bar_versions", "rows")):
            for (value,) in db.execute(f"select {column} from {table}"):
                zlib.decompress(value)
        for (run,) in db.execute("select id from runs").fetchall():
            stored_json(db, run)
