"""A symbol's stored headlines: what to ask a source for, how its answer joins them, and what a feed takes of them."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime, timedelta

from tickerbrief.domain.news import Headline, NewsFeed
from tickerbrief.store.headlines import StoredNews

NEWEST = 30  # are always kept, however old, and are the feed of a reader with no window
_KEPT = timedelta(days=30)
_OLDER = 10  # at least, from before the window: they show which of its stories are rehashes
_RATE_SPAN = timedelta(days=7)
_UNKNOWN_RATE = 100
_SEARCH_REACH = timedelta(days=7)
_NEVER = datetime.min.replace(tzinfo=UTC)


def is_fresh(stored: StoredNews, since: datetime, now: datetime, lifetime: timedelta) -> bool:
    """Return whether the latest check can stand for one made now. A list with a longer window needs its own."""
    checked = stored.provenance.fetched_at
    is_too_short = stored.read and stored.read[1] == checked and stored.read[0] > since
    return checked <= now < checked + lifetime and not is_too_short


def read_back_to(stored: StoredNews | None, since: datetime, now: datetime) -> datetime:
    """Return the moment after which headlines are missing: the last check, if what is stored reaches `since`."""
    if stored and stored.read and stored.read[0] <= since <= stored.read[1] <= now:
        return stored.read[1]
    return since


def expected_count(stored: StoredNews | None, start: datetime, now: datetime) -> int:
    """Return how many headlines are likely to have come since `start`, at the rate of the last week that was read."""
    if not (stored and stored.read):
        return _UNKNOWN_RATE
    first, last = max(stored.read[0], stored.read[1] - _RATE_SPAN), stored.read[1]
    count = sum(first <= _published(each) <= last for each in stored.headlines)
    return round(count * ((now - start) / max(last - first, timedelta(days=1))))


def with_answer(
    stored: StoredNews | None, answer: NewsFeed, since: datetime, *, searched: bool, stood_in: bool
) -> StoredNews:
    """Return what to store after a source's answer. A search or a stand-in leaves the span to be read again."""
    assert answer.provenance
    now = answer.provenance.fetched_at
    start, oldest = read_back_to(stored, since, now), min(since, now - _KEPT)
    read, unread = (stored.read, answer.unread or stored.unread) if stored else (None, answer.unread)
    if read and answer.unread and start < read[0] < answer.unread[1] <= read[1]:
        unread = (start, read[0])  # the rest was read before
    if not (searched or stood_in):
        read = (max(read[0], oldest) if read and start != since else since, now)
        unread = unread if answer.unread or (unread and unread[0] < start) else None
    elif searched and start < now - _SEARCH_REACH:
        unread = (start, now - _SEARCH_REACH)
    # An undated headline can only be taken for current while the source lists it.
    earlier = (each for each in (stored.headlines if stored else ()) if each.published)
    return StoredNews(_from(oldest, joined(answer.headlines, earlier), 0), answer.provenance, read, unread)


def joined(first: Iterable[Headline], second: Iterable[Headline]) -> tuple[Headline, ...]:
    """Return each headline once. A title that a publisher uses again on another day is another headline."""
    found: dict[object, Headline] = {}
    for each in (*first, *second):
        found.setdefault((each.title, each.publisher, _published(each).date()), each)
    return tuple(found.values())


def feed_of(stored: StoredNews, since: datetime | None) -> NewsFeed:
    """Return the headlines from `since` on and a few older ones, or with no `since`, the newest."""
    if since is None:
        newest = {*sorted(stored.headlines, key=_published, reverse=True)[:NEWEST]}
        return NewsFeed(tuple(each for each in stored.headlines if each in newest), stored.provenance)
    unread = stored.unread if stored.unread and stored.unread[1] > since else None
    return NewsFeed(_from(since, stored.headlines, _OLDER), stored.provenance, unread=unread)


def _from(since: datetime, headlines: Sequence[Headline], older: int) -> tuple[Headline, ...]:
    """Return those from `since` on, with `older` more, or as many more as make up NEWEST. They keep their order."""
    before = sorted((each for each in headlines if each.published and each.published < since), key=_published)
    left_out = set(before[::-1][max(older, NEWEST - len(headlines) + len(before)) :])
    return tuple(each for each in headlines if each not in left_out)


def _published(headline: Headline) -> datetime:
    return headline.published or _NEVER
