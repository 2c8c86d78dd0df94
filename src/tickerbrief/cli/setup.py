"""`init` and `demo`."""

from typing import Annotated

import typer

from tickerbrief.cli import prompts
from tickerbrief.cli.perform import AsJson, perform

app = typer.Typer()


@app.command()
def init(
    context: typer.Context,
    no_questions: Annotated[bool, typer.Option("--no-questions", help="Ask nothing, even on a terminal.")] = False,
) -> None:
    """Make a workspace: a config.ini and a first watchlist. Files that are there already stay.

    On a terminal it asks for your tickers, a time, email or push, and filings. Otherwise it writes a starter list.
    It also spends up to 30 s on downloading the small models, if they are missing.
    """
    from tickerbrief.operations import registry
    from tickerbrief.operations.scan import SCAN
    from tickerbrief.operations.setup import FIRST_LIST, INIT, IS_FIRST_RUN

    if (
        no_questions
        or not prompts.on_a_terminal()
        or not registry.perform(IS_FIRST_RUN, registry.Caller(context.obj)).result
    ):
        perform(context, INIT)
        return
    if has_own := prompts.ask_for_tickers(context, FIRST_LIST):
        prompts.ask_for_time(context, FIRST_LIST)
    perform(context, INIT, starter_list=not has_own)
    prompts.ask_for_target(context)
    prompts.ask_for_filings(context)
    typer.echo("To be sent a digest on schedule, keep `tickerbrief serve` or `tickerbrief daemon` running.")
    if typer.confirm("Scan now?", default=True):
        perform(context, SCAN, [FIRST_LIST] if has_own else [])


@app.command()
def demo(context: typer.Context, as_json: AsJson = False) -> None:
    """Scan a sample market of fictional companies, with no network."""
    from tickerbrief.operations.setup import DEMO

    perform(context, DEMO)
