"""What a kind of run declares, and saving and loading one."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime
from typing import Generic, TypeVar

from tickerbrief.domain.runs import RunInfo
from tickerbrief.store.database import Database
from tickerbrief.store.runs import load_record, load_result, save_run
from tickerbrief.version import __version__

Record = TypeVar("Record")
Result = TypeVar("Result")


@dataclass(frozen=True, slots=True)
class RunLabel:
    """How a run is listed."""

    id: str
    subject: str
    session: date | None


@dataclass(frozen=True)
class RunKind(Generic[Record, Result]):
    """`compose` makes the result from the record alone: with no network, model, clock or workspace."""

    name: str
    record: type[Record]
    result: type[Result]
    compose: Callable[[Record], Result]
    label: Callable[[Record, Result], RunLabel]

    def save(self, db: Database, record: Record, result: Result, now: datetime, *, issued: bool = True) -> None:
        label = self.label(record, result)
        save_run(
            db, RunInfo(label.id, self.name, label.subject, now, __version__, label.session, issued), record, result
        )

    def load(self, db: Database, run: str) -> tuple[Record, Result]:
        """Return a run's record, and the result that it gave at the time."""
        return load_record(db, run, self.record), load_result(db, run, self.result)
