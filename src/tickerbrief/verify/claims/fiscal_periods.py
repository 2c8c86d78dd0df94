"""What prose calls a company's quarters and years, and which reported periods it may mean."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Literal

from tickerbrief.domain.financials import Financials, Period

Kind = Literal["quarter", "year", "trailing", "year_before", "quarter_before"]

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "final": 4}
_MONTH = rf"(?:{'|'.join(_MONTHS)})(?:[a-z]*(?:ary|ch|il|ust|ber)|[eyt])?\b\.?"
_YEAR = r"(?:(?:fiscal|financial|calendar|full)[ -](?:year[ -])?|fy ?)+(?:20|')?\d\d|20\d\d"
_ENDED = (
    rf",? (?:that |which )?(?:ended|ending|to|through) (?:in |on |last )?(?:\d\d? )?{_MONTH}(?: \d\d?\b)?(?:,? 20\d\d)?"
)
_LATEST = r"(?:latest|last|most[ -]recent(?:ly)?|past)(?: reported| completed| full)?"
_QUARTER = rf"(?:{'|'.join(_ORDINALS)}|{_MONTH}(?: 20\d\d)?|holiday)[ -](?:fiscal[ -])?quarter|f?q[1-4]|[1-4]q"
_OF_YEAR = rf",? (?:of )?(?:{_YEAR})|(?<=q)\d\d| ?fy\d\d| ?'\d\d"
_NAMES: dict[Kind, str] = {
    "year_before": r"(?:a|one) year (?:earlier|ago|before)|year[ -](?:over|on)[ -]year|yoy|y/y|the year before"
    r"|(?:year[ -](?:ago|earlier)|(?:prior|previous)[ -](?:fiscal )?year(?:'s)?)(?: quarter| period)?"
    r"|same (?:quarter|period) (?:a year (?:earlier|ago)|(?:of )?(?:last|the (?:prior|previous)) year)",
    "quarter_before": r"sequential(?:ly)?|quarter[ -](?:over|on)[ -]quarter|qoq|(?:prior|previous|preceding) quarter",
    "trailing": r"(?:trailing|last|past)[ -](?:(?:twelve|12)[ -]months?|four quarters)|trailing|ttm",
    "quarter": rf"(?:(?:{_YEAR})(?:'s)? |fiscal[ -])?(?:{_QUARTER})(?:{_OF_YEAR})?(?:{_ENDED})?"
    rf"|(?:{_LATEST} (?:fiscal )?quarter|quarter(?:ly)?|(?<=the )period)(?:{_ENDED})?|three months{_ENDED}",
    "year": rf"(?:{_YEAR}|(?:{_LATEST} )?(?:fiscal|financial|full)[ -]year|annual"
    rf"|(?:last|the) year(?![ -](?:ago|earlier|to[ -]date)))(?:{_ENDED})?",
}
_NAME = re.compile("|".join(rf"(?<![\w$.])(?P<{kind}>{name})(?!\w)" for kind, name in _NAMES.items()))
_SLACK = timedelta(10)  # a year of whole weeks may end a few days into the next month


@dataclass(frozen=True, slots=True)
class NamedPeriod:
    """A period as it was named. What was not said is zero, and then the latest is meant."""

    kind: Kind
    quarter: int = 0
    year: int = 0
    month: int = 0  # in which it ended
    basis: str = ""  # "fiscal" or "calendar"
    is_vague: bool = False  # "the quarter" is the one that was named before


def named_periods(text: str) -> Iterator[tuple[range, NamedPeriod]]:
    """Yield the span of each period that a lower-case text names, with what it says."""
    for found in _NAME.finditer(text):
        said, kind = found[0], next(kind for kind in _NAMES if found[kind])
        number = re.search(r"q([1-4])|([1-4])q", said)
        quarter = int(number[1] or number[2]) if number else next((n for o, n in _ORDINALS.items() if o in said), 0)
        years = re.search(r"(?:20|fy ?|'|fiscal |\dq)(\d\d)\b", said)
        months = re.search(rf"\b{_MONTH}", said.replace("holiday", "dec"))
        year, month = 2000 + int(years[1]) if years else 0, month_named(months[0]) if months else 0
        basis = "calendar" if "calendar" in said else "fiscal" if re.search("fiscal|financial|f[yq]", said) else ""
        is_vague = not (quarter or year or month or re.match(_LATEST, said))
        yield range(*found.span()), NamedPeriod(kind, quarter, year, month, basis, is_vague)


def month_named(word: str) -> int:
    """Return the number of the month that a lower-case word names, or zero."""
    return _MONTHS.index(word[:3]) + 1 if re.fullmatch(_MONTH, word) else 0


def periods_meant(named: NamedPeriod, filed: Financials) -> list[Period]:
    """Return each reported period that the name may mean: "Q4 2025" may be the company's or the calendar's."""
    if named.kind == "trailing":
        return _trailing(filed.quarters[-4:])
    last_month = end_month(filed.years[-1]) if filed.years else 0
    readings = {(last_month, 0)} if named.basis != "calendar" and last_month else set()
    if readings and last_month <= 3:
        readings.add((last_month, 1))  # some name such a year by its start
    if named.basis != "fiscal" and (named.kind == "quarter" or named.basis):
        readings.add((12, 0))
    periods = filed.quarters if named.kind == "quarter" else filed.years
    found = ([period for period in periods if _is_named(named, period, *reading)] for reading in sorted(readings))
    return list(dict.fromkeys(each[-1] for each in found if each))


def filed_by(filed: Financials, day: date) -> Financials:
    """Return the accounts without the periods that ended after a day."""
    quarters, years = (tuple(one for one in each if one.end <= day) for each in (filed.quarters, filed.years))
    return replace(filed, quarters=quarters, years=years)


def period_before(period: Period, kind: Kind, filed: Financials) -> list[Period]:
    """Return the period of the same length that ended a year or a quarter earlier, if it was reported."""
    end, length = period.end - timedelta(365 if kind == "year_before" else 91), period.end - period.start
    same_length = (one for one in (*filed.quarters, *filed.years) if abs(one.end - one.start - length).days < 45)
    return [one for one in same_length if abs(one.end - end).days < 30]


def end_month(period: Period) -> int:
    """Return the month that a period is said to end in."""
    return _end(period).month


def _end(period: Period) -> date:
    return period.end - _SLACK


def _is_named(named: NamedPeriod, period: Period, last_month: int, years_back: int) -> bool:
    end = _end(period)
    quarter = round(((end.month - last_month - 1) % 12 + 1) / 3)
    year = end.year + (end.month > last_month) - years_back
    if named.month:
        years = (0, year) if named.basis == "fiscal" else (0, end.year)
        return named.month in (end.month, period.end.month) and named.year in years
    is_whole = named.kind == "quarter" or end.month == last_month
    return is_whole and named.quarter in (0, quarter) and named.year in (0, year)


def _trailing(quarters: tuple[Period, ...]) -> list[Period]:
    if len(quarters) < 4 or (quarters[-1].end - quarters[0].start).days > 380:
        return []
    columns = zip(*((one.revenue, one.net_income, one.eps) for one in quarters), strict=True)
    revenue, net_income, eps = (None if None in column else sum(column) for column in columns)
    return [Period(quarters[0].start, quarters[-1].end, revenue, net_income, eps)]
