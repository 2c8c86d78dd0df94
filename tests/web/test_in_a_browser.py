"""A real server, driven by Chromium at a phone's width."""

import pytest

pytestmark = pytest.mark.browser


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


@pytest.fixture
def market(yahoo, duckduckgo):
    yahoo.etf("SPY")
    yahoo.stock("ACME", [*[100, 101] * 150, 90], name="Acme Robotics Inc.")
    yahoo.headline(
        "ACME", "Acme Robotics stock plunges after it recalls its robots", published="2026-02-26T11:00:00-05:00"
    )


def test_from_an_empty_folder_to_a_first_digest(market, push, page, home):
    page.get_by_label("Names or symbols").fill("Acme Robotics")
    page.get_by_role("button", name="Add", exact=True).click()
    page.get_by_role("button", name="Add these").click()
    page.get_by_label("On weekdays at").fill("06:45")
    page.get_by_role("button", name="Save the time").click()
    page.get_by_text("Saved.").wait_for()
    assert len(page.locator("[name=topic]").input_value()) == len("tickerbrief-") + 20
    page.get_by_label("Another service").check()
    page.get_by_label("Apprise URL").fill(push.url)
    page.get_by_role("button", name="Add and send a test").click()
    page.get_by_text("A test was sent to phone.").wait_for()
    assert fits(page)
    page.get_by_role("button", name="Scan now").click()
    page.get_by_role("link", name="Read the digest").click()
    page.get_by_role("link", name="Ask about this").first.click()
    assert page.get_by_label("Your question").input_value() == "Why did ACME move?"
    assert "45 6 * * mon-fri" in (home / "watchlists/mine.yaml").read_text()
    assert ("recalls its robots" in push.messages[-1]["message"], len(push.messages)) == (True, 2)


def test_a_conversation_by_keyboard(sample, page):
    page.goto("/ask")
    page.keyboard.type("Why did ACME fall?\n")
    page.get_by_text("fell 7.80% on Tue 31 Mar 2026").wait_for()
    page.get_by_label("Your next question").press_sequentially("What is its P/E?\n")
    page.get_by_text("P/E: 31.0").wait_for()
    assert (page.locator(".answer").count(), fits(page)) == (2, True)


def test_a_rule_is_checked_as_it_is_typed_and_saved_with_the_files_comments(sample, page, home):
    page.goto("/lists/list?name=core")
    page.get_by_role("link", name="Edit ACME").click()
    page.get_by_label("Rules").fill("change_1d <")
    page.locator(".trials .error").wait_for()
    page.get_by_label("Rules").fill("change_1d < -7")
    page.get_by_text("would have fired 1 time").wait_for()
    page.get_by_role("button", name="Save").dblclick()
    page.get_by_text("Saved.").wait_for()
    text = (home / "watchlists/core.yaml").read_text()
    assert (text.count("change_1d < -7"), "# skates" in text, fits(page)) == (1, True, True)


def test_an_import_is_previewed_before_it_is_recorded(sample, page, cli, tmp_path):
    (tmp_path / "broker.csv").write_text("Date,Action,Symbol,Quantity,Price\n2026-03-03,Buy,ZORB,2,200\n")
    page.goto("/book/import")
    page.locator("[name=file]").set_input_files(tmp_path / "broker.csv")
    page.get_by_role("button", name="Preview").click()
    record = page.get_by_role("button", name="Record this in the book")
    record.wait_for()
    assert cli("book", "log", "--json").json["entries"] == []
    record.click()
    page.get_by_role("link", name="See your holdings").click()
    page.get_by_role("cell", name="ZORB").wait_for()
    assert (len(cli("book", "log", "--json").json["entries"]), fits(page)) == (1, True)
