"""Backtests, searches for a strategy, and a list's weights."""

from functools import partial

from tickerbrief.operations.registry import Operation
from tickerbrief.portfolio import studies
from tickerbrief.portfolio.pages import write_allocation_page, write_backtest_page, write_search_page
from tickerbrief.portfolio.study_documents import allocation_document, backtest_document, search_document

_with_latest_trades = partial(backtest_document, most_trades=20)  # the page has them all

BACKTEST = Operation("backtest", studies.backtest, _with_latest_trades, publish=write_backtest_page, tool="reads")
SEARCH = Operation("backtest_search", studies.search, search_document, publish=write_search_page, tool="writes")
OPTIMIZE = Operation("optimize", studies.optimize, allocation_document, publish=write_allocation_page, tool="reads")
