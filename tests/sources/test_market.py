from datetime import date, datetime

import pytest

from tests.sources.markets import last_closes, open_market, snapshot, statuses
from tickerbrief.domain.errors import SourceError
from tickerbrief.sources.market import needs_profile


def stamp(text):
    return int(datetime.fromisoformat(text).timestamp())


def test_every_symbol_comes_back_in_order_with_a_status(home, yahoo):
    yahoo.stock("ACME")
    yahoo.etf("FUND")
    yahoo.add("COIN-USD", kind="CRYPTOCURRENCY", exchange="CCC")
    yahoo.add("GONE", kind="NONE")
    yahoo.stock("OLD", last="2026-02-19")
    yahoo.stock("DOWN")
    yahoo.fail("DOWN", 500)
    found = open_market(home).snapshots(["TYPO", "DOWN", "OLD", "GONE", "COIN-USD", "FUND", "ACME"])
    assert list(statuses(found).values()) == ["unknown", "unchecked", "stale", "unknown", "unsupported", "ok", "ok"]
    assert not any(found[name].bars or found[name].quote for name in ("TYPO", "DOWN", "GONE", "COIN-USD"))


def test_a_first_scan_costs_a_chart_a_ticker_and_a_quote_for_fifty(home, yahoo):
    symbols = [yahoo.stock(f"T{number}", [10, 11]).symbol for number in range(51)]
    steps = []
    open_market(home).snapshots(symbols, lambda *step: steps.append(step))
    assert sorted(len(asked) for kind, asked in yahoo.requests if kind == "quote") == [1, 50]
    assert (yahoo.count("chart"), yahoo.count()) == (51, 55)  # and a cookie and a crumb
    assert steps[-1] == ("Prices", 51, 51)


def test_a_symbol_on_two_lists_is_fetched_once(home, yahoo):
    yahoo.stock("ACME"), yahoo.stock("BOLT")
    market = open_market(home)
    market.snapshots(["ACME"]), market.snapshots(["BOLT", "ACME"])
    assert yahoo.asked("quote") == yahoo.asked("chart") == ["ACME", "BOLT"]


def test_the_same_session_again_asks_only_for_quotes(home, yahoo):
    yahoo.stock("ACME"), yahoo.etf("BARE"), yahoo.stock("OLD", last="2026-02-19")
    yahoo.stock("ODD", [600, 610, 6.1])
    yahoo.stock("HOLE").chart_closes[date(2026, 2, 26)] = None

    def scan():
        market = open_market(home)
        return market.profiled(market.confirmed(market.snapshots([*yahoo.listings, "TYPO"]).values()).values())

    first = scan()
    yahoo.requests.clear()
    second = scan()
    assert [kind for kind, _ in yahoo.requests] == ["crumb", "quote"]
    assert set(statuses(first).values()) == {"ok", "stale", "suspect", "unknown"}
    assert [(one.status, one.reason) for one in second.values()] == [(one.status, one.reason) for one in first.values()]
    assert second["ACME"].provenance.cache_hit and not first["ACME"].provenance.cache_hit


def test_history_reaches_back_two_calendar_years(home, yahoo):
    yahoo.stock("ACME", yahoo.walk(600))
    assert snapshot(home, "ACME").bars.day(0) == date(2024, 2, 26)


def test_an_open_markets_bar_is_never_stored(home, yahoo):
    yahoo.stock("ACME", [10, 11, 12], last="2026-02-27")
    found = snapshot(home, "ACME", "2026-02-27T12:00:00-05:00")
    assert (found.status, found.session, last_closes(found)) == ("ok", date(2026, 2, 26), [10, 11])
    assert (found.quote.price, found.quote.market_open) == (12, True)


def test_a_market_that_trades_later_than_its_calendar_says_is_still_open(home, yahoo):
    yahoo.stock("ACME", [10, 11, 12], last="2026-02-27", marketState="REGULAR")
    assert snapshot(home, "ACME", "2026-02-27T16:30:00-05:00").session == date(2026, 2, 26)


def test_a_saturday_scan_reports_friday(home, yahoo):
    yahoo.stock("ACME", last="2026-02-27")
    found = snapshot(home, "ACME", "2026-02-28")
    assert (found.status, found.session) == ("ok", date(2026, 2, 27))


def test_each_ticker_has_its_own_exchanges_session(home, yahoo):
    yahoo.stock("ACME"), yahoo.stock("1234.T", exchange="JPX", currency="JPY")
    found = open_market(home).snapshots(["ACME", "1234.T"])
    assert [(one.status, one.session.day) for one in found.values()] == [("ok", 26), ("ok", 27)]


def test_the_unit_comes_from_the_quote_and_not_the_suffix(home, yahoo):
    yahoo.etf("POUND.L", exchange="LSE", currency="GBP"), yahoo.etf("PENCE.L", exchange="LSE", currency="GBp")
    assert [one.currency for one in open_market(home).snapshots(["POUND.L", "PENCE.L"]).values()] == ["GBP", "GBp"]


def test_an_index_is_no_ticker_but_serves_as_a_benchmark(home, yahoo):
    yahoo.add("^IDX", [5000, 5050], kind="INDEX", exchange="SNP")
    market = open_market(home)
    assert last_closes(market.benchmark("^IDX")) == [5000, 5050]
    assert market.snapshots(["^IDX"])["^IDX"].status == market.histories(["^IDX"], 2)["^IDX"].status == "unsupported"


def test_a_profile_is_fetched_on_request_and_kept_for_two_weeks(home, yahoo):
    yahoo.stock("ACME", last="2026-03-31", sector="energy")
    for day, requests in (("2026-02-27", 1), ("2026-03-12", 1), ("2026-03-16", 2)):
        market = open_market(home, day)
        found = market.profiled(market.snapshots(["ACME"]).values())["ACME"]
        assert (found.profile.sector, yahoo.count("profile")) == ("energy", requests)
        assert not needs_profile(found, yahoo.now)


