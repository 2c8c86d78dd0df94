"""From a ticker's raw headlines to its stories, by rules alone: names, relevance, kinds, folding and rank.

Internal: only the names in `tickerbrief.__all__` are a public API.
"""
