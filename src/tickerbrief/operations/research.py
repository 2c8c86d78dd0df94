"""Research, discovery and notes."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Annotated, Literal

from pydantic import Field

from tickerbrief.agent.tools import Ticker
from tickerbrief.analysis.catalogue import CATALOGUE
from tickerbrief.analysis.filings import describe
from tickerbrief.domain.errors import InputError, TickerbriefError
from tickerbrief.domain.news import Filing
from tickerbrief.domain.research import Note
from tickerbrief.operations.registry import Operation
from tickerbrief.research import api as studies
from tickerbrief.research.discovery import Discovery
from tickerbrief.research.evidence import EDGAR_IS_OFF, PeerGroup
from tickerbrief.research.plan_file import PlanGraph
from tickerbrief.research.record import Research
from tickerbrief.services.bundle import Services
from tickerbrief.services.tickers import fetch_listing
from tickerbrief.workspace.home import Workspace


@dataclass(frozen=True, slots=True)
class MetricInfo:
    id: str
    label: str
    unit: str
    formula: str


def research(
    workspace: Workspace, ticker: Ticker, question: str = "", committee: bool = False, plan: str = ""
) -> Research:
    """Researches one ticker: scores, peers, filings and a checked narrative. `plan` is the text from plan_research."""
    chosen = studies.parse_plan(plan) if plan else None
    return studies.research(workspace, ticker, question, committee=committee, plan=chosen).result


def plan_research(workspace: Workspace, ticker: Ticker, question: str = "") -> str:
    """The plan that research would run, as YAML that can be edited and passed to research or describe_plan."""
    return studies.plan_text(studies.make_plan(workspace, ticker, question))


def describe_plan(workspace: Workspace, plan: str) -> PlanGraph:
    """Validates a plan's text and gives its graph."""
    return studies.describe_plan(studies.parse_plan(plan))


def list_metrics(workspace: Workspace) -> list[MetricInfo]:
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
    workspace: Workspace, ticker: Ticker, group: Literal["industry", "sector", "sic"] = "industry"
) -> PeerGroup:
    """A company's peers, with their valuation ratios."""
    return studies.peers(workspace, ticker, group)


def discover(workspace: Workspace, sector: str) -> Discovery:
    """Finds the companies trending in a sector, industry or theme, researches three and names one for a closer look."""
    return studies.discover(workspace, sector, send=False).result


def teach_note(workspace: Workspace, text: str, ticker: Ticker = "", sector: str = "") -> Note:
    """Keeps a correction of method for later research. A note that holds a price, amount or score is refused."""
    return studies.add_note(workspace, text, symbol=ticker, sector=sector)


RESEARCH = Operation("research", research, tool="reads")
PLAN_RESEARCH = Operation("plan_research", plan_research, tool="reads")
DESCRIBE_PLAN = Operation("describe_plan", describe_plan, tool="reads")
LIST_METRICS = Operation("list_metrics", list_metrics, tool="reads")
GET_FILINGS = Operation("get_filings", get_filings, tool="reads")
GET_PEERS = Operation("get_peers", get_peers, tool="reads")
DISCOVER = Operation("discover", discover, tool="writes")
TEACH_NOTE = Operation("teach_note", teach_note, tool="writes")
