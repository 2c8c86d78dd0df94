"""News search on DuckDuckGo, the fallback for Yahoo's."""

from datetime import datetime
from math import ceil

from tickerbrief.domain.clock import Deadline
from tickerbrief.domain.errors import SourceError
from tickerbrief.domain.news import Headline
from tickerbrief.sources.entities import plain_text

_TIMEOUT_SECONDS = 6


def search_news(query: str, count: int, deadline: Deadline) -> tuple[Headline, ...]:
    """The last week's. It never gives an empty answer, since ddgs reports "none" and "refused" alike."""
    if deadline.passed:
        raise SourceError("the deadline had passed", permanent=True)
    from ddgs import DDGS

    try:
        # Its other backends misdate recent stories.
        client = DDGS(timeout=ceil(deadline.cap(_TIMEOUT_SECONDS)))
        items = client.news(query, timelimit="w", max_results=count, backend="duckduckgo")
    except Exception as error:  # a malformed item surfaces as AttributeError
        if "No results" in str(error):
            raise SourceError("DuckDuckGo found nothing or refused the search") from None
        raise SourceError("DuckDuckGo could not be reached", permanent=True) from None
    return tuple(
        Headline(
            plain_text(item["title"]),
            _link(item.get("url")),
            plain_text(str(item.get("source") or "")),
            _time(item.get("date")),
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
