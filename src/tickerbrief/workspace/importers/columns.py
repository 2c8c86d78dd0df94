"""Recognising a header, and reading the rows under it by the role of each column."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from tickerbrief.text.notation import BLANKS
from tickerbrief.workspace.importers.currencies import currency_in_cell, currency_in_heading, is_currency
from tickerbrief.workspace.importers.layouts import Layout, Layouts, heading_key

MONEY = ("price", "paid", "last_price", "cost", "unclear_cost", "value", "gain", "amount", "fee")

# A row of data may hold these words too.
_EVERYDAY = {"code", "instrument", "stock", "epic", "market", "fee", "fees", "cost", "security", "total", "commission"}
_FIGURE = re.compile(r"[-+($ ]*\d[\d.,/ )-]*")


@dataclass(frozen=True, slots=True)
class Record:
    """One row of a file, as text by role. A second fee is `fee 2`, and a figure's currency is `ROLE currency`."""

    line: int
    cells: Mapping[str, str]  # only those that hold something
    text: str  # names the row for the reader
    layout: Layout
    table: str = ""  # tells a file's tables apart; empty in a plain list
    overflows: bool = False  # it has more cells than its header
    left_out: str = ""  # why its layout skips it
    by_name: bool = False  # its table has no symbols or ISINs, so a name must do
    in_prose: frozenset[str] = field(default_factory=frozenset)  # roles found within a cell's text


class Header:
    """A table's header, in a layout."""

    def __init__(self, line: int, cells: Sequence[str], layout: Layout) -> None:
        self.line, self.cells, self.layout = line, list(cells), layout
        self._spellings = [
            _spellings(cell or f"after {before}") for before, cell in zip(["", *cells], cells, strict=False)
        ]
        known = _known(layout)
        names = [next((one for one in spellings if one in known), "") for spellings in self._spellings]
        self.roles: dict[str, int] = {}
        for role, wanted in layout.columns.items():
            found = [names.index(name) for name in wanted if name in names]
            for number, position in enumerate(found if role == "fee" else found[:1], 1):
                self.roles[role if number == 1 else f"{role} {number}"] = position
        if "trade_price" in self.roles:  # a price, which also shows that the table is of trades
            self.roles["price"] = self.roles["trade_price"]
        if self.roles.get("name") == self.roles.get("symbol"):
            self.roles.pop("name", None)
        roles = self.roles.keys() | {role for pattern in layout.within.values() for role in pattern.groupindex}
        self._by_name = roles >= {"name", "quantity"} and roles.isdisjoint({"symbol", "isin"})
        self._money = {
            role: (self._currency_columns(at), currency_in_heading(cells[at]))
            for role, at in self.roles.items()
            if role.split()[0] in MONEY
        }
        self._within = [(at, pattern) for names_, pattern in layout.within.items() for at in self._find(names_)]
        self._rules = [(at, rule) for rule in layout.skip for at in self._find(rule.column)]

    @property
    def names_securities(self) -> bool:
        """Whether its rows can be about a stock or ETF, or belong to a layout that says what else they are."""
        return bool(self.layout.header or self._by_name or self.roles.keys() & {"symbol", "isin"})

    def record(self, line: int, row: Sequence[str]) -> Record:
        padded = [*row, *[""] * (len(self.cells) - len(row))]
        cells = {role: padded[at] for role, at in self.roles.items() if _is_filled(role, padded[at])}
        for role, (beside, in_heading) in self._money.items():
            stated = next((padded[at] for at in beside if self._is_currency(at, padded[at])), "")
            if role in cells and (currency := stated or currency_in_cell(cells[role]) or in_heading):
                cells[f"{role} currency"] = currency
        in_prose = {
            role: text
            for at, pattern in self._within
            if (found := pattern.search(padded[at][:500]))
            for role, text in found.groupdict().items()
            if text
        }
        cells |= in_prose
        label = cells.get("symbol") or cells.get("name") or ", ".join(filter(None, row))
        left_out = next((rule.why for at, rule in self._rules if rule.applies_to(padded[at])), "")
        overflows = not self.layout.header and any(row[len(self.cells) :])  # a broker quotes its commas
        filled = {str(role): text for role, text in self.layout.defaults.items()} | cells
        table = f"line {self.line}"
        return Record(line, filled, label, self.layout, table, overflows, left_out, self._by_name, frozenset(in_prose))

    def _is_currency(self, position: int, text: str) -> bool:
        """Under a heading, whatever is there is taken for one, so that a strange one is refused and not ignored."""
        return _is_filled("currency", text) if self.cells[position] else is_currency(text)

    def _find(self, names: Sequence[str]) -> list[int]:
        return [at for at, spellings in enumerate(self._spellings) if not set(spellings).isdisjoint(names)]

    def _currency_columns(self, position: int) -> list[int]:
        """Return where a figure's currency may stand: "Currency (Total)", "Total currency", or unnamed after it."""
        name = self._spellings[position][0]
        return self._find([f"currency{name}", f"{name}currency", f"after{name}"])


def known_layout(row: Sequence[str], layouts: Layouts) -> Layout | None:
    """Return the first layout whose headings are all in the row."""
    if any(map(_FIGURE.fullmatch, row)):
        return None
    names = {name for cell in row for name in _spellings(cell)}
    return next((one for one in layouts.known if not any(map(names.isdisjoint, one.header))), None)


def is_header(row: Sequence[str], general: Layout, *, within_table: bool) -> bool:
    """Return whether the row names columns. Within a table, an everyday word such as "cost" does not count."""
    if any(map(_FIGURE.fullmatch, row)):
        return False
    known = _known(general)
    named = {cell: name for cell in row if (name := next((one for one in _spellings(cell) if one in known), ""))}
    # COST and TIME are symbols too.
    names = {name for cell, name in named.items() if len(cell) > 4 or not cell.isupper() or name == "isin"}
    if within_table:
        names -= _EVERYDAY
    elif names:
        names = set(named.values())
    return len(names) > 1 or not names.isdisjoint((*general.columns["symbol"], "isin"))


@lru_cache(maxsize=64)
def _known(layout: Layout) -> frozenset[str]:
    return frozenset(name for names in layout.columns.values() for name in names)


@lru_cache(maxsize=4096)
def _spellings(cell: str) -> tuple[str, ...]:
    """Return "Qty (Quantity)" whole, without its brackets and by what is in them; "Total EUR" also without its code."""
    forms = [cell]
    if "(" in cell and not cell.lower().startswith("currency"):
        forms += [part for part in re.split(r"[()]", cell)[:2] if "%" in part or "%" not in cell]
    elif currency_in_heading(cell):
        forms.append(re.sub(r"(?i)(\sin)?[\s_]\w{3}$", "", cell))
    return tuple(map(heading_key, forms))


def _is_filled(role: str, text: str) -> bool:
    """NA is a symbol, and a spreadsheet's error in place of a quantity must not pass for an empty cell."""
    return text.lower() not in BLANKS or (role, text) in (("symbol", "NA"), ("quantity", "#N/A"))
