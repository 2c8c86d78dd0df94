import pytest

from tests.verify.listing import listing
from tickerbrief.verify.claims.screening import screen_prose

ACME = listing()
TRUE = "Acme closed at $100."


def test_verified_figures_and_plain_description_pass_once():
    screened = screen_prose(f"- **{TRUE}**\n- The business is profitable.\n- {TRUE}", ACME)
    assert (screened.text, screened.withheld, screened.grounded) == (f"{TRUE} The business is profitable.", (), True)


def test_the_sessions_date_needs_no_headline():
    sentence = "Acme Inc. (ACME) closed at $100.00 on Thursday 26 February 2026, a decrease of 2.00% on the day."
    assert screen_prose(sentence, ACME).text == sentence
    assert screen_prose(sentence.replace("Thursday 26", "Monday 23"), ACME).text == ""


def test_prose_that_uses_no_fact_is_not_grounded():
    assert not screen_prose("The business is profitable.", ACME).grounded


@pytest.mark.parametrize(
    ("sentence", "reason"),
    [
        ("Its P/E is 42.", "is contradicted: “P/E is 42”: P/E is 24.6"),
        ("Revenue was $9 billion.", "is unverifiable"),
        ("The shares had their best day ever.", "is unverifiable"),
        ("You should buy it.", "gives advice"),
        ("Results were <b>mixed</b>.", "holds markup"),
        ("The business is", "is not a whole sentence"),
    ],
)
def test_a_sentence_is_withheld_with_its_reason(sentence, reason):
    screened = screen_prose(f"{TRUE} {sentence}", ACME)
    assert screened.text == TRUE
    assert [(one.text, one.reason[: len(reason)]) for one in screened.withheld] == [(sentence, reason)]


@pytest.mark.parametrize("sentence", ["Acme recalled its anvils.", "Acme fell 2% today after it recalled its anvils."])
def test_an_event_needs_a_headline(sentence):
    assert screen_prose(sentence, ACME, titles=["Acme opens a factory"]).text == ""
    assert screen_prose(sentence, ACME, titles=["Acme recalls its anvils"]).text == sentence


def test_a_sentence_that_leans_on_a_withheld_one_goes_too():
    assert screen_prose("Its P/E is 9. This is encouraging.", ACME).text == ""
