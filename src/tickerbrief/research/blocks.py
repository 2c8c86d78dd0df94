"""A report as a run of blocks, so that the terminal, Markdown and the site say the same thing."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from tickerbrief.text.escaping import one_line, web_url

_WIDTH = 100


@dataclass(frozen=True, slots=True)
class Block:
    kind: Literal["heading", "subheading", "text", "small", "notice", "model", "item", "table", "chart"]
    text: str = ""
    label: str = ""  # an item's date or symbol; who a model is speaking for
    url: str = ""
    score: int | None = None  # of a subheading, drawn as a bar
    header: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()
    numeric: tuple[int, ...] = ()  # the columns that hold figures


@dataclass(frozen=True, slots=True)
class Document:
    title: str
    subtitle: str
    blocks: tuple[Block, ...]


def as_text(document: Document) -> str:
    lines = [one_line(document.title), document.subtitle, ""]
    for block in document.blocks:
        if block.kind == "heading":
            lines += ["", block.text.upper()] if lines[-1] else [block.text.upper()]
        elif block.kind == "table":
            lines += table_lines([block.header, *block.rows] if block.header else block.rows, block.numeric)
        elif block.kind == "item":
            lines += _wrap(block.text, f"  {block.label}  " if block.label else "  - ")
            lines += [f"    {url}"] if (url := web_url(block.url)) else []
        elif block.kind == "model":
            lines += _wrap(f"{block.label}: {block.text}", "  | ", "  | ")
        elif block.kind != "chart":
            lines += _wrap(block.text, "  " if block.kind == "small" else "")
    return "\n".join(lines)


def _wrap(text: str, first: str, rest: str = "") -> list[str]:
    rest = rest or " " * len(first)
    return textwrap.wrap(one_line(text), _WIDTH, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False)


def table_lines(rows: Sequence[Sequence[str]], numeric: Sequence[int]) -> list[str]:
    cells = [[one_line(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return [
        "".join(
            "  " + (cell.rjust if at in numeric else cell.ljust)(widths[at]) for at, cell in enumerate(row)
        ).rstrip()
        for row in cells
    ]
