"""What glossary search needs of SQLite: kept embeddings, and full-text search."""

import json
import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing

from tickerbrief.store.database import Database, transaction


def load_vectors(db: Database, model: str) -> dict[str, bytes]:
    return dict(db.execute("select fingerprint, vector from embeddings where model = ?", [model]).fetchall())


def save_vectors(db: Database, model: str, vectors: Mapping[str, bytes]) -> None:
    with transaction(db):
        rows = [(model, *row) for row in vectors.items()]
        db.conn.executemany("insert or replace into embeddings values (?, ?, ?)", rows)


def forget_vectors(db: Database, model: str, fingerprints: Iterable[str]) -> None:
    db.execute(
        "delete from embeddings where model = ? and fingerprint in (select value from json_each(?))",
        [model, json.dumps(list(fingerprints))],
    )


def match_words(documents: Sequence[tuple[str, str]], words: Iterable[str]) -> dict[str, dict[int, float]]:
    """Return each word's or phrase's BM25 score in each (heading, body) that holds it. Give all as stems.

    The index is built in memory each time: that takes milliseconds, and it can never be out of date.
    """
    with closing(sqlite3.connect(":memory:")) as index:
        index.execute("create virtual table entries using fts5(heading, body, tokenize = 'unicode61')")
        rows = [(number, *document) for number, document in enumerate(documents)]
        index.executemany("insert into entries (rowid, heading, body) values (?, ?, ?)", rows)
        search = "select rowid, -bm25(entries, 1.5, 1) from entries where entries match ?"
        return {word: dict(index.execute(search, ['"' + word.replace('"', '""') + '"'])) for word in words}
