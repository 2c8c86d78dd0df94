"""`notify add`, `remove` and `test`."""

import sys
from typing import Annotated

import typer

from tickerbrief.cli.perform import perform
from tickerbrief.cli.prompts import ask_for_target, on_a_terminal
from tickerbrief.domain.errors import InputError

app = typer.Typer()
notify = typer.Typer(no_args_is_help=True, help="Add, remove and try the targets that digests are sent to.")
app.add_typer(notify, name="notify")


@notify.command()
def add(
    context: typer.Context,
    label: Annotated[str, typer.Argument(metavar="LABEL", help="A short name, such as phone.")] = "",
    url: Annotated[
        str, typer.Argument(metavar="URL", help="An Apprise URL, or - to read it from standard input.")
    ] = "",
) -> None:
    """Add email or push. With no URL, it asks on a terminal, and sends a test.

    The label goes in config.ini, and the URL in .env.
    """
    from tickerbrief.operations.targets import ADD_TARGET

    if url:
        added = perform(context, ADD_TARGET, label, sys.stdin.readline() if url == "-" else url, any_url=True)
        typer.echo(f"To try it: tickerbrief notify test {added.label}")
    elif on_a_terminal():
        ask_for_target(context, label)
    else:
        raise InputError("A label and a URL are needed.", "Write: tickerbrief notify add phone ntfys://ntfy.sh/TOPIC")


@notify.command()
def remove(context: typer.Context, label: Annotated[str, typer.Argument(metavar="LABEL")]) -> None:
    """Remove a target, and the URL that `notify add` put in .env."""
    from tickerbrief.operations.targets import REMOVE_TARGET

    perform(context, REMOVE_TARGET, label)


@notify.command()
def test(
    context: typer.Context,
    labels: Annotated[list[str] | None, typer.Argument(metavar="LABEL", help="Default: every target.")] = None,
) -> None:
    """Send a test message to each target."""
    from tickerbrief.operations.maintenance import NOTIFY_TEST

    perform(context, NOTIFY_TEST, labels or ())
