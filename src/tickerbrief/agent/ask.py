"""Asking questions: the public `ask` and `build_agent`, and threads."""

from pathlib import Path
from typing import TYPE_CHECKING

from tickerbrief.agent.answer import Answer
from tickerbrief.services.bundle import Services
from tickerbrief.store.threads import Thread
from tickerbrief.workspace.home import open_workspace

if TYPE_CHECKING:
    from tickerbrief.agent.compiled import Agent


def ask(question: str, *, thread: str | None = None, home: Path | str | None = None) -> Answer:
    """Return what `tickerbrief ask` answers. Questions with one `thread` name are one stored conversation."""
    with open_workspace(home) as workspace:
        return answer_question(Services(workspace), question, thread)


def build_agent(*, thread: str | None = None, home: Path | str | None = None) -> "Agent":
    """Return the compiled LangGraph agent. Give it `{"messages": [...]}`; it adds its reply, and an `answer`."""
    from tickerbrief.agent.compiled import compile_agent

    with open_workspace(home) as workspace:  # its database is opened on first use, and lives as long as the agent
        return compile_agent(workspace, thread)


def answer_question(
    services: Services, question: str, thread: str | None = None, memory: dict[str, Thread] | None = None
) -> Answer:
    """Return the answer. Questions that share a `thread` name, or else a `memory`, are one conversation."""
    from tickerbrief.agent.compiled import compile_agent

    agent = compile_agent(services.workspace, thread, memory, services.progress)
    answer: Answer = agent.invoke({"messages": [("user", question)]})["answer"]
    return answer
