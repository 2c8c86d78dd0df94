"""Asking questions: the public `ask` and `build_agent`, and threads."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from tickerbrief.agent.answer import Answer
from tickerbrief.workspace.home import Workspace, open_workspace

if TYPE_CHECKING:
    from tickerbrief.agent.compiled import Agent


def ask(question: str, *, thread: str | None = None, home: Path | str | None = None) -> Answer:
    """Answers as `tickerbrief ask` does. Questions with one `thread` name are a conversation, kept in the workspace."""
    with open_workspace(home) as workspace, conversation(workspace, thread) as answer:
        return answer(question)


def build_agent(*, thread: str | None = None, home: Path | str | None = None) -> "Agent":
    """Return the compiled LangGraph agent. Give it `{"messages": [...]}`; it adds its reply, and an `answer`."""
    from tickerbrief.agent.compiled import compile_agent

    with open_workspace(home) as workspace:  # its database is opened on first use, and lives as long as the agent
        return compile_agent(workspace, thread)


@contextmanager
def conversation(workspace: Workspace, thread: str | None) -> Iterator[Callable[[str], Answer]]:
    """Yield a function that answers a question. With no name, the conversation is remembered only while it is open."""
    from tickerbrief.agent.compiled import compile_agent

    agent = compile_agent(workspace, thread)
    yield lambda question: agent.invoke({"messages": [("user", question)]})["answer"]
