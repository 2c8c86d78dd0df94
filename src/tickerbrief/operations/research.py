"""Research on one ticker, and its plans, peers and filings."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from datetime import timedelta
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from tickerbrief.agent.tools import Ticker
from tickerbrief.analysis.catalogue import CATALOGUE
from tickerbrief.analysis.filings import describe
from tickerbrief.codec import json_text
from tickerbrief.domain.document import Document
from tickerbrief.domain.errors import InputError, TickerbriefError
from tickerbrief.domain.market import Snapshot
from tickerbrief.domain.news import Filing
from tickerbrief.files import write_atomically
from tickerbrief.operations.registry import Operation
from tickerbrief.research import compose
from tickerbrief.research.evidence import EDGAR_IS_OFF, PeerGroup, find_peers, gather_evidence
from tickerbrief.research.pages import write_research
from tickerbrief.research.personas import load_personas
from tickerbrief.research.plan import check_plan, choose, with_choices
from tickerbrief.research.plan_file import PlanGraph, parse_plan, plan_graph, plan_text, read_plan
from tickerbrief.research.questions import read_question
from tickerbrief.research.record import Research
from tickerbrief.research.research_document import research_document
from tickerbrief.research.study import Planned, notes_for, plan_study, run_study
from tickerbrief.services.bundle import Services
from tickerbrief.services.tickers import fetch_listing
from tickerbrief.store.runs import new_run_id


@dataclass(frozen=True, slots=True)
class MetricInfo:
    id: str
    label: str
    unit: str
    formula: str


@dataclass(frozen=True, slots=True)
class ResearchRun:
    result: Research
    snapshot: Snapshot  # for the page's chart
    save_plan: Path | None


def research(
    services: Services,
    ticker: Ticker,
    question: str = "",
    committee: bool = False,
    plan: str = "",
    *,
    plan_file: Path | None = None,
    save_plan: Path | None = None,
    choices: Mapping[str, str] | None = None,  # the window, the benchmark or the peers, over a plan's own
) -> ResearchRun:
    """Researches one ticker: scores, peers, filings and a checked narrative. `plan` is the text from plan_research."""
    given = read_plan(plan_file) if plan_file else parse_plan(plan) if plan else None
    question, chosen = read_question(question), {name: choose(name, one) for name, one in (choices or {}).items()}
    if given:
        if question and question != given.question:
            raise InputError("The plan was made for another question.", "Leave out the question or the plan.")
        given = replace(with_choices(given, chosen), question=read_question(given.question))
        check_plan(given)
    personas = load_personas(services.workspace.folders("knowledge")) if committee else ()
    instrument, snapshot = fetch_listing(services, ticker)
    if given:
        planned = Planned(given, "reader", notes=notes_for(services, snapshot))
    else:
        planned = plan_study(services, instrument, snapshot, question, chosen)
    evidence = gather_evidence(services, instrument, snapshot, planned.plan)
    record, result = run_study(services, new_run_id(services.now), evidence, planned, personas, services.progress)
    compose.RESEARCH.save(services.workspace.db, record, result, services.now)
    return ResearchRun(result, snapshot, save_plan)


def plan_research(services: Services, ticker: Ticker, question: str = "") -> str:
    """The plan that research would run, as YAML that can be edited and passed to research or describe_plan."""
    question = read_question(question)
    return plan_text(plan_study(services, *fetch_listing(services, ticker), question, {}).plan)


def describe_plan(services: Services, plan: str) -> PlanGraph:
    """Validates a plan's text and gives its graph."""
    return plan_graph(parse_plan(plan))


def list_metrics(services: Services) -> list[MetricInfo]:
    """Every metric that facts, rules and plans can use, with its formula."""
    return [MetricInfo(metric.id, metric.label, metric.unit, metric.formula) for metric in CATALOGUE.values()]


def get_filings(services: Services, ticker: Ticker, days: Annotated[int, Field(ge=1, le=366)] = 90) -> list[Filing]:
    """A company's recent SEC filings in plain words, the most serious first."""
    if not services.edgar:
        raise InputError(f"Filings are off: {EDGAR_IS_OFF}.")
    listing, _ = fetch_listing(services, ticker)
    feed = services.edgar.filings([listing], services.now.date() - timedelta(days=days))[listing.symbol]
    if feed.failure:
        raise TickerbriefError(f"Filings are unavailable: {feed.failure.rstrip('.')}.")
    return list(describe(feed.filings, ()))


def get_peers(
    services: Services, ticker: Ticker, group: Literal["industry", "sector", "sic"] = "industry"
) -> PeerGroup:
    """A company's peers, with their valuation ratios."""
    return find_peers(services, *fetch_listing(services, ticker), group)


def _publish(services: Services, run: ResearchRun) -> Path:
    page = write_research(services.workspace, run.result, run.snapshot)
    if run.save_plan:
        write_atomically(run.save_plan, plan_text(run.result.plan), owner_only=True)
    return page


def _document(run: ResearchRun) -> Document:
    return replace(research_document(run.result), remarks=[f"Plan: {run.save_plan}"] if run.save_plan else [])


def _result(run: ResearchRun) -> Research:
    return run.result


RESEARCH = Operation(
    "research",
    research,
    _document,
    lambda run: json_text(asdict(run.result)),  # as a dict, so that a whole number stays 16 and not 16.0
    publish=_publish,
    exit_status=lambda run: 0 if run.result.status == "ok" else 3,
    tool="reads",
    tool_result=_result,
    local_arguments=("plan_file", "save_plan", "choices"),
)
PLAN_RESEARCH = Operation("plan_research", plan_research, tool="reads")
DESCRIBE_PLAN = Operation("describe_plan", describe_plan, tool="reads")
LIST_METRICS = Operation("list_metrics", list_metrics, tool="reads")
GET_FILINGS = Operation("get_filings", get_filings, tool="reads")
GET_PEERS = Operation("get_peers", get_peers, tool="reads")
