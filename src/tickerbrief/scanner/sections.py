"""The digest's lists: the span in review, what is coming, and what else is new."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from datetime import date
from itertools import islice
from operator import itemgetter

from tickerbrief.analysis.dividends import LARGE_DIVIDEND, with_dividends
from tickerbrief.analysis.filings import base_form, form4_line
from tickerbrief.domain import figures
from tickerbrief.domain.digest import Line, Signal, TickerReport
from tickerbrief.domain.market import Outlook, Snapshot
from tickerbrief.domain.news import Filing
from tickerbrief.news.importance import WORTH_A_LINE
from tickerbrief.scanner.measure import WEEK
from tickerbrief.scanner.record import ScanRecord
from tickerbrief.scanner.select import Selection
from tickerbrief.scanner.top_news import filing_line, quoted_line

_MOVERS_EACH_WAY = 3
_MOST_ALSO_NEW = 8  # of each: signals, stories and filings
_MILESTONES = ("split", "ex_dividend", "high_52w", "low_52w")

_Placed = tuple[float, Line]  # the lowest comes first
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


def also_new(record: ScanRecord, selection: Selection, carried: Container[str]) -> tuple[Line, ...]:
    """Return each ticker's signals, best story and best filing, if they are on no other line or earlier page."""
    reports = sorted(selection.reports.values(), key=lambda report: not record.ranks_as_held(report.symbol))
    signals: list[_Placed] = []
    stories: dict[str, _Placed] = {}
    filings: list[_Placed] = []
    for report in reports:
        listed = record.memory.of(report.symbol).listed
        unshown = (each for each in report.stories if each.new and each.title not in carried and each.url not in listed)
        if (story := next(unshown, None)) and story.importance >= WORTH_A_LINE:
            # One story may be about two of the tickers.
            stories.setdefault(
                story.title, (3 - story.importance / 100, replace(quoted_line(report.symbol, story), minor=True))
            )
        if not report.headline:
            signals += _signals(report, record.session)
            unlisted = [each for each in report.filings if each.accession not in carried and each.url not in listed]
            filings += islice(_filings(report.symbol, [each for each in unlisted if each.new]), 1)
    chosen = (
        each for group in (signals, stories.values(), filings) for each in sorted(group, key=_place)[:_MOST_ALSO_NEW]
    )
    return tuple(line for _, line in sorted(chosen, key=_place))


def _signals(report: TickerReport, session: date) -> Iterator[_Placed]:
    """Yield a line of its milestones, and one of its technical signals, which a push leaves out."""
    new = [signal for signal in report.signals if signal.new and signal.kind != "earnings_ahead"]
    for minor in (False, True):
        if signals := [signal for signal in new if (signal.kind not in _MILESTONES) == minor]:
            yield 1 + minor, Line(report.symbol, _in_one_line(signals, report, session), minor=minor)


def _in_one_line(signals: list[Signal], report: TickerReport, session: date) -> str:
    """Return their texts. Those of the ticker's latest close name no day, so they get one if it is not the digest's."""
    latest = [signal for signal in signals if signal.day == report.session != session]
    text = " ".join(signal.text for signal in dict.fromkeys((*latest, *signals)))
    return f"{figures.day(latest[0].day)}: {text}" if latest else text


def _filings(symbol: str, filings: Sequence[Filing]) -> Iterator[_Placed]:
    """Yield a line for each, the most serious first, and then one for all the insiders' forms."""
    for filing in filings:
        if base_form(filing.form) != "4":
            yield 4 + (filing.weight == "routine"), replace(filing_line(symbol, filing), minor=True)
    if insiders := form4_line(filings):
        yield 6, replace(insiders, symbol=symbol, minor=True)
