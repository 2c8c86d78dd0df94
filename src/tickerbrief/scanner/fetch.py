"""Asking the sources. Each function returns the record with their answers added."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta

from tickerbrief.analysis.moves import sector_fund
from tickerbrief.domain.digest import MAX_CARDS
from tickerbrief.domain.market import Snapshot
from tickerbrief.domain.watchlist import Watchlist
from tickerbrief.scanner import budgets
from tickerbrief.scanner.holdings import book_state
from tickerbrief.scanner.movers import market_symbols, movers
from tickerbrief.scanner.reading import filings_since
from tickerbrief.scanner.record import ScanRecord
from tickerbrief.scanner.rescan import no_worse
from tickerbrief.scanner.select import Selection
from tickerbrief.services.bundle import Services
from tickerbrief.sources import calendars
from tickerbrief.store.memory import memory_before
from tickerbrief.store.runs import new_run_id


def prices(services: Services, watchlist: Watchlist) -> ScanRecord:
    """Return a new record, with prices for the list, its benchmark and the book."""
    workspace, market = services.workspace, services.market
    now, book = workspace.clock(), book_state(workspace, market)
    symbols = list(dict.fromkeys((watchlist.benchmark, *book.symbols, *watchlist.symbols)))
    snapshots = market.snapshots(symbols, services.progress)
    listed = [snapshots[symbol] for symbol in watchlist.symbols]
    if watchlist.benchmark not in watchlist.symbols:
        snapshots[watchlist.benchmark] = market.benchmark(watchlist.benchmark)
    session = _session(listed) or calendars.last_session("NYQ", "America/New_York", now)
    zones = {each.instrument.exchange: each.instrument.timezone for each in listed if each.instrument and each.bars}
    return ScanRecord(
        run=new_run_id(now),
        now=now,
        session=session,
        watchlist=watchlist,
        settings=workspace.settings.without_secrets(),
        book=book,
        memory=memory_before(workspace.db, watchlist.id, session),
        snapshots=snapshots,
        outlooks={exchange: calendars.outlook(exchange, zone, now) for exchange, zone in zones.items()},
        aliases={symbol: services.aliases[symbol] for symbol in watchlist.symbols if symbol in services.aliases},
        stance_source=services.stance_source,
    )


def _session(listed: Sequence[Snapshot]) -> date | None:
    """Return the session of the time zone in which most of the list trades."""
    sessions = Counter(
        (each.instrument.timezone, each.expected_session) for each in listed if each.instrument and each.bars
    )
    return sessions.most_common(1)[0][0][1] if sessions else None


def details(services: Services, record: ScanRecord, selection: Selection) -> ScanRecord:
    """Add charts and profiles for the shortlist and a few more, their sectors' funds, and what funds hold."""
    market, snapshots = services.market, dict(record.snapshots)
    shortlist = [symbol for symbol in selection.shortlist if snapshots[symbol].status == "ok"]
    snapshots |= market.confirmed(snapshots[symbol] for symbol in shortlist)
    snapshots |= market.confirmed(budgets.for_dividends(record, selection.attention))
    snapshots |= market.profiled(snapshots[symbol] for symbol in shortlist)
    snapshots |= market.profiled(budgets.for_profiles(replace(record, snapshots=snapshots)))
    funds = {sector_fund(snapshots[symbol]) for symbol in record.watchlist.symbols}
    snapshots |= market.snapshots(sorted(fund for fund in funds if fund and fund not in snapshots))
    record = replace(record, snapshots=no_worse(snapshots, record.snapshots))
    held = {holding.symbol for each in record.listed if each.profile for holding in each.profile.holdings}
    changes = services.market.day_changes(sorted(held - set(record.fund_changes)), record.session)
    return replace(record, fund_changes={**record.fund_changes, **changes})


def news_and_filings(services: Services, record: ScanRecord, flagged: Sequence[str]) -> ScanRecord:
    """Add the headlines and filings of the tickers that the budget allows, and the market's on a day of moves."""
    settings, last_checked = services.workspace.settings, services.news.last_checked(record.watchlist.symbols)
    fresh = timedelta(hours=settings.cache.freshness_hours)
    moved = list(dict.fromkeys((*flagged, *movers(record))))
    chosen = budgets.for_news(record, moved, last_checked, settings.scan.news_budget, fresh)
    services.progress("News", 0, len(chosen))
    news = services.news.feeds(chosen, cards=flagged[:MAX_CARDS])
    market_news = services.news.market_feeds(market_symbols(record, moved)[: settings.scan.news_budget - len(chosen)])
    since = min((filings_since(record, listing.symbol) for listing in chosen), default=record.session)
    filings = services.edgar.filings(chosen, since) if services.edgar else None
    services.progress("News", len(chosen), len(chosen))
    return replace(record, news=news, market_news=market_news, filings=filings)
