import json
import re
from dataclasses import replace
from datetime import date
from urllib.parse import unquote, urlsplit

import numpy as np
import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from tests.render.digests import DAYS, SESSION, busy, digest, mover, published, signal, snapshot, story, ticker
from tickerbrief.domain.digest import Audit, Fund, Line, Position, TickerReport, TimelineEvent
from tickerbrief.domain.errors import InputError
from tickerbrief.domain.judgement import Rejection
from tickerbrief.domain.market import Gap
from tickerbrief.domain.news import Dropped
from tickerbrief.domain.scoreboard import LabelRecord, Outcome, Scoreboard, SourceRecord
from tickerbrief.render.charts import PriceDetail, line_chart
from tickerbrief.render.formats import as_json, for_folder
from tickerbrief.render.messages import email, push
from tickerbrief.render.pages import write_page
from tickerbrief.workspace.home import open_workspace

HOSTILE = (
    "zz <script>alert(1)</script><img src=x onerror=alert(1)> [a](javascript:alert(1)) ![b](https://evil.example/b)"
    ' **c** | d " onclick="e --> {{ 7*7 }} @everyone <!channel>\n# f'
)


def soup(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "lxml")


def contents(workspace):
    files = (path for path in workspace.reports.rglob("*") if path.is_file())
    return {path.relative_to(workspace.reports).as_posix(): path.read_text(encoding="utf-8") for path in files}


def holding(workspace, text):
    return [name for name, content in contents(workspace).items() if text in content]


def assert_links_work(workspace):
    pages = {path: soup(path) for path in workspace.reports.rglob("*.html")}
    ids = {path: {tag["id"] for tag in page.find_all(id=True)} for path, page in pages.items()}
    for path, page in pages.items():
        assert page.find_all(src=True) + page.find_all(rel="stylesheet") == []
        for link in (urlsplit(anchor["href"]) for anchor in page.find_all("a")):
            if not link.scheme:
                target = (path.parent / unquote(link.path)).resolve() if link.path else path
                assert target.is_file(), (path, link)
                assert not link.fragment or link.fragment in ids[target], (path, link)


def own_template(home):
    (home / "templates").mkdir(exist_ok=True)
    (home / "templates/own.html").write_text('{% extends "site/base.html" %}{% block content %}{{ a }}{% endblock %}')
    return "own.html"


def test_every_link_works_in_old_digests_too(workspace):
    odd = digest(mover("^GSPC"), ticker("M&M.NS"), ticker("CON"), session=date(2026, 2, 25), watchlist="my list #1")
    published(workspace, odd)
    page = published(workspace, replace(busy(), watchlist=odd.watchlist))
    assert page == workspace.reports / "my list #1/2026-02-26.html"
    assert {path.suffix for path in page.parent.glob("2026-02-26.*")} == {".html", ".md", ".json", ".csv"}
    for listing in (workspace.reports / "index.html", page.parent / "index.html"):
        assert [link["href"][-15:-5] for link in soup(listing).select("main a[href*='2026-']")] == [
            "2026-02-26",
            "2026-02-25",
        ]
    assert len(soup(page.with_stem("2026-02-25")).select("table a[href^='tickers/']")) == 3
    assert_links_work(workspace)


def test_cards_holdings_and_the_first_hundred_get_pages(workspace):
    unpriced = [TickerReport(f"T{n}", "", "unknown") for n in range(99)]
    issued = digest(*unpriced, ticker("HEAD"), ticker("REST"), mover("CARD"), ticker("HELD", held=True))
    issued = replace(issued, holdings=replace(busy().holdings, positions=(Position("AWAY", 1, 1, 100),)))
    published(workspace, issued, snapshots={symbol: snapshot(symbol) for symbol in ("HEAD", "CARD", "HELD", "AWAY")})
    assert {page.stem for page in workspace.reports.glob("core/tickers/*")} == {"HEAD", "CARD", "HELD", "AWAY"}


def test_a_tickers_page_charts_its_averages_levels_and_events(workspace):
    events = [TimelineEvent("ACME", date(2026, 1, 5), "filing", "10-K: annual report", "https://sec.example/2")]
    published(workspace, busy(), events)
    page = soup(workspace.reports / "core/tickers/ACME.html")
    assert page.figcaption.text == " Close, in USD 50-day average 200-day average Volume"
    assert page.select_one(".level-name").text == "Your level, $93.75"
    assert page.select_one(".mark title").text == "Mon 5 Jan: 10-K: annual report"
    assert page.find("a", href="https://sec.example/2")


