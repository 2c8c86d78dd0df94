"""The `tickerbrief` command."""

import gc
import io
import logging
import sys
from functools import cache
from pathlib import Path
from typing import Annotated, Any

import typer

from tickerbrief.cli import (
    accept,
    agent,
    backtest,
    book,
    book_reports,
    check,
    explain,
    lookups,
    models,
    notify,
    operate,
    research,
    runs,
    scan,
    serve,
    setup,
    watchlist,
)
from tickerbrief.cli.perform import remark
from tickerbrief.domain.errors import TickerbriefError
from tickerbrief.version import __version__

# Plain help, since Rich alone would take most of the time that --help is allowed.
app = typer.Typer(no_args_is_help=True, add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
for commands in (
    setup,
    scan,
    serve,
    watchlist,
    accept,
    operate,
    notify,
    models,
    runs,
    explain,
    check,
    research,
    agent,
    lookups,
    book,
    backtest,
):
    app.add_typer(commands.app)
book.book.add_typer(book_reports.app)


def _show_version(asked: bool) -> None:
    if asked:
        typer.echo(f"tickerbrief {__version__}")
        raise typer.Exit


@app.callback()
def options(
    context: typer.Context,
    home: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="The workspace. Default: TICKERBRIEF_HOME, else the current folder."),
    ] = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """A digest of your stocks and ETFs: only what is new, and every figure computed by code. Never advice."""
    context.obj = home


def _with_whole_summaries(command: Any) -> Any:
    """A list of commands would cut each one's first line short, in place of wrapping it."""
    for each in getattr(command, "commands", {}).values():
        _with_whole_summaries(each).short_help = (each.help or "").partition("\n")[0]
    return command


@cache
def _command() -> Any:
    return _with_whole_summaries(typer.main.get_command(app))


def run(arguments: list[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    try:
        _command()(arguments, prog_name="tickerbrief")
    except SystemExit as done:
        return int(done.code or 0)
    except TickerbriefError as error:
        remark(f"Error: {error}")
        return error.exit_status
    except OSError as error:  # of a file that the command itself reads or writes
        remark(f"Error: {error}")
        return 1
    return 0


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")
    # Only our own log is shown: the libraries' logs can hold URLs with secrets in them.
    logging.getLogger().addHandler(logging.NullHandler())
    log = logging.getLogger("tickerbrief")
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    # Collecting among the libraries' modules, while they load and again at exit, took a quarter of a small scan.
    # So the first collection waits until they have loaded.
    gc.set_threshold(1_000_000)
    gc.callbacks.append(lambda *_: gc.set_threshold(100_000))
    # A request takes Python's lock dozens of times, and while code is loading it would wait 5 ms for each.
    sys.setswitchinterval(0.0002)
    status = run()
    gc.freeze()
    sys.exit(status)
