"""Outside data, paced and made uniform at the border.

Internal: only the names in `tickerbrief.__all__` are a public API.
"""
