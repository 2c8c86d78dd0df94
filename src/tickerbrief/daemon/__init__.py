"""Schedules and catching up.

Internal: only the names in `tickerbrief.__all__` are a public API.
"""
