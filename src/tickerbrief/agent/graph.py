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

from tickerbrief.agent import wording
from tickerbrief.agent.answer import Answer, AskRecord, as_text, compose, screened
from tickerbrief.agent.calls import Call, run_call
from tickerbrief.agent.consulting import offer_tools, prompt_for
from tickerbrief.agent.routing import calls_for
from tickerbrief.agent.subjects import subjects_of
from tickerbrief.agent.tools import Explanation, StockSnapshot, inputs_of
from tickerbrief.domain.errors import InputError
from tickerbrief.domain.runs import RunInfo
from tickerbrief.research.evidence import Desk
from tickerbrief.research.questions import asks_for_advice, read_question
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
    asked: str
    turn: Annotated[Turn, UntrackedValue]


def agent_graph(workspace: Workspace) -> "StateGraph[State, None, MessagesState, Conversation]":
    def start(state: State) -> dict[str, Any]:
        question = read_question(state["messages"][-1].text)
        if not question:
            raise InputError("The question is empty.", 'Ask one, such as: tickerbrief ask "Why did NVDA fall?"')
        desk, earlier = Desk(workspace), state.get("symbols", [])
        symbols = subjects_of(desk, question, earlier)
        repeats = earlier and symbols and wording.only_changes_subject(question)
        asked = state["asked"] if repeats else question
        record = AskRecord(new_run_id(desk.now), question, asked)
        return {"turn": Turn(desk, record, calls_for(asked, symbols)), "asked": asked}

    graph = StateGraph(State, input_schema=MessagesState, output_schema=Conversation)
    for node in (start, tools, model, write, finish):
        graph.add_node(node)
    return graph.add_edge(START, "start").add_edge("start", "tools").add_edge("write", "finish")


def tools(state: State) -> Command[Literal["model", "write", "finish"]]:
    turn = state["turn"]
    steps = turn.record.steps + tuple(run_call(turn.desk, call) for call in turn.waiting)
    record = replace(turn.record, steps=steps)
    update = {"turn": Turn(turn.desk, record)}
    if not _needs_words(record) or turn.desk.model.problem():
        return Command(update=update, goto="finish")
    return Command(update=update, goto="model" if len(record.choices) < MOST_ROUNDS else "write")


def model(state: State) -> Command[Literal["tools", "write", "finish"]]:
    desk, record = state["turn"].desk, state["turn"].record
    exchange, calls = offer_tools(desk, prompt_for(desk, record, _earlier(state)))
    if (exchange.reply and not calls) or desk.model.problem():
        return Command(update={"turn": Turn(desk, replace(record, prose=exchange))}, goto="finish")
    made = {step.call.key for step in record.steps if step.result or step.call.chosen_by == "code"}
    if asks_for_advice(record.asked):
        calls = [call for call in calls if call.tool != "assess_trading_stance"]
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
        benchmark=desk.market.snapshots([desk.market_fund])[desk.market_fund] if symbols else None,
        problem=(desk.model.problem() if _needs_words(record) else "") or failure or "",
    )
    record = replace(record, rejected=screened(record).withheld)
    answer, session = compose(record), record.snapshots[0].session if symbols else None
    save_run(
        desk.workspace.db, RunInfo(record.run, "ask", record.question, desk.now, __version__, session), record, answer
    )
    return {"answer": answer, "messages": [AIMessage(as_text(answer))], "symbols": symbols or state.get("symbols", [])}


def _needs_words(record: AskRecord) -> bool:
    """A refusal or an error does not, and a definition is better read as the glossary has it."""
    results = [step.result for step in record.steps if step.call.chosen_by == "code" and step.result]
    is_defined = all(isinstance(result, Explanation) and result.entries for result in results)
    return bool(results) and not (is_defined and wording.asks_meaning(record.question))


def _symbols(record: AskRecord) -> list[str]:
    return list(dict.fromkeys(step.result.symbol for step in record.steps if isinstance(step.result, StockSnapshot)))


def _earlier(state: State) -> list[str]:
    return [message.text for message in state["messages"][:-1] if message.type == "human"]
