"""YAML as nodes: each knows its line, and every value is text, so ON, NO and 0700.HK stay as they were typed."""

import math
import re

import yaml

from tickerbrief.domain.errors import InputError

MAX_TICKERS = 10_000
MAX_NESTING = 12
MAX_ALIASES = 1_000
MAX_VALUES = 150_000

_QUOTE_IT = 'Put the value in quotes, as in schedule: "*/30 * * * *" or note: "Earnings: watch margins".'
_INDENT_IT = "Indent with spaces, not tabs, and line up the items of a list."
_HINTS = {
    "alias": _QUOTE_IT,
    "mapping values": f"{_QUOTE_IT} A ticker with more keys begins '- symbol: NVDA'.",
    "quoted scalar": "Close the quotes. A backslash or a double quote needs 'single quotes' around the value.",
    "nesting": f"The limit is {MAX_NESTING} levels of nesting.",
    "flow": "Close the bracket, and put commas between its items.",
    "simple key": "Put a space after each '-' and ':', as in '- AAPL' and 'name: Core'.",
    "single document": "Remove the second '---'.",
    "any token": f"{_INDENT_IT} Remove any ``` line, and put quotes around a value that begins with @ or %.",
}


def compose(text: str) -> yaml.Node | None:
    """Return the document's root, or None if it is empty."""
    text = text.replace("\xa0", " ")  # pasted from a web page, no-break spaces look like spaces and are not
    try:
        _check_limits(text)
        root: yaml.Node | None = yaml.compose(text, yaml.CBaseLoader)
    except yaml.MarkedYAMLError as error:
        said = " ".join(filter(None, (error.problem, error.context)))
        # An open quote or bracket is only noticed further down: the line to mend is the one that opened it.
        mark = error.context_mark if re.search("quoted scalar|flow|simple key", said) else error.problem_mark
        hint = next((hint for sign, hint in _HINTS.items() if sign in said), _INDENT_IT)
        cause = f"This is not valid YAML ({(error.problem or said).removeprefix('but ')})."
        raise InputError(cause, hint, line=mark.line + 1 if mark else None) from None
    except yaml.reader.ReaderError as error:
        line = text.encode().count(b"\n", 0, error.position) + 1
        raise InputError("The line holds a control character.", "Delete it and type it again.", line=line) from None
    return root


def _check_limits(text: str) -> None:
    """Raise InputError as soon as a limit is passed, without reading the rest or building anything."""
    room: list[float] = [math.inf]  # for each open list or mapping, how many more items it may take
    values = aliases = 0
    for event in yaml.parse(text, yaml.CBaseLoader):
        if isinstance(event, yaml.CollectionEndEvent):
            room.pop()
        elif isinstance(event, yaml.NodeEvent):
            room[-1] -= 1
            values += 1
            aliases += isinstance(event, yaml.AliasEvent)
            if room[-1] < 0:
                raise _past(MAX_TICKERS, "items in a list", "Split it in two files.", event)
            if values > MAX_VALUES:
                raise _past(MAX_VALUES, "values in a file", "Split it in two files.", event)
            if len(room) > MAX_NESTING:
                raise _past(MAX_NESTING, "levels of nesting", "Check the brackets and the indentation.", event)
            if aliases > MAX_ALIASES:
                raise _past(MAX_ALIASES, "YAML aliases", "Rules at the top of a list apply to all its tickers.", event)
            if isinstance(event, yaml.CollectionStartEvent):
                room.append(MAX_TICKERS if isinstance(event, yaml.SequenceStartEvent) else math.inf)


def _past(limit: int, what: str, hint: str, event: yaml.Event) -> InputError:
    line = event.start_mark.line + 1 if event.start_mark else None
    return InputError(f"The limit is {limit:,} {what}.", hint, line=line)


def line_of(node: yaml.Node) -> int:
    return int(node.start_mark.line) + 1


def is_blank(node: yaml.Node) -> bool:
    """Return whether nothing was typed. NULL in capitals could be a symbol, so it is text."""
    return isinstance(node, yaml.ScalarNode) and (
        not node.value.strip() or (not node.style and node.value in ("~", "null"))
    )
