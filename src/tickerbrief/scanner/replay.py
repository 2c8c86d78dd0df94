"""Rebuilding a run of any kind from its record."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, is_dataclass, replace
from typing import Any

from tickerbrief.domain.judgement import Exchange
from tickerbrief.domain.runs import RunInfo, RunKind
from tickerbrief.language.model import open_model
from tickerbrief.scanner.compare import Difference, differences
from tickerbrief.store.codec import encode
from tickerbrief.store.runs import load_record, new_run_id, save_run, stored_json
from tickerbrief.version import __version__
from tickerbrief.workspace.home import Workspace


@dataclass(frozen=True, slots=True)
class Replayed:
    run: str
    result: Any
    differences: tuple[Difference, ...]  # from what the run gave at the time


def replay(workspace: Workspace, info: RunInfo, kind: RunKind[Any, Any], *, fresh_model: bool = False) -> Replayed:
    """With `fresh_model` each prompt is asked again, and that is kept as a preview run, to compare."""
    record, run = load_record(workspace.db, info.id, kind.record), info.id
    if fresh_model:
        model, run = open_model(workspace, use_cache=False), new_run_id(workspace.clock())
        record = replace(_each_exchange(record, lambda asked: model.ask(asked.prompt)), run=run)
    result = kind.compose(record)
    if fresh_model:
        again = replace(info, id=run, started_at=workspace.clock(), version=__version__, issued=False)
        save_run(workspace.db, again, record, result)
    then = json.loads(stored_json(workspace.db, info.id)[1])
    return Replayed(run, result, tuple(differences(then, json.loads(encode(result)))))


def _each_exchange(value: Any, ask: Callable[[Exchange], Exchange]) -> Any:
    if isinstance(value, Exchange):
        return ask(value)
    if is_dataclass(value) and not isinstance(value, type):
        return replace(value, **{each.name: _each_exchange(getattr(value, each.name), ask) for each in fields(value)})
    if isinstance(value, Mapping):
        return {key: _each_exchange(item, ask) for key, item in value.items()}
    if type(value) in (tuple, list):
        return type(value)(_each_exchange(item, ask) for item in value)
    return value
