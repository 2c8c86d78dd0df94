"""What each ticker's page lists as having happened."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date

from tickerbrief.domain.digest import TimelineEvent
from tickerbrief.store.database import Database


def add_events(db: Database, watchlist: str, events: Iterable[TimelineEvent]) -> None:
    db.conn.executemany(
        "insert or ignore into timeline values (?, ?, ?, ?, ?, ?, ?)",
        [(watchlist, e.symbol, e.day.isoformat(), e.kind, e.text, e.url, e.private) for e in events],
    )


def events_of(db: Database, watchlist: str, symbols: Sequence[str]) -> dict[str, list[TimelineEvent]]:
    """Return the events, newest first."""
    rows = db.execute(
        "select symbol, day, kind, text, url, private from timeline"
        " where watchlist = ? and symbol in (select value from json_each(?)) order by day desc, kind, text",
        [watchlist, json.dumps(list(symbols))],
    )
    events = defaultdict(list)
    for symbol, day, kind, text, url, private in rows:
        events[symbol].append(TimelineEvent(symbol, date.fromisoformat(day), kind, text, url, bool(private)))
    return dict(events)


def prune_timeline(db: Database, before: date) -> None:
    db.execute("delete from timeline where day < ?", [before.isoformat()])
