import asyncio
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters

from tickerbrief.mcp.server import build_server
from tickerbrief.operations.registry import all_operations

SERVER = [sys.executable, "-m", "tickerbrief", "mcp"]


def talk(server, conversation):
    async def session():
        async with Client(server) as client:
            return await conversation(client)

    return asyncio.run(session())


@pytest.mark.slow
def test_the_official_client_lists_and_calls_every_tool_and_nothing_is_sent(home, cli, push):
    assert cli("scan").status == 0
    with (home / "config.ini").open("a") as config:
        config.write(f"[notify]\nphone = {push.url}\n")
    (home / "broker.csv").write_text("Date,Action,Symbol,Quantity,Price\n2026-03-03,Buy,ZORB,2,200\n")
    called = set()

    async def conversation(client):
        async def call(name, /, **arguments):
            result = await client.call_tool(name, arguments)  # the client holds each result to the tool's schema
            assert not result.is_error, result.content
            called.add(name)
            return result.structured_content

        await ask_about_the_market(call)
        await look_back(call)
        await study(call)
        await keep_a_book(call)
        return (await client.list_tools()).tools

    tools = talk(StdioServerParameters(command=SERVER[0], args=SERVER[1:], env=dict(os.environ)), conversation)
    assert {tool.name for tool in tools} == called
    assert all(tool.description and tool.output_schema["properties"] for tool in tools)
    assert not push.messages


async def ask_about_the_market(call):
    assert (await call("get_stock_snapshot", ticker="acme"))["facts"]["close"]["value"] == pytest.approx(84.12)
    assert len((await call("scan_market_news", query="ACME", max_results=2))["headlines"]) == 2
    assert (await call("explain_market_term", query="RSI"))["entries"][0]["term"].startswith("RSI")
    assert (await call("assess_trading_stance", ticker="ACME", context=""))["stance"]["source"] == "simulated"
    assert (await call("read_past_digests", ticker="ACME"))["digests"][0]["watchlist"] == "mine"
    issued, (preview,) = await call("get_latest_digest"), (await call("scan_watchlist", watchlist="mine"))["digests"]
    assert "ACME" in issued["attention"]
    assert [run["issued"] for run in (await call("list_runs"))["result"]] == [False, True]
    assert (await call("get_run", run=issued["run"]))["result"]["subject"] == issued["subject"]
    assert (await call("compare_runs", a=issued["run"], b=preview["run"]))["facts"] == []
    checked = await call("check_claims", text="Acme fell 7.8% today. Its P/E is 13.", ticker="ACME")
    assert [sentence["verdict"] for sentence in checked["sentences"]] == ["verified", "contradicted"]
    assert "rsi_14" in [metric["id"] for metric in (await call("list_metrics"))["result"]]


async def look_back(call):
    assert (await call("get_price_move", ticker="ACME", period="March 31"))["change"] == pytest.approx(-7.8, abs=0.01)
    assert (await call("get_market_day"))["move"]["symbol"] == "WHOLE"
    assert (await call("screen_lists", order="lowest"))["rows"][0]["symbol"] == "ACME"
    assert "ACME" in [story["symbol"] for story in (await call("get_top_news", period="this week"))["stories"]]
    assert "recall" in (await call("search_stories", query="recall"))["stories"][0]["title"].lower()
    assert (await call("get_latest_results", ticker="ACME"))["symbol"] == "ACME"
    assert (await call("get_earnings_calendar"))["scope"] == "on your lists"
    assert (await call("list_filings", ticker="ACME", form="8-K"))["filings"]
    assert (await call("get_analyst_consensus", ticker="ACME"))["consensus"]["rating"] == "hold"


async def study(call):
    assert (await call("get_filings", ticker="ACME"))["result"][0]["form"] == "8-K"
    assert "BOLT" in [peer["symbol"] for peer in (await call("get_peers", ticker="ACME"))["peers"]]
    assert (await call("teach_note", text="Weigh margins above growth.", ticker="ACME"))["symbol"] == "ACME"
    plan = (await call("plan_research", ticker="ACME", question="Is it expensive?"))["result"]
    assert (await call("describe_plan", plan=plan))["edges"]
    assert (await call("research", ticker="ACME", plan=plan, committee=True))["committee"]
    assert (await call("discover", sector="industrials"))["pick"]


