"""`scan` and `quote`."""

from typing import Annotated

import typer

from tickerbrief.cli.perform import AsJson, perform

app = typer.Typer()


@app.command()
def scan(
    context: typer.Context,
    watchlists: Annotated[
        list[str] | None, typer.Argument(metavar="WATCHLIST", help="Ids or paths. Default: every list.")
    ] = None,
    as_json: AsJson = False,
    no_send: Annotated[
        bool, typer.Option("--no-send", help="Preview: send nothing, mark nothing as seen, overwrite no issued digest.")
    ] = False,
) -> None:
    """Scan the last completed session, write the digests and send them.

    Exit status: 0 done; 1 nothing could be reported; 2 bad input; 3 written, but a ticker has no current price or a
    send failed.
    """
    from tickerbrief.operations.scan import PREVIEW, SCAN

    perform(context, PREVIEW if no_send else SCAN, watchlists or ())


@app.command()
def quote(
    context: typer.Context,
    symbol: Annotated[str, typer.Argument(metavar="SYMBOL", help="As on Yahoo Finance: AAPL, BRK-B, VOD.L.")],
    as_json: AsJson = False,
) -> None:
    """Show one ticker's facts now, with where each came from."""
    from tickerbrief.operations.quote import QUOTE

    perform(context, QUOTE, symbol)
