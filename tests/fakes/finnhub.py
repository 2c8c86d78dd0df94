"""A loopback Finnhub, with its key set. It starts empty.

finnhub.headline("ACME", "Acme wins a contract")
finnhub.report("ACME", "2026-02-26", "amc", actual=1.62, estimate=1.54)
finnhub.status = 429
"""

import os
from dataclasses import dataclass, field
from datetime import datetime

import pytest

from tests.fakes._https import serve_as

KEY = "zzkey-finnhub"


@dataclass
class FakeFinnhub:
    status: int = 200
    news: list = field(default_factory=list)
    calendar: list = field(default_factory=list)
    requests: list = field(default_factory=list)

    def headline(self, symbol, title, hours_ago=16, publisher="Reuters", summary=""):
        when = datetime.fromisoformat(os.environ["TICKERBRIEF_NOW"]).timestamp() - hours_ago * 3600
        item = {"headline": title, "datetime": int(when), "source": publisher, "summary": summary, "related": symbol}
        self.news.append(item | {"url": f"https://finnhub.example/{len(self.news)}"})

    def report(self, symbol, day, hour="", actual=None, estimate=None):
        row = {"symbol": symbol, "date": day, "hour": hour, "epsActual": actual, "epsEstimate": estimate}
        self.calendar.append(row)

    def answer(self, request):
        self.requests.append(request)
        sent, query = request.headers["X-Finnhub-Token"], request.query
        if sent != KEY or self.status != 200:
            return self.status if sent == KEY else 401, {"error": f"No, {sent}"}
        if request.path == "/api/v1/company-news":
            return 200, [item for item in self.news if item["related"] == query["symbol"]][:250]
        return 200, {
            "earningsCalendar": [row for row in self.calendar if query["from"] <= row["date"] <= query["to"]][:1500]
        }


@pytest.fixture
def finnhub(home, monkeypatch):
    monkeypatch.setenv("FINNHUB_API_KEY", KEY)
    fake = FakeFinnhub()
    with serve_as("finnhub.io", fake.answer):
        yield fake
