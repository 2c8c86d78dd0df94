import shlex
from datetime import date

import pytest

SPLIT = date(2026, 2, 9)


@pytest.fixture
def market(yahoo, home):
    """ACME traded at 1,000 until it split ten for one, and closed at 120. PUB.L is in pence."""
    (home / "config.ini").write_text("[yahoo]\nrequests_per_second = 0\n")
    acme = yahoo.stock("ACME", [100] * 79 + [120], splits={SPLIT: 10})
    acme.closes = {day: close * (10 if day < SPLIT else 1) for day, close in acme.closes.items()}
    yahoo.stock("BOLT", [50] * 80)
    yahoo.stock("PUB.L", [250] * 80, exchange="LSE", currency="GBp")
    return yahoo


@pytest.fixture
def book(cli, market):
    """Runs a `book` command that must succeed, and gives its JSON."""

    def run(command, *more):
        outcome = cli("book", *shlex.split(command), *more, "--json")
        assert outcome.status == 0, outcome.err
        return outcome.json

    return run


@pytest.fixture
def refused(cli, book):
    """Runs a `book` command that must be refused with nothing written, and gives its message."""

    def run(command, *more):
        before = book("log")
        outcome = cli("book", *shlex.split(command), *more)
        assert (outcome.status, book("log")) == (2, before), outcome.out
        return outcome.err

    return run


@pytest.fixture
def held(book):
    return lambda: {each["symbol"]: (each["quantity"], each["cost"]) for each in book("show")["positions"]}


@pytest.fixture
def abroad(market):
    """BOLT has a German namesake, and there are rates for the currencies of `broker_files`."""
    market.stock("BOLT.DE", [20] * 80, name="Bolt AG", exchange="GER", currency="EUR")
    market.listings["PUB.L"].name = "Pub plc"
    for currency, rate in {"EUR": 1.25, "GBP": 2, "SEK": 0.1}.items():
        market.rate(currency, "USD", [rate] * 80)
    return market


@pytest.fixture
def file(tmp_path):
    def write(text):
        path = tmp_path / "broker.csv"
        path.write_text(text, encoding="utf-8")
        return path

    return write
