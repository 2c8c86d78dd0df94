"""Whether a company has just reported its results, and what its card says of them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import numpy as np

from tickerbrief.analysis.catalogue import Inputs
from tickerbrief.analysis.signals import dividend_counted, extended_change
from tickerbrief.domain import figures
from tickerbrief.domain.digest import Line, Signal
from tickerbrief.domain.market import EarningsDate, Instrument, Snapshot
from tickerbrief.domain.news import Filing
from tickerbrief.domain.sources import source_name
from tickerbrief.domain.watchlist import Entry
from tickerbrief.news.results import Mention, best_on_figures, best_on_guidance, mentions_in, reports_in
from tickerbrief.scanner.record import ScanRecord
from tickerbrief.sources.calendars import closing_time, is_session
from tickerbrief.text.company_names import names_of

_KEY = "results:"
_DAY = timedelta(days=1)
_RECENT, _RECENT_WEEKLY, _CATCH_UP = 2 * _DAY, 7 * _DAY, 45 * _DAY  # before the session, as for news
_QUARTER = 60 * _DAY
# A late annual report and the first quarter's can be this close. Only the calendar is believed on that.
_SHORTEST_QUARTER = 21 * _DAY
# What comes longer than this before the calendar's next report is not that report: deliveries, say, or a warning.
_EARLY, _EARLY_FOR_AN_ESTIMATE, _PRE_ANNOUNCED = _DAY, 14 * _DAY, 40 * _DAY
_FIRST_WAVE = timedelta(hours=2)
_AMERICAN_OPEN, _EARLIEST_OPEN = time(9, 30), time(8)
_HEAVY_VOLUME = 2  # times the average
_AFTER_THE_CLOSE = "after the close"


@dataclass(frozen=True, slots=True)
class Results:
    signal: Signal
    lines: tuple[Line, ...]


@dataclass(frozen=True, slots=True)
class Report:
    day: date  # on its exchange
    known_at: datetime | None = None  # it came out no later than this
    timed: bool = False  # and not much earlier


def find_results(record: ScanRecord, entry: Entry, filings: Sequence[Filing]) -> Results | None:
    """Return the report that a company has made since about the last digest. One that was told is not `new`."""
    snapshot = record.snapshots[entry.symbol]
    if not (listing := snapshot.instrument) or listing.kind != "stock":
        return None
    feed, since = record.news.get(entry.symbol), _since(record, entry.symbol)
    mentions = mentions_in(feed.headlines, names_of(listing, record.names_for(entry)), record.now) if feed else []
    dates = record.earnings.get(entry.symbol, ())
    second = _by_second_calendar(dates, snapshot, listing, record.now)
    report = latest_report(snapshot, listing, mentions, filings, second)
    if not report or report.day < since:
        return None
    apart = _SHORTEST_QUARTER if report in (_by_calendar(snapshot, listing), second) else _QUARTER
    key = _key(record, entry.symbol, report.day, apart)
    results = describe_report(snapshot, listing, report, mentions, filings)
    signal = replace(results.signal, key=key, new=key not in record.memory.of(entry.symbol).signals)
    earned = [] if _against_estimate(snapshot, report.day) else _by_second_estimate(dates, report.day)
    return Results(signal, (*results.lines, *earned))


def latest_report(
    snapshot: Snapshot,
    listing: Instrument,
    mentions: Sequence[Mention],
    filings: Sequence[Filing],
    second: Report | None = None,
) -> Report | None:
    """Return the latest report that the calendar, the headlines or the filings show. `second` is another calendar's."""
    scheduled = _by_calendar(snapshot, listing)
    if second and (not scheduled or second.day - scheduled.day >= _SHORTEST_QUARTER):
        scheduled = second
    signs = [*_by_headlines(mentions, listing), *(Report(filing.filed) for filing in _of_results(filings))]
    return _first_sign(snapshot, signs, scheduled) or scheduled


def _of_results(filings: Sequence[Filing]) -> list[Filing]:
    return [filing for filing in filings if "2.02" in filing.items and not filing.form.endswith("/A")]


