"""The agent: code picks the first tools, the model may ask for more, and the answer is recorded.

start ─▶ tools ─▶ model ─▶ write ─▶ finish
           ▲────────┘
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

from langchain_core.messages import AIMessage, messages_to_dict
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.runtime import Runtime
from langgraph.types import Command

from tickerbrief.agent.answer import (
    ASK,
    Answer,
    AskRecord,
    answer_document,
    compose,
    found_nothing,
    reading_of,
    screened,
)
from tickerbrief.agent.calls import Call, run_call
from tickerbrief.agent.lookups.consensus import AnalystView
from tickerbrief.agent.lookups.moves import PriceMove
from tickerbrief.agent.lookups.results import LatestResults
from tickerbrief.agent.lookups.screen import ScreenRow
from tickerbrief.agent.model_turn import offer_tools, prompt_for
from tickerbrief.agent.other_servers import Offer, offer_of
from tickerbrief.agent.routing import route
from tickerbrief.agent.subjects import MOST_TICKERS
from tickerbrief.agent.tools import Explanation, StockSnapshot
from tickerbrief.domain.errors import InputError
from tickerbrief.render.terminal import as_text
from tickerbrief.research.questions import read_question
from tickerbrief.runs.contents import find_each
from tickerbrief.services.bundle import Services
from tickerbrief.services.tickers import fetch_priced_ticker
from tickerbrief.store.runs import new_run_id
from tickerbrief.store.threads import Thread

MOST_ROUNDS, MOST_CALLS_A_ROUND = 3, 4
_PRICED = (StockSnapshot, PriceMove, LatestResults, AnalystView)  # results whose ticker is known to have prices


@dataclass(frozen=True)
class Context:
    """What the nodes use for one question. It holds secrets, so it stays out of the state, which callers can stream."""

    services: Services
    thread: Thread  # as it was before this question
    save_thread: Callable[[Thread], None]

    @cached_property
    def offer(self) -> Offer:
        """Other servers' tools. Reading it starts them, so only a model's turn does."""
        return offer_of(self.services.workspace)


class Conversation(MessagesState):
    """No unchecked model text is ever among the messages."""

    answer: Answer


class State(Conversation):
    record: AskRecord
    waiting: Sequence[Call]
    fallback: Call | None
    symbols: Sequence[str]  # those that the question names, or follows on about


def agent_graph() -> StateGraph[State, Context, MessagesState, Conversation]:
    graph = StateGraph(State, Context, input_schema=MessagesState, output_schema=Conversation)
    for node in (start, tools, model, write, finish):
        graph.add_node(node)
    return graph.add_edge(START, "start").add_edge("start", "tools").add_edge("write", "finish")


def start(state: State, runtime: Runtime[Context]) -> dict[str, Any]:
    services, thread = runtime.context.services, runtime.context.thread
    question = read_question(state["messages"][-1].text)
    if not question:
        raise InputError("The question is empty.", 'Ask one, such as: tickerbrief ask "Why did NVDA fall?"')
    routed = route(services, question, thread)
    record = AskRecord(new_run_id(services.now), question, routed.asked, reading=routed.reading)
    return {"record": record, "waiting": routed.calls, "fallback": routed.fallback, "symbols": routed.symbols}


def tools(state: State, runtime: Runtime[Context]) -> Command[Literal["model", "write", "finish"]]:
    services, record = runtime.context.services, state["record"]
    offer = runtime.context.offer if record.choices else None
    steps = [run_call(services, call, offer) for call in state["waiting"]]
    if state["fallback"] and all(map(found_nothing, steps)):
        steps.append(run_call(services, state["fallback"]))
    record = replace(record, steps=(*record.steps, *steps))
    update = {"record": record, "fallback": None}
    if not _needs_words(record) or services.model.problem():
        return Command(update=update, goto="finish")
    return Command(update=update, goto="model" if len(record.choices) < MOST_ROUNDS else "write")


def model(state: State, runtime: Runtime[Context]) -> Command[Literal["tools", "write", "finish"]]:
    services, record = runtime.context.services, state["record"]
    services.progress("Asking the model", 0, 1)
    offer = runtime.context.offer
    record = replace(record, server_problems=offer.problems)
    exchange, calls = offer_tools(services, prompt_for(services, record, _earlier(state), offer), offer)
    if (exchange.reply and not calls) or services.model.problem():
        return Command(update={"record": replace(record, prose=exchange)}, goto="finish")
    made = {step.call.key for step in record.steps if step.result or step.call.chosen_by == "code"}
    if reading_of(record).is_advice:  # a label such as "buy" would read as the answer
        opinions = ("assess_trading_stance", "get_analyst_consensus", *offer.tools)
        calls = [call for call in calls if call.tool not in opinions]
    new = list({call.key: call for call in calls if call.key not in made}.values())[:MOST_CALLS_A_ROUND]
    record = replace(record, choices=(*record.choices, exchange))
    return Command(update={"record": record, "waiting": new}, goto="tools" if new else "write")


def write(state: State, runtime: Runtime[Context]) -> dict[str, Any]:
    """Ask for prose with no tools on offer, of a model that would call them for ever or cannot call them."""
    services, record = runtime.context.services, state["record"]
    can_be_checked = _symbols(record, *_PRICED, ScreenRow)
    prose = services.model.ask(prompt_for(services, record, _earlier(state), Offer())) if can_be_checked else None
    return {"record": replace(record, prose=prose)}


def finish(state: State, runtime: Runtime[Context]) -> dict[str, Any]:
    services, record = runtime.context.services, state["record"]
    subjects = _symbols(record, *_PRICED)
    symbols = _symbols(record, *_PRICED, ScreenRow)[:MOST_TICKERS] if record.prose else subjects
    failure = record.prose and record.prose.failure and f"The language model was not used: {record.prose.failure}."
    record = replace(
        record,
        snapshots=tuple(fetch_priced_ticker(services, symbol).snapshot for symbol in symbols),
        benchmark=services.market.snapshots([services.market_fund])[services.market_fund] if symbols else None,
        problem=(services.model.problem() if _needs_words(record) else "") or failure or "",
    )
    record = replace(record, rejected=screened(record).withheld)
    answer = compose(record)
    ASK.save(services.workspace.db, record, answer, services.now)
    # By its id, a message that a caller sends back is kept once, and a kept thread finds the answer's run.
    reply = AIMessage(as_text(answer_document(answer)), id=answer.run)
    messages = messages_to_dict([*state["messages"], reply])
    is_answered = any(step.result for step in record.steps)
    about = subjects or (state["symbols"] if is_answered else ()) or runtime.context.thread.symbols
    runtime.context.save_thread(Thread(messages, about, record.asked))
    return {"answer": answer, "messages": [reply]}


def _needs_words(record: AskRecord) -> bool:
    """Return whether to ask the model: not for a bare refusal, an error, or a definition that the glossary has."""
    reading = reading_of(record)
    results = [step.result for step in record.steps if step.call.chosen_by == "code" and step.result]
    is_defined = reading.kind == "term" and all(isinstance(one, Explanation) and one.entries for one in results)
    return reading.cannot in ("no_ticker", "unread_rule") or (bool(results) and not is_defined)


def _symbols(record: AskRecord, *kinds: type[Any]) -> list[str]:
    """Return the symbols of the results of these kinds, at any depth."""
    results = [step.result for step in record.steps]
    return list(dict.fromkeys(one.symbol for kind in kinds for one in find_each(results, kind) if one.symbol))


def _earlier(state: State) -> list[str]:
    return [message.text for message in state["messages"][:-1] if message.type == "human"]
