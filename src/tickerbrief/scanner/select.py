"""Each ticker's report, and which of them need a look."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from textwrap import shorten
from typing import Literal, get_args

from tickerbrief.analysis.firing import rule_of
from tickerbrief.analysis.funds import describe_fund
from tickerbrief.analysis.rules import parse_rule, price_levels
from tickerbrief.domain import figures
from tickerbrief.domain.digest import History, Signal, SignalKind, TickerReport
from tickerbrief.domain.market import Fact, Snapshot
from tickerbrief.domain.news import Why
from tickerbrief.domain.sources import source_name
from tickerbrief.domain.watchlist import Entry
from tickerbrief.scanner.measure import WEEK, Measurement, measure
from tickerbrief.scanner.news_signals import event_name, news_signals
from tickerbrief.scanner.reading import TickerNews
from tickerbrief.scanner.record import ScanRecord
from tickerbrief.scanner.rescan import with_carried
from tickerbrief.scanner.results import find_results

SHORTLIST = 20  # of those that need a look, how many get a full chart and a profile

_PRESSING = {kind: place for place, kind in enumerate(get_args(SignalKind))}
_TIERS = {
    "watch_for": 0, "rule": 1, "rule_check": 1, "event": 2, "results": 2,
    "unusual_move": 3, "extended_move": 3, "sustained_move": 4,
}  # fmt: skip
_IN_WORDS = {
    "watch_for": "hit your tripwire",
    "rule": "met your rule",
    "rule_check": "has split",
    "results": "reported results",
}
_SAME_CLOSE = 0.002  # a last trade and a closing auction can be this far apart
_LONGEST_RULE = 50  # characters, in a subject


@dataclass(frozen=True, slots=True)
class Selection:
    reports: Mapping[str, TickerReport]  # in the list's order
    attention: tuple[str, ...]
    measured: Mapping[str, Measurement]
    readings: Mapping[str, TickerNews]
    market_why: Why | None = None

    @property
    def shortlist(self) -> tuple[str, ...]:
        return self.attention[:SHORTLIST]


def select(record: ScanRecord, readings: Mapping[str, TickerNews], earlier: Selection | None = None) -> Selection:
    """Return each ticker's report. Of an `earlier` selection, only tickers with new prices are measured again."""
    measured = measure(record, earlier.measured if earlier else {})
    stocks = {each.symbol for each in record.listed if each.instrument and each.instrument.kind == "stock"}
    stocks |= set(record.book.symbols)
    reports = {
        entry.symbol: _report(record, entry, measured[entry.symbol], readings.get(entry.symbol, TickerNews()), stocks)
        for entry in record.watchlist.tickers
    }
    flagged = [report for report in reports.values() if report.headline]
    return Selection(reports, _ranked(flagged, measured, record), measured, readings)


def unseen(signals: Iterable[Signal]) -> list[Signal]:
    """Return the signals that put a ticker in `attention`."""
    return [signal for signal in signals if signal.new and signal.needs_a_look]


def _ranked(flagged: list[TickerReport], measured: Mapping[str, Measurement], record: ScanRecord) -> tuple[str, ...]:
    def place(report: TickerReport, *, less_sector: bool) -> tuple[tuple[bool, int], bool, float]:
        own, move = measured[report.symbol].change, report.move
        if move and move.change == round(own, 4):
            own -= move.market + ((move.sector or 0) if less_sector else 0)
        # After a long absence, the last week comes first.
        tier = min((signal.day < record.session - WEEK, _TIERS[signal.kind]) for signal in unseen(report.signals))
        # Roughly at first: a chart's extra digits must not push a ticker off the shortlist that earned it the chart.
        return tier, not record.ranks_as_held(report.symbol), -round(abs(own), 4 if less_sector else 1)

    # Only the shortlist is sure to have a known sector, and the order must not depend on a workspace's age.
    rough = sorted(flagged, key=lambda report: place(report, less_sector=False))
    rough[:SHORTLIST] = sorted(rough[:SHORTLIST], key=lambda report: place(report, less_sector=True))
    return tuple(report.symbol for report in rough)


