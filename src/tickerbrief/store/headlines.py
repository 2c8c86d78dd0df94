"""Each symbol's headlines as they were fetched, so that none is lost when the source's list moves on."""

import json
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime

from tickerbrief.codec import decode, encode
from tickerbrief.domain.market import Provenance
from tickerbrief.domain.news import Headline
from tickerbrief.store.database import Database, transaction

_CHOSEN = "from headlines where symbol in (select value from json_each(?))"


@dataclass(frozen=True, slots=True)
class StoredNews:
    headlines: tuple[Headline, ...]
    provenance: Provenance  # of the latest check
    read: tuple[datetime, datetime] | None = None  # the span that a source which files by symbol was read for
    unread: tuple[datetime, datetime] | None = None  # the latest part of it that the source no longer listed


def save_news(db: Database, news: Mapping[str, StoredNews]) -> None:
    rows = [(symbol, one.provenance.fetched_at.timestamp(), zlib.compress(encode(one))) for symbol, one in news.items()]
    with transaction(db):
        db.conn.executemany("insert or replace into headlines values (?, ?, ?)", rows)


def load_news(db: Database, symbols: Iterable[str]) -> dict[str, StoredNews]:
    rows = db.execute(f"select symbol, body {_CHOSEN}", [json.dumps(list(symbols))])
    return {symbol: decode(StoredNews, zlib.decompress(body)) for symbol, body in rows}


def checked_at(db: Database, symbols: Iterable[str]) -> dict[str, datetime]:
    """Return when a source last answered for each symbol, if one has."""
    rows = db.execute(f"select symbol, checked_at {_CHOSEN}", [json.dumps(list(symbols))])
    return {symbol: datetime.fromtimestamp(seconds, UTC) for symbol, seconds in rows}


def headlines_of(db: Database, symbol: str, since: datetime) -> tuple[Headline, ...]:
    """Return the symbol's stored headlines that were published from `since` on, newest first."""
    stored = load_news(db, [symbol]).get(symbol)
    recent = (each for each in (stored.headlines if stored else ()) if each.published and each.published >= since)
    return tuple(sorted(recent, key=lambda each: each.published or since, reverse=True))


def prune_headlines(db: Database, before: datetime) -> None:
    """Delete those of symbols not checked since `before`. The others lose their old headlines at each check."""
    db.execute("delete from headlines where checked_at < ?", [before.timestamp()])
