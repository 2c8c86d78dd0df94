"""Every stance that was issued, and its outcome."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date

from tickerbrief.domain.judgement import Stance
from tickerbrief.domain.scoreboard import Outcome
from tickerbrief.store.database import Database, transaction


@dataclass(frozen=True, slots=True)
class Tally:
    """Counts and means over the stances of one source, or of one of its labels."""

    source: str
    label: str
    issued: int
    settled: int
    sessions: int
    compared: int
    brier: float | None
    share_risen: float | None
    mean_change: float | None
    mean_excess: float | None


def add(db: Database, stances: Iterable[tuple[str, date, Stance]]) -> None:
    rows = [(str(day), symbol, it.source, it.model, it.label, it.momentum) for symbol, day, it in stances]
    with transaction(db):
        db.conn.executemany("insert or ignore into stances values (?, ?, ?, ?, ?, ?, null, null)", rows)


def unsettled(db: Database, until: Mapping[str, date]) -> list[tuple[str, date]]:
    """The symbol and session of each stance without an outcome, up to a day given for each symbol."""
    rows = db.execute(
        "select distinct symbol, session from json_each(?) cross join stances indexed by open_stances"
        " where symbol = key and session <= value and change is null",
        [json.dumps(until, default=str)],
    )
    return [(symbol, date.fromisoformat(session)) for symbol, session in rows]


def settle(db: Database, outcomes: Iterable[tuple[str, date, float, float | None]]) -> None:
    with transaction(db):
        db.conn.executemany(
            "update stances set change = ?, benchmark_change = ? where session = ? and symbol = ? and change is null",
            [(change, benchmark, str(day), symbol) for symbol, day, change, benchmark in outcomes],
        )


def tallies(db: Database, *, by_label: bool) -> list[Tally]:
    rows = db.execute(
        "select source, iif(?, label, ''), count(*), count(change),"
        " count(distinct iif(change is null, null, session)), count(benchmark_change),"
        " avg((momentum - (change > 0)) * (momentum - (change > 0))), avg(change > 0),"
        " avg(change), avg(change - benchmark_change) from stances group by 1, 2 order by 1",
        [by_label],
    )
    return [Tally(*row) for row in rows]


def latest_outcomes(db: Database, limit: int) -> list[Outcome]:
    rows = db.execute(
        "select symbol, session, source, model, label, momentum, change, benchmark_change from stances"
        " where change is not null order by session desc, symbol limit ?",
        [limit],
    )
    return [Outcome(symbol, date.fromisoformat(session), *rest) for symbol, session, *rest in rows]
