"""The document model: what a result says, in an order, before it is laid out for the terminal, Markdown or HTML.

Every text is plain, and may quote a headline or the reader, so each layout escapes it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar, Literal

Row = tuple[str, str]  # a name and its value


@dataclass(frozen=True, slots=True)
class Explanation:
    """What a page shows when a figure is selected."""

    label: str
    formula: str
    inputs: tuple[Row, ...] = ()
    source: str = ""  # empty for the document's


@dataclass(frozen=True, slots=True)
class Heading:
    kind: ClassVar = "heading"
    text: str


@dataclass(frozen=True, slots=True)
class Subheading:
    kind: ClassVar = "subheading"
    text: str
    score: int | None = None  # of 100, drawn as a bar
    explanation: Explanation | None = None  # of the score


@dataclass(frozen=True, slots=True)
class Paragraph:
    """Prose, which a terminal wraps."""

    kind: ClassVar = "paragraph"
    text: str
    style: Literal["plain", "small", "notice"] = "plain"


@dataclass(frozen=True, slots=True)
class Verbatim:
    """Text whose line breaks and indents are kept. An empty one is a blank line."""

    kind: ClassVar = "verbatim"
    text: str = ""


@dataclass(frozen=True, slots=True)
class Item:
    kind: ClassVar = "item"
    text: str
    label: str = ""  # a date or a symbol
    url: str = ""


@dataclass(frozen=True, slots=True)
class ModelText:
    """What a model wrote, set apart from what code wrote."""

    kind: ClassVar = "model"
    text: str
    label: str  # whom it speaks for


@dataclass(frozen=True, slots=True)
class Table:
    kind: ClassVar = "table"
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    numeric: Sequence[int] = ()  # the columns that hold figures
    caption: str = ""
    inset: bool = False  # indented among prose, with no rule under its header
    bars: Mapping[str, float] = field(default_factory=dict)  # by a row's first cell; drawn behind its "Weight"
    explanations: Mapping[tuple[int, int], Explanation] = field(default_factory=dict)  # by row and column


@dataclass(frozen=True, slots=True)
class Chart:
    """A drawing, which only a page shows."""

    kind: ClassVar = "chart"
    svg: str
    caption: str = ""


@dataclass(frozen=True, slots=True)
class Definition:
    kind: ClassVar = "definition"
    term: str
    text: str


Tone = Literal["muted", "good", "doubtful", "bad"]


@dataclass(frozen=True, slots=True)
class Marked:
    """One line with parts of it coloured. A terminal wraps it beside its margin, and a pipe never does."""

    kind: ClassVar = "marked"
    margin: str
    text: str
    spans: Sequence[tuple[int, int, Tone]] = ()  # start, end and tone; the last wins an overlap


Block = Definition | Marked | Heading | Subheading | Paragraph | Verbatim | Item | ModelText | Table | Chart


@dataclass(frozen=True, slots=True)
class Document:
    title: str = ""
    blocks: Sequence[Block] = ()
    subtitle: str = ""  # what it is and of when
    lead: str = ""  # its first sentence
    warnings: Sequence[str] = ()  # what is missing from it
    notes: Sequence[str] = ()  # on method
    remarks: Sequence[str] = ()  # about the command, such as where it wrote a page: only for standard error
    source: str = ""  # of each explained figure that names none


def explained(
    table: Table,
    formulas: Mapping[str, str],
    *inputs: Row,
    beside: Mapping[str, Sequence[str]] | None = None,
    source: str = "",
) -> Table:
    """Return the table with its figures explained. `formulas` is by a column's heading, or else a row's first cell.

    Each figure shows `inputs`, after the cells of its row under the headings that `beside` gives for its own.
    """
    found = {}
    for place, row in enumerate(table.rows):
        cells = dict(zip(table.header, row, strict=True))
        for column in table.numeric:
            heading = table.header[column]
            if formula := formulas.get(heading) or formulas.get(row[0]):
                used = tuple((name, cells[name]) for name in (beside or {}).get(heading, ()) if cells[name])
                label = heading if 0 in table.numeric else f"{row[0]} · {heading}"
                found[place, column] = Explanation(label, formula, used + inputs, source)
    return replace(table, explanations=found)


def message(*lines: str, remarks: Sequence[str] = ()) -> Document:
    """Return a document of nothing but these lines."""
    return Document(blocks=[Verbatim(line) for line in lines], remarks=remarks)
