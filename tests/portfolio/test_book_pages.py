"""The holdings and risk pages show the book as it stands."""

import asyncio

import pytest
from mcp import Client

from tickerbrief.mcp.server import build_server

pytestmark = pytest.mark.slow  # each writes the site several times


@pytest.fixture
def pages(book, market, home):
    """Starts with WALK and STEP held and both pages written. Returns a function that reads the pages."""
    market.etf("SPY")
    market.etf("QQQ")
    for symbol in ("WALK", "STEP"):
        market.stock(symbol)
        book(f"buy {symbol} 137 --price 100 --date 2026-02-02")
    book("risk --years 0.5 --benchmark QQQ")
    return lambda folder="reports": {
        page.stem: page.read_text(encoding="utf-8") for page in (home / folder / "book").glob("*.html")
    }


def naming(pages, symbol):
    return {name for name, text in pages.items() if f">{symbol}<" in text}


@pytest.mark.parametrize("entry", ["sell STEP 137 --price 101", "void 2", "import"])
def test_shares_that_are_gone_leave_both_pages(pages, book, tmp_path, entry):
    assert naming(pages(), "STEP") == {"holdings", "risk"}
    (tmp_path / "positions.csv").write_text("Symbol,Quantity,Cost Basis\nWALK,137,13700\n")
    book(entry, *([tmp_path / "positions.csv"] if entry == "import" else []))
    assert (naming(pages(), "STEP"), naming(pages(), "WALK")) == (set(), {"holdings", "risk"})


@pytest.mark.parametrize(
    ("entry", "shown"),
    [("correct 2 --quantity 246", ">246<"), ("deposit 4321", "4,321.00"), ("dividend WALK 76.5", "76.50")],
)
def test_the_holdings_page_follows_other_entries(pages, book, entry, shown):
    assert shown not in pages()["holdings"]
    book(entry)
    assert shown in pages()["holdings"]


def test_the_risk_page_keeps_its_window_and_benchmark(pages, book):
    book("buy WALK 5 --price 100")
    followed = pages()["risk"]
    book("risk --years 0.5 --benchmark QQQ")
    assert followed == pages()["risk"]


def test_both_pages_go_when_nothing_is_held(pages, book, home):
    book("sell STEP 137 --price 101")
    book("sell WALK 137 --price 101")
    book("show")
    assert pages() == {}
    assert "book/" not in (home / "reports/index.html").read_text(encoding="utf-8")


def test_a_scan_brings_the_pages_forward_and_never_back(pages, cli, home, monkeypatch, market):
    (home / "watchlists/core.yaml").write_text("tickers: [SPY]\n")
    for symbol in ("SPY", "QQQ", "WALK", "STEP"):
        market.stock(symbol, last="2026-02-27")
    for day in ("2026-02-28", "2026-02-26"):
        monkeypatch.setenv("TICKERBRIEF_NOW", f"{day}T07:00:00-05:00")
        assert cli("scan").status == 0
        assert ["27 Feb 2026" in text for text in pages().values()] == [True, True]


def test_risk_that_cannot_be_measured_says_so(pages, book):
    book("buy NOPE 1 --price 5 --currency USD")
    book("void 1 2")
    assert "not measured" in pages()["risk"]
    assert naming(pages(), "WALK") == set()


def test_no_stale_copy_is_left_when_the_setting_changes(pages, book, home):
    for public, here, other in (("true", "data/private", "reports"), ("false", "reports", "data/private")):
        (home / "config.ini").write_text(f"[yahoo]\nrequests_per_second = 0\n[report]\npublic = {public}\n")
        book("deposit 1")
        assert (set(pages(here)), pages(other)) == ({"holdings", "risk"}, {})


def call_tool(home, name, **arguments):
    async def call():
        async with Client(build_server(home)) as client:
            return await client.call_tool(name, arguments)

    return asyncio.run(call())


def test_the_pages_follow_an_entry_made_through_mcp(pages, home):
    assert not call_tool(home, "book_void", entry_ids=[2]).is_error
    assert (naming(pages(), "STEP"), naming(pages(), "WALK")) == (set(), {"holdings", "risk"})


def test_what_only_the_risk_page_needs_stays_out_of_json_and_mcp(pages, book, home):
    assert call_tool(home, "book_risk", years=0.5).structured_content.keys() == book("risk --years 0.5").keys()
    assert not {"curves", "options"} & book("risk --years 0.5").keys()


def test_only_the_command_line_imports_from_outside_the_workspace(book, home):
    outside = home.parent / "outside.csv"
    outside.write_text("Symbol,Quantity,Cost Basis\nBOLT,1,50\n")
    assert call_tool(home, "book_import", file=str(outside), any_path=True).is_error
    assert book("log")["entries"] == []
    assert book("import", outside)["entries"]
