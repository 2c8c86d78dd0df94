"""Recorded runs."""

from dataclasses import dataclass
from datetime import date, datetime


@dataclass(frozen=True, slots=True)
class RunInfo:
    id: str
    kind: str  # scan, research, discover or ask
    subject: str  # the list's id, the symbol, the sector or the question
    started_at: datetime
    version: str
    session: date | None = None
    issued: bool = True  # false for a preview
