"""`runs`: the record."""

from typing import Annotated

import typer

from tickerbrief.cli.perform import AsJson, perform

app = typer.Typer()
runs = typer.Typer(no_args_is_help=True, help="List, show, replay and compare recorded runs.")
app.add_typer(runs, name="runs")

Run = Annotated[str, typer.Argument(metavar="RUN", help="A run's id, a part of it, or 'last'.")]


@runs.command("list")
def list_(
    context: typer.Context,
    limit: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many to show.")] = 20,
    as_json: AsJson = False,
) -> None:
    """List runs, newest first."""
    from tickerbrief.operations.runs import LIST

    perform(context, LIST, limit)


@runs.command()
def show(context: typer.Context, run: Run, as_json: AsJson = False) -> None:
    """Show a run's gaps, prompts and replies, and the model text that was rejected. JSON has its whole record."""
    from tickerbrief.operations.runs import SHOW

    perform(context, SHOW, run)


@runs.command()
def replay(
    context: typer.Context,
    run: Run,
    as_json: AsJson = False,
    fresh_model: Annotated[
        bool, typer.Option("--fresh-model", help="Ask the model again, and keep that as a new run to compare.")
    ] = False,
) -> None:
    """Rebuild a run from its record, with no network or model. Nothing is sent and no report is changed."""
    from tickerbrief.operations.runs import REPLAY

    perform(context, REPLAY, run, fresh_model=fresh_model)


@runs.command()
def compare(
    context: typer.Context,
    a: Annotated[str, typer.Argument(metavar="A", help="The first run.")],
    b: Annotated[str, typer.Argument(metavar="B", help="The second run.")],
    as_json: AsJson = False,
) -> None:
    """Show what differs between two runs in inputs, facts and text."""
    from tickerbrief.operations.runs import COMPARE

    perform(context, COMPARE, a, b)
