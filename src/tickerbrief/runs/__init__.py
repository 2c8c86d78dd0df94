"""Recording a run of any kind, and replaying and comparing it.

Internal: only the names in `tickerbrief.__all__` are a public API.
"""
