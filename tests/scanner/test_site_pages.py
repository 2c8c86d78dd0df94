"""The report folder after real scans and studies."""

import json
import re

from bs4 import BeautifulSoup

from tickerbrief.domain.clock import SAMPLE_NOW


def explanations(path):
    """Each button's text, with the rows that it opens."""
    page = BeautifulSoup(path.read_text(encoding="utf-8"), "lxml")
    data = json.loads(page.find(id="provenance").text)
    return page, {
        button.text: dict(data["rows"][at] for at in data["figures"][int(button["value"])])
        for button in page.select("button[value]")
    }


def test_every_figure_in_a_table_opens_its_formula_and_source(cli, home, monkeypatch):
    monkeypatch.setenv("TICKERBRIEF_NOW", SAMPLE_NOW.isoformat())
    (home / "config.ini").write_text("[scan]\nsource = sample\n")
    (home / "watchlists/core.yaml").write_text("benchmark: WHOLE\ntickers: [ACME, BOLT]\n")
    for command in (
        "book buy ACME 5 --price 90 --date 2026-01-12",
        "book buy BOLT 5 --price 120 --date 2026-01-12",
        "scan",
        "book risk",
        "research ACME --committee",
        "discover industrials --no-send",
        "backtest ACME --strategy golden-cross --years 2",
        "optimize core --method equal --years 2",
    ):
        assert cli(*command.split()).status == 0
    reports = home / "reports"
    studies = [
        page
        for folder in ("book", "research", "discover", "backtest", "optimize")
        for page in (reports / folder).rglob("*.html")
    ]
    assert len(studies) == 9
    for path in (reports / "core/2026-03-31.html", *studies):
        page, found = explanations(path)
        bare = [
            cell.text for cell in page.select("td.num, td[data-v]") if re.search(r"\d", cell.text) and not cell.button
        ]
        assert (path.name, bare) == (path.name, [])
        assert all(rows["Source"] for rows in found.values())
    how = explanations(reports / "core/2026-03-31.html")[1]["How?"]
    change, beta, part = (
        float(re.sub(r"[^\d.]", "", how[name]))
        for name in ("The market's change", "Beta to the market", "The market's part")
    )
    assert abs(change * beta - part) < 0.02


def test_each_that_needs_a_look_has_a_page_which_says_when_it_is_no_longer_updated(reader, stock, monkeypatch):
    monkeypatch.setattr("tickerbrief.render.ticker_pages._FIRST_TICKERS", 0)
    symbols = [f"S{letter}" for letter in "ABCDEFGHIJ"]
    for symbol in symbols:
        stock(symbol, 90, 90.1)
    reader.follow(*symbols)
    reader.scan()
    assert not any("no longer updated" in reader.report(f"tickers/{symbol}.html") for symbol in symbols)
    reader.scan(on="2026-02-28")
    assert all("no longer updated" in reader.report(f"tickers/{symbol}.html") for symbol in symbols)


def test_a_deleted_list_leaves_the_front_page_and_keeps_its_archive(reader, stock, home):
    stock("ACME", 100.5, 100.4)
    for name in ("core", "gone"):
        reader.follow("ACME", list_id=name)
        reader.scan(name)
    (home / "watchlists/gone.yaml").unlink()
    reader.scan(on="2026-02-28")
    index = (home / "reports/index.html").read_text(encoding="utf-8")
    assert re.findall(r'href="(gone/[^"]+)', index) == ["gone/index.html"]


def test_an_email_says_where_the_full_digest_is(reader, stock, mail, home):
    stock("ACME", 90)
    reader.configure(f"email = {mail.url}\n")
    reader.follow("ACME")
    reader.scan()
    assert "core/2026-02-26.html" in mail.messages[0].get_body(("html",)).get_content()
