"""Plans, the committee and sector discovery.

Internal: only the names in `tickerbrief.__all__` are a public API.
"""
