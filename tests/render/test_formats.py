import csv
import io
import json
import re
from dataclasses import replace
from datetime import date

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from tests.render.digests import SESSION, busy, digest, mover, published, signal, story, ticker, why
from tickerbrief.domain.digest import Line, Unchecked
from tickerbrief.domain.judgement import Stance
from tickerbrief.domain.news import Filing
from tickerbrief.domain.scoreboard import SourceRecord
from tickerbrief.render.formats import as_csv, as_json, as_markdown
from tickerbrief.render.messages import email


def site_page(workspace, issued):
    return published(workspace, issued).read_text(encoding="utf-8")


def markdown_page(workspace, issued):
    return MarkdownIt("commonmark").enable("table").render(as_markdown(workspace.output, issued))


def email_page(workspace, issued):
    return email(workspace.output, [issued]).body


@pytest.fixture(params=[site_page, markdown_page, email_page])
def page(request, workspace):
    """Renders a digest in each of its long forms."""
    return lambda issued: BeautifulSoup(request.param(workspace, issued), "lxml")


def test_the_parts_come_in_order(page):
    headings = [
        heading.text.rstrip("?[0123456789]") for heading in page(busy()).select("h1, h2") if heading.text != "Terms"
    ]
    assert headings == [
        "1 of 4 need a look",
        "Needs a look",
        "Coming up",
        "Holdings",
        "The market",
        "Also new",
        "Every ticker",
        "Jev stances: a classification, not advice",
        "Gaps",
    ]


def test_a_card_tells_the_move_the_note_the_reason_and_whose_summary_it_is(page):
    text = page(busy()).text
    for expected in (
        "$92.20",
        "−7.80%",
        "Your rule close < 93.75 is met.",
        "Mostly its own",
        "Bought for the anvils.",
        "Acme cuts its forecast",
        "Daily Ledger · Fri 27 Feb · results · 3 sources · negative tone",
        "8-K: results",
        "A model's summary of the headlines",
    ):
        assert expected in text
    assert "Acme opens a plant" not in text


def test_a_story_that_is_not_the_reason_does_not_fill_up_a_card(page):
    text = page(digest(mover("ACME", stories=(story("Told", new=False), story("Fresh"))))).text
    assert "Fresh" not in text
    assert "Told" not in text


def test_what_was_told_before_is_not_news(page):
    filing = Filing("10-K", (), "https://sec.example/2", "2", SESSION, False, "10-K: annual report")
    signals = (signal("Fell 9%."), signal("An old high.", "high_52w", new=False))
    told = mover("ACME", signals=signals, filings=(filing,), stories=(story("Old", new=False),), why=why("Old"))
    text = page(digest(told)).text
    assert "An old high" not in text
    assert "annual report" not in text
    assert "seen before" in text


@pytest.mark.parametrize(
    ("news", "said"),
    [("checked", "No reported reason"), ("unavailable", "News unavailable"), ("not_checked", "News not checked")],
)
def test_no_reason_and_unavailable_news_differ(page, news, said):
    text = page(digest(mover("ACME", news=news))).text
    assert re.findall("No reported reason|News unavailable|News not checked", text) == [said]


def test_insider_filings_take_one_line(page):
    filings = tuple(Filing("4", (), f"https://sec.example/{n}", str(n), SESSION, text="Form 4: x") for n in range(3))
    links = page(digest(mover("ACME", filings=filings))).select("a[href*='sec.example']")
    assert [link.text for link in links] == ["3 insider transaction reports (Form 4)"]


def test_the_story_behind_an_event_is_on_its_card(page):
    stories = (story("First"), story("Second"), story("The chief goes", url="https://news.example/chief"))
    event = signal("Change of CEO.", "event", url="https://news.example/chief")
    links = page(digest(mover("ACME", signals=(event,), stories=stories))).select("a[href*='news.example']")
    assert [link.text for link in links] == ["The chief goes"]


def test_beyond_five_cards_each_gets_a_line(page):
    text = page(digest(*(mover(f"T{n}", -8 - n, note=f"note{n}") for n in range(7)))).text
    assert re.findall(r"note(\d)", text) == list("01234")
    assert "T6 Moved 14%" in text


def test_a_missed_days_signal_says_its_day(page):
    earlier = signal("Fell 9%.", day=date(2026, 2, 24))
    assert "Tue 24 Feb: Fell 9%." in page(digest(mover("ACME", signals=(earlier,)))).text


def test_a_card_about_an_earlier_move_dates_the_change_beside_its_price(page):
    acme = busy().tickers[0]
    earlier = replace(acme, move=replace(acme.move, day=date(2026, 2, 24)))
    assert "on Thu 26 Feb" in page(digest(earlier)).text
    assert "on Thu 26 Feb" not in page(digest(acme)).text


def test_an_old_price_says_so(page):
    assert "stale, as of Wed 25 Feb" in page(digest(ticker("OLD", status="stale", session=date(2026, 2, 25)))).text


