"""`[report] public = true`, end to end."""

import json
import re
import shutil
from types import SimpleNamespace

import pytest

from tests.render.test_site import assert_links_work

pytestmark = pytest.mark.slow  # each scans several mornings

PUBLIC = "[report]\npublic = true\n"
# One for each private input, and for each thing that code derives from one.
MARKERS = {
    "a ticker's note": "zqnote",
    "a ticker's tripwire": "zqwire",
    "a list's tripwire": "a recall",
    "a tripwire that an event names": "(your tripwire)",
    "a rule's level": "97.531",
    "a rule's metric": "debt_to_equity is not known",
    "a holding that is not listed": "ZQHELD",
    "a holding's size": "7319",
    "a holding's tag": ">held<",
    "the book's performance": "Money-weighted",
    "the book's exposure": "By company",
    "a note of method": "zqmethod",
    "a question": "zqquestion",
    "a backtest's rule": "86.421",
}
NEVER_WRITTEN = ("zqreason", "zqalias")


def files(folder):
    found = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8") for path in found}


def markers_in(texts):
    return {name for name, marker in MARKERS.items() if any(marker in key + text for key, text in texts.items())}


def succeeds(cli, *arguments):
    outcome = cli(*arguments)
    assert outcome.status == 0, outcome.err
    return outcome


@pytest.fixture
def use_everything(reader, stock, yahoo, ollama, entailment, cli):
    stock("BIG", 80, 80.2, 80.1, name="Bigcorp Inc.")
    stock("HELD", 90, 90.2, 90.1, name="Heldcorp Inc.")
    for symbol in ("NEWS", "WIRE", "RULE", "ZQHELD"):
        stock(symbol, 96.9 if symbol == "RULE" else 100.5, 100.2, 100.1, name=f"{symbol.title()}corp Inc.")
    yahoo.headline("NEWS", "Newscorp names Jo Doe as CEO", publisher="One")
    yahoo.headline("NEWS", "Newscorp CEO steps down, Jo Doe named successor", publisher="Two")
    yahoo.headline("WIRE", "Wirecorp recalls its kettles")
    entailment.entails("recalls", "recall")
    entailment.entails("CEO", "CEO")
    ollama.say(lambda body: "Mind the zqmethod." if "zqmethod" in str(body) else "It is a company.")

    def use():
        reader.follow(
            "BIG",
            {"symbol": "HELD", "note": "zqnote", "aliases": ["zqalias"]},
            {"symbol": "NEWS", "watch_for": ["a change of CEO"]},
            {"symbol": "WIRE", "watch_for": ["zqwire or a recall"]},
            {"symbol": "RULE", "rules": ["close < 97.531", "debt_to_equity > 3"]},
            watch_for=["a recall"],
        )
        for symbol in ("HELD", "ZQHELD"):
            succeeds(cli, "book", "buy", symbol, 7319, "--price", 100, "--date", "2026-02-02")
        succeeds(cli, "notes", "add", "Mind the zqmethod.")
        printed = succeeds(cli, "scan", "--json").out
        succeeds(cli, "scan", "--no-send")
        succeeds(cli, "book", "decide", "hold", "HELD", "--reason", "zqreason")
        for report in ("risk", "performance", "exposure"):
            succeeds(cli, "book", report)
        succeeds(cli, "research", "BIG", "Is zqquestion dear?")
        succeeds(cli, "research", "HELD")
        succeeds(cli, "backtest", "BIG", "--enter", "close < 86.421", "--exit", "close > 100", "--years", 1)
        succeeds(cli, "backtest", "BIG", "--strategy", "golden-cross", "--years", 1)
        succeeds(cli, "backtest", "BIG", "--search", 1, "--years", 1)
        succeeds(cli, "optimize", "core", "--method", "equal", "--years", 1)
        ollama.chats.clear()
        succeeds(cli, "discover", "technology", "--no-send", "--include-followed")
        return printed

    return use


