"""`backtest` and `optimize`."""

from typing import Annotated

import typer

from tickerbrief.cli.book import Symbol, Years
from tickerbrief.cli.perform import AsJson, perform

app = typer.Typer()

_STRATEGIES = "buy-and-hold, golden-cross, rsi-reversion, bollinger-breakout, trend-drawdown or momentum-6m."
_METHODS = "equal, conviction, inverse-volatility, or with the optimize extra max-sharpe or hrp."


@app.command()
def backtest(
    context: typer.Context,
    symbol: Symbol,
    strategy: Annotated[str | None, typer.Option(metavar="NAME", help=_STRATEGIES)] = None,
    enter: Annotated[str | None, typer.Option(metavar="RULE", help="Buy when this watchlist rule holds.")] = None,
    exit: Annotated[str | None, typer.Option(metavar="RULE", help="Sell when this one does.")] = None,
    search: Annotated[
        int | None, typer.Option(metavar="N", help="Try N variants, and judge each on held-out days.")
    ] = None,
    years: Years = 5,
    as_json: AsJson = False,
) -> None:
    """Test a strategy, or your own rules, on past prices against buying and holding."""
    from tickerbrief.domain.errors import InputError
    from tickerbrief.operations.backtests import BACKTEST, SEARCH

    if search is None:
        perform(context, BACKTEST, symbol, strategy, enter=enter, exit=exit, years=years)
    elif strategy or enter or exit:
        raise InputError("--search chooses its own rules.", "Leave out --strategy, --enter and --exit.")
    else:
        perform(context, SEARCH, symbol, search, years=years)


@app.command()
def optimize(
    context: typer.Context,
    watchlist: Annotated[str, typer.Argument(metavar="WATCHLIST", help="A list's id or file.")],
    method: Annotated[str, typer.Option(metavar="M", help=_METHODS)],
    cap: Annotated[str | None, typer.Option(metavar="SHARE", help="The largest weight: 25% or 0.25.")] = None,
    years: Years = 3,
    as_json: AsJson = False,
) -> None:
    """Long-only weights for a list, tested out of sample beside equal weight."""
    from tickerbrief.operations.backtests import OPTIMIZE

    perform(context, OPTIMIZE, watchlist, method, cap=cap, years=years)
