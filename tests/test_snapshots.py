"""All that a user sees of the demo, held by snapshots. After a change that is meant: pytest --snapshot-update."""

import asyncio
import json
import re
import shlex

import pytest
import typer.main
from mcp import Client
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from tickerbrief.bundled import BUNDLED
from tickerbrief.cli.main import app
from tickerbrief.mcp.server import build_server

# Commands that only read are run twice: for their text, then for their JSON.
READS = """
quote ACME
quote DOZE
quote NOSUCH
status
explain "is a P/E of 35 high?"
explain "the weather in spring"
check report.md --symbol ACME
"""
ASKS = """
ask "Why did ACME fall?"
ask "Compare the P/E of ACME and ZORB"
ask "What is a golden cross?"
ask "Should I buy BOLT?"
ask "What did my last digest say?"
"""
BOOK = """
book show
book deposit 20000 --date 2026-01-05
book buy ACME 50 --price 90 --date 2026-01-12 --fee 1
book buy MOOSE 20 --price 200 --date 2026-01-12
book sell ACME 10 --price 88
book dividend ACME 12.50
book log
book risk --years 2
book size BOLT --amount 2500
book decide pass ZORB --reason "Waiting for word on the export limits."
book review
book import broker.csv
book export
book sell BOLT 1 --price 100
book correct 2 --price 86.50
book void 5
book show
"""
STUDIES = """
backtest ACME --strategy golden-cross
backtest ACME --search 2
optimize sample --method inverse-volatility --cap 15%
notes add "Mind its debt." --symbol ACME
notes list
notes applicable ACME
research ACME "Is it expensive?" --committee
research WHOLE
discover industrials --no-send
notes remove 1
"""


class TextFile(SingleFileSnapshotExtension):
    _write_mode = WriteMode.TEXT
    file_extension = "txt"


@pytest.fixture
def held(snapshot, home):
    """Asserts that a text equals its snapshot, apart from what differs from one run or machine to the next."""

    def check(text, name):
        text = text.replace(str(home), "HOME")
        text = re.sub(r"\d{8}-\d{4}-[0-9a-f]{6}", "RUN", text)
        text = re.sub(r"made_from=\w+", "made_from=HASH", text)
        text = re.sub(r"\d+\.\d{9,}(?:e-\d+)?", lambda long: f"{round(float(long[0]), 9):.6g}", text)
        for shared in ("site.css", "site.js"):  # in every page
            text = text.replace((BUNDLED / "templates" / "site" / shared).read_text(encoding="utf-8"), shared)
        assert text == snapshot(name=name, extension_class=TextFile)

    return check


@pytest.fixture
def demo(cli, home, monkeypatch):
    """Makes the demo's workspace the home, and returns what `demo` printed."""
    monkeypatch.setenv("COLUMNS", "100")
    made = cli("demo")
    folder = home / "demo"
    (folder / "report.md").write_text("Acme closed at $84.12. It rose 3% on the day. Its future is bright.\n")
    (folder / "broker.csv").write_text("Date,Action,Symbol,Quantity,Price\n2026-03-03,Buy,ZORB,2,200\n,Note,,,\n")
    monkeypatch.setenv("TICKERBRIEF_HOME", str(folder))
    monkeypatch.chdir(folder)
    return made


def transcript(cli, commands, *endings):
    parts = []
    for command in commands.strip().splitlines():
        for ending in endings or [""]:
            outcome = cli(*shlex.split(f"{command} {ending}"))
            errors = "".join(f"! {line}\n" for line in outcome.err.splitlines())
            parts.append(f"$ {command} {ending}\n{outcome.out}{errors}[exit {outcome.status}]\n")
    return "\n".join(parts)


def hold_files(held, home, *paths):
    for path in paths:
        held((home / "reports" / "_demo" / path).read_text(encoding="utf-8"), path.replace("/", "-"))


