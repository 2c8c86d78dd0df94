"""The questions put to Yahoo, one request each."""

import re
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import quote
from zoneinfo import ZoneInfo

from tickerbrief.domain.bars import Bars
from tickerbrief.domain.clock import Clock, Deadline
from tickerbrief.domain.company import CompanyFacts
from tickerbrief.domain.errors import SourceError
from tickerbrief.domain.market import Instrument, Profile, Provenance
from tickerbrief.domain.news import Headline
from tickerbrief.sources.entities import plain_text
from tickerbrief.sources.exchanges import likely_exchange
from tickerbrief.sources.interfaces import ChartReply, NewsReply, QuoteReply
from tickerbrief.sources.yahoo import replies
from tickerbrief.sources.yahoo.rate_limit import RateLimiter, Timeouts

if TYPE_CHECKING:
    from tickerbrief.sources.yahoo.client import Client

_QUERY1 = "https://query1.finance.yahoo.com"
_QUERY2 = "https://query2.finance.yahoo.com"
_HEADLINES = 30  # on a day of results, twenty are all commentary
_MOST_HEADLINES = 200  # Yahoo's whole list for a symbol
_FULL_LIST = 180  # some of the 200 are items that it cannot serve
_INDEXED_WITHIN = timedelta(hours=2)  # a headline can join the list later than its own time
_STOCK_MODULES = "summaryProfile,financialData,calendarEvents,earningsHistory"
_ODD_SHAPE = (ValueError, LookupError, TypeError, AttributeError, OverflowError)
_SECTORS = (
    "basic-materials communication-services consumer-cyclical consumer-defensive energy financial-services "
    "healthcare industrials real-estate technology utilities"
)


