import pytest
from hypothesis import given
from hypothesis import strategies as st

from tickerbrief.text.sentences import split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["Acme closed at $12.50.", "It fell 1.5%!", "Why?"],
        ["Acme Inc. rose vs. Bolt Corp. on Feb. 26 in U.S. trading.", "It is No. 1."],
        ["It was bought by Bolt Inc.", "The deal closed."],
        ["Rep. Doe wrote to Acme Bros. Studios.", "It replied."],
        ['He said "no deal."', "**Talks ended.**", "eBay left."],
        ["1. Acme filed a 10-K.", "Bolt has a low P/E.", "Cogs has none."],
    ],
)
def test_it_splits_at_the_ends_of_sentences_only(sentences):
    assert [sentence.text for sentence in split_sentences(" ".join(sentences))] == sentences


def test_it_joins_wrapped_lines_and_keeps_markdown_lines_apart():
    text = "# Acme. A note\r\n\r\nIt closed at\r\n$12.50. It fell.\r\n- RSI: 40\r\n- P/E: 12\r\n| a. B | c |\r\nYTD: 4%"
    assert [(sentence.line, sentence.text) for sentence in split_sentences(text)] == [
        (1, "# Acme. A note"),
        (3, "It closed at $12.50."),
        (4, "It fell."),
        (5, "- RSI: 40"),
        (6, "- P/E: 12"),
        (7, "| a. B | c |"),
        (8, "YTD: 4%"),
    ]


@given(st.text(alphabet="aB1 .!\n\r|#-*,:"))
def test_it_loses_nothing_and_knows_where_each_sentence_stood(text):
    sentences = split_sentences(text)
    assert "".join("".join(sentence.text.split()) for sentence in sentences) == "".join(text.split())
    for sentence in sentences:
        assert text[sentence.start : sentence.end].split() == sentence.text.split()
        assert sentence.line == text[: sentence.start].count("\n") + 1
