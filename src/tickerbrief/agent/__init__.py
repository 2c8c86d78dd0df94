"""Answering questions, and the tools that `ask` and the MCP server share.

Internal: only the names in `tickerbrief.__all__` are a public API.
"""
