"""Gathering what a piece of research rests on. What cannot be had becomes a gap."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from tickerbrief.analysis.moves import sector_fund
from tickerbrief.analysis.scores import Peer
from tickerbrief.domain.company import CompanyFacts
from tickerbrief.domain.errors import SourceError
from tickerbrief.domain.financials import Financials
from tickerbrief.domain.market import Gap, Instrument, Snapshot
from tickerbrief.domain.news import FilingFeed, NewsFeed
from tickerbrief.research.plan import PEER_METRICS, Plan
from tickerbrief.services.bundle import Services
from tickerbrief.services.company import company_facts
from tickerbrief.sources.freshness import fresh_answers
from tickerbrief.sources.interfaces import QUOTES_PER_REQUEST
from tickerbrief.store import answers
from tickerbrief.text.company_names import short_name

MAX_PEERS = 12
NEWS_DAYS, QUESTION_DAYS, FILING_DAYS = 14, 30, 120
EDGAR_IS_OFF = "the SEC is not asked until [edgar] user_agent is set in config.ini"
_A_WEEK = timedelta(days=7)


@dataclass(frozen=True, slots=True)
class PeerGroup:
    source: str = ""  # such as "Yahoo's semiconductors list"
    peers: tuple[Peer, ...] = ()
    problem: str = ""  # why there are none


@dataclass(frozen=True, slots=True)
class ResearchInputs:
    instrument: Instrument
    snapshot: Snapshot
    benchmark: Snapshot | None
    peers: PeerGroup
    news: NewsFeed
    aliases: tuple[str, ...]
    filings: FilingFeed | None  # None when the SEC was not asked
    financials: Financials | None
    gaps: tuple[Gap, ...]
    company: CompanyFacts | None = None  # None in a run from before it was looked up


def gather_evidence(services: Services, instrument: Instrument, snapshot: Snapshot, plan: Plan) -> ResearchInputs:
    """Return all that a plan and its question need."""
    symbol, source = instrument.symbol, services.market.price_source
    gaps = [] if snapshot.status == "ok" else [Gap(symbol, source, snapshot.reason)]
    if not snapshot.profile and instrument.kind == "stock":
        gaps.append(Gap(symbol, source, "no profile, so no sector, margins, growth or debt"))
    benchmark = _benchmark(services, snapshot, plan.benchmark, gaps)
    wanted = any(node.op == "peers" for node in plan.nodes)
    peers = find_peers(services, instrument, snapshot, plan.peers if wanted else "none")
    since = services.now - timedelta(days=QUESTION_DAYS if plan.question else NEWS_DAYS)
    news = services.news.publishable().feeds([instrument], cards=[symbol], since={symbol: since})[symbol]
    company = CompanyFacts()
    try:
        company = company_facts(services, instrument) if instrument.kind == "stock" else company
    except SourceError as error:
        gaps.append(Gap(symbol, services.market.lookup_source, f"no description, estimates or consensus: {error}"))
    filings = financials = None
    if services.edgar:
        filings = services.edgar.filings([instrument], services.now.date() - timedelta(days=FILING_DAYS))[symbol]
        try:
            financials = services.edgar.financials(symbol) if filings.provenance else None
        except SourceError as error:
            gaps.append(Gap(symbol, "edgar", f"no reported figures: {error}"))
    aliases = services.aliases.get(symbol, ())
    return ResearchInputs(
        instrument, snapshot, benchmark, peers, news, aliases, filings, financials, tuple(gaps), company
    )


def find_peers(services: Services, instrument: Instrument, snapshot: Snapshot, group: str) -> PeerGroup:
    """Return a company's peers, or why there are none, from one list and one batch of quotes."""
    if instrument.kind == "etf":
        return PeerGroup(problem="a fund has no peer group")
    if group == "none":
        return PeerGroup(problem="the plan asks for no peers")
    try:
        if group == "sic":
            if not services.edgar:
                return PeerGroup(problem=EDGAR_IS_OFF)
            source, symbols = "the SEC's list for its SIC code", services.edgar.sic_peers(instrument.symbol)
        elif key := getattr(snapshot.profile, group, ""):
            source = f"{services.market.lookup_source.capitalize()}'s {key.replace('-', ' ')} list"
            symbols = tuple(company.symbol for company in companies_of(services, key))
        else:
            return PeerGroup(problem=f"its {group} is not known")
        found = _quoted_peers(services, instrument, symbols[:QUOTES_PER_REQUEST])
    except SourceError as error:
        return PeerGroup(problem=f"its peers could not be fetched ({str(error).rstrip('.')})")
    return PeerGroup(source, found, "" if found else f"{source} has no other company")


def companies_of(services: Services, key: str) -> tuple[Instrument, ...]:
    """Return a sector's or an industry's companies, which are cached for a week. Raises SourceError."""
    db, kind = services.workspace.db, f"{services.market.lookup_source} companies"
    kept = fresh_answers(db, kind, [key], _Members, services.now, _A_WEEK)
    if key not in kept:
        kept[key] = _Members(services.market.companies(key))
        answers.put(db, kind, kept, services.now)
    return kept[key].companies


def _quoted_peers(services: Services, subject: Instrument, symbols: Sequence[str]) -> tuple[Peer, ...]:
    """Return the first that still trade, one share class each."""
    others = [symbol for symbol in symbols if symbol != subject.symbol]
    listings = services.market.quotes(others) if others else {}
    by_company: dict[str, Peer] = {}
    for symbol in others:
        listing = listings.get(symbol)
        if (
            listing
            and listing.instrument.kind == "stock"
            and listing.quote
            and services.now - listing.quote.time < _A_WEEK
        ):
            known = {name: value for name in PEER_METRICS if (value := getattr(listing.quote, name)) is not None}
            by_company.setdefault(short_name(listing.instrument), Peer(symbol, listing.instrument.name, known))
    by_company.pop(short_name(subject), None)
    return tuple(by_company.values())[:MAX_PEERS]


def _benchmark(services: Services, snapshot: Snapshot, choice: str, gaps: list[Gap]) -> Snapshot | None:
    source = services.market.price_source
    symbol = {"sector": sector_fund(snapshot), "SPY": services.market_fund}.get(choice, choice)
    if not symbol:
        symbol = services.market_fund
        gaps.append(Gap(snapshot.symbol, source, f"no fund stands for its sector, so the benchmark is {symbol}"))
    benchmark = services.market.snapshots([symbol])[symbol]
    if benchmark.status == "ok":
        return benchmark
    gaps.append(Gap(symbol, source, f"the benchmark is left out: {benchmark.reason}"))
    return None


@dataclass(frozen=True, slots=True)
class _Members:
    companies: tuple[Instrument, ...]
