"""The site's pages for the book, backtests and weights. Each function gives its result back, with the page's path."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from tickerbrief.domain.bars import Days, Floats
from tickerbrief.domain.figures import day
from tickerbrief.portfolio.backtest import Backtest, Simulation
from tickerbrief.portfolio.panel import Panel
from tickerbrief.portfolio.performance import growth
from tickerbrief.portfolio.risk import Risk
from tickerbrief.portfolio.search import Search
from tickerbrief.portfolio.statement import Statement
from tickerbrief.portfolio.study_views import allocation_view, backtest_view, search_view
from tickerbrief.portfolio.views import View, risk_view, statement_view
from tickerbrief.portfolio.weights import Allocation, Curves
from tickerbrief.report.charts import Mark, line_chart
from tickerbrief.report.files import file_name
from tickerbrief.report.pages import write_page
from tickerbrief.workspace.home import Workspace

_MOST_MARKS = 24  # more would hide the line


def with_book_page(workspace: Workspace, book: Statement) -> Statement:
    weights = {position.symbol: position.weight for position in book.positions if position.weight}
    page = _write(workspace, "book/holdings.html", statement_view(book), weights=weights, private=True)
    return replace(book, page=page)


def with_risk_page(workspace: Workspace, risk: Risk, panel: Panel) -> Risk:
    curve = growth(panel.returns @ np.array([holding.weight for holding in risk.holdings]))
    chart = _growth_chart(panel.days, {"Today's weights": curve})
    return replace(risk, page=_write(workspace, "book/risk.html", risk_view(risk), chart=chart, private=True))


def with_backtest_page(workspace: Workspace, result: Backtest, tested: Simulation, holding: Simulation) -> Backtest:
    turns = np.flatnonzero(np.diff(tested.held, prepend=False)).tolist()
    marks = [
        Mark(index, word[0], f"{word} on {day(tested.days[index].item(), year=True)}")
        for index in (turns if len(turns) <= _MOST_MARKS else ())
        for word in ["Bought" if tested.held[index] else "Sold"]
    ]
    chart = _growth_chart(tested.days, {"Strategy": tested.equity, "Buy and hold": holding.equity}, marks)
    path = f"backtest/{file_name(result.symbol)}-{result.strategy.name}.html"
    own_levels = result.strategy.name == "custom"
    return replace(result, page=_write(workspace, path, backtest_view(result), chart=chart, private=own_levels))


def with_search_page(workspace: Workspace, result: Search) -> Search:
    path = f"backtest/{file_name(result.symbol)}-search.html"
    return replace(result, page=_write(workspace, path, search_view(result, with_earlier=True)))


def with_allocation_page(workspace: Workspace, result: Allocation, curves: Curves | None) -> Allocation:
    path = f"optimize/{file_name(result.watchlist)}-{result.method}.html"
    chart = _growth_chart(curves.days, curves.series, span=", out of sample") if curves else None
    return replace(result, page=_write(workspace, path, allocation_view(result), chart=chart, weights=result.weights))


def _growth_chart(
    days: Days, curves: Mapping[str, Floats], marks: Sequence[Mark] = (), span: str = ""
) -> tuple[str, str]:
    label, series = f"Total return{span}", {name: 100 * (curve - 1) for name, curve in curves.items()}
    return label, line_chart(days, series, label=label, unit="%", marks=marks)


def _write(
    workspace: Workspace,
    path: str,
    view: View,
    *,
    chart: tuple[str, str] | None = None,
    weights: Mapping[str, float] | None = None,
    private: bool = False,
) -> str:
    # The index outlives a switch to a public folder, so a private page's title there holds no figure.
    title = view.title.partition(":")[0] if private else view.title
    context = {"view": view, "chart": chart, "weights": weights or {}}
    return str(write_page(workspace, path, "site/book.html", title=title, private=private, **context))
