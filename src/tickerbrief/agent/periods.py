"""Days and spans as people write them: "March 26", "last week", "since Monday", "2026-03-01 to 2026-03-18"."""

import re
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from typing import Annotated
from zoneinfo import ZoneInfo

import numpy as np
from pydantic import Field

from tickerbrief.analysis.series import months_before
from tickerbrief.domain import figures
from tickerbrief.domain.errors import InputError, quoted
from tickerbrief.sources import calendars
from tickerbrief.text.patterns import any_of, pattern
from tickerbrief.text.words import NUMBER_WORDS

# No example is given, since a small model copies it.
PeriodText = Annotated[str, Field(description="A day or a span, in the question's own words.", max_length=80)]

_EXCHANGE, _ZONE = "NYQ", "America/New_York"
_ONE_DAY = timedelta(days=1)
_MONTHS_IN = {"month": 1, "quarter": 3, "year": 12}
_COUNTS = NUMBER_WORDS | {"a": 1, "couple": 2, "few": 3, "several": 4}
_MOST_DAYS_AS_SESSIONS = 10  # "the last five days" are sessions, and "the last 30 days" are not
_YEARS_BACK = 50
_HINT = "Write it like: March 26, last week, since 2026-03-18, or the past 3 months."

# dateparser reads each date. These only find it, since its own search takes "we" for Wednesday and "may" for May.
_MONTH = (
    "(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|(nov|dec)(ember)?)"
)
_WEEKDAY = "(mon|tues|wednes|thurs|fri|satur|sun)day"
_YEAR, _NTH = r"(19|20)\d\d(?![%\d])", r"\d\d?(st|nd|rd|th)?(?![%\d]|\.\d)"
_COUNT = rf"(\d{{1,3}}|{any_of(NUMBER_WORDS)}|(a )?(couple( of)?|few)|several|a)"
_UNIT = "((trading )?day|session|week|fortnight|month|quarter|year)"
_DAY = (
    rf"(\d{{4}}-\d\d-\d\d|({_WEEKDAY},? )?({_MONTH}\.? (the )?{_NTH}|(the )?{_NTH}( of)? {_MONTH})(,? {_YEAR})?"
    rf"|\d\d?/\d\d?/(\d\d){{1,2}}|(1[0-2]|0?\d)/[0-3]?\d|((last|this|next) )?{_WEEKDAY}|the \d\d?(st|nd|rd|th)"
    rf"|(the day before )?yesterday|today|tomorrow|this morning|last night|{_COUNT} {_UNIT}s? ago)"
)
_CALENDAR = (
    rf"((this|(?<!the )last|next) (week|month|quarter|year)|((week|month|quarter|year)_to_date|[mqy]td)"
    rf"|the week of {_DAY}|(last )?(?!may|mar\b){_MONTH}(,? {_YEAR})?|may {_YEAR}|(?<=\bin )may|(?<=since )may"
    rf"|(?<=during )may|(?<=of )may|^may$|q[1-4]( {_YEAR})?|((?<=\bin )|(?<=since )|(?<=of )|(?<=for )|^){_YEAR})"
)
_ROLLING = (
    rf"((the |this )?(last|past|previous|next|coming)( {_COUNT})? {_UNIT}s?"
    rf"|((?<=\bin )|(?<=over )|(?<=for )|^){_COUNT} {_UNIT}s?(?!_(moving|average|high|low|range))"
    rf"|{_COUNT}_{_UNIT}((?=_(performance|returns?|gains?|loss|moves?)\b)|$))"
)
_NUMBERED = rf"(the )?(first|second|third|fourth) quarter( of)?( {_YEAR})?"
_PART = rf"(the (start|beginning|end|middle)|(the )?(first|second|third|last)( {_COUNT})? (days?|weeks?|half)) of "
_PART += "|(early|mid|late)_"
_POINT = rf"({_PART})?({_NUMBERED}|{_DAY}|{_CALENDAR}|(?<=of )the (week|month|quarter|year))"
_UNTIL = "(to|and|until|till|through|-|–)"
_PERIOD = pattern(rf"(from |between |since )?{_POINT} {_UNTIL} {_POINT}|(since |from )?{_POINT}|{_ROLLING}")
_A_DAY, _A_POINT, _A_ROLLING_SPAN = pattern(_DAY), pattern(_POINT), pattern(_ROLLING)
_A_PART, _A_NUMBERED = re.compile(_PART.replace("_", "[ -]")), pattern(_NUMBERED)
_ORDINALS = ("first", "second", "third", "fourth")
_COUNTED = re.compile(r"(?:(\w+)[ -](?:of )?)?(trading day|day|session|week|fortnight|month|quarter|year)s?\b")


