"""What the reader's past scans kept: their digests, their headlines, and the index of their stories."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date

from tickerbrief.agent.periods import market_day
from tickerbrief.codec import decode
from tickerbrief.domain.digest import Digest, TickerReport
from tickerbrief.domain.document import Item
from tickerbrief.domain.figures import day
from tickerbrief.domain.news import Headline, NewsFeed
from tickerbrief.news.events import EVENT_NAMES
from tickerbrief.news.importance import WORTH_A_LINE, WORTH_A_PUSH
from tickerbrief.news.terms import terms_of
from tickerbrief.services.bundle import Services
from tickerbrief.store.runs import list_runs, load_result, stored_json
from tickerbrief.store.stories import Scope, StoredStory, index_run, leading_ids, load_stories, unindexed_runs

_MOST_READ = 2000
_FILING_WEIGHTS = {"serious": WORTH_A_PUSH + 4, "notable": WORTH_A_LINE, "routine": 0}


@dataclass(frozen=True, slots=True)
class _RecordedNews:
    """The part of a scan's record that holds headlines, which loads without its bars."""

    news: Mapping[str, NewsFeed] = field(default_factory=dict)
    market_news: Mapping[str, NewsFeed] = field(default_factory=dict)


def digest_runs(services: Services, first: date = date.min, last: date = date.max) -> dict[str, date]:
    """Return the session of each list's issued digests in a span, by run id, newest first."""
    runs: dict[object, tuple[str, date]] = {}
    for run in list_runs(services.workspace.db, kind="scan", issued_only=True, limit=-1):
        if run.session and first <= run.session <= last:
            runs.setdefault((run.subject, run.session), (run.id, run.session))
    return dict(runs.values())


def digests_of(services: Services, session: date) -> list[Digest]:
    return [load_result(services.workspace.db, run, Digest) for run in digest_runs(services, session, session)]


def scanned_headlines(services: Services, session: date) -> list[Headline]:
    """Return every headline that the scans of a session fetched."""
    db = services.workspace.db
    records = (decode(_RecordedNews, stored_json(db, run)[0]) for run in digest_runs(services, session, session))
    feeds = (feed for record in records for feed in (*record.news.values(), *record.market_news.values()))
    return [headline for feed in feeds for headline in feed.headlines]


def update_index(services: Services) -> None:
    """Index the digests that were issued since the last time."""
    db = services.workspace.db
    for done, run in enumerate(runs := unindexed_runs(db), 1):
        found = (each for report in load_result(db, run, Digest).tickers for each in _entries(report))
        index_run(db, run, ((one, search_terms(one.title), search_terms(text)) for one, text in found))
        services.progress("Digests", done, len(runs))


def leading_stories(services: Services, scope: Scope, kind: str | None = None) -> list[StoredStory]:
    """Return what the digests held, the most important first."""
    update_index(services)
    db = services.workspace.db
    return list(load_stories(db, leading_ids(db, scope, _MOST_READ, kind)).values())


def search_terms(text: str) -> tuple[str, ...]:
    """Return the stems by which text is indexed and searched, with synonyms as one."""
    return terms_of(text.lower())


def story_text(story: StoredStory) -> str:
    return f"“{story.title}” ({story.publisher})" if story.publisher else story.title


def story_item(story: StoredStory) -> Item:
    return Item(f"{story.symbol}: {story_text(story)}", day(story.day), story.url)


def _entries(report: TickerReport) -> Iterator[tuple[StoredStory, str]]:
    """Yield each entry with the other text by which it is found."""
    symbol = report.symbol
    for one in report.stories:
        about = (one.importance, one.url, one.publisher, one.published, one.also, one.new)
        story = StoredStory(symbol, market_day(one.published), one.title, one.kind, *about)
        yield story, " ".join((*one.also, one.summary, EVENT_NAMES.get(one.kind, "")))
    for signal in report.signals:
        if signal.new and signal.kind != "earnings_ahead":
            weight = WORTH_A_PUSH if signal.needs_a_look else 0
            yield StoredStory(symbol, signal.day, signal.text, "signal", weight, signal.url), signal.kind
    for filing in report.filings:
        yield StoredStory(symbol, filing.filed, filing.text, "filing", _FILING_WEIGHTS[filing.weight], filing.url), ""