def _report(
    record: ScanRecord, entry: Entry, found: Measurement, reading: TickerNews, stocks: set[str]
) -> TickerReport:
    snapshot, symbol = found.snapshot, entry.symbol
    results = find_results(record, entry, reading.filings)
    reported = [results.signal] if results else []
    from_news = news_signals(record, entry, reading, results.signal if results else None)
    # The calendar may still list the report, or its call, as to come.
    from_prices = [signal for signal in found.signals if not (results and signal.kind == "earnings_ahead")]
    raised = with_carried(record, symbol, (*from_prices, *reported, *from_news))
    signals = sorted(raised, key=lambda signal: (not signal.new, _PRESSING[signal.kind]))
    holdings = snapshot.profile.holdings if snapshot.profile else ()
    changes = record.fund_changes if snapshot.status == "ok" and snapshot.session == record.session else {}
    return TickerReport(
        symbol=symbol,
        name=snapshot.name,
        status=snapshot.status,
        session=snapshot.session,
        currency=snapshot.currency,
        facts=found.facts,
        signals=tuple(signals),
        stories=tuple(replace(story, tone=record.tones.get(story.title)) for story in reading.stories),
        filings=reading.filings,
        kind=snapshot.instrument.kind if snapshot.instrument else "",
        reason=snapshot.reason,
        headline=_headline(unseen(signals), found),
        move=found.move,
        fund=describe_fund(holdings, changes, stocks) if holdings else None,
        news=_news_state(record, symbol),
        history=history_of(snapshot),
        note=entry.note,
        levels=tuple(level for rule in record.watchlist.rules_for(entry) for level in price_levels(parse_rule(rule))),
        held=symbol in record.book.quantities,
        results=results.lines if results else (),
        disagreement=_disagreement(snapshot, record.second_closes.get(symbol)) if unseen(signals) else "",
    )


def _disagreement(snapshot: Snapshot, second: Fact | None) -> str:
    bars, origin = snapshot.bars, snapshot.provenance
    if not (second and bars and origin) or second.as_of != snapshot.session or second.source == origin.source:
        return ""
    close = float(bars.close[-1])
    if math.isclose(close, second.value, rel_tol=_SAME_CLOSE, abs_tol=0.0101 if close >= 1 else 0):
        return ""
    ours, theirs = (figures.price(each, snapshot.currency) for each in (close, second.value))
    both = f"{source_name(origin.source)} has {ours}, which is used here, and {source_name(second.source)} has {theirs}"
    return f"Two sources disagree on its close: {both}."


def _headline(reasons: list[Signal], found: Measurement) -> str:
    """Return why it needs a look, in a few words: its move, and the first of its other reasons."""
    moves = [signal for signal in reasons if _TIERS[signal.kind] == _TIERS["unusual_move"]]
    others = [signal for signal in reasons if signal not in moves]
    words = []
    if moves:
        still_shown = any(signal.key == moves[0].key for signal in found.signals)
        words.append(found.change_in_words if still_shown else "moved in extended hours")
    event = next((event_name(signal) for signal in others if signal.kind == "event"), "")
    if event and not moves and others[0].kind == "watch_for":
        words.append(f"{event} (your tripwire)")
    elif others:
        other = _in_words(others[0], found)
        if moves:
            other = f"({other})" if _go_together(moves[0], others[0]) else f"(also: {other})"
        words.append(other)
    return " ".join(words)


def _go_together(move: Signal, other: Signal) -> bool:
    """Return whether they are near enough in time for the one in brackets to be read as the move's reason."""
    days_later = (other.day - move.day).days
    # News may come a long weekend before its session, and a headline, unlike a report, the morning after.
    return -4 <= days_later <= (0 if other.kind == "results" else 1)


def _in_words(signal: Signal, found: Measurement) -> str:
    # In a public edition a rule's signal has lost its rule.
    if signal.kind == "rule" and (rule := rule_of(signal)):
        return shorten(rule, _LONGEST_RULE, placeholder="…")
    if signal.kind == "sustained_move":
        return found.sustained_in_words
    return _IN_WORDS.get(signal.kind) or event_name(signal)


def _news_state(record: ScanRecord, symbol: str) -> Literal["checked", "unavailable", "not_checked"]:
    if symbol not in record.news:
        return "not_checked"
    return "unavailable" if record.news[symbol].failure else "checked"


def history_of(snapshot: Snapshot) -> History | None:
    bars, origin = snapshot.bars, snapshot.provenance
    if not (bars and origin):
        return None
    return History(
        origin.source, origin.fetched_at, origin.cache_hit, bars.day(0), bars.day(-1), len(bars), snapshot.currency
    )