@dataclass(frozen=True, slots=True)
class Period:
    """Calendar days, with both ends included."""

    first: date
    last: date
    base: date  # a change runs from this day's close: "since March 18" leaves out that day's move, but not its news

    @property
    def is_a_day(self) -> bool:
        return self.first == self.last

    def __contains__(self, day: date) -> bool:
        return self.first <= day <= self.last

    def __str__(self) -> str:
        return span_in_words(self.first, self.last)


def span_in_words(first: date, last: date) -> str:
    """Return "on Thu 26 Mar 2026", or "from Mon 13 Apr to Fri 17 Apr 2026"."""
    end = figures.day(last, year=True)
    return f"on {end}" if first == last else f"from {figures.day(first, year=first.year != last.year)} to {end}"


def days_from(first: date, last: date) -> Period:
    return Period(first, last, first - _ONE_DAY)


def market_day(moment: datetime) -> date:
    """Return the date in New York, by which questions and stories are dated."""
    return moment.astimezone(ZoneInfo(_ZONE)).date()


def find_periods(question: str) -> list[re.Match[str]]:
    """Return the words of each day or span that a question names."""
    return list(_PERIOD.finditer(question))


def past_period(text: str, now: datetime) -> Period:
    """Return the period, cut at today. Raises InputError if it cannot be read or has not begun."""
    period, today = read_period(text, now), market_day(now)
    if period.first > today:
        raise InputError(f"{figures.day(period.first, year=True)} has not come yet.")
    return replace(period, last=min(period.last, today))


def read_period(text: str, now: datetime, *, ahead: bool = False) -> Period:
    """Return the period. A date with no year is the last such, or with `ahead` the next. Raises InputError."""
    words = " ".join(text.lower().split())
    found = _PERIOD.search(words)
    if not found or re.search(r"\d", words[: found.start()] + words[found.end() :]):
        raise InputError(f"{quoted(text)} is not a day or a span.", _HINT)
    calendar = _Calendar(market_day(now), calendars.last_session(_EXCHANGE, _ZONE, now), ahead)
    period = calendar.period(words, found)
    if period.first > period.last and period.first <= calendar.today:
        raise InputError(f"{quoted(text)} ends before it begins.", _HINT)
    return period


