"""The site's pages for the book, backtests and weights. Each function gives its result back, with the page's path."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from tickerbrief.domain.bars import Days, Floats
from tickerbrief.domain.errors import TickerbriefError
from tickerbrief.domain.figures import day
from tickerbrief.files import file_name
from tickerbrief.portfolio.backtest import Backtest, Simulation
from tickerbrief.portfolio.book import unpriced, value_book
from tickerbrief.portfolio.panel import Panel
from tickerbrief.portfolio.past import benchmark_of, look_back
from tickerbrief.portfolio.performance import growth
from tickerbrief.portfolio.risk import Risk, measure_risk
from tickerbrief.portfolio.search import Search
from tickerbrief.portfolio.statement import Statement
from tickerbrief.portfolio.study_views import allocation_view, backtest_view, search_view
from tickerbrief.portfolio.views import View, risk_view, statement_view
from tickerbrief.portfolio.weights import Allocation, Curves
from tickerbrief.render.charts import Mark, line_chart
from tickerbrief.render.pages import find_pages, read_stamp, remove_page, write_page
from tickerbrief.render.privacy import is_public
from tickerbrief.services.bundle import Services
from tickerbrief.store.ledger import load_entries
from tickerbrief.workspace.home import Workspace

_MOST_MARKS = 24  # more would hide the line
_HOLDINGS, _RISK = "book/holdings.html", "book/risk.html"


@dataclass(frozen=True, slots=True)
class RiskOptions:
    """What `book risk` was last asked for. The page's stamp keeps it, so that an update measures the same way."""

    years: float = 1
    benchmark: str | None = None


def refresh_book_pages(services: Services) -> None:
    """Bring the holdings page up to date, and the risk page if there is one. Remove both if nothing is held.

    A failure is only logged, since the entry or the digest that came before it stands.
    """
    workspace = services.workspace
    try:
        if not load_entries(workspace.db):
            remove_book_pages(workspace)
            return
        book = with_book_page(workspace, value_book(services))
        if options := risk_page_options(workspace):
            try:
                past = replace(look_back(workspace, options.years), market=services.market)
                panel = past.panel(book.values, unpriced(book))
                against = past.in_base(past.benchmark(benchmark_of(workspace, options.benchmark)))
                with_risk_page(workspace, measure_risk(book.values, book.currency, panel, against), panel, options)
            except TickerbriefError as error:
                write_unmeasured_risk(workspace, str(error), options)
    except Exception as error:  # an entry that seemed to fail would be typed twice
        logging.getLogger(__name__).warning("The book's pages could not be updated: %s", error)


def with_book_page(workspace: Workspace, book: Statement) -> Statement:
    """A book that holds nothing has no pages."""
    if not book.positions:
        remove_book_pages(workspace)
        return book
    weights = {position.symbol: position.weight for position in book.positions if position.weight}
    return replace(book, page=_write_book_page(workspace, _HOLDINGS, statement_view(book), weights=weights))


def with_risk_page(workspace: Workspace, risk: Risk, panel: Panel, options: RiskOptions) -> Risk:
    curve = growth(panel.returns @ np.array([holding.weight for holding in risk.holdings]))
    chart = _growth_chart(panel.days, {"Today's weights": curve})
    return replace(risk, page=_write_book_page(workspace, _RISK, risk_view(risk), chart=chart, stamp=_stamp(options)))


def write_unmeasured_risk(workspace: Workspace, why: str, options: RiskOptions) -> None:
    _write_book_page(workspace, _RISK, View("The book's risk: not measured", why), stamp=_stamp(options))


def risk_page_options(workspace: Workspace) -> RiskOptions | None:
    """Return the options that the risk page was made with, or None if there is no such page."""
    stamps = [read_stamp(page) for page in find_pages(workspace.output, _RISK)]
    return RiskOptions(float(stamps[0].get("years", 1)), stamps[0].get("benchmark")) if stamps else None


def remove_book_pages(workspace: Workspace) -> None:
    for path in (_HOLDINGS, _RISK):
        remove_page(workspace.output, path)


def with_backtest_page(workspace: Workspace, result: Backtest, tested: Simulation, holding: Simulation) -> Backtest:
    turns = np.flatnonzero(np.diff(tested.held, prepend=False)).tolist()
    marks = [
        Mark(index, word[0], f"{word} on {day(tested.days[index].item(), year=True)}")
        for index in (turns if len(turns) <= _MOST_MARKS else ())
        for word in ["Bought" if tested.held[index] else "Sold"]
    ]
    chart = _growth_chart(tested.days, {"Strategy": tested.equity, "Buy and hold": holding.equity}, marks)
    path = f"backtest/{file_name(result.symbol)}-{result.strategy.name}.html"
    public = is_public(result) and result.strategy.name != "custom"  # the reader's own rules hold their levels
    return replace(result, page=_write(workspace, path, backtest_view(result), chart=chart, public=public))


def with_search_page(workspace: Workspace, result: Search) -> Search:
    path = f"backtest/{file_name(result.symbol)}-search.html"
    return replace(
        result, page=_write(workspace, path, search_view(result, with_earlier=True), public=is_public(result))
    )


def with_allocation_page(workspace: Workspace, result: Allocation, curves: Curves | None) -> Allocation:
    path = f"optimize/{file_name(result.watchlist)}-{result.method}.html"
    chart = _growth_chart(curves.days, curves.series, span=", out of sample") if curves else None
    view, public = allocation_view(result), is_public(result)
    return replace(result, page=_write(workspace, path, view, public=public, chart=chart, weights=result.weights))


def _growth_chart(
    days: Days, curves: Mapping[str, Floats], marks: Sequence[Mark] = (), span: str = ""
) -> tuple[str, str]:
    label, series = f"Total return{span}", {name: 100 * (curve - 1) for name, curve in curves.items()}
    return label, line_chart(days, series, label=label, unit="%", marks=marks)


def _stamp(options: RiskOptions) -> dict[str, str]:
    return {"years": str(options.years), "benchmark": options.benchmark or ""}


def _write_book_page(workspace: Workspace, path: str, view: View, **context: Any) -> str:
    page = _write(workspace, path, view, public=False, **context)
    remove_page(workspace.output, path, keep=Path(page))  # a copy from before `[report] public` changed would go stale
    return page


def _write(workspace: Workspace, path: str, view: View, *, public: bool, **context: Any) -> str:
    """`context` may hold a `chart` as (label, drawing), `weights` to draw as bars, and a `stamp`."""
    title = view.title if public else view.title.partition(":")[0]  # the index shows no figure of the reader's
    context = {"view": view, "chart": None, "weights": {}} | context
    return str(write_page(workspace.output, path, "site/book.html", title=title, public=public, **context))
