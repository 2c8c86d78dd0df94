from dataclasses import replace
from datetime import date

import pytest

from tests.sources.markets import BRISK, last_closes, open_market, snapshot, statuses
from tickerbrief.domain.clock import Deadline
from tickerbrief.domain.errors import SourceError
from tickerbrief.sources.interfaces import RateLimitError
from tickerbrief.sources.pacing import Pace
from tickerbrief.sources.yahoo.rate_limit import NoReplyError, RateLimiter, TimedOutError

pytestmark = pytest.mark.slow  # they wait for timeouts


def stocks(yahoo, count):
    return [yahoo.stock(f"T{number:02}", [10, 11]).symbol for number in range(count)]


def test_after_a_429_it_stops_keeps_what_came_and_later_asks_only_for_the_rest(home, yahoo):
    symbols = stocks(yahoo, 30)
    yahoo.allowance = 3 + 10  # the cookie, the crumb, the quotes and ten charts
    market = open_market(home)
    found = market.profiled(market.snapshots(symbols).values())
    left = [symbol for symbol in symbols if found[symbol].status != "ok"]
    assert {(found[symbol].status, found[symbol].reason) for symbol in left} == {
        ("unchecked", "Yahoo is limiting requests")
    }
    assert (len(left), market.unreachable) == (20, False)
    assert yahoo.count() <= 13 + 8  # each of four threads is refused at most twice
    with pytest.raises(RateLimitError):
        market.sources.news[0].headlines("T00")

    yahoo.allowance = None
    yahoo.requests.clear()
    market = open_market(home)
    found = market.profiled(market.snapshots(symbols).values())
    assert yahoo.asked("chart") == left
    assert all(one.status == "ok" and one.profile for one in found.values())


def test_one_429_is_waited_out_and_a_long_ban_is_not():
    limiter = RateLimiter(Deadline.after(60), 0, BRISK)
    limiter.refused("query2", sent_at=0, retry_after="")
    limiter.refused("query2", sent_at=0, retry_after="")  # it was in flight before the back-off
    with limiter.request("query2") as timeout:
        assert timeout > 0
    with pytest.raises(RateLimitError):
        RateLimiter(Deadline.after(60), 0, BRISK).refused("query2", sent_at=0, retry_after="3600")


def test_a_limit_on_the_crumb_costs_only_what_needs_one(home, yahoo):
    symbols = stocks(yahoo, 6)
    yahoo.headline("T00", "A plant opens")
    yahoo.fail("cookie", 429), yahoo.fail("crumb", 429)
    market = open_market(home)
    assert set(statuses(market.snapshots(symbols)).values()) == {"ok"}
    assert market.sources.news[0].headlines("T00")
    assert {gap.reason for gap in market.quote_failures.values()} == {"Yahoo is limiting requests"}
    assert (yahoo.count("cookie"), yahoo.count("crumb"), yahoo.count("quote")) == (1, 2, 1)


@pytest.mark.parametrize("fault", [429, 503, pytest.param("hang", marks=pytest.mark.slow)])
def test_trouble_with_the_news_host_costs_no_price(home, yahoo, fault):
    symbols = stocks(yahoo, 2)
    yahoo.fail("news", fault)
    market = open_market(home, timeouts=replace(BRISK, reply=1.5))
    with pytest.raises(SourceError):
        market.sources.news[0].headlines("T00")
    assert all(one.status == "ok" and one.quote for one in market.snapshots(symbols).values())


def test_a_limit_on_charts_leaves_the_news(home, yahoo):
    stocks(yahoo, 1)
    yahoo.headline("T00", "A plant opens")
    yahoo.fail("chart", 429)
    market = open_market(home)
    assert statuses(market.snapshots(["T00"])) == {"T00": "unchecked"}
    assert market.sources.news[0].headlines("T00")


def test_a_first_reply_may_take_longer_than_any_other(home, yahoo):
    yahoo.stock("ACME")
    yahoo.slow_first = 1.6
    found = snapshot(home, "ACME", timeouts=replace(BRISK, reply=1.5))
    assert (found.status, bool(found.quote)) == ("ok", True)


