"""Choosing between two sources' answers on one symbol. A history is taken whole or not at all, and never joined."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from datetime import date, datetime

from tickerbrief.domain.bars import Bars
from tickerbrief.domain.errors import SourceError
from tickerbrief.domain.market import Snapshot
from tickerbrief.domain.sources import source_name
from tickerbrief.sources.history import CSV_SOURCE
from tickerbrief.sources.interfaces import BarsOnlySource, ChartReply, QuoteReply
from tickerbrief.sources.pacing import attempt, in_parallel
from tickerbrief.sources.price_checks import CheckedBars, on_one_scale
from tickerbrief.sources.session_quote import session_quote
from tickerbrief.sources.symbol_state import SymbolState

_CLOSES_APART = 0.05


def source_of(snapshot: Snapshot) -> str:
    return snapshot.provenance.source if snapshot.provenance else ""


def source_failed(snapshot: Snapshot) -> bool:
    """Return whether to ask the next source. Not for a suspect symbol, whose warning another's prices would hide."""
    return snapshot.status in ("unchecked", "unknown", "stale") or source_of(snapshot) == CSV_SOURCE


def better(earlier: Snapshot, later: Snapshot) -> Snapshot:
    """Return the later source's if it has newer prices that agree with those held. It wins a tie with a CSV file."""
    if earlier.status == later.status == "unchecked":
        return replace(earlier, reason=f"{earlier.reason}; {later.reason}")
    if not earlier.bars:  # old prices do not show that an unknown symbol is still listed
        return later if earlier.status == "unchecked" or later.status == "ok" else earlier
    if not later.bars:
        return earlier
    day, held = later.bars.day(-1), earlier.bars.day(-1)
    if day < held or (day == held and source_of(earlier) != CSV_SOURCE):
        return earlier
    if later.bars.day(0) <= held and on_one_scale(later.bars, earlier.bars):
        return later
    return replace(
        earlier, reason=f"{earlier.reason}; {source_name(source_of(later))}'s prices do not agree with these"
    )


def with_quote(snapshot: Snapshot, listing: QuoteReply | None, now: datetime) -> Snapshot:
    """Return it with another source's quote, for its ratios and dates, unless that is far from its close."""
    if not (listing and listing.quote and snapshot.bars):
        return snapshot
    quoted = session_quote(listing.instrument, listing.quote, now)
    if snapshot.status == "ok" and quoted.close and abs(quoted.close / snapshot.bars.close[-1] - 1) > _CLOSES_APART:
        return snapshot
    state = SymbolState(snapshot.symbol, listing.instrument, quoted, listing.quote)
    return replace(snapshot, quote=state.snapshot(CheckedBars(snapshot.status, "", snapshot.bars)).quote)


def charts_in_batches(
    source: BarsOnlySource, ask: Callable[..., Mapping[str, Bars]], symbols: list[str], first: date
) -> Iterator[ChartReply | SourceError]:
    """Yield each symbol's chart in turn. No error is permanent, since such a source lacks many listings that exist."""
    size = source.closes_per_request
    batches = [symbols[start : start + size] for start in range(0, len(symbols), size)]
    for batch, served in in_parallel(lambda each: ask(source.closes, each, first), batches):
        for symbol in batch:
            _, instrument = attempt(source.instrument, symbol)
            if isinstance(instrument, SourceError):
                yield instrument
            elif isinstance(served, SourceError):
                yield served
            elif symbol in served:
                yield ChartReply(instrument, served[symbol])
            else:
                yield SourceError(f"{source_name(source.name)} has no prices for it")