def test_a_failed_profile_waits_for_the_next_day(home, yahoo):
    yahoo.stock("ACME")
    yahoo.fail("profile", 500)
    for day, has_profile in (("2026-02-27", False), ("2026-02-27", False), ("2026-02-28", True)):
        market = open_market(home, day)
        assert bool(market.profiled(market.snapshots(["ACME"]).values())["ACME"].profile) == has_profile
        yahoo.faults.clear()


def test_a_funds_holdings_and_their_moves_cost_no_chart(home, yahoo):
    yahoo.etf("FUND", holdings={"ACME": 7.5, "OLD": 2, "GONE": 1})
    yahoo.stock("ACME", [50, 51]), yahoo.stock("OLD", last="2026-02-25")
    market = open_market(home)
    holdings = market.profiled(market.snapshots(["FUND"]).values())["FUND"].profile.holdings
    assert [holding.weight for holding in holdings] == [7.5, 2, 1]
    changes = market.day_changes([holding.symbol for holding in holdings], date(2026, 2, 26))
    assert changes == {"ACME": pytest.approx(2)}
    assert yahoo.asked("chart") == ["FUND"]


def test_the_latest_extended_price_is_kept_out_of_history(home, yahoo):
    after = {"postMarketPrice": 90, "postMarketTime": stamp("2026-02-26T19:59:00-05:00")}
    before = {"preMarketPrice": 88, "preMarketTime": stamp("2026-02-27T06:55:00-05:00")}
    yahoo.stock("ACME", [99, 100], **after), yahoo.stock("BOLT", [99, 100], **after, **before)
    acme, bolt = open_market(home).snapshots(["ACME", "BOLT"]).values()
    assert (acme.quote.extended.period, acme.quote.extended.price) == ("after-hours", 90)
    assert (bolt.quote.extended.period, bolt.quote.extended.price) == ("pre-market", 88)
    assert last_closes(acme) == last_closes(bolt) == [99, 100]


@pytest.mark.parametrize(
    "fields",
    [
        {"preMarketPrice": 88, "preMarketTime": stamp("2026-02-26T09:00:00-05:00")},
        {"preMarketPrice": 10.1, "preMarketChange": 0.1, "preMarketTime": stamp("2026-02-27T06:55:00-05:00")},
        {"postMarketPrice": 90, "postMarketTime": stamp("2026-02-19T19:00:00-05:00"), "last": "2026-02-19"},
    ],
    ids=["before the close", "on the morning of a split", "of a stale ticker"],
)
def test_an_extended_price_that_is_no_move_from_the_close_is_dropped(home, yahoo, fields):
    yahoo.stock("ACME", [99, 100], **fields)
    assert snapshot(home, "ACME").quote.extended is None


def test_a_long_history_has_its_dividends_splits_and_adjusted_close(home, yahoo):
    closes = [100] * 700 + [98, 98, 49, 49]
    yahoo.stock("ACME", closes, dividends={"2026-02-23": 2}, splits={"2026-02-25": 2})
    bars = open_market(home).histories(["ACME"], 3)["ACME"].bars
    assert len(bars) == 704
    assert bars.adj_close == pytest.approx(49)
    assert (bars.dividend[-4], bars.split[-2], bars.close[0]) == (1, 2, 50)


def test_rates_are_for_the_major_unit_and_absent_when_missing(home, yahoo):
    yahoo.rate("GBP", "USD", [1.25, 1.26])
    rates = open_market(home).rates(["GBp", "GBP", "JPY", "USD"], "USD")
    assert {name: bars.close[-1] for name, bars in rates.items()} == {"GBp": 1.26, "GBP": 1.26}
    assert yahoo.asked("chart") == ["GBPUSD=X", "JPYUSD=X"]


@pytest.mark.parametrize("now", ["2026-02-27T07:00:00-05:00", "2026-02-26T18:00:00-05:00"])
def test_a_days_rate_is_where_that_day_ended(home, yahoo, now):
    yahoo.rate("EUR", "USD", [1.10, 1.11, 1.12, 1.13, 1.14, 1.15], last="2026-02-27")
    rates = open_market(home, now).rates(["EUR"], "USD")["EUR"]
    assert (str(rates.day(-1)), rates.close.tolist()) == ("2026-02-26", [1.10, 1.11, 1.12, 1.13, 1.14])


def test_companies_are_found_by_name_sector_and_industry(home, yahoo):
    yahoo.stock("ACME", name="Acme Robotics", sector="industrials", industry="railroads")
    market = open_market(home)
    found = (market.search("acme rob"), market.companies("industrials"), market.companies("railroads"))
    assert [[one.symbol for one in each] for each in found] == [["ACME"]] * 3
    assert market.companies("quantum-toys") == market.companies("../quote") == ()
    yahoo.fail("search", 503)
    with pytest.raises(SourceError, match="503"):
        market.search("acme")


def test_the_cookie_is_kept_in_the_workspace_and_a_damaged_one_is_no_harm(home, yahoo, tmp_path):
    yahoo.stock("ACME")
    snapshot(home, "ACME"), snapshot(home, "ACME")
    assert yahoo.count("cookie") == 1
    assert (home / "data/yfinance/cookies.db").exists()
    (tmp_path / "data/yfinance").mkdir(parents=True)
    (tmp_path / "data/yfinance/cookies.db").write_text("not a database, but long enough to be taken for one")
    assert snapshot(tmp_path, "ACME").quote is not None
