"""The app: the report folder, live pages around it, and the API.

Internal: only the names in `tickerbrief.__all__` are a public API.
"""
