"""Rebuilding a run of any kind from its record."""

import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from tickerbrief.codec import encode
from tickerbrief.domain.runs import RunInfo
from tickerbrief.runs.compare import Difference, differences
from tickerbrief.runs.kinds import RunKind
from tickerbrief.store.database import Database
from tickerbrief.store.runs import load_record, load_result, new_run_id


@dataclass(frozen=True, slots=True)
class Replay:
    original: RunInfo
    record: Any
    result: Any
    differences: tuple[Difference, ...]  # from what the run gave at the time


def replay(db: Database, info: RunInfo, kind: RunKind[Any, Any]) -> Replay:
    """Return what today's code makes of a run's record."""
    return _composed(db, info, kind, load_record(db, info.id, kind.record))


def replay_asking_again(
    db: Database, info: RunInfo, kind: RunKind[Any, Any], ask_again: Callable[[Any], Any], now: datetime
) -> Replay:
    """Return a replay of the record that `ask_again` makes from the run's, having saved it as a preview to compare."""
    record = ask_again(load_record(db, info.id, kind.record))
    again = _composed(db, info, kind, replace(record, run=new_run_id(now)))
    kind.save(db, again.record, again.result, now, issued=False)
    return again


def _composed(db: Database, info: RunInfo, kind: RunKind[Any, Any], record: Any) -> Replay:
    # Written again, so that a field which an earlier release lacked differs only if it has something to say.
    result, then = kind.compose(record), json.loads(encode(load_result(db, info.id, kind.result)))
    return Replay(info, record, result, tuple(differences(then, json.loads(encode(result)))))
