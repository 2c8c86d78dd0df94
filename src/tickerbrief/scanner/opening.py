"""The digest's first lines: the answer, how far to trust it, and the market."""

import math
from collections import Counter
from collections.abc import Container, Sequence
from zoneinfo import ZoneInfo

from tickerbrief.analysis.catalogue import Inputs
from tickerbrief.domain import figures
from tickerbrief.domain.digest import Line, Unchecked
from tickerbrief.domain.sources import source_name
from tickerbrief.scanner.explain import BROAD_PERCENT
from tickerbrief.scanner.other_days import other_closes
from tickerbrief.scanner.record import ScanRecord
from tickerbrief.scanner.results import find_results
from tickerbrief.scanner.select import Selection
from tickerbrief.scanner.unchecked import find_unchecked

_NAMED_IN_SUBJECT = 3
# On a broad day, this share of the list went with the benchmark.
_BROAD_SHARE = 0.7


def subject(record: ScanRecord, selection: Selection, top_stories: Sequence[Line]) -> str:
    """Return how many tickers need a look and why, and which checks were missed."""
    total, flagged = len(selection.reports), selection.attention
    covered = sum(report.status == "ok" for report in selection.reports.values())
    unchecked = find_unchecked(record, selection)
    if flagged:
        reasons = [f"{symbol} {selection.reports[symbol].headline}" for symbol in flagged]
        verb = "needs" if len(flagged) == 1 else "need"
        answer = f"{len(flagged):,} of {total:,} {verb} a look: {figures.listed(reasons, _NAMED_IN_SUBJECT)}"
    elif covered == total:
        only_prices = unchecked and len(unchecked.news) == total
        answer = "Nothing needs a look in prices" if only_prices else "Nothing needs a look"
    elif covered:
        answer = f"Nothing needs a look in {covered:,} of {total:,}; {total - covered:,} not covered"
    else:
        answer = f"No current prices: 0 of {total:,} covered"
    # A ticker that needs a look gets no all-clear, so its missing news is left to the line of trust.
    if unchecked and (unchecked.tripwires or {*unchecked.news, *unchecked.filings} - set(flagged)):
        answer += f"; {_not_checked(unchecked, covered)}"
    if top_stories and not flagged:
        answer += f"; news on {figures.listed(list(dict.fromkeys(line.symbol for line in top_stories)), 2)}"
    if reporting := _reporting_today(record):
        answer += f"; {figures.listed(reporting, 2)} {'reports' if len(reporting) == 1 else 'report'} today"
    return f"Week in review. {answer}" if record.watchlist.edition == "weekly" else answer


def _not_checked(unchecked: Unchecked, covered: int) -> str:
    """Return a phrase such as "news and tripwires not checked for 3". It may be published, so it names no ticker."""
    checks = {"news": unchecked.news, "filings": unchecked.filings, "tripwires": unchecked.tripwires}
    *others, last = (name for name, symbols in checks.items() if symbols)
    names = f"{', '.join(others)} and {last}" if others else last
    count, *differing = {len(symbols) for symbols in (unchecked.news, unchecked.filings) if symbols}
    if differing:
        return f"{names} not fully checked"
    return f"{names} not checked" + ("" if count == covered else f" for {count:,}")


def _reporting_today(record: ScanRecord) -> list[str]:
    """Return those that are due today and not yet known to have reported."""
    filed = {symbol: feed.filings for symbol, feed in (record.filings or {}).items()}
    return [
        each.symbol
        for entry, each in zip(record.watchlist.tickers, record.listed, strict=True)
        if each.status == "ok" and each.quote and each.instrument and not each.quote.earnings_estimated
        if each.quote.earnings_date == record.now.astimezone(ZoneInfo(each.instrument.timezone)).date() != each.session
        if not find_results(record, entry, filed.get(each.symbol, ()))
    ]


def trust(record: ScanRecord, selection: Selection) -> str:
    """Return the session, how many tickers it covers, and what is missing."""
    reports = selection.reports.values()
    missing = [f"{report.symbol} ({report.status})" for report in reports if report.status != "ok"]
    covered = f"{len(reports) - len(missing):,} of {len(reports):,} covered"
    line = f"Close of {figures.day(record.session, year=True)}: {covered}."
    if missing:
        line += f" Not covered: {figures.listed(missing, 4)}."
    own = [each.symbol for each in reports if each.status == "ok" and each.history and each.history.source == "csv"]
    if own:
        line += f" From your own price files: {figures.listed(own, 4)}."
    others = Counter(each.history.source for each in reports if each.status == "ok" and each.history)
    for source in sorted(others.keys() - {"csv", record.settings["scan.source"]}):
        line += f" Prices from {source_name(source)} for {others[source]:,}."
    if unquoted := sum(bool(gap.symbol) for gap in record.source_gaps):
        line += f" Quotes unavailable for {unquoted:,}."
    if unchecked := find_unchecked(record, selection):
        line += _missed("News", unchecked.news, record.news) + _missed(
            "Filings", unchecked.filings, record.filings or {}
        )
        line += " Tripwires on those were not checked." if unchecked.tripwires else ""
    if closes := other_closes(record, record.watchlist.symbols):
        line += f" Close of {'; '.join(closes)}."
    return line


def _missed(what: str, symbols: Sequence[str], asked: Container[str]) -> str:
    """Return a sentence for those whose source failed, and one for those past the budget."""
    failed = sum(symbol in asked for symbol in symbols)
    counts = {"unavailable": failed, "not checked": len(symbols) - failed}
    return "".join(f" {what} {words} for {count:,}." for words, count in counts.items() if count)


def market(record: ScanRecord, selection: Selection, *, dated: bool) -> str:
    """Return the benchmark's day and the list's breadth. It is `dated` beside the review of a longer span."""
    changes = [
        float(Inputs(record.snapshots[report.symbol]).with_dividends.series("change_1d")[-1])
        for report in selection.reports.values()
        if "change_1d" in report.facts and report.session == record.session
    ]
    rose, fell = sum(change > 0 for change in changes), sum(change < 0 for change in changes)
    breadth = f"On this list, {rose:,} rose and {fell:,} fell." if len(changes) > 1 else ""
    if not (benchmark := record.benchmark) or benchmark.status != "ok" or not benchmark.session:
        return breadth
    change = float(Inputs(benchmark).series("change_1d")[-1])
    if math.isnan(change):  # the session before is missing
        return breadth
    moved = f"{benchmark.symbol} {figures.percent(change)}"
    if dated or benchmark.session != record.session:
        moved += f" on {figures.day(benchmark.session)}"
    along = rose if change > 0 else fell
    if (
        benchmark.session != record.session
        or abs(change) < BROAD_PERCENT
        or along < max(2, _BROAD_SHARE * len(changes))
    ):
        return f"{moved}. {breadth}".rstrip()
    noun, verb = ("rise", "rose") if change > 0 else ("fall", "fell")
    return f"A market-wide {noun}: {moved}, and {along:,} of {len(changes):,} on this list {verb}."
