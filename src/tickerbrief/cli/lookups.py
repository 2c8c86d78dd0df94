"""`show`: what `ask` can look up, with exact arguments."""

from typing import Annotated, Literal

import typer

from tickerbrief.cli.perform import AsJson, perform

app = typer.Typer()
show = typer.Typer(no_args_is_help=True)
app.add_typer(show, name="show", help="Look up a move, a screen of your lists, past news, results or filings.")

Symbol = Annotated[str, typer.Argument(metavar="SYMBOL")]
OnlySymbol = Annotated[str, typer.Option("--ticker", metavar="SYMBOL", help="Only this ticker.", show_default=False)]
Period = Annotated[
    str, typer.Option(metavar="WHEN", help='Such as "March 26", "last week" or "since 2026-03-18".', show_default=False)
]
ListName = Annotated[
    str, typer.Option("--list", metavar="ID", help='One list, or "book" for what you hold.', show_default=False)
]
Count = Annotated[int, typer.Option(min=1, metavar="N", help="The most to show.")]


@show.command()
def move(context: typer.Context, symbol: Symbol, period: Period = "", as_json: AsJson = False) -> None:
    """A ticker's change on a day or over a span, and the reasons given."""
    from tickerbrief.operations.lookups import MOVE

    perform(context, MOVE, symbol, period)


@show.command()
def market(context: typer.Context, period: Period = "", as_json: AsJson = False) -> None:
    """The market's day or span, the reason given, and how your lists did."""
    from tickerbrief.operations.lookups import MARKET

    perform(context, MARKET, period)


@show.command()
def screen(
    context: typer.Context,
    rule: Annotated[str, typer.Argument(metavar="RULE", help='Such as "rsi_14 < 30".', show_default=False)] = "",
    sort: Annotated[str, typer.Option(metavar="METRIC", help="A metric, or the period's change.")] = "change",
    order: Annotated[Literal["highest", "lowest", "both"], typer.Option(help="Which end to show.")] = "highest",
    period: Period = "",
    watchlist: ListName = "",
    min_change: Annotated[float | None, typer.Option(metavar="PERCENT", help="Only changes above this.")] = None,
    max_change: Annotated[float | None, typer.Option(metavar="PERCENT", help="Only changes below this.")] = None,
    sector: Annotated[str, typer.Option(metavar="NAME", help="Only a sector or an industry.", show_default=False)] = "",
    count: Count = 25,
    as_json: AsJson = False,
) -> None:
    """Your tickers that meet a rule, sorted by a metric or by their change over a period."""
    from tickerbrief.operations.lookups import SCREEN

    perform(context, SCREEN, rule, sort, order, period, watchlist, (), min_change, max_change, count, sector=sector)


@show.command()
def news(
    context: typer.Context, period: Period = "", ticker: OnlySymbol = "", count: Count = 8, as_json: AsJson = False
) -> None:
    """The most important news of a span. Default: the past week."""
    from tickerbrief.operations.lookups import NEWS

    perform(context, NEWS, period, ticker, count)


@show.command()
def stories(
    context: typer.Context,
    words: Annotated[list[str], typer.Argument(metavar="WORDS")],
    ticker: OnlySymbol = "",
    period: Period = "",
    count: Count = 5,
    as_json: AsJson = False,
) -> None:
    """Search the stories, signals and filings of your past digests."""
    from tickerbrief.operations.lookups import SEARCH

    perform(context, SEARCH, " ".join(words), ticker, period, count)


@show.command()
def results(context: typer.Context, symbol: Symbol, as_json: AsJson = False) -> None:
    """A company's latest results, and what its price did."""
    from tickerbrief.operations.lookups import RESULTS

    perform(context, RESULTS, symbol)


@show.command()
def calendar(context: typer.Context, period: Period = "", watchlist: ListName = "", as_json: AsJson = False) -> None:
    """Which of your companies report in a period. Default: the next 30 days."""
    from tickerbrief.operations.lookups import CALENDAR

    perform(context, CALENDAR, period, watchlist)


@show.command()
def filings(
    context: typer.Context,
    ticker: OnlySymbol = "",
    period: Period = "",
    form: Annotated[str, typer.Option(metavar="NAME", help="Such as 8-K, or 4.", show_default=False)] = "",
    as_json: AsJson = False,
) -> None:
    """SEC filings: one company's, or those in your digests. Default: the last 90 days."""
    from tickerbrief.operations.lookups import FILINGS

    perform(context, FILINGS, ticker, period, form)


@show.command()
def analysts(context: typer.Context, symbol: Symbol, as_json: AsJson = False) -> None:
    """Analysts' average rating and price targets, which are theirs and not advice."""
    from tickerbrief.operations.lookups import ANALYSTS

    perform(context, ANALYSTS, symbol)
