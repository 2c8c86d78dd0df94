"""Trading sessions by Yahoo's exchange code. Where no calendar covers a day, every weekday counts."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from functools import cache, lru_cache
from importlib.metadata import version
from itertools import islice
from zoneinfo import ZoneInfo

import numpy as np

from tickerbrief.domain.bars import Days
from tickerbrief.domain.market import Outlook
from tickerbrief.sources.exchanges import BY_CODE, NEW_YORK
from tickerbrief.store import answers
from tickerbrief.store.database import Database

_LONGEST_CLOSURE = timedelta(days=21)
_QUOTE_DELAY = timedelta(minutes=20)  # outside New York, Yahoo's prices run this late
_GUESSED_CLOSE = time(18)
_LATE_CLOSES = dict.fromkeys(("CCY", "STU", "MUN", "DUS", "HAM", "BER"), time(22))  # currencies; German regionals


@dataclass(frozen=True, slots=True)
class _Calendar:
    years: tuple[int, ...]  # what was asked for
    first: date  # what it covers
    last: date
    closes: dict[date, datetime]


_NO_CALENDAR = _Calendar((), date.max, date.min, {})
_built: dict[str, _Calendar] = {}
_unsaved: set[str] = set()


def last_session(exchange: str, timezone: str, now: datetime) -> date:
    """Return the latest session whose closing price is out."""
    today = now.astimezone(ZoneInfo(timezone)).date()
    delay = timedelta() if BY_CODE.get(exchange) is NEW_YORK else _QUOTE_DELAY
    days = sessions_between(exchange, today - _LONGEST_CLOSURE, today)
    return next(day for day in reversed(days) if closing_time(exchange, timezone, day) + delay <= now)


def previous_session(exchange: str, day: date) -> date:
    return sessions_between(exchange, day - _LONGEST_CLOSURE, day - timedelta(days=1))[-1]


@lru_cache(maxsize=256)
def sessions_between(exchange: str, first: date, last: date) -> tuple[date, ...]:
    """Return the sessions in a span, both ends included."""
    calendar = _calendar(exchange, first, last)
    days = (first + timedelta(days=offset) for offset in range((last - first).days + 1))
    return tuple(
        day for day in days if (day in calendar.closes if calendar.first <= day <= calendar.last else day.weekday() < 5)
    )


def is_session(exchange: str, day: date) -> bool:
    return bool(sessions_between(exchange, day, day))


@lru_cache(maxsize=64)
def known_sessions(exchange: str, first: date, last: date) -> Days:
    """Return `sessions_between`, without the days that are guesses."""
    closes = _calendar(exchange, first, last).closes
    return np.array([day for day in closes if first <= day <= last], dtype="datetime64[D]")


def closing_time(exchange: str, timezone: str, day: date) -> datetime:
    closes, zone = _calendar(exchange, day, day).closes, ZoneInfo(timezone)
    if day in closes:
        return closes[day]
    latest = (close.astimezone(zone).time() for close in islice(reversed(closes.values()), 10))
    return datetime.combine(day, max(latest, default=_LATE_CLOSES.get(exchange, _GUESSED_CLOSE)), zone)


def outlook(exchange: str, timezone: str, now: datetime) -> Outlook:
    """Return an exchange's next sessions. Today counts if its session has not closed."""
    today = now.astimezone(ZoneInfo(timezone)).date()
    ahead = sessions_between(exchange, today, today + _LONGEST_CLOSURE)
    sessions = tuple(day for day in ahead if closing_time(exchange, timezone, day) > now)[:5]
    days = (today + timedelta(days=offset) for offset in range((sessions[-1] - today).days))
    return Outlook(
        exchange=BY_CODE[exchange].name if exchange in BY_CODE else timezone.rpartition("/")[2].replace("_", " "),
        sessions=sessions,
        closures=tuple(day for day in days if day.weekday() < 5 and day not in ahead),
        guessed=sessions[-1] > _calendar(exchange, today, sessions[-1]).last,
    )


def recall_calendars(db: Database) -> None:
    """Load the stored calendars, since building one takes longer than the rest of a small scan."""
    names = {exchange.calendar for exchange in BY_CODE.values()} - _built.keys()
    _built.update(answers.get(db, _stored_kind(), names, _Calendar))


def remember_calendars(db: Database, now: datetime) -> None:
    built = dict(_built)
    stored = answers.stored_at(db, _stored_kind(), built.keys() - _unsaved)
    if changed := {name: calendar for name, calendar in built.items() if name not in stored}:
        answers.put(db, _stored_kind(), changed, now)
        _unsaved.difference_update(changed)


@cache
def _stored_kind() -> str:
    return f"calendar {version('exchange-calendars')}"  # an upgrade brings new closures


def _calendar(exchange: str, first: date, last: date) -> _Calendar:
    if exchange not in BY_CODE:
        return _NO_CALENDAR
    name = BY_CODE[exchange].calendar
    years = _built.get(name, _NO_CALENDAR).years
    if first.year not in years or last.year not in years:
        # Building is slow whatever the span, so take in all that a scan goes on to ask about.
        wanted = [first.year - 3, last.year + 1, *years]
        _built[name] = _build(name, tuple(range(min(wanted), max(wanted) + 1)))
        _unsaved.add(name)
    return _built[name]


def _build(name: str, years: tuple[int, ...]) -> _Calendar:
    from exchange_calendars import get_calendar

    try:
        first, last = date(years[0], 1, 1), date(years[-1], 12, 31)
        calendar = get_calendar(name, start=first, end=last)
    except ValueError:  # its holidays are not known for all those years; by default it stops where they do
        calendar = get_calendar(name)
        first, last = calendar.default_start().date(), calendar.default_end().date()
    times = (close.astimezone(UTC) for close in calendar.closes.dt.to_pydatetime())
    return _Calendar(years, first, last, dict(zip(calendar.closes.index.date, times, strict=True)))
