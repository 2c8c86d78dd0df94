"""The agent: code picks the first tools, the model may ask for more, and the answer is recorded.

start ─▶ tools ─▶ model ─▶ write ─▶ finish
           ▲────────┘
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal

from langchain_core.messages import AIMessage
from langgraph.channels import UntrackedValue
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.types import Command

from tickerbrief.agent.answer import Answer, AskRecord, as_text, compose, screened
from tickerbrief.agent.calls import Call, run_call
from tickerbrief.agent.consulting import offer_tools, prompt_for
from tickerbrief.agent.routing import calls_for
from tickerbrief.agent.tools import BENCHMARK, Explanation, StockSnapshot, inputs_of
from tickerbrief.domain.errors import InputError
from tickerbrief.domain.runs import RunInfo
from tickerbrief.research.evidence import Desk
from tickerbrief.research.questions import read_question
from tickerbrief.store.runs import new_run_id, save_run
from tickerbrief.version import __version__
from tickerbrief.workspace.home import Workspace

MOST_ROUNDS, MOST_CALLS_A_ROUND = 3, 4


@dataclass(frozen=True, slots=True)
class Turn:
    desk: Desk
    record: AskRecord
    waiting: Sequence[Call] = ()


class Conversation(MessagesState):
    answer: Annotated[Answer, UntrackedValue]


class State(Conversation):
    """A thread keeps its messages and symbols. No unchecked model text is ever among them."""

    symbols: list[str]
    turn: Annotated[Turn, UntrackedValue]


def agent_graph(workspace: Workspace) -> "StateGraph[State, None, MessagesState, Conversation]":
    def start(state: State) -> dict[str, Any]:
        question = read_question(state["messages"][-1].text)
        if not question:
            raise InputError("The question is empty.", 'Ask one, such as: tickerbrief ask "Why did NVDA fall?"')
        desk = Desk(workspace)
        calls = calls_for(desk, question, state.get("symbols", []))
        return {"turn": Turn(desk, AskRecord(new_run_id(desk.now), question), calls)}

    graph = StateGraph(State, input_schema=MessagesState, output_schema=Conversation)
    for node in (start, tools, model, write, finish):
        graph.add_node(node)
    return graph.add_edge(START, "start").add_edge("start", "tools").add_edge("write", "finish")


def tools(state: State) -> Command[Literal["model", "write", "finish"]]:
    turn = state["turn"]
    steps = turn.record.steps + tuple(run_call(turn.desk, call) for call in turn.waiting)
    update = {"turn": Turn(turn.desk, replace(turn.record, steps=steps))}
    # A definition is better read as the glossary has it than as a model retells it.
    is_defined = steps and all(isinstance(step.result, Explanation) and step.result.entries for step in steps)
    if is_defined or turn.desk.model.problem():
        return Command(update=update, goto="finish")
    return Command(update=update, goto="model" if len(turn.record.choices) < MOST_ROUNDS else "write")


def model(state: State) -> Command[Literal["tools", "write", "finish"]]:
    desk, record = state["turn"].desk, state["turn"].record
    exchange, calls = offer_tools(desk, prompt_for(desk, record, _earlier(state)))
    if exchange.reply and not calls:
        return Command(update={"turn": Turn(desk, replace(record, prose=exchange))}, goto="finish")
    made = {step.call.key for step in record.steps if step.result or step.call.chosen_by == "code"}
    new = list({call.key: call for call in calls if call.key not in made}.values())[:MOST_CALLS_A_ROUND]
    turn = Turn(desk, replace(record, choices=(*record.choices, exchange)), new)
    return Command(update={"turn": turn}, goto="tools" if new else "write")


def write(state: State) -> dict[str, Any]:
    """For a model that would call tools for ever, or cannot call them at all."""
    desk, record = state["turn"].desk, state["turn"].record
    prose = desk.model.ask(prompt_for(desk, record, _earlier(state))) if _symbols(record) else None
    return {"turn": Turn(desk, replace(record, prose=prose))}


def finish(state: State) -> dict[str, Any]:
    desk, record = state["turn"].desk, state["turn"].record
    symbols = _symbols(record)
    failure = record.prose and record.prose.failure and f"The language model was not used: {record.prose.failure}."
    record = replace(
        record,
        snapshots=tuple(inputs_of(desk, symbol).snapshot for symbol in symbols),
        benchmark=desk.market.snapshots([BENCHMARK])[BENCHMARK] if symbols else None,
        problem=desk.model.problem() or failure or "",
    )
    record = replace(record, rejected=screened(record).withheld)
    answer, session = compose(record), record.snapshots[0].session if symbols else None
    save_run(
        desk.workspace.db, RunInfo(record.run, "ask", record.question, desk.now, __version__, session), record, answer
    )
    return {"answer": answer, "messages": [AIMessage(as_text(answer))], "symbols": symbols or state.get("symbols", [])}


def _symbols(record: AskRecord) -> list[str]:
    return list(dict.fromkeys(step.result.symbol for step in record.steps if isinstance(step.result, StockSnapshot)))


def _earlier(state: State) -> list[str]:
    return [message.text for message in state["messages"][:-1] if message.type == "human"]
