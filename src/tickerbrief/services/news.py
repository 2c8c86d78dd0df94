"""Gathering headlines: each news source in turn, and nothing asked twice while it is fresh."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path

from tickerbrief.domain.clock import Clock
from tickerbrief.domain.errors import SourceError
from tickerbrief.domain.market import Instrument, Provenance
from tickerbrief.domain.news import Headline, NewsFeed
from tickerbrief.news.kinds import OPINION
from tickerbrief.news.stories import NewsSubject, sift
from tickerbrief.services.news_log import append_search
from tickerbrief.sources.freshness import fresh_answers
from tickerbrief.sources.interfaces import NewsSource, TickerNewsSource
from tickerbrief.sources.pacing import attempt, in_parallel
from tickerbrief.store import answers
from tickerbrief.store.database import Database
from tickerbrief.text.company_names import short_name

_RECENT = timedelta(days=3)
_SEARCH_RESULTS = 20


class NewsService:
    """Make one for each run. A failure is never raised: it is the feed's `failure`."""

    def __init__(
        self, db: Database, sources: Sequence[NewsSource], clock: Clock, freshness_hours: float, log_path: Path | None
    ) -> None:
        self._db, self._sources, self._clock = db, sources, clock
        self._freshness, self._log_path = timedelta(hours=freshness_hours), log_path

    def last_checked(self, symbols: Iterable[str]) -> dict[str, datetime]:
        return answers.stored_at(self._db, "news", symbols)

    def feeds(self, instruments: Iterable[Instrument], cards: Collection[str] = ()) -> dict[str, NewsFeed]:
        """Return each symbol's headlines. One of `cards` that has no recent story gets a later source's as well."""
        wanted = {instrument.symbol: instrument for instrument in instruments}
        feeds = self._fresh("news", wanted)
        fetched = self._fetch(self._sources, [one for symbol, one in wanted.items() if symbol not in feeds], cards)
        self._keep("news", {symbol: feed for symbol, feed in fetched.items() if not feed.failure})
        feeds |= fetched
        return {
            symbol: self._topped_up(one, feeds[symbol]) if symbol in cards else feeds[symbol]
            for symbol, one in wanted.items()
        }

    def market_feeds(self, symbols: Collection[str]) -> dict[str, NewsFeed]:
        """Return the headlines filed under indexes and funds. They have no company's name to search for."""
        feeds = self._fresh("news", symbols)
        filing = [source for source in self._sources if isinstance(source, TickerNewsSource)]
        fetched = self._fetch(filing, [Instrument(one, one, "other", "") for one in symbols if one not in feeds])
        self._keep("news", {symbol: feed for symbol, feed in fetched.items() if not feed.failure})
        return feeds | fetched

    def search(self, query: str, max_results: int) -> NewsFeed:
        """Return the headlines of the first source that finds any."""
        key = f"{max_results} {' '.join(query.lower().split())}"
        if cached := self._fresh("news-search", [key]).get(key):
            return cached
        feed = None
        for source in self._sources:
            feed = _or_earlier(self._search(source, query, max_results), feed)
            if feed.headlines:
                break
        assert feed, "there is always a news source"
        feed = replace(feed, headlines=feed.headlines[:max_results])
        if not feed.failure:
            self._keep("news-search", {key: feed})
        return feed

    def _fetch(
        self, sources: Sequence[NewsSource], instruments: list[Instrument], cards: Collection[str] = ()
    ) -> dict[str, NewsFeed]:
        """Return a feed for each instrument, from the first of the sources that does not fail on it."""
        feeds: dict[str, NewsFeed] = {}
        for source in sources:
            if isinstance(source, TickerNewsSource):
                replies = in_parallel(source.headlines, [one.symbol for one in instruments])
                found = {symbol: self._feed(symbol, source.name, reply) for symbol, reply in replies}
            else:  # a search engine soon blocks, so these go one at a time, and cards first
                by_need = sorted(instruments, key=lambda one: one.symbol not in cards)
                found = {one.symbol: self._search(source, _query(one), _SEARCH_RESULTS) for one in by_need}
            feeds |= {symbol: _or_earlier(feed, feeds.get(symbol)) for symbol, feed in found.items()}
            instruments = [one for one in instruments if feeds[one.symbol].failure]
        return feeds

    def _topped_up(self, instrument: Instrument, feed: NewsFeed) -> NewsFeed:
        """Return the feed, with a later source's headlines added if it has no recent story."""
        symbol, names = instrument.symbol, [source.name for source in self._sources]
        answered = feed.provenance.source if feed.provenance else ""
        if answered not in names[:-1] or self._has_recent_story(instrument, feed):
            return feed
        found = self._fresh("news-top-up", [symbol]).get(symbol)
        if not found:
            found = self._fetch(self._sources[names.index(answered) + 1 :], [instrument])[symbol]
            self._keep("news-top-up", {symbol: found})  # a failure too, since one source did answer
        if not found.provenance:
            return feed if feed.headlines else found
        sources = f"{answered}, {found.provenance.source}" if feed.headlines else found.provenance.source
        known = {headline.title for headline in feed.headlines}
        added = tuple(headline for headline in found.headlines if headline.title not in known)
        return NewsFeed(feed.headlines + added, replace(found.provenance, source=sources))

    def _has_recent_story(self, instrument: Instrument, feed: NewsFeed) -> bool:
        now = self._clock()
        stories = sift(NewsSubject(instrument), feed.headlines, since=now - _RECENT, now=now).stories
        return any(story.kind != OPINION for story in stories)

    def _search(self, source: NewsSource, query: str, count: int) -> NewsFeed:
        _, reply = attempt(lambda text: source.search_news(text, count), query)
        return self._feed(query, source.name, reply)

    def _feed(self, query: str, source: str, answer: tuple[Headline, ...] | SourceError) -> NewsFeed:
        now = self._clock()
        if isinstance(answer, SourceError):
            feed = NewsFeed(failure=str(answer))
        else:
            feed = NewsFeed(answer, Provenance(source, now))
        if self._log_path:
            append_search(self._log_path, query, source, feed, now)
        return feed

    def _fresh(self, kind: str, keys: Iterable[str]) -> dict[str, NewsFeed]:
        stored = fresh_answers(self._db, kind, keys, NewsFeed, self._clock(), self._freshness)
        return {
            key: replace(feed, provenance=feed.provenance and replace(feed.provenance, cache_hit=True))
            for key, feed in stored.items()
        }

    def _keep(self, kind: str, feeds: dict[str, NewsFeed]) -> None:
        answers.put(self._db, kind, feeds, self._clock())


def _or_earlier(feed: NewsFeed, earlier: NewsFeed | None) -> NewsFeed:
    """Return the feed unless it failed; then an earlier source's answer, or both failures."""
    if not (earlier and feed.failure):
        return feed
    return replace(earlier, failure=f"{earlier.failure.rstrip('.')}; {feed.failure}") if earlier.failure else earlier


def _query(instrument: Instrument) -> str:
    return f"{instrument.symbol} ETF" if instrument.kind == "etf" else f"{short_name(instrument)} stock"
