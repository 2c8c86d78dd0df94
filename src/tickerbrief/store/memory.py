"""What has been seen, for each list."""

import zlib
from datetime import date

from tickerbrief.codec import decode, encode
from tickerbrief.domain.memory import Memory
from tickerbrief.store.database import Database

# A session scanned again needs the memory of the one before; the third allows for a list whose main exchange changes.
_SESSIONS_KEPT = 3


def memory_before(db: Database, watchlist: str, session: date) -> Memory:
    row = db.execute(
        "select body from memory where watchlist = ? and session < ? order by session desc limit 1",
        [watchlist, session.isoformat()],
    ).fetchone()
    return decode(Memory, zlib.decompress(row[0])) if row else Memory()


def issuing_run(db: Database, watchlist: str, session: date) -> str | None:
    """Return the run that last issued this session's digest, if one has."""
    row = db.execute(
        "select id from runs where kind = 'scan' and subject = ? and session = ? and issued order by number desc",
        [watchlist, session.isoformat()],
    ).fetchone()
    return row[0] if row else None


def save_memory(db: Database, watchlist: str, session: date, memory: Memory) -> None:
    db.execute(
        "insert or replace into memory values (?, ?, ?)",
        [watchlist, session.isoformat(), zlib.compress(encode(memory))],
    )
    db.execute(
        "delete from memory where watchlist = :list and session not in"
        " (select session from memory where watchlist = :list order by session desc limit :kept)",
        {"list": watchlist, "kept": _SESSIONS_KEPT},
    )
