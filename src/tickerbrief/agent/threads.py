"""Where an agent keeps its conversations: in the workspace's database, or only in memory."""

import sqlite3
from dataclasses import dataclass

from langchain_core.messages import messages_to_dict
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer

from tickerbrief.domain.errors import StoreError
from tickerbrief.store.threads import Thread, add_threads, latest_checkpoints, load_thread, save_thread
from tickerbrief.workspace.home import Workspace


@dataclass(frozen=True, slots=True)
class StoredThreads:
    workspace: Workspace

    def load(self, name: str) -> Thread:
        _migrate_threads_file(self.workspace)
        return load_thread(self.workspace.db, name)

    def save(self, name: str, thread: Thread) -> None:
        save_thread(self.workspace.db, name, thread)


@dataclass(frozen=True, slots=True)
class MemoryThreads:
    threads: dict[str, Thread]

    def load(self, name: str) -> Thread:
        return self.threads.get(name, Thread())

    def save(self, name: str, thread: Thread) -> None:
        self.threads[name] = thread


def _migrate_threads_file(workspace: Workspace) -> None:
    """Move the threads that release 0.1.0 kept in data/threads.db into the database, and then remove that file."""
    path = workspace.data / "threads.db"
    if not path.exists():
        return
    try:
        threads = {name: _thread_of(checkpoint) for name, checkpoint in latest_checkpoints(path).items()}
    except (sqlite3.Error, ValueError) as error:
        raise StoreError(f"Cannot read {path}: {error}. Delete it to go on without its conversations.") from error
    add_threads(workspace.db, threads)
    path.unlink(missing_ok=True)


def _thread_of(checkpoint: tuple[str, bytes]) -> Thread:
    state = JsonPlusSerializer().loads_typed(checkpoint)["channel_values"]
    return Thread(messages_to_dict(state.get("messages", [])), state.get("symbols", []), state.get("asked", ""))
