"""`watchlist show`, `add`, `remove`, `import`, `try` and `try-rule`."""

from pathlib import Path
from typing import Annotated

import typer

from tickerbrief.cli.perform import AsJson, ChosenSymbols, DryRun, perform
from tickerbrief.cli.prompts import add_and_choose, on_a_terminal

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
def add(
    context: typer.Context,
    name: ListId,
    typed: Annotated[
        list[str], typer.Argument(metavar="SYMBOL", help='Such as AAPL, LSE:VOD, or a name: "Coca-Cola".')
    ],
    as_typed: Annotated[bool, typer.Option("--as-typed", help="Take each as a symbol, and look nothing up.")] = False,
) -> None:
    """Add tickers to a list. A new list is scheduled for 07:30 in New York on weekdays.

    For a company's name it offers the listings: on a terminal to choose from, and otherwise with exit status 2.
    """
    from tickerbrief.operations.watchlists import ADD, ADD_CHOSEN

    if as_typed:
        perform(context, ADD_CHOSEN, name, typed)
    elif not on_a_terminal():
        perform(context, ADD, name, typed)
    elif not add_and_choose(context, name, typed):
        raise typer.Exit(2)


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


@lists.command("try-rule")
def try_rule(
    context: typer.Context,
    rule: Annotated[str, typer.Argument(metavar="RULE", help='Such as "rsi_14 < 30".')],
    symbols: Symbols,
    as_json: AsJson = False,
) -> None:
    """Check a rule, and show how often it would have fired in the last year. No list is changed."""
    from tickerbrief.operations.rule_trials import TRY_RULE

    perform(context, TRY_RULE, rule, symbols)
