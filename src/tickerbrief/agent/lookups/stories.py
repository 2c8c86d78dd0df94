"""The most important news of a span, and a search of what the digests held."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from tickerbrief.agent.lookups.archive import digest_runs, leading_stories, search_terms, story_item, update_index
from tickerbrief.agent.periods import Period, PeriodText, days_from, market_day, past_period, span_in_words
from tickerbrief.agent.tools import Ticker, Words
from tickerbrief.domain.document import Document
from tickerbrief.domain.errors import InputError, SourceError
from tickerbrief.domain.market import Instrument
from tickerbrief.domain.news import Headline
from tickerbrief.news.events import SERIOUS
from tickerbrief.news.importance import WORTH_A_LINE
from tickerbrief.news.kinds import OPINION
from tickerbrief.news.stories import NewsSubject, sift
from tickerbrief.services.bundle import Services
from tickerbrief.services.tickers import fetch_listing
from tickerbrief.store import stories as stored
from tickerbrief.store.headlines import headlines_of
from tickerbrief.store.stories import Scope, StoredStory
from tickerbrief.workspace.symbols import read_symbol

Count = Annotated[int, Field(ge=1, le=50)]

_SOURCES_REACH = timedelta(days=30)
_MOST_OF_ONE_TICKER = 2
_ONE_EVENT = timedelta(days=7)
_ONCE_A_WEEK = {*SERIOUS, "results", "guidance", "layoffs"}  # a company's second story of such a kind is the same one
_LEAST_SHARE = 0.55  # of a query's words, each weighed by its rarity
_LEAST_COSINE = 0.42
_HALF_LIFE = timedelta(days=14)  # of a story's advantage for being recent
_MOST_BY_MEANING = 1000  # the most important stories; each is embedded once


@dataclass(frozen=True, slots=True)
class TopNews:
    symbol: str  # empty for all of the reader's lists
    period: Period
    stories: tuple[StoredStory, ...]  # most important first
    gap: str = ""  # what could not be read
    kind: Literal["top_news"] = "top_news"


@dataclass(frozen=True, slots=True)
class FoundStories:
    symbol: str
    searched: Period | None  # None when there is no digest
    stories: tuple[StoredStory, ...]  # best match first
    by_meaning: bool
    kind: Literal["found_stories"] = "found_stories"


def get_top_news(services: Services, period: PeriodText = "", ticker: Ticker = "", count: Count = 8) -> TopNews:
    """The most important news of a day or span, for the reader's lists or one ticker. Default: the past week."""
    span = past_period(period or "the past week", services.now)
    if ticker:
        listing, _ = fetch_listing(services, ticker)
        stories, gap = stories_about(services, listing, span)
        return TopNews(listing.symbol, span, stories[:count], gap)
    found = (one for one in leading_stories(services, Scope(span.first, span.last)) if _is_news(one))
    weighty = (one for one in found if one.importance >= WORTH_A_LINE)
    return TopNews("", span, _distinct(weighty, _MOST_OF_ONE_TICKER)[:count], _not_scanned(services, span))


def stories_about(services: Services, listing: Instrument, span: Period) -> tuple[tuple[StoredStory, ...], str]:
    """Return a listing's stories of a span, most important first, and why some may be missing."""
    symbol, since = listing.symbol, datetime.combine(span.first, time(), services.now.tzinfo)
    kept = list(filter(_is_news, leading_stories(services, Scope(span.first, span.last, [symbol]))))
    gap = _not_scanned(services, span)
    if kept and not gap:
        return _distinct(kept), ""
    headlines, failure = fetch_headlines(services, listing, span)
    within = [each for each in headlines if each.published and market_day(each.published) in span]
    until = max((each.published for each in within if each.published), default=since)
    for one in sift(NewsSubject(listing, services.aliases.get(symbol, ())), within, since=since, now=until).stories:
        about = (one.importance, one.url, one.publisher, one.published, one.also)
        kept.append(StoredStory(symbol, market_day(one.published), one.title, one.kind, *about))
    if failure:
        gap = f"News is unavailable: {failure.rstrip('.')}."
    elif span.first < market_day(services.now - _SOURCES_REACH):
        gap = f"News older than {_SOURCES_REACH.days} days is known only if one of your digests held it."
    else:
        gap = ""
    return _distinct(sorted(filter(_is_news, kept), key=lambda one: -one.importance)), gap


def fetch_headlines(services: Services, listing: Instrument, span: Period) -> tuple[tuple[Headline, ...], str]:
    """Return the listing's headlines that a source or the store has from a span's start on, and any failure."""
    since, oldest = datetime.combine(span.base, time(), services.now.tzinfo), services.now - _SOURCES_REACH
    failure = ""
    if span.last >= market_day(oldest):
        failure = services.news.feeds([listing], since={listing.symbol: max(since, oldest)})[listing.symbol].failure
    return headlines_of(services.workspace.db, listing.symbol, since), failure


