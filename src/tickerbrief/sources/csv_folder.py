"""The reader's own prices: a folder with a `SYMBOL.csv` for each ticker."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from itertools import islice
from pathlib import Path

import numpy as np

from tickerbrief.domain.bars import Bars
from tickerbrief.domain.errors import InputError, located, quoted
from tickerbrief.text.notation import BLANKS, SEPARATORS, Notation, csv_rows, day_orders, decimal_marks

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

_Rows = list[tuple[int, dict[str, str]]]  # each with its line number, and without its blank cells


@dataclass(frozen=True, slots=True)
class PriceFile:
    bars: Bars  # unchecked, like a chart's
    currency: str


def price_files(folder: Path | None) -> Mapping[str, Path]:
    """Return the files by symbol. Names are looked up, never built, so that no symbol can lead outside the folder."""
    if not folder or not folder.is_dir():
        return {}
    return {path.stem.upper(): path for path in sorted(folder.iterdir()) if path.suffix.lower() == ".csv"}


def read_prices(path: Path) -> PriceFile:
    """Return the file's bars, oldest first. Raise InputError if any cell cannot be read for certain."""
    figures = [name for name in _HEADINGS if name not in ("date", "currency")]
    by_day: dict[date, list[float]] = {}
    with located(path.name):
        rows = _rows(path)
        notation = Notation(_decimal_mark([cells[name] for _, cells in rows for name in figures if name in cells]))
        for day, (line, cells) in zip(_days(rows), rows, strict=True):
            with located(line=line):
                values = [float(notation.number(cells[name])) if name in cells else np.nan for name in figures]
                if by_day.setdefault(day, values) != values:  # in a list, np.nan equals itself
                    raise InputError(f"{day} is there twice, with different figures.", "Keep one.")
    ordered = sorted(by_day)
    columns = dict(zip(figures, np.array([by_day[day] for day in ordered]).T, strict=True))
    bars = Bars(np.array(ordered, "datetime64[D]"), provisional=np.zeros(len(ordered), bool), version=None, **columns)
    return PriceFile(bars, rows[0][1].get("currency", ""))


def _rows(path: Path) -> _Rows:
    try:
        if path.stat().st_size > _LARGEST_FILE:
            raise InputError("It is larger than 5 MB.", "Keep only daily prices in it.")
        text = path.read_text(encoding="utf-8-sig")
    except (OSError, UnicodeDecodeError) as error:
        raise InputError("It cannot be read as text.", "Save it as CSV in UTF-8.") from error
    if found := next(filter(None, (_table(text, separator) for separator in SEPARATORS)), None):
        return found
    raise InputError("It has no rows under a Date and a Close heading.", "Add those two columns.")


def _table(text: str, separator: str) -> _Rows:
    rows = csv_rows(text, separator)
    for _, header in islice(rows, _LINES_ABOVE_THE_HEADER + 1):
        headings = [re.sub("[^a-z]", "", cell.lower()) for cell in header]
        columns = {
            name: headings.index(heading)
            for name, spellings in _HEADINGS.items()
            for heading in reversed(spellings)
            if heading in headings
        }
        if "date" in columns and "close" in columns:
            table = []
            for line, row in rows:
                if any(row[len(header) :]):
                    hint = "Put quotes around a figure that has a comma in it."
                    raise InputError("It has more cells than headings.", hint, line=line)
                cells = {name: row[at] for name, at in columns.items() if at < len(row) and not _is_blank(row[at])}
                if re.search(r"\d", cells.get("date", "")):  # not a total or a note
                    table.append((line, cells))
            return table
    return []


def _is_blank(cell: str) -> bool:
    return cell.lower() in (*BLANKS, "nan") or cell.startswith("#")  # a spreadsheet's error, or a comment


def _days(rows: _Rows) -> Iterator[date]:
    """One order must fit every row, which is what tells 03/04 in March from 03/04 in April."""
    hint = "Write every date as 2026-02-26."
    day_first = next((order for _, cells in rows for order in day_orders(cells["date"])), None)
    for line, cells in rows:
        try:
            day = Notation(day_first=day_first).day_within(cells["date"])
        except InputError:
            raise InputError("Its dates could be day first or month first.", hint) from None
        if not day or set(day_orders(cells["date"])) - {day_first}:
            raise InputError(f"Cannot read the date {quoted(cells['date'])}.", hint, line=line)
        yield day


def _decimal_mark(numbers: list[str]) -> str:
    marks = decimal_marks(numbers)
    if len(marks) > 1:
        raise InputError("It mixes decimal points and decimal commas.", "Use one of them.")
    if not marks and any("," in number for number in numbers):
        raise InputError("Its commas could mark decimals or thousands.", "Write 1234.50.")
    return min(marks, default=".")
