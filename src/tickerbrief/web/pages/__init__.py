"""The live pages. The `router` of each module here is served; `check.py` is the smallest example."""
