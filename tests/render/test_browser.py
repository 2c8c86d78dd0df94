"""The report folder as Chromium shows it from file://."""

import shutil
from dataclasses import replace
from datetime import date

import pytest

from tests.render.digests import busy, digest, published, ticker
from tickerbrief.domain.digest import Line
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
    figures = page.locator("[data-symbol=ACME] button[value]:visible").all()
    assert len(figures) >= 8
    for figure in figures:
        figure.press("Enter")
        assert "Source" in page.get_by_role("dialog").inner_text()
        page.keyboard.press("Escape")
        assert figure.evaluate("figure => figure === document.activeElement")


def test_no_page_is_wider_than_a_phone(visit, workspace):
    pages = [path for path in workspace.reports.rglob("*.html") if path.name != "latest.html"]  # which only redirects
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


def test_a_symbol_comes_first_in_the_filter_and_no_match_is_said(visit, workspace):
    published(workspace, digest(ticker("VAST"), ticker("NV", name="Nova Vision"), ticker("V", name="Visa")))
    page = visit("core/table.html")
    page.get_by_role("searchbox").fill("v")
    assert symbols(page) == ["V", "VAST", "NV"]
    page.get_by_role("searchbox").fill("zzz")
    assert page.get_by_role("status").inner_text() == "Nothing matches “zzz”."


def test_the_filter_and_the_sort_hold_after_back(visit):
    page = visit("core/table.html")
    page.get_by_role("searchbox").fill("acme, bolt")
    page.get_by_role("button", name="Close", exact=True).click()
    page.get_by_role("link", name="Archive").click()
    page.go_back()
    assert symbols(page) == ["BOLT", "ACME"]


def test_the_archive_is_searched_by_symbol_date_and_story(visit, workspace):
    news = (Line("GE", "“A change of turbines” (Wire)"),)
    published(workspace, digest(ticker("GE"), session=date(2026, 2, 20), subject="Nothing changed", also_new=news))
    published(workspace, digest(ticker("GE"), session=date(2026, 2, 23), subject="A change"))
    page = visit("core/index.html")
    for query, days in {"GE": ["20"], "ACME": ["26"], "2026-02-23": ["23"], "turbine": ["20"], "zzz": []}.items():
        page.get_by_role("searchbox").fill(query)
        assert [time.get_attribute("datetime")[-2:] for time in page.locator("time:visible").all()] == days, query


def test_a_digest_leads_to_its_neighbours_and_the_latest(visit, workspace):
    for day in (20, 23):
        published(workspace, digest(ticker("GE"), session=date(2026, 2, day)))
    page = visit("core/2026-02-20.html")
    page.locator("[rel=next]").click()
    assert page.locator("[rel=prev]").get_attribute("href") == "2026-02-20.html"
    page.get_by_role("link", name="Latest").first.click()
    page.wait_for_url("**/2026-02-26.html")


def test_the_glossary_puts_the_term_itself_first(visit):
    page = visit("glossary.html")
    for query, term in {
        "rsi": "RSI",
        "52 week": "52-week",
        "8k": "8-K",
        "normal day": "Normal day",
        "jev": "Jev",
    }.items():
        page.get_by_role("searchbox").fill(query)
        assert term in page.locator("dt:visible").first.inner_text(), query


def test_a_footnote_leads_back_and_selecting_text_leaves_the_dialog_open(visit):
    page = visit("core/2026-02-26.html")
    assert page.evaluate("[...document.querySelectorAll('.back')].every((link) => document.querySelector(link.hash))")
    page.locator(".card").get_by_role("button", name="−7.80%").click()
    box = page.locator("dialog p").bounding_box()
    page.mouse.move(box["x"] + 2, box["y"] + 5)
    page.mouse.down()
    page.mouse.move(2, 2)
    page.mouse.up()
    assert page.get_by_role("dialog").is_visible()
    page.mouse.click(2, 2)
    assert not page.get_by_role("dialog").is_visible()


def test_on_a_phone_the_glossary_is_in_the_nav_and_a_chart_has_ranges(visit):
    page = visit("core/tickers/ACME.html")
    assert page.locator("nav").get_by_role("link", name="Glossary").is_visible()
    year = page.locator(".chart:visible").inner_html()
    page.get_by_label("1 month").check()
    assert (page.locator(".chart:visible").count(), page.locator(".chart:visible").inner_html() != year) == (1, True)
