"""Any importable file as records: rows of text, by the role of each column."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, islice, pairwise
from statistics import fmean

from yaml import MappingNode, Node, ScalarNode, SequenceNode

from tickerbrief.domain.errors import InputError
from tickerbrief.text.notation import BLANKS, SEPARATORS, csv_rows
from tickerbrief.workspace.importers.columns import is_header, roles_of
from tickerbrief.workspace.yaml_nodes import compose, is_blank, line_of

MAX_ROWS = 50_000

_LISTS_OF_SYMBOLS = ("", "watchlist", "tickers", "symbols")
_TITLE = re.compile(r"(\w+ ){1,2}(watchlist|list|stocks|portfolio|holdings)", re.IGNORECASE)
_COMPANY = re.compile(r" (inc|corp|plc|ltd|etf)\.?$", re.IGNORECASE)
_SMALL_SYMBOL = re.compile(r"[a-z]{1,5}|[a-z]*[^A-Za-z][^A-Z]*")


@dataclass(frozen=True, slots=True)
class Record:
    """One row of a file, as text by the role of each column."""

    line: int
    cells: Mapping[str, str]  # only those that hold something
    text: str  # names the row for the reader
    table: str = ""  # tells a file's tables apart; empty in a plain list
    overflows: bool = False  # it has more cells than its header


def records_in(text: str, extension: str) -> Iterator[Record]:
    """Yield the file's records lazily, so that a caller's own limit ends the reading too."""
    if extension.lower() in (".yaml", ".yml", ".json"):
        # JSON is YAML too, but for the pairs of escapes in which it may write an emoji.
        found = _nested(compose(re.sub(r"\\u[dD][89a-fA-F]\w\w", "", text)), "", set())
    elif text.count("\n") > MAX_ROWS:
        raise _too_long()
    elif separator := separator_of(text):
        found = _tabular(text, separator)
    else:
        found = _plain(text)
    yield from islice(found, MAX_ROWS)
    if next(found, None):
        raise _too_long()


def separator_of(text: str) -> str:
    """Return the separator that shows the fullest header, or nothing if the file has no header."""

    def fullness(separator: str) -> int:
        rows = islice(csv_rows(text[:50_000], separator), 200)
        return max((len(roles_of(row)) for _, row in rows if is_header(row, within_table=False)), default=0)

    scores = {separator: fullness(separator) for separator in SEPARATORS}
    best = max(scores, key=lambda separator: scores[separator])
    return best if scores[best] else ""


def _tabular(text: str, separator: str) -> Iterator[Record]:
    """Yield the rows of each table that has symbols. Titles and totals may stand between tables."""
    roles: dict[str, int] = {}
    header: tuple[int, list[str]] = (0, [])
    had_symbols, last_line = False, 0
    for (line, row), (_, after) in pairwise(chain(csv_rows(text, separator), [(0, [])])):
        stands_apart, last_line = line > last_line + 1 and sum(map(bool, row)) == 1, line
        if "\n" in row[-1] and text.count('"') % 2:
            raise InputError("A quote opens here and never closes.", "Close it, or remove it.", line=line)
        if row == header[1] or is_header(row, within_table="symbol" in roles):
            roles, header = roles_of(row), (line, row)
            had_symbols |= "symbol" in roles
        elif stands_apart and len(after) > 1 and is_header(after, within_table=True):
            continue  # the next table's title, which may be a word such as IRA
        elif "symbol" in roles:
            cells = _filled({role: row[position] for role, position in roles.items() if position < len(row)})
            label = cells.get("symbol") or cells.get("name") or ", ".join(filter(None, row))
            yield Record(line, cells, label, f"line {header[0]}", any(row[len(header[1]) :]))
    if not had_symbols:
        cause = "The table has no column of symbols" + (", only ISINs or CUSIPs." if "isin" in roles else ".")
        raise InputError(cause, "Export it again with one, headed Symbol or Ticker.", line=header[0])


def _plain(text: str) -> Iterator[Record]:
    """Yield symbols with any separator, or the symbols' column of a table that has no header."""
    lines = list(_items_by_line(text))
    column = _symbols_column([items for _, items in lines if len(items) > 1][:50])
    for line, items in lines:
        for item in items[column : column + 1] if column is not None and len(items) > 1 else items:
            yield from (Record(line, {"symbol": word}, word) for word in _words(item))


