"""A document as text for a terminal or a pipe."""

import io
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass

from tickerbrief.domain.document import (
    Block,
    Definition,
    Document,
    Heading,
    Item,
    Marked,
    ModelText,
    Paragraph,
    Subheading,
    Table,
    Verbatim,
)
from tickerbrief.text.escaping import one_line, terminal_text, web_url

_PROSE_WIDTH = 100
_STYLES = {"muted": "dim", "good": "green", "doubtful": "yellow", "bad": "bold red"}


@dataclass(frozen=True, slots=True)
class Screen:
    """Where the text goes. The default is a pipe."""

    width: int = 200
    colour: bool = False
    prose_width: int = _PROSE_WIDTH


PIPE = Screen()
UNWRAPPED = Screen(prose_width=1_000_000)  # for text that a program or a model reads


def as_text(document: Document, screen: Screen = PIPE) -> str:
    """Return all of a document but its remarks, with no line break at the end."""
    lines = [one_line(text) for text in (document.title, document.lead, document.subtitle) if text]
    lines += [""] * bool(document.subtitle)
    for block in document.blocks:
        if isinstance(block, Heading | Table) and _stands_apart(block) and lines and lines[-1]:
            lines.append("")
        lines += _lines(block, screen)
    if foot := [*document.warnings, *document.notes]:
        lines += ["", *map(terminal_text, foot)]
    return "\n".join(lines)


def _stands_apart(block: Heading | Table) -> bool:
    return isinstance(block, Heading) or (bool(block.rows) and not block.inset)


def _lines(block: Block, screen: Screen) -> Iterator[str]:
    match block:
        case Heading():
            yield one_line(block.text).upper()
        case Subheading():
            yield from _wrapped(screen, block.text, "")
        case Paragraph():
            yield from _wrapped(screen, block.text, "  " if block.style == "small" else "")
        case Verbatim():
            yield from terminal_text(block.text).split("\n")
        case Item():
            yield from _wrapped(screen, block.text, f"  {one_line(block.label)}  " if block.label else "  • ")
            if url := web_url(block.url):
                yield f"    {url}"
        case ModelText():
            yield from _wrapped(screen, f"{block.label}: {block.text}", "  | ", "  | ")
        case Definition():
            width = min(screen.width, _PROSE_WIDTH) - 2
            yield one_line(block.term)
            yield from (f"  {line}" for line in textwrap.wrap(one_line(block.text), width))
        case Marked():
            yield from _coloured(block, screen) if screen.colour else [block.margin + terminal_text(block.text)]
        case Table() if block.rows:
            yield from [one_line(block.caption)] * bool(block.caption)
            yield from _inset_table(block) if block.inset else _ruled_table(block, screen)


def _wrapped(screen: Screen, text: str, first: str, rest: str = "") -> list[str]:
    rest = rest or " " * len(first)
    return textwrap.wrap(
        one_line(text), screen.prose_width, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
    )


def _coloured(block: Marked, screen: Screen) -> Iterator[str]:
    from rich.console import Console
    from rich.text import Span, Text

    console, indent = Console(force_terminal=True, highlight=False), len(block.margin)
    text = Text(terminal_text(block.text), spans=[Span(start, end, _STYLES[tone]) for start, end, tone in block.spans])
    for at, line in enumerate(text.wrap(console, max(screen.width - indent, 20))):
        with console.capture() as printed:
            console.print(line, soft_wrap=True, end="")
        yield (" " * indent if at else block.margin) + printed.get()


def _inset_table(table: Table) -> Iterator[str]:
    cells = [[one_line(cell) for cell in row] for row in (table.header, *table.rows) if row]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = ((cell.rjust if at in table.numeric else cell.ljust)(widths[at]) for at, cell in enumerate(row))
        yield "".join(f"  {cell}" for cell in padded).rstrip()


def _ruled_table(table: Table, screen: Screen) -> list[str]:
    from rich import box
    from rich.console import Console
    from rich.table import Table as RichTable
    from rich.text import Text

    drawn = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for at, name in enumerate(table.header):
        drawn.add_column(Text(name), justify="right" if at in table.numeric else "left", overflow="fold")
    for row in table.rows:
        drawn.add_row(*(Text(terminal_text(cell)) for cell in row))
    text = io.StringIO()
    Console(file=text, width=screen.width, force_terminal=screen.colour).print(drawn)
    return text.getvalue().removesuffix("\n").split("\n")
