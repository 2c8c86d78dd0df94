"""What one ticker's prices say: facts, signals, and whether the move was its own."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date, timedelta
from zoneinfo import ZoneInfo

import numpy as np

from tickerbrief.analysis.facts import inputs_of, ticker_facts
from tickerbrief.analysis.firing import rule_signals
from tickerbrief.analysis.moves import sector_fund, split_move
from tickerbrief.analysis.signals import dividend_counted, extended_change, price_signals, when
from tickerbrief.analysis.sustained import sustained_move
from tickerbrief.domain import figures
from tickerbrief.domain.bars import Bars
from tickerbrief.domain.digest import Move, Signal
from tickerbrief.domain.market import EarningsDate, Fact, Instrument, Snapshot
from tickerbrief.domain.sources import source_name
from tickerbrief.domain.watchlist import Entry
from tickerbrief.scanner.record import ScanRecord

WEEK = timedelta(days=7)


@dataclass(frozen=True, slots=True)
class Measurement:
    snapshot: Snapshot
    sector: Snapshot | None
    facts: Mapping[str, Fact]
    signals: tuple[Signal, ...] = ()
    fired_rules: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()
    move: Move | None = None
    change: float = 0  # its largest unusual move, else the latest session's
    change_in_words: str = ""
    sustained_in_words: str = ""


def measure(record: ScanRecord, earlier: Mapping[str, Measurement]) -> dict[str, Measurement]:
    """Return each ticker's measurement: the `earlier` one, where its snapshots have not been replaced since."""
    measured = {}
    for entry in record.watchlist.tickers:
        snapshot = record.snapshots[entry.symbol]
        sector = record.snapshots.get(sector_fund(snapshot) or "")
        known = earlier.get(entry.symbol)
        unchanged = known and known.snapshot is snapshot and known.sector is sector
        measured[entry.symbol] = known if known and unchanged else _measure(record, entry, snapshot, sector)
    return measured


def _measure(record: ScanRecord, entry: Entry, snapshot: Snapshot, sector: Snapshot | None) -> Measurement:
    benchmark, told = record.benchmark, record.memory.of(entry.symbol)
    inputs = inputs_of(snapshot, benchmark)
    facts = ticker_facts(inputs)
    if snapshot.status != "ok" or not snapshot.bars:
        return Measurement(snapshot, sector, facts, fired_rules=told.fired_rules)

    bars, latest = snapshot.bars, len(snapshot.bars) - 1
    week = _after(bars, bars.day(-1) - WEEK) if record.watchlist.edition == "weekly" else latest
    first_unseen = _after(bars, told.session) if told.session else week
    rules = record.watchlist.rules_for(entry)
    firings, fired = rule_signals(rules, inputs, range(first_unseen, len(bars)), told)
    span = range(min(first_unseen, week), len(bars))
    found = [*price_signals(inputs, span), *_earnings(record, snapshot)]
    sustained = sustained_move(inputs, span, {*told.signals, *(signal.key for signal in found)})
    found += [sustained.signal] if sustained else []
    signals = tuple(replace(signal, new=signal.key not in told.signals) for signal in (*firings, *found))

    unusual = next((signal for signal in signals if signal.kind == "unusual_move" and signal.new), None)
    index = _after(bars, unusual.day) - 1 if unusual else latest
    move = split_move(inputs, index, benchmark, sector) if benchmark else None
    change = float(np.nan_to_num(inputs.with_dividends.series("change_1d")[index]))
    words = figures.percent(change) + dividend_counted(inputs, index) + when(inputs, index)
    extended = any(signal.kind == "extended_move" and signal.new for signal in signals)
    if extended and not unusual and snapshot.quote and snapshot.quote.extended:
        change = extended_change(inputs)
        words = f"{figures.percent(change)} {snapshot.quote.extended.period}"
    over_days = sustained.in_words if sustained else ""
    return Measurement(snapshot, sector, facts, signals, tuple(fired), rules, move, change, words, over_days)


def _after(bars: Bars, day: date) -> int:
    return int(np.searchsorted(bars.days, np.datetime64(day), side="right"))


def _earnings(record: ScanRecord, snapshot: Snapshot) -> list[Signal]:
    quote, listing = snapshot.quote, snapshot.instrument
    if not (listing and snapshot.session):
        return []
    if quote and quote.earnings_date:
        day, standing = quote.earnings_date, "estimated" if quote.earnings_estimated else "confirmed"
    elif due := _next_by_calendar(record, snapshot.symbol, listing):
        day, standing = due.day, f"estimated, by {source_name(due.source)}"  # it does not say which dates are announced
    else:
        return []
    if not snapshot.session < day <= record.outlooks[listing.exchange].sessions[-1]:
        return []
    text = f"Reports earnings on {figures.day(day)} ({standing})."
    return [Signal("earnings_ahead", text, day, f"earnings_ahead:{day}")]


def _next_by_calendar(record: ScanRecord, symbol: str, listing: Instrument) -> EarningsDate | None:
    today = record.now.astimezone(ZoneInfo(listing.timezone)).date()
    due = (each for each in record.earnings.get(symbol, ()) if each.actual is None and each.day >= today)
    return min(due, key=lambda each: each.day, default=None)
