import re
from datetime import date

import pytest

pytestmark = pytest.mark.slow  # long lists


def many(stock, count, *closes):
    return [stock(f"T{number:03}", *closes).symbol for number in range(count)]


@pytest.mark.usefixtures("entailment")
def test_an_ordinary_day_of_25_takes_at_most_50_requests_and_no_model_call(reader, stock, yahoo, duckduckgo, ollama):
    reader.follow(*many(stock, 25, 100.5, 100))
    reader.scan()
    yahoo.requests.clear()
    reader.scan(on="2026-02-28")
    assert 25 < yahoo.count() + 2 * len(duckduckgo.queries) <= 50
    assert not ollama.chats


@pytest.mark.usefixtures("entailment")
def test_a_busy_day_of_500_takes_at_most_150_requests_and_five_summaries(reader, stock, yahoo, duckduckgo, ollama):
    symbols = many(stock, 500, 100.5, 92)
    reader.follow(*symbols)
    assert all(each["status"] == "ok" and "sma_200" in each["facts"] for each in reader.scan()["tickers"])
    assert yahoo.count() + 2 * len(duckduckgo.queries) <= 180
    reader.wake("2026-02-28")
    for symbol in symbols:
        yahoo.headline(symbol, f"{symbol.title()} Inc. recalls its robots")
    yahoo.requests.clear()
    digest = reader.scan()
    assert len(digest["attention"]) == 500
    assert yahoo.count() + 2 * len(duckduckgo.queries) <= 150
    assert len(ollama.chats) == 5
    assert "News not checked for 460" in digest["trust"]


@pytest.mark.parametrize("flags", [(), ("--no-send",)])
@pytest.mark.usefixtures("entailment")
def test_the_same_session_again_asks_only_for_quotes(reader, stock, yahoo, duckduckgo, ollama, jev, flags):
    stock("ACME", 90, name="Acme Robotics Inc.")
    yahoo.headline("ACME", "Acme Robotics recalls its warehouse robots")
    reader.configure("[scan]\nnews_budget = 3\n")
    reader.follow("ACME", *many(stock, 45, 100.5))
    reader.scan(*flags)
    assert (len(ollama.chats), len(jev.requests)) == (1, 31)
    yahoo.requests.clear()
    reader.scan(*flags)
    assert {kind for kind, _ in yahoo.requests} <= {"cookie", "crumb", "quote"}
    assert (len(ollama.chats), len(jev.requests), duckduckgo.queries) == (1, 31, [])


def test_the_news_budget_goes_to_the_flagged_then_the_longest_unchecked(reader, stock, yahoo):
    stock("ACME", 90, 80)
    reader.configure("[scan]\nnews_budget = 3\n")
    reader.follow(*many(stock, 4, 100.5, 100), "ACME")
    reader.scan()
    assert yahoo.asked("news") == ["ACME", "T000", "T001"]
    yahoo.requests.clear()
    reader.scan(on="2026-02-28")
    assert yahoo.asked("news") == ["ACME", "T002", "T003"]


def test_a_crowded_day_does_not_take_the_news_budget_from_a_tripwire(reader, stock, yahoo):
    stock("ACME", 100.5)
    reader.configure("[scan]\nnews_budget = 21\n")
    reader.follow(*many(stock, 22, 90), {"symbol": "ACME", "watch_for": ["a recall"]})
    reader.scan()
    assert "ACME" in yahoo.asked("news")
    assert yahoo.count("news") == 21


def test_a_ticker_on_two_lists_is_fetched_once(reader, stock, yahoo, cli):
    stock("ACME", 100.5)
    reader.follow("ACME")
    reader.follow("ACME", list_id="other")
    assert len(cli("scan", "--json").out.splitlines()) == 2
    assert [yahoo.asked(kind).count("ACME") for kind in ("quote", "chart", "profile", "news")] == [1, 1, 1, 1]


def test_a_charts_extra_digits_do_not_change_the_shortlist(reader, stock, yahoo):
    symbols = many(stock, 30, 100.5, 92)
    for symbol in symbols:
        yahoo.listings[symbol].chart_closes[date(2026, 2, 27)] = 92.0004
    reader.follow(*symbols)
    reader.scan()
    yahoo.requests.clear()
    reader.scan(on="2026-02-28")
    assert 20 <= len(set(yahoo.asked("chart")) & set(symbols)) <= 22  # the shortlist, and a twentieth in rotation


@pytest.fixture
def _every_list_is_long(monkeypatch):
    monkeypatch.setattr("tickerbrief.sources.history._CHARTED_WHOLE", 0)
    monkeypatch.setattr("tickerbrief.scanner.head_start.SHORT_LIST", 0)


@pytest.mark.usefixtures("_every_list_is_long")
def test_a_first_scan_charts_only_those_that_need_more_than_closes(reader, stock, yahoo, cli):
    for symbol in ("CALM", "HELD", "LEVEL", "RANGE", "RSI"):
        stock(symbol, 100.5)
    stock("FELL", 92)
    stock("BUSY", 100.5, volumes=[3_000_000])
    assert cli("book", "buy", "HELD", "1", "--price", "100").status == 0
    rules = {"LEVEL": "close < 50", "RANGE": "atr_14 > 50", "RSI": "rsi_14 < 5"}
    reader.follow("CALM", "HELD", "FELL", "BUSY", *({"symbol": one, "rules": [rule]} for one, rule in rules.items()))
    digest = reader.scan()
    assert [each["symbol"] for each in digest["tickers"] if "atr_14" not in each["facts"]] == ["CALM", "RSI"]
    assert digest["BUSY"]["signals"][0]["text"] == "Volume was 3.0× its average."
    assert any(notice.startswith("Only closes are known so far for 2 tickers") for notice in digest["notices"])
    assert not re.search(r"\bnan\b", reader.report("tickers/CALM.html"), re.IGNORECASE)
    assert cli("runs", "replay", "last", "--json").out == reader.report("2026-02-26.json")


@pytest.mark.usefixtures("_every_list_is_long")
def test_in_a_public_folder_no_tickers_facts_set_it_apart(reader, stock, yahoo):
    reader.configure("[report]\npublic = true\n")
    reader.follow(*many(stock, 2, 100.5))
    assert all("atr_14" in each["facts"] for each in reader.scan()["tickers"])


def test_a_near_miss_of_the_volume_signal_is_settled_by_a_chart_ten_a_day(reader, stock, yahoo, monkeypatch):
    monkeypatch.setattr("tickerbrief.sources.history._is_due_a_chart", lambda _: False)
    quoted = {f"T{number:02}": 1_990_000 - 30_000 * number for number in range(12)} | {"FAR": 1_500_000}
    for symbol, volume in quoted.items():
        stock(symbol, 100.5, 100, volumes=[2_100_000], regularMarketVolume=volume)
    stock("XLK", 100.5, 100)
    reader.follow(*quoted)
    reader.scan()
    yahoo.requests.clear()
    for _ in range(2):  # the same session again asks for no more
        digest = reader.scan(on="2026-02-28")
        told = [each["symbol"] for each in digest["tickers"] if "Volume was 2.1×" in str(each["signals"])]
        assert told == yahoo.asked("chart") == list(quoted)[:10]
