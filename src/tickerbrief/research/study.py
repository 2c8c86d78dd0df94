"""Running one piece of research: plan, gather, compute, then let the model put it into words."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from tickerbrief.domain.clock import Progress, no_progress
from tickerbrief.domain.judgement import Exchange
from tickerbrief.domain.market import Instrument, Snapshot
from tickerbrief.domain.research import Note
from tickerbrief.research.answer import texts_to_compare
from tickerbrief.research.committee import Persona
from tickerbrief.research.compose import graph_of, with_prose, without_prose
from tickerbrief.research.evidence import ResearchInputs
from tickerbrief.research.graph import Value
from tickerbrief.research.nearness import nearness_to
from tickerbrief.research.notes import applicable
from tickerbrief.research.plan import Plan
from tickerbrief.research.planner import build_plan, picks_in, planner_prompt
from tickerbrief.research.prompts import prompts_for
from tickerbrief.research.record import PlannedBy, Research, ResearchRecord
from tickerbrief.services.bundle import Services
from tickerbrief.store import answers
from tickerbrief.store.notes import list_notes


@dataclass(frozen=True, slots=True)
class Planned:
    plan: Plan
    by: PlannedBy
    exchanges: Mapping[str, Exchange] = field(default_factory=dict)
    notes: tuple[Note, ...] = ()  # those that the prompts are given


def notes_for(services: Services, snapshot: Snapshot) -> tuple[Note, ...]:
    return applicable(list_notes(services.workspace.db), snapshot.symbol, snapshot.profile)


def plan_study(
    services: Services, instrument: Instrument, snapshot: Snapshot, question: str, choices: Mapping[str, str]
) -> Planned:
    """Return the default plan, with the model's picks if a question or a note calls for them."""
    default, notes = build_plan(instrument, question, (), choices), notes_for(services, snapshot)
    # With neither a question nor a note, the planner would have nothing to go by.
    if not (question or notes) or services.model.problem():
        return Planned(default, "default", notes=notes)
    exchange = services.model.ask(planner_prompt(services.workspace, instrument, question, notes))
    if picks := picks_in(exchange.reply, instrument):
        return Planned(build_plan(instrument, question, picks, choices), "model", {"planner": exchange}, notes)
    return Planned(default, "default", {"planner": exchange}, notes)


def run_study(
    services: Services,
    run: str,
    evidence: ResearchInputs,
    planned: Planned,
    personas: tuple[Persona, ...] = (),
    progress: Progress = no_progress,
) -> tuple[ResearchRecord, Research]:
    """Return the record and the result of computing a plan and having the model put it into words."""
    db = services.workspace.db
    record = ResearchRecord(run, services.now, planned.plan, planned.by, evidence, planned.notes, personas)
    if question := planned.plan.question:
        record = replace(record, nearness=nearness_to(services, *texts_to_compare(question, evidence, services.now)))

    graph = graph_of(record)
    stored = answers.get(db, "node", graph.addresses.values(), Value)
    values = graph.evaluate(stored)
    answers.put(
        db, "node", {key: values[name] for name, key in graph.addresses.items() if key not in stored}, services.now
    )
    record = replace(record, reused=tuple(name for name in values if graph.addresses[name] in stored))

    research, exchanges = without_prose(record, graph, values), dict(planned.exchanges)
    if research.status == "ok" and not services.model.problem():
        prompts = prompts_for(services.workspace, research, personas)
        for done, (role, prompt) in enumerate(prompts.items()):
            progress("Asking the model", done, len(prompts))
            exchanges[role] = services.model.ask(prompt)
    record = replace(record, exchanges=exchanges, model_problem=services.model.problem())
    research, rejected = with_prose(record, graph, research)
    return replace(record, rejected=rejected), research