def test_the_digest(demo, cli, held, home):
    held(demo.out, "terminal")
    digest = [f"sample/2026-03-31.{ending}" for ending in ("html", "md", "json", "csv")]
    pages = ["sample/index.html", "sample/table.html", "sample/tickers/ACME.html", "sample/runs/2026-03-31.html"]
    hold_files(held, home, *digest, *pages, "index.html", "scoreboard.html")


def test_the_messages(demo, cli, held, home, push, mail):
    config = home / "demo" / "config.ini"
    config.write_text(config.read_text() + f"[notify]\nphone = {push.url}\nemail = {mail.url}\n")
    (home / "demo" / "watchlists" / "sample.yaml").rename(home / "demo" / "watchlists" / "mine.yaml")
    cli("scan")
    held("\n".join(f"{message['title']}\n{message['message']}" for message in push.messages), "push")
    held(mail.html().replace("\r\n", "\n"), "email")


def test_commands_that_read(demo, cli, held):
    held(transcript(cli, READS, "", "--json"), "terminal")


def test_questions(demo, cli, held):
    held(transcript(cli, ASKS + "runs show last\nruns replay last", "", "--json"), "terminal")


def test_lists_and_runs(demo, cli, held):
    commands = """
watchlist add ideas ACME brk.b
watchlist import broker.csv --name ideas
watchlist remove ideas BRK-B
watchlist show ideas
watchlist show
runs list
runs list --json
runs show last
runs compare last last
runs compare last last --json
runs show nothing
scan ideas --no-send
"""
    held(transcript(cli, commands), "terminal")


def test_the_book(demo, cli, held, home):
    held(transcript(cli, BOOK), "terminal")
    hold_files(held, home, "book/holdings.html", "book/risk.html")


def test_studies(demo, cli, held, home):
    held(transcript(cli, STUDIES), "terminal")
    found = [f"discover/industrials/{name}" for name in ("decision.html", "decision.md", "trending_companies.json")]
    tested = ["backtest/ACME-golden-cross.html", "backtest/ACME-search.html"]
    hold_files(held, home, "research/ACME.html", *found, *tested, "optimize/sample-inverse-volatility.html")


def test_the_book_and_studies_as_json(demo, cli, held):
    held(transcript(cli, BOOK + STUDIES.lstrip(), "--json"), "terminal")


def test_the_help_of_every_command(cli, held, monkeypatch):
    def names(command, name=""):
        yield name
        for child, subcommand in getattr(command, "commands", {}).items():
            yield from names(subcommand, f"{name} {child}".strip())

    monkeypatch.setenv("COLUMNS", "100")
    held(transcript(cli, "\n".join(f"{name} --help" for name in names(typer.main.get_command(app)))), "terminal")


def test_the_schemas_of_the_mcp_tools(home, held):
    async def tools():
        async with Client(build_server(home)) as client:
            return (await client.list_tools()).tools

    def plain(schema, definitions):
        """With references filled in, and without what comes of a class's own name or docstring."""
        if isinstance(schema, list):
            return [plain(each, definitions) for each in schema]
        if not isinstance(schema, dict):
            return schema
        if "$ref" in schema:
            return plain(definitions[schema["$ref"].rpartition("/")[2]], definitions)
        named = {"$defs", "title", "description"} if "properties" in schema else {"$defs", "title"}
        kept = {key: value for key, value in schema.items() if key not in named or isinstance(value, dict)}
        return {key: plain(value, definitions) for key, value in kept.items() if key != "$defs"}

    lines = []
    for tool in sorted(asyncio.run(tools()), key=lambda tool: tool.name):
        schemas = (plain(each, each.get("$defs", {})) for each in (tool.input_schema, tool.output_schema))
        hints = tool.annotations.model_dump_json(exclude_none=True)
        lines += [tool.name, tool.description, hints, *(json.dumps(each, sort_keys=True) for each in schemas), ""]
    held("\n".join(lines), "schemas")
