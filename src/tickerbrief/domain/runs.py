"""Recorded runs."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime
from typing import Generic, TypeVar

Record = TypeVar("Record")
Result = TypeVar("Result")


@dataclass(frozen=True, slots=True)
class RunInfo:
    id: str
    kind: str  # scan, research, discover or ask
    subject: str  # the list's id, the symbol, the sector or the question
    started_at: datetime
    version: str
    session: date | None = None
    issued: bool = True  # false for a preview


@dataclass(frozen=True)
class RunKind(Generic[Record, Result]):
    """How one kind of run is rebuilt. `compose` sees the record alone: no network, model, clock or workspace."""

    record: type[Record]
    result: type[Result]
    compose: Callable[[Record], Result]
    as_text: Callable[[Result], str]
