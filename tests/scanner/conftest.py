import json

import pytest
import yaml

from tests.histories import calm
from tickerbrief.sources.yahoo.rate_limit import Timeouts


class Reader:
    """Someone with one list, a phone, and a clock that the test moves."""

    def __init__(self, home, cli, push, monkeypatch):
        self.home, self.cli, self.push, self._monkeypatch = home, cli, push, monkeypatch
        self.configure()

    def configure(self, more=""):
        base = f"[yahoo]\nrequests_per_second = 0\n[notify]\nphone = {self.push.url}\n"
        (self.home / "config.ini").write_text(base + more, encoding="utf-8")

    def follow(self, *tickers, list_id="core", **keys):
        text = yaml.safe_dump({"tickers": list(tickers), **keys})
        (self.home / "watchlists" / f"{list_id}.yaml").write_text(text, encoding="utf-8")

    def wake(self, day, time="07:00"):
        self._monkeypatch.setenv("TICKERBRIEF_NOW", f"{day}T{time}:00-05:00")

    def scan(self, *arguments, on=None, status=0):
        if on:
            self.wake(on)
        outcome = self.cli("scan", "--json", *arguments)
        assert outcome.status == status, outcome.err
        digest = json.loads(outcome.out)
        return digest | {ticker["symbol"]: ticker for ticker in digest["tickers"]}

    @property
    def titles(self):
        return [message["title"] for message in self.push.messages]

    def report(self, name):
        return (self.home / "reports" / "core" / name).read_text(encoding="utf-8")


@pytest.fixture
def reader(home, cli, push, monkeypatch, yahoo, duckduckgo):
    yahoo.etf("SPY", yahoo.walk(340, daily=0.004), last="2026-04-10")
    return Reader(home, cli, push, monkeypatch)


@pytest.fixture
def stock(yahoo):
    """Adds a calm stock at 100, whose closes from Thu 26 Feb on are those given."""
    from datetime import date

    from tickerbrief.sources.calendars import sessions_between

    def add(symbol, *closes, **options):
        last = sessions_between("NMS", date(2026, 2, 26), date(2026, 6, 1))[len(closes) - 1]
        return yahoo.stock(symbol, [*calm(), *closes], last=last, **options)

    return add


@pytest.fixture(autouse=True)
def _no_waiting_between_retries(monkeypatch):
    monkeypatch.setattr("tickerbrief.sources.yahoo.endpoints.Timeouts", lambda: Timeouts(retry=0))
