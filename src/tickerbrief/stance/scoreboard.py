"""The record: each stance against what the price did over the sessions that followed."""

from collections.abc import Mapping
from datetime import date

import numpy as np

from tickerbrief.domain.bars import Bars
from tickerbrief.domain.judgement import STANCE_LABELS, Stance
from tickerbrief.domain.market import Snapshot
from tickerbrief.domain.scoreboard import (
    HORIZON,
    MIN_SESSIONS,
    MIN_STANCES,
    LabelRecord,
    Scoreboard,
    SourceRecord,
)
from tickerbrief.store import stances as stored
from tickerbrief.store.database import Database

_LATEST = 100
_DAYS_TO_WAIT_FOR_BENCHMARK = 7


def record_stances(
    db: Database, stances: Mapping[str, Stance], snapshots: Mapping[str, Snapshot], benchmark: Snapshot | None
) -> None:
    """Store this session's stances, and settle the earlier ones whose outcome these snapshots show."""
    bars = {symbol: it.bars for symbol, it in snapshots.items() if it.status == "ok" and it.bars}
    benchmark_symbol = benchmark.symbol if benchmark else ""
    issued = ((symbol, bars[symbol].day(-1), stance) for symbol, stance in stances.items() if symbol in bars)
    stored.add(db, issued, benchmark_symbol)
    due = {
        symbol: series.day(min(-1, len(snapshots[symbol].missing_sessions) - HORIZON - 1))
        for symbol, series in bars.items()
        if len(series) + len(snapshots[symbol].missing_sessions) > HORIZON
    }
    outcomes = []
    for symbol, start, issued_against in stored.unsettled(db, due):
        end = _horizon(bars[symbol], snapshots[symbol].missing_sessions, start)
        if end is None or (change := _change(bars[symbol], start, end)) is None:
            continue
        market = _change(benchmark.bars, start, end) if benchmark and benchmark.bars else None
        # Tokyo closes before New York opens, so the benchmark's bar for that day may be yet to come.
        bar_to_come = benchmark is not None and market is None
        of_another_list = issued_against not in ("", benchmark_symbol)
        today = bars[symbol].day(-1)
        if (bar_to_come or of_another_list) and (today - end).days < _DAYS_TO_WAIT_FOR_BENCHMARK:
            continue
        outcomes.append(stored.Settlement(symbol, start, today, change, benchmark_symbol, market))
    stored.settle(db, outcomes)


def scoreboard(db: Database) -> Scoreboard:
    sources = (_source_record(name, tally, _label_records(db, name)) for name, tally in stored.by_source(db).items())
    return Scoreboard(tuple(sources), tuple(stored.latest_outcomes(db, _LATEST)))


def record_before(db: Database, source: str, session: date) -> SourceRecord:
    """Return how a source had fared before a session, which scanning that session again does not change."""
    return _source_record(source, stored.tally_before(db, source, session))


def _horizon(bars: Bars, missing: tuple[date, ...], start: date) -> date | None:
    """The session HORIZON after `start`. One that has no bar still counts as a session."""
    sessions = np.union1d(bars.days, np.array(missing, dtype="datetime64[D]")) if missing else bars.days
    index = int(np.searchsorted(sessions, np.datetime64(start))) + HORIZON
    return sessions[index].item() if index < len(sessions) else None


def _change(bars: Bars, start: date, end: date) -> float | None:
    """Both closes come from today's series, so a split in between changes nothing."""
    if start < bars.day(0) or end > bars.day(-1):
        return None
    first, last = np.searchsorted(bars.days, np.array([start, end], dtype="datetime64[D]"), side="right") - 1
    return float((bars.close[last] / bars.close[first] - 1) * 100)


def _too_few(tally: stored.Tally) -> bool:
    return tally.settled < MIN_STANCES or tally.sessions < MIN_SESSIONS


def _source_record(source: str, tally: stored.Tally, labels: tuple[LabelRecord, ...] = ()) -> SourceRecord:
    counts = (source, tally.settled, tally.issued - tally.settled, tally.sessions)
    if _too_few(tally) or (rate := tally.share_risen) is None:
        return SourceRecord(*counts, labels=labels)
    return SourceRecord(*counts, False, tally.brier, rate, rate * (1 - rate), labels)


def _label_records(db: Database, source: str) -> tuple[LabelRecord, ...]:
    records = (_label_record(*key, tally) for key, tally in stored.by_label(db, source).items())
    return tuple(sorted(records, key=lambda record: (STANCE_LABELS.index(record.label), record.benchmark)))


def _label_record(label: str, benchmark: str, tally: stored.Tally) -> LabelRecord:
    if _too_few(tally):
        return LabelRecord(label, tally.settled, compared=tally.compared, benchmark=benchmark)
    # Benchmarks that were not recorded may differ, so they have no mean.
    excess = tally.mean_excess if benchmark and tally.compared >= MIN_STANCES else None
    return LabelRecord(label, tally.settled, False, tally.mean_change, tally.compared, excess, benchmark)
