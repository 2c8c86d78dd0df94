"""`book`: the reader's own holdings."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from tickerbrief.cli.perform import AsJson, ChosenSymbols, DryRun, perform

app = typer.Typer()
book = typer.Typer(no_args_is_help=True, help="Your own holdings: a ledger, its value and risk, and your decisions.")
app.add_typer(book, name="book")

# So that "-5" is refused as a negative figure, not as an unknown option.
_FIGURES = {"ignore_unknown_options": True}

Symbol = Annotated[str, typer.Argument(metavar="SYMBOL", help="As on Yahoo Finance: AAPL, BRK-B, VOD.L.")]
Years = Annotated[float, typer.Option(metavar="N", help="How many years to look back.")]
Shares = Annotated[str, typer.Argument(metavar="QTY", help="Shares, as they were on that day.")]
Amount = Annotated[str, typer.Argument(metavar="AMOUNT", help="The whole sum.")]
Price = Annotated[str, typer.Option(metavar="P", help="Per share, as quoted on that day (pence, if so quoted).")]
Day = Annotated[str | None, typer.Option("--date", metavar="D", help="Such as 2026-02-27. Default: today.")]
Fee = Annotated[str | None, typer.Option(metavar="F", help="For the whole trade (pounds, not pence).")]
Currency = Annotated[
    str | None, typer.Option(metavar="CODE", help="Default: the symbol's own, or the base currency for cash.")
]
Benchmark = Annotated[str | None, typer.Option(metavar="SYMBOL", help="Default: your lists' benchmark.")]
Account = Annotated[
    str | None, typer.Option(metavar="NAME", help="Default: the only account that it can be in, else main.")
]
Changed = Annotated[str | None, typer.Option(metavar="N", help="The right figure.")]


def _add_trade_command(side: Literal["buy", "sell"], summary: str) -> None:
    @book.command(side, help=summary, context_settings=_FIGURES)
    def trade(
        context: typer.Context,
        symbol: Symbol,
        quantity: Shares,
        price: Price,
        on: Day = None,
        fee: Fee = None,
        currency: Currency = None,
        account: Account = None,
        as_json: AsJson = False,
    ) -> None:
        from tickerbrief.operations.book import TRADE

        perform(context, TRADE, side, symbol, quantity, price, on=on, fee=fee, currency=currency, account=account)


def _add_cash_command(kind: Literal["deposit", "withdraw"], summary: str) -> None:
    @book.command(kind, help=summary, context_settings=_FIGURES)
    def move_cash(
        context: typer.Context,
        amount: Amount,
        on: Day = None,
        currency: Currency = None,
        account: Account = None,
        as_json: AsJson = False,
    ) -> None:
        from tickerbrief.operations.book import CASH

        perform(context, CASH, kind, amount, on=on, currency=currency, account=account)


@book.command()
def show(context: typer.Context, as_json: AsJson = False) -> None:
    """Positions, cost, gains and cash, at the last close."""
    from tickerbrief.operations.book import SHOW

    perform(context, SHOW)


_add_trade_command("buy", "Record a purchase. Later splits are applied for you.")
_add_trade_command("sell", "Record a sale. Selling more than was held is refused.")
_add_cash_command("deposit", "Record cash paid in.")
_add_cash_command("withdraw", "Record cash taken out.")


@book.command(context_settings=_FIGURES)
def dividend(
    context: typer.Context,
    symbol: Symbol,
    amount: Amount,
    on: Day = None,
    currency: Currency = None,
    account: Account = None,
    as_json: AsJson = False,
) -> None:
    """Record a dividend received: the whole payment, not one share's."""
    from tickerbrief.operations.book import DIVIDEND

    perform(context, DIVIDEND, symbol, amount, on=on, currency=currency, account=account)


@book.command(context_settings=_FIGURES)
def transfer(
    context: typer.Context,
    direction: Annotated[Literal["in", "out"], typer.Argument(metavar="in|out", help="Which way they moved.")],
    symbol: Symbol,
    quantity: Shares,
    on: Day = None,
    cost: Annotated[str | None, typer.Option(metavar="N", help="The whole cost of shares moved in.")] = None,
    account: Account = None,
    as_json: AsJson = False,
) -> None:
    """Record shares moved in or out. No cash moves, and no gain is realised."""
    from tickerbrief.operations.book import TRANSFER

    perform(context, TRANSFER, direction, symbol, quantity, on=on, cost=cost, account=account)


@book.command()
def rename(
    context: typer.Context,
    old: Annotated[str, typer.Argument(metavar="OLD", help="The symbol that the book holds.")],
    new: Annotated[str, typer.Argument(metavar="NEW", help="The symbol that it became.")],
    ratio: Annotated[str, typer.Option(metavar="N", help="New shares for each old one, such as 0.5 or 3:2.")] = "1",
    on: Day = None,
    as_json: AsJson = False,
) -> None:
    """Follow a change of symbol or a merger, in every account. The cost goes with the shares."""
    from tickerbrief.operations.book import RENAME

    perform(context, RENAME, old, new, ratio=ratio, on=on)


