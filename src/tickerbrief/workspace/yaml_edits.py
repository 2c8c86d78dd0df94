"""Edits to YAML text at the places that its nodes give. None of them drops a comment."""

import math
import re
from collections.abc import Sequence

import yaml
from yaml import CollectionNode, MappingNode, Node, ScalarNode, SequenceNode
from yaml.resolver import Resolver

from tickerbrief.workspace.yaml_nodes import is_blank

Edit = tuple[int, int, str]  # replaces the text from one index to another
Value = str | Sequence[str] | None  # None takes the key away

_PLAIN = re.compile(r"[A-Za-z0-9^]([A-Za-z0-9 <>=.%$()/&+_-]*[A-Za-z0-9.%)])?")


def applied(text: str, edits: Sequence[Edit]) -> str:
    pieces, done = [], 0
    for start, end, new in sorted(edits):
        pieces += [text[done:start], new]
        done = max(done, end)
    return "".join(pieces) + text[done:]


def as_yaml(value: Value) -> str:
    """Return a value on one line, quoted where any tool could misread it, as some take ON for a boolean."""
    if value is None:
        return '""'
    if not isinstance(value, str):
        return f"[{', '.join(map(as_yaml, value))}]"
    tag = Resolver().resolve(ScalarNode, value, (True, False))  # type: ignore[no-untyped-call]
    if _PLAIN.fullmatch(value) and tag == Resolver.DEFAULT_SCALAR_TAG:
        return value
    return yaml.dump(value, default_style='"', allow_unicode=True, width=math.inf).strip()


def key_edits(text: str, mapping: MappingNode, name: str, value: Value, *, last: str = "") -> list[Edit]:
    """Return the edits that give a key this value. A new key goes after all but the one named `last`."""
    pairs = {re.sub(r"[ -]", "_", key.value.strip().lower()): (key, node) for key, node in mapping.value}
    if name not in pairs:
        others = [node for key, (_, node) in pairs.items() if key != last]
        return [] if value is None else [_new_key(text, mapping, others, f"{name}: {as_yaml(value)}")]
    key, node = pairs[name]
    start, end = key.start_mark.index, end_of(text, node)
    if isinstance(node, SequenceNode) and not node.flow_style and value and not isinstance(value, str):
        return _item_edits(text, node, value)
    if value is None and not mapping.flow_style and not text[line_start(text, start) : start].strip():
        return _cut(text, start, end)
    return replaced(text, start, end, f"{text[start : key.end_mark.index]}: {as_yaml(value)}")


def replaced(text: str, start: int, end: int, new: str) -> list[Edit]:
    """Return the edits that replace a span. Comments inside it move to the lines above."""
    first = line_start(text, start)
    indent = " " * (len(text[first:start]) - len(text[first:start].lstrip()))
    above = "".join(f"{indent}{comment}\n" for comment in _comments(text, start, end))
    return [(first, first, above), (start, end, new)]


def end_of(text: str, node: Node) -> int:
    """Return the index after a node's last character. A block's own mark lies past the comments that follow it."""
    if isinstance(node, CollectionNode) and not node.flow_style:
        return end_of(text, node.value[-1][1] if isinstance(node, MappingNode) else node.value[-1])
    return len(text[: node.end_mark.index].rstrip())


def line_start(text: str, index: int) -> int:
    return text.rfind("\n", 0, index) + 1


def _line_end(text: str, index: int) -> int:
    return text.index("\n", index) + 1


def _new_key(text: str, mapping: MappingNode, others: list[Node], pair: str) -> Edit:
    if mapping.flow_style:
        end = end_of(text, mapping.value[-1][1])
        return end, end, f", {pair}"
    first = mapping.value[0][0].start_mark
    at = _line_end(text, end_of(text, others[-1])) if others else line_start(text, first.index)
    return at, at, f"{' ' * first.column}{pair}\n"


def _item_edits(text: str, node: SequenceNode, values: Sequence[str]) -> list[Edit]:
    """Return the edits to a list of one item a line. Items that stay are untouched, and new ones fill the gaps."""
    present = {item: " ".join(str(item.value).split()) for item in node.value if not is_blank(item)}
    new = [value for value in values if value not in present.values()]
    edits = []
    for item in (item for item, value in present.items() if value not in values):
        start, end = item.start_mark.index, end_of(text, item)
        edits += replaced(text, start, end, as_yaml(new.pop(0))) if new else _cut(text, text.rindex("-", 0, start), end)
    after = _line_end(text, end_of(text, node))
    return [*edits, (after, after, "".join(f"{' ' * node.start_mark.column}- {as_yaml(value)}\n" for value in new))]


def _cut(text: str, start: int, end: int) -> list[Edit]:
    """Return the edit that cuts a span's whole lines, and leaves their comments."""
    first, last = line_start(text, start), _line_end(text, end)
    return [(first, last, "".join(f"{text[first:start]}{comment}\n" for comment in _comments(text, start, last)))]


def _comments(text: str, start: int, end: int) -> list[str]:
    """Return the comments in a span: what follows a # that is outside every value."""
    if "#" not in text[start:end]:
        return []
    outside = list(text[start:end])
    for token in yaml.scan(text.replace("\xa0", " "), yaml.CBaseLoader):
        if isinstance(token, yaml.ScalarToken) and start <= token.start_mark.index < end:
            first, last = token.start_mark.index, min(token.end_mark.index, end)
            first = min(_line_end(text, first), last) if token.style in ("|", ">") else first
            outside[first - start : last - start] = " " * (last - first)
    return [comment.rstrip() for comment in re.findall(r"#.*", "".join(outside))]
