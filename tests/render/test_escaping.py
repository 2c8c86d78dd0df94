import re
from html import unescape

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tickerbrief.files import file_name
from tickerbrief.text.escaping import clip, csv_cell, markdown, one_line, push_text, web_url

GITHUB = MarkdownIt("commonmark").enable(["table", "strikethrough"])
PIECES = [*"\\`*_[]()<>|~#!&;$-+=.:@ \n\ta1", "**", "<b>", "&amp;", "[^x]", "1. ", "---", "https://", "www.", "<!--"]
awkward = st.lists(st.sampled_from(PIECES), min_size=1, max_size=12).map("".join).filter(one_line)


@given(awkward)
@pytest.mark.parametrize(
    ("frame", "tags"),
    [
        ("{}", ["p"]),
        ("## {}", ["h2"]),
        ("- {}", ["ul", "li"]),
        ("[{}](https://a.example)", ["p", "a"]),
        ("| {} |\n|---|", ["table", "thead", "tr", "th"]),
    ],
)
def test_markdown_shows_any_text_as_it_was_written(frame, tags, text):
    page = GITHUB.render(frame.format(markdown(text)))
    assert re.findall(r"<(\w+)", page) == tags
    assert unescape(re.sub("<[^>]*>", "", page)).replace("\u200b", "").strip() == one_line(text)


@pytest.mark.parametrize("text", ["AT&T rose 3.5% to $27.10 (Q4), says J.P. Morgan", "rsi_14 < 30", "P/E > 10: why?"])
def test_ordinary_text_is_left_alone(text):
    assert markdown(text) == text
    assert push_text(text) == text


@pytest.mark.parametrize("trigger", ["https://", "www.e", "a@evil", "@everyone", ":tada:", "$x$"])
def test_markdown_breaks_what_github_would_link_or_typeset(trigger):
    assert trigger not in markdown("See https://www.evil.example, a@evil.example, @everyone :tada: $x$")


@pytest.mark.parametrize(
    ("text", "trigger"),
    [
        ("Hello @everyone", "@everyone"),
        ("<!channel> look", "<!"),
        ("<@123456>", "<@"),
        ("[win](https://evil.example)", "]("),
        ("see https://evil.example", "://"),
        ("see evil.com/x", "evil.com"),
        ("see EVIL.CO", "EVIL.CO"),
        ("see 192.0.2.1/x", "192.0.2.1"),
        ("**bold**", "*"),
        ("a __b__ c", "_"),
        ("`code`", "`"),
        ("||spoiler||", "|"),
        ("~~gone~~", "~"),
        ("&lt;b&gt;", "&lt;"),
        ("one\ntwo", "\n"),
        ("a\u202eb", "\u202e"),
    ],
)
def test_a_push_holds_nothing_that_a_chat_service_acts_on(text, trigger):
    assert trigger not in push_text(text)


@pytest.mark.parametrize("text", ["# Heading", "> quote", "- item", "1. item"])
def test_a_push_line_opens_no_block(text):
    assert GITHUB.render(push_text(text)).startswith("<p>")


def test_a_push_leaves_symbols_whole():
    assert push_text("SAP.DE, M&M.NS.", {"SAP.DE", "M&M.NS"}) == "SAP.DE, M&M.NS."


@pytest.mark.parametrize("url", ["javascript:alert(1)", "data:text/html,x", "//a.example", "https://a b", "http:///x"])
def test_only_web_addresses_become_links(url):
    assert web_url(url) == ""


def test_an_address_cannot_end_its_link():
    assert web_url('https://a.example/(x)"<y>|?q=1&r=%20') == "https://a.example/%28x%29%22%3Cy%3E%7C?q=1&r=%20"


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r=1"])
def test_a_spreadsheet_sees_no_formula(text):
    assert csv_cell(text) == "'" + text.strip()


def test_clipping_never_cuts_a_figure():
    assert clip("Fell to $1,250.50 today", 14) == "Fell to…"


@given(st.text(), st.integers(-2, 40))
def test_clipped_text_fits(text, most):
    assert len(clip(text, most)) <= max(most, 0)


@pytest.mark.parametrize(
    ("symbol", "name"),
    [
        ("BRK-B", "BRK-B"),
        ("^GSPC", "_5EGSPC"),
        ("M&M.NS", "M_26M.NS"),
        ("CON", "_CON"),
        ("CON.DE", "_CON.DE"),
        ("CONE", "CONE"),
        ("../X", "_2E._2FX"),
    ],
)
def test_a_symbol_makes_a_safe_file_name(symbol, name):
    assert file_name(symbol) == name


@given(st.sets(st.text("CON5E_^&./", min_size=1, max_size=4), max_size=30))
def test_no_two_symbols_share_a_file(symbols):
    assert len({file_name(symbol) for symbol in symbols}) == len(symbols)
