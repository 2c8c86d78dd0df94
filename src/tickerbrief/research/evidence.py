"""Gathering what a piece of research rests on. What cannot be had becomes a gap."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

from tickerbrief.analysis.moves import sector_fund
from tickerbrief.domain.errors import InputError, SourceError, TickerbriefError
from tickerbrief.domain.financials import Financials
from tickerbrief.domain.market import Gap, Instrument, Snapshot
from tickerbrief.domain.news import FilingFeed, NewsFeed
from tickerbrief.language.model import open_model
from tickerbrief.research.plan import CHOICES, PEER_METRICS, Plan
from tickerbrief.research.scores import Peer
from tickerbrief.sources.aliases import brand_aliases
from tickerbrief.sources.freshness import fresh_answers
from tickerbrief.sources.provider import QUOTES_PER_REQUEST
from tickerbrief.store import answers
from tickerbrief.text.company_names import short_name
from tickerbrief.workspace.home import Workspace
from tickerbrief.workspace.sources import open_edgar, open_market, open_newsdesk
from tickerbrief.workspace.symbols import read_symbol

MAX_PEERS = 12
FILING_DAYS = 120
EDGAR_IS_OFF = "the SEC is not asked until [edgar] user_agent is set in config.ini"
_A_WEEK = timedelta(days=7)


@dataclass(frozen=True, slots=True)
class PeerGroup:
    source: str = ""  # such as "Yahoo's semiconductors list"
    peers: tuple[Peer, ...] = ()
    problem: str = ""  # why there are none


@dataclass(frozen=True, slots=True)
class Evidence:
    instrument: Instrument
    snapshot: Snapshot
    benchmark: Snapshot | None
    peers: PeerGroup
    news: NewsFeed
    aliases: tuple[str, ...]
    filings: FilingFeed | None  # None when the SEC was not asked
    financials: Financials | None
    gaps: tuple[Gap, ...]


class Desk:
    """The outside services of one run, under one deadline."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.now, self.deadline = workspace, workspace.clock(), workspace.deadline()
        self.market = open_market(workspace, self.deadline)
        self.news = open_newsdesk(workspace, self.market, self.deadline)
        self.edgar = open_edgar(workspace, self.deadline)
        self.model = open_model(workspace, self.deadline)
        # The demo's market has no SPY.
        self.market_fund = "WHOLE" if workspace.settings.scan.source == "sample" else CHOICES["benchmark"].recommended
        self.aliases = brand_aliases(workspace.folders("knowledge"))

    def subject(self, symbol: str) -> tuple[Instrument, Snapshot]:
        """A stock or an ETF with some prices, and its profile."""
        symbol = read_symbol(symbol)
        snapshot = self.market.snapshots([symbol])[symbol]
        if snapshot.status == "unknown":
            raise InputError(f"There is no listing {symbol}.", self._nearest(symbol))
        if snapshot.status == "unsupported":
            raise InputError(f"{symbol} is not a stock or an ETF.", "Only those are covered.")
        if not (snapshot.instrument and snapshot.bars):
            raise TickerbriefError(f"There are no prices for {symbol}: {snapshot.reason.rstrip('.')}.")
        return snapshot.instrument, self.market.profiled(self.market.confirmed([snapshot]).values())[symbol]

    def gather(self, instrument: Instrument, snapshot: Snapshot, plan: Plan, *, more_news: bool = True) -> Evidence:
        """`more_news` allows a web search when the provider has nothing recent."""
        symbol, source = instrument.symbol, self.market.provider.name
        gaps = [] if snapshot.status == "ok" else [Gap(symbol, source, snapshot.reason)]
        if not snapshot.profile and instrument.kind == "stock":
            gaps.append(Gap(symbol, source, "no profile, so no sector, margins, growth or debt"))
        benchmark = self._benchmark(snapshot, plan.benchmark, gaps)
        wanted = any(node.op == "peers" for node in plan.nodes)
        peers = self.peers(instrument, snapshot, plan.peers if wanted else "none")
        news = self.news.feeds([instrument], cards=[symbol] if more_news else ())[symbol]
        filings = financials = None
        if self.edgar:
            filings = self.edgar.filings([instrument], self.now.date() - timedelta(days=FILING_DAYS))[symbol]
            try:
                financials = self.edgar.financials(symbol) if filings.provenance else None
            except SourceError as error:
                gaps.append(Gap(symbol, "edgar", f"no reported figures: {error}"))
        aliases = self.aliases.get(symbol, ())
        return Evidence(instrument, snapshot, benchmark, peers, news, aliases, filings, financials, tuple(gaps))

    def peers(self, instrument: Instrument, snapshot: Snapshot, group: str) -> PeerGroup:
        """One list and one batch of quotes."""
        if instrument.kind == "etf":
            return PeerGroup(problem="a fund has no peer group")
        if group == "none":
            return PeerGroup(problem="the plan asks for no peers")
        try:
            if group == "sic":
                if not self.edgar:
                    return PeerGroup(problem=EDGAR_IS_OFF)
                source, symbols = "the SEC's list for its SIC code", self.edgar.sic_peers(instrument.symbol)
            elif key := getattr(snapshot.profile, group, ""):
                source = f"{self.market.provider.name.capitalize()}'s {key.replace('-', ' ')} list"
                symbols = tuple(company.symbol for company in self.companies(key))
            else:
                return PeerGroup(problem=f"its {group} is not known")
            found = self._quoted(instrument, symbols[:QUOTES_PER_REQUEST])
        except SourceError as error:
            return PeerGroup(problem=f"its peers could not be fetched ({str(error).rstrip('.')})")
        return PeerGroup(source, found, "" if found else f"{source} has no other company")

    def companies(self, key: str) -> tuple[Instrument, ...]:
        """Kept for a week, since a sector's members change slowly. Raises SourceError."""
        db, kind = self.workspace.db, f"{self.market.provider.name} companies"
        kept = fresh_answers(db, kind, [key], _Members, self.now, _A_WEEK)
        if key not in kept:
            kept[key] = _Members(self.market.companies(key))
            answers.put(db, kind, kept, self.now)
        return kept[key].companies

    def _nearest(self, typed: str) -> str:
        with suppress(SourceError):
            for listing in self.market.search(typed):
                if listing.kind != "other":
                    return f"Did you mean {listing.symbol} ({listing.name})?"
        return "Write it as Yahoo Finance does, such as BRK-B or VOD.L."

    def _quoted(self, subject: Instrument, symbols: Sequence[str]) -> tuple[Peer, ...]:
        """The first that still trade, one share class each."""
        others = [symbol for symbol in symbols if symbol != subject.symbol]
        listings = self.market.provider.quotes(others) if others else {}
        by_company: dict[str, Peer] = {}
        for symbol in others:
            listing = listings.get(symbol)
            if (
                listing
                and listing.instrument.kind == "stock"
                and listing.quote
                and self.now - listing.quote.time < _A_WEEK
            ):
                known = {name: value for name in PEER_METRICS if (value := getattr(listing.quote, name)) is not None}
                by_company.setdefault(short_name(listing.instrument), Peer(symbol, listing.instrument.name, known))
        by_company.pop(short_name(subject), None)
        return tuple(by_company.values())[:MAX_PEERS]

    def _benchmark(self, snapshot: Snapshot, choice: str, gaps: list[Gap]) -> Snapshot | None:
        source = self.market.provider.name
        symbol = {"sector": sector_fund(snapshot), "SPY": self.market_fund}.get(choice, choice)
        if not symbol:
            symbol = self.market_fund
            gaps.append(Gap(snapshot.symbol, source, f"no fund stands for its sector, so the benchmark is {symbol}"))
        benchmark = self.market.snapshots([symbol])[symbol]
        if benchmark.status == "ok":
            return benchmark
        gaps.append(Gap(symbol, source, f"the benchmark is left out: {benchmark.reason}"))
        return None


@dataclass(frozen=True, slots=True)
class _Members:
    companies: tuple[Instrument, ...]
