"""A loopback Yahoo for the real yfinance. It serves its listings as they stand at TICKERBRIEF_NOW.

    acme = yahoo.stock("ACME", [*yahoo.walk(300), 80.0], name="Acme Robotics Inc.", trailingPE=21.5)
    yahoo.etf("SPY", holdings={"ACME": 7.5})
    yahoo.headline("ACME", "Acme Robotics names a new chief executive")
    yahoo.report("ACME", "2026-02-26T16:05:00-05:00", quarter_end="2026-01-31", actual=1.62, estimate=1.54)
    yahoo.fail("ACME", 500)
    yahoo.count("chart")

Closes end on the last completed session, or on `last`, which may lie ahead: move TICKERBRIEF_NOW to get there.
A subprocess that inherits the environment reaches the fake too. Without pytest: `with running() as yahoo`.
"""

import os
import threading
import time
import zlib
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from importlib import import_module
from pathlib import Path
from unittest.mock import patch

import pytest

from tests.fakes._server import serve

_REROUTE = Path(__file__).parent / "_reroute"
_KINDS = {
    "/getcrumb": "crumb",
    "/guce.": "consent",
    "/v7/finance/quote": "quote",
    "/chart/": "chart",
    "/spark": "spark",
    "/quoteSummary/": "profile",
    "/nexus-": "news",
    "/search": "search",
    "/sectors/": "companies",
    "/industries/": "companies",
    "/fundamentals-timeseries/": "timeseries",
}
_NOT_FOUND = {"result": None, "error": {"code": "Not Found", "description": "No data found"}}


