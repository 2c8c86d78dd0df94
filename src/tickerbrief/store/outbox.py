"""The outbox: what each target is owed, and how the attempts to send it went."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from tickerbrief.store.database import Database, transaction

_CHOSEN = "number in (select value from json_each(?))"


@dataclass(frozen=True, slots=True)
class OutboxItem:
    """A digest, which has a `run`, or a notice, which has a `title` and a `body`."""

    key: str
    watchlist: str = ""
    run: str | None = None
    symbols: tuple[str, ...] = ()  # those of a short update
    title: str = ""
    body: str = ""


@dataclass(frozen=True, slots=True)
class Waiting:
    number: int
    target: str
    item: OutboxItem
    queued_at: datetime
    attempts: int
    retry_at: datetime
    reason: str


def add(db: Database, item: OutboxItem, targets: Iterable[str], now: datetime) -> None:
    """Queue an item for each target that does not already have its key."""
    seconds = int(now.timestamp())
    values = [item.key, item.watchlist, item.run, json.dumps(item.symbols), item.title, item.body, seconds, seconds]
    with transaction(db):
        db.conn.executemany(
            "insert or ignore into outbox (target, key, watchlist, run, symbols, title, body, queued_at, retry_at)"
            " values (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            [[target, *values] for target in targets],
        )


def withdraw_notices(db: Database, watchlist: str) -> None:
    db.execute("delete from outbox where sent_at is null and run is null and watchlist = ?", [watchlist])


def waiting(db: Database) -> list[Waiting]:
    """Return the unsent rows, oldest first, without digests whose runs are no longer kept."""
    rows = db.execute(
        "select number, target, key, watchlist, run, symbols, title, body, queued_at, attempts, retry_at, reason"
        " from outbox where sent_at is null and (run is null or run in (select id from runs)) order by number"
    )
    return [
        Waiting(
            number,
            target,
            OutboxItem(key, watchlist, run, tuple(json.loads(symbols)), title, body),
            datetime.fromtimestamp(queued_at, UTC),
            attempts,
            datetime.fromtimestamp(retry_at, UTC),
            reason,
        )
        for number, target, key, watchlist, run, symbols, title, body, queued_at, attempts, retry_at, reason in rows
    ]


def mark_sent(db: Database, numbers: Sequence[int], now: datetime) -> None:
    db.execute(
        f"update outbox set sent_at = ?, title = '', body = '', reason = '' where {_CHOSEN}",
        [int(now.timestamp()), json.dumps(numbers)],
    )


def mark_failed(db: Database, numbers: Sequence[int], reason: str, retry_at: datetime) -> None:
    db.execute(
        f"update outbox set attempts = attempts + 1, reason = ?, retry_at = ? where {_CHOSEN}",
        [reason, int(retry_at.timestamp()), json.dumps(numbers)],
    )


def known_targets(db: Database) -> dict[str, set[str]]:
    """Return the fingerprints that each label had when it was last in config.ini."""
    known: dict[str, set[str]] = {}
    for label, fingerprint in db.execute("select label, fingerprint from targets"):
        known.setdefault(label, set()).add(fingerprint)
    return known


def save_target(db: Database, label: str, fingerprints: Iterable[str]) -> None:
    with transaction(db):
        db.conn.execute("delete from targets where label = ?", [label])
        db.conn.executemany("insert into targets values (?, ?)", [(label, each) for each in fingerprints])


def rename_target(db: Database, old: str, new: str) -> None:
    """Move sent rows too, so that nothing is queued again. A key that both labels have keeps the new one's row."""
    with transaction(db):
        db.conn.execute("update or ignore outbox set target = ? where target = ?", [new, old])
        db.conn.execute("delete from outbox where target = ?", [old])
        db.conn.execute("delete from targets where label = ?", [old])


def prune(db: Database, before: datetime) -> None:
    db.execute("delete from outbox where queued_at < ?", [int(before.timestamp())])
