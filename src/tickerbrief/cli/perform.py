"""Performing an operation for a command, and printing its outcome. Nothing heavy is imported until it is used."""

from typing import TYPE_CHECKING, Annotated, ParamSpec, TypeVar

import typer

if TYPE_CHECKING:
    from tickerbrief.domain.document import Document
    from tickerbrief.operations.registry import Operation

P = ParamSpec("P")
R = TypeVar("R")

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Show what was understood, and record nothing.")]
ChosenSymbols = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME=SYMBOL", help="The listing for a symbol, ISIN or name in the file. May be repeated."),
]


def perform(context: typer.Context, operation: "Operation[P, R]", /, *args: P.args, **kwargs: P.kwargs) -> R:
    """Print an operation's result, as JSON if the command has `as_json` set, and return it.

    Exits instead if the result has an exit status.
    """
    from tickerbrief.cli.progress import shown_progress
    from tickerbrief.operations import registry

    with shown_progress() as progress:
        outcome = registry.perform(operation, registry.Caller(context.obj, progress), *args, **kwargs)
    assert operation.document
    result, document = outcome.result, operation.document(outcome.result)
    as_json = context.params.get("as_json")
    if not as_json:
        show(document)
    elif text := operation.json(result):
        typer.echo(text)
    if outcome.page and not (as_json and hasattr(result, "page")):
        remark(f"Page: {outcome.page}")
    for line in document.remarks:
        remark(line)
    if status := operation.exit_status(result):
        raise typer.Exit(status)
    return result


def show(document: "Document") -> None:
    """Print a document, but for its remarks, on standard output."""
    from rich.console import Console

    from tickerbrief.render.terminal import PIPE, Screen, as_text

    console = Console()
    screen = Screen(console.width, colour=True) if console.is_terminal else PIPE
    if text := as_text(document, screen):
        typer.echo(text, color=screen.colour)


def remark(text: str) -> None:
    """Print on standard error."""
    from tickerbrief.text.escaping import terminal_text

    typer.echo(terminal_text(text), err=True)
