"""The index of what the digests held: stories, signals and filings, with their words and their vectors."""

import json
import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import date, datetime

from tickerbrief.codec import decode, encode
from tickerbrief.store.database import Database, transaction

_WITHIN = "day between :first and :last and (:symbols = '[]' or symbol in (select value from json_each(:symbols)))"


@dataclass(frozen=True, slots=True)
class StoredStory:
    symbol: str
    day: date
    title: str
    kind: str  # a story's kind of event, "filing" or "signal"
    importance: float
    url: str = ""
    publisher: str = ""  # none for what code wrote
    published: datetime | None = None
    also: tuple[str, ...] = ()  # its other titles
    new: bool = True  # false if it only retold an earlier story


@dataclass(frozen=True, slots=True)
class Scope:
    first: date = date.min
    last: date = date.max
    symbols: Sequence[str] = ()  # none for all

    @property
    def parameters(self) -> dict[str, object]:
        return {"first": self.first.isoformat(), "last": self.last.isoformat(), "symbols": json.dumps([*self.symbols])}


def unindexed_runs(db: Database) -> list[str]:
    """Return the ids of the issued scans that the index lacks, oldest first."""
    lacking = "select id from runs where kind = 'scan' and issued and number not in indexed_runs order by number"
    return [run for (run,) in db.execute(lacking)]


def index_run(db: Database, run: str, stories: Iterable[tuple[StoredStory, Sequence[str], Sequence[str]]]) -> None:
    """Add a run's stories, each with the stems of its title and of its other text. One keeps its highest importance."""
    with transaction(db):
        (number,) = db.execute("select number from runs where id = ?", [run]).fetchone()
        db.execute("insert or ignore into indexed_runs values (?)", [number])
        rows = []
        for one, *texts in stories:
            about = (one.symbol, one.day.isoformat(), one.title, one.kind, one.importance, one.new)
            rows.append((number, *about, encode(one), *map(" ".join, texts)))
        db.conn.executemany(
            "insert into stories values (null, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, null, null)"
            " on conflict (symbol, day, title) do update set run = excluded.run, kind = excluded.kind,"
            " body = excluded.body, other_stems = excluded.other_stems, new = max(new, excluded.new),"
            " importance = max(importance, excluded.importance)",
            rows,
        )


def leading_ids(db: Database, scope: Scope, limit: int, kind: str | None = None) -> list[int]:
    """Return the ids of the most important stories, best first."""
    query = f"select id from stories where {_WITHIN} and kind = coalesce(:kind, kind)"
    query += " order by importance desc, day desc, title limit :limit"
    return [row for (row,) in db.execute(query, scope.parameters | {"limit": limit, "kind": kind})]


def load_stories(db: Database, ids: Iterable[int]) -> dict[int, StoredStory]:
    """Return the stories in the order of their ids as given."""
    rows = db.execute(
        "select stories.id, body, importance, new from json_each(?) as given join stories on stories.id = value"
        " order by given.key",
        [json.dumps(list(ids))],
    )
    return {
        row: replace(decode(StoredStory, body), importance=weight, new=bool(new)) for row, body, weight, new in rows
    }


def match_stems(db: Database, scope: Scope, stems: Sequence[str]) -> tuple[int, list[dict[int, bool]]]:
    """Return the number of stories, and for each stem those that hold it, with whether their own title does.

    The full-text index is built in memory from the stories that may match, so the file has no virtual table to back up.
    """
    texts = f"select id, title_stems, other_stems from stories where {_WITHIN} and exists"
    texts += " (select 1 from json_each(:stems) where instr(title_stems, value) or instr(other_stems, value))"
    with closing(sqlite3.connect(":memory:")) as index:
        index.execute("create virtual table words using fts5(title, other)")
        rows = db.execute(texts, scope.parameters | {"stems": json.dumps(stems)})
        index.executemany("insert into words (rowid, title, other) values (?, ?, ?)", rows)

        def matching(columns: str, stem: str) -> list[int]:
            query = f'{{{columns}}} : "' + stem.replace('"', '""') + '"'
            return [row for (row,) in index.execute("select rowid from words where words match ?", [query])]

        hits = [
            dict.fromkeys(matching("other", one), False) | dict.fromkeys(matching("title", one), True) for one in stems
        ]
    (total,) = db.execute(f"select count(*) from stories where {_WITHIN}", scope.parameters).fetchone()
    return total, hits


def load_story_vectors(db: Database, ids: Iterable[int], model: str) -> dict[int, bytes]:
    query = "select id, vector from stories where vector_model = ? and id in (select value from json_each(?))"
    return dict(db.execute(query, [model, json.dumps(list(ids))]).fetchall())


def save_story_vectors(db: Database, vectors: Mapping[int, bytes], model: str) -> None:
    with transaction(db):
        rows = [(model, vector, row) for row, vector in vectors.items()]
        db.conn.executemany("update stories set vector_model = ?, vector = ? where id = ?", rows)
