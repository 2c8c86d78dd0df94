"""Checking a text against one listing's latest session, for `check` and the MCP server."""

from dataclasses import dataclass
from datetime import date

from tickerbrief.analysis.catalogue import Inputs
from tickerbrief.domain.errors import InputError, TickerbriefError
from tickerbrief.domain.market import Snapshot
from tickerbrief.language.claims.checker import CheckedSentence, check_text
from tickerbrief.sources.market import Market
from tickerbrief.workspace.home import Workspace
from tickerbrief.workspace.sources import open_market
from tickerbrief.workspace.symbols import read_symbol

BENCHMARK = "SPY"
LONGEST_TEXT = 200_000


@dataclass(frozen=True, slots=True)
class Check:
    symbol: str
    session: date | None
    sentences: tuple[CheckedSentence, ...]


def check_claims(workspace: Workspace, text: str, symbol: str) -> Check:
    if len(text) > LONGEST_TEXT:
        raise InputError(f"The text is over the limit of {LONGEST_TEXT:,} characters.", "Check it in parts.")
    market = open_market(workspace)
    snapshot = listing_of(market, symbol)
    inputs = Inputs(snapshot, market.snapshots([BENCHMARK])[BENCHMARK].bars)
    return Check(snapshot.symbol, snapshot.session, check_text(text, inputs))


def listing_of(market: Market, ticker: str) -> Snapshot:
    """A stock or an ETF that has prices, with its profile."""
    symbol = read_symbol(ticker)
    snapshot = market.snapshots([symbol, BENCHMARK])[symbol]
    if snapshot.status == "unknown":
        raise InputError(f"There is no listing {symbol}.", "Write it as Yahoo Finance does, such as BRK-B or VOD.L.")
    if snapshot.status == "unsupported":
        raise InputError(f"{symbol} is not a stock or an ETF.", "Only those are covered.")
    if not snapshot.bars:
        raise TickerbriefError(f"There are no prices for {symbol}: {snapshot.reason.rstrip('.')}.")
    return market.profiled(market.confirmed([snapshot]).values())[symbol]
