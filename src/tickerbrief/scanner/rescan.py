"""Scanning a session again: whatever its issued digest had stays in it, even if the sources have moved on."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from tickerbrief.domain.digest import Digest, TickerReport
from tickerbrief.domain.market import Snapshot
from tickerbrief.domain.news import FilingFeed, NewsFeed
from tickerbrief.scanner.record import ScanRecord
from tickerbrief.scanner.select import unseen

_PASSING = ("extended_move", "watch_for", "event", "rule", "rule_check")


@dataclass(frozen=True, slots=True)
class Issued:
    record: ScanRecord
    digest: Digest


def keep_prices(record: ScanRecord, issued: Issued) -> ScanRecord:
    carried = {
        report.symbol: signals
        for report in issued.digest.tickers
        if (signals := tuple(signal for signal in report.signals if signal.kind in _PASSING))
    }
    sent = dict(issued.record.sent)
    for report in issued.digest.needing_a_look:
        sent[report.symbol] = tuple(sorted({*sent.get(report.symbol, ()), *_reasons(report)}))
    return replace(
        record,
        sent=sent,
        snapshots=no_worse(record.snapshots, issued.record.snapshots),
        outlooks={**issued.record.outlooks, **record.outlooks},
        carried=carried,
        fund_changes=issued.record.fund_changes,
    )


def no_worse(found: Mapping[str, Snapshot], before: Mapping[str, Snapshot]) -> dict[str, Snapshot]:
    """What was found, but not where a source's failure would take away a price or quote that we had."""

    def lost(now: Snapshot, then: Snapshot) -> bool:
        return then.status == "ok" and (now.status in ("stale", "unchecked") or bool(then.quote and not now.quote))

    return {symbol: before[symbol] if lost(now, before.get(symbol, now)) else now for symbol, now in found.items()}


def keep_news(record: ScanRecord, issued: Issued) -> ScanRecord:
    listed = set(record.watchlist.symbols)
    news = {symbol: _with_earlier(feed, issued.record.news.get(symbol)) for symbol, feed in record.news.items()}
    filings: Mapping[str, FilingFeed] | None = record.filings
    if filings is not None:
        earlier = {symbol: feed for symbol, feed in (issued.record.filings or {}).items() if symbol in listed}
        filings = earlier | {
            symbol: feed for symbol, feed in filings.items() if not feed.failure or symbol not in earlier
        }
    unasked = {symbol: feed for symbol, feed in issued.record.news.items() if symbol in listed and symbol not in news}
    return replace(record, news=news | unasked, filings=filings)


def _with_earlier(feed: NewsFeed, earlier: NewsFeed | None) -> NewsFeed:
    if not earlier or earlier.failure:
        return feed
    headlines = {(each.title, each.publisher): each for each in (*earlier.headlines, *feed.headlines)}
    return NewsFeed(tuple(headlines.values()), feed.provenance or earlier.provenance)


def needing_an_update(record: ScanRecord, digest: Digest) -> list[str]:
    """The symbols with a reason for a look that none of this session's digests has had."""
    return [each.symbol for each in digest.needing_a_look if _reasons(each) - set(record.sent.get(each.symbol, ()))]


def _reasons(report: TickerReport) -> set[str]:
    return {signal.key for signal in unseen(report.signals)}
