"""An ordinary morning's scan against the project's fakes, beside a plain loop: time, requests, memory and growth.

Usage: python -m benchmarks.scan [--latency MS] [--unpaced] [TICKERS ...]

Each figure is of a whole process. The workspace was scanned the morning before, and one ticker in twenty falls 8%.
Runs on Linux and macOS.
"""

import argparse
import os
import random
import socket
import subprocess
import sys
import tempfile
import time
from datetime import datetime, timedelta
from pathlib import Path

from tests.fakes import duckduckgo, mail, push, yahoo
from tests.fakes._server import serve

YESTERDAY, TODAY = "2026-02-26T07:00:00-05:00", "2026-02-27T07:00:00-05:00"
PLAIN_TICKERS = 25
EVENTS = ("recalls its", "wins an order for", "is sued over", "unveils new", "stops making")
THINGS = ("robots", "turbines", "sensors", "vaccines", "routers", "batteries", "tractors", "lenses")
# A child's peak memory starts at its parent's, and this process holds the fake market, so a small one does the timing.
STOPWATCH = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run([sys.executable, *sys.argv[1:]], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def timed(*arguments):
    """The seconds and peak megabytes of a Python process."""
    seconds, peak = subprocess.check_output([sys.executable, "-c", STOPWATCH, *arguments]).split()
    return float(seconds), int(peak) / (2**20 if sys.platform == "darwin" else 2**10)


def fill(market, count):
    """Two years of prices for each, and twenty headlines at any time."""
    os.environ["TICKERBRIEF_NOW"], dice = TODAY, random.Random(0)
    market.etf("SPY", market.walk(510, daily=0.004))
    market.etf("XLK", market.walk(510, seed=1, daily=0.006))
    symbols = [f"T{number:04}" for number in range(count)]
    for number, symbol in enumerate(symbols):
        closes = market.walk(509, seed=number + 2)
        market.stock(symbol, [*closes, round(closes[-1] * (1.004 if number % 20 else 0.92), 2)], trailingPE=20)
        for hours in range(1, 72, 2):
            title = f"{symbol} Inc. {dice.choice(EVENTS)} {dice.choice(THINGS)}"
            market.headline(symbol, title, published=datetime.fromisoformat(TODAY) - timedelta(hours=hours))
    return symbols


def plain_loop(market, symbols, latency, folder):
    search = duckduckgo.FakeDuckDuckGo()

    def answer(request):
        time.sleep(market.latency)
        return search.answer(request)

    with serve(answer) as url:
        os.environ.update(FAKE_DUCKDUCKGO_URL=url, PLAIN_LOOP_CACHE=str(folder / "yfinance"))
        for market.latency in (0, latency):  # the first pass fills its cache of time zones
            market.requests.clear()
            search.queries.clear()
            seconds, memory = timed("-m", "benchmarks.plain_loop", *symbols)
    return seconds, market.count() + 2 * len(search.queries), memory


def morning(market, symbols, latency, home, notify, paced):
    (home / "watchlists").mkdir(parents=True)
    (home / "watchlists" / "core.yaml").write_text("".join(f"- {symbol}\n" for symbol in symbols), encoding="utf-8")
    sizes = []
    for now, market.latency, pacing in ((YESTERDAY, 0, False), (TODAY, latency, paced)):
        config = notify + ("" if pacing else "[yahoo]\nrequests_per_second = 0\n")
        (home / "config.ini").write_text(config, encoding="utf-8")
        os.environ["TICKERBRIEF_NOW"] = now
        market.requests.clear()
        seconds, memory = timed("-m", "tickerbrief", "--home", str(home), "scan")
        sizes.append((home / "data" / "tickerbrief.db").stat().st_size)
    return seconds, market.count(), memory, (sizes[1] - sizes[0]) / len(symbols) / 1024


def start_up():
    bare, shown = (
        min(timed(*command)[0] for _ in range(10)) for command in (("-c", ""), ("-m", "tickerbrief", "--help"))
    )
    print(f"--help takes {shown - bare:.2f} s more than bare Python")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("tickers", nargs="*", type=int, default=[25, 500])
    parser.add_argument("--latency", type=float, default=150, help="of each request, in milliseconds")
    parser.add_argument("--unpaced", action="store_true")
    options = parser.parse_args()
    latency = options.latency / 1000
    start_up()
    with (
        socket.socket() as closed,
        tempfile.TemporaryDirectory() as folder,
        yahoo.running() as market,
        push.running() as phone,
        mail.running() as inbox,
    ):
        # No model, and a request that no fake takes is refused here.
        closed.bind(("127.0.0.1", 0))
        nobody = f"127.0.0.1:{closed.getsockname()[1]}"
        os.environ.update(OLLAMA_HOST=nobody, HTTPS_PROXY=f"http://{nobody}", TYPESAFE_API_KEY="")
        notify = f"[notify]\nphone = {phone.url}\nmail = {inbox.url}\n"
        symbols = fill(market, max(PLAIN_TICKERS, *options.tickers))
        plain, requests, memory = plain_loop(market, symbols[:PLAIN_TICKERS], latency, Path(folder))
        print(f"plain loop, {PLAIN_TICKERS} tickers: {plain:.1f} s, {requests} requests, {memory:.0f} MB")
        for count in options.tickers:
            home = Path(folder) / str(count)
            seconds, requests, memory, growth = morning(
                market, symbols[:count], latency, home, notify, not options.unpaced
            )
            speed = plain * count / PLAIN_TICKERS / seconds
            print(
                f"scan, {count:,} tickers: {seconds:.1f} s ({speed:.1f} times as fast),"
                f" {requests} requests, {memory:.0f} MB, {growth:.2f} KB a ticker added to the database"
            )


if __name__ == "__main__":
    main()
