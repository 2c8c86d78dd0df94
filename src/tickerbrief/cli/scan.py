"""`scan` and `quote`."""

from typing import TYPE_CHECKING, Annotated

import typer

from tickerbrief.cli.common import say, say_json, say_table, workspace_of
from tickerbrief.cli.perform import AsJson
from tickerbrief.cli.progress import shown_progress

if TYPE_CHECKING:
    from tickerbrief.scanner.quote import TickerNow
    from tickerbrief.scanner.run import ScanOutcome

app = typer.Typer()


@app.command()
def scan(
    context: typer.Context,
    watchlists: Annotated[
        list[str] | None, typer.Argument(metavar="WATCHLIST", help="Ids or paths. Default: every list.")
    ] = None,
    as_json: AsJson = False,
    no_send: Annotated[
        bool, typer.Option("--no-send", help="Preview: send nothing, mark nothing as seen, overwrite no issued digest.")
    ] = False,
) -> None:
    """Scan the last completed session, write the digests and send them.

    Exit status: 0 done; 1 nothing could be reported; 2 bad input; 3 written, but a ticker has no current price or a
    send failed.
    """
    from tickerbrief.workspace.watchlists import load_watchlists

    with workspace_of(context) as workspace:
        lists = load_watchlists(workspace, watchlists or ())
        # After the lists are read, so that a fault in one is told at once.
        from tickerbrief.scanner.run import exit_status, scan_lists

        with shown_progress() as progress:
            outcomes = scan_lists(workspace, lists, send=not no_send, progress=progress)
        for outcome in outcomes:
            if outcome.failure:
                say(f"{outcome.watchlist}: {outcome.failure}", err=True)
            if as_json and outcome.page:  # the folder's own file, so it is as public as the folder
                typer.echo(outcome.page.with_suffix(".json").read_text(encoding="utf-8"), nl=False)
            else:
                say_outcome(outcome)
    raise typer.Exit(exit_status(outcomes))


def say_outcome(outcome: "ScanOutcome") -> None:
    from tickerbrief.domain.digest import MAX_CARDS
    from tickerbrief.text.escaping import one_line

    if not (digest := outcome.digest):
        return
    say(f"{one_line(digest.name)}: {digest.subject}\n{digest.trust}")
    for report in digest.needing_a_look[:MAX_CARDS]:
        say(f"  {report.symbol}: {one_line(report.signals[0].text)}")
    say("\n".join(line for line in (digest.market, str(outcome.page)) if line))


@app.command()
def quote(
    context: typer.Context,
    symbol: Annotated[str, typer.Argument(metavar="SYMBOL", help="As on Yahoo Finance: AAPL, BRK-B, VOD.L.")],
    as_json: AsJson = False,
) -> None:
    """Show one ticker's facts now, with where each came from."""
    from tickerbrief.scanner.quote import ticker_now
    from tickerbrief.workspace.symbols import read_symbol

    with workspace_of(context) as workspace:
        found = ticker_now(workspace, read_symbol(symbol))
    if as_json:
        say_json(found)
    elif found.facts:
        _say_quote(found)
    if found.status != "ok":
        say(f"{found.symbol} is {found.status}: {found.reason}.", err=True)
        raise typer.Exit(3 if found.facts else 1)


def _say_quote(found: "TickerNow") -> None:
    from tickerbrief.analysis.catalogue import CATALOGUE, show
    from tickerbrief.domain.figures import price

    say(f"{found.symbol}  {found.name}" + ("" if found.status == "ok" else f"  ({found.status})"))
    if trade := found.last_trade:
        state = "open; the facts below are of the last close" if trade.market_open else "closed"
        say(
            f"Last trade {price(trade.price, found.currency)} at {trade.time:%Y-%m-%d %H:%M %Z}. The market is {state}."
        )
        if late := trade.extended:
            say(f"{late.period.capitalize()} {price(late.price, found.currency)} at {late.time:%Y-%m-%d %H:%M %Z}.")
    rows = (
        (CATALOGUE[name].label, show(name, fact), name, fact.source, str(fact.as_of))
        for name, fact in found.facts.items()
    )
    say()
    say_table(("Metric", "Value", "Id", "Source", "As of"), rows, right=("Value",))
    if bars := found.history:
        origin = "stored" if bars.cache_hit else "fetched"
        say(f"\n{bars.bars:,} daily bars in {bars.unit}, {bars.first} to {bars.last}, adjusted for {bars.adjustment};")
        say(f"{origin} from {bars.source} at {bars.fetched_at:%Y-%m-%d %H:%M %Z}.")
