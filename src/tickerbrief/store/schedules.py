"""How far the daemon has got with each list."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from tickerbrief.codec import decode, encode
from tickerbrief.store.database import Database

Job = Literal["scan", "discover"]


@dataclass(frozen=True, slots=True)
class ScheduleState:
    handled_at: datetime | None = None  # every scheduled time up to this one has been run or skipped
    owed: tuple[Job, ...] = ()  # what did not finish
    attempts: int = 0
    retry_at: datetime | None = None  # None when nothing is owed, or the retries are used up
    failure: str = ""
    discovered_at: datetime | None = None  # a discovery's run does not name its list
    fault: str = ""  # what is wrong with the list's file, once the reader has been told


def load_schedule_state(db: Database, watchlist: str) -> ScheduleState:
    row = db.execute("select body from schedules where watchlist = ?", [watchlist]).fetchone()
    return decode(ScheduleState, row[0]) if row else ScheduleState()


def save_schedule_state(db: Database, watchlist: str, state: ScheduleState) -> None:
    db.execute("insert or replace into schedules values (?, ?)", [watchlist, encode(state)])
