"""Listing, showing, replaying and comparing runs."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Any

from pydantic import Field

from tickerbrief.agent.answer import ASK, answer_document
from tickerbrief.codec import json_text
from tickerbrief.domain.digest import Digest
from tickerbrief.domain.document import Document, Table, message
from tickerbrief.domain.judgement import Exchange, Rejection
from tickerbrief.domain.market import Gap
from tickerbrief.domain.runs import RunInfo
from tickerbrief.models.chat import open_model
from tickerbrief.operations.registry import Operation
from tickerbrief.render.formats import as_json, as_markdown
from tickerbrief.render.terminal import as_text
from tickerbrief.research.compose import RESEARCH
from tickerbrief.research.discovery import DISCOVER
from tickerbrief.research.discovery_document import discovery_document
from tickerbrief.research.research_document import research_document
from tickerbrief.runs.compare import Comparison, Difference, compare
from tickerbrief.runs.contents import find_each, replace_each
from tickerbrief.runs.kinds import RunKind
from tickerbrief.runs.replay import Replay, replay, replay_asking_again
from tickerbrief.scanner.compose import SCAN
from tickerbrief.scanner.explain import explained_selection
from tickerbrief.scanner.public import public_edition
from tickerbrief.scanner.record import ScanRecord
from tickerbrief.scanner.summaries import ask_for_summary, score_summaries
from tickerbrief.services.bundle import Services
from tickerbrief.store import runs as stored
from tickerbrief.text.escaping import clip
from tickerbrief.version import __version__

_KINDS: dict[str, RunKind[Any, Any]] = {kind.name: kind for kind in (SCAN, RESEARCH, DISCOVER, ASK)}
# A scan is not here: its digest has templates of its own.
DOCUMENTS: dict[str, Callable[[Any], Document]] = {
    RESEARCH.name: research_document,
    DISCOVER.name: discovery_document,
    ASK.name: answer_document,
}
_MOST_DIFFERENCES = 25


@dataclass(frozen=True, slots=True)
class StoredRun:
    run: RunInfo
    result: dict[str, Any]


@dataclass(frozen=True, slots=True)
class RunDetails:
    run: RunInfo
    record: Any
    result: Any
    stored: tuple[bytes, bytes]  # the two as they were written


@dataclass(frozen=True, slots=True)
class WrittenReplay:
    replay: Replay
    text: str
    json: str


def list_runs(services: Services, limit: Annotated[int, Field(ge=1, le=200)] = 20) -> list[RunInfo]:
    """Recorded scans, research, discoveries and questions, newest first."""
    return stored.list_runs(services.workspace.db, limit=limit)


def get_run(services: Services, run: str) -> StoredRun:
    """One run's result, by its id or as "last"."""
    db = services.workspace.db
    info = stored.find_run(db, run)
    return StoredRun(info, json.loads(stored.stored_json(db, info.id)[1]))


def show_run(services: Services, run: str) -> RunDetails:
    """Return a run with its whole record."""
    db = services.workspace.db
    info = stored.find_run(db, run)
    return RunDetails(info, *_KINDS[info.kind].load(db, info.id), stored.stored_json(db, info.id))


def replay_run(services: Services, run: str, *, fresh_model: bool = False) -> WrittenReplay:
    """Return a run rebuilt from its record, and written as it was: a scan in a public folder stays public."""
    workspace = services.workspace
    info = stored.find_run(workspace.db, run)
    kind = _KINDS[info.kind]
    if fresh_model:
        again = replay_asking_again(workspace.db, info, kind, partial(_with_new_replies, services), services.now)
    else:
        again = replay(workspace.db, info, kind)
    if kind is SCAN:
        digest = public_edition(again.record, again.result)[1] if again.record.public else again.result
        return WrittenReplay(again, as_markdown(workspace.output, digest).removesuffix("\n"), as_json(digest))
    return WrittenReplay(again, as_text(DOCUMENTS[kind.name](again.result)), json_text(again.result))


def _with_new_replies(services: Services, record: Any) -> Any:
    """Return the record with a new reply to each prompt, and for a scan the scores that the guard needs for them."""
    model = open_model(services.workspace, use_cache=False)
    if not isinstance(record, ScanRecord):
        return replace_each(record, Exchange, lambda asked: model.ask(asked.prompt))
    record = replace_each(record, Exchange, lambda asked: ask_for_summary(services, model, asked.prompt))
    return score_summaries(services, record, explained_selection(record))


