"""What the reader has been told once a digest is issued. Nothing counts as told unless a message carries it."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import date, timedelta

from tickerbrief.domain.digest import Digest, TickerReport, TimelineEvent
from tickerbrief.domain.memory import Memory, Told
from tickerbrief.domain.news import Story
from tickerbrief.news.same_event import gist_of, repeats
from tickerbrief.scanner.carried import carried
from tickerbrief.scanner.measure import Measurement
from tickerbrief.scanner.record import ScanRecord
from tickerbrief.text.company_names import names_of

# Long enough to outlast follow-up stories and a run of new highs, and longer than any window of news or filings.
_REMEMBERED = timedelta(days=8)
_RESULTS_REMEMBERED = timedelta(days=60)  # headlines look back at them for weeks
# An event that stays in the news may have a real second act, so being seen again does not renew these.
_NOT_RENEWED = ("event", "watch_for", "results", "sustained_move")


def memory_after(record: ScanRecord, digest: Digest, measured: Mapping[str, Measurement]) -> Memory:
    """Return what the reader will have been told once this digest is issued."""
    told = carried(digest) | set(record.sent_news.titles)
    listed = {line.url for line in digest.also_new}
    return Memory({each.symbol: _told(record, each, measured[each.symbol], told, listed) for each in digest.tickers})


def day_told(record: ScanRecord, symbol: str, story: Story) -> date | None:
    """Return the day on which a message first carried a story that is not new, if that is known."""
    days, listing = record.memory.of(symbol).told_on, record.snapshots[symbol].instrument
    if same := [days[title] for title in story.titles if title in days]:
        return min(same)
    if not (days and listing):
        return None
    names = names_of(listing, record.aliases.get(symbol, ()))
    gists = [gist_of(title, names) for title in story.titles]
    return min((day for title, day in days.items() if repeats(gists, [gist_of(title, names)])), default=None)


def _told(record: ScanRecord, report: TickerReport, found: Measurement, told: set[str], listed: set[str]) -> Told:
    before, session, ok = record.memory.of(report.symbol), record.session, report.status == "ok"
    filed = (record.filings or {}).get(report.symbol)
    news_until = session if report.news == "checked" else before.news_until
    filings_until = session if filed and not filed.failure else before.filings_until
    signals = [signal for signal in report.signals if signal.new or signal.kind not in _NOT_RENEWED]
    results = {signal.key: session + _RESULTS_REMEMBERED for signal in signals if signal.kind == "results"}
    stories = [story for story in report.stories if not story.new or not told.isdisjoint(story.titles)]
    titles = _kept(before.titles, (title for story in stories for title in story.titles), session, news_until)
    days = {
        story.title: record.now.date() if story.new else day_told(record, report.symbol, story) for story in stories
    }
    filings = (
        each.accession for each in report.filings if not each.new or each.weight == "routine" or each.accession in told
    )
    addresses = {story.url for story in report.stories} | {filing.url for filing in report.filings}
    return Told(
        session=report.session if ok else before.session,
        news_until=news_until,
        filings_until=filings_until,
        signals=_kept(before.signals, (each.key for each in signals), session, session if ok else before.session)
        | results,
        titles=titles,
        filings=_kept(before.filings, filings, session, filings_until),
        fired_rules=found.fired_rules,
        known_rules=found.rules if ok else before.known_rules,
        stance=report.stance.label if report.stance else before.stance,
        told_on={title: day for title, day in {**days, **before.told_on}.items() if day and title in titles},
        listed=_kept(before.listed, sorted(addresses & listed - {""}), session, news_until),
    )


def _kept(before: Mapping[str, date], seen: Iterable[str], session: date, checked: date | None) -> dict[str, date]:
    """Nothing is forgotten while its source goes unchecked, since the next check will reach back that far."""
    kept = {key: until for key, until in before.items() if not checked or until > checked}
    return kept | dict.fromkeys(seen, session + _REMEMBERED)


def timeline_events(digest: Digest) -> Iterator[TimelineEvent]:
    """Yield what the digest adds to its tickers' timelines: all that its cards, its message and its lists show."""
    told, listed = carried(digest), {line.url for line in digest.also_new} - {""}
    for report in digest.tickers:
        symbol, why = report.symbol, report.quoted_why
        for signal in report.signals:
            if signal.new and signal.kind != "earnings_ahead":
                yield TimelineEvent(symbol, signal.day, signal.kind, signal.text, signal.url, signal.private)
        for filing in report.filings:
            if filing.new and filing.form != "4":
                yield TimelineEvent(symbol, filing.filed, "filing", filing.text, filing.url)
        # A story that is shown only for a tripwire would give the tripwire away.
        watched = {signal.url for signal in report.signals if signal.kind == "watch_for"}
        for story in report.stories:
            if story.new and (story.title in told or story.url in listed) and not (why and why.title in story.titles):
                yield TimelineEvent(
                    symbol, story.published.date(), "story", story.title, story.url, story.url in watched
                )
        if why:
            yield TimelineEvent(symbol, why.published.date(), "story", why.title, why.url)
        for line in report.results:
            yield TimelineEvent(symbol, line.day or digest.session, "story", line.text, line.url)
