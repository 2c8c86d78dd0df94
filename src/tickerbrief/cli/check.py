"""`check`: hold any report against the data."""

from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from tickerbrief.cli.perform import AsJson, perform

app = typer.Typer()


@app.command()
def check(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Plain text or Markdown, from any tool or person.")],
    symbol: Annotated[str, typer.Option(metavar="S", help="The stock or ETF that the text is about.")],
    as_of: Annotated[
        datetime | None,
        typer.Option(
            formats=["%Y-%m-%d"], metavar="DATE", help="For an older report, its session, such as 2026-02-10."
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Check a report's figures and comparisons against the last completed session, or an earlier one.

    Each sentence is verified, contradicted, unverifiable or makes no claim. The exit status is 0 whatever the verdicts.
    """
    from rich.text import Text

    from tickerbrief.operations.check import CHECK_CLAIMS
    from tickerbrief.workspace.files import read_text

    text = Text.from_ansi(read_text(file)).plain  # a report saved from a terminal keeps its colour codes
    perform(context, CHECK_CLAIMS, text, symbol, as_of.date() if as_of else None)
