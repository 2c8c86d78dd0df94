"""Keeping out of a public folder what came from a source for personal use, and all that was made from it.

Such a source is not asked while the folder is public, but what it gave before is still in runs and timelines.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from tickerbrief.domain.digest import Digest, Signal, TimelineEvent
from tickerbrief.scanner.record import ScanRecord

_FROM_NEWS = ("story", "event", "results", "watch_for")


def without_personal(record: ScanRecord, digest: Digest) -> tuple[ScanRecord, Digest]:
    """Return the record without those headlines or what models made of them, and both without their signals."""
    touched = _with_personal_news(record)

    def kept(symbol: str, signals: tuple[Signal, ...]) -> tuple[Signal, ...]:
        return tuple(each for each in signals if symbol not in touched or each.kind not in _FROM_NEWS)

    record = replace(
        record,
        news={symbol: feed.shareable() for symbol, feed in record.news.items()},
        market_news={symbol: feed.shareable() for symbol, feed in record.market_news.items()},
        carried={symbol: kept(symbol, signals) for symbol, signals in record.carried.items()},
        summaries={} if _personal_titles(record) else record.summaries,
        stances={symbol: stance for symbol, stance in record.stances.items() if symbol not in touched},
    )
    tickers = tuple(replace(each, signals=kept(each.symbol, each.signals)) for each in digest.tickers)
    return record, replace(digest, tickers=tickers)


def marked_private(record: ScanRecord, events: Iterable[TimelineEvent]) -> Iterator[TimelineEvent]:
    """Yield the events, with those that may rest on such a source marked private."""
    touched, titles = _with_personal_news(record), _personal_titles(record)
    for event in events:
        # A card's lines on results are kept as stories, and those of figures have no link.
        by_calendar = event.symbol in record.earnings and (
            event.kind == "results" or (event.kind == "story" and not event.url)
        )
        by_news = event.kind in _FROM_NEWS and (event.symbol in touched or event.text in titles)
        yield replace(event, private=True) if by_calendar or by_news else event


def _with_personal_news(record: ScanRecord) -> set[str]:
    return {symbol for symbol, feed in record.news.items() if any(each.personal for each in feed.headlines)}


def _personal_titles(record: ScanRecord) -> set[str]:
    """One ticker's headline, or the market's, can be another's reason for a move, and so be in its summary."""
    feeds = (*record.news.values(), *record.market_news.values())
    return {each.title for feed in feeds for each in feed.headlines if each.personal}
