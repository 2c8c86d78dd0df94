"""The site's pages for the book, backtests and weights. Each `write_` function returns the page's file."""

import logging
from collections.abc import Mapping
from dataclasses import replace
from itertools import cycle
from pathlib import Path

from tickerbrief.analysis.exposure import Exposure
from tickerbrief.analysis.ledger import in_force
from tickerbrief.domain.document import Chart, Document
from tickerbrief.domain.errors import TickerbriefError
from tickerbrief.domain.figures import day
from tickerbrief.domain.sources import source_name
from tickerbrief.files import file_name
from tickerbrief.portfolio.backtest import Backtest
from tickerbrief.portfolio.book import book_risk, value_book
from tickerbrief.portfolio.book_documents import risk_document, statement_document
from tickerbrief.portfolio.book_performance import BookPerformance, book_performance
from tickerbrief.portfolio.exposure import book_exposure
from tickerbrief.portfolio.performance import Curves, Window
from tickerbrief.portfolio.report_documents import exposure_document, performance_document
from tickerbrief.portfolio.risk import Risk, RiskOptions
from tickerbrief.portfolio.search import Search
from tickerbrief.portfolio.statement import Statement
from tickerbrief.portfolio.study_documents import allocation_document, backtest_document, search_document
from tickerbrief.portfolio.weights import Allocation
from tickerbrief.render.charts import Mark, line_chart
from tickerbrief.render.pages import find_pages, read_stamp, remove_page, write_document, write_kept_page
from tickerbrief.render.privacy import is_public
from tickerbrief.services.bundle import Services
from tickerbrief.store.fingerprint import fingerprint
from tickerbrief.store.ledger import load_entries

_MOST_MARKS = 24  # more would hide the line
_HOLDINGS, _RISK, _EXPOSURE = "book/holdings.html", "book/risk.html", "book/exposure.html"
_PERFORMANCE = "book/performance.html"  # the one that outlasts the last sale


def refresh_book_pages(services: Services) -> None:
    """Bring the holdings page up to date, and each of the book's other pages that there is.

    A failure is only logged, since the entry or the digest that came before it stands.
    """
    output = services.workspace.output
    try:
        if not in_force(load_entries(services.workspace.db)):
            _remove(services, _HOLDINGS, _RISK, _EXPOSURE, _PERFORMANCE)
        elif write_holdings_page(services, value_book(services)):
            _refresh_risk_page(services)
            if find_pages(output, _EXPOSURE):
                write_exposure_page(services, book_exposure(services))
        if pages := find_pages(output, _PERFORMANCE):
            benchmark = read_stamp(pages[0]).get("benchmark")
            write_performance_page(services, book_performance(services, benchmark=benchmark))
    except Exception as error:  # an entry that seemed to fail would be typed twice
        logging.getLogger(__name__).warning("The book's pages could not be updated: %s", error)


def write_holdings_page(services: Services, book: Statement) -> Path | None:
    """If the book holds nothing, remove the pages about its holdings instead, and return None."""
    if book.positions:
        return _write_book_page(services, _HOLDINGS, statement_document(book))
    _remove(services, _HOLDINGS, _RISK, _EXPOSURE)
    return None


def write_performance_page(services: Services, result: BookPerformance) -> Path:
    stamp = {"benchmark": result.named_benchmark or ""}
    return _write_book_page(services, _PERFORMANCE, charted_performance(result), stamp)


def charted_performance(result: BookPerformance) -> Document:
    document = performance_document(result)
    if result.history and len(days := result.history.days[1:]) > 1:
        total, label = result.history.total, f"Value and money put in, in {result.currency}"
        series = {"Value": total.value[1:], "Money put in": total.paid_in.cumsum()[1:]}
        document = replace(document, blocks=[Chart(line_chart(days, series, label=label), label), *document.blocks])
    return document


def write_exposure_page(services: Services, result: Exposure) -> Path:
    return _write_book_page(services, _EXPOSURE, exposure_document(result, most=None))


def write_risk_page(services: Services, risk: Risk) -> Path:
    return _write_book_page(services, _RISK, with_chart(risk_document(risk), risk.curves), _risk_stamp(risk.options))


def write_backtest_page(services: Services, result: Backtest) -> Path:
    path = f"backtest/{file_name(result.symbol)}-{result.strategy.name}.html"
    public = is_public(result) and result.strategy.name != "custom"  # the reader's own rules hold their levels
    return _write_study(
        services, path, with_chart(backtest_document(result), result.curves), result.window, public=public
    )


def write_search_page(services: Services, result: Search) -> Path:
    path = f"backtest/{file_name(result.symbol)}-search.html"
    return _write_study(
        services, path, search_document(result, with_earlier=True), result.held_out, public=is_public(result)
    )


def write_allocation_page(services: Services, result: Allocation) -> Path:
    path = f"optimize/{file_name(result.watchlist)}-{result.method}.html"
    document = with_chart(allocation_document(result), result.curves, "Total return, out of sample")
    return _write_study(services, path, document, result.window, public=is_public(result))


def _refresh_risk_page(services: Services) -> None:
    if pages := find_pages(services.workspace.output, _RISK):
        stamp = read_stamp(pages[0])
        options = RiskOptions(float(stamp.get("years", 1)), stamp.get("benchmark"))
        try:
            write_risk_page(services, book_risk(services, years=options.years, benchmark=options.benchmark))
        except TickerbriefError as error:
            document = Document("The book's risk: not measured", lead=str(error))
            _write_book_page(services, _RISK, document, _risk_stamp(options))


def _risk_stamp(options: RiskOptions | None) -> dict[str, str]:
    return {"years": str(options.years), "benchmark": options.benchmark or ""} if options else {}


def _remove(services: Services, *paths: str) -> None:
    for path in paths:
        remove_page(services.workspace.output, path)


def with_chart(document: Document, curves: Curves | None, label: str = "Total return") -> Document:
    if curves is None:
        return document
    marks = [
        Mark(index, word[0], f"{word} on {day(curves.days[index].item(), year=True)}")
        for index, word in zip(curves.trades, cycle(("Bought", "Sold")))
        if len(curves.trades) <= _MOST_MARKS
    ]
    series = {name: 100 * (curve - 1) for name, curve in curves.series.items()}
    chart = Chart(line_chart(curves.days, series, label=label, unit="%", marks=marks), label)
    return replace(document, blocks=[chart, *document.blocks])


def _write_book_page(services: Services, path: str, document: Document, stamp: Mapping[str, str] | None = None) -> Path:
    output = services.workspace.output
    document = _with_source(services, document, of_the_book=True)
    page = write_document(output, path, document, title=_bare_title(document), public=False, stamp=stamp)
    remove_page(output, path, keep=page)  # a copy from before `[report] public` changed goes stale
    return page


def _write_study(services: Services, latest: str, document: Document, window: Window, *, public: bool) -> Path:
    """Write a page that is named by what it shows, so that only the same result again replaces it."""
    name = f"{window.last}-{fingerprint(repr(document))[:8]}"
    title = f"{document.title if public else _bare_title(document)} ({window.first} to {window.last})"
    return write_kept_page(
        services.workspace.output, latest, name, _with_source(services, document), title=title, public=public
    )


def _with_source(services: Services, document: Document, *, of_the_book: bool = False) -> Document:
    prices = " and ".join(map(source_name, services.market.priced_by))
    return replace(
        document, source=", and ".join(["your book"] * of_the_book + [f"prices from {prices}"] * bool(prices))
    )


def _bare_title(document: Document) -> str:
    return document.title.partition(":")[0]  # the index shows no figure of the reader's
