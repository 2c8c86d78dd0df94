"""The conversations of `ask`, by name."""

import json
import sqlite3
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from tickerbrief.store.database import Database, transaction


@dataclass(frozen=True, slots=True)
class Thread:
    messages: Sequence[dict[str, Any]] = ()  # as LangChain's `messages_to_dict` gives them
    symbols: Sequence[str] = ()  # what "it" means in the next question
    asked: str = ""  # the question that "What about X?" repeats


def load_thread(db: Database, name: str) -> Thread:
    """Return the thread, which is empty if the name is new."""
    row = db.execute("select body from threads where name = ?", [name]).fetchone()
    return Thread(**json.loads(row[0])) if row else Thread()


def save_thread(db: Database, name: str, thread: Thread) -> None:
    with transaction(db):
        db.conn.execute("insert or replace into threads values (?, ?)", [name, _body(thread)])


def delete_thread(db: Database, name: str) -> None:
    with transaction(db):
        db.conn.execute("delete from threads where name = ?", [name])


def first_questions(db: Database) -> dict[str, str]:
    """Return each thread's first message by the thread's name, the last saved first."""
    first = "coalesce(json_extract(body, '$.messages[0].data.content'), '')"
    return dict(db.execute(f"select name, {first} from threads order by rowid desc").fetchall())


def add_threads(db: Database, threads: Mapping[str, Thread]) -> None:
    """Save the threads whose names are not taken."""
    rows = [(name, _body(thread)) for name, thread in threads.items()]
    with transaction(db):
        db.conn.executemany("insert or ignore into threads values (?, ?)", rows)


def latest_checkpoints(path: Path) -> dict[str, tuple[str, bytes]]:
    """Return the format and bytes of each thread's last checkpoint, from a file of LangGraph's SQLite saver."""
    with closing(sqlite3.connect(path)) as saved:
        if not saved.execute("select 1 from sqlite_master where name = 'checkpoints'").fetchone():
            return {}
        rows = saved.execute(
            "select thread_id, type, checkpoint, max(checkpoint_id) from checkpoints"
            " where checkpoint_ns = '' group by thread_id"
        )
        return {name: (kind, body) for name, kind, body, _ in rows}


def _body(thread: Thread) -> str:
    return json.dumps(asdict(thread), default=str)  # a caller's message can carry any object as metadata
