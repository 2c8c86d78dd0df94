"""The cache: the latest outside answer for each kind and key. Runs keep their own copy of what they used."""

import json
import zlib
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from typing import TypeVar

from tickerbrief.codec import decode, encode
from tickerbrief.store.database import Database, transaction

T = TypeVar("T")

_CHOSEN = "from answers where kind = ? and key in (select value from json_each(?))"


def put(db: Database, kind: str, answers: Mapping[str, object], now: datetime) -> None:
    rows = [(kind, key, int(now.timestamp()), zlib.compress(encode(answer))) for key, answer in answers.items()]
    with transaction(db):
        db.conn.executemany("insert or replace into answers values (?, ?, ?, ?)", rows)


def get(db: Database, kind: str, keys: Iterable[str], shape: type[T]) -> dict[str, T]:
    rows = db.execute(f"select key, body {_CHOSEN}", [kind, json.dumps(list(keys))])
    return {key: decode(shape, zlib.decompress(body)) for key, body in rows}


def stored_at(db: Database, kind: str, keys: Iterable[str]) -> dict[str, datetime]:
    rows = db.execute(f"select key, stored_at {_CHOSEN}", [kind, json.dumps(list(keys))])
    return {key: datetime.fromtimestamp(seconds, UTC) for key, seconds in rows}


def prune(db: Database, before: datetime) -> None:
    db.execute("delete from answers where stored_at < ?", [int(before.timestamp())])