class Yahoo:
    """Prices, news and look-ups. Make one for each scan: once it has been told to stop, it stays stopped."""

    name = "yahoo"
    closes_per_request = 20

    def __init__(
        self,
        clock: Clock,
        deadline: Deadline,
        cookie_folder: Path,
        requests_per_second: float,
        timeouts: Timeouts | None = None,
    ) -> None:
        self._clock, self._cookie_folder = clock, cookie_folder
        self._limiter = RateLimiter(deadline, requests_per_second, timeouts or Timeouts())
        self._client: Client | None = None
        self._opening = threading.Lock()

    def quotes(self, symbols: Sequence[str]) -> Mapping[str, QuoteReply | None]:
        with self._asking("quote", symbols[0] if len(symbols) == 1 else "") as client:
            body = client.json(f"{_QUERY1}/v7/finance/quote", symbols=",".join(symbols), formatted="false")
            listings = {}
            for row in body["quoteResponse"]["result"]:
                with suppress(*_ODD_SHAPE):  # one odd row must not cost the others
                    listings[row["symbol"]] = replies.listing(row, self._provenance())
            return listings

    def chart(self, symbol: str, first: date) -> ChartReply:
        with self._asking("chart", symbol) as client:
            body = client.json(
                f"{_QUERY2}/v8/finance/chart/{quote(symbol, safe='')}",
                # A day more at each end, since exchanges keep their own time.
                period1=int(datetime.combine(first - timedelta(days=1), time(), UTC).timestamp()),
                period2=int((self._clock() + timedelta(days=1)).timestamp()),
                interval="1d",
                includePrePost="false",
                events="div,splits",
            )
            return replies.chart(symbol, body["chart"]["result"][0])

    def closes(self, symbols: Sequence[str], first: date) -> Mapping[str, Bars]:
        years = round((self._clock().date() - first).days / 365)  # spark takes a range, and no dates
        with self._asking("spark") as client:
            url = f"{_QUERY1}/v8/finance/spark"
            body = client.json(url, symbols=",".join(symbols), range=f"{years}y", interval="1d")
            found = {}
            for symbol in symbols:
                with suppress(*_ODD_SHAPE):  # the reply names no time zone
                    found[symbol] = replies.spark(body[symbol], ZoneInfo(likely_exchange(symbol)[1]))
            return found

    def profile(self, instrument: Instrument) -> Profile:
        modules = "topHoldings" if instrument.kind == "etf" else _STOCK_MODULES
        with self._asking("profile", instrument.symbol) as client:
            return replies.profile(_summary(client, instrument.symbol, modules), self._provenance())

    def company(self, instrument: Instrument) -> CompanyFacts:
        with self._asking("profile", instrument.symbol) as client:
            return replies.company(_summary(client, instrument.symbol, _STOCK_MODULES), self._provenance())

    def headlines(self, symbol: str) -> tuple[Headline, ...]:
        return self._newest(symbol, _HEADLINES)[0]

    def headlines_since(self, symbol: str, since: datetime, expected: int) -> NewsReply:
        # Twice as many, since a second request costs more than the bytes, and has to start from the top again.
        for count in sorted({min(max(_HEADLINES, 2 * expected + 10), _MOST_HEADLINES), _MOST_HEADLINES}):
            headlines, listed = self._newest(symbol, count)
            # The last, not the oldest: one old item among the new would hide all that follows it.
            end = next((each.published for each in reversed(headlines) if each.published), since)
            if listed < count or end <= since - _INDEXED_WITHIN:
                break
        return NewsReply(headlines, end if listed >= _FULL_LIST and end > since else None)

    def spare_requests(self) -> int:
        return self._limiter.spare

    def search_news(self, query: str, count: int) -> tuple[Headline, ...]:
        with self._asking("search") as client:
            return replies.search_headlines(_search(client, query, quotes=0, news=count)["news"])

    def search(self, text: str) -> tuple[Instrument, ...]:
        with self._asking("search") as client:
            rows = _search(client, text, quotes=8, news=0)["quotes"]
            return tuple(replies.match(row) for row in rows if row.get("symbol"))

    def companies(self, key: str) -> tuple[Instrument, ...]:
        if not re.fullmatch(r"[a-z0-9-]+", key):
            return ()
        with self._asking("companies") as client:
            url = f"{_QUERY1}/v1/finance/{'sectors' if key in _SECTORS.split() else 'industries'}/{key}"
            body = _unless_absent(client, url, formatted="true", withReturns="true", lang="en-US", region="US")
            rows = ((body or {}).get("data") or {}).get("topCompanies") or ()
            return tuple(
                Instrument(row["symbol"], plain_text(row.get("name") or row["symbol"]), "stock", "") for row in rows
            )

    def _newest(self, symbol: str, count: int) -> tuple[tuple[Headline, ...], int]:
        """Return the newest headlines, and how many items Yahoo listed, with a title or not."""
        with self._asking("news", symbol) as client:
            items = client.news(symbol, count)
            return replies.ticker_headlines(items), len(items)

    @contextmanager
    def _asking(self, endpoint: str, symbol: str = "") -> Iterator["Client"]:
        from tickerbrief.sources.yahoo.client import UNREADABLE, Client

        with self._opening:
            self._client = self._client or Client(self._limiter, self._cookie_folder)
        with self._limiter.call(endpoint, symbol):
            try:
                yield self._client
            except _ODD_SHAPE as error:
                raise SourceError(UNREADABLE) from error

    def _provenance(self) -> Provenance:
        return Provenance(self.name, self._clock())


def _search(client: "Client", text: str, *, quotes: int, news: int) -> Any:
    return client.json(
        f"{_QUERY2}/v1/finance/search",
        q=text,
        quotesCount=quotes,
        newsCount=news,
        quotesQueryId="tss_match_phrase_query",
        newsQueryId="news_cie_vespa",
    )


def _summary(client: "Client", symbol: str, modules: str) -> Any:
    url = f"{_QUERY2}/v10/finance/quoteSummary/{quote(symbol, safe='')}"
    body = _unless_absent(client, url, modules=modules, formatted="false")
    return body["quoteSummary"]["result"][0] if body else {}


def _unless_absent(client: "Client", url: str, **parameters: object) -> Any:
    try:
        return client.json(url, **parameters)
    except SourceError as error:
        if error.permanent:
            return None
        raise
