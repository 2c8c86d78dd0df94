"""Alpaca and Finnhub: what they are asked, what is made of their replies, and how they fail."""

from datetime import date, datetime, timedelta

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.conftest import NOW
from tickerbrief.domain.clock import Deadline
from tickerbrief.domain.errors import InputError, SourceError
from tickerbrief.services.sources import open_market, open_sources
from tickerbrief.sources.alpaca import Alpaca, _bars
from tickerbrief.sources.finnhub import Finnhub
from tickerbrief.sources.pacing import Allowance
from tickerbrief.workspace.home import open_workspace

FIRST = date(2026, 1, 1)
WEEK_AGO = datetime.fromisoformat(NOW) - timedelta(days=7)


def opened(kind, workspace, **env):
    return kind({**workspace.env, **env}, workspace.clock, Deadline.after(30))


@pytest.fixture
def market(home, monkeypatch):
    """Opens the market as a scan does, at a moment and with some lines under [sources]."""
    monkeypatch.setattr("tickerbrief.sources.yahoo.client._ATTEMPTS", 1)
    stack = []

    def make(now=NOW, order=""):
        monkeypatch.setenv("TICKERBRIEF_NOW", now)
        (home / "config.ini").write_text(f"[sources]\n{order}")
        stack.append(open_workspace(home))
        return open_market(stack[-1].__enter__())

    yield make
    for each in stack:
        each.__exit__(None, None, None)


def test_without_keys_neither_is_used(workspace):
    sources = open_sources(workspace, Deadline.after(1))
    assert [each.name for each in (*sources.prices, *sources.calendars)] == ["yahoo"]
    assert [each.name for each in sources.news] == ["yahoo", "duckduckgo", "yahoo-search", "bing"]


def test_those_named_come_first_and_a_mistyped_name_is_refused(alpaca, finnhub, market):
    sources = market(order="prices = Alpaca\nnews = finnhub,bing").sources
    assert [each.name for each in sources.prices] == ["alpaca", "yahoo"]
    assert [each.name for each in sources.news][:4] == ["finnhub", "bing", "yahoo", "alpaca"]
    with pytest.raises(InputError, match=r"'alpacca'.*Did you mean 'alpaca'"):
        market(order="prices = alpacca")


def test_with_yahoo_down_a_list_is_priced_in_one_batch_and_only_us_listings_are_sent(alpaca, yahoo, market):
    for symbol in ("ACME", "BRK-B", "A1"):
        yahoo.stock(symbol, [10, 10.1, 10.2])
    yahoo.fail("all", 503)
    found = market().snapshots(["ACME", "BRK-B", "A1", "VOD.L", "BTC-USD", "TYPO"])
    assert [one.status for one in found.values()] == ["ok", "ok", *["unchecked"] * 4]
    assert (found["BRK-B"].provenance.source, found["BRK-B"].bars.close.tolist()) == ("alpaca", [10, 10.1, 10.2])
    assert found["VOD.L"].reason.endswith("; Alpaca has only US listings")
    asked = [request.query["symbols"] for request in alpaca.requests]
    assert asked == ["ACME,BRK.B,A1,TYPO", "ACME,BRK.B,TYPO", "ACME,BRK.B", "ACME,BRK.B"]


def test_it_keeps_the_name_and_kind_that_yahoo_last_gave(alpaca, yahoo, market):
    yahoo.etf("FUND", [10, 10.1, 10.2, 10.3], last="2026-02-27")
    market().snapshots(["FUND"])
    yahoo.fail("all", 503)
    found = market("2026-02-28T07:00:00-05:00").snapshots(["FUND"])["FUND"]
    assert (found.status, found.provenance.source) == ("ok", "alpaca")
    assert (found.name, found.instrument.kind) == ("Fund Index ETF", "etf")


def test_prices_that_do_not_agree_with_those_held_are_not_taken_and_that_is_said(alpaca, yahoo, market):
    yahoo.stock("ACME", [10, 10.1, 10.2, 10.3], last="2026-02-27")
    market().snapshots(["ACME"])
    yahoo.fail("all", 503)
    alpaca.skew["ACME"] = 1.5
    found = market("2026-02-28T07:00:00-05:00").snapshots(["ACME"])["ACME"]
    assert (found.status, found.provenance.source) == ("stale", "yahoo")
    assert found.reason.endswith("Alpaca's prices do not agree with these")


def test_put_first_it_still_has_yahoos_quotes_and_yahoo_has_the_rest(alpaca, yahoo, market):
    yahoo.stock("ACME", [10, 10.1, 10.2], trailingPE=20), yahoo.stock("VOD.L", exchange="LSE", currency="GBp")
    acme, vod, typo = market(order="prices = alpaca").snapshots(["ACME", "VOD.L", "TYPO"]).values()
    assert (acme.provenance.source, acme.name, acme.quote.pe, acme.quote.provenance.source) == (
        "alpaca",
        "Acme Inc.",
        20,
        "yahoo",
    )
    assert (vod.provenance.source, typo.status, yahoo.asked("chart")) == ("yahoo", "unknown", ["TYPO", "VOD.L"])


def test_a_bar_from_its_delayed_feed_is_not_taken_for_the_close(alpaca, yahoo, market):
    yahoo.stock("ACME", [10, 10.1, 10.2, 10.3], last="2026-02-27")
    yahoo.fail("all", 503)
    statuses = [market(f"2026-02-27T{at}:00-05:00").snapshots(["ACME"])["ACME"].status for at in ("16:10", "16:20")]
    assert statuses == ["unchecked", "ok"]


