"""Gathering headlines: the provider first, DuckDuckGo behind it, and nothing asked twice while it is fresh."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path

from tickerbrief.domain.clock import Clock, Deadline
from tickerbrief.domain.errors import SourceError
from tickerbrief.domain.market import Instrument, Provenance
from tickerbrief.domain.news import Headline, NewsFeed
from tickerbrief.news.kinds import OPINION
from tickerbrief.news.stories import sift
from tickerbrief.services.news_log import append_search
from tickerbrief.sources import duckduckgo
from tickerbrief.sources.freshness import fresh_answers
from tickerbrief.sources.pacing import in_parallel
from tickerbrief.sources.provider import Provider
from tickerbrief.store import answers
from tickerbrief.store.database import Database
from tickerbrief.text.company_names import short_name

_RECENT = timedelta(days=3)
_FALLBACK_RESULTS = 20
# DuckDuckGo blocks after a few searches, and a block looks like an empty answer.
_MISSES_IN_A_ROW = 4

_Answer = tuple[Headline, ...] | SourceError


class NewsService:
    """Made anew for each run."""

    def __init__(
        self,
        db: Database,
        provider: Provider,
        clock: Clock,
        deadline: Deadline,
        freshness_hours: float,
        log_path: Path | None,
        fallback: bool = True,
    ) -> None:
        self._db, self._provider, self._clock, self._deadline = db, provider, clock, deadline
        self._freshness, self._log_path, self._fallback = timedelta(hours=freshness_hours), log_path, fallback
        self._misses, self._last_miss = 0, ""

    def last_checked(self, symbols: Iterable[str]) -> dict[str, datetime]:
        return answers.stored_at(self._db, "news", symbols)

    def feeds(self, instruments: Iterable[Instrument], cards: Collection[str] = ()) -> dict[str, NewsFeed]:
        wanted = {instrument.symbol: instrument for instrument in instruments}
        feeds = self._fresh("news", wanted)
        missing = [symbol for symbol in wanted if symbol not in feeds]
        for symbol, answer in in_parallel(self._provider.headlines, missing):
            feeds[symbol] = self._feed(symbol, self._provider.name, answer)
        for symbol in sorted(wanted, key=lambda symbol: symbol not in cards) if self._fallback else ():
            if feeds[symbol].failure:
                feeds[symbol] = self._instead_of(feeds[symbol], _query(wanted[symbol]), _FALLBACK_RESULTS)
        self._keep("news", {symbol: feeds[symbol] for symbol in missing if not feeds[symbol].failure})
        for symbol in wanted if self._fallback else ():
            if symbol in cards and self._lacks_news(wanted[symbol], feeds[symbol]):
                feeds[symbol] = self._topped_up(wanted[symbol], feeds[symbol])
        return {symbol: feeds[symbol] for symbol in wanted}

    def search(self, query: str, max_results: int) -> NewsFeed:
        key = f"{max_results} {' '.join(query.lower().split())}"
        if cached := self._fresh("news-search", [key]).get(key):
            return cached
        [(_, answer)] = in_parallel(lambda text: self._provider.search_news(text, max_results), [query])
        feed = self._feed(query, self._provider.name, answer)
        if self._fallback and not feed.headlines:
            feed = self._instead_of(feed, query, max_results)
        feed = replace(feed, headlines=feed.headlines[:max_results])
        if not feed.failure:
            self._keep("news-search", {key: feed})
        return feed

    def _lacks_news(self, instrument: Instrument, feed: NewsFeed) -> bool:
        if not feed.provenance or feed.provenance.source != self._provider.name:
            return False
        now = self._clock()
        stories = sift(instrument, feed.headlines, aliases=(), since=now - _RECENT, now=now, told=()).stories
        return all(story.kind == OPINION for story in stories)

    def _topped_up(self, instrument: Instrument, feed: NewsFeed) -> NewsFeed:
        """The provider did answer, so a search that finds nothing is kept too, and not made again."""
        found = self._fresh("news-top-up", [instrument.symbol]).get(instrument.symbol)
        if not found:
            found = self._ask_duckduckgo(_query(instrument), _FALLBACK_RESULTS)
            self._keep("news-top-up", {instrument.symbol: found})
        if not found.provenance:
            return feed if feed.headlines else found
        sources = f"{self._provider.name}, duckduckgo" if feed.headlines else "duckduckgo"
        known = {headline.title for headline in feed.headlines}
        added = tuple(headline for headline in found.headlines if headline.title not in known)
        return NewsFeed(feed.headlines + added, replace(found.provenance, source=sources))

    def _instead_of(self, first: NewsFeed, query: str, count: int) -> NewsFeed:
        second = self._ask_duckduckgo(query, count)
        if not second.failure:
            return second
        return replace(first, failure=f"{first.failure.rstrip('.')}; {second.failure}") if first.failure else first

    def _ask_duckduckgo(self, query: str, count: int) -> NewsFeed:
        if self._misses >= _MISSES_IN_A_ROW:
            return NewsFeed(failure=self._last_miss)
        answer: _Answer
        try:
            answer, self._misses = duckduckgo.search_news(query, count, self._deadline), 0
        except SourceError as error:
            answer, self._last_miss = error, str(error)
            self._misses += _MISSES_IN_A_ROW // 2 if error.permanent else 1
        return self._feed(query, "duckduckgo", answer)

    def _feed(self, query: str, source: str, answer: _Answer) -> NewsFeed:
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


def _query(instrument: Instrument) -> str:
    return f"{instrument.symbol} ETF" if instrument.kind == "etf" else f"{short_name(instrument)} stock"
