"""The kept conversations of `ask`."""

from dataclasses import dataclass

from langchain_core.messages import messages_from_dict

from tickerbrief.agent.answer import ASK, Answer, answer_parts
from tickerbrief.agent.threads import StoredThreads
from tickerbrief.domain.document import Document, message
from tickerbrief.operations.registry import Operation
from tickerbrief.services.bundle import Services
from tickerbrief.store import threads as stored
from tickerbrief.store.runs import list_runs


@dataclass(frozen=True, slots=True)
class Turn:
    question: str
    parts: list[Document]
    answer: Answer | None  # None once its run is no longer kept


def list_threads(services: Services) -> dict[str, str]:
    """Return each thread's first question by the thread's name, the last used first."""
    return stored.first_questions(services.workspace.db)


def read_thread(services: Services, name: str) -> list[Turn]:
    """Return a thread's questions and answers, oldest first. A new name has none."""
    db, turns, question = services.workspace.db, [], ""
    kept = {run.id for run in list_runs(db, kind=ASK.name, limit=-1)}
    for said in messages_from_dict(StoredThreads(services.workspace).load(name).messages):
        if said.type == "human":
            question = said.text
        elif said.type == "ai":
            record, answer = ASK.load(db, said.id) if said.id and said.id in kept else (None, None)
            turns.append(Turn(question, answer_parts(record) if record else [message(said.text)], answer))
    return turns


def delete_thread(services: Services, name: str) -> None:
    """Forget a conversation. Its runs stay."""
    stored.delete_thread(services.workspace.db, name)


LIST = Operation("list_threads", list_threads)
READ = Operation("read_thread", read_thread)
DELETE = Operation("delete_thread", delete_thread)
