"""The reader's own prices: a folder with a `SYMBOL.csv` for each ticker."""

import csv
import io
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path

import numpy as np

from tickerbrief.domain.bars import Bars
from tickerbrief.domain.errors import InputError

_LARGEST_FILE = 5_000_000
_LINES_ABOVE_THE_HEADER = 20
_HEADINGS = {
    "date": ("date", "datetime", "day", "time", "timestamp"),
    "close": ("close", "closelast", "closeprice", "closingprice", "last", "price"),
    "open": ("open", "openprice"),
    "high": ("high", "highprice"),
    "low": ("low", "lowprice"),
    "adj_close": ("adjclose", "adjustedclose"),
    "volume": ("volume",),
    "dividend": ("dividends", "dividend"),
    "split": ("stocksplits", "split"),
    "currency": ("currency",),
}
_DATE_SPELLINGS = (
    *("%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%Y%m%d", "%d.%m.%Y", "%d.%m.%y"),
    *("%d %b %Y", "%d %B %Y", "%d-%b-%Y", "%d-%b-%y", "%b %d, %Y", "%B %d, %Y", "%b %d %Y"),
)
_DAY_OR_MONTH_FIRST = (("%d/%m/%Y", "%d/%m/%y", "%d-%m-%Y"), ("%m/%d/%Y", "%m/%d/%y", "%m-%d-%Y"))
_TIME_OF_DAY = re.compile(r"[T ]\s*\d{1,2}:\d{2}.*")
_EMPTY = ("", "-", "null", "nan", "n/a")

_Rows = list[tuple[int, dict[str, str]]]  # each with its line number


@dataclass(frozen=True, slots=True)
class PriceFile:
    bars: Bars  # unchecked, like a chart's
    currency: str


def price_files(folder: Path | None) -> Mapping[str, Path]:
    """By symbol. Names are looked up, never built, so that no symbol can lead outside the folder."""
    if not folder or not folder.is_dir():
        return {}
    return {path.stem.upper(): path for path in sorted(folder.iterdir()) if path.suffix.lower() == ".csv"}


def read_prices(path: Path) -> PriceFile:
    rows = _rows(path)
    days = _days(path, rows)
    figures = [name for name in _HEADINGS if name not in ("date", "currency")]
    decimal_comma = _has_decimal_commas(path, [cells.get(name, "") for _, cells in rows for name in figures])
    by_day: dict[date, list[float]] = {}
    for day, (line, cells) in zip(days, rows, strict=True):
        values = [_number(cells.get(name, ""), decimal_comma, path, line) for name in figures]
        if not np.array_equal(by_day.setdefault(day, values), values, equal_nan=True):
            raise InputError(f"{day} is there twice, with different figures.", "Keep one.", file=path.name, line=line)
    ordered = sorted(by_day)
    columns = dict(zip(figures, np.array([by_day[day] for day in ordered]).T, strict=True))
    bars = Bars(np.array(ordered, "datetime64[D]"), provisional=np.zeros(len(ordered), bool), version=None, **columns)
    return PriceFile(bars, rows[0][1].get("currency", ""))


def _rows(path: Path) -> _Rows:
    try:
        if path.stat().st_size > _LARGEST_FILE:
            raise InputError("It is larger than 5 MB.", "Keep only daily prices in it.", file=path.name)
        text = path.read_text(encoding="utf-8-sig")
        found = next(filter(None, (_table(path, text, separator) for separator in ",;\t|")), None)
    except (OSError, UnicodeDecodeError, csv.Error) as error:
        raise InputError("It cannot be read as text.", "Save it as CSV in UTF-8.", file=path.name) from error
    if not found:
        raise InputError("It has no rows under a Date and a Close heading.", "Add those two columns.", file=path.name)
    return found


def _table(path: Path, text: str, separator: str) -> _Rows:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    for header in reader:
        headings = [re.sub("[^a-z]", "", cell.lower()) for cell in header]
        columns = {
            name: headings.index(heading)
            for name, spellings in _HEADINGS.items()
            for heading in reversed(spellings)
            if heading in headings
        }
        if "date" in columns and "close" in columns:
            rows = [(reader.line_num, [cell.strip() for cell in row]) for row in reader]
            if line := next((line for line, row in rows if any(row[len(header) :])), None):
                mend = "Put quotes around a figure that has a comma in it."
                raise InputError("It has more cells than headings.", mend, file=path.name, line=line)
            return [
                (line, {name: row[index] for name, index in columns.items() if index < len(row)})
                for line, row in rows
                if re.search(r"\d", "".join(row[columns["date"] :][:1]))  # not an empty row, a total or a note
            ]
        if reader.line_num > _LINES_ABOVE_THE_HEADER:
            break
    return []


def _days(path: Path, rows: _Rows) -> list[date]:
    """One order must fit every row, which is what tells 03/04 in March from 03/04 in April."""
    texts = [_TIME_OF_DAY.sub("", cells.get("date", "")) for _, cells in rows]
    readings = [_read_days(texts, [*_DATE_SPELLINGS, *order]) for order in _DAY_OR_MONTH_FIRST]
    best = max(readings, key=len)
    mend = "Write every date as 2026-02-26."
    if len(best) < len(rows):
        raise InputError(
            f"Cannot read the date {texts[len(best)][:40]!r}.", mend, file=path.name, line=rows[len(best)][0]
        )
    if any(len(other) == len(best) and other != best for other in readings):
        raise InputError("Its dates could be day first or month first.", mend, file=path.name)
    return best


def _read_days(texts: list[str], spellings: list[str]) -> list[date]:
    """Up to the first that fits no spelling."""
    days = []
    for text in texts:
        if not (day := _day(text, spellings)):
            break
        days.append(day)
    return days


def _day(text: str, spellings: list[str]) -> date | None:
    for place, spelling in enumerate(spellings):
        with suppress(ValueError):
            day = datetime.strptime(text, spelling).date()  # noqa: DTZ007
            spellings.insert(0, spellings.pop(place))  # the next row is likely spelt the same, and a miss is slow
            return day
    return None


def _has_decimal_commas(path: Path, cells: list[str]) -> bool:
    """1,234 alone could be either, so the mark is settled by the figures that can be read only one way."""
    comma = any(re.search(r",(\d{1,2}|\d{4,})$|\.\d{3},|\b0,\d|\.\d{3}\.", cell) for cell in cells)
    point = any(re.search(r"\.(\d{1,2}|\d{4,})$|,\d{3}\.|\b0\.\d|,\d{3},", cell) for cell in cells)
    if comma and point:
        raise InputError("It mixes decimal points and decimal commas.", "Use one of them.", file=path.name)
    if not comma and not point and any("," in cell for cell in cells):
        raise InputError("Its commas could mark decimals or thousands.", "Write 1234.50.", file=path.name)
    return comma


def _number(text: str, decimal_comma: bool, path: Path, line: int) -> float:
    if text.lower() in _EMPTY or text.startswith("#"):  # a spreadsheet's #N/A
        return np.nan
    digits = re.sub(r"[\s'$€£¥]", "", text)
    try:
        return float(digits.replace(".", "").replace(",", ".") if decimal_comma else digits.replace(",", ""))
    except ValueError:
        raise InputError(f"{text[:40]!r} is not a number.", "Correct it.", file=path.name, line=line) from None
