"""`explain`: the glossary, searched."""

import shutil
import textwrap
from typing import Annotated

import typer

from tickerbrief.cli.common import say, say_json, workspace_of
from tickerbrief.cli.perform import AsJson

app = typer.Typer()


@app.command()
def explain(
    context: typer.Context,
    text: Annotated[list[str], typer.Argument(metavar="TEXT", help="A term, or a question in your own words.")],
    as_json: AsJson = False,
) -> None:
    """Explain a market term, from the glossary.

    Searches the shipped glossary and every Markdown file in the workspace's knowledge folder: by meaning when Ollama
    has the embedding model, else by words. Example: tickerbrief explain "is a P/E of 35 high?"
    """
    from tickerbrief.services.glossary_search import explain as search

    with workspace_of(context) as workspace:
        entries = search(workspace, " ".join(text))
    if as_json:
        say_json({"entries": [{"term": entry.term, "text": entry.text} for entry in entries]})
    elif entries:
        width = min(shutil.get_terminal_size().columns, 100) - 2
        bodies = (textwrap.indent(textwrap.fill(entry.text, width), "  ") for entry in entries)
        say("\n\n".join(f"{entry.term}\n{body}" for entry, body in zip(entries, bodies, strict=True)))
    else:
        say("Nothing in the glossary fits that. It covers stocks, funds, filings and the digest's terms.", err=True)