def search_stories(
    services: Services, query: Words, ticker: Ticker = "", period: PeriodText = "", count: Count = 5
) -> FoundStories:
    """Searches the stories, signals and filings of the reader's past digests for a few words."""
    stems = list(dict.fromkeys(search_terms(query)))
    if not stems:
        raise InputError("There are no words to search for.")
    symbol, sessions = ticker and read_symbol(ticker), digest_runs(services).values()
    span = past_period(period, services.now) if period else None
    if not sessions:
        return FoundStories(symbol, None, (), by_meaning=False)
    update_index(services)
    scope = Scope(*((span.first, span.last) if span else (date.min, date.max)), [symbol] if symbol else [])
    scores = {row: share for row, share in _word_shares(services, scope, stems).items() if share >= _LEAST_SHARE}
    try:
        cosines = _cosines(services, scope, query, sorted(scores, key=lambda row: -scores[row])[:100])
    except SourceError:  # the model is off or not downloaded
        cosines = {}
    rows = dict.fromkeys((*scores, *(row for row, cosine in cosines.items() if cosine >= _LEAST_COSINE)))
    found = stored.load_stories(services.workspace.db, rows)

    def merit(row: int) -> tuple[float, date]:
        story = found[row]
        lateness = 0.5 ** ((market_day(services.now) - story.day) / _HALF_LIFE)
        return scores.get(row, 0.3) + cosines.get(row, 0) + story.importance / 40 + lateness / 4, story.day

    best = _distinct((found[row] for row in sorted(found, key=merit, reverse=True)[:200]), one_an_event=False)
    return FoundStories(symbol, span or days_from(min(sessions), max(sessions)), best[:count], bool(cosines))


def _word_shares(services: Services, scope: Scope, stems: Sequence[str]) -> dict[int, float]:
    """Return how much of the query each story holds. A word counts by its rarity, and less outside the title."""
    total, hits = stored.match_stems(services.workspace.db, scope, stems)
    rarities = [math.log(1 + (total + 1) / (len(found) + 1)) for found in hits]
    # A word that no story holds may be only the reader's way of asking, so it cannot outweigh all the rest.
    rarest = max((rarity for rarity, found in zip(rarities, hits, strict=True) if found), default=1)
    weights = [rarity if found else rarest / 2 for rarity, found in zip(rarities, hits, strict=True)]
    shares: dict[int, float] = defaultdict(float)
    for weight, found in zip(weights, hits, strict=True):
        for row, in_title in found.items():
            shares[row] += weight / sum(weights) * (1 if in_title else 0.7)
    return shares


def _cosines(services: Services, scope: Scope, query: str, matched: Sequence[int]) -> dict[int, float]:
    """Return how near in meaning the query is to these stories and to the most important. Raises SourceError."""
    db, model = services.workspace.db, services.embeddings.version()
    rows = list(dict.fromkeys((*matched, *stored.leading_ids(db, scope, _MOST_BY_MEANING))))
    vectors = stored.load_story_vectors(db, rows, model)
    lacking, made = stored.load_stories(db, (row for row in rows if row not in vectors)), {}
    for done, (row, story) in enumerate(lacking.items(), 1):
        made[row] = services.embeddings.vectors([story.title])[0].astype(np.float16).tobytes()
        services.progress("Stories", done, len(lacking))
    stored.save_story_vectors(db, made, model)
    asked = services.embeddings.vectors([query])[0]
    return {row: float(asked @ np.frombuffer(vector, np.float16)) for row, vector in (vectors | made).items()}


def _is_news(story: StoredStory) -> bool:
    return (
        story.new
        and story.kind not in (OPINION, "signal")
        and (story.kind != "filing" or story.importance > WORTH_A_LINE)
    )


def _distinct(
    stories: Iterable[StoredStory], most_of_one: float = math.inf, *, one_an_event: bool = True
) -> tuple[StoredStory, ...]:
    """Return the stories less those that repeat an earlier one, as one event does under two tickers or on two days."""
    kept: list[StoredStory] = []
    titles: set[str] = set()
    each_ticker: Counter[str] = Counter()
    for story in stories:
        own = {story.title, *(story.also if one_an_event else ())} if story.publisher else set()
        is_retold = one_an_event and story.kind in _ONCE_A_WEEK and any(_are_one_event(story, one) for one in kept)
        if not (own & titles or is_retold or each_ticker[story.symbol] >= most_of_one):
            kept.append(story)
            each_ticker[story.symbol] += 1
            titles |= own
    return tuple(kept)


def _are_one_event(story: StoredStory, other: StoredStory) -> bool:
    return (story.symbol, story.kind) == (other.symbol, other.kind) and abs(story.day - other.day) <= _ONE_EVENT


def _not_scanned(services: Services, span: Period) -> str:
    """Return words for the part of a span that lies outside the digests."""
    sessions = digest_runs(services).values()
    if not sessions:
        return "There is no digest yet. Run: tickerbrief scan"
    first, last = min(sessions), max(sessions)
    is_covered = np.busday_count(span.first, first) <= 2 and np.busday_count(last, span.last) <= 1
    return "" if is_covered else f"Only your digests were read, and they cover the market {span_in_words(first, last)}."


def top_news_document(news: TopNews) -> Document:
    about = f"about {news.symbol}" if news.symbol else "of your lists"
    lead = (
        f"The most important news {about} {news.period}:"
        if news.stories
        else f"No news {about} was found {news.period}."
    )
    return Document(lead=lead, blocks=[*map(story_item, news.stories)], warnings=[news.gap] if news.gap else [])


def found_stories_document(found: FoundStories) -> Document:
    if not found.searched:
        return Document(lead="There is no digest to search yet. Run: tickerbrief scan")
    where = f"in your digests {found.searched}" + f", under {found.symbol}" * bool(found.symbol)
    if not found.stories:
        return Document(lead=f"Nothing on that is {where}.")
    return Document(lead=f"The closest matches {where}:", blocks=[*map(story_item, found.stories)])
