"""Files that have no header: plain lists of symbols, bare tables, YAML and JSON."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from statistics import fmean

from yaml import MappingNode, Node, ScalarNode, SequenceNode

from tickerbrief.workspace.importers.columns import Header, Record
from tickerbrief.workspace.importers.currencies import is_currency
from tickerbrief.workspace.importers.layouts import Layout
from tickerbrief.workspace.importers.sheets import MAX_ROWS, too_long
from tickerbrief.workspace.yaml_nodes import compose, is_blank, line_of

_LISTS_OF_SYMBOLS = ("", "watchlist", "tickers", "symbols")
_TITLE = re.compile(r"(\w+ ){1,2}(watchlist|list|stocks|portfolio|holdings)", re.IGNORECASE)
_COMPANY = re.compile(r" (inc|corp|plc|ltd|etf)\.?$", re.IGNORECASE)
_SMALL_SYMBOL = re.compile(r"[a-z]{1,5}|[a-z]*[^A-Za-z][^A-Z]*")


def plain_records(text: str, layout: Layout) -> Iterator[Record]:
    """Yield symbols with any separator, or the rows of a table that has no header."""
    lines = list(_items_by_line(unicodedata.normalize("NFKC", text)))
    column = _symbols_column([items for _, items in lines if len(items) > 1][:50])
    for line, items in lines:
        chosen, said = items, {}
        if column is not None and len(items) > 1:
            chosen, said = items[column : column + 1], _described(items[:column] + items[column + 1 :])
        for item in chosen:
            yield from (Record(line, {"symbol": word, **said}, word, layout) for word in _words(item))


def nested_records(text: str, layout: Layout) -> Iterator[Record]:
    """Yield every mapping that has a symbol, and every item of a list of symbols, however deep."""
    # JSON is YAML too, but for the pairs of escapes in which it may write an emoji.
    return _nested(compose(re.sub(r"\\u[dD][89a-fA-F]\w\w", "", text)), "", set(), layout)


def _described(items: list[str]) -> dict[str, str]:
    """Return the name and the currency among the cells beside a symbol."""
    currencies = [item for item in items if is_currency(item)]
    names = [item for item in items if re.match(r"\w*[^\W\d]{2}", item) and item not in currencies]
    return {role: found[0] for role, found in (("name", names), ("currency", currencies)) if found}


def _items_by_line(text: str) -> Iterator[tuple[int, list[str]]]:
    """Yield each line's items, without bullets, `# comments`, or TradingView's `###sections`, which end at a comma."""
    total = 0
    for line, content in enumerate(text.split("\n"), start=1):
        content = re.sub(r"###[^,]*|(?:^|\s)#.*|^\s*(?:[-*•]|\d+[.)])\s", "", re.sub(r": +", ":", content))
        found = islice(re.finditer(r"[^,;\t|]+", content), MAX_ROWS + 1)
        if items := [item for each in found if (item := each[0].strip(" \"'[]\xa0"))]:
            yield line, items
        if (total := total + len(items)) > 4 * MAX_ROWS:
            raise too_long()


def _symbols_column(rows: list[list[str]]) -> int | None:
    """Return the column that is mostly symbols in capitals, if another is mostly names or numbers."""
    is_table = len(rows) > 1 or any(len(row) > 2 and is_currency(row[-1]) for row in rows)
    columns = zip(*rows, strict=False) if is_table else ()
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


def _nested(node: Node | None, key: str, seen: set[int], layout: Layout) -> Iterator[Record]:
    if id(node) in seen:
        return
    seen.add(id(node))
    if isinstance(node, ScalarNode) and key in _LISTS_OF_SYMBOLS and not is_blank(node):
        for record in plain_records(node.value, layout):
            yield replace(record, line=line_of(node), table=key or "list")
    elif isinstance(node, SequenceNode):
        for item in node.value:
            yield from _nested(item, key, seen, layout)
    elif isinstance(node, MappingNode):
        pairs = [(str(name.value), value) for name, value in node.value if isinstance(name, ScalarNode)]
        flat = {name: value.value.strip() for name, value in pairs if isinstance(value, ScalarNode)}
        flat = {name: value for name, value in flat.items() if name.lower() not in _LISTS_OF_SYMBOLS}
        record = Header(0, list(flat), layout).record(line_of(node), list(flat.values()))
        if "symbol" in record.cells:
            yield replace(record, table=key or "list")
        else:
            for name, value in pairs:
                yield from _nested(value, name.lower(), seen, layout)
