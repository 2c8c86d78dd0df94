"""The one bundle of outside access, and fetching that several features share.

Internal: only the names in `tickerbrief.__all__` are a public API.
"""
