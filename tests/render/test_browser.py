"""The report folder as Chromium shows it from file://."""

import shutil
from dataclasses import replace

import pytest

from tests.render.digests import busy, digest, published, ticker
from tickerbrief.domain.market import Fact
from tickerbrief.render.messages import email

pytestmark = pytest.mark.browser

OFFLINE = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
           "--disable-component-update", "--disable-sync"]  # fmt: skip


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    if not (chromium := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.fail("chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE)


@pytest.fixture
def visit(browser, workspace):
    """Opens a page of the folder on a phone, and checks that no script failed and nothing was fetched."""
    issued = busy()
    issued = replace(issued, tickers=(replace(issued.tickers[0], note="x" * 300), *issued.tickers[1:]))
    published(workspace, issued)
    (workspace.reports / "email.html").write_text(email(workspace.output, [issued]).body, encoding="utf-8")
    page, faults = browser.new_page(viewport={"width": 360, "height": 740}, has_touch=True), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda request: request.url.startswith("file:") or faults.append(request.url))

    def open_page(path):
        page.goto((workspace.reports / path).as_uri())
        return page

    yield open_page
    page.close()
    assert faults == []


def symbols(page):
    return [row.get_attribute("data-symbol") for row in page.locator("#tickers tbody tr:visible").all()]


def test_a_column_sorts_by_value_and_what_is_missing_stays_last(visit):
    page = visit("core/table.html")
    close = page.get_by_role("button", name="Close", exact=True)
    close.click()
    assert symbols(page) == ["BOLT", "ACME", "COG", "LOST"]
    page.keyboard.press("Enter")
    assert symbols(page) == ["COG", "ACME", "BOLT", "LOST"]
    page.get_by_role("button", name="Day", exact=True).click()
    assert symbols(page) == ["BOLT", "COG", "ACME", "LOST"]
    assert page.locator("[aria-sort]").count() == 1


@pytest.mark.parametrize(("heading", "metric"), [("Market cap", "market_cap"), ("Close", "close")])
def test_amounts_sort_within_their_own_currency(visit, workspace, heading, metric):
    def listed(symbol, amount, currency):
        made = ticker(symbol, currency=currency)
        return replace(made, facts={**made.facts, metric: Fact(amount, currency, "yahoo", made.session)})

    tickers = listed("YEN", 49e12, "JPY"), listed("SMALL", 3e11, "USD"), listed("BIG", 4.5e12, "USD")
    published(workspace, digest(*tickers))
    page = visit("core/table.html")
    page.get_by_role("button", name=heading, exact=True).click()
    assert symbols(page) == ["BIG", "SMALL", "YEN"]
    assert page.locator(".new-currency").get_attribute("data-symbol") == "YEN"
    page.keyboard.press("Enter")
    assert symbols(page) == ["SMALL", "BIG", "YEN"]


def test_the_filter_narrows_the_table_and_the_heat_map(visit):
    page = visit("core/table.html")
    page.get_by_role("searchbox").fill("bolt w")
    assert symbols(page) == ["BOLT"]
    assert page.locator(".heat > :visible b").all_inner_texts() == ["BOLT"]
    page.get_by_role("searchbox").fill("cog, acme")
    assert symbols(page) == ["ACME", "COG"]


def test_a_figure_opens_its_formula_inputs_source_and_time_by_tap(visit):
    page = visit("core/2026-02-26.html")
    page.locator(".card").get_by_role("button", name="−7.80%").tap()
    text = page.get_by_role("dialog").inner_text()
    for expected in ("ACME · 1-day change: −7.80%", "the session before", "$100.00", "Yahoo Finance", "12:00 UTC"):
        assert expected in text


@pytest.mark.parametrize("path", ["core/2026-02-26.html", "core/table.html", "core/tickers/ACME.html"])
def test_every_figure_opens_by_keyboard(visit, path):
    page = visit(path)
    figures = page.locator("[data-symbol=ACME] button[value]").all()
    assert len(figures) >= 8
    for figure in figures:
        figure.press("Enter")
        assert "Source" in page.get_by_role("dialog").inner_text()
        page.keyboard.press("Escape")
        assert figure.evaluate("figure => figure === document.activeElement")


def test_no_page_is_wider_than_a_phone(visit, workspace):
    pages = list(workspace.reports.rglob("*.html"))
    assert len(pages) >= 10
    assert {
        path.name: width
        for path in pages
        if (width := visit(path).evaluate("document.documentElement.scrollWidth")) > 360
    } == {}


def test_a_dark_screen_gets_a_dark_page_and_paper_a_light_one(visit):
    page = visit("core/2026-02-26.html")
    page.emulate_media(color_scheme="dark")
    assert page.evaluate("getComputedStyle(document.body).color") == "rgb(232, 231, 227)"
    page.emulate_media(media="print")
    assert page.evaluate("getComputedStyle(document.body).color") == "rgb(28, 31, 36)"
