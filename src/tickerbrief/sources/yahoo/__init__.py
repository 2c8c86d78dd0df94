"""Yahoo Finance, through yfinance.

Internal: only the names in `tickerbrief.__all__` are a public API.
"""

from tickerbrief.sources.yahoo.endpoints import Yahoo

__all__ = ["Yahoo"]
