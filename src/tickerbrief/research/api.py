"""Research, notes and discovery: one function for each thing that the commands and the MCP server offer."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from tickerbrief.delivery.outbox import enqueue_notice, flush
from tickerbrief.domain.clock import Progress, no_progress
from tickerbrief.domain.errors import InputError, SourceError, quoted
from tickerbrief.domain.research import Note
from tickerbrief.render.messages import digest_message
from tickerbrief.research import compose, discovery
from tickerbrief.research.decision import decision_push
from tickerbrief.research.discovery import Discovery, DiscoveryRecord
from tickerbrief.research.evidence import PeerGroup, companies_of, find_peers, gather_evidence
from tickerbrief.research.notes import applicable, keep_note, remove_note
from tickerbrief.research.pages import write_discovery, write_research
from tickerbrief.research.personas import load_personas
from tickerbrief.research.plan import CHOICES, Plan, check_plan, choose, with_choices
from tickerbrief.research.plan_file import describe_plan, parse_plan, plan_text
from tickerbrief.research.questions import read_question
from tickerbrief.research.record import Research, ResearchRecord
from tickerbrief.research.scouting import scout
from tickerbrief.research.study import Planned, notes_for, plan_study, study
from tickerbrief.research.topics import SECTORS, SYNONYMS, read_topic, topic_key
from tickerbrief.runs.kinds import RunKind, RunLabel
from tickerbrief.services.bundle import Services
from tickerbrief.services.tickers import fetch_listing
from tickerbrief.store.database import transaction
from tickerbrief.store.findings import save_findings
from tickerbrief.store.notes import list_notes
from tickerbrief.store.runs import new_run_id
from tickerbrief.workspace.files import suggest
from tickerbrief.workspace.home import Workspace
from tickerbrief.workspace.symbols import read_symbol

__all__ = [
    "DISCOVER", "RESEARCH", "add_note", "applicable_notes", "describe_plan", "discover", "make_plan", "parse_plan",
    "peers", "plan_text", "remove_note", "research",
]  # fmt: skip

RESEARCH = RunKind(
    "research", ResearchRecord, Research, compose.compose, lambda _, r: RunLabel(r.run, r.symbol, r.session)
)
DISCOVER = RunKind(
    "discover", DiscoveryRecord, Discovery, discovery.compose, lambda _, r: RunLabel(r.run, r.key, r.session)
)


@dataclass(frozen=True, slots=True)
class Researched:
    result: Research
    page: Path


@dataclass(frozen=True, slots=True)
class Discovered:
    result: Discovery
    paths: tuple[Path, ...]  # the page first
    failures: tuple[str, ...]  # of sends


def research(
    workspace: Workspace,
    symbol: str,
    question: str = "",
    *,
    committee: bool = False,
    plan: Plan | None = None,
    choices: Mapping[str, str] | None = None,
    progress: Progress = no_progress,
) -> Researched:
    """`choices` sets the window, the benchmark or the peers, over a given plan's own."""
    question, chosen = read_question(question), _checked(choices)
    if plan:
        if question and question != plan.question:
            raise InputError("The plan was made for another question.", "Leave out the question or the plan.")
        plan = replace(with_choices(plan, chosen), question=read_question(plan.question))
        check_plan(plan)
    personas = load_personas(workspace.folders("knowledge")) if committee else ()
    services = Services(workspace)
    subject = fetch_listing(services, symbol)
    if plan:
        planned = Planned(plan, "reader", notes=notes_for(services, subject[1]))
    else:
        planned = plan_study(services, *subject, question, chosen)
    record, result = study(
        services,
        new_run_id(services.now),
        gather_evidence(services, *subject, planned.plan),
        planned,
        personas,
        progress,
    )
    RESEARCH.save(workspace.db, record, result, services.now)
    return Researched(result, write_research(workspace, result, record.evidence.snapshot))


def make_plan(
    workspace: Workspace, symbol: str, question: str = "", *, choices: Mapping[str, str] | None = None
) -> Plan:
    """The plan that `research` would run."""
    question, chosen, services = read_question(question), _checked(choices), Services(workspace)
    return plan_study(services, *fetch_listing(services, symbol), question, chosen).plan


def peers(workspace: Workspace, symbol: str, group: str = CHOICES["peers"].recommended) -> PeerGroup:
    group, services = choose("peers", group), Services(workspace)
    return find_peers(services, *fetch_listing(services, symbol), group)


def add_note(workspace: Workspace, text: str, *, symbol: str = "", sector: str = "") -> Note:
    """For every ticker, for one symbol, or for one sector or industry."""
    key, known = sector and topic_key(read_topic(sector)), {*SECTORS, *SYNONYMS.values()}
    # A note for a mistyped sector would never apply. If the source is down, the reader is trusted.
    with suppress(SourceError):
        if key and key not in known and not companies_of(Services(workspace), key):
            raise InputError(f"{quoted(sector)} is not a sector or an industry.", suggest(key, SECTORS))
    return keep_note(workspace, text, symbol, key)


def applicable_notes(workspace: Workspace, symbol: str) -> tuple[Note, ...]:
    """Those that research on this symbol would be given. Its sector is looked up only if some note needs it."""
    notes = list_notes(workspace.db)
    if not any(note.sector for note in notes):
        return applicable(notes, read_symbol(symbol), None)
    services = Services(workspace)
    return notes_for(services, fetch_listing(services, symbol)[1])


def discover(
    workspace: Workspace,
    sector: str,
    *,
    send: bool = True,
    targets: Sequence[str] | None = None,
    progress: Progress = no_progress,
) -> Discovered:
    """The pick is remembered whether or not it is sent. `targets` of None means every one."""
    topic, services = read_topic(sector), Services(workspace)
    record, result = scout(services, new_run_id(services.now), topic, progress)
    paths = write_discovery(workspace, result)
    with transaction(workspace.db):
        DISCOVER.save(workspace.db, record, result, services.now)
        save_findings(workspace.db, discovery.findings_of(result))
        if send:
            enqueue_notice(workspace, result.run, *decision_push(result), targets)
    deliveries = flush(workspace, digest_message) if send else []
    return Discovered(result, paths, tuple(f"{one.target}: {one.reason}" for one in deliveries if not one.sent))


def _checked(choices: Mapping[str, str] | None) -> dict[str, str]:
    return {name: choose(name, answer) for name, answer in (choices or {}).items()}