class FakeYahoo:
    def __init__(self):
        self.listings = {}
        self.requests = []  # (kind, symbols); kinds: cookie crumb quote chart spark profile news search companies
        self.news_counts = []  # how many headlines each request for news asked for
        self.latency = 0.0  # seconds
        self.allowance = None  # how many more requests are answered before every one gets 429
        self.faults = {}  # see `fail`
        self.slow_first = 0.0  # seconds more for each host's first reply
        self._hosts = set()
        self.most_in_flight = self._in_flight = 0
        self._lock, self._released = threading.Lock(), threading.Event()

    @property
    def now(self):
        return datetime.fromisoformat(os.environ["TICKERBRIEF_NOW"])

    @staticmethod
    def walk(count=300, start=100.0, seed=0, daily=0.01):
        """Seeded closes with no unusual move."""
        return import_module("tests.fakes._yahoo_listing").walk(count, start, seed, daily)

    def stock(self, symbol, closes=None, *, sector="technology", industry="semiconductors", profile=None, **options):
        """`profile` has fields of Yahoo's financialData, and may have exDividendDate. See `add` for the rest."""
        listing = self.add(symbol, closes, **{"name": f"{symbol.title()} Inc."} | options)
        figures = dict(profile or {})
        calendar = {"exDividendDate": figures.pop("exDividendDate", None)}
        about = {"sectorKey": sector, "industryKey": industry}
        listing.modules = {"summaryProfile": about, "financialData": figures, "calendarEvents": calendar}
        return listing

    def etf(self, symbol, closes=None, *, holdings=None, sectors=None, **options):
        """`holdings` and `sectors` give weights in percent."""
        listing = self.add(symbol, closes, **{"name": f"{symbol.title()} Index ETF", "kind": "ETF"} | options)
        rows = [
            {"symbol": held, "holdingName": f"{held.title()} Inc.", "holdingPercent": weight / 100}
            for held, weight in (holdings or {}).items()
        ]
        weightings = [{sector: weight / 100} for sector, weight in (sectors or {}).items()]
        listing.modules = {"topHoldings": {"holdings": rows, "sectorWeightings": weightings}} if rows else {}
        return listing

    def rate(self, currency, base, closes, **options):
        return self.add(f"{currency}{base}=X", closes, kind="CURRENCY", exchange="CCY", currency=base, **options)

    def add(self, symbol, closes=None, *, name=None, kind="EQUITY", exchange="NMS", currency="USD", last=None, **more):
        """`closes` are as traded. `splits` and `dividends` go by day, and `volumes` is a list for the last days.

        Any other keyword is a field of Yahoo's quote, such as trailingPE, marketCap or postMarketPrice.
        """
        from tests.fakes._yahoo_listing import Listing, as_day
        from tickerbrief.sources.calendars import last_session, sessions_between

        closes = self.walk(seed=zlib.crc32(symbol.encode())) if closes is None else [float(one) for one in closes]
        listing = self.listings[symbol] = Listing(symbol, name or symbol, kind, exchange, currency, {})
        last = as_day(last) or last_session(exchange, listing.timezone, self.now)
        days = sessions_between(exchange, last - timedelta(days=len(closes) * 8 // 5 + 20), last)[::-1]
        listing.closes = dict(zip(days, reversed(closes), strict=False))
        listing.volumes = dict(zip(days, reversed(more.pop("volumes", ())), strict=False))
        listing.splits = {as_day(day): ratio for day, ratio in more.pop("splits", {}).items()}
        listing.dividends = {as_day(day): cash for day, cash in more.pop("dividends", {}).items()}
        listing.quote = more
        return listing

    def headline(self, symbol, title, *, publisher="Example Wire", published=None, url=None, summary=""):
        """Published two hours ago unless told, and served only from then on."""
        published = datetime.fromisoformat(published) if isinstance(published, str) else published
        url = url or f"https://news.example/{zlib.crc32((title + publisher).encode())}"
        self.listings[symbol].news.append((published or self.now - timedelta(hours=2), title, publisher, url, summary))

    def report(self, symbol, moment, *, quarter_end=None, actual=None, estimate=None, currency="USD"):
        """Put a report in the quote's calendar. With `actual`, the profile has its quarter from that moment on."""
        listing, moment = self.listings[symbol], datetime.fromisoformat(moment)
        listing.quote["earningsTimestamp"] = int(moment.timestamp())
        if actual is not None:
            end = int(datetime.fromisoformat(quarter_end).replace(tzinfo=UTC).timestamp())
            row = {"quarter": {"raw": end}, "epsActual": {"raw": actual}, "epsEstimate": {"raw": estimate}}
            listing.quarters.append((moment, row | {"currency": currency}))

    def fail(self, what, how=500):
        """`what` is a symbol, a kind of request, (kind, symbol) or "all". `how` is a status, "hang" or (status, body).

        A batch of quotes leaves a failing symbol out. Mend it all with `faults.clear()`.
        """
        self.faults[what] = how

    def unplug(self):
        """No network."""
        os.environ["FAKE_YAHOO_URL"] = "http://127.0.0.1:9"

    def count(self, kind=None):
        return sum(kind in (None, asked) for asked, _ in self.requests)

    def asked(self, kind):
        """The symbols in requests of that kind, sorted."""
        return sorted(symbol for asked, symbols in self.requests if asked == kind for symbol in symbols)

    def answer(self, request):
        kind = next((kind for part, kind in _KINDS.items() if part in request.path), "cookie")
        symbols = _symbols(kind, request)
        with self._lock:
            self.requests.append((kind, symbols))
            self._in_flight += 1
            host = request.path.split("/")[1]
            delay = self.latency + (0 if host in self._hosts else self.slow_first)
            self._hosts.add(host)
            self.most_in_flight = max(self.most_in_flight, self._in_flight)
            refused = self.allowance is not None and self.allowance <= 0
            self.allowance = self.allowance and self.allowance - 1
        try:
            time.sleep(delay)
            return (429, "Too Many Requests") if refused else self._reply(kind, symbols, request)
        finally:
            with self._lock:
                self._in_flight -= 1

    def _reply(self, kind, symbols, request):
        fault = self._fault(kind, symbols[0] if len(symbols) == 1 else None)
        if fault == "hang":
            self._released.wait(60)
            return 504, "Gateway Timeout"
        if fault:
            return fault if isinstance(fault, tuple) else (fault, "<html>Error</html>")
        found = [self.listings[one] for one in symbols if one in self.listings and not self._fault(kind, one)]
        return getattr(self, f"_{kind}")(found, request)

    def _fault(self, kind, symbol):
        return next((self.faults[key] for key in ((kind, symbol), symbol, kind, "all") if key in self.faults), None)

    def _cookie(self, *_):
        return 404, ""

    def _consent(self, *_):
        return 200, "<html></html>"

    def _crumb(self, *_):
        return 200, "crumb"

    def _timeseries(self, *_):
        return 200, {"timeseries": {"result": [{}], "error": None}}

    def _quote(self, found, request):
        if request.query.get("crumb") != "crumb":
            return 401, {"finance": {"result": None, "error": {"code": "Unauthorized"}}}
        return 200, {"quoteResponse": {"result": [one.quote_row(self.now) for one in found], "error": None}}

    def _chart(self, found, request):
        if not found:
            return 404, {"chart": _NOT_FOUND}
        chart = found[0].chart(self.now, int(request.query.get("period1", 0)))
        chart["meta"]["validRanges"] = ["1d", "5d", "1mo", "1y", "2y", "max"]
        return 200, {"chart": {"result": [chart], "error": None}}

    def _spark(self, found, request):
        if len(request.query["symbols"].split(",")) > 20:
            return 400, {"spark": {"result": None, "error": {"code": "Bad Request"}}}
        since = self.now - timedelta(days=365 * int(request.query["range"].removesuffix("y")))
        return 200, {one.symbol: one.spark(self.now, since.timestamp()) for one in found}

    def _profile(self, found, request):
        if not found or not found[0].modules:
            return 404, {"quoteSummary": _NOT_FOUND}
        modules = dict(found[0].modules)
        if "earningsHistory" in request.query["modules"]:
            modules["earningsHistory"] = {"history": [row for moment, row in found[0].quarters if moment <= self.now]}
        return 200, {"quoteSummary": {"result": [modules], "error": None}}

    def _published(self, listings):
        return sorted((item for one in listings for item in one.news if item[0] <= self.now), reverse=True)

    def _news(self, found, request):
        edges = []
        count = request.json["variables"]["mlRecsFirst"]
        self.news_counts.append(count)
        for published, title, publisher, url, summary in self._published(found)[: min(count, 200)]:
            when = f"{published.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"
            about = {"publishTime": when, "canonicalUrl": url, "provider": {"displayName": publisher}}
            asset = {
                "__typename": "Story",
                "id": url,
                "title": title,
                "contentAttributes": about | {"summary": summary},
            }
            edges.append({"node": {"asset": asset}})
        return 200, {"data": {"lightyearList": {"main": {"edges": edges}}}}

    def _search(self, _, request):
        text = request.query["q"].lower()
        quotes = [
            {"symbol": one.symbol, "longname": one.name, "quoteType": one.kind, "exchange": one.exchange}
            for one in self.listings.values()
            if text in (one.symbol.lower(), one.quote.get("isin", "").lower()) or text in one.name.lower()
        ]
        news = [
            {"title": title, "publisher": publisher, "link": url, "providerPublishTime": int(published.timestamp())}
            for published, title, publisher, url, _ in self._published(self.listings.values())
            if any(word in title.lower() for word in text.split())
        ]
        most_quotes, most_news = int(request.query["quotesCount"]), int(request.query["newsCount"])
        return 200, {"quotes": quotes[:most_quotes], "news": news[:most_news]}

    def _companies(self, _, request):
        level, key = "sectorKey" if "/sectors/" in request.path else "industryKey", request.path.rpartition("/")[2]
        members = [one for one in self.listings.values() if one.modules.get("summaryProfile", {}).get(level) == key]
        rows = [{"symbol": one.symbol, "name": one.name} for one in members]
        return (200, {"data": {"topCompanies": rows}}) if rows else (404, {"finance": _NOT_FOUND})


def _symbols(kind, request):
    if kind in ("quote", "spark"):
        return tuple(request.query["symbols"].split(","))
    if kind == "news":
        return tuple(request.json["variables"]["listInput"]["queryVariables"]["tickerSymbol"])
    return (request.path.rpartition("/")[2],) if kind in ("chart", "profile") else ()


@contextmanager
def running():
    import_module("tests.fakes._reroute.sitecustomize")
    fake = FakeYahoo()
    python_path = os.pathsep.join(filter(None, (str(_REROUTE), os.environ.get("PYTHONPATH"))))
    with serve(fake.answer) as url, patch.dict(os.environ, FAKE_YAHOO_URL=url, PYTHONPATH=python_path):
        try:
            yield fake
        finally:
            fake._released.set()


@pytest.fixture
def yahoo(home):
    with running() as fake:
        yield fake
