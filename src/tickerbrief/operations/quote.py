"""One ticker's facts now."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime

from tickerbrief.analysis.catalogue import CATALOGUE, show
from tickerbrief.analysis.facts import ticker_facts
from tickerbrief.domain.digest import History
from tickerbrief.domain.document import Document, Table, Verbatim
from tickerbrief.domain.figures import price
from tickerbrief.domain.market import ExtendedPrice, Fact, Status
from tickerbrief.operations.registry import Operation
from tickerbrief.scanner.select import history_of
from tickerbrief.services.bundle import Services
from tickerbrief.services.tickers import fetch_ticker

_TIME = "%Y-%m-%d %H:%M %Z"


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


def quote(services: Services, symbol: str) -> TickerNow:
    """Return a ticker's facts at the last close, and its last trade."""
    inputs = fetch_ticker(services, symbol)
    snapshot = inputs.snapshot
    status, reason = snapshot.status, snapshot.reason
    if status == "ok" and not snapshot.quote and snapshot.provenance and snapshot.provenance.cache_hit:
        status, reason = "stale", "no quote could be had just now, so this is the stored close"
    last = snapshot.quote if status == "ok" else None
    trade = LastTrade(last.price, last.time, last.market_open, last.provenance.source, last.extended) if last else None
    return TickerNow(
        symbol=snapshot.symbol,
        name=snapshot.name,
        status=status,
        reason=reason,
        session=snapshot.session,
        currency=snapshot.currency,
        facts=ticker_facts(inputs),
        last_trade=trade,
        history=history_of(snapshot),
    )


def _document(found: TickerNow) -> Document:
    remarks = [] if found.status == "ok" else [f"{found.symbol} is {found.status}: {found.reason}."]
    if not found.facts:
        return Document(remarks=remarks)
    lines = [f"{found.symbol}  {found.name}" + ("" if found.status == "ok" else f"  ({found.status})")]
    if trade := found.last_trade:
        state = "open; the facts below are of the last close" if trade.market_open else "closed"
        lines.append(f"Last trade {price(trade.price, found.currency)} at {trade.time:{_TIME}}. The market is {state}.")
        if late := trade.extended:
            lines.append(f"{late.period.capitalize()} {price(late.price, found.currency)} at {late.time:{_TIME}}.")
    rows = [
        (CATALOGUE[name].label, show(name, fact), name, fact.source, str(fact.as_of))
        for name, fact in found.facts.items()
    ]
    notes = []
    if bars := found.history:
        notes = [
            f"{bars.bars:,} daily bars in {bars.unit}, {bars.first} to {bars.last}, adjusted for {bars.adjustment};",
            f"{'stored' if bars.cache_hit else 'fetched'} from {bars.source} at {bars.fetched_at:{_TIME}}.",
        ]
    table = Table(("Metric", "Value", "Id", "Source", "As of"), rows, numeric=[1])
    return Document(blocks=[*map(Verbatim, lines), table], notes=notes, remarks=remarks)


QUOTE = Operation("quote", quote, _document, exit_status=lambda now: 0 if now.status == "ok" else 3 if now.facts else 1)
