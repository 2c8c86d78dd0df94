"""The scan of one list, from top to bottom."""

from functools import cache
from pathlib import Path
from typing import TypedDict, cast

from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.runtime import Runtime

from tickerbrief.domain.digest import Digest
from tickerbrief.domain.watchlist import Watchlist
from tickerbrief.models.tracing import untraced_context
from tickerbrief.scanner import gather, judge
from tickerbrief.scanner import rescan as again
from tickerbrief.scanner.compose import finish
from tickerbrief.scanner.issue import issue
from tickerbrief.scanner.measure import Measurement, measure
from tickerbrief.scanner.reading import Reading, read
from tickerbrief.scanner.record import ScanRecord
from tickerbrief.scanner.select import Selection, select
from tickerbrief.services.bundle import Services


class State(TypedDict, total=False):
    """Data only. Services hold secrets, so they reach the nodes as the runtime's context."""

    watchlist: Watchlist
    preview: bool
    record: ScanRecord
    issued: again.Issued | None  # this session's digest, if it has had one
    measured: dict[str, Measurement]
    readings: dict[str, Reading]
    selection: Selection
    digest: Digest
    page: Path


def prices(state: State, runtime: Runtime[Services]) -> State:
    record = gather.prices(runtime.context, state["watchlist"])
    issued = gather.already_issued(runtime.context, record)
    return {"record": again.keep_prices(record, issued) if issued else record, "issued": issued}


def measure_prices(state: State, runtime: Runtime[Services]) -> State:
    """Flags from prices alone, which decide where further requests go."""
    record = state["record"]
    measured = measure(record)
    flagged = select(record, measured, {})
    record = gather.closer_look(runtime.context, record, flagged.attention)
    return {"record": gather.fund_holdings(runtime.context, record), "measured": measured, "selection": flagged}


def news(state: State, runtime: Runtime[Services]) -> State:
    record = gather.news_and_filings(runtime.context, state["record"], state["selection"].attention)
    record = again.keep_news(record, state["issued"]) if state["issued"] else record
    return {"record": record, "readings": read(record)}


def tripwires(state: State, runtime: Runtime[Services]) -> State:
    return {"record": judge.tripwires_and_tone(runtime.context, state["record"], state["readings"])}


def select_new(state: State, runtime: Runtime[Services]) -> State:
    """News can flag a ticker that prices did not, and that one gets its closer look now."""
    record, readings = state["record"], state["readings"]
    measured = measure(record, state["measured"])
    record = gather.closer_look(runtime.context, record, select(record, measured, readings).attention)
    measured = measure(record, measured)
    return {"record": record, "measured": measured, "selection": select(record, measured, readings)}


def stances(state: State, runtime: Runtime[Services]) -> State:
    return {"record": judge.stances(runtime.context, state["record"], state["selection"])}


def summarise(state: State, runtime: Runtime[Services]) -> State:
    return {"record": judge.summaries(runtime.context, state["record"], state["selection"])}


def issue_digest(state: State, runtime: Runtime[Services]) -> State:
    record, workspace = state["record"], runtime.context.workspace
    digest, audit = finish(record, state["selection"], state["readings"])
    page = issue(workspace, record, digest, audit, state["measured"], state["issued"], preview=state["preview"])
    return {"digest": digest, "page": page}


def anything_reachable(state: State) -> str:
    return END if all(each.status == "unchecked" for each in state["record"].listed) else "measure_prices"


def anything_to_summarise(state: State) -> str:
    return "summarise" if judge.cards_with_news(state["record"], state["selection"]) else "issue_digest"


@cache
def scan_graph() -> CompiledStateGraph[State, Services, State, State]:
    graph = StateGraph(State, context_schema=Services)
    graph.add_node(prices).add_edge(START, "prices")
    graph.add_conditional_edges("prices", anything_reachable, ["measure_prices", END])
    graph.add_sequence([measure_prices, news, tripwires, select_new, stances])
    graph.add_conditional_edges("stances", anything_to_summarise, ["summarise", "issue_digest"])
    graph.add_sequence([summarise, issue_digest])
    return graph.compile()


def run_scan_graph(services: Services, watchlist: Watchlist, *, preview: bool) -> State:
    """Return the last state, which has no digest if no price could be had."""
    state: State = {"watchlist": watchlist, "preview": preview}
    return cast(State, untraced_context().run(lambda: scan_graph().invoke(state, context=services)))
