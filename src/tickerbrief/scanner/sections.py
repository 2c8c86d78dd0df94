"""The digest's lists: the span in review, what is coming, and what else is new."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from functools import partial
from operator import itemgetter

from tickerbrief.analysis.dividends import LARGE_DIVIDEND, with_dividends
from tickerbrief.analysis.filings import base_form, form4_line
from tickerbrief.domain import figures
from tickerbrief.domain.digest import Line, Signal, TickerReport
from tickerbrief.domain.market import Outlook, Snapshot
from tickerbrief.domain.news import Story
from tickerbrief.news.kinds import OPINION, WEIGHTS
from tickerbrief.scanner.measure import WEEK
from tickerbrief.scanner.record import ScanRecord
from tickerbrief.scanner.select import Selection

_MOVERS_EACH_WAY = 3
_MOST_ALSO_NEW = 8
_LEAST_WEIGHT = 5  # of an event that one publisher reports: results and lawsuits reach it, launches and deals do not

_Placed = tuple[int, Line]  # the lowest comes first
_place = itemgetter(0)


def review(record: ScanRecord) -> tuple[Line, ...]:
    """Return the whole span's changes, for a weekly edition or after missed sessions."""
    last_told = max((told.session for told in record.memory.tickers.values() if told.session), default=None)
    start = record.session - WEEK if record.watchlist.edition == "weekly" else None
    start = min((day for day in (start, last_told) if day), default=None)
    current = [each for each in record.listed if each.status == "ok" and each.session == record.session]
    spans = {each.symbol: span for each in current if start and (span := _since(each, start))}
    if not spans or max(sessions for _, sessions, _ in spans.values()) < 2:
        return ()
    first, sessions, _ = max(spans.values(), key=lambda span: span[1])
    changes = {symbol: change for symbol, (_, _, change) in spans.items()}
    opening = f"{sessions} sessions since the close of {figures.day(first)}"
    benchmark = record.benchmark
    if benchmark and benchmark.session == record.session and (span := _since(benchmark, first)):
        opening += f": {benchmark.symbol} {figures.percent(span[2])}"
    lines = [Line("", opening + ".")]
    for label, sign in (("Rose most", 1), ("Fell most", -1)):
        movers = sorted((each for each in changes if changes[each] * sign > 0), key=lambda each: -abs(changes[each]))
        if named := [f"{symbol} {figures.percent(changes[symbol])}" for symbol in movers[:_MOVERS_EACH_WAY]]:
            lines.append(Line("", f"{label}: {', '.join(named)}."))
    return tuple(lines)


def _since(snapshot: Snapshot, start: date) -> tuple[date, int, float] | None:
    """Return the session that stood on `start`, how many have followed, and the change over them."""
    bars = snapshot.bars and with_dividends(snapshot.bars, LARGE_DIVIDEND)
    before = bars.between(None, start) if bars else None
    if not (bars and before) or any(before.day(-1) < day <= start for day in snapshot.missing_sessions):
        return None
    return before.day(-1), len(bars) - len(before), float(bars.close[-1] / before.close[-1] - 1) * 100


def upcoming(record: ScanRecord, selection: Selection) -> tuple[Line, ...]:
    """Return the earnings, ex-dividend dates and closures of the next five sessions."""
    lines, first_digest = [], not record.memory.tickers

    def is_news(day: date, outlook: Outlook) -> bool:
        """It has just come into view, or is at hand."""
        return first_digest or not outlook.sessions[1] <= day <= outlook.sessions[-2]

    for snapshot in record.listed:
        if snapshot.status != "ok" or not snapshot.instrument:
            continue
        symbol, outlook = snapshot.symbol, record.outlooks[snapshot.instrument.exchange]
        lines += [
            Line(symbol, signal.text, day=signal.day, new=signal.new or is_news(signal.day, outlook))
            for signal in selection.reports[symbol].signals
            if signal.kind == "earnings_ahead"
        ]
        if snapshot.profile and (day := snapshot.profile.ex_dividend_date) and day in outlook.sessions:
            lines.append(Line(symbol, f"Goes ex-dividend on {figures.day(day)}.", day=day, new=is_news(day, outlook)))
    for day in {day for outlook in record.outlooks.values() for day in outlook.closures}:
        shut = [outlook for outlook in record.outlooks.values() if day in outlook.closures]
        text = f"No trading in {figures.listed(sorted({outlook.exchange for outlook in shut}))} on {figures.day(day)}."
        lines.append(Line("", text, day=day, new=is_news(day, shut[0])))
    return tuple(sorted(lines, key=lambda line: line.day or date.max))


def also_new(record: ScanRecord, selection: Selection) -> tuple[Line, ...]:
    """Return, for each ticker that needs no look, its best story or signal and its best filing."""
    calm = (report for report in selection.reports.values() if not report.headline)
    reports = sorted(calm, key=lambda report: not record.ranks_as_held(report.symbol))
    chosen: list[_Placed] = []
    for lines_of in (partial(_happenings, session=record.session), _filings):
        best: dict[str, _Placed] = {}
        for place, line in filter(None, (min(lines_of(report), key=_place, default=None) for report in reports)):
            best.setdefault(line.url or line.symbol, (place, line))  # one story may be about two of the tickers
        chosen += sorted(best.values(), key=_place)[:_MOST_ALSO_NEW]
    return tuple(line for _, line in sorted(chosen, key=_place))


def is_worth_a_line(story: Story) -> bool:
    return story.new and WEIGHTS[story.kind] + (story.sources - 1) * 2 * (story.kind != OPINION) >= _LEAST_WEIGHT


def _happenings(report: TickerReport, session: date) -> Iterator[_Placed]:
    if signals := [signal for signal in report.signals if signal.new and signal.kind != "earnings_ahead"]:
        yield 2, Line(report.symbol, _in_one_line(signals, report, session))
    for story in filter(is_worth_a_line, report.stories):
        line = Line(report.symbol, f"“{story.title}” ({story.publisher})", story.url, story.published.date())
        yield (0 if story.sources > 1 else 3), line


def _in_one_line(signals: list[Signal], report: TickerReport, session: date) -> str:
    """Return their texts. Those of the ticker's latest close name no day, so they get one if it is not the digest's."""
    latest = [signal for signal in signals if signal.day == report.session != session]
    text = " ".join(signal.text for signal in dict.fromkeys((*latest, *signals)))
    return f"{figures.day(latest[0].day)}: {text}" if latest else text


def _filings(report: TickerReport) -> Iterator[_Placed]:
    filings = [filing for filing in report.filings if filing.new]
    for filing in filings:
        if base_form(filing.form) != "4":
            yield (4 if filing.weight == "routine" else 1), Line(report.symbol, filing.text, filing.url, filing.filed)
    if insiders := form4_line(filings):
        yield 5, replace(insiders, symbol=report.symbol)
