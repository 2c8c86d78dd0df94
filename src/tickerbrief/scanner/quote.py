"""One ticker's facts now."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime

from tickerbrief.analysis.catalogue import Inputs
from tickerbrief.analysis.facts import ticker_facts
from tickerbrief.domain.digest import History
from tickerbrief.domain.market import ExtendedPrice, Fact, Snapshot, Status
from tickerbrief.scanner.select import history_of
from tickerbrief.services.sources import market_fund, open_market
from tickerbrief.workspace.home import Workspace


@dataclass(frozen=True, slots=True)
class LastTrade:
    price: float
    time: datetime
    market_open: bool
    source: str
    extended: ExtendedPrice | None


@dataclass(frozen=True, slots=True)
class TickerNow:
    symbol: str
    name: str
    status: Status
    reason: str
    session: date | None
    currency: str
    facts: Mapping[str, Fact]
    last_trade: LastTrade | None
    history: History | None


def ticker_now(workspace: Workspace, symbol: str) -> TickerNow:
    market, benchmark = open_market(workspace), market_fund(workspace)
    found = market.snapshots([symbol, benchmark])
    snapshot = market.profiled(market.confirmed([found[symbol]]).values())[symbol]
    status, reason = snapshot.status, snapshot.reason
    if status == "ok" and not snapshot.quote:
        status, reason = "stale", "no quote could be had just now, so this is the stored close"
    facts = ticker_facts(Inputs(snapshot, found[benchmark].bars))
    trade = _last_trade(snapshot) if status == "ok" else None
    return TickerNow(
        symbol, snapshot.name, status, reason, snapshot.session, snapshot.currency, facts, trade, history_of(snapshot)
    )


def _last_trade(snapshot: Snapshot) -> LastTrade | None:
    quote = snapshot.quote
    return (
        LastTrade(quote.price, quote.time, quote.market_open, quote.provenance.source, quote.extended)
        if quote
        else None
    )
