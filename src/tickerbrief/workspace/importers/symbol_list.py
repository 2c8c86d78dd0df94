"""Reading any file for the stocks and ETFs that it names. No figure is needed, so none can be in the way."""

from dataclasses import replace
from pathlib import Path

from tickerbrief.domain.errors import located
from tickerbrief.workspace.importers import figures
from tickerbrief.workspace.importers.layouts import Layouts
from tickerbrief.workspace.importers.records import contents_of
from tickerbrief.workspace.importers.rows import Security, SecurityList, Skipped
from tickerbrief.workspace.importers.securities import security_of
from tickerbrief.workspace.importers.sheets import read_sheet
from tickerbrief.workspace.importers.transactions import meaning_of
from tickerbrief.workspace.watchlist_format import check_size


def read_securities(path: Path, layouts: Layouts) -> SecurityList:
    """Return each stock and ETF in the file once, as its rows describe it."""
    lines: dict[Security, int] = {}
    skipped = []
    with located(path):
        sheet = read_sheet(path)
        contents = contents_of(sheet, layouts)
        notation = figures.notation_in(contents, sheet.text, None)
        for record in contents.records:
            security = record.left_out or security_of(record)
            if isinstance(security, str):
                skipped.append(Skipped(record.line, record.text, security))
                continue
            if "price" in record.cells and meaning_of(record, layouts) in ("buy", "sell", None):
                security = replace(security, priced=figures.traded_at(record, notation))
            lines.setdefault(security, record.line)
            check_size(len(lines))
    return SecurityList(lines, tuple(skipped), tuple(layout.name for layout in contents.layouts))