def test_splits_and_dividends_are_read_from_its_adjustments_over_several_pages(alpaca, yahoo, workspace):
    closes = [*yahoo.walk(20, 400), *yahoo.walk(15, 100)]
    yahoo.stock("ACME", closes, splits={"2026-02-05": 4}, dividends={"2026-02-12": 0.52}), yahoo.stock("BOLT")
    alpaca.page = 30
    bars = opened(Alpaca, workspace).closes(["ACME", "BOLT"], FIRST)["ACME"]
    assert {bars.day(at): bars.split[at] for at in np.flatnonzero(bars.split)} == {date(2026, 2, 5): 4}
    paid = {bars.day(at): bars.dividend[at] for at in np.flatnonzero(bars.dividend)}
    assert (len(bars), paid) == (35, {date(2026, 2, 12): pytest.approx(0.52, abs=0.004)})


def test_prices_restated_before_a_splits_first_bar_are_put_back(alpaca, yahoo, workspace):
    yahoo.stock("ACME", [400, 404, 408], splits={"2026-02-27": 4})
    assert opened(Alpaca, workspace).closes(["ACME"], FIRST)["ACME"].close.tolist() == [400, 404, 408]


@given(st.integers(0, 999), st.floats(20, 900), st.sampled_from([1, 2, 1.5, 10, 0.1]), st.sampled_from([0, 0.1, 1.3]))
def test_rounding_to_cents_makes_no_event_and_hides_none(seed, start, ratio, cash):
    close = start * np.exp(np.cumsum(np.random.default_rng(seed).normal(0, 0.01, 90)))
    days = np.arange(90.0)
    raw = np.round(close * np.where(days < 30, ratio, 1), 2)
    split = raw / np.where(days < 30, ratio, 1)
    whole = split * np.where(days < 60, 1 - cash / split[59], 1)
    bars = _bars(*(np.column_stack([days, *[np.round(each, 2)] * 5]) for each in (split, raw, whole)))
    assert bars.split.tolist() == [ratio if day == 30 and ratio != 1 else 0 for day in range(90)]
    assert np.flatnonzero(bars.dividend).tolist() == ([60] if cash else [])
    assert bars.dividend[60] == pytest.approx(cash, abs=0.005)


def test_alpacas_news_is_read_over_pages_and_a_list_cut_short_says_where(alpaca, workspace):
    for hours in range(1, 10):
        alpaca.headline("BRK.B", f"Story &amp; {hours}", hours)
    alpaca.page = 5
    reply = opened(Alpaca, workspace).headlines_since("BRK-B", WEEK_AGO, 0)
    assert (len(reply.headlines), reply.headlines[0].title, reply.cut_off_at) == (9, "Story & 1", None)
    alpaca.page = 2
    assert opened(Alpaca, workspace).headlines_since("BRK-B", WEEK_AGO, 0).cut_off_at == reply.headlines[7].published


def test_a_calendar_that_may_be_cut_short_is_asked_for_in_parts(finnhub, workspace):
    for number in range(1800):
        finnhub.report(f"S{number}.B", f"2026-02-{20 + number % 6}", "amc", "n/a", 1.5)
    finnhub.calendar.append({"date": "2026-02-21", "symbol": None})
    dates = opened(Finnhub, workspace).earnings(date(2026, 2, 20), date(2026, 2, 25))
    (last,) = dates["S1799-B"]
    assert (len(dates), last.hour, last.actual, last.estimate) == (1800, "after the close", None, 1.5)


@pytest.mark.parametrize("kind", [Alpaca, Finnhub])
@pytest.mark.parametrize(
    ("status", "said", "requests"), [(401, "refused the key", 1), (429, "spent", 1), (503, "503", 8)]
)
def test_a_source_that_is_refused_spent_or_down_is_left_alone(
    alpaca, finnhub, workspace, monkeypatch, kind, status, said, requests
):
    monkeypatch.setattr("tickerbrief.sources.keyed._RETRY_SECONDS", 0)
    alpaca.status = finnhub.status = status
    source = opened(kind, workspace)
    for _ in range(5):
        with pytest.raises(SourceError, match=said):
            source.headlines("ACME")
    assert len(alpaca.requests + finnhub.requests) == requests


@pytest.mark.parametrize("key", ["zzkey\nmore", "“zzkey”"])
def test_a_key_that_no_header_can_hold_is_named_and_not_shown(finnhub, workspace, key):
    with pytest.raises(SourceError, match=r"^Finnhub refused the key in FINNHUB_API_KEY$"):
        opened(Finnhub, workspace, FINNHUB_API_KEY=key).headlines("ACME")


@given(st.lists(st.floats(0, 30), min_size=10, max_size=40))
def test_no_span_holds_more_requests_than_the_allowance(pauses):
    now, sent = [0.0], []
    allowance = Allowance(4, 60, lambda: now[0])
    for pause in pauses:
        now[0] += pause
        sent.append(now[0] + allowance.reserve())
    assert sent[:4] == pytest.approx(np.cumsum(pauses[:4]))
    assert all(later - earlier >= 60 - 1e-6 for earlier, later in zip(sent, sent[4:], strict=False))
