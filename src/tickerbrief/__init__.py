"""A scheduled digest of your stocks and ETFs.

`scan`, `ask` and `build_agent` are the whole public API. Each is imported when first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tickerbrief.agent.ask import ask, build_agent
    from tickerbrief.operations.scan import scan

__all__ = ["ask", "build_agent", "scan"]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'tickerbrief' has no attribute {name!r}")
    return getattr(import_module("tickerbrief.operations.scan" if name == "scan" else "tickerbrief.agent.ask"), name)
