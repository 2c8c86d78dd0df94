"""Gathering headlines: each news source in turn, back to the last check, and nothing asked twice while it is fresh."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from copy import copy
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path

from tickerbrief.domain.clock import Clock
from tickerbrief.domain.errors import SourceError
from tickerbrief.domain.market import Instrument, Provenance
from tickerbrief.domain.news import Headline, NewsFeed
from tickerbrief.domain.sources import is_personal, source_name
from tickerbrief.news.kinds import OPINION
from tickerbrief.news.stories import NewsSubject, sift
from tickerbrief.services import news_history as history
from tickerbrief.services.news_log import append_search
from tickerbrief.sources.freshness import fresh_answers
from tickerbrief.sources.interfaces import LongNewsSource, NewsReply, NewsSource, TickerNewsSource
from tickerbrief.sources.keyed import KeyedSource
from tickerbrief.sources.pacing import IN_FLIGHT, attempt, in_parallel
from tickerbrief.store import answers
from tickerbrief.store.database import Database
from tickerbrief.store.headlines import StoredNews, checked_at, load_news, save_news
from tickerbrief.text.company_names import short_name

_RECENT = timedelta(days=3)
_ASKED_AHEAD = timedelta(days=8)  # one that has gone unread for longer may have no prices, and so get no news
_SEARCH_RESULTS = 20
_BUSY_DAY = 3  # times its usual number of headlines, for a ticker that needs a look

_Sources = Sequence[NewsSource | TickerNewsSource]
_Spans = Mapping[str, tuple[datetime, int]]  # by symbol: how far back to read, and how many headlines to expect


class NewsService:
    """Make one for each run. A failure is never raised: it is the feed's `failure`."""

    def __init__(
        self, db: Database, sources: _Sources, clock: Clock, freshness_hours: float, log_path: Path | None
    ) -> None:
        self._db, self._sources, self._clock = db, sources, clock
        self._freshness, self._log_path = timedelta(hours=freshness_hours), log_path
        self._ahead: dict[tuple[str, str, datetime], Future[NewsReply]] = {}  # by source, symbol and how far back
        self._publishing = False

    def publishable(self) -> "NewsService":
        """Return the service without the sources that are for personal use, and without what is stored of theirs."""
        service = copy(self)
        service._sources = [source for source in self._sources if not is_personal(source.name)]
        service._publishing = True
        return service

    def last_checked(self, symbols: Iterable[str]) -> dict[str, datetime]:
        return checked_at(self._db, symbols)

    def spare_requests(self) -> int:
        """Return how many more requests the first source can make without waiting."""
        return self._sources[0].spare_requests() if isinstance(self._sources[0], LongNewsSource) else 0

    @contextmanager
    def asking_ahead(self, symbols: Iterable[str]) -> Iterator[None]:
        """Start asking the first source for what has come since each symbol's last check, for `feeds` to pick up."""
        source, pool, now = self._sources[0], ThreadPoolExecutor(IN_FLIGHT), self._clock()
        try:
            for symbol, known in load_news(self._db, symbols).items():
                checked = known.provenance.fetched_at
                is_due = known.read and known.read[1] == checked and self._freshness <= now - checked < _ASKED_AHEAD
                if is_due and isinstance(source, LongNewsSource):
                    expected = history.expected_count(known, checked, now) * _BUSY_DAY
                    reply = pool.submit(source.headlines_since, symbol, checked, expected)
                    self._ahead[source.name, symbol, checked] = reply
            yield
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
            self._ahead.clear()

    def feeds(
        self,
        instruments: Iterable[Instrument],
        cards: Collection[str] = (),
        since: Mapping[str, datetime] | None = None,
    ) -> dict[str, NewsFeed]:
        """Return each symbol's headlines: all from its moment in `since` and a few older, or else the newest.

        One of `cards` that has no recent story gets a later source's as well.
        """
        wanted = list(instruments)
        feeds = self._updated(self._sources, wanted, cards, since or {})
        return feeds | {one.symbol: self._topped_up(one, feeds[one.symbol]) for one in wanted if one.symbol in cards}

    def market_feeds(self, symbols: Sequence[str], since: datetime) -> dict[str, NewsFeed]:
        """Return the headlines filed under indexes and funds. They have no company's name to search for."""
        filing = [source for source in self._sources if isinstance(source, TickerNewsSource)]
        listings = [Instrument(symbol, symbol, "other", "") for symbol in symbols]
        return self._updated(filing, listings, (), dict.fromkeys(symbols, since))

    def search(self, query: str, max_results: int) -> NewsFeed:
        """Return the headlines of the first source that finds any."""
        key = f"{max_results} {' '.join(query.lower().split())}"
        if cached := self._fresh("news-search", [key]).get(key):
            return cached
        feed = None
        for source in (each for each in self._sources if isinstance(each, NewsSource)):
            feed = _or_earlier(self._search(source, query, max_results), feed)
            if feed.headlines:
                break
        assert feed, "there is always a news source"
        feed = replace(feed, headlines=feed.headlines[:max_results])
        if not feed.failure:
            self._keep("news-search", {key: feed})
        return feed

    def _updated(
        self,
        sources: _Sources,
        instruments: list[Instrument],
        cards: Collection[str],
        since: Mapping[str, datetime],
    ) -> dict[str, NewsFeed]:
        """Return each instrument's feed from the store, after fetching what the store lacks."""
        now, stored = self._clock(), load_news(self._db, (one.symbol for one in instruments))
        starts = {one.symbol: since.get(one.symbol, now - _RECENT) for one in instruments}
        spans = self._missing(stored, starts, since, cards)
        fetched = self._fetch(sources, [one for one in instruments if one.symbol in spans], spans, cards)
        searches = {source.name for source in sources if not isinstance(source, TickerNewsSource)}
        # Only the first source that files by symbol is taken to have it all.
        main = next((each.name for each in sources if each.name not in searches and not is_personal(each.name)), "")
        checked = {
            symbol: history.with_answer(
                stored.get(symbol),
                feed,
                starts[symbol],
                searched=origin.source in searches,
                stood_in=origin.source != main,
            )
            for symbol, feed in fetched.items()
            if (origin := feed.provenance)
        }
        save_news(self._db, checked)
        feeds = {
            symbol: history.feed_of(checked[symbol], since.get(symbol))
            if symbol in checked
            else _from_store(stored.get(symbol), since.get(symbol), fetched.get(symbol))
            for symbol in starts
        }
        return {symbol: feed.shareable() for symbol, feed in feeds.items()} if self._publishing else feeds

    def _may_use(self, origin: Provenance | None) -> bool:
        return not (self._publishing and origin and is_personal(origin.source))

    def _missing(
        self,
        stored: Mapping[str, StoredNews],
        starts: Mapping[str, datetime],
        since: Mapping[str, datetime],
        cards: Collection[str],
    ) -> _Spans:
        """Return what to ask for, for each symbol whose stored headlines will not do."""
        now, spans = self._clock(), {}
        for symbol, start in starts.items():
            known = stored.get(symbol)
            fresh = known and history.is_fresh(known, since.get(symbol, now), now, self._freshness)
            if not (known and fresh and self._may_use(known.provenance)):
                missing_from = history.read_back_to(known, start, now)
                expected = history.expected_count(known, missing_from, now)
                spans[symbol] = (missing_from, expected * (_BUSY_DAY if symbol in cards else 1))
        return spans

    def _fetch(
        self, sources: _Sources, instruments: list[Instrument], spans: _Spans, cards: Collection[str] = ()
    ) -> dict[str, NewsFeed]:
        """Return a feed for each instrument, from the first source that does not fail on it.

        A source with a key lacks much, so after one that has nothing, the next is asked too.
        """
        feeds: dict[str, NewsFeed] = {}
        for source in sources:
            if isinstance(source, TickerNewsSource):
                found = self._filed(source, {one.symbol: spans[one.symbol] for one in instruments})
            else:  # a search engine soon blocks, so these go one at a time, and cards first
                by_need = sorted(instruments, key=lambda one: one.symbol not in cards)
                found = {one.symbol: _if_dated(self._search(source, _query(one), _SEARCH_RESULTS)) for one in by_need}
            feeds |= {symbol: _or_earlier(feed, feeds.get(symbol)) for symbol, feed in found.items()}
            is_partial = isinstance(source, KeyedSource)
            instruments = [
                one
                for one in instruments
                if found[one.symbol].failure or (is_partial and not found[one.symbol].headlines)
            ]
        return feeds

    def _filed(self, source: TickerNewsSource, spans: _Spans) -> dict[str, NewsFeed]:
        def ask(symbol: str) -> NewsReply:
            if asked := self._ahead.pop((source.name, symbol, spans[symbol][0]), None):
                return asked.result()
            if isinstance(source, LongNewsSource):
                return source.headlines_since(symbol, *spans[symbol])
            return NewsReply(source.headlines(symbol))

        feeds = {}
        for symbol, reply in in_parallel(ask, spans):
            if isinstance(reply, SourceError):
                feeds[symbol] = self._feed(symbol, source.name, reply)
            else:
                unread = (spans[symbol][0], reply.cut_off_at) if reply.cut_off_at else None
                feeds[symbol] = replace(self._feed(symbol, source.name, reply.headlines), unread=unread)
        return feeds

    def _topped_up(self, instrument: Instrument, feed: NewsFeed) -> NewsFeed:
        """Return the feed, with a later source's headlines added if it has no recent story."""
        symbol, names = instrument.symbol, [source.name for source in self._sources]
        answered = feed.provenance.source if feed.provenance else ""
        if answered not in names[:-1]:
            return feed
        found = self._fresh("news-top-up", [symbol]).get(symbol)
        if not (found and self._may_use(found.provenance)):
            if self._has_recent_story(instrument, feed):
                return feed
            later, span = self._sources[names.index(answered) + 1 :], (self._clock() - _RECENT, _SEARCH_RESULTS)
            # One search is enough where a source has answered: most often there is nothing to find.
            further_searches = [source for source in later if not isinstance(source, TickerNewsSource)][1:]
            later = [source for source in later if source not in further_searches]
            found = self._fetch(later, [instrument], {symbol: span})[symbol]
            self._keep("news-top-up", {symbol: found})  # a failure too, since one source did answer
        if not found.provenance:
            return feed if feed.headlines else found
        known = {headline.title for headline in feed.headlines}
        added = tuple(headline for headline in found.headlines if headline.title not in known)
        if added:
            stored = load_news(self._db, [symbol])[symbol]
            save_news(self._db, {symbol: replace(stored, headlines=history.joined(stored.headlines, added))})
        has_own = bool(set(feed.headlines) - set(found.headlines))
        sources = f"{answered}, {found.provenance.source}" if has_own else found.provenance.source
        return replace(feed, headlines=feed.headlines + added, provenance=replace(found.provenance, source=sources))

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


