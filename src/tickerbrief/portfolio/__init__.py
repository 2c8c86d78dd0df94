"""The reader's book, its risk, backtests and weights.

Internal: only the names in `tickerbrief.__all__` are a public API.
"""