def compare_runs(services: Services, a: str, b: str) -> Comparison:
    """What differs between two runs in inputs, facts and text."""
    db = services.workspace.db
    found = compare(db, stored.find_run(db, a), stored.find_run(db, b), _KINDS)
    # A new reply brings new scores, which are no more an input than the reply is.
    return replace(found, inputs=tuple(each for each in found.inputs if not each.path.startswith("entailments")))


def _list_document(runs: Sequence[RunInfo]) -> Document:
    if not runs:
        return message("There are no runs yet. Make one with: tickerbrief scan")
    rows = [
        (run.id, run.kind + " (preview)" * (not run.issued), run.subject, str(run.session or ""), run.version)
        for run in runs
    ]
    return Document(blocks=[Table(("Run", "Kind", "Of", "Session", "Version"), rows)])


def _details_document(details: RunDetails) -> Document:
    info, result = details.run, details.result
    lines = [
        f"Run {info.id}: {info.kind} of {info.subject}{'' if info.issued else ' (preview)'}",
        f"Started {info.started_at:%Y-%m-%d %H:%M %z} with tickerbrief {info.version}",
        *((result.subject, result.trust) if isinstance(result, Digest) else ()),
        *(f"Gap: {gap.symbol} ({gap.source}): {gap.reason}" for gap in find_each(result, Gap)),
    ]
    for call in find_each(details.record, Exchange):
        parameters = ", ".join(f"{name} {value:g}" for name, value in call.parameters)
        lines += [f"\nAsked {call.model} ({parameters}{', cached' * call.cache_hit}):", _indented(call.prompt.user)]
        lines.append(f"No reply: {call.failure}" if call.failure else f"Its reply, unchecked:\n{_indented(call.reply)}")
    for rejection in find_each(details.record, Rejection):
        lines.append(f"\nRejected for {rejection.symbol} ({rejection.reason}):\n{_indented(rejection.text)}")
    return message(*lines)


def _details_json(details: RunDetails) -> str:
    record, result = map(json.loads, details.stored)
    return json_text({"run": details.run, "record": record, "result": result})


def _replay_document(written: WrittenReplay) -> Document:
    again, original = written.replay, written.replay.original
    remarks = []
    if (run := again.record.run) != original.id:
        remarks.append(f"Kept as run {run}. Compare with: tickerbrief runs compare {original.id} {run}")
    title = f"The run (version {original.version}) and this replay ({__version__}) differ"
    remarks += (
        _difference_lines(title, again.differences) if again.differences else ["The replay is identical to the run."]
    )
    return message(written.text, remarks=remarks)


def _comparison_document(found: Comparison) -> Document:
    parts = {"Inputs": found.inputs, "Facts": found.facts, "Text": found.text}
    lines = [line for title, differences in parts.items() for line in _difference_lines(title, differences)]
    if found.changed_replies:
        lines.append(f"Equal prompts that got different replies: {found.changed_replies}")
    return message(*lines, f"nondeterminism_detected: {json_text(found.nondeterminism_detected)}")


def _difference_lines(title: str, differences: Sequence[Difference]) -> Iterator[str]:
    yield f"{title}: {f'{len(differences):,} places' if differences else 'the same'}"
    for each in differences[:_MOST_DIFFERENCES]:
        yield f"  {each.path}: {clip(json_text(each.a), 90)} → {clip(json_text(each.b), 90)}"
    if len(differences) > _MOST_DIFFERENCES:
        yield f"  and {len(differences) - _MOST_DIFFERENCES:,} more"


def _indented(text: str) -> str:
    return "\n".join(f"    {line}" for line in text.splitlines())


LIST = Operation("list_runs", list_runs, _list_document, lambda runs: json_text({"runs": runs}), tool="reads")
GET = Operation("get_run", get_run, tool="reads")
SHOW = Operation("show_run", show_run, _details_document, _details_json)
REPLAY = Operation("replay_run", replay_run, _replay_document, lambda written: written.json)
COMPARE = Operation("compare_runs", compare_runs, _comparison_document, tool="reads")