def test_a_timeout_is_no_reason_to_give_up_at_once_but_a_refused_connection_is():
    limiter = RateLimiter(Deadline.after(600), 0, BRISK)
    for error, timeouts in ((TimedOutError, 2), (NoReplyError, 1)):
        with pytest.raises(error), limiter.call("quote"), limiter.request("query1") as timeout:
            assert timeout == timeouts * BRISK.reply
            raise error("no reply")
    with pytest.raises(SourceError, match="could not be reached"), limiter.call("chart"):
        pass


def test_a_cookie_host_that_never_answers_does_not_make_yahoo_unreachable(home, yahoo):
    symbols = stocks(yahoo, 6)
    yahoo.fail("cookie", "hang")
    assert set(statuses(open_market(home, timeouts=replace(BRISK, reply=1.5)).snapshots(symbols)).values()) == {"ok"}
    assert yahoo.count("cookie") == 2


def test_a_stored_cookie_that_is_refused_is_replaced_and_the_request_repeated(home, yahoo, monkeypatch):
    yahoo.stock("ACME")
    snapshot(home, "ACME")
    yahoo.requests.clear()
    yahoo.fail("quote", 401)
    monkeypatch.setattr(yahoo, "_cookie", lambda *_: yahoo.faults.clear() or (404, ""))
    assert snapshot(home, "ACME").quote
    assert [kind for kind, _ in yahoo.requests] == ["crumb", "quote", "consent", "cookie", "crumb", "quote"]


def test_quotes_that_a_new_cookie_does_not_bring_are_not_asked_for_again(home, yahoo):
    first, second = stocks(yahoo, 2)
    yahoo.fail("quote", 401)
    market = open_market(home)
    assert [market.snapshots([symbol])[symbol].status for symbol in (first, second)] == ["ok", "ok"]
    assert (yahoo.count("cookie"), yahoo.count("quote"), list(market.quote_failures)) == (2, 2, [first, second])


@pytest.mark.parametrize(
    ("fault", "requests"),
    [(500, 4), (401, 2), ((200, "<html>Will be right back</html>"), 1), ((200, {"chart": {"result": [{}]}}), 1)],
)
def test_a_failing_symbol_is_unchecked_never_unknown_and_is_tried_again(home, yahoo, fault, requests):
    symbols = stocks(yahoo, 2)
    yahoo.fail("T00", fault)
    assert statuses(open_market(home).snapshots(symbols)) == {"T00": "unchecked", "T01": "ok"}
    assert yahoo.asked("chart").count("T00") == requests
    yahoo.faults.clear()
    assert snapshot(home, "T00").status == "ok"


def test_a_mistyped_symbol_costs_one_request(home, yahoo):
    assert snapshot(home, "TYPO").status == "unknown"
    assert [kind for kind, _ in yahoo.requests] == ["cookie", "crumb", "quote", "chart"]


def test_a_hung_symbol_costs_one_timeout(home, yahoo):
    symbols = stocks(yahoo, 3)
    yahoo.fail("T00", "hang")
    market = open_market(home, timeouts=replace(BRISK, reply=2))
    market.snapshots(["T01"])  # a host's first reply is given longer
    assert list(statuses(market.snapshots(symbols)).values()) == ["unchecked", "ok", "ok"]
    with pytest.raises(SourceError, match="in time"):
        market.sources.news[0].headlines("T00")
    assert sum(asked == ("T00",) for _, asked in yahoo.requests) == 1


def test_an_endpoint_that_keeps_failing_is_left_alone(home, yahoo):
    symbols = stocks(yahoo, 40)
    yahoo.fail("chart", (200, "?"))
    assert set(statuses(open_market(home).snapshots(symbols)).values()) == {"unchecked"}
    assert yahoo.count("chart") <= 16


def test_charts_stand_in_when_quotes_fail(home, yahoo):
    yahoo.stock("ACME", [10, 11], name="Acme Robotics"), yahoo.add("COIN-USD", kind="CRYPTOCURRENCY")
    yahoo.fail("quote", 401)
    acme, coin = open_market(home).snapshots(yahoo.listings).values()
    assert (acme.status, acme.name, acme.quote, coin.status) == ("ok", "Acme Robotics", None, "unsupported")


