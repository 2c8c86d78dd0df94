"""Runs: each with its whole record and the result that was made from it."""

import secrets
from datetime import date, datetime
from typing import Any, TypeVar

import zstandard

from tickerbrief.codec import decode, encode
from tickerbrief.domain.bars import Bars
from tickerbrief.domain.errors import InputError
from tickerbrief.domain.runs import RunInfo
from tickerbrief.store.bars import load_span
from tickerbrief.store.database import Database, transaction

T = TypeVar("T")

_INFO = "select id, kind, subject, started_at, version, session, issued from runs"
_LONGEST_CHAIN = 8  # of runs that are each compressed against the one before
_LARGEST_WITH_BASE = 1_500_000  # bytes; a larger run is mostly the day's own figures, and gains little


def new_run_id(now: datetime) -> str:
    return f"{now:%Y%m%d-%H%M}-{secrets.token_hex(3)}"


def save_run(db: Database, info: RunInfo, record: object, result: object) -> None:
    """Store a run. The record's bars must have come from the store, since only a reference to them is kept."""
    versions: set[int | None] = set()

    def refer(bars: Bars) -> tuple[int | None, str, str]:
        versions.add(bars.version)
        return bars.version, str(bars.days[0]), str(bars.days[-1])

    text = encode(record, refer) + b"\n" + encode(result)
    session = info.session and info.session.isoformat()
    about = [info.id, info.kind, info.subject, info.started_at.isoformat(), info.version, session, info.issued]
    with transaction(db):
        base = _base_for(db, info) if len(text) <= _LARGEST_WITH_BASE else None
        body = _packed(text, _text_of(db, base))
        number = db.conn.execute(
            "insert into runs values (null, ?, ?, ?, ?, ?, ?, ?, ?, ?)", [*about, base, body]
        ).lastrowid
        db.conn.executemany("insert into run_bars values (?, ?)", [(number, version) for version in versions])


def stored_json(db: Database, run: str) -> tuple[bytes, bytes]:
    """Return the record and the result, exactly as they were written."""
    (number,) = db.execute("select number from runs where id = ?", [run]).fetchone()
    record, result = _text_of(db, number).split(b"\n")
    return record, result


def load_record(db: Database, run: str, shape: type[T]) -> T:
    def load(reference: tuple[int, str, str]) -> Bars:
        version, first, last = reference
        return load_span(db, version, date.fromisoformat(first), date.fromisoformat(last))

    return decode(shape, stored_json(db, run)[0], load)


def load_result(db: Database, run: str, shape: type[T]) -> T:
    return decode(shape, stored_json(db, run)[1])


def list_runs(
    db: Database, *, kind: str | None = None, subject: str | None = None, issued_only: bool = False, limit: int = 20
) -> list[RunInfo]:
    """Return the runs, newest first."""
    rows = db.execute(
        f"{_INFO} where kind = coalesce(?, kind) and subject = coalesce(?, subject) and issued >= ?"
        " order by number desc limit ?",
        [kind, subject, issued_only, limit],
    )
    return [_info(row) for row in rows]


def find_run(db: Database, name: str) -> RunInfo:
    """Return the run with this id, or a unique part of it, or the newest for "last". Raises InputError."""
    found = (
        list_runs(db, limit=1)
        if name == "last"
        else [_info(row) for row in db.execute(f"{_INFO} where instr(id, ?) limit 2", [name])]
    )
    if len(found) != 1:
        cause = f"Several runs match {name!r}." if found else f"There is no run {name!r}."
        raise InputError(cause, "See their ids with: tickerbrief runs list")
    return found[0]


def prune_runs(db: Database, before: datetime) -> None:
    old, when = (
        "select number from runs where julianday(started_at) < julianday(:before)",
        {"before": before.isoformat()},
    )
    with transaction(db):
        for (number,) in db.execute(f"select number from runs where base in ({old}) except {old}", when).fetchall():
            db.execute(
                "update runs set base = null, body = ? where number = ?", [_packed(_text_of(db, number)), number]
            )
        db.execute(f"delete from runs where number in ({old})", when)


def versions_in_use(db: Database) -> set[int]:
    return {version for (version,) in db.execute("select distinct version from run_bars")}


def _base_for(db: Database, info: RunInfo) -> int | None:
    latest = db.execute(
        "select number, base from runs where kind = ? and subject = ? order by number desc limit ?",
        [info.kind, info.subject, _LONGEST_CHAIN - 1],
    ).fetchall()
    return latest[0][0] if any(base is None for _, base in latest) else None


def _text_of(db: Database, number: int | None) -> bytes:
    if number is None:
        return b""
    base, body = db.execute("select base, body from runs where number = ?", [number]).fetchone()
    return zstandard.ZstdDecompressor(dict_data=_against(_text_of(db, base))).decompress(body)


def _packed(text: bytes, base: bytes = b"") -> bytes:
    return zstandard.ZstdCompressor(level=9, dict_data=_against(base), write_checksum=True).compress(text)


def _against(text: bytes) -> zstandard.ZstdCompressionDict | None:
    return zstandard.ZstdCompressionDict(text, dict_type=zstandard.DICT_TYPE_RAWCONTENT) if text else None


def _info(row: tuple[Any, ...]) -> RunInfo:
    run, kind, subject, started, version, session, issued = row
    day = date.fromisoformat(session) if session else None
    return RunInfo(run, kind, subject, datetime.fromisoformat(started), version, day, bool(issued))