def assert_is_public_and_whole(home):
    published = files(home / "reports")
    # A discovery may name any listed company, held or not.
    assert markers_in({name: text for name, text in published.items() if "discover" not in name}) == set()
    assert markers_in(published) <= {"a holding that is not listed"}
    assert not [name for name, text in published.items() if any(marker in text for marker in NEVER_WRITTEN)]
    pages = {"backtest/BIG-golden-cross.html", "backtest/BIG-search.html", "optimize/core-equal.html"}
    assert pages | {"discover/technology/research_report.json", "core/tickers/BIG.html"} <= set(published)
    first = json.loads(published["core/2026-02-26.json"])
    assert first["attention"] == ["WIRE", "RULE", "NEWS", "BIG", "HELD"]
    assert "NEWS change of CEO" in first["subject"]
    assert 'href="tickers/BIG.html"' in published["core/2026-02-26.html"]
    assert "core/2026-02-26.html" in published["index.html"]
    assert_links_work(SimpleNamespace(reports=home / "reports"))


def test_a_folder_public_from_the_start_holds_no_private_input(reader, use_everything, home, cli, ollama):
    reader.configure(PUBLIC)
    printed = use_everything()
    assert_is_public_and_whole(home)
    assert ollama.prompts
    assert not [prompt for prompt in ollama.prompts if "zq" in prompt.replace("ZQ", "").replace("Zq", "")]
    assert printed == reader.report("2026-02-26.json")
    run = json.loads(printed)["run"]
    assert cli("runs", "replay", run, "--json").out == printed
    assert cli("runs", "replay", run).out == reader.report("2026-02-26.md")
    assert "97.531" in reader.push.messages[0]["message"]


def test_a_folder_made_public_later_is_rebuilt_and_its_pages_are_kept(reader, use_everything, home):
    use_everything()
    before = files(home / "reports")
    assert markers_in(before) == set(MARKERS)
    (home / "reports/about.html").write_text("The reader's own page.")
    reader.configure(PUBLIC)
    reader.scan(on="2026-02-28")
    assert_is_public_and_whole(home)
    assert (home / "reports/about.html").exists()
    report = json.loads((home / "reports/discover/technology/research_report.json").read_bytes())
    assert {company["narrative"] for company in report["companies"]} == {None}
    kept = files(home / "data/private")
    assert markers_in(kept) == set(MARKERS)
    assert set(before) <= {*kept, *files(home / "reports")}
    assert kept["core/2026-02-26.html"] == before["core/2026-02-26.html"]
    assert_links_work(SimpleNamespace(reports=home / "data/private"))


@pytest.mark.parametrize("news", ["all", "down", "rationed"])
def test_holdings_change_no_byte_of_a_public_folder(reader, stock, yahoo, duckduckgo, cli, home, news):
    def published_with(held):
        for folder in ("data", "reports"):
            shutil.rmtree(home / folder, ignore_errors=True)
        reader.configure(budget)
        reader.wake("2026-02-27")
        for symbol in held:
            succeeds(cli, "book", "buy", symbol, 5, "--price", 100, "--date", "2026-02-02")
        reader.scan()
        reader.configure(budget + PUBLIC)
        reader.scan(on="2026-02-28")
        texts = files(home / "reports")
        return {name: re.sub(r"-0700-\w{6}|made_from=\w+", "", text) for name, text in texts.items()}

    budget = "[scan]\nnews_budget = 3\n" * (news == "rationed")
    closes = {"BIG": 80, "SMALL": 90, "CALM": 100.5, "STILL": 100.4, "AWAY": 100.3}
    for symbol, close in closes.items():
        stock(symbol, close, close + 0.1, name=f"{symbol.title()}corp Inc.")
        yahoo.headline(symbol, f"{symbol.title()}corp reports quarterly results")
    if news == "down":
        yahoo.fail("news")
        duckduckgo.status = 403
    reader.follow("BIG", "SMALL", "CALM", "STILL")
    assert published_with(["SMALL", "STILL", "AWAY"]) == published_with(["BIG", "CALM"])