def test_a_weekly_edition_opens_with_the_week(page):
    acme = mover("ACME")
    acme = replace(acme, facts={**acme.facts, "change_5d": replace(acme.facts["change_5d"], value=12.34)})
    week = page(digest(acme, edition="weekly", review=(Line("", "Rose most: ACME."),)))
    assert [heading.text for heading in week.select("h2")][:2] == ["The week", "Needs a look"]
    assert "+12.34%" in week.text.partition("Every ticker")[0]


def test_mixed_stances_each_name_their_source(page):
    live, local = (Stance(source, 0.5, 4.0, "Hold", 0.5, "jev-1") for source in ("live", "local"))
    text = page(digest(mover("A", stance=live), mover("B", stance=local))).text
    assert "Hold (live)" in text
    assert "Hold (local)" in text
    assert "Severely overvalued" in text


@pytest.mark.parametrize(
    ("record", "said"),
    [
        (SourceRecord("live", 12, 3, 4), "Record: 12 settled stances from 4 sessions, too few to judge."),
        (
            SourceRecord("live", 550, 0, 22, False, 0.32, 0.5, 0.25),
            "Record: no better than the base rate over 550 settled stances (Brier score 0.320 against 0.250).",
        ),
        (SourceRecord("live", 550, 0, 22, False, 0.2, 0.5, 0.25), "Record: better than the base rate"),
    ],
)
def test_the_stances_are_headed_by_their_sources_record(page, record, said):
    text = page(replace(busy(), stance_record=record)).text
    assert text.index("Jev stances") < text.index(said) < text.index("Strong Sell")


def test_an_email_shows_only_the_stances_of_cards_and_those_that_changed(workspace):
    hold = Stance("simulated", 0.55, None, "Hold", 0.5)
    same, changed = ticker("SAME", stance=hold), ticker("TURN", stance=hold, previous_stance="Buy")
    soup = BeautifulSoup(email_page(workspace, digest(same, mover("CARD", stance=hold), changed)), "lxml")
    assert [row.th.text for row in soup.select("table")[-1].select("tr")[1:]] == ["TURN", "CARD"]
    assert "Jev stances" not in email_page(workspace, digest(same))


def test_what_was_not_checked_is_named(page):
    text = page(replace(busy(), unchecked=Unchecked(("BOLT", "COG"), ("COG",), ("BOLT",)))).text
    assert re.search(r"Not checked\s+Tripwires: BOLT\s+News: BOLT, COG\s+Filings: COG", text)
    assert "Not checked" not in page(busy()).text


def test_markdown_defines_exactly_the_terms_that_it_uses(workspace):
    text = as_markdown(workspace.output, busy())
    defined, marked = re.findall(r"^\[\^([\w-]+)\]:", text, re.M), re.findall(r"(?<!\n)\[\^([\w-]+)\]", text)
    assert defined == marked
    assert {"unusual-move", "own-move", "form-8-k", "ex-dividend-date", "stance"} <= set(defined)
    assert "rsi" not in defined
    assert "unusual-move" not in as_markdown(workspace.output, digest(ticker("CALM")))


@pytest.mark.parametrize("render", [site_page, email_page])
def test_html_links_exactly_the_terms_that_it_defines(workspace, render):
    soup = BeautifulSoup(render(workspace, busy()), "lxml")
    marked = [link["href"][1:] for link in soup.select("a[href^='#term-']")]
    assert "term-unusual-move" in marked
    assert marked == [entry["id"] for entry in soup.select("[id^='term-']")]


def test_a_quoted_headline_earns_no_footnote(workspace):
    quoted = digest(ticker("COG"), also_new=(Line("COG", "“A golden cross for the bishop” (Ledger)"),))
    assert "[^golden-cross]" not in as_markdown(workspace.output, quoted)


def test_json_is_one_line_in_the_promised_shape():
    text = as_json(replace(busy(), name="one\u2028two\nthree"))
    data = json.loads(text)
    assert len(text.splitlines()) == 1
    assert (data["watchlist"], data["session"], data["attention"]) == ("core", "2026-02-26", ["ACME"])
    assert data["tickers"][0]["facts"]["close"] == {
        "value": 92.2,
        "unit": "USD",
        "source": "yahoo",
        "as_of": "2026-02-26",
    }


def test_csv_has_numbers_as_numbers_and_no_formula():
    text = as_csv(digest(ticker("ACME", change=-7.8, name="=HYPERLINK(1)")))
    (row,) = csv.DictReader(io.StringIO(text.removeprefix("\ufeff")))
    assert (row["symbol"], row["name"], row["change_1d"], row["pe"]) == ("ACME", "'=HYPERLINK(1)", "-7.8", "")


def test_a_workspaces_own_template_is_used_as_soon_as_it_is_saved(workspace, home):
    assert as_markdown(workspace.output, busy()).startswith("# 1 of 4")
    (home / "templates").mkdir()
    (home / "templates/digest.md").write_text("\ufeffMine: {{ digest.name }}", encoding="utf-8")
    assert as_markdown(workspace.output, replace(busy(), name="*Core*")) == r"Mine: \*Core\*"
