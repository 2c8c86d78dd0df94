"""The scan's state, and the steps that gather its data. They are apart from the graph so as to need no LangGraph."""

from pathlib import Path
from typing import TypedDict

from tickerbrief.domain.digest import Digest
from tickerbrief.domain.watchlist import Watchlist
from tickerbrief.scanner import fetch, other_sources
from tickerbrief.scanner.reading import TickerNews
from tickerbrief.scanner.record import ScanRecord
from tickerbrief.scanner.rescan import IssuedScan, issued_scan, with_issued
from tickerbrief.scanner.select import Selection, select
from tickerbrief.services.bundle import Services


class State(TypedDict, total=False):
    """Data only. Services hold secrets, so they reach the nodes as the runtime's context."""

    watchlist: Watchlist
    preview: bool
    record: ScanRecord
    issued: IssuedScan | None  # this session's digest, if it has had one
    detailed: frozenset[str]  # the tickers whose chart and profile have been fetched
    readings: dict[str, TickerNews]
    selection: Selection
    digest: Digest
    page: Path


def prices(services: Services, watchlist: Watchlist) -> State:
    record = fetch.prices(services, watchlist)
    other_sources.note_failure(services, record)
    record = other_sources.earnings_dates(services, record)
    issued = issued_scan(services.workspace.db, record)
    return {"record": with_issued(record, issued), "issued": issued, "detailed": frozenset()}


def has_any_price(state: State) -> bool:
    return any(each.status != "unchecked" for each in state["record"].listed)


def shortlist(state: State) -> State:
    """Flag tickers by their prices alone, which decides where further requests go."""
    return {"selection": select(state["record"], {})}


def details(services: Services, state: State) -> State:
    record = fetch.details(services, state["record"], state["selection"])
    record = other_sources.second_closes(services, record, state["selection"].shortlist)
    detailed = state["detailed"].union(state["selection"].shortlist)
    return {"record": with_issued(record, state["issued"]), "detailed": detailed}


def news(services: Services, state: State) -> State:
    record = fetch.news_and_filings(services, state["record"], state["selection"].attention)
    return {"record": other_sources.with_names(with_issued(record, state["issued"]))}