def describe_report(
    snapshot: Snapshot, listing: Instrument, report: Report, mentions: Sequence[Mention], filings: Sequence[Filing]
) -> Results:
    """Return when it came out, the headlines on its figures and guidance, and what the price did."""
    zone = ZoneInfo(listing.timezone)
    about = [each for each in mentions if report.day <= each.published.astimezone(zone).date() <= report.day + 3 * _DAY]
    about = [each for each in about if not (report.timed and report.known_at) or _is_after(each, report.known_at)]
    quoted = [
        Line("", f"“{each.title}” ({each.publisher})", each.url, each.published.astimezone(zone).date())
        for each in dict.fromkeys((best_on_figures(about), best_on_guidance(about)))
        if each and each.published
    ]
    hour = _time_of_day(report, listing)
    signal = Signal(
        "results",
        ", ".join(filter(None, (f"Reported results on {figures.day(report.day)}", hour))) + ".",
        report.day,
        f"{_KEY}{report.day}",
        url=quoted[0].url if quoted else next((filing.url for filing in _of_results(filings)), ""),
    )
    return Results(signal, (*quoted, *_reaction(snapshot, listing, report), *_against_estimate(snapshot, report.day)))


def report_days(record: ScanRecord, symbol: str) -> dict[str, date]:
    """Return the day of each report that the reader has been told of, by its signal's key."""
    keys = (*record.memory.of(symbol).signals, *record.sent.get(symbol, ()))
    return {key: date.fromisoformat(key.removeprefix(_KEY)) for key in keys if key.startswith(_KEY)}


def _key(record: ScanRecord, symbol: str, day: date, apart: timedelta) -> str:
    """A report keeps the key under which it was told, though a later source dates it otherwise."""
    told = (key for key, then in report_days(record, symbol).items() if abs(day - then) < apart)
    return next(told, f"{_KEY}{day}")


def _since(record: ScanRecord, symbol: str) -> date:
    told = record.memory.of(symbol)
    usual = record.session - (_RECENT_WEEKLY if record.watchlist.edition == "weekly" else _RECENT)
    return max(min(usual, told.session or usual, told.news_until or usual), record.session - _CATCH_UP)


def _is_after(mention: Mention, moment: datetime) -> bool:
    """The calendar's time may be that of the call, which follows the release."""
    return mention.states or mention.published >= moment - _FIRST_WAVE


def _by_calendar(snapshot: Snapshot, listing: Instrument) -> Report | None:
    if not (snapshot.status == "ok" and snapshot.quote and (moment := snapshot.quote.last_report)):
        return None
    return Report(moment.astimezone(ZoneInfo(listing.timezone)).date(), moment, timed=True)


def _by_second_calendar(
    dates: Sequence[EarningsDate], snapshot: Snapshot, listing: Instrument, now: datetime
) -> Report | None:
    """A past day may have been only a projection, so it needs its figure, or the trading that results bring."""
    zone = ZoneInfo(listing.timezone)
    past = [each for each in dates if each.day <= now.astimezone(zone).date()]
    if not (found := max(past, key=lambda each: each.day, default=None)):
        return None
    if found.actual is None:
        has_own_date = snapshot.quote and snapshot.quote.earnings_date
        return Report(found.day) if not has_own_date and _traded_heavily(snapshot, found.day) else None
    if found.hour == _AFTER_THE_CLOSE:
        return Report(found.day, closing_time(listing.exchange, listing.timezone, found.day), timed=True)
    if found.hour:
        return Report(found.day, datetime.combine(found.day, _EARLIEST_OPEN, zone), timed=True)
    return Report(found.day)


def _traded_heavily(snapshot: Snapshot, day: date) -> bool:
    """Return whether it did on that day or in the next session."""
    if snapshot.status != "ok" or not snapshot.bars:
        return False
    first = int(np.searchsorted(snapshot.bars.days, np.datetime64(day)))
    return bool((Inputs(snapshot).series("volume_ratio")[first : first + 2] >= _HEAVY_VOLUME).any())


