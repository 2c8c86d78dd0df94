"""Why each sizeable move happened, as publishers tell it. The split of the move says whose news to look in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from functools import cached_property

import numpy as np

from tickerbrief.analysis.catalogue import Inputs
from tickerbrief.analysis.facts import inputs_of
from tickerbrief.analysis.moves import needs_a_reason, split_move
from tickerbrief.analysis.signals import extended_change
from tickerbrief.analysis.sustained import main_days
from tickerbrief.domain.digest import Move, TickerReport
from tickerbrief.domain.market import Instrument, Snapshot
from tickerbrief.domain.news import Headline, Scope, Why
from tickerbrief.domain.watchlist import Entry
from tickerbrief.news.causes import (
    MoveToExplain,
    company_cause,
    fund_cause,
    market_cause,
    reason_in_summary,
    sector_cause,
)
from tickerbrief.scanner.reading import read
from tickerbrief.scanner.record import ScanRecord
from tickerbrief.scanner.select import Selection, select, unseen
from tickerbrief.sources.calendars import closing_time
from tickerbrief.text.company_names import names_of

BROAD_PERCENT = 1.5  # of the benchmark, from which its day is the whole market's story
_TRADING_DAY = timedelta(hours=6.5)
_LATE_MOVE = 2.0  # percent, after the close
_LEAST_SHARE = 0.25  # of a move, for the sector's or the market's news to be read for it
_OWN_SHARE = 1 / 3  # likewise, for an event of the company's own


def explained_selection(record: ScanRecord) -> Selection:
    """Return all that is decided about a finished record: each ticker's report, and why prices moved."""
    return explain(record, select(record, read(record)))


def explain(record: ScanRecord, selection: Selection) -> Selection:
    """Return the selection with each ticker's `why`, and the reason for the market's day if it needs one."""
    finder, reports = _Finder(record), dict(selection.reports)
    for entry in record.watchlist.tickers:
        report, names = reports[entry.symbol], record.names_for(entry)
        why = record.sent_news.whys.get(entry.symbol) or finder.for_ticker(report, names)
        earlier = None if why and why.scope == "company" else finder.for_five_days(report, names)
        if quoted := earlier or why:
            quote = finder.quote(quoted, entry)
            reports[entry.symbol] = replace(report, why=why, five_day_why=earlier, why_quote=quote)
    went_along = any(each.quoted_why and each.quoted_why.scope == "market" for each in reports.values())
    day = benchmark_change(record)
    market = finder.for_market(record.session) if abs(day) >= BROAD_PERCENT or (day and went_along) else None
    return replace(selection, reports=reports, market_why=market)


def benchmark_change(record: ScanRecord) -> float:
    """Return the benchmark's change in the digest's session, or 0 if that is not known."""
    benchmark = record.benchmark
    if not benchmark or benchmark.status != "ok" or benchmark.session != record.session:
        return 0
    return float(np.nan_to_num(Inputs(benchmark).series("change_1d")[-1]))


def day_change(snapshot: Snapshot, index: int = -1) -> float:
    """Return a session's change with any dividend added back, or 0 if it is not known."""
    return float(np.nan_to_num(Inputs(snapshot).with_dividends.series("change_1d")[index]))


