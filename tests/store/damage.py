"""Ways in which a database is lost."""

import sqlite3
from contextlib import closing


def damage_table(path, table):
    """Overwrites the table's first page, so that the file opens and only a query of that table fails."""
    with closing(sqlite3.connect(path)) as db:
        (page,) = db.execute("select rootpage from sqlite_master where name = ?", [table]).fetchone()
        (size,) = db.execute("pragma page_size").fetchone()
        db.execute("pragma wal_checkpoint(truncate)")
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)


def execute(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def _without_tables(path):
    path.unlink()
    execute(path, "pragma journal_mode = wal")


LOSSES = {
    "zero bytes": lambda path: path.write_bytes(b""),
    "one byte": lambda path: path.write_bytes(b"\n"),
    "missing": lambda path: path.unlink(),
    "no tables": _without_tables,
    "not a database": lambda path: path.write_bytes(b"not a database" * 500),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:20_000]),
    "a damaged ledger": lambda path: damage_table(path, "ledger"),
}