@dataclass(frozen=True, slots=True)
class _Calendar:
    today: date
    session: date  # the last completed one, from which a rolling span is counted back
    ahead: bool

    def period(self, words: str, found: re.Match[str]) -> Period:
        points = [each[0] for each in _A_POINT.finditer(words, found.start(), found.end())]
        if not points or (_A_ROLLING_SPAN.fullmatch(found[0]) and points != [found[0]]):
            return self._rolling(found[0])
        if len(points) == 1 and not found[0].startswith(("since", "from")):
            return self._point(points[0])
        end = self._point(points[1]).last if len(points) > 1 else self.today
        start = self._point(points[0])
        if start.first > end and len(points) > 1:  # "from March 1 2025 to ..." is as written; "from May to June" is not
            start = replace(self, today=end, ahead=False)._point(points[0])
        if points[0].startswith("the end of"):
            start = days_from(start.last, start.last)
        # From a day's close, unless no session has followed it.
        from_its_close = start.is_a_day and start.last < min(end, self.session) and "start of" not in points[0]
        return Period(start.first, end, start.last if from_its_close else start.base)

    def _point(self, words: str) -> Period:
        if part := _A_PART.match(words):
            return _part_of(self._point(re.sub(r"^the (?=\w+$)", "this ", words[part.end() :])), part[0])
        if numbered := re.match(r"(?:the )?(\w+) quarter(?: of)?", words) if _A_NUMBERED.match(words) else None:
            words = f"q{_ORDINALS.index(numbered[1]) + 1}{words[numbered.end() :]}"
        if words.startswith("the week of "):
            return _whole("week", self._day(words.removeprefix("the week of ")))
        if _A_DAY.fullmatch(words):
            return days_from(day := self._day(words), day)
        if quarter := re.fullmatch(r"q(\d)(?: (\d+))?", words):
            start = date(int(quarter[2] or self.today.year), 3 * int(quarter[1]) - 2, 1)
            return _whole("quarter", start if quarter[2] or start <= self.today else _months_back(start, 12))
        if words.isdigit():
            return _whole("year", date(int(words), 1, 1))
        units = {"mtd": "month", "qtd": "quarter", "ytd": "year"}
        if unit := units.get(words) or next(iter(re.findall("week|month|quarter|year", words)), ""):
            this = _whole(unit, self.today)
            days = {"last": this.base, "next": this.last + _ONE_DAY}
            return _whole(unit, days.get(words[:4], self.today))
        return _whole("month", self._parsed(words.removeprefix("last "), "month"))

    def _day(self, words: str) -> date:
        if words.endswith(" ago"):
            return self._back(self.today, words, as_sessions=False)
        weekday = re.fullmatch(r"(?:(last|this|next) )?(\w+day)", words)
        if weekday and weekday[2] not in ("today", "yesterday"):
            if weekday[2] == f"{self.today:%A}".lower() and weekday[1] in (None, "this"):
                return self.today if self.ahead or self.session == self.today else self.today - 7 * _ONE_DAY
            ahead = {"last": False, "next": True}.get(weekday[1], self.ahead)
            day = replace(self, ahead=ahead)._parsed(weekday[2], "day")
            # Nobody calls yesterday "last Thursday".
            return day - 7 * _ONE_DAY if weekday[1] == "last" and day == self.today - _ONE_DAY else day
        plain = {"this morning": "today", "last night": "yesterday", "the day before yesterday": "2 days ago"}
        return self._parsed(plain.get(words) or re.sub(r"^\w+day,? ", "", words), "day")

    def _parsed(self, words: str, precision: str) -> date:
        from dateparser import DateDataParser

        settings = {
            "RELATIVE_BASE": datetime.combine(self.today, time() if self.ahead else time.max),
            "PREFER_DATES_FROM": "future" if self.ahead else "past",
            "PREFER_DAY_OF_MONTH": "first",
        }
        found = DateDataParser(languages=["en"], settings=settings).get_date_data(words)
        day: date | None = found.date_obj.date() if found.date_obj and found.period == precision else None
        is_swapped = "-" in words and words != str(day)  # it takes 2026-13-01 for a day in January
        if not day or is_swapped or abs(day.year - self.today.year) > _YEARS_BACK:
            raise InputError(f"{quoted(words)} is not a date.", _HINT)
        return day

    def _rolling(self, words: str) -> Period:
        if re.search("next|coming", words) or (self.ahead and not re.search("last|past|previous", words)):
            return days_from(self.today, self.today + (self.today - self._back(self.today, words, as_sessions=False)))
        base = self._back(self.session, words, as_sessions=True)
        return Period(base + _ONE_DAY, self.today, base)

    def _back(self, day: date, words: str, *, as_sessions: bool) -> date:
        counted = _COUNTED.search(words)
        assert counted
        count, unit = _count_in(counted), counted[2]
        if unit in _MONTHS_IN:
            return _months_back(day, min(count * _MONTHS_IN[unit], 12 * _YEARS_BACK))
        if unit in ("session", "trading day") or (unit == "day" and as_sessions and count <= _MOST_DAYS_AS_SESSIONS):
            return calendars.sessions_between(_EXCHANGE, day - (2 * count + 10) * _ONE_DAY, day)[-count - 1]
        return day - count * {"day": 1, "week": 7, "fortnight": 14}[unit] * _ONE_DAY


def _part_of(whole: Period, part: str) -> Period:
    """Return the part of a period that words such as "the first week of" name. Its start stands for all of it."""
    length, words = (whole.last - whole.first).days + 1, re.findall(r"\w+", part.removeprefix("the "))
    if words[0] in ("start", "beginning"):
        return whole
    if counted := _COUNTED.search(part):
        size = _count_in(counted) * (7 if counted[2] == "week" else 1)
    else:
        size = 5 if words[0] == "end" else -(-length // (2 if "half" in words else 3))
    if words[0] in ("last", "late", "end"):
        return days_from(max(whole.first, whole.last - (size - 1) * _ONE_DAY), whole.last)
    place = {"second": 1, "mid": 1, "middle": 1, "third": 2}.get(words[0], 0)
    first = min(whole.first + place * size * _ONE_DAY, whole.last)
    return days_from(first, min(first + (size - 1) * _ONE_DAY, whole.last))


def _count_in(counted: re.Match[str]) -> int:
    number = counted[1] or ""
    return int(number) if number.isdigit() else _COUNTS.get(number, 3 if counted[0].endswith("s") else 1)


def _whole(unit: str, day: date) -> Period:
    """Return the week, month, quarter or year that a day is in."""
    if unit == "week":
        return days_from(monday := day - day.weekday() * _ONE_DAY, monday + 6 * _ONE_DAY)
    first = date(day.year, day.month - (day.month - 1) % _MONTHS_IN[unit], 1)
    return days_from(first, _months_back(first, -_MONTHS_IN[unit]) - _ONE_DAY)


def _months_back(day: date, months: int) -> date:
    earlier: date = months_before(np.array([day], "datetime64[D]"), months)[0].item()
    return earlier
