"""Pure computation: no I/O and no clock.

Internal: only the names in `tickerbrief.__all__` are a public API.
"""