def test_a_discovery_that_left_out_holdings_is_not_published_later(reader, stock, cli, home):
    for symbol in ("ACME", "BOLT", "ZQHELD"):
        stock(symbol, 100.5, 100.2, name=f"{symbol.title()}corp Inc.")
    reader.follow("ACME")
    succeeds(cli, "book", "buy", "ZQHELD", 1, "--price", 100, "--date", "2026-02-02")
    succeeds(cli, "discover", "technology", "--no-send")
    reader.configure(PUBLIC)
    reader.scan()
    assert [name for name in files(home / "reports") if "discover" in name] == []
    assert "ZQHELD" in files(home / "data/private")["discover/technology/decision.html"]


def test_a_weekly_edition_sends_the_books_week_and_does_not_publish_it(reader, stock, cli, home):
    stock("ACME", 100.5)
    stock("ZQHELD", 110)
    reader.configure(PUBLIC)
    reader.follow("ACME", edition="weekly")
    succeeds(cli, "book", "buy", "ZQHELD", 7319, "--price", 100, "--date", "2026-02-02")
    assert reader.scan()["book_week"] == []
    assert "Your book's week: +" in reader.push.messages[0]["message"]
    assert not [name for name, text in files(home / "reports").items() if "to Thu 26 Feb, against" in text]
    assert markers_in(files(home / "reports")) == set()


def test_with_nothing_private_the_public_digest_is_the_whole_digest(reader, stock, yahoo, ollama, entailment):
    entailment.entails()
    stock("ACME", 90, name="Acme Robotics Inc.")
    stock("BOLT", 100.5)
    yahoo.headline("ACME", "Acme Robotics recalls its warehouse robots")
    ollama.say("Acme Robotics is recalling warehouse robots.")
    reader.follow("ACME", "BOLT")
    private = reader.scan()
    reader.configure(PUBLIC)
    public = reader.scan("--no-send")
    assert private["ACME"]["summary"]
    assert public | {"run": ""} == private | {"run": ""}


def test_a_digest_whose_run_was_pruned_stays_private(reader, stock, home, caplog):
    stock("ACME", 90, *[90.2, 90.1] * 9)
    keep = "[cache]\nkeep_runs_days = 10\n"
    reader.configure(keep)
    reader.follow({"symbol": "ACME", "note": "zqnote"})
    for day in ("2026-02-27", "2026-03-17"):
        reader.scan(on=day)
    reader.configure(keep + PUBLIC)
    reader.scan(on="2026-03-18")
    assert sorted(page.stem for page in home.glob("reports/core/2026-*.html")) == ["2026-03-16", "2026-03-17"]
    assert "zqnote" in (home / "data/private/core/2026-02-26.html").read_text(encoding="utf-8")
    assert "core/2026-02-26.html has no kept run" in caplog.text
    assert markers_in(files(home / "reports")) == set()
    assert_links_work(SimpleNamespace(reports=home / "reports"))


def test_any_command_that_writes_a_page_clears_the_folder_and_the_next_scan_refills_it(reader, stock, home, cli):
    stock("ACME", 90, 90.2, 90.1)
    reader.follow({"symbol": "ACME", "note": "zqnote"})
    reader.scan()
    reader.scan("--no-send", on="2026-02-28")
    reader.configure(PUBLIC)
    own = f"research/ACME-{succeeds(cli, 'research', 'ACME', '--json').json['run']}.html"
    assert set(files(home / "reports")) == {".tickerbrief", "index.html", "research/ACME.html", own}
    reader.scan(on="2026-03-03")
    assert "A preview" in reader.report("2026-02-27.html")
    assert re.findall(r'href="(2026-\d\d-\d\d)', reader.report("index.html")) == ["2026-03-02", "2026-02-26"]
