"""Frozen types and the error tree.

Internal: only the names in `tickerbrief.__all__` are a public API.
"""
