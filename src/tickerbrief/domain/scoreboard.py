"""Past stances against what followed. Returns are price changes, in percent."""

from dataclasses import dataclass
from datetime import date

HORIZON = 20  # sessions from a stance to its outcome
# Stances of one day share one market, so a sample needs both size and spread.
MIN_STANCES, MIN_SESSIONS = 30, 20


@dataclass(frozen=True, slots=True)
class LabelRecord:
    """One label's stances from the lists of one benchmark. With `too_few`, the figures are None."""

    label: str
    settled: int
    too_few: bool = True
    mean_return: float | None = None
    compared: int = 0  # how many of them have the benchmark's return too
    mean_excess: float | None = None  # percentage points over the benchmark
    benchmark: str = ""  # empty when it was not recorded


@dataclass(frozen=True, slots=True)
class SourceRecord:
    """With `too_few`, the figures are None."""

    source: str  # live, local, simulated or uncalibrated
    settled: int
    pending: int
    sessions: int  # how many different sessions the settled stances are from
    too_few: bool = True
    brier: float | None = None  # of the momentum probability; lower is better
    base_rate: float | None = None  # the share that rose, from 0 to 1
    base_brier: float | None = None  # the score of always answering with the base rate
    labels: tuple[LabelRecord, ...] = ()  # Strong Buy first; only those with a settled stance


@dataclass(frozen=True, slots=True)
class Outcome:
    symbol: str
    session: date
    source: str
    model: str
    label: str
    momentum: float
    change: float
    benchmark_change: float | None
    benchmark: str = ""  # empty when it was not recorded


@dataclass(frozen=True, slots=True)
class Scoreboard:
    sources: tuple[SourceRecord, ...] = ()
    latest: tuple[Outcome, ...] = ()  # the most recently settled, newest first
