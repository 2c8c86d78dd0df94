"""A digest as HTML, Markdown, JSON, a push, an email and a site.

Internal: only the names in `tickerbrief.__all__` are a public API.
"""
