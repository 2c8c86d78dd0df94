"""A first scan and the next morning's, for 25, 500 and 5,000 tickers: time, requests and memory, against targets.

Usage: python -m benchmarks.scan [--latency MS] [--against SRC] [25] [500] [5000]

Prints a Markdown table, and exits with 1 if a target is missed. Each figure is of a whole process. Linux only.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from benchmarks import fake_market
from tickerbrief.domain.settings import ScanSettings

SIZES = (25, 500, 5000)
TRIPWIRES = ["a product recall", "the chief executive leaves"]
STOPWATCH = Path(__file__).with_name("stopwatch.py")
REPEATS = 5  # of the 25 tickers' morning, of which the median counts


@dataclass(frozen=True, order=True)
class Run:
    seconds: float
    cpu: float
    megabytes: float
    requests: int = 0
    home: Path | None = None

    @property
    def digest(self):
        return json.loads(max((self.home / "reports" / "core").glob("????-??-??.json")).read_text(encoding="utf-8"))

    @property
    def database_kilobytes(self):
        return (self.home / "data" / "tickerbrief.db").stat().st_size / 1024


def timed(arguments, env=None):
    return [
        float(figure) for figure in subprocess.check_output([sys.executable, STOPWATCH, *arguments], env=env).split()
    ]


class Bench:
    def __init__(self, market, folder, latency):
        self.market, self.folder, self.latency, self.missed = market, folder, latency, False

    def scan(self, count, after=None, *, paced=True, latency=None, tripwires=(), source=None):
        """A first scan, or the next morning's in a copy of the workspace that `after` left."""
        home = Path(tempfile.mkdtemp(dir=self.folder))
        if after:
            shutil.copytree(after.home, home, dirs_exist_ok=True)
        (home / "watchlists").mkdir(exist_ok=True)
        watchlist = {"tickers": self.market.symbols(count), "watch_for": tripwires}
        (home / "watchlists" / "core.yaml").write_text(json.dumps(watchlist), encoding="utf-8")
        config = "[notify]\nphone = {}\nmail = {}\n".format(*self.market.notify)
        (home / "config.ini").write_text(config + ("" if paced else "[yahoo]\nrequests_per_second = 0\n"), "utf-8")
        env = self.market.open(1 if after else 0, self.latency if latency is None else latency)
        if source:
            env["PYTHONPATH"] = os.pathsep.join(filter(None, (source, env.get("PYTHONPATH"))))
        return Run(*timed(("-m", "tickerbrief", "--home", home, "scan"), env), self.market.requests(), home)

    def plain_loop(self, count):
        for latency in (0, self.latency):  # the first pass fills its cache of time zones
            env = self.market.open(1, latency) | {"PLAIN_LOOP_CACHE": str(self.folder / "yfinance")}
            figures = timed((*self.market.plain_loop, *self.market.symbols(count)), env)
        return Run(*figures, self.market.requests())

    def row(self, name, run, target="", met=True, found=""):
        self.missed |= not met
        verdict = f"{target}: {'met' if met else 'MISSED'}{f' ({found})' if found else ''}" if target else found
        figures = f"{run.seconds:.1f} s | {run.cpu:.1f} s | {run.requests} | {run.megabytes:.0f} MB"
        print(f"| {name} | {figures} | {verdict} |", flush=True)


def short_list(bench, against):
    sources = (None, against) if against else (None,)
    firsts = [bench.scan(25, latency=0, source=source) for source in sources]
    pairs = list(zip(firsts, sources, strict=True))
    # In turn, so that both meet the same load.
    rounds = [[bench.scan(25, first, source=source) for first, source in pairs] for _ in range(REPEATS)]
    ours, *theirs = (sorted(runs)[REPEATS // 2] for runs in zip(*rounds, strict=True))
    plain = bench.plain_loop(25)
    bench.row("Plain loop, 25", plain, found=f"{plain.seconds / ours.seconds:.1f} times the scan's time")
    bench.row("Next day, 25", ours, "At most 50 requests", ours.requests <= 50, growth(firsts[0], ours, 25))
    for other in theirs:
        share = ours.seconds / other.seconds
        bench.row("The same by the other version", other, "At most 0.75 of its time", share <= 0.75, f"{share:.2f}")


def long_list(bench):
    """Returns its first scan."""
    first = bench.scan(500)
    target = "At most 180 requests, every ticker `ok` with its averages"
    bench.row("First scan, 500", first, target, first.requests <= 180 and whole(first) == 500)
    usual = bench.scan(500, first)
    met = usual.requests <= 150 and usual.megabytes < 350
    bench.row("Next day, 500", usual, "At most 150 requests, under 350 MB", met, growth(first, usual, 500))
    watched = bench.scan(500, first, tripwires=TRIPWIRES)
    more, judged = watched.seconds - usual.seconds, "word match" not in " ".join(watched.digest["notices"])
    found = f"{more:.1f} s more" + ("" if judged else ", some or all by word match")
    met = more <= 10 and watched.megabytes < 700
    bench.row("The same with tripwires on every ticker", watched, "At most 10 s more, under 700 MB", met, found)
    return first


def longest_list(bench, first_of_500):
    first, minutes = bench.scan(5000), ScanSettings().deadline_minutes
    met = first.seconds < minutes * 60 and whole(first) == 5000
    bench.row("First scan, 5,000", first, f"Within the deadline of {minutes:g} minutes", met)
    for latency, words in ((None, "unpaced"), (0, "unpaced, no latency")):
        small = bench.scan(500, first_of_500, paced=False, latency=latency)
        large = bench.scan(5000, first, paced=False, latency=latency)
        bench.row(f"Next day, 500, {words}", small)
        times = large.seconds / small.seconds
        bench.row(f"Next day, 5,000, {words}", large, "At most 6 times that", times <= 6, f"{times:.1f}")


def whole(run):
    """How many tickers are `ok`, with their averages."""
    return sum(
        each["status"] == "ok" and {"sma_50", "sma_200"} <= each["facts"].keys() for each in run.digest["tickers"]
    )


def growth(before, after, count):
    return f"the database grew {(after.database_kilobytes - before.database_kilobytes) / count:.1f} KB a ticker"


def main(running=fake_market.running):
    """`running` opens another market with the methods of FakeMarket, such as one that serves recordings."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sizes", nargs="*", type=int, default=SIZES, help="any of 25, 500 and 5000")
    parser.add_argument("--latency", type=float, default=150, help="of each request, in milliseconds")
    parser.add_argument("--against", metavar="SRC", help="another version's src folder, to time 25 tickers beside")
    options = parser.parse_args()
    if set(options.sizes) - set(SIZES):
        parser.error("the sizes are 25, 500 and 5000")
    with tempfile.TemporaryDirectory() as folder, running(max(options.sizes)) as market:
        bench = Bench(market, Path(folder), options.latency / 1000)
        print("| Scan | Time | CPU | Requests | Peak memory | Target |\n|---|---|---|---|---|---|")
        if 25 in options.sizes:
            short_list(bench, options.against)
        first = long_list(bench) if 500 in options.sizes else None
        if 5000 in options.sizes:
            longest_list(bench, first or bench.scan(500, paced=False, latency=0))
    bare, shown = (min(timed(words)[0] for _ in range(10)) for words in (("-c", ""), ("-m", "tickerbrief", "--help")))
    print(f"\n--help takes {shown - bare:.2f} s more than bare Python")
    sys.exit(bench.missed)


if __name__ == "__main__":
    main()
