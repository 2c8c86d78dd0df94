"""`research`, `notes` and `discover`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from tickerbrief.cli.perform import AsJson, perform, remark

app = typer.Typer()
notes = typer.Typer(no_args_is_help=True, help="Keep corrections of method for later research.")
app.add_typer(notes, name="notes")

Symbol = Annotated[str, typer.Argument(metavar="SYMBOL", help="A stock or an ETF, such as NVDA.")]


@app.command()
def research(
    context: typer.Context,
    symbol: Symbol,
    question: Annotated[
        str, typer.Argument(metavar="QUESTION", help='Such as "Is it expensive?"', show_default=False)
    ] = "",
    committee: Annotated[bool, typer.Option("--committee", help="Add the views of five personas.")] = False,
    window: Annotated[str | None, typer.Option(metavar="1m|3m|6m|1y", help="For momentum. Default: 1y.")] = None,
    benchmark: Annotated[str | None, typer.Option(metavar="SPY|QQQ|sector", help="Default: SPY.")] = None,
    peers: Annotated[
        str | None, typer.Option(metavar="industry|sector|sic|none", help="For valuation. Default: industry.")
    ] = None,
    plan: Annotated[Path | None, typer.Option(metavar="FILE", help="Run a saved plan.")] = None,
    save_plan: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save the plan in a new file, to edit.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Score one ticker's valuation, growth, quality, momentum and stability, with its filings and news.

    At a terminal, it first asks each choice of method that no option or plan has settled.
    """
    from tickerbrief.domain.errors import InputError
    from tickerbrief.operations.research import RESEARCH

    if save_plan and save_plan.exists():
        raise InputError("The file already exists.", "Name a new one, or run this one with --plan.", file=save_plan)
    given = {"window": window, "benchmark": benchmark, "peers": peers}
    choices = {name: answer for name, answer in given.items() if answer is not None}
    if not (plan or as_json) and sys.stdin.isatty() and sys.stdout.isatty():
        choices |= {name: _ask(name) for name in given if name not in choices}
    perform(context, RESEARCH, symbol, question, committee, plan_file=plan, save_plan=save_plan, choices=choices)


@app.command()
def discover(
    context: typer.Context,
    sector: Annotated[
        list[str], typer.Argument(metavar="SECTOR", help='Such as technology, semiconductors or "AI chips".')
    ],
    no_send: Annotated[bool, typer.Option("--no-send", help="Push nothing. The pick is still remembered.")] = False,
    include_followed: Annotated[
        bool, typer.Option("--include-followed", help="Also consider companies on your lists or in your book.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Find the company most worth a closer look in a sector, an industry or a theme."""
    from tickerbrief.operations.discover import DISCOVER

    perform(context, DISCOVER, " ".join(sector), include_followed=include_followed, send=not no_send)


@notes.command("add")
def add_note(
    context: typer.Context,
    text: Annotated[str, typer.Argument(metavar="TEXT", help='Such as "Judge banks on price-to-book, not P/E."')],
    symbol: Annotated[str, typer.Option(metavar="TICKER", help="Only for this ticker.", show_default=False)] = "",
    sector: Annotated[
        str, typer.Option(metavar="NAME", help="Only for this sector or industry.", show_default=False)
    ] = "",
    as_json: AsJson = False,
) -> None:
    """Keep a note on method. One that holds a price, an amount or a score is refused."""
    from tickerbrief.operations.notes import ADD

    perform(context, ADD, text, symbol, sector)


@notes.command("list")
def list_notes(context: typer.Context, as_json: AsJson = False) -> None:
    """Show every note."""
    from tickerbrief.operations.notes import LIST

    perform(context, LIST)


@notes.command("remove")
def remove_note(
    context: typer.Context,
    number: Annotated[int, typer.Argument(metavar="ID", help="As `notes list` shows it.")],
    as_json: AsJson = False,
) -> None:
    """Forget a note. Runs that it shaped keep their copy."""
    from tickerbrief.operations.notes import REMOVE

    perform(context, REMOVE, number)


@notes.command("applicable")
def applicable_notes(context: typer.Context, symbol: Symbol, as_json: AsJson = False) -> None:
    """Show the notes that research on a ticker would be given."""
    from tickerbrief.operations.notes import APPLICABLE

    perform(context, APPLICABLE, symbol)


def _ask(name: str) -> str:
    from tickerbrief.domain.errors import InputError
    from tickerbrief.research.plan import CHOICES, choose

    choice = CHOICES[name]
    options = ", ".join(f"{one} (recommended)" if one == choice.recommended else one for one in choice.options)
    while True:
        try:
            return choose(name, typer.prompt(f"{choice.question}\n  {options}", choice.recommended, err=True))
        except InputError as error:
            remark(str(error))
