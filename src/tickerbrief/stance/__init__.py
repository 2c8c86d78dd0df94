"""Jev's typed judgements, and the simulator.

Internal: only the names in `tickerbrief.__all__` are a public API.
"""
