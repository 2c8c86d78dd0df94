"""`research`, `notes` and `discover`."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tickerbrief.cli.common import say, say_json, say_table, workspace_of
from tickerbrief.cli.perform import AsJson

if TYPE_CHECKING:
    from tickerbrief.domain.research import Note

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
    from tickerbrief.cli.progress import shown_progress
    from tickerbrief.domain.errors import InputError
    from tickerbrief.files import write_atomically
    from tickerbrief.research import api
    from tickerbrief.research.blocks import as_text
    from tickerbrief.research.layout import research_document
    from tickerbrief.research.plan_file import read_plan

    if save_plan and save_plan.exists():
        raise InputError("The file already exists.", "Name a new one, or run this one with --plan.", file=save_plan)
    given = {"window": window, "benchmark": benchmark, "peers": peers}
    choices = {name: answer for name, answer in given.items() if answer is not None}
    if not (plan or as_json) and sys.stdin.isatty() and sys.stdout.isatty():
        choices |= {name: _ask(name) for name in given if name not in choices}
    saved = read_plan(plan) if plan else None
    with workspace_of(context) as workspace, shown_progress() as progress:
        done = api.research(
            workspace, symbol, question, committee=committee, plan=saved, choices=choices, progress=progress
        )
    if as_json:
        say_json(done.result)
    else:
        say(as_text(research_document(done.result)))
    say(f"Page: {done.page}", err=True)
    if save_plan:
        write_atomically(save_plan, api.plan_text(done.result.plan), owner_only=True)
        say(f"Plan: {save_plan}", err=True)
    if done.result.status != "ok":
        raise typer.Exit(3)


@app.command()
def discover(
    context: typer.Context,
    sector: Annotated[
        list[str], typer.Argument(metavar="SECTOR", help='Such as technology, semiconductors or "AI chips".')
    ],
    no_send: Annotated[bool, typer.Option("--no-send", help="Push nothing. The pick is still remembered.")] = False,
    as_json: AsJson = False,
) -> None:
    """Find the company most worth a closer look in a sector, an industry or a theme."""
    from tickerbrief.cli.progress import shown_progress
    from tickerbrief.research import api
    from tickerbrief.research.blocks import as_text
    from tickerbrief.research.decision import decision_document

    with workspace_of(context) as workspace, shown_progress() as progress:
        done = api.discover(workspace, " ".join(sector), send=not no_send, progress=progress)
    if as_json:
        say_json(done.result)
    else:
        say(as_text(decision_document(done.result)))
    say(f"Page: {done.paths[0]}", err=True)
    for failure in done.failures:
        say(f"Not sent to {failure}", err=True)
    if done.failures:
        raise typer.Exit(3)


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
    from tickerbrief.research.api import add_note

    with workspace_of(context) as workspace:
        note = add_note(workspace, text, symbol=symbol, sector=sector)
    if as_json:
        say_json(note)
    else:
        say(f"Kept as note {note.id}, for {_scope(note)}.")


@notes.command("list")
def list_notes(context: typer.Context, as_json: AsJson = False) -> None:
    """Show every note."""
    from tickerbrief.store.notes import list_notes

    with workspace_of(context) as workspace:
        _say_notes(list_notes(workspace.db), as_json, 'There are no notes. Add one with: tickerbrief notes add "..."')


@notes.command("remove")
def remove_note(
    context: typer.Context,
    number: Annotated[int, typer.Argument(metavar="ID", help="As `notes list` shows it.")],
    as_json: AsJson = False,
) -> None:
    """Forget a note. Runs that it shaped keep their copy."""
    from tickerbrief.research.notes import remove_note

    with workspace_of(context) as workspace:
        note = remove_note(workspace, number)
    if as_json:
        say_json(note)
    else:
        say(f"Removed note {note.id}: {note.text}")


@notes.command("applicable")
def applicable_notes(context: typer.Context, symbol: Symbol, as_json: AsJson = False) -> None:
    """Show the notes that research on a ticker would be given."""
    from tickerbrief.research.api import applicable_notes

    with workspace_of(context) as workspace:
        _say_notes(applicable_notes(workspace, symbol), as_json, "No note applies.")


def _ask(name: str) -> str:
    from tickerbrief.domain.errors import InputError
    from tickerbrief.research.plan import CHOICES, choose

    choice = CHOICES[name]
    options = ", ".join(f"{one} (recommended)" if one == choice.recommended else one for one in choice.options)
    while True:
        try:
            return choose(name, typer.prompt(f"{choice.question}\n  {options}", choice.recommended, err=True))
        except InputError as error:
            say(str(error), err=True)


def _scope(note: "Note") -> str:
    return note.symbol or note.sector or "every ticker"


def _say_notes(found: "Sequence[Note]", as_json: bool, if_none: str) -> None:
    if as_json:
        say_json({"notes": found})
    elif found:
        say_table(
            ("Id", "For", "Added", "Note"), [(str(one.id), _scope(one), str(one.added), one.text) for one in found]
        )
    else:
        say(if_none)
