"""Asking the sources. Each function returns the record with their answers added."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta

from tickerbrief.analysis.catalogue import Inputs
from tickerbrief.analysis.moves import sector_fund
from tickerbrief.analysis.sustained import may_be_sustained
from tickerbrief.domain.digest import MAX_CARDS
from tickerbrief.domain.market import Instrument, Snapshot
from tickerbrief.domain.news import NewsFeed
from tickerbrief.domain.watchlist import Watchlist
from tickerbrief.scanner import budgets
from tickerbrief.scanner.book_week import book_week
from tickerbrief.scanner.holdings import book_state
from tickerbrief.scanner.movers import market_symbols, movers
from tickerbrief.scanner.reading import filings_since, news_since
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
    closes_will_do = budgets.for_closes(watchlist, book.symbols, public=workspace.settings.report.public)
    snapshots = market.snapshots(symbols, services.progress, closes_will_do)
    listed = [snapshots[symbol] for symbol in watchlist.symbols]
    if watchlist.benchmark not in watchlist.symbols:
        snapshots[watchlist.benchmark] = market.benchmark(watchlist.benchmark)
    if watchlist.edition == "weekly":
        book = replace(book, week=book_week(workspace, market, snapshots[watchlist.benchmark]))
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
    in_doubt = (*budgets.for_dividends(record, selection.attention), *budgets.for_volume(record, selection))
    snapshots |= market.confirmed((*(snapshots[symbol] for symbol in shortlist), *in_doubt))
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
    settings, symbols = services.workspace.settings, record.watchlist.symbols
    moved = list(dict.fromkeys((*flagged, *movers(record))))
    market = market_symbols(record, moved)
    tickers, funds = budgets.news_budget(record, settings.scan, services.news.spare_requests(), len(market))
    fresh = timedelta(hours=settings.cache.freshness_hours)
    chosen = budgets.for_news(record, moved, services.news.last_checked(symbols), tickers, fresh)
    services.progress("News", 0, len(chosen))
    windows = {one.symbol: news_since(record, one.timezone, record.memory.of(one.symbol).news_until) for one in chosen}
    cards = flagged[:MAX_CARDS]
    reach = windows | {
        one: min(windows[one], start) for one in flagged if one in windows and (start := _run_start(record, one))
    }
    feeds: dict[str, NewsFeed] = {}
    for is_card in (True, False):  # so that a search for a card's news runs while the rest arrives
        feeds |= services.news.feeds([one for one in chosen if (one.symbol in cards) == is_card], cards, reach)
    news = {
        listing.symbol: _less_named_gap(record, listing, _gap_from(windows[listing.symbol], feeds[listing.symbol]))
        for listing in chosen
    }
    market_news = services.news.market_feeds(market[:funds], _market_since(record))
    since = min((filings_since(record, listing.symbol) for listing in chosen), default=record.session)
    filings = services.edgar.filings(chosen, since) if services.edgar else None
    services.progress("News", len(chosen), len(chosen))
    return replace(record, news=news, market_news=market_news, filings=filings)


def _run_start(record: ScanRecord, symbol: str) -> datetime | None:
    """Return when a large five-session move began, since its reason can be older than the usual window."""
    snapshot = record.snapshots[symbol]
    if not (snapshot.bars and may_be_sustained(Inputs(snapshot))):
        return None
    return datetime.combine(snapshot.bars.day(-6), time(), UTC)


def _gap_from(start: datetime, feed: NewsFeed) -> NewsFeed:
    """Return the feed with no gap before `start`: what is older was asked for only to explain a move."""
    unread = feed.unread if feed.unread and feed.unread[1] > start else None
    return replace(feed, unread=unread and (max(unread[0], start), unread[1]))


def _market_since(record: ScanRecord) -> datetime:
    """Return the start of the usual window: the market's news explains a move, and is not caught up on."""
    listing = record.snapshots[record.watchlist.benchmark].instrument
    return news_since(record, listing.timezone if listing else "UTC", None)


def _less_named_gap(record: ScanRecord, listing: Instrument, feed: NewsFeed) -> NewsFeed:
    """Return the feed without an unread span that this list's digest of an earlier session has named."""
    checked = record.memory.of(listing.symbol).news_until
    if feed.unread and checked and calendars.last_session(listing.exchange, listing.timezone, feed.unread[0]) < checked:
        return replace(feed, unread=None)
    return feed
