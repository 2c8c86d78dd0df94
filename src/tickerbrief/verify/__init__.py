"""Holds a model's text to its sources: `guard` to the headlines, and `claims` to the computed facts.

Internal: only the names in `tickerbrief.__all__` are a public API.
"""
