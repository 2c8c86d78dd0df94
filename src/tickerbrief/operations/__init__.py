"""Each thing that a user can do, declared once for the command line and the MCP server.

Internal: only the names in `tickerbrief.__all__` are a public API.
"""
