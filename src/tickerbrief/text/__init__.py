"""Reading text by rule: patterns, stems, sentences, word lists, numbers and dates. Imports only `domain`.

Internal: only the names in `tickerbrief.__all__` are a public API.
"""