async def keep_a_book(call):
    await call("book_cash", kind="deposit", amount=5000, on="2026-03-02")
    await call("book_trade", side="buy", symbol="ACME", quantity=10, price=90.5, on="2026-03-02")
    await call("book_dividend", symbol="ACME", amount="3")
    await call("book_correct", entry_id=2, quantity=12)
    await call("book_void", entry_ids=[3])
    await call("book_import", file="broker.csv")
    positions = (await call("book_show"))["positions"]
    assert {position["symbol"]: position["quantity"] for position in positions} == {"ACME": 12, "ZORB": 2}
    assert len((await call("book_log"))["entries"]) == 6
    assert "ZORB" in (await call("book_export"))["result"]
    assert (await call("book_risk", benchmark="WHOLE"))["volatility"] > 0
    assert (await call("book_performance", benchmark="WHOLE"))["periods"]["all"]["return"] < 0
    assert (await call("book_exposure"))["companies"][0]["symbol"] == "ACME"
    assert (await call("book_add_dividends"))["entries"] == []
    assert (await call("book_size", symbol="BOLT", amount=500))["symbol"] == "BOLT"
    await call("book_decide", action="hold", symbol="ACME", reason="The recall is small.")
    assert "The recall is small." in json.dumps(await call("book_review", benchmark="WHOLE"))
    await call("book_transfer", direction="out", symbol="ZORB", quantity="1")
    await call("book_rename", old="ZORB", new="BOLT", ratio="3")
    positions = (await call("book_show"))["positions"]
    assert {position["symbol"]: position["quantity"] for position in positions} == {"ACME": 12, "BOLT": 3}
    assert "total_return" in await call("backtest", symbol="ACME", strategy="golden-cross", years=2)
    assert len((await call("backtest_search", symbol="ACME", tries=2))["trials"]) == 2
    assert sum((await call("optimize", watchlist="mine", method="equal"))["weights"].values()) == pytest.approx(1, 1e-3)


def test_a_failure_is_a_tool_error_that_says_why_and_the_server_goes_on(home):
    (home.parent / "outside.csv").write_text("Symbol,Quantity\nACME,1\n")
    failures = {
        "no listing NOSUCH": ("get_stock_snapshot", {"ticker": "NOSUCH"}),
        "max_results": ("scan_market_news", {"query": "ACME", "max_results": 0}),
        "No such digest": ("get_latest_digest", {}),
        "inside the workspace": ("book_import", {"file": "../outside.csv"}),
        "no run 'nope'": ("get_run", {"run": "nope"}),
    }

    async def conversation(client):
        for reason, (name, arguments) in failures.items():
            result = await client.call_tool(name, arguments)
            assert result.is_error
            assert reason in result.content[0].text
        return await client.call_tool("get_stock_snapshot", {"ticker": "BOLT"})

    assert talk(build_server(home), conversation).structured_content["name"] == "Bolt & Widget Company"


@pytest.mark.slow
def test_stdout_holds_only_the_protocol_and_closing_stdin_ends_the_server():
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
    calls = [("initialize", hello), ("tools/call", {"name": "explain_market_term", "arguments": {"query": "beta"}})]
    with subprocess.Popen(SERVER, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as server:
        for number, (method, params) in enumerate(calls):
            print(json.dumps({"jsonrpc": "2.0", "id": number, "method": method, "params": params}), file=server.stdin)
            print(json.dumps({"jsonrpc": "2.0", "method": "notifications/initialized"}), file=server.stdin, flush=True)
            reply = json.loads(server.stdout.readline())
            assert (reply["id"], "result" in reply) == (number, True)
        assert server.communicate(timeout=30)[0] == ""
    assert server.returncode == 0


def test_the_manual_lists_every_tool_and_marks_those_that_write():
    table = (
        (Path(__file__).parents[2] / "docs/mcp.md").read_text(encoding="utf-8").split("## Tools")[1].split("\n\n")[1]
    )
    marks = dict(re.findall(r"(?<!\[)`(\w+)`(\\\*)?", table))
    assert marks == {name: r"\*" * (each.tool == "writes") for name, each in all_operations().items() if each.tool}
