"""Separators, numbers and dates as a file writes them. What a cell leaves open, the rest of the file may settle."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from tickerbrief.domain.errors import InputError, quoted

SEPARATORS = ",;\t|"
BLANKS = ("", "-", "--", "---", "n/a", "na", "none", "null", "#n/a")  # a cell with no value, in lower case

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]*\.?"
_YEAR = r"(?P<year>\d{4}|\d\d)(?![\d:])"
_SHORT_DATE = re.compile(rf"(?<![\d./-])(?P<first>\d\d?)(?P<mark>[./-])(?P<second>\d\d?)(?P=mark){_YEAR}")
_PLAIN_DATES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(?<!\d)(?P<year>\d{4})[./-](?P<month>\d\d?)[./-](?P<day>\d\d?)(?!\d)",
        r"^(?P<year>\d{4})(?P<month>\d\d)(?P<day>\d\d)(?!\d)",
        rf"(?<![\d:])(?P<day>\d\d?)(?:st|nd|rd|th|\.)?[ /-]?{_MONTH}[ ,/-]*{_YEAR}",
        rf"\b{_MONTH}[ /-]?(?P<day>\d\d?)(?:st|nd|rd|th)?[ ,/-]+{_YEAR}",
    )
]
_AMERICAN = re.compile(r"\bCUSIP\b|[AP]\.?M\.? E[SD]?T\b", re.IGNORECASE)
_DECORATION = re.compile(r"[\s'’$€£¥₹]|^[A-Z]{2,3}(?=[\s\d$-])|(?<=[\s\d])[A-Z]{3}$")
_EITHER_WAY = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


@dataclass(frozen=True, slots=True)
class Notation:
    """One file's decimal mark and order of day and month. With neither, it reads what can only mean one thing."""

    decimal_mark: str = ""
    day_first: bool | None = None
    order_hint: str = "Write it year first, as 2026-02-27."  # for a date that could be two

    def number(self, text: str) -> Decimal:
        """Return the number, without its currency. Raise InputError if it is none, or could be two."""
        digits, negative = _bare(text)
        mark = _mark_in(digits) or self.decimal_mark
        if _EITHER_WAY.fullmatch(digits) and not mark:
            whole = re.sub("[.,]", "", digits)
            hint = f"Write it as {whole} or as {digits.replace(',', '.')}0."
            raise InputError(f"{quoted(text)} could be thousands or a decimal.", hint)
        point, group = (",", r"\.") if mark == "," else (r"\.", ",")
        if not re.fullmatch(
            rf"(?=.?\d)(\d*|\d{{1,3}}({group}\d{{2,3}})*{group}\d{{3}})({point}\d*)?([eE][-+]?\d\d?)?", digits
        ):
            raise InputError(f"{quoted(text)} is not a number.", "Write it as 1234.50.")
        value = Decimal(re.sub(group, "", digits).replace(",", "."))
        return -value if negative else value

    def day(self, text: str) -> date:
        """Return the date in a cell. Raise InputError if it has none, or it could be two."""
        if found := self.day_within(text):
            return found
        raise InputError(f"{quoted(text)} is not a date.", "Write it as 2026-02-27.")

    def day_within(self, text: str) -> date | None:
        """Return the first date in the text, or None. Raise InputError if it could be two."""
        if found := _SHORT_DATE.search(text):
            first, second = int(found["first"]), int(found["second"])
            day_first = next(iter(_orders(found)), self.day_first)
            if day_first is None and first != second:
                cause = f"In {found[0]!r} either number could be the month, and no other date settles it."
                raise InputError(cause, self.order_hint)
            return _date(found["year"], *((second, first) if day_first else (first, second)))
        for pattern in _PLAIN_DATES:
            if found := pattern.search(text):
                month = found["month"].lower()
                return _date(
                    found["year"], _MONTHS.index(month) + 1 if month in _MONTHS else int(month), int(found["day"])
                )
        return None


def csv_rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Yield the line number and the stripped cells of each row that holds something."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for row in reader:
            if any(cells := [cell.strip() for cell in row]):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"The row cannot be read ({error}).", "Look for an unclosed quote.", line=line) from None


def decimal_marks(numbers: Iterable[str]) -> set[str]:
    """Return the decimal marks that these numbers prove. 1,234 proves none."""
    return {_mark_in(_bare(number)[0]) for number in numbers} - {""}


def day_orders(text: str) -> list[bool]:
    """Return whether the day comes first, for each date in the text that proves it."""
    return [order for found in _SHORT_DATE.finditer(text) for order in _orders(found)]


def is_two_way(text: str) -> bool:
    """Return whether the text has a date in which either number could be the month."""
    return any(not _orders(found) and found["first"] != found["second"] for found in _SHORT_DATE.finditer(text))


def notation_of(text: str, numbers: Iterable[str], separator: str) -> Notation:
    """Return what a file's text and its numbers settle between them."""
    marks = decimal_marks(numbers)
    if not marks and separator in (",", ""):  # those who write decimal commas part their cells with something else
        marks = {"."}
    orders = set(day_orders(text))
    if not orders and _AMERICAN.search(text):
        orders = {False}
    return Notation(marks.pop() if len(marks) == 1 else "", orders.pop() if len(orders) == 1 else None)


def _bare(text: str) -> tuple[str, bool]:
    """The digits without currency or sign, and whether they were -3, 3- or (3)."""
    bare = _DECORATION.sub("", unicodedata.normalize("NFKC", text)).replace("−", "-")
    signed = re.fullmatch(r"-(.*)|(.*)-|\((.*)\)", bare)
    return (signed[signed.lastindex or 0], True) if signed else (bare.removeprefix("+"), False)


def _mark_in(digits: str) -> str:
    """The decimal mark, if these digits prove it."""
    marks: list[str] = re.findall("[.,]", digits)
    if not marks or _EITHER_WAY.fullmatch(digits):
        return ""
    return {",": ".", ".": ","}[marks[-1]] if marks.count(marks[-1]) > 1 else marks[-1]


def _orders(found: re.Match[str]) -> list[bool]:
    """Whether the day comes first, if this date proves it. Nobody who puts the month first writes dots."""
    if int(found["second"]) > 12:
        return [False]
    return [True] if int(found["first"]) > 12 or found["mark"] == "." else []


def _date(year: str, month: int, day: int) -> date | None:
    with suppress(ValueError):
        return date(int(year) + (0 if len(year) == 4 else 1900 if int(year) > 68 else 2000), month, day)
    return None
