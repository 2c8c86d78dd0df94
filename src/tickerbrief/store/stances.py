"""Every stance that was issued, and its outcome."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from tickerbrief.domain.judgement import Stance
from tickerbrief.domain.scoreboard import Outcome
from tickerbrief.store.database import Database, transaction

_FIGURES = (
    "count(*), count(change), count(distinct iif(change is null, null, session)), count(benchmark_change),"
    " avg((momentum - (change > 0)) * (momentum - (change > 0))), avg(change > 0), avg(change),"
    " avg(change - benchmark_change)"
)


@dataclass(frozen=True, slots=True)
class Tally:
    """Counts and means over a group of stances."""

    issued: int
    settled: int
    sessions: int
    compared: int
    brier: float | None
    share_risen: float | None
    mean_change: float | None
    mean_excess: float | None


class Settlement(NamedTuple):
    symbol: str
    session: date
    settled_on: date
    change: float
    benchmark: str
    benchmark_change: float | None


def add(db: Database, stances: Iterable[tuple[str, date, Stance]], benchmark: str) -> None:
    rows = [(str(day), symbol, it.source, it.model, it.label, it.momentum, benchmark) for symbol, day, it in stances]
    with transaction(db):
        db.conn.executemany(
            "insert or ignore into stances (session, symbol, source, model, label, momentum, benchmark)"
            " values (?, ?, ?, ?, ?, ?, ?)",
            rows,
        )


def unsettled(db: Database, until: Mapping[str, date]) -> list[tuple[str, date, str]]:
    """Return the symbol, session and benchmark of each stance without an outcome, up to a day given for each symbol."""
    rows = db.execute(
        "select symbol, session, max(benchmark) from json_each(?) cross join stances indexed by open_stances"
        " where symbol = key and session <= value and change is null group by symbol, session",
        [json.dumps(until, default=str)],
    )
    return [(symbol, date.fromisoformat(session), benchmark) for symbol, session, benchmark in rows]


def settle(db: Database, settlements: Iterable[Settlement]) -> None:
    with transaction(db):
        db.conn.executemany(
            "update stances set settled_on = ?, change = ?, benchmark = ?, benchmark_change = ?"
            " where session = ? and symbol = ? and change is null",
            [
                (str(it.settled_on), it.change, it.benchmark, it.benchmark_change, str(it.session), it.symbol)
                for it in settlements
            ],
        )


def by_source(db: Database) -> dict[str, Tally]:
    rows = db.execute(f"select source, {_FIGURES} from stances group by 1 order by 1")
    return {source: Tally(*figures) for source, *figures in rows}


def by_label(db: Database, source: str) -> dict[tuple[str, str], Tally]:
    """Return a tally of one source's settled stances for each label and benchmark."""
    rows = db.execute(
        f"select label, benchmark, {_FIGURES} from stances where source = ? and change is not null group by 1, 2",
        [source],
    )
    return {(label, benchmark): Tally(*figures) for label, benchmark, *figures in rows}


def tally_before(db: Database, source: str, session: date) -> Tally:
    """Return one source's tally without what this session and later ones issued or settled."""
    row = db.execute(
        f"select {_FIGURES} from (select session, momentum, benchmark_change,"
        " iif(settled_on >= :session, null, change) as change from stances"
        " where source = :source and session < :session)",
        {"source": source, "session": str(session)},
    ).fetchone()
    return Tally(*row)


def latest_outcomes(db: Database, limit: int) -> list[Outcome]:
    rows = db.execute(
        "select symbol, session, source, model, label, momentum, change, benchmark_change, benchmark from stances"
        " where change is not null order by session desc, symbol limit ?",
        [limit],
    )
    return [Outcome(symbol, date.fromisoformat(session), *rest) for symbol, session, *rest in rows]
