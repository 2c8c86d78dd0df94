"""News search through ddgs: on DuckDuckGo, and on the two other engines that it can read."""

from dataclasses import replace
from datetime import datetime
from math import ceil

from tickerbrief.domain.clock import Deadline
from tickerbrief.domain.errors import SourceError
from tickerbrief.domain.news import Headline
from tickerbrief.domain.sources import source_name
from tickerbrief.sources.entities import plain_summary, plain_text
from tickerbrief.sources.interfaces import StoppedError

_TIMEOUT_SECONDS = 6
_MISSES_IN_A_ROW = 4  # it blocks after a few searches, and a block looks like an empty answer


class DuckDuckGo:
    """A source of news by search alone. Make one for each scan: once it seems blocked, it is not asked again."""

    name = engine = "duckduckgo"

    def __init__(self, deadline: Deadline) -> None:
        self._deadline, self._misses, self._last_miss = deadline, 0, ""

    def search_news(self, query: str, count: int) -> tuple[Headline, ...]:
        """Return the last week's headlines. Finding none is an error: ddgs reports "none" and "refused" alike."""
        if self._misses >= _MISSES_IN_A_ROW:
            raise StoppedError(self._last_miss)
        try:
            headlines = _search(self.engine, source_name(self.name), query, count, self._deadline)
        except SourceError as error:
            self._misses += _MISSES_IN_A_ROW // 2 if error.permanent else 1
            self._last_miss = str(error)
            raise
        self._misses = 0
        return headlines


class YahooSearch(DuckDuckGo):
    """Yahoo's web search, which is apart from Yahoo Finance. Its times are estimates, from "3 hours ago"."""

    name, engine = "yahoo-search", "yahoo"


class Bing(DuckDuckGo):
    name = engine = "bing"

    def search_news(self, query: str, count: int) -> tuple[Headline, ...]:
        """Return them undated: ddgs reads Bing's "3 hours ago" as three days ago."""
        return tuple(replace(each, published=None) for each in super().search_news(query, count))


def _search(engine: str, title: str, query: str, count: int, deadline: Deadline) -> tuple[Headline, ...]:
    if deadline.passed:
        raise SourceError("the deadline had passed", permanent=True)
    from ddgs import DDGS

    try:
        # One engine at a time, since a merged answer does not say which engine dated a story.
        client = DDGS(timeout=ceil(deadline.cap(_TIMEOUT_SECONDS)))
        items = client.news(query, timelimit="w", max_results=count, backend=engine)
    except Exception as error:  # a malformed item surfaces as AttributeError
        if "No results" in str(error):
            raise SourceError(f"{title} found nothing or refused the search") from None
        raise SourceError(f"{title} could not be reached", permanent=True) from None
    return tuple(
        Headline(
            plain_text(item["title"]),
            _link(item.get("url")),
            plain_text(str(item.get("source") or "")),
            _time(item.get("date")),
            plain_summary(item.get("body")),
        )
        for item in items
        if item.get("title")
    )


def _link(url: object) -> str:
    # ddgs has undone the address's percent-encoding.
    return url.replace(" ", "%20") if isinstance(url, str) and url.startswith(("http://", "https://")) else ""


def _time(text: object) -> datetime | None:
    try:
        moment = datetime.fromisoformat(str(text))
    except ValueError:
        return None
    return moment if moment.tzinfo else None
