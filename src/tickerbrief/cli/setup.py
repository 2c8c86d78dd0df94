"""`init` and `demo`."""

import typer

from tickerbrief.cli.common import say
from tickerbrief.cli.perform import AsJson
from tickerbrief.cli.scan import say_outcome

app = typer.Typer()


@app.command()
def init(context: typer.Context) -> None:
    """Make a workspace: a config.ini and a starter watchlist. Files that are there already stay."""
    from tickerbrief.workspace.home import find_home
    from tickerbrief.workspace.starter import make_workspace

    for path, written in make_workspace(find_home(context.obj)).items():
        say(f"{'Wrote' if written else 'Kept '} {path}")
    say("Put your tickers in the watchlist, then run: tickerbrief scan")


@app.command()
def demo(context: typer.Context, as_json: AsJson = False) -> None:
    """Scan a sample market of fictional companies, with no network."""
    from tickerbrief.domain.errors import TickerbriefError
    from tickerbrief.render.formats import as_json as json_line
    from tickerbrief.scanner.demo import run_demo
    from tickerbrief.workspace.home import find_home

    home = find_home(context.obj)
    outcome = run_demo(home)
    if not outcome.digest:
        raise TickerbriefError(outcome.failure)
    if as_json:
        typer.echo(json_line(outcome.digest))
        return
    say_outcome(outcome)
    say(f"\nOpen that page in a browser. Other commands work here too: tickerbrief --home {home / 'demo'} quote ACME")
