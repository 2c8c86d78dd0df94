"""From a record to its digest, with no I/O and no clock."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace

from tickerbrief.analysis.facts import inputs_of, ticker_facts
from tickerbrief.analysis.rules import metrics_in, parse_rule
from tickerbrief.domain import figures
from tickerbrief.domain.digest import Audit, Digest, TickerReport
from tickerbrief.domain.judgement import Stance
from tickerbrief.domain.market import Fact, Gap
from tickerbrief.runs.kinds import RunKind, RunLabel
from tickerbrief.scanner import opening, sections, top_news
from tickerbrief.scanner.book_week import week_lines
from tickerbrief.scanner.carried import carried
from tickerbrief.scanner.explain import explained_selection
from tickerbrief.scanner.headline_fates import account_for_headlines
from tickerbrief.scanner.holdings import holdings_of
from tickerbrief.scanner.other_days import dated_headline, dated_holdings
from tickerbrief.scanner.record import ScanRecord
from tickerbrief.scanner.rescan import with_sent_marked
from tickerbrief.scanner.select import Selection
from tickerbrief.scanner.summaries import guarded_summary
from tickerbrief.scanner.unchecked import find_unchecked, word_match_notices
from tickerbrief.stance.simulator import simulate
from tickerbrief.verify.guard import Guarded

_NO_NAME = "no source gave its name, so only headlines with its symbol were read; add the name under `aliases`"
_MOST_REPAIRED = 10  # notices of prices that were corrected or came from a file; a ticker's page has its own


def compose(record: ScanRecord) -> Digest:
    return finish(record, explained_selection(record))[0]


SCAN = RunKind(
    "scan", ScanRecord, Digest, compose, lambda record, _: RunLabel(record.run, record.watchlist.id, record.session)
)


def finish(record: ScanRecord, selection: Selection) -> tuple[Digest, Audit]:
    """Return the digest, and what was kept out of it."""
    guarded = {symbol: guarded_summary(record, selection.reports[symbol]) for symbol in record.summaries}
    dropped = tuple(each for reading in selection.readings.values() for each in reading.dropped)
    audit = Audit(dropped, tuple(each for summary in guarded.values() for each in summary.rejected))
    moves = top_news.moves(record, selection)
    top_stories = top_news.top_stories(record, selection, moves)
    holdings, book_gaps = holdings_of(record.book, record.snapshots, record.benchmark)
    review, unchecked = sections.review(record), find_unchecked(record, selection)
    reports = {symbol: dated_headline(report, record.session) for symbol, report in selection.reports.items()}
    selection = replace(selection, reports=reports)
    digest = Digest(
        run=record.run,
        watchlist=record.watchlist.id,
        session=record.session,
        attention=selection.attention,
        tickers=tuple(_judged(record, report, guarded.get(symbol)) for symbol, report in selection.reports.items()),
        gaps=(*_gaps(record), *book_gaps),
        name=record.watchlist.name,
        generated_at=record.now,
        subject=opening.subject(record, selection, top_stories),
        trust=opening.trust(record, selection),
        market=opening.market(record, selection, dated=bool(review)),
        benchmark=record.watchlist.benchmark,
        edition=record.watchlist.edition,
        market_why=selection.market_why,
        with_the_market=top_news.with_the_market(record, selection),
        moves=moves,
        top_stories=top_stories,
        review=review,
        book_week=week_lines(record.book.week),
        upcoming=sections.upcoming(record, selection),
        holdings=holdings and dated_holdings(record, holdings),
        notices=tuple(dict.fromkeys((*_unchecked_rules(record, selection), *_notices(record, audit)))),
        unchecked=unchecked,
        stance_record=record.stance_record,
    )
    digest = with_sent_marked(record, digest)
    digest = replace(digest, also_new=sections.also_new(record, selection, carried(digest, on_the_page=True)))
    return digest, replace(audit, kept=account_for_headlines(record, digest))


def _stance_facts(record: ScanRecord, report: TickerReport) -> Mapping[str, Fact]:
    """Return its facts with any large dividend added back, so that a payout does not read as a downtrend."""
    inputs = inputs_of(record.snapshots[report.symbol], record.benchmark)
    return report.facts if inputs.with_large_dividends is inputs else ticker_facts(inputs.with_large_dividends)


def _judged(record: ScanRecord, report: TickerReport, summary: Guarded | None) -> TickerReport:
    simulated = record.stance_source == "simulated" and report.status == "ok"
    before = record.memory.of(report.symbol).stance
    answer = (
        simulate(_stance_facts(record, report), before, record.simulator)
        if simulated
        else record.stances.get(report.symbol)
    )
    stance = answer if isinstance(answer, Stance) else None
    return replace(
        report,
        summary=summary.text if summary else None,
        stance=stance,
        previous_stance=before if stance and before != stance.label else None,
    )


def _gaps(record: ScanRecord) -> Iterator[Gap]:
    source = record.settings["scan.source"]
    yield from (Gap(each.symbol, source, each.reason or each.status) for each in record.listed if each.status != "ok")
    benchmark = record.snapshots[record.watchlist.benchmark]
    if benchmark.status != "ok" and benchmark.symbol not in record.watchlist.symbols:
        yield Gap(benchmark.symbol, source, "the benchmark has no current price")
    yield from record.source_gaps
    for symbol, feed in record.news.items():
        if feed.failure:
            yield Gap(symbol, "news", f"news unavailable: {feed.failure}")
        elif feed.unread:
            first, last = (moment.astimezone(record.now.tzinfo) for moment in feed.unread)
            span = f"{figures.day(first.date())} {first:%H:%M} to {figures.day(last.date())} {last:%H:%M %Z}"
            yield Gap(symbol, "news", f"headlines from {span} were not read: the source no longer lists them")
    for entry, each in zip(record.watchlist.tickers, record.listed, strict=True):
        has_headlines = entry.symbol in record.news and record.news[entry.symbol].headlines
        if has_headlines and each.name == entry.symbol and not record.names_for(entry):
            yield Gap(entry.symbol, "news", _NO_NAME)
    for symbol, filings in (record.filings or {}).items():
        if filings.failure:
            yield Gap(symbol, "edgar", f"filings unavailable: {filings.failure}")
    yield from (gap for verdicts in record.verdicts.values() for gap in verdicts.gaps)
    yield from (answer for answer in record.stances.values() if isinstance(answer, Gap))


def _unchecked_rules(record: ScanRecord, selection: Selection) -> Iterator[str]:
    lacking = defaultdict(list)
    for entry in record.watchlist.tickers:
        report = selection.reports[entry.symbol]
        needed = {metric for rule in record.watchlist.rules_for(entry) for metric in metrics_in(parse_rule(rule))}
        for metric in sorted(needed - report.facts.keys()) if report.status == "ok" else ():
            lacking[metric].append(entry.symbol)
    for metric, symbols in lacking.items():
        yield f"A rule could not be checked for {figures.listed(symbols, 10)}: {metric} is not known."


def _notices(record: ScanRecord, audit: Audit) -> Iterator[str]:
    yield from record.source_notices
    yield from word_match_notices(record)
    if waiting := sum(each.status == "ok" and bool(each.bars and each.bars.closes_only) for each in record.listed):
        yield (
            f"Only closes are known so far for {figures.count(waiting, 'ticker')}: no average volume, true range, past"
            " dividends or splits. Each gets its full history within 20 sessions, or when it most needs a look."
        )
    failures = [exchange.failure for exchange in record.summaries.values() if exchange.failure]
    if failures:
        some = "No" if len(failures) == len(record.summaries) else "Some cards have no"
        yield f"{some} model summaries: {failures[0]}."
    if audit.rejected:
        yield f"The guard withheld {figures.count(len(audit.rejected), 'sentence')} of the model's."
    repaired = defaultdict(list)
    for snapshot in record.listed:
        if snapshot.status == "ok" and snapshot.reason:
            repaired[snapshot.reason].append(snapshot.symbol)
    for reason, symbols in list(repaired.items())[:_MOST_REPAIRED]:
        yield f"{figures.listed(symbols, 10)}: {reason}."
    if undated := sum(each.reason == "undated" for each in audit.dropped):
        yield f"Left out for having no date: {figures.count(undated, 'headline')}."
    if record.filings is None:
        yield "SEC filings are off until [edgar] user_agent is set."
    for outlook in record.outlooks.values():
        if outlook.guessed:
            yield f"No holiday calendar covers {outlook.exchange} now, so every weekday counts as a session."
