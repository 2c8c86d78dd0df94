"""Cron lines with cron's own meaning, which APScheduler's differs from in its weekdays and at changes of the clocks."""

import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from tickerbrief.domain.errors import InputError, quoted

_DAYS = ("sun", "mon", "tue", "wed", "thu", "fri", "sat")
_EXAMPLE = 'Give minute, hour, day, month and weekday: "30 7 * * mon-fri" is 07:30 on weekdays.'
_LONGEST_WAIT = timedelta(days=366 * 8)  # from one 29 February to the next


def check_cron(line: str) -> None:
    next_time(line, "UTC", datetime(2000, 1, 1, tzinfo=UTC))


def daily_cron(time: str) -> str:
    """Return the cron line for a time on weekdays, typed as 07:30, 7.30, 7 or 6:15 pm."""
    found = re.fullmatch(r"([01]?[0-9]|2[0-3])(?:[:.h]([0-5][0-9]))? ?(?:([ap])\.?m\.?)?", time.strip().lower())
    if not found or (found[3] and not 1 <= int(found[1]) <= 12):
        raise InputError(f"{quoted(time)} is not a time of day.", "Write it like 07:30.")
    hour = int(found[1]) % 12 + 12 * (found[3] == "p") if found[3] else int(found[1])
    return f"{int(found[2] or 0)} {hour} * * mon-fri"


def daily_time(line: str) -> str:
    """Return the time as 07:30 if the line means one time on weekdays, and otherwise nothing."""
    found = re.fullmatch(r"(\d+) (\d+) \* \* (?:mon-fri|1-5)", line.lower())
    return f"{int(found[2]):02}:{int(found[1]):02}" if found else ""


def next_time(line: str, timezone: str, after: datetime) -> datetime:
    """Return the first time after `after`. One that the clocks repeat counts once; one they skip is an hour late."""
    zone = ZoneInfo(timezone)
    wall = after.astimezone(zone).replace(tzinfo=UTC)
    while True:
        wall = _next_on_the_wall(line, wall)
        moment = wall.replace(tzinfo=zone, fold=0).astimezone(UTC)
        if moment > after:
            return moment.astimezone(zone)


def _next_on_the_wall(line: str, after: datetime) -> datetime:
    """Clock-face times stand in as UTC, which has no changes to trip over."""
    from apscheduler.triggers.cron import CronTrigger

    if len(fields := line.lower().split()) != 5 or len(line) > 200:
        raise InputError(f"The schedule {quoted(line)} is not a cron line of five fields.", _EXAMPLE)
    minute, hour, day, month, weekday = fields
    common = {"minute": minute, "hour": hour, "month": month, "timezone": UTC, "end_date": after + _LONGEST_WAIT}
    try:
        days = {"day": day, "day_of_week": _weekdays(weekday)}
        # When a line names both a day of the month and a weekday, cron takes either.
        choices = [days] if "*" in (day[0], weekday[0]) else [{name: value} for name, value in days.items()]
        triggers = [CronTrigger(**common, **choice) for choice in choices]
    except ValueError as error:
        raise InputError(f"The schedule {quoted(line)} is not a cron line ({error}).", _EXAMPLE) from None
    start = after + timedelta(seconds=1)
    times: list[datetime] = [time for trigger in triggers if (time := trigger.get_next_fire_time(None, start))]
    if not times:
        raise InputError(f"The schedule {quoted(line)} never comes round.", "Check its day against its month.")
    return min(times)


def _weekdays(field: str) -> str:
    """Return the weekdays as names, since APScheduler counts from Monday."""
    chosen: set[str] = set()
    for part in field.split(","):
        if not (found := re.fullmatch(r"(\w+)(?:-(\w+))?(?:/([1-7]))?", re.sub(r"^\*", "0-6", part))):
            raise ValueError(f"{part!r} is not a weekday")
        first = _day_number(found[1])
        last = _day_number(found[2]) if found[2] else 7 if found[3] else first
        span = range(first, last + (1 if last >= first else 8), int(found[3] or 1))
        chosen |= {_DAYS[number % 7] for number in span}
    return ",".join(sorted(chosen))


def _day_number(name: str) -> int:
    if name in _DAYS:
        return _DAYS.index(name)
    if re.fullmatch("[0-7]", name):
        return int(name)
    raise ValueError(f"{name!r} is not a weekday: use 0 to 7, or sun to sat")
