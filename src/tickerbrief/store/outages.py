"""The days on which the first source of prices failed a scan."""

from datetime import datetime, timedelta

from tickerbrief.store import answers
from tickerbrief.store.database import Database

_KIND = "outage"


def note_outage(db: Database, now: datetime) -> None:
    answers.put(db, _KIND, {str(now.date()): True}, now)


def days_with_outage(db: Database, now: datetime, days: int) -> int:
    """Return on how many of the last `days` there was one."""
    return len(answers.stored_at(db, _KIND, [str(now.date() - timedelta(back)) for back in range(days)]))
