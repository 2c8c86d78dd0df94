import pytest
from hypothesis import given
from hypothesis import strategies as st

from tickerbrief.text.patterns import PhraseBook, any_of, pattern

RULE = pattern(r"""
    buy_backs?
    (cuts|lowers) ~2 outlook
    (ceo|cfo) \
        resigns
""")


@pytest.mark.parametrize("text", ["a Buy-Back", "buy backs", "cuts outlook", "lowers its 2026 outlook", "CFO resigns"])
def test_any_line_matches_in_any_case(text):
    assert RULE.search(text)


@pytest.mark.parametrize("text", ["buy backing", "cuts jobs; keeps outlook", "cuts a b c outlook", "ceo", "resigns"])
def test_part_of_a_word_or_line_and_a_long_gap_do_not_match(text):
    assert not RULE.search(text)


@given(st.lists(st.text(alphabet="ab_(|)~3 .?", min_size=1), min_size=1))
def test_literal_texts_match_themselves_whatever_marks_they_hold(texts):
    assert all(pattern(any_of(texts)).fullmatch(text) for text in texts)


def test_no_literal_texts_match_nothing():
    assert not pattern(any_of([])).search("a b")


def test_a_phrase_book_finds_each_spelling_and_keeps_the_first_meaning():
    book = PhraseBook([("(net|) margin", "margin"), ("net", "net"), ("net-margin", "other")])
    assert list(book.find(["net", "margin", "fell"], 0)) == [(1, "net"), (2, "margin")]
    assert list(book.find(["net", "margin", "fell"], 1)) == [(1, "margin")]
