"""The reader's decisions."""

from typing import TypeVar

from tickerbrief.codec import decode, encode
from tickerbrief.store.database import Database, transaction

T = TypeVar("T")


def save_decision(db: Database, decision: object) -> None:
    with transaction(db):
        db.conn.execute("insert into decisions values (null, ?)", [encode(decision)])


def load_decisions(db: Database, shape: type[T]) -> list[T]:
    """Return the decisions, oldest first."""
    return [decode(shape, body) for (body,) in db.execute("select body from decisions order by id")]
