"""`init` and `demo`."""

import typer

from tickerbrief.cli.perform import AsJson, perform

app = typer.Typer()


@app.command()
def init(context: typer.Context) -> None:
    """Make a workspace: a config.ini and a starter watchlist. Files that are there already stay.

    It also spends up to 30 s on downloading the small models, if they are missing.
    """
    from tickerbrief.operations.setup import INIT

    perform(context, INIT)


@app.command()
def demo(context: typer.Context, as_json: AsJson = False) -> None:
    """Scan a sample market of fictional companies, with no network."""
    from tickerbrief.operations.setup import DEMO

    perform(context, DEMO)
