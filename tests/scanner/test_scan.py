import json

import pytest

import tickerbrief
from tests.fakes.edgar import USER_AGENT
from tests.histories import calm


def test_a_watchlist_becomes_a_digest_a_push_and_an_email(reader, stock, yahoo, mail):
    stock("ACME", 92.2, name="Acme Robotics Inc.", dividendYield=0.38)
    stock("BOLT", 100.5)
    yahoo.stock("OLD", last="2026-02-19")
    yahoo.add("BTC-USD", kind="CRYPTOCURRENCY")
    yahoo.headline("ACME", "Acme Robotics recalls its warehouse robots")
    reader.configure(f"mail = {mail.url}\n")
    reader.follow("BOLT", "ACME", "OLD", "BTC-USD", "ACMEE")

    digest = reader.scan(status=3)

    assert [each["status"] for each in digest["tickers"]] == ["ok", "ok", "stale", "unsupported", "unknown"]
    assert (digest["session"], digest["attention"]) == ("2026-02-26", ["ACME"])
    assert digest["ACME"]["facts"]["change_1d"] == {
        "value": -7.8,
        "unit": "%",
        "source": "yahoo",
        "as_of": "2026-02-26",
    }
    assert digest["ACME"]["facts"]["dividend_yield"]["value"] == 0.38
    assert (digest["OLD"]["signals"], digest["OLD"]["stance"]) == ([], None)
    assert "change_1d" not in digest["OLD"]["facts"]
    assert [gap["symbol"] for gap in digest["gaps"]] == ["OLD", "BTC-USD", "ACMEE"]
    assert reader.titles == ["1 of 5 needs a look: ACME −7.8%"]
    assert "recalls its warehouse robots" in mail.html()
    assert json.loads(reader.report("2026-02-26.json")).items() <= digest.items()
    assert "[^unusual-move]" in reader.report("2026-02-26.md")


def test_with_no_network_it_points_to_the_demo_and_tells_the_reader_once(reader, yahoo, cli):
    reader.follow("ACME")
    yahoo.unplug()
    first, second = cli("scan"), cli("scan")
    assert (first.status, second.status, first.out) == (1, 1, "")
    assert "tickerbrief demo" in first.err
    assert reader.titles == ["The scan of core failed"]


def test_after_an_outage_the_real_digest_is_still_sent(reader, stock, yahoo):
    stock("ACME", 100.5, 100)
    reader.follow("ACME")
    reader.scan()
    yahoo.fail("all", 503)
    assert reader.scan(on="2026-02-28", status=3)["ACME"]["status"] == "stale"
    yahoo.faults.clear()
    reader.scan()
    assert reader.titles[1:] == ["No current prices: 0 of 1 covered", "Nothing needs a look"]


def test_a_failed_send_is_exit_3_with_the_digest_written(reader, stock, push):
    stock("ACME", 100.5)
    reader.follow("ACME")
    push.status = 500
    assert reader.scan(status=3)["ACME"]["status"] == "ok"


def test_the_list_takes_the_session_of_its_main_exchange(reader, stock, yahoo):
    stock("ACME", 100.5)
    stock("BOLT", 100.5, exchange="NYQ")
    yahoo.stock("7000.T", exchange="JPX", currency="JPY")
    reader.follow("7000.T", "ACME", "BOLT")
    digest = reader.scan()
    assert (digest["session"], digest["7000.T"]["session"]) == ("2026-02-26", "2026-02-27")
    assert digest["7000.T"]["move"] is None


def test_own_rules_lead_then_events_then_moves_with_holdings_first(reader, stock, yahoo, cli):
    for symbol, close in {"BIG": 80, "HELD": 92, "NEWS": 100.5, "RULE": 100.5, "WIRE": 100.5}.items():
        stock(symbol, close, name=f"{symbol.title()}corp Inc.")
    yahoo.headline("NEWS", "Newscorp names Jo Doe as CEO", publisher="One")
    yahoo.headline("NEWS", "Newscorp CEO steps down, Jo Doe named successor", publisher="Two")
    yahoo.headline("WIRE", "Wirecorp recalls its kettles")
    assert cli("book", "buy", "HELD", 1, "--price", 100, "--date", "2026-02-02").status == 0
    reader.follow(
        "BIG",
        "HELD",
        "NEWS",
        {"symbol": "RULE", "rules": ["close > 50"]},
        {"symbol": "WIRE", "watch_for": ["a recall"]},
    )
    digest = reader.scan()
    assert digest["attention"] == ["WIRE", "RULE", "NEWS", "HELD", "BIG"]
    assert digest["holdings"]["positions"][0]["symbol"] == "HELD"
    reader.configure("[report]\npublic = true\n")
    assert reader.scan()["attention"][-2:] == ["BIG", "HELD"]


def test_a_market_wide_fall_is_said_once_and_ranked_by_own_part(reader, yahoo):
    market = calm()
    yahoo.etf("SPY", [*market, 95])
    yahoo.stock("BETA", [*(100 + 2 * (close - 100) for close in market), 90])
    yahoo.stock("OWN", [*market, 91])
    reader.follow("BETA", "OWN")
    digest = reader.scan()
    assert digest["attention"] == ["OWN", "BETA"]
    assert digest["market"].startswith("A market-wide fall: SPY −5.0%, and 2 of 2")
    assert digest["BETA"]["move"]["dominant"] == "market"
    assert (digest["OWN"]["move"]["market"], digest["OWN"]["move"]["own"]) == pytest.approx((-5, -4), abs=0.01)


