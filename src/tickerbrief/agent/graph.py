"""The agent: code picks the first tools, the model may ask for more, and the answer is recorded.

start ─▶ tools ─▶ model ─▶ write ─▶ finish
           ▲────────┘
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal
from uuid import uuid4

from langchain_core.messages import AIMessage, messages_to_dict
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.runtime import Runtime
from langgraph.types import Command

from tickerbrief.agent import intents
from tickerbrief.agent.answer import ASK, Answer, AskRecord, answer_document, compose, screened
from tickerbrief.agent.calls import Call, run_call
from tickerbrief.agent.model_turn import offer_tools, prompt_for
from tickerbrief.agent.routing import calls_for
from tickerbrief.agent.subjects import subjects_of
from tickerbrief.agent.tools import Explanation, StockSnapshot
from tickerbrief.domain.errors import InputError
from tickerbrief.render.terminal import as_text
from tickerbrief.research.questions import asks_for_advice, read_question
from tickerbrief.services.bundle import Services
from tickerbrief.services.tickers import fetch_priced_ticker
from tickerbrief.store.runs import new_run_id
from tickerbrief.store.threads import Thread

MOST_ROUNDS, MOST_CALLS_A_ROUND = 3, 4


@dataclass(frozen=True, slots=True)
class Context:
    """What the nodes use for one question. It holds secrets, so it stays out of the state, which callers can stream."""

    services: Services
    thread: Thread  # as it was before this question
    save_thread: Callable[[Thread], None]


class Conversation(MessagesState):
    """No unchecked model text is ever among the messages."""

    answer: Answer


class State(Conversation):
    record: AskRecord
    waiting: Sequence[Call]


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
    symbols = subjects_of(services, question, thread.symbols)
    repeats = thread.symbols and symbols and intents.only_changes_subject(question)
    asked = thread.asked if repeats else question
    return {"record": AskRecord(new_run_id(services.now), question, asked), "waiting": calls_for(asked, symbols)}


def tools(state: State, runtime: Runtime[Context]) -> Command[Literal["model", "write", "finish"]]:
    services, record = runtime.context.services, state["record"]
    record = replace(record, steps=record.steps + tuple(run_call(services, call) for call in state["waiting"]))
    update = {"record": record}
    if not _needs_words(record) or services.model.problem():
        return Command(update=update, goto="finish")
    return Command(update=update, goto="model" if len(record.choices) < MOST_ROUNDS else "write")


def model(state: State, runtime: Runtime[Context]) -> Command[Literal["tools", "write", "finish"]]:
    services, record = runtime.context.services, state["record"]
    exchange, calls = offer_tools(services, prompt_for(services, record, _earlier(state)))
    if (exchange.reply and not calls) or services.model.problem():
        return Command(update={"record": replace(record, prose=exchange)}, goto="finish")
    made = {step.call.key for step in record.steps if step.result or step.call.chosen_by == "code"}
    if asks_for_advice(record.asked):
        calls = [call for call in calls if call.tool != "assess_trading_stance"]
    new = list({call.key: call for call in calls if call.key not in made}.values())[:MOST_CALLS_A_ROUND]
    record = replace(record, choices=(*record.choices, exchange))
    return Command(update={"record": record, "waiting": new}, goto="tools" if new else "write")


def write(state: State, runtime: Runtime[Context]) -> dict[str, Any]:
    """Ask for prose with no tools on offer, of a model that would call them for ever or cannot call them."""
    services, record = runtime.context.services, state["record"]
    prose = services.model.ask(prompt_for(services, record, _earlier(state))) if _symbols(record) else None
    return {"record": replace(record, prose=prose)}


def finish(state: State, runtime: Runtime[Context]) -> dict[str, Any]:
    services, record = runtime.context.services, state["record"]
    symbols = _symbols(record)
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
    # By its id, a message that a caller sends back is kept once.
    reply = AIMessage(as_text(answer_document(answer)), id=str(uuid4()))
    messages = messages_to_dict([*state["messages"], reply])
    runtime.context.save_thread(Thread(messages, symbols or runtime.context.thread.symbols, record.asked))
    return {"answer": answer, "messages": [reply]}


def _needs_words(record: AskRecord) -> bool:
    """Return whether to ask the model: not for a refusal, an error, or a definition that the glossary has."""
    results = [step.result for step in record.steps if step.call.chosen_by == "code" and step.result]
    is_defined = all(isinstance(result, Explanation) and result.entries for result in results)
    return bool(results) and not (is_defined and intents.asks_meaning(record.question))


def _symbols(record: AskRecord) -> list[str]:
    return list(dict.fromkeys(step.result.symbol for step in record.steps if isinstance(step.result, StockSnapshot)))


def _earlier(state: State) -> list[str]:
    return [message.text for message in state["messages"][:-1] if message.type == "human"]