def test_a_chart_puts_higher_values_higher_and_leaves_a_gap_open():
    chart = BeautifulSoup(line_chart(DAYS[:4], {"A": np.array([1, 3, np.nan, 2])}), "lxml")
    joined, alone = ([float(n) for n in part.split()] for part in chart.select_one(".line")["d"].split("M")[1:])
    assert (joined[::2], alone[0]) == ([0, 333.3], 1000)
    assert alone[1] == pytest.approx((joined[1] + joined[3]) / 2, abs=0.1)
    assert joined[3] < joined[1]
    assert next(float(label["y"]) for label in chart.select("text") if float(label.text) == 2) == alone[1]


@pytest.mark.parametrize("values", [[5.0], [5.0, 5.0], [0.0, 0.0], [np.nan, np.nan]])
def test_a_chart_of_next_to_nothing_is_still_drawn(values):
    chart = line_chart(
        DAYS[: len(values)], {"A": np.array(values)}, detail=PriceDetail({}, np.full(len(values), np.nan))
    )
    assert "<svg" in chart
    assert "nan" not in chart


def test_a_preview_leaves_the_issued_pages_alone(workspace):
    published(workspace, busy())
    before = contents(workspace)
    page = published(workspace, digest(mover("ACME", 20), ticker("NEW")), preview=True, beside_issued=True)
    after = contents(workspace)
    assert page.name == "preview.html"
    assert {name: after[name] for name in before} == before
    assert {"core/preview.md", "core/preview.json"} <= set(after)
    assert_links_work(workspace)


def test_unchanged_pages_are_not_rendered_again(workspace, home):
    def rewritten(issued):
        before = {path: path.stat().st_ino for path in workspace.reports.rglob("*.html")}
        published(workspace, issued)
        return sorted(path.name for path, inode in before.items() if path.stat().st_ino != inode)

    first = busy()
    published(workspace, first)
    acme, *rest = [replace(t, history=t.history and replace(t.history, cache_hit=True)) for t in first.tickers]
    again = replace(first, run="run-2", tickers=(acme, *rest))
    assert rewritten(again) == ["2026-02-26.html", "2026-02-26.html"]
    assert rewritten(replace(again, tickers=(replace(acme, note="New"), *rest)))[2:] == ["ACME.html"]
    own_template(home)
    assert {"COG.html", "glossary.html", "table.html"} <= set(rewritten(again))


def test_dropped_headlines_are_on_the_run_page_alone_and_rejected_text_nowhere(workspace):
    audit = Audit((Dropped("ACME", "Ten cheap stocks", "off topic"),), (Rejection("ACME", "It doubled", "a figure"),))
    published(workspace, busy(), audit=audit)
    assert holding(workspace, "Ten cheap stocks") == ["core/runs/2026-02-26.html"]
    assert holding(workspace, "It doubled") == []


def test_the_scoreboard_keeps_sources_apart_and_says_too_few(workspace):
    labels = (LabelRecord("Buy", 40, False, 1.5, 38, -0.25), LabelRecord("Sell", 2))
    sources = (SourceRecord("live", 42, 5, 21, False, 0.271, 0.6, 0.24, labels), SourceRecord("simulated", 3, 9, 1))
    outcome = Outcome("ACME", SESSION, "live", "jev-1", "Buy", 0.7, -3.0, None)
    published(workspace, busy(), scoreboard=Scoreboard(sources, (outcome,)))
    live, _, simulated = soup(workspace.reports / "scoreboard.html").text.partition("simulated")
    for expected in ("0.271", "0.240", "no better", "60%", "+1.50%", "−0.25 pts, of 38", "too few"):
        assert expected in live
    assert "too few" in simulated
    assert "Brier" not in simulated
    assert_links_work(workspace)


