"""The model client, the guard, the claim checker and glossary search.

Internal: only the names in `tickerbrief.__all__` are a public API.
"""
