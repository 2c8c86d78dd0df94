"""Listings whose exchange is a day ahead of the list's, or behind it, or quotes in another unit."""

import csv
import io

import pytest
from bs4 import BeautifulSoup

from tests.histories import calm

TOKYO = {"exchange": "JPX", "currency": "JPY"}


@pytest.fixture(autouse=True)
def _new_york(reader, stock):
    stock("ACME", 100.5)
    stock("BOLT", 100.5)


def test_a_later_close_has_its_own_date_wherever_it_is_shown(reader, yahoo, mail):
    yahoo.stock("7777.T", [*calm(), 90], **TOKYO)
    reader.configure(f"mail = {mail.url}\n")
    reader.follow("ACME", "BOLT", "7777.T")

    digest = reader.scan()

    assert (digest["session"], digest["7777.T"]["session"]) == ("2026-02-26", "2026-02-27")
    assert reader.titles == ["1 of 3 needs a look: 7777.T −10.0% on Fri 27 Feb"]
    assert digest["trust"].endswith("Close of Fri 27 Feb for 7777.T.")
    assert "2 rose and 0 fell" in digest["market"]
    card = reader.push.messages[0]["message"].splitlines()[1]
    assert ("¥90.00, −10.00% on Fri 27 Feb: " in card, card.count("27 Feb")) == (True, 1)
    markdown = reader.report("2026-02-26.md")
    for expected in ("¥90.00, −10.00% on Fri 27 Feb", "- Fri 27 Feb: Fell 10.0%", "| 7777.T (Fri 27 Feb) |"):
        assert expected in markdown
    for html in (mail.html(), reader.report("2026-02-26.html"), reader.report("table.html")):
        parts = BeautifulSoup(html, "lxml").select("tr, article header, .heat > *")
        figures = [part.text for part in parts if "−10.0" in part.text]
        assert len(figures) == 2
        assert all("Fri 27 Feb" in text for text in figures)


def test_an_earlier_close_is_dated_too(reader, yahoo):
    for symbol in ("ACME", "BOLT"):
        yahoo.stock(symbol, calm(), last="2026-02-23")
    yahoo.stock("7777.T", [*calm(), 90], last="2026-02-20", **TOKYO)  # Tokyo is shut on the 23rd
    reader.follow("ACME", "BOLT", "7777.T")
    reader.wake("2026-02-23", "18:00")
    assert reader.scan()["subject"] == "1 of 3 needs a look: 7777.T −10.0% on Fri 20 Feb"
    assert "| 7777.T (Fri 20 Feb) |" in reader.report("2026-02-23.md")


def test_a_listed_signal_and_a_holding_of_a_later_close_are_dated(reader, yahoo, cli):
    yahoo.stock("7777.T", [*calm(), 100.5], volumes=[9e9], **TOKYO)
    yahoo.rate("JPY", "USD", [0.0065] * 30)
    reader.follow("ACME", "BOLT", "7777.T")
    assert cli("book", "buy", "7777.T", 10, "--price", 100, "--date", "2026-02-20").status == 0
    digest = reader.scan()
    (line,) = (line for line in digest["also_new"] if line["symbol"] == "7777.T")
    assert line["text"].startswith("Fri 27 Feb: Volume was")
    assert digest["holdings"]["text"].startswith("Fri 27 Feb: Your holdings moved")
    assert cli("book", "buy", "ACME", 10, "--price", 100, "--date", "2026-02-20").status == 0
    text = reader.scan()["holdings"]["text"]
    assert text.startswith("Your holdings moved")
    assert text.endswith("Values use the close of Fri 27 Feb for 7777.T.")


def test_the_csv_gives_each_figures_unit(reader, yahoo):
    yahoo.stock("TEA.L", calm(), exchange="LSE", currency="GBp", marketCap=2e11, epsTrailingTwelveMonths=4.8)
    reader.follow("TEA.L")
    reader.scan()
    (row,) = csv.DictReader(io.StringIO(reader.report("2026-02-26.csv").removeprefix("\ufeff")))
    assert (row["currency"], row["eps"], row["market_cap"]) == ("GBp", "4.8", "200000000000.0")
    units = [row[f"{metric}_unit"] for metric in ("close", "eps", "market_cap", "change_1d", "net_assets")]
    assert units == ["GBp", "GBP", "GBP", "%", ""]