def _by_headlines(mentions: Sequence[Mention], listing: Instrument) -> Iterator[Report]:
    for first, *rest in reports_in(mentions):
        # Only a rush of reports shows that the first was written as the results came out.
        rush = any(each.published - first.published <= _FIRST_WAVE for each in rest if each.states)
        day = first.published.astimezone(ZoneInfo(listing.timezone)).date()
        yield Report(day, first.published, timed=first.states and rush)


def _first_sign(snapshot: Snapshot, signs: Sequence[Report], scheduled: Report | None) -> Report | None:
    """Return the earliest sign of the latest report, if the calendar neither has that one nor rules it out."""
    quote = snapshot.quote
    due = quote.earnings_date if quote else None
    early = _EARLY_FOR_AN_ESTIMATE if quote and quote.earnings_estimated else _EARLY
    believed = [
        sign
        for sign in signs
        if not (due and early < due - sign.day <= _PRE_ANNOUNCED)
        if not (scheduled and sign.day - scheduled.day < (_QUARTER if sign.known_at else _SHORTEST_QUARTER))
    ]
    latest = max((sign.day for sign in believed), default=date.min)
    return min((sign for sign in believed if latest - sign.day <= 4 * _DAY), key=lambda sign: sign.day, default=None)


def _time_of_day(report: Report, listing: Instrument) -> str:
    if not (report.timed and report.known_at and is_session(listing.exchange, report.day)):
        return ""
    if report.known_at >= closing_time(listing.exchange, listing.timezone, report.day):
        return _AFTER_THE_CLOSE
    opening = _AMERICAN_OPEN if listing.timezone.startswith("America/") else _EARLIEST_OPEN
    return "before the open" if report.known_at.astimezone(ZoneInfo(listing.timezone)).time() < opening else ""


def _reaction(snapshot: Snapshot, listing: Instrument, report: Report) -> list[Line]:
    """Return the move of the first session after the report: of both that may be it, if the hour is not known."""
    if snapshot.status != "ok" or not (bars := snapshot.bars):
        return []
    close = closing_time(listing.exchange, listing.timezone, report.day)
    late = _time_of_day(report, listing) == _AFTER_THE_CLOSE
    unsure = not late and (not report.known_at or report.known_at >= close)
    inputs = Inputs(snapshot)
    change = inputs.with_dividends.series("change_1d")
    first = int(np.searchsorted(bars.days, np.datetime64(report.day), side="right" if late else "left"))
    wanted = range(first, first + 1 + unsure)
    moves = [
        f"{figures.percent(change[index])}{dividend_counted(inputs, index)} on {figures.day(bars.day(index))}"
        for index in wanted
        if index < len(bars) and np.isfinite(change[index])
    ]
    traded = snapshot.quote.extended if snapshot.quote else None
    if wanted.stop > len(bars) and traded and (not report.known_at or traded.time >= report.known_at):
        moves.append(f"{figures.percent(extended_change(inputs))} {traded.period}")
    if moves:
        doubt = ", which may have been before the report" if unsure and first < len(bars) and len(moves) == 1 else ""
        return [Line("", f"The price moved {', then '.join(moves)}{doubt}.")]
    return [Line("", "No session has closed since the report.")] if first >= len(bars) else []


def _against_estimate(snapshot: Snapshot, day: date) -> list[Line]:
    quarter = snapshot.profile.reported if snapshot.profile else None
    if not (quarter and quarter.was_reported_on(day)):
        return []
    return [Line("", f"{_earned(quarter.actual, quarter.estimate, quarter.currency)}.")]


def _by_second_estimate(dates: Sequence[EarningsDate], day: date) -> list[Line]:
    """The calendar does not say in which currency the accounts are, so none is shown."""
    return [
        Line("", f"{_earned(each.actual, each.estimate, '')} ({source_name(each.source)}).")
        for each in dates
        if each.actual is not None and abs(each.day - day) <= 4 * _DAY
    ][:1]


def _earned(actual: float, estimate: float | None, currency: str) -> str:
    def amount(value: float) -> str:
        return re.sub(r"(?<=\.\d\d)00\b", "", figures.price(value, currency))  # $0.81, not $0.8100

    against = "" if estimate is None else f", against an estimate of {amount(estimate)}"
    return f"Earnings were {amount(actual)} a share{against}"
