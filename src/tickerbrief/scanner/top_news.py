"""What a message tells beside its cards: lesser moves that have a reason, and the stories that matter most."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace

from tickerbrief.analysis.filings import base_form
from tickerbrief.domain import figures
from tickerbrief.domain.digest import MOST_MOVES, MOST_STORIES, Line, TickerReport
from tickerbrief.domain.news import Filing, Story, Why
from tickerbrief.news.importance import WORTH_A_PUSH
from tickerbrief.scanner.explain import day_change
from tickerbrief.scanner.record import ScanRecord
from tickerbrief.scanner.select import Selection, unseen

_HELD = 1.0  # what a holding adds to a story's importance
_MOST_OF_ONE_TICKER = 2
_PERIODIC = ("10-K", "10-Q", "20-F")  # they follow results that were told already
_FEWEST_STORIES = 3  # on a day so crowded that cards and moves take up the rest


@dataclass(frozen=True, slots=True)
class _Candidate:
    importance: float
    line: Line
    titles: frozenset[str]  # every wording, by which one story is known under two tickers


def quoted_line(symbol: str, item: Story | Why, opening: str = "") -> Line:
    """Return a line that quotes a headline with its publisher."""
    return Line(symbol, f"{opening}“{item.title}” ({item.publisher})", item.url, item.published.date())


def filing_line(symbol: str, filing: Filing) -> Line:
    return Line(symbol, filing.text, filing.url, filing.filed)


def with_the_market(record: ScanRecord, selection: Selection) -> tuple[str, ...]:
    """Return those that need a look only for a move that was the market's. Two or more share a line, not cards."""

    def went_along(report: TickerReport) -> bool:
        only_moved = all(each.kind == "unusual_move" and each.day == record.session for each in unseen(report.signals))
        scope = report.why.scope if report.why else report.move and report.move.dominant
        return only_moved and scope == "market"

    symbols = tuple(symbol for symbol in selection.attention if went_along(selection.reports[symbol]))
    return symbols if len(symbols) > 1 else ()


def moves(record: ScanRecord, selection: Selection) -> tuple[Line, ...]:
    """Return a line for those that went with the market, and one for each reason of a lesser move, largest first."""
    lesser = [
        report
        for report in selection.reports.values()
        if report.why and not report.headline and report.session != record.memory.of(report.symbol).session
    ]
    lesser.sort(
        key=lambda each: (not record.ranks_as_held(each.symbol), -abs(day_change(record.snapshots[each.symbol])))
    )
    along = [selection.reports[symbol] for symbol in with_the_market(record, selection)]
    by_reason: dict[Why, list[TickerReport]] = defaultdict(list)
    for report in lesser:
        assert report.why
        (along if report.why.scope == "market" else by_reason[report.why]).append(report)
    lines = [
        quoted_line(
            reports[0].symbol,
            replace(why, title=reports[0].why_quote or why.title),
            _changes(record, reports).removeprefix(f"{reports[0].symbol} ") + ": ",
        )
        for why, reports in by_reason.items()
    ]
    sent = record.sent_news.moves
    lines = [*sent, *(line for line in lines if line.symbol not in {each.symbol for each in sent})][:MOST_MOVES]
    return (*[Line("", f"With the market: {_changes(record, along)}.")] * bool(along), *lines)


def top_stories(record: ScanRecord, selection: Selection, moved: Sequence[Line]) -> tuple[Line, ...]:
    """Return the most important stories and filings that clear the bar, are still owed and are on no other line."""
    reports, sent = selection.reports.values(), record.sent_news
    given = [report for report in reports if report.headline or any(line.symbol == report.symbol for line in moved)]
    on_cards = {report.symbol: report.titles_on_card for report in given}
    quoted = {each.title for report in given for each in (report.quoted_why, *report.cited) if each}
    taken: set[str] = set()
    crowd = len(selection.attention) - len(with_the_market(record, selection)) + len(moved)
    room = max(_FEWEST_STORIES, MOST_STORIES - max(0, crowd - 2))
    lines: list[Line] = []
    each_ticker: Counter[str] = Counter()
    candidates = (
        candidate
        for report in reports
        for candidate in _candidates(record, report, quoted.union(on_cards.get(report.symbol, ())))
    )
    for candidate in sorted(candidates, key=lambda each: -each.importance):
        symbol = candidate.line.symbol
        if each_ticker.total() < room and each_ticker[symbol] < _MOST_OF_ONE_TICKER and not taken & candidate.titles:
            each_ticker[symbol] += 1
            taken |= candidate.titles
            # On a session scanned again, what was sent keeps its place, so the same news gives no update.
            if candidate.titles.isdisjoint(sent.titles):
                left_out = record.stories_pushed is not None and len(lines) >= record.stories_pushed
                lines.append(replace(candidate.line, minor=left_out))
    return (*lines, *(line for line in sent.top_stories if line.symbol in selection.reports))


def _candidates(record: ScanRecord, report: TickerReport, shown: Container[str]) -> Iterator[_Candidate]:
    held = _HELD * record.ranks_as_held(report.symbol)
    for story in report.stories:
        if story.new and story.title not in shown and story.importance + held >= WORTH_A_PUSH:
            yield _Candidate(story.importance + held, quoted_line(report.symbol, story), frozenset(story.titles))
    # A card lists its own filings.
    for filing in () if report.headline else report.filings:
        if filing.new and filing.weight != "routine" and base_form(filing.form) not in _PERIODIC:
            yield _Candidate(WORTH_A_PUSH + held, filing_line(report.symbol, filing), frozenset([filing.accession]))


def _changes(record: ScanRecord, reports: Sequence[TickerReport]) -> str:
    def change(report: TickerReport) -> str:
        day = f" on {figures.day(report.session)}" if report.session and report.session != record.session else ""
        return f"{report.symbol} {figures.percent(day_change(record.snapshots[report.symbol]))}{day}"

    return figures.listed([change(report) for report in reports], 8)