def test_charts_go_on_without_a_crumb_and_it_is_not_asked_for_each_time(home, yahoo):
    symbols = stocks(yahoo, 10)
    yahoo.fail("crumb", 503)
    assert set(statuses(open_market(home).snapshots(symbols)).values()) == {"ok"}
    assert yahoo.count("crumb") <= 16


def test_with_no_network_stored_prices_are_usable_then_stale_and_never_a_quote(home, yahoo):
    yahoo.stock("ACME", [10, 11])
    snapshot(home, "ACME")
    yahoo.unplug()
    for day, status in (("2026-02-27", "ok"), ("2026-02-28", "stale")):
        market = open_market(home, day)
        acme, new = market.snapshots(["ACME", "NEW"]).values()
        assert (acme.status, last_closes(acme), acme.quote, acme.session) == (status, [10, 11], None, date(2026, 2, 26))
        assert (new.status, market.unreachable) == ("unchecked", True)
    assert acme.reason == "Yahoo could not be reached; its last price is from Thu 26 Feb, not Fri 27 Feb"


def test_a_network_that_swallows_requests_is_given_up_on(home, yahoo):
    symbols = stocks(yahoo, 10)
    yahoo.fail("all", "hang")
    market = open_market(home, timeouts=replace(BRISK, first_contact=0.2))
    assert set(statuses(market.snapshots(symbols)).values()) == {"unchecked"}
    assert (market.unreachable, yahoo.count("chart")) == (True, 0)


def test_a_hung_request_ends_at_the_deadline_and_nothing_follows_it(home, yahoo):
    symbols = stocks(yahoo, 10)
    yahoo.fail("chart", "hang")
    found = open_market(home, timeouts=replace(BRISK, reply=600), seconds=0.5).snapshots(symbols)
    assert (found["T09"].status, found["T09"].reason) == ("unchecked", "the scan ran out of time")
    assert yahoo.count("chart") <= 4


def test_at_most_four_requests_are_in_flight(home, yahoo):
    yahoo.latency = 0.03
    open_market(home).snapshots(stocks(yahoo, 12))
    assert 1 < yahoo.most_in_flight <= 4


def test_the_pace_is_a_burst_and_then_a_steady_rate():
    now = [0]
    pace = Pace(2, 100, lambda: now[0])
    assert [pace.reserve() for _ in range(103)] == [0] * 100 + [0.5, 1, 1.5]
    now[0] = 3600
    assert [pace.reserve() for _ in range(101)][-2:] == [0, 0.5]
    assert Pace(0, 0).reserve() == 0


def test_headlines_are_read_from_the_nested_shape_in_one_request(home, yahoo):
    yahoo.stock("ACME"), yahoo.stock("QUIET")
    yahoo.headline("ACME", "Acme  opens\na plant", published="2026-02-26T09:00:00+00:00", url="https://news.example/1")
    yahoo.headline("ACME", "Acme trap", published="2026-02-25T09:00:00+00:00", url="javascript:alert(1)")
    provider = open_market(home).sources.news[0]
    first, second = provider.headlines("ACME")
    assert (first.title, first.url, first.publisher) == ("Acme opens a plant", "https://news.example/1", "Example Wire")
    assert (first.published.isoformat(), second.url, yahoo.count("news")) == ("2026-02-26T09:00:00+00:00", "", 1)
    assert provider.search_news("plant", 5) == (first,)
    assert provider.headlines("QUIET") == ()


def news(*assets):
    return 200, {"data": {"lightyearList": {"main": {"edges": [{"node": {"asset": asset}} for asset in assets]}}}}


@pytest.mark.parametrize(
    "fault",
    [
        503,
        (401, {"finance": {"error": {"code": "Unauthorized"}}}),
        (200, {"errors": [{"message": "Unknown field"}]}),
        (200, "Will be right back"),
        news({"__typename": "Article", "title": "Acme"}),
        news({"__typename": "Story", "headline": "Acme"}),
    ],
)
def test_news_that_is_refused_or_unreadable_is_a_fault_and_not_a_quiet_day(home, yahoo, fault):
    yahoo.fail("news", fault)
    with pytest.raises(SourceError):
        open_market(home).sources.news[0].headlines("ACME")