@dataclass
class _Finder:
    record: ScanRecord

    def __post_init__(self) -> None:
        self._markets: dict[date, Why | None] = {}

    @cached_property
    def headlines(self) -> list[Headline]:
        """All that were fetched: one ticker's list often has the report on another, or on the market."""
        feeds = (*self.record.news.values(), *self.record.market_news.values())
        return list({(each.title, each.publisher): each for feed in feeds for each in feed.headlines}.values())

    def quote(self, why: Why, entry: Entry) -> str:
        listing = self.record.snapshots[entry.symbol].instrument
        headline = next((each for each in self.headlines if (each.title, each.url) == (why.title, why.url)), None)
        if not (listing and headline):
            return ""
        return reason_in_summary(headline, names_of(listing, self.record.names_for(entry)))

    def for_market(self, day: date) -> Why | None:
        if day not in self._markets:
            benchmark = self.record.benchmark
            moved = session_move(benchmark, day) if benchmark else None
            zone = benchmark.instrument.timezone if benchmark and benchmark.instrument else ""
            self._markets[day] = as_why("market", market_cause(moved, self.headlines, zone)) if moved else None
        return self._markets[day]

    def for_ticker(self, report: TickerReport, aliases: Sequence[str]) -> Why | None:
        snapshot, reasons = self.record.snapshots[report.symbol], unseen(report.signals)
        if not (snapshot.status == "ok" and snapshot.instrument and snapshot.session):
            return None
        kinds = {signal.kind for signal in reasons}
        if "extended_move" in kinds and "unusual_move" not in kinds:
            late = _extended_move(snapshot, self.record.now)
            return as_why("company", self._of_company(late, snapshot.instrument, aliases, own=True)) if late else None
        day = next((signal.day for signal in reasons if signal.kind == "unusual_move"), snapshot.session)
        moved = session_move(snapshot, day)
        if not (moved and ("unusual_move" in kinds or _is_sizeable(report) or _extends_a_run(report, moved))):
            return None
        if "results" in kinds and day == snapshot.session and _reported_late(report, moved):
            moved = replace(moved, cut_at_close=True)
        split = report.move if report.move and report.move.day == day else None
        return next(filter(None, self._in_order(moved, snapshot, split, aliases)), None)

    def for_five_days(self, report: TickerReport, aliases: Sequence[str]) -> Why | None:
        """Return the company's reason for the largest day that has one, if its card is for a five-session move."""
        snapshot = self.record.snapshots[report.symbol]
        listing, days = snapshot.instrument, {signal.kind: signal.day for signal in unseen(report.signals)}
        if "sustained_move" not in days or {"unusual_move", "extended_move"} & days.keys():
            return None
        if not (snapshot.status == "ok" and listing and listing.kind == "stock"):
            return None
        inputs = inputs_of(snapshot, self.record.benchmark)
        for day in main_days(inputs, days["sustained_move"]):
            index, benchmark = len(inputs.bars.between(None, day) or ()) - 1, self.record.benchmark
            split = split_move(inputs, index, benchmark, None) if benchmark and inputs.benchmark else None
            own = not split or split.own / split.change >= _OWN_SHARE
            if (moved := session_move(snapshot, day)) and (cause := self._of_company(moved, listing, aliases, own=own)):
                return as_why("company", cause)
        return None

    def _in_order(
        self, moved: MoveToExplain, snapshot: Snapshot, split: Move | None, aliases: Sequence[str]
    ) -> Iterator[Why | None]:
        """Yield each scope's reason. The company's own comes first, unless half the move was the market's."""
        listing, day = snapshot.instrument, moved.closes.date()
        assert listing
        if listing.symbol == self.record.watchlist.benchmark:
            yield self.for_market(day)
            return
        parts = (split.own, split.sector or 0, split.market) if split and split.change else (1, 0, 0)
        own, sector, market = (part / sum(parts) for part in parts)
        benchmark = session_move(self.record.benchmark, day) if self.record.benchmark else None
        # Tokyo has closed before New York opens, so New York's day is not its reason.
        along = bool(benchmark and benchmark.direction == moved.direction and benchmark.opens < moved.closes)
        if along and market >= 0.5 and own < _OWN_SHARE:
            yield self.for_market(day)
        if listing.kind != "etf":
            yield as_why("company", self._of_company(moved, listing, aliases, own=own >= _OWN_SHARE))
        elif market < 0.5:
            yield as_why("sector", fund_cause(moved, self.headlines, listing))
        if snapshot.profile and sector >= max(_LEAST_SHARE, market) and own < 2 / 3:
            yield as_why("sector", sector_cause(moved, self.headlines, snapshot.profile))
        broad = day == self.record.session and abs(benchmark_change(self.record)) >= BROAD_PERCENT
        if along and (market >= 0.5 or (broad and market >= _LEAST_SHARE and own < 0.5)):
            yield self.for_market(day)

    def _of_company(
        self, moved: MoveToExplain, listing: Instrument, aliases: Sequence[str], *, own: bool
    ) -> Headline | None:
        if listing.symbol not in self.record.news:
            return None
        return company_cause(moved, self.headlines, names_of(listing, aliases), own=own)


def _is_sizeable(report: TickerReport) -> bool:
    change, normal = report.facts.get("change_1d"), report.facts.get("normal_move")
    paid = any(signal.kind == "ex_dividend" for signal in report.signals)
    return bool(change and normal and not paid and needs_a_reason(change.value, normal.value))


def _extends_a_run(report: TickerReport, moved: MoveToExplain) -> bool:
    """Return whether its card is for a sustained move, and the session went the same way."""
    run = report.facts.get("change_5d")
    sustained = any(signal.kind == "sustained_move" for signal in unseen(report.signals))
    return bool(sustained and run and run.value * moved.direction > 0)


def _reported_late(report: TickerReport, moved: MoveToExplain) -> bool:
    """Return whether its results were first told of after the close, and so cannot have caused that session's move."""
    return not any(
        story.kind in ("results", "guidance") and story.first_published and story.first_published < moved.closes
        for story in report.stories
    )


def _close(snapshot: Snapshot, index: int) -> datetime:
    assert snapshot.instrument
    assert snapshot.bars
    return closing_time(snapshot.instrument.exchange, snapshot.instrument.timezone, snapshot.bars.day(index))


def session_move(snapshot: Snapshot, day: date) -> MoveToExplain | None:
    """Return a session's move with its hours; None if there was no session, or no change."""
    inputs = Inputs(snapshot)
    index = len(inputs.bars.between(None, day) or ()) - 1
    if index < 1 or inputs.bars.day(index) != day or not (change := day_change(snapshot, index)):
        return None
    direction, closes = 1 if change > 0 else -1, _close(snapshot, index)
    normal = float(np.nan_to_num(inputs.series("normal_move")[index])) or 1
    return MoveToExplain(
        direction=direction,
        previous_close=_close(snapshot, index - 1),
        opens=closes - _TRADING_DAY,
        closes=closes,
        size=abs(change) / normal,
        continues=day_change(snapshot, index - 1) * direction > normal,
        cut_at_close=index == len(inputs.bars) - 1 and extended_change(inputs) * direction >= _LATE_MOVE,
        percent=abs(change),
    )


def _extended_move(snapshot: Snapshot, now: datetime) -> MoveToExplain | None:
    if np.isnan(change := extended_change(Inputs(snapshot))):
        return None
    closed = _close(snapshot, -1)
    return MoveToExplain(1 if change > 0 else -1, closed, closed, now, size=3)


def as_why(scope: Scope, headline: Headline | None) -> Why | None:
    if not (headline and headline.published):
        return None
    return Why(scope, headline.title, headline.url, headline.publisher, headline.published)
