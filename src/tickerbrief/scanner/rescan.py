"""Scanning a session again: whatever its issued digest had stays in it, even if the sources have moved on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from tickerbrief.analysis.firing import rule_of
from tickerbrief.domain.digest import Digest, Line, Signal, TickerReport
from tickerbrief.domain.market import Snapshot
from tickerbrief.domain.news import FilingFeed, NewsFeed
from tickerbrief.scanner.carried import carried
from tickerbrief.scanner.record import ScanRecord, SentNews
from tickerbrief.store.database import Database
from tickerbrief.store.memory import issuing_run
from tickerbrief.store.runs import load_record, load_result

# Signals that come of an answer which does not last, such as last night's after-hours price.
_PASSING = ("extended_move", "watch_for", "event", "rule", "rule_check")


@dataclass(frozen=True, slots=True)
class IssuedScan:
    record: ScanRecord
    digest: Digest


def issued_scan(db: Database, record: ScanRecord) -> IssuedScan | None:
    """Return the scan that last issued this session's digest, if one has."""
    run = issuing_run(db, record.watchlist.id, record.session)
    return IssuedScan(load_record(db, run, ScanRecord), load_result(db, run, Digest)) if run else None


def with_issued(record: ScanRecord, issued: IssuedScan | None) -> ScanRecord:
    """Return the record with all that the issued scan had and this one lacks. Doing so twice changes nothing."""
    if not issued:
        return record
    before, listed = issued.record, set(record.watchlist.symbols)
    passing = {
        report.symbol: signals
        for report in issued.digest.tickers
        if (signals := tuple(signal for signal in report.signals if signal.kind in _PASSING))
    }
    sent = dict(before.sent)
    for report in issued.digest.needing_a_look:
        sent[report.symbol] = tuple(sorted({*sent.get(report.symbol, ()), *_reasons(report)}))
    news = {symbol: _with_earlier(feed, before.news.get(symbol)) for symbol, feed in record.news.items()}
    return replace(
        record,
        carried=passing,
        sent=sent,
        sent_news=_sent_news(issued),
        market_news={
            **before.market_news,
            **{each: feed for each, feed in record.market_news.items() if not feed.failure},
        },
        snapshots=no_worse(record.snapshots, before.snapshots),
        earnings={**before.earnings, **record.earnings},
        second_closes={**before.second_closes, **record.second_closes},
        outlooks={**before.outlooks, **record.outlooks},
        fund_changes={**record.fund_changes, **before.fund_changes},
        news=news | {symbol: feed for symbol, feed in before.news.items() if symbol in listed - news.keys()},
        filings=_filings(record, {symbol: feed for symbol, feed in (before.filings or {}).items() if symbol in listed}),
    )


def no_worse(found: Mapping[str, Snapshot], before: Mapping[str, Snapshot]) -> dict[str, Snapshot]:
    """Return what was found, but not where a source's failure would take away a price or quote that we had."""

    def lost(now: Snapshot, then: Snapshot) -> bool:
        return then.status == "ok" and (now.status in ("stale", "unchecked") or bool(then.quote and not now.quote))

    return {symbol: before[symbol] if lost(now, before.get(symbol, now)) else now for symbol, now in found.items()}


def with_carried(record: ScanRecord, symbol: str, signals: Sequence[Signal]) -> list[Signal]:
    """Return a ticker's signals after those that its issued digest had."""
    earlier = record.carried.get(symbol, ())
    # A ticker on another exchange can gain a session while the list's stands still: its rule has fired already.
    fired = {rule_of(signal) for signal in earlier if signal.kind == "rule"}
    current = (signal for signal in signals if signal.kind != "rule" or rule_of(signal) not in fired)
    return list({signal.key: signal for signal in (*earlier, *current)}.values())


def update_owed(record: ScanRecord, digest: Digest, issued: IssuedScan | None) -> list[str] | None:
    """Return the symbols with something that this session has not sent, or None if the whole digest is owed."""
    # A digest that covered nothing only said so.
    if not issued or (covers_any(digest) and not covers_any(issued.digest)):
        return None
    return _untold(record, digest)


def with_sent_marked(record: ScanRecord, digest: Digest) -> Digest:
    """Return the digest with its lines that were sent no longer new, if it has an update that must leave them out."""
    if not _untold(record, digest):
        return digest

    def marked(lines: Sequence[Line]) -> tuple[Line, ...]:
        return tuple(replace(line, new=False) if line in record.sent_news.lines else line for line in lines)

    return replace(digest, moves=marked(digest.moves), top_stories=marked(digest.top_stories))


def _untold(record: ScanRecord, digest: Digest) -> list[str]:
    flagged = [each.symbol for each in digest.needing_a_look if _is_untold(record, each)]
    lines = [line for line in (*digest.moves, *digest.top_stories) if line not in record.sent_news.lines]
    pushed = [line.symbol for line in lines if line.symbol and line.new and not line.minor]
    return list(dict.fromkeys((*flagged, *pushed)))


def covers_any(digest: Digest) -> bool:
    return any(report.status == "ok" for report in digest.tickers)


def _sent_news(issued: IssuedScan) -> SentNews:
    def told(lines: Sequence[Line]) -> tuple[Line, ...]:
        return tuple(line for line in lines if line.symbol and not line.minor)

    digest = issued.digest
    return SentNews(
        titles=tuple(sorted({*issued.record.sent_news.titles, *carried(digest)})),
        whys={report.symbol: report.why for report in digest.tickers if report.why},
        moves=told(digest.moves),
        top_stories=told(digest.top_stories),
    )


def _is_untold(record: ScanRecord, report: TickerReport) -> bool:
    """Return whether a card has a new reason for a look, or news of the company's own that it lacked."""
    own_cause = [report.why.title] if report.why and report.why.scope == "company" else []
    filed = [filing.accession for filing in report.filings if filing.new and filing.weight != "routine"]
    untold = {*own_cause, *filed}.difference(record.sent_news.titles)
    return bool(untold or _reasons(report) - set(record.sent.get(report.symbol, ())))


def _filings(record: ScanRecord, earlier: dict[str, FilingFeed]) -> Mapping[str, FilingFeed] | None:
    if record.filings is None:
        return None
    return earlier | {each: feed for each, feed in record.filings.items() if not feed.failure or each not in earlier}


def _with_earlier(feed: NewsFeed, earlier: NewsFeed | None) -> NewsFeed:
    if not earlier or earlier.failure:
        return feed
    headlines = {(each.title, each.publisher): each for each in (*earlier.headlines, *feed.headlines)}
    return NewsFeed(tuple(headlines.values()), feed.provenance or earlier.provenance, unread=earlier.unread)


def _reasons(report: TickerReport) -> set[str]:
    return {signal.key for signal in report.signals if signal.new and signal.needs_a_look}
