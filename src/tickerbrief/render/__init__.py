"""Results as terminal text, Markdown, HTML, pushes and emails. It is given values, and cannot reach the database.

Internal: only the names in `tickerbrief.__all__` are a public API.
"""
