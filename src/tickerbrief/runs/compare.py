"""What differs between two runs, read from their stored JSON so that any kind and version can be compared."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from tickerbrief.domain.judgement import Exchange
from tickerbrief.domain.runs import RunInfo
from tickerbrief.runs.contents import find_each
from tickerbrief.runs.kinds import RunKind
from tickerbrief.store.database import Database
from tickerbrief.store.runs import load_record, stored_json

# How an answer was come by, and not what it was.
_BOOKKEEPING = ("run", "cache_hit", "fetched_at", "reused")
_MODEL_OUTPUT = ("reply", "rejected")


@dataclass(frozen=True, slots=True)
class Difference:
    path: str
    a: Any
    b: Any


@dataclass(frozen=True, slots=True)
class Comparison:
    a: str
    b: str
    inputs: tuple[Difference, ...]
    facts: tuple[Difference, ...]
    text: tuple[Difference, ...]
    changed_replies: int  # prompts to which the same model, with the same parameters, replied differently
    nondeterminism_detected: bool


def compare(db: Database, a: RunInfo, b: RunInfo, kinds: Mapping[str, RunKind[Any, Any]]) -> Comparison:
    """Return what differs between two runs, and whether equal inputs gave different output."""
    (record_a, result_a), (record_b, result_b) = (map(json.loads, stored_json(db, run.id)) for run in (a, b))
    inputs = tuple(differences(record_a | {"version": a.version}, record_b | {"version": b.version}, _MODEL_OUTPUT))
    results = list(differences(result_a, result_b))
    facts = tuple(each for each in results if _is_fact(each))
    replies_a, replies_b = (_replies(load_record(db, run.id, kinds[run.kind].record)) for run in (a, b))
    changed = sum(replies_b.get(asked, reply) != reply for asked, reply in replies_a.items())
    text = tuple(each for each in results if not _is_fact(each))
    return Comparison(a.id, b.id, inputs, facts, text, changed, bool(changed or (results and not inputs)))


def differences(a: Any, b: Any, ignored: tuple[str, ...] = (), path: str = "") -> Iterator[Difference]:
    """Yield each place where two JSON values differ, apart from the `ignored` keys."""
    if a == b:
        return
    if isinstance(a, list) and isinstance(b, list) and all(isinstance(item, dict) for item in a + b):
        a, b = _by_name(a), _by_name(b)
    if not (isinstance(a, dict) or isinstance(b, dict)):
        yield Difference(path, a, b)
        return
    a, b = (each if isinstance(each, dict) else {} for each in (a, b))
    for key in a | b:
        if key not in _BOOKKEEPING + ignored:
            yield from differences(a.get(key), b.get(key), ignored, f"{path}.{key}".lstrip("."))


def _by_name(items: list[dict[str, Any]]) -> dict[str, Any]:
    by_symbol = {item.get("symbol", ""): item for item in items}
    unique = len(by_symbol) == len(items) and "" not in by_symbol
    return by_symbol if unique else {str(index): item for index, item in enumerate(items)}


def _is_fact(difference: Difference) -> bool:
    return "facts." in difference.path or any(isinstance(each, float) for each in (difference.a, difference.b))


def _replies(record: object) -> dict[object, str]:
    answered = (each for each in find_each(record, Exchange) if not each.failure)
    return {(each.prompt, each.model, each.parameters): each.reply for each in answered}
