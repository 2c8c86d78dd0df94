"""A short list's scan is mostly loading code and waiting for replies. This does the two at once."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

from tickerbrief.domain.watchlist import SHORT_LIST, Watchlist
from tickerbrief.services.bundle import Services

# In the order in which a scan needs them.
_NEEDED_LATER = ("tickerbrief.scanner.fetch", "tickerbrief.scanner.graph", "ddgs", "tickerbrief.daemon.after_scan")


@contextmanager
def head_start(services: Services, watchlist: Watchlist) -> Iterator[None]:
    """Get the prices and start asking for the news. The services keep the answers for the graph's nodes."""
    settings = services.workspace.settings
    if len(watchlist.tickers) > SHORT_LIST or settings.scan.source == "sample":
        yield
        return
    market = services.market
    import_module("tickerbrief.sources.yahoo.client")  # first and alone, since every request waits for it
    threading.Thread(target=_load, args=((*_NEEDED_LATER, *(("apprise",) if settings.notify else ())),)).start()
    market.snapshots((watchlist.benchmark, *watchlist.symbols), services.progress)
    from tickerbrief.scanner import fetch

    with fetch.news_ahead(services, fetch.prices(services, watchlist)):
        yield


def _load(modules: tuple[str, ...]) -> None:
    for module in modules:
        import_module(module)
