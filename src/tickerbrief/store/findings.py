"""What discoveries learned, and which companies they picked."""

import json
from collections.abc import Iterable
from datetime import date

from tickerbrief.domain.research import Finding
from tickerbrief.store.database import Database, transaction

_ALL = "select run, topic, symbol, name, session, conviction, learned, picked from findings"


def save_findings(db: Database, findings: Iterable[Finding]) -> None:
    rows = [
        (f.run, f.topic, f.symbol, f.name, f.session.isoformat(), f.conviction, f.learned, f.picked) for f in findings
    ]
    with transaction(db):
        db.conn.executemany("insert into findings values (null, ?, ?, ?, ?, ?, ?, ?, ?)", rows)


def picks_since(db: Database, first: date) -> list[Finding]:
    """Return the picks of every topic, newest first."""
    return _found(db, "picked and session >= ? order by number desc", first.isoformat())


def picks_of(db: Database, topic: str, limit: int) -> list[Finding]:
    """Return a topic's picks, newest first."""
    return _found(db, "picked and topic = ? order by number desc limit ?", topic, limit)


def latest_findings(db: Database, symbols: Iterable[str]) -> list[Finding]:
    latest = "select max(number) from findings where symbol in (select value from json_each(?)) group by symbol"
    return _found(db, f"number in ({latest}) order by symbol", json.dumps(list(symbols)))


def _found(db: Database, condition: str, *values: object) -> list[Finding]:
    return [
        Finding(run, topic, symbol, name, date.fromisoformat(session), conviction, learned, bool(picked))
        for run, topic, symbol, name, session, conviction, learned, picked in db.execute(
            f"{_ALL} where {condition}", values
        )
    ]
