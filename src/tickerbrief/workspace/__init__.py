"""The reader's folder: settings, watchlists and importers.

Internal: only the names in `tickerbrief.__all__` are a public API.
"""
