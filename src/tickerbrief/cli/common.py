"""What every command shares. Like the command modules, it imports nothing heavy until it is used."""

import json
import re
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING

import typer

if TYPE_CHECKING:
    from tickerbrief.workspace.home import Workspace

# Headlines and model text must not be able to steer the terminal.
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def workspace_of(context: typer.Context) -> "AbstractContextManager[Workspace]":
    """Return the workspace, to be entered. Commands that send digests also tell the reader when they cannot."""
    if context.command.name in ("scan", "daemon") and not context.params.get("no_send"):
        from tickerbrief.delivery.outages import watched_workspace

        return watched_workspace(context.obj)

    from tickerbrief.workspace.home import open_workspace

    return open_workspace(context.obj)


def say(text: str = "", *, err: bool = False) -> None:
    typer.echo(_CONTROLS.sub("", text), err=err)


def say_json(value: object) -> None:
    from pydantic_core import to_jsonable_python

    typer.echo(json.dumps(to_jsonable_python(value, inf_nan_mode="null"), ensure_ascii=False))


def say_table(header: Sequence[str], rows: Iterable[Sequence[str]], *, right: Sequence[str] = ()) -> None:
    """Prints cells as plain text, with the columns named in `right` aligned as figures."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for name in header:
        table.add_column(Text(name), justify="right" if name in right else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(_CONTROLS.sub("", cell)) for cell in row))
    console = Console()
    if not console.is_terminal:
        console.width = 200
    console.print(table)
