"""A loopback Alpaca, with its keys set. It serves the prices of the fake Yahoo's listings, whatever Yahoo's faults.

alpaca.headline("ACME", "Acme wins a contract")
alpaca.skew["ACME"] = 1.01  # its prices are that much higher
alpaca.status = 401
"""

import re
from dataclasses import dataclass, field
from datetime import date, timedelta

import pytest

from tests.fakes._https import serve_as

KEY, SECRET = "zzkey-alpaca-id", "zzkey-alpaca-secret"


@dataclass
class FakeAlpaca:
    yahoo: object
    status: int = 200
    page: int = 10_000  # it may give fewer than were asked for
    skew: dict = field(default_factory=dict)
    news: list = field(default_factory=list)
    requests: list = field(default_factory=list)

    def headline(self, symbol, title, hours_ago=2):
        when = (self.yahoo.now - timedelta(hours=hours_ago)).isoformat()
        self.news.append({"headline": title, "created_at": when, "source": "Wire", "url": None, "symbols": [symbol]})

    def answer(self, request):
        self.requests.append(request)
        sent = request.headers["APCA-API-KEY-ID"], request.headers["APCA-API-SECRET-KEY"]
        if sent != (KEY, SECRET) or self.status != 200:
            return self.status if sent == (KEY, SECRET) else 401, f"<html>No, {sent}</html>"
        query, symbols = request.query, sorted(request.query["symbols"].split(","))
        if odd := [symbol for symbol in symbols if not re.fullmatch(r"[A-Z]+(\.[A-Z])?", symbol)]:
            return 400, {"message": f"invalid symbol: {odd[0]}"}
        is_news = request.path == "/v1beta1/news"
        if is_news:
            rows = [item for item in self.news if item["symbols"] == symbols]
        else:
            rows = [(symbol, bar) for symbol in symbols for bar in self._bars(symbol, query)]
        start = int(query.get("page_token", 0))
        stop = start + min(self.page, int(query["limit"]))
        token, bars = str(stop) if stop < len(rows) else None, {}
        if is_news:
            return 200, {"news": rows[start:stop], "next_page_token": token}
        for symbol, bar in rows[start:stop]:
            bars.setdefault(symbol, []).append(bar)
        return 200, {"bars": bars, "next_page_token": token}

    def _bars(self, symbol, query):
        listing = self.yahoo.listings.get(symbol.replace(".", "-"))
        adjustments, today = query.get("adjustment", "raw").split(","), self.yahoo.now.date()
        traded = sorted(listing.closes.items()) if listing else []
        for day, close in traded:
            if not date.fromisoformat(query["start"]) <= day < today + timedelta(self.yahoo.now.hour >= 10):
                continue
            price = close * self.skew.get(symbol, 1)
            for later, ratio in listing.splits.items():
                price /= ratio if "split" in adjustments and day < later <= today else 1
            for later, cash in listing.dividends.items():
                if "dividend" in adjustments and day < later <= today:
                    price *= 1 - cash / next(each for when, each in reversed(traded) if when < later)
            yield dict.fromkeys("ohlc", round(price, 2)) | {"t": f"{day}T05:00:00Z", "v": listing.volumes.get(day, 1e6)}


@pytest.fixture
def alpaca(yahoo, monkeypatch):
    monkeypatch.setenv("APCA_API_KEY_ID", KEY)
    monkeypatch.setenv("APCA_API_SECRET_KEY", SECRET)
    fake = FakeAlpaca(yahoo)
    with serve_as("data.alpaca.markets", fake.answer):
        yield fake
