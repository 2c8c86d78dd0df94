"""`accept`: follow the company that has taken over a symbol."""

from typing import Annotated

import typer

from tickerbrief.cli.perform import perform

app = typer.Typer()


@app.command()
def accept(
    context: typer.Context,
    symbol: Annotated[str, typer.Argument(metavar="SYMBOL", help="One that has passed to another company.")],
    keep_shares: Annotated[
        bool, typer.Option("--keep-shares", help="The shares in the book are the new company's.")
    ] = False,
) -> None:
    """Follow the new company behind a symbol that has changed hands."""
    from tickerbrief.operations.book import ACCEPT

    perform(context, ACCEPT, symbol, keep_shares=keep_shares)
