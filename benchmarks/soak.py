"""Drives the daemon through many sessions on a fake clock, with seeded faults, and checks what the targets received.

    python -m benchmarks.soak [SESSIONS [SEED]]

Each session has one planted move. It must reach each of two targets exactly once.
"""

import gc
import os
import random
import re
import sys
import tempfile
from collections import Counter
from contextlib import ExitStack
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from pathlib import Path
from unittest.mock import patch
from zoneinfo import ZoneInfo

from tests.fakes import duckduckgo, push, yahoo
from tests.fakes._server import serve
from tests.sources.markets import BRISK
from tickerbrief.daemon.loop import Daemon
from tickerbrief.sources.calendars import sessions_between
from tickerbrief.workspace.home import open_workspace

FIRST_SESSION = date(2026, 3, 2)  # the clocks change in the first week
SYMBOLS = [f"SK{letter}" for letter in "ABCDEFGHIJKL"]
HISTORY = 260
ROUNDS = [time(7, 29), time(7, 30), time(7, 30, 15), time(7, 36), time(7, 52), time(8, 40), time(11), time(15)]
# Each lasts from the start of its day for a seeded number of rounds, which can run into the next days.
FAULTS = ["outage", "429", "phone down", "desk down", "daemon off", "stopped mid-scan"]


@dataclass
class Result:
    sessions: int
    faults: Counter = field(default_factory=Counter)
    told: Counter = field(default_factory=Counter)  # by target and session
    messages: int = 0
    notices: int = 0
    lost: list = field(default_factory=list)
    twice: list = field(default_factory=list)
    memory: list = field(default_factory=list)  # sessions done, Python's live blocks, resident MB


def soak(home, sessions, seed=1, fault_chance=0.35):
    days = sessions_between("NYQ", FIRST_SESSION, FIRST_SESSION + timedelta(days=sessions * 2 + 9))
    planted = {day: SYMBOLS[index % len(SYMBOLS)] for index, day in enumerate(days[:sessions])}
    last_day = days[sessions + 2]  # a few calm days, for what is still owed
    with ExitStack() as stack:
        stack.enter_context(patch.dict(os.environ, TICKERBRIEF_NOW=_moment(FIRST_SESSION, ROUNDS[0])))
        stack.enter_context(patch("tickerbrief.sources.yahoo.endpoints.Timeouts", lambda: BRISK))  # waits are real time
        market = stack.enter_context(yahoo.running())
        search = duckduckgo.FakeDuckDuckGo()
        stack.enter_context(duckduckgo.routed_to(stack.enter_context(serve(search.answer))))
        targets = {label: stack.enter_context(push.running()) for label in ("phone", "desk")}
        _list_stocks(market, days[: sessions + 3], planted)
        _write_home(home, targets)
        workspace = stack.enter_context(open_workspace(home, lambda: market.now))

        result, dice, daemon, lasting, bag = Result(sessions), random.Random(seed), Daemon(workspace), Counter(), []
        for offset in range((last_day - FIRST_SESSION).days + 1):
            day = FIRST_SESSION + timedelta(days=offset)
            if offset and day in planted and not lasting and dice.random() < fault_chance:
                bag = bag or dice.sample(FAULTS, len(FAULTS))
                lasting[fault := bag.pop()] = dice.choice([2, 2, 3, 5, 9, 18])
                result.faults[fault] += 1
            for clock_time in ROUNDS:
                os.environ["TICKERBRIEF_NOW"] = _moment(day, clock_time)
                _apply(lasting, market, targets)
                if lasting["daemon off"] or lasting["stopped mid-scan"]:
                    if lasting["stopped mid-scan"]:
                        Daemon(workspace, stopping=True).tick()
                    daemon = Daemon(workspace)
                else:
                    daemon.tick()
                lasting -= Counter(FAULTS)
                _collect(result, targets, planted, day)
            market.requests.clear()
            search.queries.clear()
            if day in planted and (done := days.index(day) + 1) % 25 == 0:
                result.memory.append((done, *_memory()))
    result.lost = [(label, day) for label in targets for day in planted if not result.told[label, day]]
    result.twice = [key for key, times in result.told.items() if times > 1]
    return result


def _moment(day, clock_time):
    return datetime.combine(day, clock_time, ZoneInfo("America/New_York")).isoformat()


def _list_stocks(market, days, planted):
    for number, symbol in enumerate(SYMBOLS):
        closes, dice = market.walk(HISTORY, seed=number), random.Random(number)
        for day in days:
            jump = 0.1 if closes[-1] < 100 else -0.1
            closes.append(
                round(closes[-1] * (1 + (jump if planted.get(day) == symbol else dice.uniform(-0.01, 0.01))), 2)
            )
        market.stock(symbol, closes, last=days[-1])
    for fund in ("SPY", "XLK"):
        market.etf(fund, market.walk(HISTORY + len(days), seed=ord(fund[0])), last=days[-1])


def _write_home(home, targets):
    (home / "watchlists").mkdir(parents=True, exist_ok=True)
    (home / "watchlists" / "soak.yaml").write_text(f'schedule: "30 7 * * *"\ntickers: [{", ".join(SYMBOLS)}]\n')
    notify = "".join(f"{label} = {target.url}\n" for label, target in targets.items())
    (home / "config.ini").write_text(f"[agent]\nprovider = off\n[yahoo]\nrequests_per_second = 0\n[notify]\n{notify}")


def _apply(lasting, market, targets):
    market.faults = {"all": 503} if lasting["outage"] else {}
    market.allowance = 3 if lasting["429"] else None
    for label, target in targets.items():
        target.status = 500 if lasting[f"{label} down"] else 200


def _collect(result, targets, planted, today):
    """A line that opens with a symbol and sizes a move stands for that symbol's latest planted move."""
    for label, target in targets.items():
        for message in target.messages:
            result.messages += 1
            result.notices += "failed" in message["title"]
            for symbol in set(re.findall(r"^(SK[A-L])\b.* times its normal day", message["message"], re.MULTILINE)):
                result.told[label, max(day for day, moved in planted.items() if moved == symbol and day < today)] += 1
        target.messages.clear()
        target.requests.clear()


def _memory():
    gc.collect()
    statm = Path("/proc/self/statm")
    resident = int(statm.read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 1e6 if statm.exists() else float("nan")
    return sys.getallocatedblocks(), resident


def main(sessions=250, seed=1):
    with tempfile.TemporaryDirectory() as folder:
        result = soak(Path(folder), sessions, seed)
    print(f"{sessions} sessions, seed {seed}; faults: {dict(result.faults)}")
    print(f"{result.messages} messages, of which {result.notices} were failure notices")
    print(f"moves told: {len(result.told)} of {2 * sessions}; lost: {result.lost}; told twice: {result.twice}")
    for done, blocks, resident in result.memory:
        print(f"after {done:>3} sessions: {blocks:>9,} live blocks, {resident:.0f} MB resident")
    return 1 if result.lost or result.twice else 0


if __name__ == "__main__":
    import logging

    logging.getLogger().addHandler(logging.NullHandler())
    sys.exit(main(*map(int, sys.argv[1:])))
