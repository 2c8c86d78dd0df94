import html

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.sources.markets import open_market
from tickerbrief.domain.clock import Deadline
from tickerbrief.sources.duckduckgo import DuckDuckGo
from tickerbrief.sources.entities import plain_summary, plain_text


@pytest.mark.parametrize(
    ("served", "meant"),
    [
        ("Bolt &amp; Nut says it&#39;s done", "Bolt & Nut says it's done"),
        ("Bolt &amp;amp; Nut&amp;#x2019;s&nbsp;plan", "Bolt & Nut’s plan"),
        ("R&D; Q&A&notes; Smith&copy &bogus;", "R&D; Q&A&notes; Smith&copy &bogus;"),
        ("S&amp;P; AT&amp;T", "S&P; AT&T"),
    ],
)
def test_entities_are_decoded_and_other_ampersands_stay(served, meant):
    assert plain_text(served) == meant


@settings(derandomize=True, max_examples=100)
@given(st.text("abgtlmp&<>'\"#39é"))
def test_escaping_once_or_twice_is_undone(text):
    assert plain_text(html.escape(text)) == plain_text(html.escape(html.escape(text))) == text


def test_duckduckgos_titles_and_publishers_arrive_decoded(duckduckgo):
    duckduckgo.add("Bolt &amp;amp; Nut recalls a wrench", publisher="Mail &amp; Wire")
    (headline,) = DuckDuckGo(Deadline.after(30)).search_news("bolt", 5)
    assert (headline.title, headline.publisher) == ("Bolt & Nut recalls a wrench", "Mail & Wire")


def test_yahoos_titles_publishers_and_names_arrive_decoded(home, yahoo):
    yahoo.stock("BOLT", name="Bolt &amp; Nut Inc.")
    yahoo.headline("BOLT", "Bolt&#39;s recall", publisher="Mail &amp; Wire")
    market = open_market(home)
    for (headline,) in (market.sources.news[0].headlines("BOLT"), market.sources.news[0].search_news("recall", 5)):
        assert (headline.title, headline.publisher) == ("Bolt's recall", "Mail & Wire")
    found = market.snapshots(["BOLT"])["BOLT"], *market.search("bolt"), *market.companies("technology")
    assert [each.name for each in found] == ["Bolt & Nut Inc."] * 3


@pytest.mark.parametrize(
    ("served", "meant"),
    [
        ("<p>Sales <b>rose</b>.</p><p>AT&amp;T\nfell.</p>", "Sales rose. AT&T fell."),
        ("&lt;p&gt;Escaped&lt;br/&gt;tags&lt;/p&gt;", "Escaped tags"),
        ("Before<script>alert(1)</script><!-- note -->after", "Before after"),
        ("Margins <5% and growth >3%", "Margins <5% and growth >3%"),
        ("word " * 100, "word " * 59 + "word…"),
        (None, ""),
    ],
)
def test_a_summary_is_plain_text(served, meant):
    assert plain_summary(served) == meant


@settings(derandomize=True, max_examples=50)
@given(st.text(), st.integers(1, 400))
def test_a_summary_is_one_short_line(text, times):
    summary = plain_summary(text * times)
    assert len(summary) <= 300
    assert summary == " ".join(summary.split())


def test_both_sources_give_the_publishers_summary(home, yahoo, duckduckgo):
    yahoo.stock("BOLT")
    yahoo.headline("BOLT", "Bolt recalls", summary="<p>Nuts &amp; bolts.</p>")
    duckduckgo.add("Bolt recalls", summary="<b>Nuts</b> &amp; bolts.")
    (filed,) = open_market(home).sources.news[0].headlines("BOLT")
    (found,) = DuckDuckGo(Deadline.after(30)).search_news("bolt", 5)
    assert filed.summary == found.summary == "Nuts & bolts."
