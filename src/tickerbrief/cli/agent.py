"""`ask` and `mcp`."""

import sys
from collections.abc import Iterator
from importlib.util import find_spec
from typing import Annotated

import typer

from tickerbrief.cli.common import say, say_json, workspace_of
from tickerbrief.cli.perform import AsJson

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
    """Ask about a stock or an ETF, the news, a term or your own digests. It gives evidence, never advice."""
    from tickerbrief.agent.answer import as_text
    from tickerbrief.agent.ask import conversation
    from tickerbrief.domain.errors import InputError

    with workspace_of(context) as workspace, conversation(workspace, thread) as answer_to:
        for asked in [" ".join(question)] if question else _typed_questions():
            try:
                answer = answer_to(asked)
            except InputError as error:
                if question:
                    raise
                say(f"Error: {error}", err=True)
                continue
            if as_json:
                say_json(answer)
            else:
                say(as_text(answer) + ("" if question else "\n"))
            if question and answer.tools and all(use.failed for use in answer.tools):
                raise typer.Exit(1)


def _typed_questions() -> Iterator[str]:
    if sys.stdin.isatty():
        say("Ask about a stock, the news, a term or your digests. Type quit to leave.", err=True)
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
