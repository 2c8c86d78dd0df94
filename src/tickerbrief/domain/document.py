"""The document model: what a result says, in an order, before it is laid out for the terminal, Markdown or HTML.

Every text is plain, and may quote a headline or the reader, so each layout escapes it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Literal


@dataclass(frozen=True, slots=True)
class Heading:
    kind: ClassVar = "heading"
    text: str


@dataclass(frozen=True, slots=True)
class Subheading:
    kind: ClassVar = "subheading"
    text: str
    score: int | None = None  # of 100, drawn as a bar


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


def message(*lines: str, remarks: Sequence[str] = ()) -> Document:
    """Return a document of nothing but these lines."""
    return Document(blocks=[Verbatim(line) for line in lines], remarks=remarks)
