"""The reader's ledger, which only grows, and the splits of its symbols."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, fields
from datetime import datetime

from pydantic import TypeAdapter

from tickerbrief.codec import decode, encode
from tickerbrief.domain.ledger import LedgerEntry, SplitHistory
from tickerbrief.store.database import Database, transaction

_COLUMNS = [field.name for field in fields(LedgerEntry)]


def load_entries(db: Database) -> list[LedgerEntry]:
    """In the order they were recorded, corrected ones included."""
    rows = list(db.query(f"select {', '.join(_COLUMNS)} from ledger order by id"))
    return TypeAdapter(list[LedgerEntry]).validate_python(rows) if rows else []


def append_entries(db: Database, entries: Iterable[LedgerEntry], now: datetime) -> None:
    rows = [
        [*(None if value is None else str(value) for value in asdict(entry).values()), now.isoformat()]
        for entry in entries
    ]
    with transaction(db):
        db.conn.executemany(
            f"insert into ledger ({', '.join(_COLUMNS)}, recorded_at) values ({'?, ' * len(_COLUMNS)}?)", rows
        )


def load_listings(db: Database) -> dict[str, SplitHistory]:
    return {symbol: decode(SplitHistory, body) for symbol, body in db.execute("select symbol, body from listings")}


def save_listings(db: Database, listings: Mapping[str, SplitHistory]) -> None:
    rows = [(symbol, encode(listing)) for symbol, listing in listings.items()]
    with transaction(db):
        db.conn.executemany("insert or replace into listings values (?, ?)", rows)
