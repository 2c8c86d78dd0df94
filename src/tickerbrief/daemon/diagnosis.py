"""What one of `doctor`'s checks finds."""

from dataclasses import dataclass
from typing import Literal

from tickerbrief.domain.errors import TickerbriefError


@dataclass(frozen=True, slots=True)
class Diagnosis:
    subject: str
    state: Literal["ok", "off", "warning", "FAILED"]
    text: str
    exit_status: int = 0


def failed(subject: str, error: Exception) -> Diagnosis:
    return Diagnosis(subject, "FAILED", str(error), error.exit_status if isinstance(error, TickerbriefError) else 1)


def sentence(reason: object) -> str:
    text = str(reason).rstrip(".")
    return f"{text[:1].upper()}{text[1:]}."
