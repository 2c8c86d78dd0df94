"""The scan of one list, from top to bottom. A node fetches or decides, never both."""

from functools import cache
from itertools import pairwise
from typing import cast

from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.runtime import Runtime

from tickerbrief.models.tracing import untraced_context
from tickerbrief.scanner import gathering, judge, other_sources
from tickerbrief.scanner.explain import explain
from tickerbrief.scanner.gathering import State, has_any_price, shortlist
from tickerbrief.scanner.issue import issue
from tickerbrief.scanner.reading import read
from tickerbrief.scanner.select import select
from tickerbrief.scanner.summaries import ask_for_summaries
from tickerbrief.services.bundle import Services


def fetch_prices(state: State, runtime: Runtime[Services]) -> State:
    return gathering.prices(runtime.context, state["watchlist"])


def fetch_details(state: State, runtime: Runtime[Services]) -> State:
    return gathering.details(runtime.context, state)


def fetch_news(state: State, runtime: Runtime[Services]) -> State:
    return gathering.news(runtime.context, state)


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


def _if_gathered(state: State) -> str:
    """A short list arrives with what `head_start` has gathered."""
    return "fetch_prices" if "record" not in state else "read_news" if has_any_price(state) else END


def _if_any_price(state: State) -> str:
    return "shortlist" if has_any_price(state) else END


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

    graph.add_conditional_edges(START, _if_gathered, ["fetch_prices", "read_news", END])
    graph.add_conditional_edges("fetch_prices", _if_any_price, ["shortlist", END])
    then("shortlist", "fetch_details", "fetch_news", "read_news", "judge_tripwires", "select_new")
    graph.add_conditional_edges("select_new", _if_newly_flagged, ["fetch_more_details", "explain_moves"])
    then("fetch_more_details", "select_again", "explain_moves", "judge_stances", "summarise", "issue_digest")
    return graph.compile()


def run_scan_graph(services: Services, state: State) -> State:
    """Return the last state, which has no digest if no price could be had. Give it `watchlist` and `preview`."""
    return cast(State, untraced_context().run(lambda: scan_graph().invoke(state, context=services)))
