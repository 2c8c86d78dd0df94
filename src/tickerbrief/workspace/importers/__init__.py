"""Files from brokers and other tools.

Internal: only the names in `tickerbrief.__all__` are a public API.
"""
