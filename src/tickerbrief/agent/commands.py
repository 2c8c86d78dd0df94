"""The commands that the MCP server offers besides the agent's tools. None sends anything to a notify target."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Annotated, Any, Literal

from pydantic import Field

from tickerbrief.agent.checking import check_claims
from tickerbrief.agent.tools import Ticker
from tickerbrief.analysis.catalogue import CATALOGUE
from tickerbrief.analysis.filings import describe
from tickerbrief.domain.digest import Digest
from tickerbrief.domain.errors import InputError, TickerbriefError
from tickerbrief.domain.news import Filing
from tickerbrief.domain.research import Note
from tickerbrief.domain.runs import RunInfo
from tickerbrief.portfolio import api as book
from tickerbrief.portfolio.transfer import Imported
from tickerbrief.research import api as studies
from tickerbrief.research.discovery import Discovery
from tickerbrief.research.evidence import EDGAR_IS_OFF, Desk, PeerGroup
from tickerbrief.research.plan_file import PlanGraph
from tickerbrief.research.record import Research
from tickerbrief.scanner.compare import Comparison, compare
from tickerbrief.scanner.history import latest_digests
from tickerbrief.scanner.run import scan_lists
from tickerbrief.store import runs
from tickerbrief.workspace.home import Workspace
from tickerbrief.workspace.watchlists import load_watchlists

_MOST_TICKERS = 100


@dataclass(frozen=True, slots=True)
class Scanned:
    digests: tuple[Digest, ...]
    failures: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class MetricInfo:
    id: str
    label: str
    unit: str
    formula: str


@dataclass(frozen=True, slots=True)
class StoredRun:
    run: RunInfo
    result: dict[str, Any]


def scan_watchlist(workspace: Workspace, watchlist: str = "") -> Scanned:
    """Scans one watchlist, by its id, or all. It is a preview: nothing is sent, and nothing is marked as seen."""
    outcomes = scan_lists(workspace, load_watchlists(workspace, [watchlist] if watchlist else []), send=False)
    failures = tuple(f"{outcome.watchlist}: {outcome.failure}" for outcome in outcomes if outcome.failure)
    digests = tuple(_shortened(outcome.digest) for outcome in outcomes if outcome.digest)
    if not digests:
        raise TickerbriefError(" ".join(failures) or "No watchlist has any tickers.")
    return Scanned(digests, failures)


def get_latest_digest(workspace: Workspace, watchlist: str = "") -> Digest:
    """The last digest issued to the reader, for one watchlist or for any."""
    for digest in latest_digests(workspace, watchlist or None):
        return _shortened(digest)
    raise TickerbriefError("No such digest has been issued. Use scan_watchlist for a preview.")


def _shortened(digest: Digest) -> Digest:
    if len(digest.tickers) <= _MOST_TICKERS:
        return digest
    attention = digest.attention[:_MOST_TICKERS]
    notice = f"Of {len(digest.tickers):,} tickers, only the {len(attention)} that most need a look are listed here."
    tickers = digest.needing_a_look[:_MOST_TICKERS]
    return replace(digest, attention=attention, tickers=tickers, notices=(*digest.notices, notice))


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


def get_filings(desk: Desk, ticker: Ticker, days: Annotated[int, Field(ge=1, le=366)] = 90) -> list[Filing]:
    """A company's recent SEC filings in plain words, the most serious first."""
    if not desk.edgar:
        raise InputError(f"Filings are off: {EDGAR_IS_OFF}.")
    listing, _ = desk.subject(ticker)
    feed = desk.edgar.filings([listing], desk.now.date() - timedelta(days=days))[listing.symbol]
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


def list_runs(workspace: Workspace, limit: Annotated[int, Field(ge=1, le=200)] = 20) -> list[RunInfo]:
    """Recorded scans, research, discoveries and questions, newest first."""
    return runs.list_runs(workspace.db, limit=limit)


def get_run(workspace: Workspace, run: str) -> StoredRun:
    """One run's result, by its id or as "last"."""
    info = runs.find_run(workspace.db, run)
    return StoredRun(info, json.loads(runs.stored_json(workspace.db, info.id)[1]))


def compare_runs(workspace: Workspace, a: str, b: str) -> Comparison:
    """What differs between two runs in inputs, facts and text."""
    return compare(workspace.db, runs.find_run(workspace.db, a), runs.find_run(workspace.db, b))


def teach_note(workspace: Workspace, text: str, ticker: Ticker = "", sector: str = "") -> Note:
    """Keeps a correction of method for later research. A note that holds a price, amount or score is refused."""
    return studies.add_note(workspace, text, symbol=ticker, sector=sector)


def book_import(workspace: Workspace, file: str, on: str | None = None, keep_others: bool = False) -> Imported:
    """Imports a broker's file that is inside the workspace. Positions set the book to the file; trades are added."""
    path = (workspace.home / file).resolve()
    if not path.is_relative_to(workspace.home) or path.suffix.lower() not in (".csv", ".tsv", ".txt"):
        raise InputError("Only a .csv, .tsv or .txt file inside the workspace can be imported here.", "Copy it there.")
    return book.import_file(workspace, path, on=on, keep_others=keep_others)


def _by_name(*commands: Callable[..., Any]) -> dict[str, Callable[..., Any]]:
    return {command.__name__: command for command in commands}


# These leave the reader's book and notes as they are, though they may record a run or write a page.
READING: Mapping[str, Callable[..., Any]] = {
    **_by_name(scan_watchlist, get_latest_digest, check_claims, list_metrics, get_filings, get_peers),
    **_by_name(research, plan_research, describe_plan, list_runs, get_run, compare_runs),
    "book_show": book.show,
    "book_log": book.log,
    "book_risk": book.risk,
    "book_size": book.size,
    "book_review": book.review,
    "book_export": book.export_book,
    "backtest": book.backtest,
    "optimize": book.optimize,
}
# These are remembered: a pick is not repeated, a trial raises the bar, and the ledger only grows.
WRITING: Mapping[str, Callable[..., Any]] = {
    **_by_name(discover, teach_note, book_import),
    "backtest_search": book.search,
    "book_trade": book.trade,
    "book_cash": book.move_cash,
    "book_dividend": book.dividend,
    "book_correct": book.correct,
    "book_void": book.void,
    "book_decide": book.decide,
}
