"""Commands: parse, call one function, print.

Internal: only the names in `tickerbrief.__all__` are a public API.
"""
