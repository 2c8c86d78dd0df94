"""A watchlist's text, read and validated. Each error knows its line."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import fields
from difflib import get_close_matches
from functools import cache, lru_cache, partial
from typing import Any
from zoneinfo import available_timezones

from yaml import MappingNode, Node, ScalarNode, SequenceNode

from tickerbrief.domain.errors import InputError, located, quoted
from tickerbrief.domain.watchlist import Entry, Watchlist
from tickerbrief.workspace.config import check_label
from tickerbrief.workspace.cron import check_cron
from tickerbrief.workspace.files import suggest
from tickerbrief.workspace.symbols import EXCHANGES, read_symbol, split_symbols
from tickerbrief.workspace.yaml_nodes import MAX_TICKERS, compose, is_blank, line_of

MAX_TEXT = 2_000
MAX_ITEMS = 100

_LIST_KEYS = [field.name for field in fields(Watchlist) if field.name != "id"]
_ENTRY_KEYS = [field.name for field in fields(Entry)]
_OTHER_NAMES = {"symbols": "tickers", "stocks": "tickers", "watchlist": "tickers", "cron": "schedule"}
_OTHER_NAMES |= {"tz": "timezone", "ticker": "symbol", "comment": "note", "alerts": "rules", "tripwires": "watch_for"}

Reader = Callable[[Node], Any]


@lru_cache(maxsize=32)  # the daemon reads every list several times a minute
def parse_watchlist(name: str, text: str, targets: tuple[str, ...] | None = None) -> Watchlist:
    """Return the list that a text holds. `targets` are the labels that `notify` may name; None lets any pass."""
    keys = top_level(compose(text))
    watchlist = watchlist_of(name, keys, targets)
    if not watchlist.tickers and not watchlist.discover:
        line = line_of(keys["tickers"]) if "tickers" in keys else 1
        raise InputError("The list has no tickers.", "Give some, as in: tickers: [AAPL, MSFT]", line=line)
    return watchlist


def watchlist_of(name: str, keys: Mapping[str, Node], targets: Collection[str] | None = None) -> Watchlist:
    readers: dict[str, Reader] = {
        "name": partial(_text, check=_one_line),
        "tickers": _entries,
        "schedule": partial(_text, check=_schedule),
        "timezone": partial(_text, check=_timezone),
        "benchmark": partial(_text, check=read_symbol),
        "notify": partial(_texts, check=partial(check_label, targets), commas=True),
        "rules": partial(_texts, check=_rule),
        "watch_for": _texts,
        "quiet": partial(_text, check=partial(_choice, ("short", "skip"))),
        "edition": partial(_text, check=partial(_choice, ("daily", "weekly"))),
        "discover": partial(_text, check=_one_line),
    }
    return Watchlist(**{"id": name, "name": name, "tickers": (), **_read(keys, readers)})


def top_level(root: Node | None) -> dict[str, Node]:
    """Return the top-level nodes by key. A bare list, or a bare line of symbols, is the tickers."""
    if isinstance(root, MappingNode):
        return _keys(root, _LIST_KEYS)
    if isinstance(root, ScalarNode) and (key := re.match(rf"(?i)({'|'.join(_LIST_KEYS)}):", root.value)):
        raise InputError(f"{key[0]!r} has no space after it.", "Add one.", line=line_of(root))
    return {"tickers": root} if root else {}


def entries_in(item: Node) -> list[Entry]:
    """Return what one item of `tickers` holds: usually one entry."""
    with located(line=line_of(item)):
        if is_blank(item):
            return []
        if isinstance(item, ScalarNode):
            if " - " in item.value and item.end_mark.line > item.start_mark.line:
                raise InputError("The next ticker is indented more than this one.", "Line up their dashes.")
            return _bare_entries(item.value + ",")
        if not isinstance(item, MappingNode):
            raise InputError("A ticker cannot be a list.", "Give each its own '- ' line, all equally indented.")
        match item.value:
            case [(ScalarNode(value=exchange), ScalarNode(value=code))] if exchange.upper() in EXCHANGES and code:
                return [Entry(read_symbol(f"{exchange}:{code}"))]  # "NASDAQ: AAPL" is a mapping to YAML
            case [(ScalarNode(value=key), _), *_] if key.isupper() and key.lower() not in _ENTRY_KEYS:
                raise InputError(f"{quoted(key)} is not a key.", f"Begin the ticker with '- symbol: {key[:24]}'.")
        values = _read(_keys(item, _ENTRY_KEYS), _ENTRY_READERS)
        if "symbol" not in values:
            raise InputError(
                "This ticker has no symbol.", "Begin it with '- symbol: NVDA', and put no '-' on the rest."
            )
        return [Entry(**values)]


def check_size(tickers: int) -> None:
    if tickers > MAX_TICKERS:
        raise InputError(f"The limit is {MAX_TICKERS:,} tickers in a list.", "Split it in two files.")


def _entries(node: Node) -> tuple[Entry, ...]:
    mentions: dict[str, list[Entry]] = defaultdict(list)
    for count, entry in enumerate(_as_typed(node), start=1):
        check_size(count)
        mentions[entry.symbol].append(entry)
    return tuple(map(_merged, mentions.values()))


def _as_typed(node: Node) -> Iterator[Entry]:
    if isinstance(node, MappingNode):
        raise InputError("'tickers' must be a list.", "Begin each ticker with a dash: '- AAPL' or '- symbol: AAPL'.")
    if isinstance(node, ScalarNode):
        yield from _bare_entries(node.value)
    else:
        for item in dict.fromkeys(node.value):  # an alias is the same node again
            yield from entries_in(item)


def _bare_entries(text: str) -> list[Entry]:
    words = split_symbols(text)
    check_size(len(words))
    if dashed := next((word for word in words if word.startswith("-")), ""):
        raise InputError(f"{quoted(dashed)} is not a symbol.", "Put a space after the dash, as in '- AAPL'.")
    return [Entry(read_symbol(word)) for word in words]


def _merged(mentions: list[Entry]) -> Entry:
    """Return one entry with all that was said of a repeated symbol."""
    if len(mentions) == 1:
        return mentions[0]
    lists: dict[str, Any] = {
        key: tuple(dict.fromkeys(item for entry in mentions for item in getattr(entry, key)))
        for key in ("rules", "watch_for", "aliases")
    }
    return Entry(mentions[0].symbol, " ".join(dict.fromkeys(entry.note for entry in mentions if entry.note)), **lists)


def _keys(mapping: MappingNode, known: list[str]) -> dict[str, Node]:
    found: dict[str, Node] = {}
    for key, value in mapping.value:
        typed = key.value if isinstance(key, ScalarNode) else "[...]"
        name = re.sub(r"[ -]", "_", typed.strip().lower())
        if name not in known:
            meant = _OTHER_NAMES.get(name, name)
            hint = suggest(meant if meant in known else name, known)
            if name in _ENTRY_KEYS + _LIST_KEYS:
                hint = f"It belongs {'under a ticker' if name in _ENTRY_KEYS else 'at the top, with no indent'}."
            raise InputError(f"{quoted(typed)} is not a key here.", hint, line=line_of(key))
        if name in found:
            raise InputError(f"{name!r} is given twice.", "Join the two, or add a missing '-'.", line=line_of(key))
        found[name] = value
    return found


def _read(keys: Mapping[str, Node], readers: Mapping[str, Reader]) -> dict[str, Any]:
    values = {}
    for name, node in keys.items():
        if not is_blank(node):
            with located(line=line_of(node)):
                values[name] = readers[name](node)
    return values


def _text(node: Node, check: Callable[[str], str] = str) -> str:
    if not isinstance(node, ScalarNode):
        raise InputError("One piece of text is wanted here.", "If it holds a colon or a bracket, put it in quotes.")
    if len(node.value) > MAX_TEXT:
        raise InputError(f"The limit is {MAX_TEXT:,} characters in a value.", "Shorten it.")
    return check(node.value.strip())


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _texts(node: Node, check: Callable[[str], str] = _one_line, *, commas: bool = False) -> tuple[str, ...]:
    """Return the items of a list, or one item that has no brackets."""
    items = node.value if isinstance(node, SequenceNode) else [node]
    if len(items) > MAX_ITEMS:
        raise InputError(f"The limit is {MAX_ITEMS} items here.", "Remove some.")
    texts: list[str] = []
    for item in items:
        if not is_blank(item):
            with located(line=line_of(item)):
                parts = _text(item).split(",") if commas and item is node else [_text(item)]
                texts += [check(part.strip()) for part in parts if part.strip()]
    return tuple(dict.fromkeys(texts))


@lru_cache(maxsize=1024)
def _rule(text: str) -> str:
    from tickerbrief.analysis.rules import parse_rule

    if re.match(r"\d{3}\b(?! *[<>])", text):
        raise InputError("Between [ and ], a comma ends a rule.", "Write 1,500 as 1500.")
    parse_rule(text)
    return _one_line(text)


def _schedule(text: str) -> str:
    check_cron(text)
    return _one_line(text)


@cache
def _zones() -> dict[str, str]:
    return {name.lower(): name for name in sorted(available_timezones())}


def _timezone(text: str) -> str:
    name = text.lower().replace(" ", "_")
    if name not in _zones():
        # By city, since the nearest spelling of PST or UTC+1 is another zone altogether.
        cities = {key.rpartition("/")[2]: zone for key, zone in _zones().items() if "/" in key and "etc/" not in key}
        near = get_close_matches(name.rpartition("/")[2], cities, n=1, cutoff=0.8)
        hint = f"Did you mean {cities[near[0]]!r}?" if near else "Name one such as America/New_York or Europe/London."
        raise InputError(f"{quoted(text)} is not a time zone.", hint)
    return _zones()[name]


def _choice(choices: tuple[str, ...], text: str) -> str:
    if text.lower() not in choices:
        raise InputError(f"{quoted(text)} is not a choice here.", f"Write {' or '.join(choices)}.")
    return text.lower()


_ENTRY_READERS: dict[str, Reader] = {
    "symbol": partial(_text, check=read_symbol),
    "note": _text,
    "rules": partial(_texts, check=_rule),
    "watch_for": _texts,
    "aliases": partial(_texts, commas=True),
}