@pytest.mark.parametrize("was_private", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_a_public_folder_holds_nothing_of_the_readers(workspace, home, was_private):
    issued = busy()
    tripwire = signal("You watch for “a secret recall”.", "watch_for")
    acme = replace(issued.tickers[0], signals=(tripwire, *issued.tickers[0].signals), fund=Fund((), "", "Your AWAY."))
    issued = replace(issued, tickers=(acme, *issued.tickers[1:]))
    events = [TimelineEvent("ACME", SESSION, "watch_for", tripwire.text, private=True)]
    secrets = ("anvils", "93.75", "secret recall", "43,517", "43517", "our holdings", "AWAY", ">held<", '"held":true')
    if was_private:
        published(workspace, replace(issued, watchlist="other", session=date(2026, 2, 25)), events)
        write_page(workspace.output, "book/risk.html", own_template(home), title="Risk", a="43,517")
        assert all(holding(workspace, secret) for secret in secrets)

    (home / "config.ini").write_text("[report]\npublic = true\n")
    with open_workspace(home) as public:
        page = published(public, issued, events)
        assert write_page(public.output, "book/size.html", own_template(home), title="Size", a="43,517").exists()
        assert (
            page.with_suffix(".json").read_text(encoding="utf-8") == as_json(for_folder(public.output, issued)) + "\n"
        )
        assert "93.75" in push(public.output, [issued], 2000).body
    assert {secret: holding(workspace, secret) for secret in secrets} == {secret: [] for secret in secrets}
    assert "A tripwire was set off." in soup(page).text
    assert_links_work(workspace)


def test_a_preview_is_not_listed_until_its_session_is_issued(workspace):
    def listed():
        pages = (workspace.reports / "index.html", workspace.reports / "core/index.html")
        return [[link["href"][-15:-5] for link in soup(page).select("main a[href*='2026-']")] for page in pages]

    published(workspace, digest(ticker("COG")), preview=True)
    assert listed() == [[], []]
    published(workspace, digest(ticker("COG"), session=date(2026, 2, 25)))
    assert listed() == [["2026-02-25"]] * 2
    assert_links_work(workspace)
    published(workspace, digest(ticker("COG")))
    assert listed() == [["2026-02-26", "2026-02-25"]] * 2


def test_a_preview_spares_an_issued_page_whose_run_is_gone(workspace):
    issued = published(workspace, busy()).read_bytes()
    assert published(workspace, digest(ticker("COG")), preview=True).name == "preview.html"
    assert (workspace.reports / "core/2026-02-26.html").read_bytes() == issued


def test_an_earlier_session_turns_no_page_back(workspace):
    published(workspace, busy())
    before = contents(workspace)
    published(workspace, digest(ticker("ACME", 55.5), ticker("OLD"), session=date(2026, 2, 20)))
    after = contents(workspace)
    assert {name for name in before if after[name] != before[name]} == {
        "index.html",
        "core/index.html",
        "core/2026-02-26.html",
    }
    assert soup(workspace.reports / "core/2026-02-26.html").find(rel="prev")["href"] == "2026-02-20.html"
    assert soup(workspace.reports / "core/2026-02-26.html").h1.text == busy().subject
    assert "core/tickers/OLD.html" in after
    assert soup(workspace.reports / "core/latest.html").a["href"] == "2026-02-26.html"
    assert_links_work(workspace)


def test_text_stays_text_everywhere(workspace):
    bad_link = "javascript:alert(1)"
    acme = mover(
        "ACME",
        name=HOSTILE,
        note=HOSTILE,
        summary=HOSTILE,
        signals=(signal(HOSTILE, "watch_for", url=bad_link),),
        stories=(story(HOSTILE, url=bad_link, publisher=HOSTILE),),
    )
    line = (Line("ACME", HOSTILE, bad_link),)
    issued = digest(acme, name=HOSTILE, subject=HOSTILE, also_new=line, gaps=(Gap("ACME", "yahoo", HOSTILE),))
    events = [TimelineEvent("ACME", SESSION, "event", HOSTILE, bad_link)]
    page = published(workspace, issued, events, audit=Audit((Dropped("ACME", HOSTILE, "old"),)))

    markdown = MarkdownIt("commonmark").enable("table").render(page.with_suffix(".md").read_text(encoding="utf-8"))
    documents = [soup(path) for path in workspace.reports.rglob("*.html")]
    documents += [BeautifulSoup(text, "lxml") for text in (markdown, email(workspace.output, [issued]).body)]
    assert sum("<img src=x" in document.text for document in documents) == 8
    for document in documents:
        assert not document.select("img, [onclick], [onerror], a[href*=javascript], a[href*=evil]")
        assert not [script for script in document.select("script:not([type])") if "alert" in script.text]
        assert not [data for data in document.select("script[type]") if "<" in data.text]
        assert len(document.select("h1")) == 1
    message = push(workspace.output, [issued], 5000)
    assert not re.search(r"@everyone|<!|<img|\]\(|://|\*\*", message.title + message.body)
    assert json.loads(page.with_suffix(".json").read_text(encoding="utf-8"))["name"] == HOSTILE


def test_another_features_page_is_listed_in_the_index(workspace, home):
    published(workspace, busy())
    for path in ("backtest/ACME.html", "core/extra.html"):
        write_page(workspace.output, path, own_template(home), title=f"A & {path}", a="Result")
        assert soup(workspace.reports / "index.html").find("a", href=path).text == f"A & {path}"
    assert_links_work(workspace)


def test_a_site_within_the_folder_is_left_alone(workspace, home):
    (home / "config.ini").write_text("[report]\nfolder = reports/_demo\n")
    with open_workspace(home) as demo:
        published(demo, digest(ticker("COG"), watchlist="sample"))
        before = contents(demo)
    (home / "config.ini").write_text("[report]\npublic = true\n")
    with open_workspace(home) as public:
        published(public, digest(ticker("COG")))
    assert contents(demo) == before
    assert not (workspace.reports / "sample").exists()


def test_nothing_is_written_outside_the_folder(workspace, home):
    with pytest.raises(InputError, match="outside the report folder"):
        write_page(workspace.output, "../escaped.html", own_template(home), title="No", a="")
    assert not (home / "escaped.html").exists()
