"""`book performance` and `book exposure`."""

from typing import Annotated

import typer

from tickerbrief.cli.book import Benchmark
from tickerbrief.cli.perform import AsJson, perform

app = typer.Typer()


@app.command()
def performance(
    context: typer.Context,
    benchmark: Benchmark = None,
    add_dividends: Annotated[
        bool, typer.Option("--add-dividends", help="Instead, record the dividends that the book lacks, before tax.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Your returns beside the benchmark's, each holding's part in them, and dividends that the book lacks."""
    from tickerbrief.operations.book_reports import ADD_DIVIDENDS, PERFORMANCE

    if add_dividends:
        perform(context, ADD_DIVIDENDS)
    else:
        perform(context, PERFORMANCE, benchmark=benchmark)


@app.command()
def exposure(context: typer.Context, as_json: AsJson = False) -> None:
    """What you hold directly and through funds, by company and by sector."""
    from tickerbrief.operations.book_reports import EXPOSURE

    perform(context, EXPOSURE)
