"""Price history as versions that never change. A new version holds only the rows that differ from the one before."""

import json
import zlib
from datetime import date, datetime

import numpy as np
from numpy.typing import NDArray

from tickerbrief.domain.bars import Bars
from tickerbrief.domain.errors import StoreError
from tickerbrief.store.database import Database, transaction

Rows = NDArray[np.void]

# A dividend rescales every earlier adjusted close. So a row holds only its `step`, the factor by which its
# adjustment differs from the next row's, and a dividend changes one row. A close of NaN takes a row away.
_FIGURES = ("open", "high", "low", "close", "volume", "dividend", "split")
_ROW = np.dtype([("day", "<i4"), *((name, "<f8") for name in (*_FIGURES, "step")), ("provisional", "?")])
_JITTER = 5e-6  # Yahoo's adjusted closes differ by less than this from one request to the next
_LONGEST_CHAIN = 128  # then a new base is written, so that loading stays quick and old chains can be pruned


def save_bars(db: Database, series: str, bars: Bars, now: datetime) -> Bars:
    """Store the bars, and return them as stored, with their version. Saving the same bars again writes nothing."""
    rows = _rows_of(bars)
    with transaction(db):
        newest = "select version, base from bar_versions where series = ? order by base desc, version desc limit 1"
        version, base = db.conn.execute(newest, [series]).fetchone() or (0, 0)
        chain = _chain(db, version)
        stored = _overlay(chain)
        changes = _changes(stored[stored["day"] >= rows["day"][0]], rows)
        if len(changes):
            if not chain or len(chain) >= _LONGEST_CHAIN or len(changes) > len(rows) / 2:
                base, changes, stored = 0, rows, rows[:0]
            version = _insert(db, series, base, changes, now)
            stored = _overlay([stored.tobytes(), changes.tobytes()])
    return _bars_of(stored[stored["day"] >= rows["day"][0]], version)


def find_span(db: Database, version: int, first: date | None, last: date | None) -> Bars | None:
    """Return a version's bars from `first` to `last`, or None if it has been pruned or has none there."""
    rows = _overlay(_chain(db, version))
    return _bars_of(rows, version).between(first, last) if len(rows) else None


def load_span(db: Database, version: int, first: date, last: date) -> Bars:
    if bars := find_span(db, version, first, last):
        return bars
    raise StoreError(f"The database no longer holds the prices from {first} to {last} that this run used.")


def prune_bars(db: Database, in_use: set[int], before: datetime) -> None:
    """Drop each chain of versions that has not grown since `before` and has no version in use."""
    db.execute(
        "delete from bar_versions where base in (select base from bar_versions group by base"
        " having max(stored_at) < ? and not max(version in (select value from json_each(?))))",
        [int(before.timestamp()), json.dumps(list(in_use))],
    )


def _insert(db: Database, series: str, base: int, rows: Rows, now: datetime) -> int:
    values = [series, base, int(now.timestamp()), zlib.compress(rows.tobytes(), 1)]
    version = db.conn.execute("insert into bar_versions values (null, ?, ?, ?, ?)", values).lastrowid or 0
    if not base:
        db.conn.execute("update bar_versions set base = version where version = ?", [version])
    return version


def _chain(db: Database, version: int) -> list[bytes]:
    found = db.conn.execute(
        "select earlier.rows from bar_versions this join bar_versions earlier using (series, base)"
        " where this.version = ? and earlier.version <= this.version order by earlier.version",
        [version],
    )
    return [zlib.decompress(rows) for (rows,) in found]


def _overlay(chain: list[bytes]) -> Rows:
    newest_first = np.frombuffer(b"".join(chain), _ROW)[::-1]
    _, latest = np.unique(newest_first["day"], return_index=True)
    rows: Rows = newest_first.take(latest[~np.isnan(newest_first["close"][latest])])
    return rows


def _changes(stored: Rows, rows: Rows) -> Rows:
    if not len(stored):
        return rows
    before = stored.take(np.searchsorted(stored["day"], rows["day"]), mode="clip")
    same = abs(before["step"] - rows["step"]) < _JITTER
    for name in ("day", *_FIGURES, "provisional"):
        same &= (before[name] == rows[name]) | (np.isnan(before[name]) & np.isnan(rows[name]))
    gone = stored[~np.isin(stored["day"], rows["day"])]
    gone["close"] = np.nan
    return np.concatenate([rows[~same], gone])


def _rows_of(bars: Bars) -> Rows:
    rows = np.zeros(len(bars), _ROW)
    rows["day"] = bars.days.astype("datetime64[D]").astype(np.int32)
    for name in (*_FIGURES, "provisional"):
        rows[name] = getattr(bars, name)
    adjustment = bars.adj_close / bars.close
    step = adjustment / np.append(adjustment[1:], 1)
    rows["step"] = np.where(abs(step - 1) < _JITTER, 1, step)
    return rows


def _bars_of(rows: Rows, version: int) -> Bars:
    return Bars(
        days=rows["day"].astype("datetime64[D]"),
        adj_close=rows["close"] * np.cumprod(rows["step"][::-1])[::-1],
        version=version,
        **{name: rows[name].copy() for name in (*_FIGURES, "provisional")},
    )
