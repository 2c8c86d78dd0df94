"""A Market on the fake Yahoo, for the tests of prices."""

import os
import weakref
from datetime import datetime

from tickerbrief.domain.clock import Deadline
from tickerbrief.sources.interfaces import Sources
from tickerbrief.sources.market import Market
from tickerbrief.sources.yahoo.endpoints import Yahoo
from tickerbrief.sources.yahoo.rate_limit import Timeouts
from tickerbrief.store.database import open_database

BRISK = Timeouts(retry=0.001, back_off=0.01)


def open_market(home, now=None, *, timeouts=BRISK, seconds=60, then=()):
    """`now` may be a day alone, which means 07:00 in New York. `then` are the sources after Yahoo."""
    if now:
        os.environ["TICKERBRIEF_NOW"] = now if "T" in now else f"{now}T07:00:00-05:00"
    moment, deadline = datetime.fromisoformat(os.environ["TICKERBRIEF_NOW"]), Deadline.after(seconds)
    yahoo = Yahoo(lambda: moment, deadline, home / "data" / "yfinance", 0, timeouts)
    db = open_database(home / "data" / "tickerbrief.db")
    weakref.finalize(db, db.conn.close)
    return Market(db, Sources([yahoo, *then], [yahoo], [yahoo, *then]), lambda: moment, deadline, home / "prices")


def snapshot(home, symbol, now=None, **options):
    return open_market(home, now, **options).snapshots([symbol])[symbol]


def statuses(snapshots):
    return {symbol: found.status for symbol, found in snapshots.items()}


def last_closes(found, count=2):
    return found.bars.close[-count:].tolist()
