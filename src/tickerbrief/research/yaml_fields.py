"""The parts of a plan or of a file of personas, as people type them. Each error knows its line."""

import re
from collections.abc import Collection

from yaml import MappingNode, Node, ScalarNode, SequenceNode

from tickerbrief.domain.errors import InputError, quoted
from tickerbrief.workspace.files import suggest
from tickerbrief.workspace.yaml_nodes import compose, is_blank, line_of

MAX_FILE_CHARACTERS = 50_000
MAX_TEXT = 500


def document(text: str) -> Node:
    if len(text) > MAX_FILE_CHARACTERS:
        raise InputError(f"The limit is {MAX_FILE_CHARACTERS:,} characters.", "Check that this is the right file.")
    root = compose(text)
    if root is None:
        raise InputError("The file is empty.", "Check that this is the right file.")
    return root


def as_name(text: str) -> str:
    return re.sub(r"[ -]+", "_", text.strip().lower())


def fields_of(node: Node, example: str, known: Collection[str] | None = None) -> dict[str, tuple[int, Node]]:
    """Return the line and the value of each `name: value`."""
    if not isinstance(node, MappingNode):
        raise InputError("Names with values are wanted here.", f"Write them as in: {example}", line=line_of(node))
    found: dict[str, tuple[int, Node]] = {}
    for key, value in node.value:
        name, line = as_name(text_of(key)), line_of(key)
        if known is not None and name not in known:
            raise InputError(f"{quoted(name)} is not a key here.", suggest(name, known), line=line)
        if name in found:
            raise InputError(f"{quoted(name)} is given twice.", "Rename or remove one of them.", line=line)
        found[name] = line, value
    return found


def text_of(node: Node) -> str:
    if not isinstance(node, ScalarNode) or len(node.value) > MAX_TEXT:
        cause = f"One piece of text is wanted here, of {MAX_TEXT} characters at most."
        raise InputError(cause, "If it holds a colon or a bracket, put it in quotes.", line=line_of(node))
    return "" if is_blank(node) else " ".join(node.value.split())


def names_of(node: Node) -> tuple[str, ...]:
    """Return the names in a list, written with or without its brackets."""
    items = node.value if isinstance(node, SequenceNode) else [node]
    return tuple(as_name(name) for item in items for name in re.split("[,;]", text_of(item)) if name.strip())
