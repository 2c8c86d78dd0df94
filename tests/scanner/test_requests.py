from datetime import date

import pytest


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


@pytest.mark.slow
@pytest.mark.usefixtures("entailment")
def test_a_busy_day_of_500_takes_at_most_150_requests_and_five_summaries(reader, stock, yahoo, duckduckgo, ollama):
    symbols = many(stock, 500, 100.5, 92)
    reader.follow(*symbols)
    reader.scan()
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
