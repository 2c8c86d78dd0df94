"""`watchlist show`, `add`, `remove` and `import`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tickerbrief.cli.common import say, say_table, workspace_of

if TYPE_CHECKING:
    from tickerbrief.workspace.home import Workspace
    from tickerbrief.workspace.importers.rows import Skipped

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
    from tickerbrief.domain.figures import count, listed
    from tickerbrief.workspace.files import read_text
    from tickerbrief.workspace.watchlists import find_watchlist, load_watchlists

    with workspace_of(context) as workspace:
        found = load_watchlists(workspace, [name] if name else [])
        if name:
            say(read_text(find_watchlist(workspace, name)).rstrip())
            say(f"\n# Read as {count(len(found[0].tickers), 'ticker')}: {', '.join(found[0].symbols)}")
        else:
            rows = [(one.id, one.name, one.schedule or "none", listed(one.symbols)) for one in found]
            say_table(("List", "Name", "Schedule", "Tickers"), rows)


@lists.command()
def add(context: typer.Context, name: ListId, symbols: Symbols) -> None:
    """Add tickers to a list, making it if it is new."""
    with workspace_of(context) as workspace:
        _add(workspace, name, _read_symbols(symbols))


@lists.command()
def remove(context: typer.Context, name: ListId, symbols: Symbols) -> None:
    """Take tickers out of a list, with their notes and rules."""
    from tickerbrief.domain.errors import located
    from tickerbrief.domain.figures import listed
    from tickerbrief.workspace.editing import without_symbols
    from tickerbrief.workspace.files import read_text
    from tickerbrief.workspace.watchlists import find_watchlist

    unwanted = _read_symbols(symbols)
    with workspace_of(context) as workspace:
        path = find_watchlist(workspace, name)
    with located(path):
        _save(path, without_symbols(read_text(path), unwanted))
    say(f"Removed {listed(unwanted)} from {path}.")


@lists.command("import")
def import_file(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A list of symbols, or an export.")],
    name: Annotated[str, typer.Option(metavar="ID", help="The list to make, or to add to.")],
) -> None:
    """Take the stocks and ETFs from a file, and list what was skipped.

    Reads plain lists, TradingView, Yahoo Finance, Ghostfolio, ticker's YAML and any broker's CSV with a symbol column.
    """
    from tickerbrief.domain.errors import InputError
    from tickerbrief.workspace.importers.tables import read_symbol_list

    listing = read_symbol_list(file)
    if not listing.symbols:
        _say_skipped(listing.skipped, err=True)
        hint = "Give a list of symbols, or a table with a column headed Symbol or Ticker."
        raise InputError("There is no stock or ETF in the file.", hint, file=file)
    with workspace_of(context) as workspace:
        _add(workspace, name, listing.symbols)
    _say_skipped(listing.skipped, err=False)


def _read_symbols(arguments: list[str]) -> list[str]:
    from tickerbrief.domain.errors import InputError
    from tickerbrief.workspace.symbols import read_symbol, split_symbols

    if symbols := [read_symbol(text) for text in split_symbols(",".join(arguments) + ",")]:
        return list(dict.fromkeys(symbols))
    raise InputError("No symbol was given.", "Leave the $ off, since a shell reads $AAPL as a variable.")


def _add(workspace: "Workspace", name: str, symbols: Sequence[str]) -> None:
    from tickerbrief.domain.errors import located
    from tickerbrief.domain.figures import count, listed
    from tickerbrief.workspace.editing import NEW_LIST, with_symbols
    from tickerbrief.workspace.files import read_text
    from tickerbrief.workspace.watchlists import path_for

    path = path_for(workspace, name)
    existed = path.exists()
    with located(path):
        text, new = with_symbols(read_text(path) if existed else NEW_LIST, symbols)
    if new:
        _save(path, text)
        what = count(len(new), "ticker")
        say((f"Added {what} to {path}" if existed else f"Made {path} with {what}") + f": {listed(new, 30)}.")
    if present := sorted(set(symbols) - set(new)):
        say(f"Already in {path.stem}: {listed(present, 30)}.")


def _save(path: Path, text: str) -> None:
    """An edited file keeps its line endings and its permissions, and a link stays a link."""
    from tickerbrief.files import write_atomically

    if not path.exists():
        write_atomically(path, text, owner_only=True)
        return
    mode = path.stat().st_mode
    write_atomically(
        path.resolve(), text.replace("\n", "\r\n") if b"\r\n" in path.read_bytes() else text, owner_only=True
    )
    path.chmod(mode)


def _say_skipped(skipped: "Sequence[Skipped]", *, err: bool) -> None:
    if skipped:
        say(f"Skipped {len(skipped):,}:", err=err)
    for row in skipped:
        text = " ".join(row.text[:200].split())
        say(f"  line {row.line}: {text[:60]}{'…' * (len(text) > 60)} ({row.reason})", err=err)
