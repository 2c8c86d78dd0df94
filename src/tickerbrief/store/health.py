"""Whether the database is whole."""

import sqlite3

from tickerbrief.store.database import Database


def damage_in(db: Database) -> str:
    """SQLite's first complaint, or nothing."""
    try:
        (verdict,) = db.execute("pragma quick_check(1)").fetchone()
    except sqlite3.DatabaseError as error:
        return str(error)
    return "" if verdict == "ok" else " ".join(verdict.split())
