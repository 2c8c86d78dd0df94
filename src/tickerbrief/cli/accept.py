"""`accept`: follow the company that has taken over a symbol."""

from typing import Annotated

import typer

from tickerbrief.cli.common import say, workspace_of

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
    from tickerbrief.portfolio.reused_symbols import accept_new_company

    with workspace_of(context) as workspace:
        issuer = accept_new_company(workspace, symbol, keep_shares=keep_shares)
    say(f"Now following {issuer.successor}; check the rules, tripwires and notes that you wrote for the old company.")
