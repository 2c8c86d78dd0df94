"""What Markdown's layout adds to a sentence: a cell's row and column, or the item that a nested one stands under."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from tickerbrief.text.sentences import Sentence, split_sentences, without_marker

_VALUE = re.compile(r"\W*\d[\d,.]* ?\w?\W*(?: ?[mbt]\w+)?(?: \(.*\))?")
_UNIT = re.compile(r"\((?:in )?([$€£¥]?) ?(%|[mbt]n?|[mb]illion)?s?\)", re.IGNORECASE)
_LONGEST_LABEL = 60


@dataclass(frozen=True, slots=True)
class Statement:
    """Words to be read together."""

    text: str
    label: str = ""  # what they stand under
    is_a_cell: bool = False


def statements(text: str, sentences: Sequence[Sentence]) -> Iterator[list[Statement]]:
    """Yield what each sentence says: itself without its list marker, or for a table's row each of its cells."""
    rows: dict[int, list[Statement]] = {}
    labels: dict[int, str] = {}
    # Indentation means nothing in a pasted report, and is not code.
    blocks = MarkdownIt().enable("table").disable(["code", "fence", "html_block", "inline"]).parse(text)
    for node in SyntaxTreeNode(blocks).walk():
        if node.type == "table":
            rows |= _rows(node)
        elif node.type == "list_item" and node.map and (label := _label(node)):
            labels[node.map[0] + 1] = label
    for sentence in sentences:
        whole = [Statement(without_marker(sentence.text), labels.pop(sentence.line, ""))]
        yield rows[sentence.line] if sentence.line in rows and "|" in sentence.text else whole


def _label(item: SyntaxTreeNode) -> str:
    """The short title over a list, for an item such as "Current value: 54" that needs it."""
    bullets = item.parent
    above = bullets and bullets.previous_sibling
    while above and above.type.endswith("_list"):  # "1. RSI:", and then bullets that are not indented
        above = above.children[-1].children[-1] if above.children[-1].children else None
    title = above.children[0].content if above and above.type in ("paragraph", "heading") else ""
    title = without_marker(title.rpartition("\n")[2].replace("*", "").strip("_: "))
    return title if len(title) <= _LONGEST_LABEL and not title.endswith(".") else ""


def _rows(table: SyntaxTreeNode) -> dict[int, list[Statement]]:
    lines = {
        row.map[0] + 1: [cell.children[0].content for cell in row.children]
        for row in table.walk()
        if row.type == "tr" and row.map
    }
    (first, header), *body = lines.items()
    return {first: [], first + 1: []} | {line: _cells(header, cells) for line, cells in body}


def _cells(header: list[str], cells: list[str]) -> list[Statement]:
    # A row is named by all that comes before its first value: | Momentum | MACD | 0.9 |
    first = next((at for at, cell in enumerate(cells) if at and _VALUE.fullmatch(cell)), 1)
    name, said = " ".join(cells[:first]), []
    for column, cell in zip(header[first:], cells[first:], strict=True):
        label = f"{name} {column}"
        unit = _UNIT.search(label) if re.fullmatch(r"[-+−]?[\d,.]+", cell) else None  # "Revenue ($bn)"
        value = f"{unit[1]}{cell}{unit[2] or ''}" if unit else cell
        said += [Statement(part.text, _UNIT.sub("", label), is_a_cell=True) for part in split_sentences(value)]
    return said or [Statement(name)]
