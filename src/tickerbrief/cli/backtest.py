"""`backtest` and `optimize`."""

from functools import partial
from typing import Annotated

import typer

from tickerbrief.cli.book import Symbol, Years, present
from tickerbrief.cli.common import workspace_of
from tickerbrief.cli.perform import AsJson

app = typer.Typer()

_TRADES_SHOWN = 20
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
    from tickerbrief.portfolio import api, study_views

    if search is not None and (strategy or enter or exit):
        raise InputError("--search chooses its own rules.", "Leave out --strategy, --enter and --exit.")
    with workspace_of(context) as workspace:
        if search is None:
            result = api.backtest(workspace, symbol, strategy, enter=enter, exit=exit, years=years)
            present(result, partial(study_views.backtest_view, most_trades=_TRADES_SHOWN), as_json)
        else:
            present(api.search(workspace, symbol, search, years=years), study_views.search_view, as_json)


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
    from tickerbrief.portfolio import api, study_views

    with workspace_of(context) as workspace:
        present(api.optimize(workspace, watchlist, method, cap=cap, years=years), study_views.allocation_view, as_json)
