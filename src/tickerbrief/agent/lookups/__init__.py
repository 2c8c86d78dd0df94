"""What `ask`, the commands and the MCP server can look up. Each module has a function, its result and its document.

A function's docstring is what a model reads about it. No document repeats an argument, which a model may have written.
"""
