"""Asking questions: the public `ask` and `build_agent`, and threads."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tickerbrief.agent.answer import Answer, AskRecord, as_text, compose
from tickerbrief.domain.runs import RunKind
from tickerbrief.workspace.home import Workspace, open_workspace

if TYPE_CHECKING:
    from langgraph.graph.state import CompiledStateGraph

    Agent = CompiledStateGraph[Any, Any, Any, Any]

ASK = RunKind(AskRecord, Answer, compose, as_text)


def ask(question: str, *, thread: str | None = None, home: Path | str | None = None) -> Answer:
    """Answers as `tickerbrief ask` does. Questions with one `thread` name are a conversation, kept in the workspace."""
    with open_workspace(home) as workspace, conversation(workspace, thread) as answer:
        return answer(question)


def build_agent(*, thread: str | None = None, home: Path | str | None = None) -> "Agent":
    """The compiled LangGraph agent. Give it `{"messages": [...]}`; it adds its reply, and an `answer`."""
    with open_workspace(home) as workspace:  # its database is opened on first use, and lives as long as the agent
        return _compiled(workspace, _threads(workspace, thread), thread)


@contextmanager
def conversation(workspace: Workspace, thread: str | None) -> Iterator[Callable[[str], Answer]]:
    """With no name, it is remembered only while it is open."""
    with closing(_threads(workspace, thread)) as threads:
        agent = _compiled(workspace, threads, thread)
        yield lambda question: agent.invoke({"messages": [("user", question)]}, durability="exit")["answer"]


def _threads(workspace: Workspace, thread: str | None) -> sqlite3.Connection:
    # A file apart, since LangGraph owns its tables and their migrations.
    workspace.data.mkdir(parents=True, exist_ok=True)
    return sqlite3.connect(workspace.data / "threads.db" if thread else ":memory:", check_same_thread=False)


def _compiled(workspace: Workspace, threads: sqlite3.Connection, thread: str | None) -> "Agent":
    from langgraph.checkpoint.sqlite import SqliteSaver

    from tickerbrief.agent.graph import agent_graph

    agent = agent_graph(workspace).compile(SqliteSaver(threads), name="tickerbrief")
    return agent.with_config(configurable={"thread_id": thread or "unnamed"})