def test_an_after_hours_move_is_labelled_and_never_enters_history(reader, stock, yahoo):
    evening = int(yahoo.now.timestamp()) - 12 * 3600
    stock("ACME", 100.5, postMarketPrice=90.45, postMarketTime=evening)
    reader.follow("ACME")
    acme = reader.scan()["ACME"]
    assert acme["signals"][0]["text"] == "After-hours: −10.0% from the close, to $90.45 at 19:00 EST on Thu 26 Feb."
    assert acme["facts"]["close"]["value"] == 100.5


def test_what_is_coming_is_listed_by_day(reader, yahoo):
    reader.wake("2026-03-30")
    noon = int(yahoo.now.timestamp()) + 5 * 3600
    yahoo.stock("ACME", earningsTimestampStart=noon, profile={"exDividendDate": noon + 2 * 86400})
    reader.follow("ACME")
    digest = reader.scan()
    assert [line["text"] for line in digest["upcoming"]] == [
        "Reports earnings on Mon 30 Mar (confirmed).",
        "Goes ex-dividend on Wed 1 Apr.",
        "No trading in New York on Fri 3 Apr.",
    ]
    assert digest["subject"] == "Nothing needs a look; ACME reports today"


def test_a_fund_shows_what_moved_it_and_its_overlap(reader, stock, yahoo):
    stock("ACME", 90)
    stock("BOLT", 101)
    yahoo.etf("FUND", holdings={"ACME": 10, "BOLT": 5, "GONE": 3})
    reader.follow("FUND", "ACME")
    fund = reader.scan()["FUND"]["fund"]
    assert "ACME −1.00, BOLT +0.05" in fund["movers"]
    assert "15% of the fund" in fund["movers"]
    assert fund["overlap"] == "It overlaps with your ACME: 10% of the fund."


def test_unavailable_news_is_not_no_news(reader, stock, yahoo, duckduckgo):
    stock("ACME", 90)
    yahoo.fail("news")
    duckduckgo.status = 403
    reader.follow("ACME")
    digest = reader.scan()
    assert digest["ACME"]["news"] == "unavailable"
    assert "News unavailable for 1" in digest["trust"]


def test_a_first_scan_shows_recent_filings_and_later_ones_only_new_ones(reader, stock, edgar):
    stock("ACME", 100.5, 100)
    edgar.file("ACME", "10-K", "2026-02-02")
    edgar.file("ACME", "8-K", "2026-02-26", items="4.02")
    reader.configure(f"[edgar]\nuser_agent = {USER_AGENT}\n")
    reader.follow("ACME")
    first, second = reader.scan(), reader.scan(on="2026-02-28")
    assert [(each["form"], each["new"]) for each in first["ACME"]["filings"]] == [("8-K", True)]
    assert [(each["form"], each["new"]) for each in second["ACME"]["filings"]] == [("8-K", False)]
    assert (first["attention"], second["attention"]) == (["ACME"], [])


def test_a_story_does_not_hide_a_filing_and_is_told_once_for_two_tickers(reader, stock, yahoo, edgar):
    for symbol in ("ACME", "BOLT"):
        stock(symbol, 100, name=f"{symbol.title()} Robotics Inc.")
        for publisher in ("Example Wire", "Daily Ledger"):
            yahoo.headline(symbol, "Acme Robotics and Bolt Robotics sued over faulty arms", publisher=publisher)
    edgar.file("ACME", "10-Q", "2026-02-26")
    reader.configure(f"[edgar]\nuser_agent = {USER_AGENT}\n")
    reader.follow("ACME", "BOLT")
    digest = reader.scan()
    lines = [line["text"] for line in digest["top_stories"] + digest["also_new"]]
    assert [sum(words in line for line in lines) for words in ("faulty arms", "10-Q")] == [1, 1]


def test_only_guarded_model_text_reaches_the_reader(reader, stock, yahoo, ollama, entailment, cli, home):
    entailment.entails("recalls", "recalled")
    entailment.entails("sued", "sued")
    stock("ACME", 90, name="Acme Robotics Inc.")
    yahoo.headline("ACME", "Acme Robotics recalls its warehouse robots")
    yahoo.headline("ACME", "Acme Robotics sued by a supplier", publisher="Reuters")
    ollama.say("Acme Robotics recalled its warehouse robots and was sued by a supplier. Its zzshares fell 40%.")
    reader.follow("ACME")
    summary = reader.scan()["ACME"]["summary"]
    assert summary == "Acme Robotics recalled its warehouse robots and was sued by a supplier."
    assert not any(b"zzshares" in file.read_bytes() for file in (home / "reports").rglob("*.*"))
    assert "Rejected for ACME" in cli("runs", "show", "last").out
    assert "90" not in ollama.prompts[0]


def test_a_failed_live_stance_is_a_gap_and_never_a_simulated_one(reader, stock, jev):
    stock("ACME", 100.5)
    jev.choice = "Moon"
    reader.follow("ACME")
    digest = reader.scan()
    assert digest["ACME"]["stance"] is None
    assert digest["gaps"][0]["source"] == "jev"


def test_quote_never_serves_a_stored_price_as_current(reader, stock, yahoo, cli):
    stock("ACME", 100.5)
    fresh = cli("quote", "acme", "--json")
    assert (fresh.status, fresh.json["last_trade"]["price"], fresh.json["history"]["bars"]) == (0, 100.5, 301)
    assert "$100.50" in cli("quote", "ACME").out
    yahoo.fail("all", 503)
    stored = cli("quote", "ACME", "--json")
    assert (stored.status, stored.json["status"], stored.json["last_trade"]) == (3, "stale", None)


def test_the_python_api_scans(reader, stock, home):
    stock("ACME", 90)
    reader.follow("ACME")
    assert [digest.attention for digest in tickerbrief.scan("core", home=home, send=False)] == [("ACME",)]
