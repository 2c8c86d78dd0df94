"""Changing a ticker's note, rules and tripwires, or a list's own keys, in a watchlist's text. Comments are kept."""

import textwrap
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any

from yaml import MappingNode, Node, ScalarNode, SequenceNode

from tickerbrief.domain.errors import InputError
from tickerbrief.domain.watchlist import Entry, Watchlist
from tickerbrief.workspace.editing import opened, unsafe_layout
from tickerbrief.workspace.watchlist_format import entries_in, top_level, watchlist_of
from tickerbrief.workspace.yaml_edits import Value, applied, as_yaml, end_of, key_edits, line_start, replaced
from tickerbrief.workspace.yaml_nodes import compose


def with_keys(text: str, values: Mapping[str, Value]) -> str:
    """Return the text with these keys of the list set. None takes one away. Raises InputError for a bad value."""
    text, _, before = opened(text)
    read = _read("".join(f"{key}: {as_yaml(value)}\n" for key, value in values.items()))
    changed = {key: getattr(read, key) for key in values if getattr(read, key) != getattr(before, key)}

    def edit(text: str) -> str:
        for key, value in changed.items():
            text, root = _as_mapping(text)
            text = applied(text, key_edits(text, root, key, None if values[key] is None else value, last="tickers"))
        return text

    return _checked(text, edit, replace(before, **changed))


def with_entry(text: str, typed: Entry) -> str:
    """Return the text with this entry in place of its symbol's. Raises InputError for a bad value."""
    text, _, before = opened(text)
    (entry,) = _read("-\n" + "".join(f"  {key}: {as_yaml(value)}\n" for key, value in asdict(typed).items())).tickers
    if entry in before.tickers:
        return text

    def edit(text: str) -> str:
        text = _with_own_item(text, entry.symbol)
        for key, value in asdict(entry).items():
            first = _mentions(text, entry.symbol)[0]
            assert isinstance(first, MappingNode)
            if value != getattr(entries_in(first)[0], key):
                text = applied(text, key_edits(text, first, key, value or None))
        return text

    tickers = tuple(entry if one.symbol == entry.symbol else one for one in before.tickers)
    return _checked(text, edit, replace(before, tickers=tickers))


def _read(text: str) -> Watchlist:
    """Return new values as a file that held nothing else would be read, so that they meet the same checks."""
    try:
        return watchlist_of("", top_level(compose(text)))
    except InputError as error:  # its line is of no file
        raise InputError(error.cause, error.hint) from None


def _checked(text: str, edit: Callable[[str], str], wanted: Watchlist) -> str:
    """Return the edited text, if it reads back as what was meant, in any order of rules and the like."""
    with suppress(InputError):
        edited = edit(text)
        if _unordered(opened(edited)[2]) == _unordered(wanted):
            return edited
    raise unsafe_layout()


def _unordered(watchlist: Watchlist) -> list[dict[str, Any]]:
    parts = [asdict(replace(watchlist, tickers=())), *(asdict(entry) for entry in watchlist.tickers)]
    return [{key: set(value) if isinstance(value, tuple) else value for key, value in part.items()} for part in parts]


def _as_mapping(text: str) -> tuple[str, MappingNode]:
    """Return the text and its root, with a bare list of symbols put under `tickers`."""
    root = compose(text)
    if root and not isinstance(root, MappingNode):
        first = line_start(text, root.start_mark.index)
        text = f"{text[:first]}tickers:\n{textwrap.indent(text[first:], '  ')}"
        root = compose(text)
    if not isinstance(root, MappingNode) or not root.value:
        raise unsafe_layout()
    return text, root


def _with_own_item(text: str, symbol: str) -> str:
    """Return the text with the symbol's first mention as a mapping, and any later one as a bare symbol."""
    _, tickers, watchlist = opened(text)
    assert tickers
    if isinstance(tickers, ScalarNode):
        span = tickers.start_mark.index, end_of(text, tickers)
        text = applied(text, replaced(text, *span, as_yaml(watchlist.symbols)))
        tickers = opened(text)[1]
    assert isinstance(tickers, SequenceNode)
    between = ", " if tickers.flow_style else f"\n{' ' * tickers.start_mark.column}- "
    own = f"{{symbol: {as_yaml(symbol)}}}" if tickers.flow_style else f"symbol: {as_yaml(symbol)}"
    edits = []
    for index, item in enumerate(_mentions(text, symbol)):
        if not index and isinstance(item, MappingNode) and any(key.value.lower() == "symbol" for key, _ in item.value):
            continue
        symbols = dict.fromkeys(one.symbol for one in entries_in(item))
        new = between.join(own if one == symbol and not index else as_yaml(one) for one in symbols)
        edits += replaced(text, item.start_mark.index, end_of(text, item), new)
    return applied(text, edits)


def _mentions(text: str, symbol: str) -> list[Node]:
    items = dict.fromkeys(top_level(compose(text))["tickers"].value)
    return [item for item in items if any(one.symbol == symbol for one in entries_in(item))]