@book.command()
def log(context: typer.Context, as_json: AsJson = False) -> None:
    """Every entry of the ledger, with its number."""
    from tickerbrief.operations.book import LOG

    perform(context, LOG)


@book.command()
def correct(
    context: typer.Context,
    entry: Annotated[int, typer.Argument(metavar="ENTRY", help="Its number in `book log`.")],
    quantity: Changed = None,
    price: Changed = None,
    fee: Changed = None,
    amount: Changed = None,
    on: Annotated[str | None, typer.Option("--date", metavar="D", help="The right date.")] = None,
    currency: Annotated[str | None, typer.Option(metavar="CODE", help="The right currency.")] = None,
    account: Annotated[str | None, typer.Option(metavar="NAME", help="The right account.")] = None,
    as_json: AsJson = False,
) -> None:
    """Mend an entry by adding one that stands in its place."""
    from tickerbrief.operations.book import CORRECT

    perform(
        context,
        CORRECT,
        entry,
        quantity=quantity,
        price=price,
        fee=fee,
        amount=amount,
        on=on,
        currency=currency,
        account=account,
    )


@book.command()
def void(
    context: typer.Context,
    entries: Annotated[list[int], typer.Argument(metavar="ENTRY", help="Their numbers in `book log`.")],
    as_json: AsJson = False,
) -> None:
    """Cancel entries by adding ones that undo them."""
    from tickerbrief.operations.book import VOID

    perform(context, VOID, entries)


@book.command("import")
def import_file(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A broker's positions or trades, or a `book export`.")],
    on: Annotated[
        str | None, typer.Option("--date", metavar="D", help="The positions' day. Default: the file's, else today.")
    ] = None,
    keep_others: Annotated[
        bool, typer.Option("--keep-others", help="Leave cash, and holdings that a positions file does not list.")
    ] = False,
    account: Annotated[
        str | None, typer.Option(metavar="NAME", help="Default: the recognised broker's name, else main.")
    ] = None,
    dates: Annotated[
        Literal["day-first", "month-first"] | None, typer.Option(help="How to read a date such as 03/04/2026.")
    ] = None,
    currency: Annotated[
        str | None, typer.Option(metavar="CODE", help="The currency of amounts for which the file names none.")
    ] = None,
    cost: Annotated[
        Literal["each", "total"] | None, typer.Option(help="Whether a cost is that of one share, or of them all.")
    ] = None,
    symbol: ChosenSymbols = None,
    dry_run: DryRun = False,
    as_json: AsJson = False,
) -> None:
    """Read a broker's file. Positions set one account to the file; trades are added; twice changes nothing."""
    from tickerbrief.operations.book import IMPORT

    perform(
        context,
        IMPORT,
        str(file),
        on,
        keep_others,
        account=account,
        dates=dates,
        currency=currency,
        cost=cost,
        symbols=symbol or (),
        dry_run=dry_run,
        any_path=True,
    )


@book.command()
def export(context: typer.Context, as_json: AsJson = False) -> None:
    """Print the whole ledger as CSV, which `book import` reads back."""
    from tickerbrief.operations.book import EXPORT, LOG

    if as_json:
        perform(context, LOG)
    else:
        perform(context, EXPORT)


@book.command()
def risk(context: typer.Context, years: Years = 1, benchmark: Benchmark = None, as_json: AsJson = False) -> None:
    """Volatility, value at risk, drawdown, beta, correlations and concentration."""
    from tickerbrief.operations.book import RISK

    perform(context, RISK, years=years, benchmark=benchmark)


@book.command()
def size(
    context: typer.Context,
    symbol: Symbol,
    amount: Annotated[str, typer.Option(metavar="N", help="How much more, in the base currency.")],
    years: Years = 1,
    as_json: AsJson = False,
) -> None:
    """What a purchase would do to the book's weights and volatility. Records nothing."""
    from tickerbrief.operations.book import SIZE

    perform(context, SIZE, symbol, amount, years=years)


@book.command()
def decide(
    context: typer.Context,
    action: Annotated[str, typer.Argument(metavar="ACTION", help="buy, sell, hold or pass.")],
    symbol: Symbol,
    reason: Annotated[str, typer.Option(metavar="TEXT", help="Why, in your own words.")],
    as_json: AsJson = False,
) -> None:
    """Keep a decision and its reason, with the book as it stands. Records no trade."""
    from tickerbrief.operations.book import DECIDE

    perform(context, DECIDE, action, symbol, reason)


@book.command()
def review(context: typer.Context, benchmark: Benchmark = None, as_json: AsJson = False) -> None:
    """Each kept decision, against what followed."""
    from tickerbrief.operations.book import REVIEW

    perform(context, REVIEW, benchmark=benchmark)
