"""What the reader has been told once a digest is issued."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import date, timedelta

from tickerbrief.domain.digest import Digest, TickerReport, TimelineEvent
from tickerbrief.domain.memory import Memory, Told
from tickerbrief.scanner.measure import Measurement
from tickerbrief.scanner.record import ScanRecord
from tickerbrief.scanner.sections import is_worth_a_line

# Long enough to outlast follow-up stories and a run of new highs, and longer than any window of news or filings.
_REMEMBERED = timedelta(days=8)
# An event that stays in the news may have a real second act, so being seen again does not renew these.
_NOT_RENEWED = ("event", "watch_for")


def memory_after(record: ScanRecord, digest: Digest, measured: Mapping[str, Measurement]) -> Memory:
    """Return what the reader will have been told once this digest is issued."""
    return Memory({report.symbol: _told(record, report, measured[report.symbol]) for report in digest.tickers})


def _told(record: ScanRecord, report: TickerReport, found: Measurement) -> Told:
    before, session, ok = record.memory.of(report.symbol), record.session, report.status == "ok"
    filed = (record.filings or {}).get(report.symbol)
    news_until = session if report.news == "checked" else before.news_until
    filings_until = session if filed and not filed.failure else before.filings_until
    signals = (signal.key for signal in report.signals if signal.new or signal.kind not in _NOT_RENEWED)
    titles = (title for story in report.stories for title in (story.title, *story.also))
    return Told(
        session=report.session if ok else before.session,
        news_until=news_until,
        filings_until=filings_until,
        signals=_kept(before.signals, signals, session, session if ok else before.session),
        titles=_kept(before.titles, titles, session, news_until),
        filings=_kept(before.filings, (filing.accession for filing in report.filings), session, filings_until),
        fired_rules=found.fired_rules,
        known_rules=found.rules if ok else before.known_rules,
        stance=report.stance.label if report.stance else before.stance,
    )


def _kept(before: Mapping[str, date], seen: Iterable[str], session: date, checked: date | None) -> dict[str, date]:
    """Nothing is forgotten while its source goes unchecked, since the next check will reach back that far."""
    kept = {key: until for key, until in before.items() if not checked or until > checked}
    return kept | dict.fromkeys(seen, session + _REMEMBERED)


def timeline_events(digest: Digest) -> Iterator[TimelineEvent]:
    """Yield what the digest adds to its tickers' timelines."""
    for report in digest.tickers:
        for signal in report.signals:
            if signal.new and signal.kind != "earnings_ahead":
                yield TimelineEvent(report.symbol, signal.day, signal.kind, signal.text, signal.url, signal.private)
        for filing in report.filings:
            if filing.new and filing.form != "4":
                yield TimelineEvent(report.symbol, filing.filed, "filing", filing.text, filing.url)
        for story in [story for story in report.stories if is_worth_a_line(story)][:2]:
            yield TimelineEvent(report.symbol, story.published.date(), "story", story.title, story.url)