def _items_by_line(text: str) -> Iterator[tuple[int, list[str]]]:
    """Yield each line's items, without bullets, `# comments`, or TradingView's `###sections`, which end at a comma."""
    total = 0
    for line, content in enumerate(text.split("\n"), start=1):
        content = re.sub(r"###[^,]*|(?:^|\s)#.*|^\s*(?:[-*•]|\d+[.)])\s", "", re.sub(r": +", ":", content))
        found = islice(re.finditer(r"[^,;\t|]+", content), MAX_ROWS + 1)
        if items := [item for each in found if (item := each[0].strip(" \"'[]\xa0"))]:
            yield line, items
        if (total := total + len(items)) > 4 * MAX_ROWS:
            raise _too_long()


def _symbols_column(rows: list[list[str]]) -> int | None:
    """Return the column that is mostly symbols in capitals, if another is mostly names or numbers."""
    columns = zip(*rows, strict=False) if len(rows) > 1 else ()
    shares = [fmean(cell.isupper() and not _is_phrase(cell) for cell in column) for column in columns]
    if min(shares, default=1) < 0.5:
        return next((position for position, share in enumerate(shares) if share > 0.5), None)
    return None


def _is_phrase(item: str) -> bool:
    return " " in item and not re.fullmatch(r"\S+ [ABab]", item)


def _words(item: str) -> list[str]:
    """Spaces part "AAPL msft", but not "BRK B" or "My watchlist". Of "AAPL Apple Inc", the symbol counts."""
    words = item.split(maxsplit=MAX_ROWS + 1)
    if not _is_phrase(item) or _TITLE.fullmatch(item):
        return [item]
    if _COMPANY.search(item):
        return words[:1] if len(words) > 2 and words[0].isupper() else [item]
    if all(word.isupper() or _SMALL_SYMBOL.fullmatch(word) for word in words):
        return words
    return words[:1] if words[0].isupper() else [item]


def _too_long() -> InputError:
    return InputError(f"The limit is {MAX_ROWS:,} rows in a file.", "Split it in two.")


def _nested(node: Node | None, key: str, seen: set[int]) -> Iterator[Record]:
    """Yield every mapping that has a symbol, and every item of a list of symbols, however deep."""
    if id(node) in seen:
        return
    seen.add(id(node))
    if isinstance(node, ScalarNode) and key in _LISTS_OF_SYMBOLS and not is_blank(node):
        for record in _plain(node.value):
            yield Record(line_of(node), record.cells, record.text, key or "list")
    elif isinstance(node, SequenceNode):
        for item in node.value:
            yield from _nested(item, key, seen)
    elif isinstance(node, MappingNode):
        pairs = [(str(name.value), value) for name, value in node.value if isinstance(name, ScalarNode)]
        flat = [(name, value.value.strip()) for name, value in pairs if isinstance(value, ScalarNode)]
        flat = [(name, value) for name, value in flat if name.lower() not in _LISTS_OF_SYMBOLS]
        cells = _filled({role: flat[at][1] for role, at in roles_of([name for name, _ in flat]).items()})
        if "symbol" in cells:
            yield Record(line_of(node), cells, cells["symbol"], key or "list")
        else:
            for name, value in pairs:
                yield from _nested(value, name.lower(), seen)


def _filled(cells: Mapping[str, str]) -> dict[str, str]:
    """NA is a symbol, wherever else it means nothing."""
    plain = {role: unicodedata.normalize("NFKC", text) for role, text in cells.items()}
    return {
        role: text for role, text in plain.items() if text.lower() not in BLANKS or (role, text) == ("symbol", "NA")
    }
