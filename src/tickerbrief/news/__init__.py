"""From a ticker's raw headlines to its stories, its serious events and the tripwires that they set off.

Internal: only the names in `tickerbrief.__all__` are a public API.
"""
