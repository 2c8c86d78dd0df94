"""Adding and removing tickers in a watchlist's text, leaving every other character as the reader typed it."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace

from yaml import Node, ScalarNode, SequenceNode

from tickerbrief.domain.errors import InputError
from tickerbrief.domain.watchlist import Entry, Watchlist
from tickerbrief.workspace.files import suggest
from tickerbrief.workspace.symbols import read_symbol, split_symbols
from tickerbrief.workspace.watchlist_format import check_size, entries_in, top_level, watchlist_of
from tickerbrief.workspace.yaml_edits import Edit, applied, as_yaml
from tickerbrief.workspace.yaml_nodes import compose, is_blank

USUAL_SCHEDULE = "30 7 * * mon-fri"
NEW_LIST = f"""\
schedule: "{USUAL_SCHEDULE}"  # when `tickerbrief daemon` scans it: minute, hour, day, month, weekday
timezone: America/New_York
"""


def with_symbols(text: str, symbols: Sequence[str]) -> tuple[str, list[str]]:
    """Return the new text, and the symbols that were not in it before."""
    text, node, before = opened(text)
    present = set(before.symbols)
    new = [symbol for symbol in dict.fromkeys(symbols) if symbol not in present]
    check_size(len(present) + len(new))
    edits = _additions(text, node, new) if new else []
    return _checked(text, edits, replace(before, tickers=before.tickers + tuple(map(Entry, new)))), new


def without_symbols(text: str, symbols: Collection[str]) -> str:
    """Return the text without these tickers and their own lines. Lines of comment stay."""
    text, node, before = opened(text)
    if absent := [symbol for symbol in symbols if symbol not in before.symbols]:
        raise InputError(f"{absent[0]} is not in the list.", suggest(absent[0], before.symbols))
    kept = tuple(entry for entry in before.tickers if entry.symbol not in symbols)
    if not node or not (kept or before.discover):
        raise InputError("That would leave the list empty.", "Add another ticker first, or delete the file.")
    return _checked(text, _removals(text, node, symbols), replace(before, tickers=kept))


def opened(text: str) -> tuple[str, Node | None, Watchlist]:
    """Return the text with a final line break, the node of its tickers, and the list that it holds."""
    text += "" if text.endswith("\n") or not text else "\n"
    keys = top_level(compose(text))
    return text, keys.get("tickers"), watchlist_of("", keys)


def unsafe_layout() -> InputError:
    return InputError("This layout cannot be edited safely, so the file is unchanged.", "Edit it by hand.")


def _checked(text: str, edits: list[Edit], wanted: Watchlist) -> str:
    """Return the edited text, if it reads back as exactly what was meant: YAML has many layouts."""
    edited = applied(text, edits)
    with suppress(InputError):
        if opened(edited)[2] == wanted:
            return edited
    raise unsafe_layout()


def _additions(text: str, node: Node | None, symbols: list[str]) -> list[Edit]:
    if node is None:
        return [(len(text), len(text), "tickers:\n" + _lines("  - ", symbols))]
    start, end = node.start_mark.index, node.end_mark.index
    if is_blank(node):
        after = text.index("\n", end) + 1
        return [(start, end, ""), (after, after, _lines("  - ", symbols))]
    if isinstance(node, ScalarNode):
        words = _words(text, node, split_symbols(node.value))
        gap = text[words[0][1] : words[1][0]] if len(words) > 1 else ", "
        return [(words[-1][1], words[-1][1], "".join(gap + symbol for symbol in symbols))]
    if isinstance(node, SequenceNode) and node.flow_style:
        return _flow_additions(text, node, symbols)
    indent = _indent(text, node)
    # The list ends where the next key begins. Comments just above that are not its own, unless they are deeper.
    lines = text[:end].splitlines(keepends=True)
    while re.fullmatch(rf"\s*|[ ]{{0,{len(indent)}}}#.*\n", lines[-1]):
        end -= len(lines.pop())
    return [(end, end, _lines(f"{indent}- ", symbols))]


def _flow_additions(text: str, node: SequenceNode, symbols: list[str]) -> list[Edit]:
    bracket = node.end_mark.index - 1
    if not node.value:
        return [(bracket, bracket, ", ".join(map(as_yaml, symbols)))]
    last = node.value[-1]
    end = last.end_mark.index
    if last.end_mark.line == node.end_mark.line:
        return [(end, end, "".join(f", {as_yaml(symbol)}" for symbol in symbols))]
    after = text.index("\n", end) + 1
    comma = "" if text[end:after].lstrip().startswith(",") else ","
    return [(end, end, comma), (after, after, _lines(" " * last.start_mark.column, symbols, ","))]


def _removals(text: str, node: Node, symbols: Collection[str]) -> list[Edit]:
    if isinstance(node, ScalarNode):
        return _cut_words(text, node, split_symbols(node.value), symbols)
    edits = []
    goes = [bool(entries := entries_in(item)) and all(one.symbol in symbols for one in entries) for item in node.value]
    for item, gone in zip(node.value, goes, strict=True):
        if not gone and isinstance(item, ScalarNode) and not is_blank(item):
            edits += _cut_words(text, item, split_symbols(item.value + ","), symbols)
    spans = [(item.start_mark.index, item.end_mark.index) for item in node.value]
    if isinstance(node, SequenceNode) and node.flow_style:
        return edits + _cut_spans(text, spans, goes)
    for (start, end), gone in zip(spans, goes, strict=True):
        edits += _cut_item(text, start, end) if gone else []
    return edits


def _cut_item(text: str, start: int, end: int) -> list[Edit]:
    """Return the edits that cut an item of a block list, from its dash to its last line."""
    first = text.rfind("\n", 0, text.rindex("-", 0, start)) + 1
    on_its_line = text[text.rfind("\n", 0, end) + 1 : end].strip()
    last = text.index("\n", end) + 1 if on_its_line else text.rfind("\n", 0, end) + 1
    lines = re.compile(r"^ *[^#\s].*\n", re.MULTILINE).finditer(text, first, last)
    return [(*line.span(), "") for line in lines]


def _cut_words(text: str, node: ScalarNode, words: list[str], symbols: Collection[str]) -> list[Edit]:
    goes = [read_symbol(word) in symbols for word in words]
    return _cut_spans(text, _words(text, node, words), goes) if any(goes) else []


def _cut_spans(text: str, spans: list[tuple[int, int]], goes: list[bool]) -> list[Edit]:
    """Return the edits that cut each span with the separator after it or, at the list's end, the one before it."""
    edits = []
    last_kept = max((index for index, gone in enumerate(goes) if not gone), default=len(goes))
    for index, (start, end) in enumerate(spans):
        if not goes[index]:
            continue
        line_start, line_end = text.rfind("\n", 0, start) + 1, text.index("\n", end) + 1
        if not text[line_start:start].strip() and re.fullmatch(r"[\s,;]*(#.*)?\n", text[end:line_end]):
            edits.append((line_start, line_end, ""))
        elif index > last_kept:
            edits.append((len(text[:start].rstrip(" ,;")), end, ""))
        else:
            edits.append((start, line_end - len(text[end:line_end].lstrip(" ,;")), ""))
    return edits


def _words(text: str, node: Node, words: list[str]) -> list[tuple[int, int]]:
    """Return where each word of a scalar stands in the text."""
    spans, position = [], node.start_mark.index
    for word in words:
        if found := re.compile(re.escape(word).replace(":", ": *")).search(text, position):
            position = found.end()
        spans.append((found.start() if found else position, position))
    return spans


def _indent(text: str, node: Node) -> str:
    dash = re.compile(r"^( *)-", re.MULTILINE).search(text, text.rfind("\n", 0, node.start_mark.index) + 1)
    return dash[1] if dash else ""


def _lines(before: str, symbols: list[str], after: str = "") -> str:
    return "".join(f"{before}{as_yaml(symbol)}{after}\n" for symbol in symbols)
