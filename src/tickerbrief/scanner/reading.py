"""What one ticker's headlines and filings say that the reader has not been told."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from tickerbrief.analysis.catalogue import Inputs
from tickerbrief.analysis.filings import describe
from tickerbrief.domain.market import Instrument, Snapshot
from tickerbrief.domain.news import Dropped, Filing, Story
from tickerbrief.domain.watchlist import Entry
from tickerbrief.news.stories import NewsSubject, sift
from tickerbrief.scanner.record import ScanRecord

# Days before the session. They count from it and not from the clock, so that scanning it again drops nothing.
_NEWS_DAYS = 2
_FILING_DAYS = 4
_WEEKLY_DAYS = 7
_CATCH_UP_DAYS = 45
_HEADLINE_MOVE = 3  # percent; a smaller move has no headlines of its own to prefer


@dataclass(frozen=True, slots=True)
class TickerNews:
    stories: tuple[Story, ...] = ()
    dropped: tuple[Dropped, ...] = ()
    filings: tuple[Filing, ...] = ()


def read(record: ScanRecord) -> dict[str, TickerNews]:
    """Return the stories and filings of each ticker for which either was fetched."""
    return {
        entry.symbol: _read(record, entry, listing)
        for entry in record.watchlist.tickers
        if (entry.symbol in record.news or entry.symbol in (record.filings or {}))
        and (listing := record.snapshots[entry.symbol].instrument)
    }


def filings_since(record: ScanRecord, symbol: str) -> date:
    """Return the first day whose filings belong in this digest."""
    return _window_start(record, _FILING_DAYS, record.memory.of(symbol).filings_until)


def news_since(record: ScanRecord, timezone: str, last_checked: date | None) -> datetime:
    """Return the first moment whose headlines belong in this digest."""
    return datetime.combine(_window_start(record, _NEWS_DAYS, last_checked), time(), ZoneInfo(timezone))


def _window_start(record: ScanRecord, days: int, last_checked: date | None) -> date:
    usual = record.session - timedelta(_WEEKLY_DAYS if record.watchlist.edition == "weekly" else days)
    return max(min(usual, last_checked or usual), record.session - timedelta(_CATCH_UP_DAYS))


def _read(record: ScanRecord, entry: Entry, listing: Instrument) -> TickerNews:
    told, profile = record.memory.of(entry.symbol), record.snapshots[entry.symbol].profile
    quote = record.snapshots[entry.symbol].quote
    feed, filed = record.news.get(entry.symbol), (record.filings or {}).get(entry.symbol)
    sifted = sift(
        NewsSubject(
            listing,
            record.names_for(entry),
            holdings=profile.holdings if profile else (),
            market_cap=quote.market_cap if quote and listing.currency == "USD" else None,
            change=_sizeable_change(record.snapshots[entry.symbol]),
        ),
        feed.headlines if feed else (),
        since=news_since(record, listing.timezone, told.news_until),
        now=record.now,
        told=told.titles,
    )
    recent = [each for each in (filed.filings if filed else ()) if each.filed >= filings_since(record, entry.symbol)]
    return TickerNews(sifted.stories, sifted.dropped, describe(recent, told.filings))


def _sizeable_change(snapshot: Snapshot) -> float:
    change = float(Inputs(snapshot).with_dividends.series("change_1d")[-1]) if snapshot.status == "ok" else 0
    return change if abs(change) >= _HEADLINE_MOVE else 0