def _from_store(stored: StoredNews | None, since: datetime | None, failed: NewsFeed | None) -> NewsFeed:
    """Return the feed of a symbol with no new answer. After a failure, a scan still gets what it had fetched before."""
    if failed:
        return replace(failed, headlines=history.feed_of(stored, since).headlines) if stored and since else failed
    assert stored, "only a symbol with fresh headlines goes unasked"
    return replace(history.feed_of(stored, since), provenance=replace(stored.provenance, cache_hit=True))


def _if_dated(feed: NewsFeed) -> NewsFeed:
    """Return a failure for a search with no date in it: none of it can be told, so it would pass for a quiet day."""
    if feed.provenance and feed.headlines and not any(each.published for each in feed.headlines):
        return NewsFeed(failure=f"{source_name(feed.provenance.source)} has only undated headlines")
    return feed


def _or_earlier(feed: NewsFeed, earlier: NewsFeed | None) -> NewsFeed:
    """Return the feed unless it failed; then an earlier source's answer, or both failures."""
    if not (earlier and feed.failure):
        return feed
    return replace(earlier, failure=f"{earlier.failure.rstrip('.')}; {feed.failure}") if earlier.failure else earlier


def _query(instrument: Instrument) -> str:
    return f"{instrument.symbol} ETF" if instrument.kind == "etf" else f"{short_name(instrument)} stock"
