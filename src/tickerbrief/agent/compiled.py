"""The compiled agent, which gives each question its services and its conversation, and is never traced."""

from collections.abc import Generator, Iterator
from functools import partial
from typing import Any, NoReturn, cast

from langchain_core.messages import messages_from_dict
from langchain_core.runnables import RunnableConfig
from langgraph.graph import add_messages
from langgraph.graph.state import CompiledStateGraph

from tickerbrief.agent.graph import Context, agent_graph
from tickerbrief.agent.threads import MemoryThreads, StoredThreads
from tickerbrief.domain.clock import Progress, no_progress
from tickerbrief.models.tracing import untraced_context, without_tracers
from tickerbrief.services.bundle import Services
from tickerbrief.store.threads import Thread
from tickerbrief.workspace.home import Workspace


class Agent(CompiledStateGraph[Any, Context, Any, Any]):
    """`invoke`, `batch` and every other way to run a graph go through `stream` or `astream`."""

    # LangGraph copies a graph by passing its attributes back to the constructor, so the names must match.
    def __init__(
        self,
        *,
        workspace: Workspace,
        thread: str,
        threads: StoredThreads | MemoryThreads,
        progress: Progress,
        **graph: Any,
    ):
        super().__init__(**graph)
        self.workspace, self.thread, self.threads, self.progress = workspace, thread, threads, progress

    def stream(self, input: Any, config: RunnableConfig | None = None, **options: Any) -> Iterator[Any]:
        config = without_tracers(config or {})
        name = str((self.with_config(config).config or {}).get("configurable", {}).get("thread_id", self.thread))
        thread = self.threads.load(name)
        earlier: list[Any] = messages_from_dict(thread.messages)
        messages = add_messages(earlier, input["messages"])
        options["context"] = Context(Services(self.workspace, self.progress), thread, partial(self.threads.save, name))
        chunks = cast(Generator[Any], super().stream({"messages": messages}, config, **options))
        # One step at a time, so that what the caller does between chunks is traced as the caller wishes.
        untraced, done = untraced_context(), object()
        try:
            while (chunk := untraced.run(next, chunks, done)) is not done:
                yield chunk
        finally:
            untraced.run(chunks.close)

    def astream(self, *args: Any, **options: Any) -> NoReturn:
        raise NotImplementedError("The agent has no asynchronous form. Use invoke or stream.")


def compile_agent(
    workspace: Workspace, thread: str | None, memory: dict[str, Thread] | None = None, progress: Progress = no_progress
) -> Agent:
    """Return an agent whose conversation is stored if it has a name, and is otherwise kept in `memory`."""
    # False also refuses the checkpointer of a host's graph, which would store the model's unchecked text.
    graph = agent_graph().compile(checkpointer=False, name="tickerbrief")
    threads = StoredThreads(workspace) if thread else MemoryThreads({} if memory is None else memory)
    parts = {name: value for name, value in vars(graph).items() if name != "__orig_class__"}
    return Agent(workspace=workspace, thread=thread or "", threads=threads, progress=progress, **parts)
