"""`explain`: the glossary, searched."""

from typing import Annotated

import typer

from tickerbrief.cli.perform import AsJson, perform, remark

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
    from tickerbrief.operations.explain import EXPLAIN

    if not perform(context, EXPLAIN, " ".join(text)) and not as_json:
        remark("Nothing in the glossary fits that. It covers stocks, funds, filings and the digest's terms.")
