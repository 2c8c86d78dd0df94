"""Nothing of the product's reaches LangSmith. Each program runs in a process of its own, since tracing is global."""

import os
import subprocess
import sys

import pytest

import tickerbrief
from tickerbrief.scanner.graph import scan_graph
from tickerbrief.services.bundle import Services
from tickerbrief.workspace.home import open_workspace
from tickerbrief.workspace.watchlists import load_watchlists

PRODUCT = """
import tickerbrief

QUESTION = {"messages": [("user", "How is ZORB doing?")]}
agent = tickerbrief.build_agent()

def use_the_product():
    assert tickerbrief.scan(send=False)
    assert tickerbrief.ask("Why did ACME fall?", thread="t").tools
    assert tickerbrief.ask("What is RSI?").glossary
    assert agent.invoke(QUESTION)["answer"].tools
    assert list(agent.with_config(tags=["mine"]).stream(QUESTION))
"""

ALONE = """
from concurrent.futures import ThreadPoolExecutor
from tickerbrief.cli.main import run

use_the_product()
assert ThreadPoolExecutor().submit(agent.batch, [QUESTION]).result()
assert run(["research", "ACME", "--committee"]) in (0, 3)
"""

HOST = """
import os
from langchain_core.runnables import RunnableLambda
from langchain_core.tracers.context import tracing_v2_enabled
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langsmith import traceable

def own(name):
    RunnableLambda(str, name=name).invoke(1)

def step(_, config):
    use_the_product()
    assert agent.invoke(QUESTION, config)["answer"]
    for _ in agent.stream(QUESTION):
        own("host-between-chunks")

before = dict(os.environ)
RunnableLambda(step, name="host-chain").invoke(1)
traceable(lambda: bool(agent.invoke(QUESTION)), name="host-function")()
with tracing_v2_enabled():
    agent.invoke(QUESTION)
graph = StateGraph(MessagesState).add_node("host-node", agent).add_edge(START, "host-node").compile(InMemorySaver())
assert len(graph.invoke({"messages": ["What is a golden cross?"]}, {"thread_id": "1"})["messages"]) == 2
own("host-afterwards")
assert all(os.environ[name] == value for name, value in before.items())
assert not [name for name in os.environ.keys() - before.keys() if name.startswith("LANG")]
"""

FLUSH = """
from langchain_core.tracers.langchain import wait_for_all_tracers
wait_for_all_tracers()
"""


def run_program(code, langsmith, switch):
    env = os.environ | langsmith.env | {switch: "true"}
    done = subprocess.run([sys.executable, "-c", PRODUCT + code + FLUSH], env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.slow
@pytest.mark.parametrize("switch", ["LANGSMITH_TRACING", "LANGCHAIN_TRACING_V2", "LANGCHAIN_TRACING"])
def test_tracing_left_on_in_the_shell_uploads_nothing(langsmith, ollama, switch):
    run_program(ALONE, langsmith, switch)
    assert {bool(chat.get("tools")) for chat in ollama.chats} == {True, False}
    assert ollama.embedded
    assert not langsmith.requests


@pytest.mark.slow
def test_a_host_programs_own_runs_are_traced_and_the_products_are_not(langsmith, ollama):
    run_program(HOST, langsmith, "LANGSMITH_TRACING")
    own = {"host-chain", "host-between-chunks", "host-function", "host-node", "host-afterwards", "LangGraph"}
    assert langsmith.run_names == own
    assert "ZORB" not in langsmith.uploaded
    assert "ACME" not in langsmith.uploaded


def test_the_agents_state_holds_no_secret_and_no_service(home, ollama):
    (home / ".env").write_text("MAIL_PASSWORD=hunter2\n")
    steps = list(tickerbrief.build_agent().stream({"messages": ["Why did ACME fall?"]}, stream_mode="debug"))
    assert_holds_only_data(steps, "ACME")


def test_the_scans_state_holds_no_secret_and_no_service(home):
    (home / ".env").write_text("MAIL_PASSWORD=hunter2\n")
    with open_workspace(home) as workspace:
        given = {"watchlist": load_watchlists(workspace, [])[0], "preview": True}
        services = Services(workspace)
        steps = list(scan_graph().stream(given, context=services, stream_mode="values"))
    assert_holds_only_data(steps, "ACME")


def assert_holds_only_data(state, expected):
    texts, waiting, seen = [], [state], {}
    while waiting:
        value = waiting.pop()
        if id(value) in seen:
            continue
        seen[id(value)] = value
        assert type(value).__name__ not in ("Workspace", "Services")
        if isinstance(value, str):
            texts.append(value)
        elif isinstance(value, dict):
            waiting += value.values()
        elif isinstance(value, list | tuple | set | frozenset):
            waiting += value
        else:
            waiting += [getattr(value, name) for name in getattr(value, "__dataclass_fields__", ())]
    assert expected in texts
    assert "hunter2" not in texts
