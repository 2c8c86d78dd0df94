"""YAML as nodes: each knows its line, and every value is text, so ON, NO and 0700.HK stay as they were typed."""

from typing import Any

import yaml
from yaml.composer import Composer
from yaml.cyaml import CParser  # type: ignore[attr-defined]
from yaml.resolver import BaseResolver

from tickerbrief.domain.errors import InputError

MAX_TICKERS = 10_000
MAX_NESTING = 12
MAX_ALIASES = 1_000
MAX_VALUES = 150_000

_QUOTE_IT = 'Put the value in quotes, as in schedule: "*/30 * * * *" or note: "Earnings: watch margins".'
_INDENT_IT = "Indent with spaces, not tabs, and line up the items of a list."
_MENDS = {
    "alias": _QUOTE_IT,
    "mapping values": f"{_QUOTE_IT} A ticker with more keys begins '- symbol: NVDA'.",
    "quoted scalar": "Close the quotes. A backslash or a double quote needs 'single quotes' around the value.",
    "nesting": f"The limit is {MAX_NESTING} levels of nesting.",
    "flow": "Close the bracket, and put commas between its items.",
    "single document": "Remove the second '---'.",
    "any token": f"{_INDENT_IT} Remove any ``` line, and put quotes around a value that begins with @ or %.",
}


class _BoundedComposer(Composer, CParser, BaseResolver):
    """Refuses as soon as a limit is passed, without reading the rest."""

    def __init__(self, text: str) -> None:
        CParser.__init__(self, text)
        Composer.__init__(self)
        BaseResolver.__init__(self)
        self.depth = self.aliases = self.values = 0

    def compose_node(self, parent: yaml.Node | None, index: Any) -> yaml.Node:
        event: Any = self.peek_event()
        self.depth += 1
        self.values += 1
        self.aliases += isinstance(event, yaml.AliasEvent)
        for used, limit, what, mend in (
            (index + 1 if isinstance(index, int) else 0, MAX_TICKERS, "items in a list", "Split it in two files."),
            (self.values, MAX_VALUES, "values in a file", "Split it in two files."),
            (self.depth, MAX_NESTING, "levels of nesting", "Check the brackets and the indentation."),
            (self.aliases, MAX_ALIASES, "YAML aliases", "Rules at the top of a list apply to all its tickers."),
        ):
            if used > limit:
                raise InputError(f"The limit is {limit:,} {what}.", mend, line=event.start_mark.line + 1)
        node = super().compose_node(parent, index)
        self.depth -= 1
        return node


def compose(text: str) -> yaml.Node | None:
    """The document's root, or None if it is empty."""
    try:
        # Text pasted from a web page has no-break spaces, which look like spaces and are not.
        return _BoundedComposer(text.replace("\xa0", " ")).get_single_node()
    except yaml.MarkedYAMLError as error:
        said = " ".join(filter(None, (error.problem, error.context)))
        # An open quote or bracket is only noticed further down: the line to mend is the one that opened it.
        mark = error.context_mark if "quoted scalar" in said or "flow" in said else error.problem_mark
        mend = next((mend for sign, mend in _MENDS.items() if sign in said), _INDENT_IT)
        raise InputError(f"This is not valid YAML ({said}).", mend, line=mark.line + 1 if mark else None) from None
    except yaml.reader.ReaderError as error:
        line = text.encode().count(b"\n", 0, error.position) + 1
        raise InputError("The line holds a control character.", "Delete it and type it again.", line=line) from None


def line_of(node: yaml.Node) -> int:
    return int(node.start_mark.line) + 1


def is_blank(node: yaml.Node) -> bool:
    """Whether nothing was typed. NULL in capitals could be a symbol, so it is text."""
    return isinstance(node, yaml.ScalarNode) and (
        not node.value.strip() or (not node.style and node.value in ("~", "null"))
    )
