"""Any importable file as records: rows of text, by the role of each column."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

from yaml import MappingNode, Node, ScalarNode, SequenceNode

from tickerbrief.domain.errors import InputError
from tickerbrief.workspace.importers.columns import is_header, roles_of
from tickerbrief.workspace.yaml_nodes import compose, is_blank, line_of

MAX_ROWS = 50_000

_NOTHING = ("", "-", "--", "---", "n/a", "na", "none", "null", "#n/a")
_LISTS_OF_SYMBOLS = ("", "watchlist", "tickers", "symbols")


@dataclass(frozen=True, slots=True)
class Record:
    line: int
    cells: Mapping[str, str]  # only those that hold something
    text: str  # names the row for the reader
    table: str = ""  # tells a file's tables apart; empty in a plain list
    overflows: bool = False  # it has more cells than its header


def records_in(text: str, extension: str) -> list[Record]:
    if extension.lower() in (".yaml", ".yml", ".json"):
        # JSON is YAML too, but for the pairs of escapes in which it may write an emoji.
        found = _nested(compose(re.sub(r"\\u[dD][89a-fA-F]\w\w", "", text)), "", set())
    elif separator := separator_of(text):
        found = _tabular(text, separator)
    else:
        found = _plain(text)
    if text.count("\n") > MAX_ROWS or len(records := list(islice(found, MAX_ROWS + 1))) > MAX_ROWS:
        raise InputError(f"The limit is {MAX_ROWS:,} rows in a file.", "Split it in two.")
    return records


def separator_of(text: str) -> str:
    """The one that shows the fullest header, or nothing if the file has no header."""

    def fullness(separator: str) -> int:
        rows = islice(_rows(text[:50_000], separator), 200)
        return max((len(roles_of(row)) for _, row in rows if is_header(row, within_table=False)), default=0)

    scores = {separator: fullness(separator) for separator in ",;\t|"}
    best = max(scores, key=lambda separator: scores[separator])
    return best if scores[best] else ""


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for row in reader:
            if any(cells := [cell.strip() for cell in row]):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"The row cannot be read ({error}).", "Look for an unclosed quote.", line=line) from None


def _tabular(text: str, separator: str) -> Iterator[Record]:
    """Tables may follow one another, with titles and totals between them. Those with no symbols are passed over."""
    roles: dict[str, int] = {}
    header: tuple[int, list[str]] = (0, [])
    had_symbols = False
    for line, row in _rows(text, separator):
        if "\n" in row[-1] and text.count('"') % 2:
            raise InputError("A quote opens here and never closes.", "Close it, or remove it.", line=line)
        if row == header[1] or is_header(row, within_table="symbol" in roles):
            roles, header = roles_of(row), (line, row)
            had_symbols |= "symbol" in roles
        elif "symbol" in roles:
            cells = _filled({role: row[position] for role, position in roles.items() if position < len(row)})
            label = cells.get("symbol") or cells.get("name") or ", ".join(filter(None, row))
            yield Record(line, cells, label, f"line {header[0]}", any(row[len(header[1]) :]))
    if not had_symbols:
        cause = "The table has no column of symbols" + (", only ISINs or CUSIPs." if "isin" in roles else ".")
        raise InputError(cause, "Export it again with one, headed Symbol or Ticker.", line=header[0])


def _plain(text: str) -> Iterator[Record]:
    """Symbols with any separator, `# comments`, and TradingView's `###sections`, which end at a comma."""
    for line, content in enumerate(text.split("\n"), start=1):
        content = re.sub(r"###[^,]*|(?:^|\s)#.*|^\s*(?:[-*•]|\d+[.)])\s", "", content)
        items = (re.sub(r": +", ":", item[0].strip(" \"'\xa0")) for item in re.finditer(r"[^,;\t|]+", content))
        words = [word for item in islice(items, MAX_ROWS + 1) for word in _words(item)]
        has_capitals = any(word.isupper() for word in words)
        for word in words:  # in "F,Ford" the second is a name
            yield Record(line, {"name" if has_capitals and word.istitle() else "symbol": word}, word)


def _words(item: str) -> list[str]:
    """Spaces part "AAPL MSFT" and "AAPL Apple Inc", but not "BRK B" or "My watchlist"."""
    words = item.split()
    if len(words) == 2 and words[1].upper() in ("A", "B"):
        return [item]
    if item.isupper() or (item.islower() and all(len(word) <= 5 or not word.isalpha() for word in words)):
        return words
    return [words[0], " ".join(words[1:])] if len(words) > 1 and words[0].isupper() else [item] if item else []


def _nested(node: Node | None, key: str, seen: set[int]) -> Iterator[Record]:
    """Every mapping that has a symbol, and every item of a list of symbols, however deep."""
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
        role: text for role, text in plain.items() if text.lower() not in _NOTHING or (role, text) == ("symbol", "NA")
    }
