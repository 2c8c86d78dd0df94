"""A short list's scan is mostly loading code and waiting for replies. This does the two at once."""

import threading
from importlib import import_module
from typing import TYPE_CHECKING

from tickerbrief.domain.watchlist import SHORT_LIST, Watchlist
from tickerbrief.services.bundle import Services

if TYPE_CHECKING:
    from tickerbrief.scanner.gathering import State


def head_start(services: Services, watchlist: Watchlist) -> "State":
    """Return the state after the graph's gathering steps, taken while LangGraph loads. For a long list it is empty."""
    settings = services.workspace.settings
    if len(watchlist.tickers) > SHORT_LIST or settings.scan.source == "sample":
        return {}
    market = services.market
    import_module("tickerbrief.sources.yahoo.client")  # first and alone, since every request waits for it
    _load_meanwhile("tickerbrief.scanner.gathering", "ddgs", *["apprise"] * bool(settings.notify))
    # A budget that was set may leave some tickers out, and which is not known yet.
    read_whole = "news_budget" not in settings.scan.model_fields_set
    with services.news.asking_ahead(watchlist.symbols if read_whole else ()):
        market.snapshots((watchlist.benchmark, *watchlist.symbols), services.progress)
        from tickerbrief.scanner import gathering

        state = gathering.prices(services, watchlist)
        if gathering.has_any_price(state):
            state |= gathering.shortlist(state)
            _load_meanwhile("tickerbrief.scanner.graph", "tickerbrief.daemon.after_scan")
            state |= gathering.details(services, state)
            state |= gathering.news(services, state)
    return state


def _load_meanwhile(*modules: str) -> None:
    threading.Thread(target=lambda: list(map(import_module, modules))).start()
