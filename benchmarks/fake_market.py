"""The market that benchmarks.scan runs against: the project's loopback fakes, with two mornings of prices and news."""

import os
import random
import socket
import time
from contextlib import contextmanager
from datetime import datetime, timedelta

from tests.fakes import duckduckgo, mail, push, yahoo
from tests.fakes._server import serve

MORNINGS = ("2026-02-26T07:00:00-05:00", "2026-02-27T07:00:00-05:00")
EVENTS = ("recalls its", "wins an order for", "is sued over", "unveils new", "stops making")
THINGS = ("robots", "turbines", "sensors", "vaccines", "routers", "batteries", "tractors", "lenses")


class FakeMarket:
    """Each ticker has two years of prices and a headline every two hours. One in twenty falls 8% on the second day."""

    plain_loop = ("-m", "benchmarks.plain_loop")

    def __init__(self, prices, count, notify):
        self._prices, self._search, self.notify = prices, duckduckgo.FakeDuckDuckGo(), notify
        self._symbols = [f"T{number:04}" for number in range(count)]
        os.environ["TICKERBRIEF_NOW"], dice, today = MORNINGS[1], random.Random(0), datetime.fromisoformat(MORNINGS[1])
        prices.etf("SPY", prices.walk(510, daily=0.004))
        prices.etf("XLK", prices.walk(510, seed=1, daily=0.006))
        for number, symbol in enumerate(self._symbols):
            closes = prices.walk(509, seed=number + 2)
            prices.stock(symbol, [*closes, round(closes[-1] * (1.004 if number % 20 else 0.92), 2)], trailingPE=20)
            for hours in range(1, 72, 2):
                title = f"{symbol} Inc. {dice.choice(EVENTS)} {dice.choice(THINGS)}"
                prices.headline(symbol, title, published=today - timedelta(hours=hours))

    def symbols(self, count):
        return self._symbols[:count]

    def open(self, morning, latency):
        """Serve that morning, count from nothing, and return a process's environment."""
        os.environ["TICKERBRIEF_NOW"], self._prices.latency = MORNINGS[morning], latency
        self._prices.requests.clear()
        self._search.queries.clear()
        return dict(os.environ)

    def requests(self):
        return self._prices.count() + 2 * len(self._search.queries)

    def answer_search(self, request):
        time.sleep(self._prices.latency)
        return self._search.answer(request)


@contextmanager
def running(count):
    with socket.socket() as closed, yahoo.running() as prices, push.running() as phone, mail.running() as inbox:
        # No chat model, and a request that no fake takes is refused here.
        closed.bind(("127.0.0.1", 0))
        nobody = f"127.0.0.1:{closed.getsockname()[1]}"
        os.environ.update(OLLAMA_HOST=nobody, HTTPS_PROXY=f"http://{nobody}", TYPESAFE_API_KEY="")
        market = FakeMarket(prices, count, (phone.url, inbox.url))
        with serve(market.answer_search) as url:
            os.environ["FAKE_DUCKDUCKGO_URL"] = url
            yield market
