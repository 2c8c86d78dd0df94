"""The scan of one list, from top to bottom. A node fetches or decides, never both."""

from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import TypedDict, cast

from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.runtime import Runtime

from tickerbrief.domain.digest import Digest
from tickerbrief.domain.watchlist import Watchlist
from tickerbrief.models.tracing import untraced_context
from tickerbrief.scanner import fetch, judge, other_sources
from tickerbrief.scanner.explain import explain
from tickerbrief.scanner.issue import issue
from tickerbrief.scanner.reading import TickerNews, read
from tickerbrief.scanner.record import ScanRecord
from tickerbrief.scanner.rescan import IssuedScan, issued_scan, with_issued
from tickerbrief.scanner.select import Selection, select
from tickerbrief.scanner.summaries import ask_for_summaries
from tickerbrief.services.bundle import Services


class State(TypedDict, total=False):
    """Data only. Services hold secrets, so they reach the nodes as the runtime's context."""

    watchlist: Watchlist
    preview: bool
    record: ScanRecord
    issued: IssuedScan | None  # this session's digest, if it has had one
    detailed: frozenset[str]  # the tickers whose chart and profile have been fetched
    readings: dict[str, TickerNews]
    selection: Selection
    digest: Digest
    page: Path


def fetch_prices(state: State, runtime: Runtime[Services]) -> State:
    record = fetch.prices(runtime.context, state["watchlist"])
    other_sources.note_failure(runtime.context, record)
    record = other_sources.earnings_dates(runtime.context, record)
    issued = issued_scan(runtime.context.workspace.db, record)
    return {"record": with_issued(record, issued), "issued": issued, "detailed": frozenset()}


def shortlist(state: State) -> State:
    """Flag tickers by their prices alone, which decides where further requests go."""
    return {"selection": select(state["record"], {})}


def fetch_details(state: State, runtime: Runtime[Services]) -> State:
    record = fetch.details(runtime.context, state["record"], state["selection"])
    record = other_sources.second_closes(runtime.context, record, state["selection"].shortlist)
    detailed = state["detailed"].union(state["selection"].shortlist)
    return {"record": with_issued(record, state["issued"]), "detailed": detailed}


def fetch_news(state: State, runtime: Runtime[Services]) -> State:
    record = fetch.news_and_filings(runtime.context, state["record"], state["selection"].attention)
    return {"record": other_sources.with_names(with_issued(record, state["issued"]))}


def read_news(state: State) -> State:
    return {"readings": read(state["record"])}


def judge_tripwires(state: State, runtime: Runtime[Services]) -> State:
    return {"record": judge.tripwires_and_tone(runtime.context, state["record"], state["readings"])}


def select_new(state: State) -> State:
    return {"selection": select(state["record"], state["readings"], state["selection"])}


def explain_moves(state: State) -> State:
    return {"selection": explain(state["record"], state["selection"])}


def judge_stances(state: State, runtime: Runtime[Services]) -> State:
    return {"record": judge.stances(runtime.context, state["record"], state["selection"])}


def summarise(state: State, runtime: Runtime[Services]) -> State:
    return {"record": ask_for_summaries(runtime.context, state["record"], state["selection"])}


def issue_digest(state: State, runtime: Runtime[Services]) -> State:
    workspace = runtime.context.workspace
    record = other_sources.failures(runtime.context, state["record"])
    digest, page = issue(workspace, record, state["selection"], state["issued"], preview=state["preview"])
    return {"digest": digest, "page": page}


def _if_any_price(state: State) -> str:
    return END if all(each.status == "unchecked" for each in state["record"].listed) else "shortlist"


def _if_newly_flagged(state: State) -> str:
    """News can flag a ticker that prices did not, and that one needs its details too."""
    return "explain_moves" if state["detailed"].issuperset(state["selection"].shortlist) else "fetch_more_details"


@cache
def scan_graph() -> CompiledStateGraph[State, Services, State, State]:
    graph = StateGraph(State, context_schema=Services)
    for node in (fetch_prices, fetch_details, fetch_news, judge_tripwires, judge_stances, summarise, issue_digest):
        graph.add_node(node)
    for step in (shortlist, read_news, select_new, explain_moves):
        graph.add_node(step)
    graph.add_node("fetch_more_details", fetch_details).add_node("select_again", select_new)

    def then(*names: str) -> None:
        for first, second in pairwise(names):
            graph.add_edge(first, second)

    then(START, "fetch_prices")
    graph.add_conditional_edges("fetch_prices", _if_any_price, ["shortlist", END])
    then("shortlist", "fetch_details", "fetch_news", "read_news", "judge_tripwires", "select_new")
    graph.add_conditional_edges("select_new", _if_newly_flagged, ["fetch_more_details", "explain_moves"])
    then("fetch_more_details", "select_again", "explain_moves", "judge_stances", "summarise", "issue_digest")
    return graph.compile()


def run_scan_graph(services: Services, watchlist: Watchlist, *, preview: bool) -> State:
    """Return the last state, which has no digest if no price could be had."""
    state: State = {"watchlist": watchlist, "preview": preview}
    return cast(State, untraced_context().run(lambda: scan_graph().invoke(state, context=services)))
