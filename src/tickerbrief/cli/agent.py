"""`ask` and `mcp`."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib.util import find_spec
from typing import Annotated

import typer

from tickerbrief.cli.perform import AsJson, perform, remark

app = typer.Typer()


@app.command()
def ask(
    context: typer.Context,
    question: Annotated[
        list[str] | None, typer.Argument(metavar="QUESTION", help="Without one, a prompt opens.")
    ] = None,
    thread: Annotated[str | None, typer.Option(metavar="NAME", help="Carry on the conversation of this name.")] = None,
    as_json: AsJson = False,
) -> None:
    """Ask about a stock, your lists, your book, past news or a term. It gives evidence, never advice."""
    from tickerbrief.domain.errors import InputError
    from tickerbrief.operations.ask import ASK
    from tickerbrief.store.threads import Thread

    if question:
        perform(context, ASK, " ".join(question), thread)
        return
    memory: dict[str, Thread] = {}
    with ASK.opens(context.obj):  # so that bad settings end the command, as a bad question does not
        for typed in _typed_questions():
            try:
                with suppress(typer.Exit):
                    perform(context, ASK, typed, thread, memory)
            except InputError as error:
                remark(f"Error: {error}")
            else:
                typer.echo(nl=not as_json)


def _typed_questions() -> Iterator[str]:
    if sys.stdin.isatty():
        remark("Ask about a stock, your lists, your book, past news or a term. Type quit to leave.")
    while True:
        if sys.stdin.isatty():
            typer.echo("> ", nl=False, err=True)
        line = sys.stdin.readline()
        if not line or line.strip().lower() in ("quit", "exit"):
            return
        if line.strip():
            yield line


@app.command()
def mcp(context: typer.Context) -> None:
    """Serve the tools to an MCP client, over stdin and stdout. Nothing is sent to your notify targets."""
    from tickerbrief.domain.errors import MissingExtraError
    from tickerbrief.workspace.home import find_home

    if not find_spec("mcp"):
        raise MissingExtraError("The MCP server", "mcp")
    from tickerbrief.mcp.server import build_server

    build_server(find_home(context.obj)).run("stdio")
