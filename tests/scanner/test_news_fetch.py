from datetime import datetime, timedelta

import pytest

from tests.scanner.test_requests import many

pytestmark = pytest.mark.slow  # long lists


def test_a_list_of_60_is_read_whole_on_its_first_scan(reader, stock, yahoo):
    symbols = many(stock, 60, 100.5)
    reader.follow(*symbols)
    assert not reader.scan()["unchecked"]
    assert yahoo.asked("news") == symbols


def test_a_longer_list_gets_what_the_burst_has_left(reader, stock, yahoo):
    reader.follow(*many(stock, 100, 100.5, 100))
    reader.scan()
    assert (yahoo.count(), yahoo.count("news") >= 40) == (100, True)
    yahoo.requests.clear()
    reader.scan(on="2026-02-28")
    assert (yahoo.count(), yahoo.count("news") > 70) == (100, True)
    yahoo.requests.clear()
    reader.scan()
    assert not yahoo.count("news")


def test_holdings_that_would_fill_the_budget_leave_the_others_a_turn(reader, stock, yahoo, cli):
    symbols = many(stock, 6, 100.5, 100, 100.5)
    reader.configure("[scan]\nnews_budget = 4\n")
    reader.follow(*symbols)
    for symbol in symbols[:4]:
        assert cli("book", "buy", symbol, 5, "--price", 100, "--date", "2026-02-02").status == 0
    for day in ("2026-02-27", "2026-02-28"):
        reader.scan(on=day)
    assert (sorted(set(yahoo.asked("news"))), yahoo.count("news")) == (symbols, 8)


def test_a_tickers_turn_reads_back_over_its_whole_absence(reader, stock, yahoo):
    stock("ACME", *[100.5, 100] * 5, name="Acme Robotics Inc.")
    reader.follow("ACME")
    reader.scan()
    yahoo.headline("ACME", "Acme Robotics recalls its warehouse robots", published="2026-02-27T12:00:00-05:00")
    for number in range(50):
        yahoo.headline("ACME", f"Ten stocks to buy, part {number}", published="2026-03-02T12:00:00-05:00")
    stories = reader.scan(on="2026-03-10")["ACME"]["stories"]
    assert [story["title"] for story in stories] == ["Acme Robotics recalls its warehouse robots"]


def test_a_span_that_could_not_be_read_is_a_gap_on_one_morning(reader, stock, yahoo):
    stock("ACME", 100.5, 100, 100.5)
    reader.follow("ACME")
    reader.scan()
    noon = datetime.fromisoformat("2026-02-27T12:00:00-05:00")
    for number in range(210):
        yahoo.headline("ACME", f"Ten stocks to buy, part {number}", published=noon + timedelta(minutes=number))
    (gap,) = reader.scan(on="2026-02-28")["gaps"]
    assert (gap["symbol"], gap["source"]) == ("ACME", "news")
    assert "from Fri 27 Feb 07:00 to Fri 27 Feb 12:10" in gap["reason"]
    assert reader.scan(on="2026-03-03")["gaps"] == []


def test_a_lesser_move_comes_before_a_quiet_ticker(reader, stock, yahoo):
    stock("ACME", 102.1)
    reader.configure("[scan]\nnews_budget = 1\n")
    reader.follow(*many(stock, 2, 100.5), "ACME")
    assert reader.scan()["attention"] == []
    assert yahoo.asked("news") == ["ACME"]


def test_the_markets_news_is_read_on_a_day_of_moves_and_its_failure_is_no_gap(reader, stock, yahoo, duckduckgo):
    stock("ACME", 100.5, 90, name="Acme Robotics Inc.")
    yahoo.headline("ACME", "Acme Robotics recalls its warehouse robots")
    reader.follow("ACME")
    reader.scan()
    assert yahoo.asked("news") == ["ACME"]
    yahoo.requests.clear()
    yahoo.fail(("news", "^GSPC"), 401)
    digest = reader.scan(on="2026-02-28")
    assert sorted(set(yahoo.asked("news"))) == ["ACME", "SPY", "^GSPC"]
    assert (digest["gaps"], duckduckgo.queries) == ([], [])


def test_a_sectors_news_is_read_only_for_a_move_that_it_shares(reader, yahoo):
    for fund, symbol, sector, last in (("XLK", "ACME", "technology", 0.92), ("XLE", "BOLT", "energy", 1)):
        closes = yahoo.walk(300, seed=len(sector))
        yahoo.etf(fund, [*closes, closes[-1] * last])
        yahoo.stock(symbol, [*closes, closes[-1] * 0.9], sector=sector)
    reader.follow("ACME", "BOLT")
    reader.scan()
    assert yahoo.asked("news") == ["ACME", "BOLT", "SPY", "XLK", "^GSPC"]


def test_news_that_was_asked_for_ahead_is_not_asked_for_again(reader, stock, yahoo):
    symbols = many(stock, 3, 100.5, 100)
    reader.follow(*symbols)
    reader.scan()
    yahoo.requests.clear()
    yahoo.headline(
        symbols[0], f"{symbols[0]} Inc. recalls its robots", published=datetime.fromisoformat("2026-02-27T20:00Z")
    )
    digest = reader.scan(on="2026-02-28")
    assert sorted(yahoo.asked("news")) == symbols
    assert "recalls its robots" in digest[symbols[0]]["stories"][0]["title"]
