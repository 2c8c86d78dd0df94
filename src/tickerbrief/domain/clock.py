"""The injected clock, a run's deadline and its progress callback."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

SAMPLE_NOW = datetime.fromisoformat("2026-04-01T07:00:00-04:00")  # where the sample market's clock stands

Clock = Callable[[], datetime]
"""Returns the present moment, with an offset."""

Progress = Callable[[str, int, int], None]
"""Is told a stage's name, how many of its items are done and how many there are."""


def no_progress(stage: str, done: int, total: int) -> None:
    pass


@dataclass(frozen=True, slots=True)
class Deadline:
    """When waiting on outside services must stop. It runs on real time, since the injected clock may stand still."""

    ends: float

    @classmethod
    def after(cls, seconds: float) -> "Deadline":
        return cls(time.monotonic() + seconds)

    @property
    def passed(self) -> bool:
        return time.monotonic() >= self.ends

    def cap(self, timeout: float) -> float:
        """Return the timeout for one request, cut to the time that is left."""
        return max(0.01, min(timeout, self.ends - time.monotonic()))
