"""Clients of the chat model, embeddings, the tone model and Jev.

Internal: only the names in `tickerbrief.__all__` are a public API.
"""
