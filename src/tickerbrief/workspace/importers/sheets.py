"""A text file or a workbook as rows of text."""

import io
import unicodedata
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from itertools import islice
from pathlib import Path

from bs4 import UnicodeDammit

from tickerbrief.domain.errors import InputError
from tickerbrief.text.notation import csv_rows
from tickerbrief.workspace.files import read_bytes

MAX_ROWS = 50_000
_MAX_COLUMNS = 200
_MAX_UNPACKED_MEGABYTES = 100

Line = tuple[int, list[str]]  # a row's number, and its cells


@dataclass(frozen=True, slots=True)
class Sheet:
    """A file's text. A workbook's is parted by tabs, with one sheet after another."""

    text: str
    extension: str

    def rows(self, separator: str) -> Iterator[Line]:
        """Yield the rows that hold something. Raise InputError at a quote that never closes."""
        unbalanced = self.text.count('"') % 2
        for line, row in csv_rows(self.text, separator):
            if unbalanced and "\n" in row[-1]:
                raise InputError("A quote opens here and never closes.", "Close it, or remove it.", line=line)
            yield line, [unicodedata.normalize("NFKC", cell).replace("–", "-") for cell in row]


def read_sheet(path: Path) -> Sheet:
    """Return an .xlsx workbook, or text in UTF-8, UTF-16 or Windows-1252. Raise InputError for anything else."""
    data, extension = read_bytes(path), path.suffix.lower()
    if extension == ".xlsx":
        text = "\n".join(islice(_workbook_lines(data), MAX_ROWS + 2))
    else:
        decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup if data else ""
        text = io.StringIO(decoded, newline=None).read()
    if "\0" in text or text.startswith("%PDF"):
        raise InputError("This is neither text nor an .xlsx workbook.", "Save it as CSV or as .xlsx.")
    if text.count("\n") > MAX_ROWS and extension not in (".yaml", ".yml", ".json"):
        raise too_long()
    return Sheet(text, extension)


def too_long() -> InputError:
    return InputError(f"The limit is {MAX_ROWS:,} rows in a file.", "Split it in two.")


def _workbook_lines(data: bytes) -> Iterator[str]:
    from zipfile import BadZipFile, ZipFile

    from openpyxl import load_workbook

    try:
        if sum(part.file_size for part in ZipFile(io.BytesIO(data)).infolist()) > _MAX_UNPACKED_MEGABYTES * 2**20:
            raise InputError(f"Unpacked, the workbook is over {_MAX_UNPACKED_MEGABYTES} MB.", "Split it in two.")
        with warnings.catch_warnings(action="ignore"):  # about styles, which brokers leave out
            workbook = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        for sheet in workbook.worksheets:
            sheet.reset_dimensions()  # brokers state them wrongly
            rows = [row[:_MAX_COLUMNS] for row in islice(sheet.iter_rows(values_only=True), MAX_ROWS + 2)]
            width = max(map(len, rows), default=0)
            yield from ("\t".join(map(_cell_text, (*row, *[None] * (width - len(row))))) for row in rows)
    except (BadZipFile, KeyError, ValueError, SyntaxError, OSError):
        raise InputError("The workbook cannot be opened.", "Save it again, with no password, or as CSV.") from None


def _cell_text(value: object) -> str:
    if isinstance(value, float):
        digits = f"{Decimal(f'{value:.15g}'):f}"
        return f"{digits}0" if digits[-4:-3] == "." else digits  # 1.234 could be read as thousands
    text = value.isoformat() if isinstance(value, date) else "" if value is None else str(value)
    return " ".join(text.replace('"', "'").split())
