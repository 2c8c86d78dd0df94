"""The scan as a graph, the digest as a pure function of its record, and replay.

Internal: only the names in `tickerbrief.__all__` are a public API.
"""
