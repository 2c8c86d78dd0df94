"""`watchlist show`, `add`, `remove`, `import` and `try`."""

from pathlib import Path
from typing import Annotated

import typer

from tickerbrief.cli.perform import AsJson, ChosenSymbols, DryRun, perform

app = typer.Typer()
lists = typer.Typer(no_args_is_help=True, help="Show, edit and import watchlists. Your comments are kept.")
app.add_typer(lists, name="watchlist")

ListId = Annotated[str, typer.Argument(metavar="WATCHLIST", help="A list's id: its file's name without .yaml.")]
Symbols = Annotated[list[str], typer.Argument(metavar="SYMBOL", help="Such as AAPL, BRK.B or LSE:VOD.")]


@lists.command()
def show(
    context: typer.Context,
    name: Annotated[str | None, typer.Argument(metavar="WATCHLIST", help="Default: a line for every list.")] = None,
) -> None:
    """Check a list and print it, comments and all, with its symbols as they were read."""
    from tickerbrief.operations.watchlists import LIST, SHOW

    if name:
        perform(context, SHOW, name)
    else:
        perform(context, LIST)


@lists.command()
def add(context: typer.Context, name: ListId, symbols: Symbols) -> None:
    """Add tickers to a list, making it if it is new."""
    from tickerbrief.operations.watchlists import ADD

    perform(context, ADD, name, symbols)


@lists.command()
def remove(context: typer.Context, name: ListId, symbols: Symbols) -> None:
    """Take tickers out of a list, with their notes and rules."""
    from tickerbrief.operations.watchlists import REMOVE

    perform(context, REMOVE, name, symbols)


@lists.command("import")
def import_file(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A list of symbols, or an export.")],
    name: Annotated[str, typer.Option(metavar="ID", help="The list to make, or to add to.")],
    symbol: ChosenSymbols = None,
    dry_run: DryRun = False,
) -> None:
    """Take the stocks and ETFs from a file, and list what was skipped.

    Reads plain lists, TradingView, Yahoo Finance, Ghostfolio, ticker's YAML and brokers' CSV and .xlsx files.
    """
    from tickerbrief.operations.watchlists import IMPORT

    perform(context, IMPORT, file, name, symbols=symbol or (), dry_run=dry_run)


@lists.command("try")
def try_phrase(
    context: typer.Context,
    phrase: Annotated[str, typer.Argument(metavar="PHRASE", help='A tripwire, such as "a product is delayed".')],
    symbol: Annotated[str, typer.Argument(metavar="SYMBOL", help="A ticker that has been scanned.")],
    as_json: AsJson = False,
) -> None:
    """Show what a tripwire would have caught in a ticker's stored news. No list is changed."""
    from tickerbrief.operations.tripwires import TRY

    perform(context, TRY, phrase, symbol)
