"""Fetching one ticker that the reader has named."""

from contextlib import suppress

from tickerbrief.analysis.catalogue import Inputs
from tickerbrief.analysis.facts import inputs_of
from tickerbrief.domain.errors import InputError, SourceError, TickerbriefError
from tickerbrief.domain.market import Instrument, Snapshot
from tickerbrief.services.bundle import Services
from tickerbrief.workspace.symbols import read_symbol


def fetch_ticker(services: Services, typed: str) -> Inputs:
    """Return a ticker in any status, with a full chart and a profile, beside the market's fund."""
    market, symbol = services.market, read_symbol(typed)
    found = market.snapshots([symbol, services.market_fund])  # in one batch
    return inputs_of(_in_full(services, found[symbol]), found[services.market_fund])


def fetch_priced_ticker(services: Services, typed: str) -> Inputs:
    """Return what `fetch_ticker` does. Raises as `fetch_listing` does."""
    inputs = fetch_ticker(services, typed)
    _listing_of(services, inputs.snapshot)
    return inputs


def fetch_listing(services: Services, typed: str) -> tuple[Instrument, Snapshot]:
    """Return a stock or an ETF with a full chart and a profile.

    Raises InputError for any other symbol, and TickerbriefError if it has no prices.
    """
    symbol = read_symbol(typed)
    snapshot = services.market.snapshots([symbol])[symbol]
    return _listing_of(services, snapshot), _in_full(services, snapshot)


def _in_full(services: Services, snapshot: Snapshot) -> Snapshot:
    return services.market.profiled(services.market.confirmed([snapshot]).values())[snapshot.symbol]


def _listing_of(services: Services, snapshot: Snapshot) -> Instrument:
    if snapshot.status == "unknown":
        raise InputError(f"There is no listing {snapshot.symbol}.", _nearest_listing(services, snapshot.symbol))
    if snapshot.status == "unsupported":
        raise InputError(f"{snapshot.symbol} is not a stock or an ETF.", "Only those are covered.")
    if not (snapshot.instrument and snapshot.bars):
        raise TickerbriefError(f"There are no prices for {snapshot.symbol}: {snapshot.reason.rstrip('.')}.")
    return snapshot.instrument


def _nearest_listing(services: Services, typed: str) -> str:
    with suppress(SourceError):
        for listing in services.market.search(typed):
            if listing.kind != "other":
                return f"Did you mean {listing.symbol} ({listing.name})?"
    return "Write it as Yahoo Finance does, such as BRK-B or VOD.L."
