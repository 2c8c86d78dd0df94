"""Sentences generated from random prices, whose truth is worked out here and not by the catalogue."""

import re

import numpy as np
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests.histories import walk
from tests.verify.listing import listing
from tickerbrief.verify.claims.checking import check_text, worst

SUBJECTS = st.sampled_from(["Acme", "ACME", "The stock", "Acme Inc.", "The anvil maker"])
MOVES = st.sampled_from([("rose", "fell"), ("gained", "lost"), ("is up", "is down"), ("has climbed", "has slid")])
# Each weekday has a bar, so a month is 23 of them, this year 41 and a year 261.
PERIODS = {"on the day": 1, "over five sessions": 5, "in the past month": 23, "this year": 41, "in twelve months": 261}
AVERAGES = st.sampled_from([20, 50, 200])


@st.composite
def claims(draw):
    """A listing, a true sentence about it, and the same sentence made false in each way that it can be."""
    closes = walk(draw(st.integers(0, 10_000))) * draw(st.sampled_from([0.1, 1, 40]))
    subject, places, factor = draw(SUBJECTS), draw(st.integers(1, 2)), draw(st.sampled_from([0.01, 0.7, 1.3, 1000]))
    kind = draw(st.sampled_from(["close", "change", "average", "side"]))
    if kind == "close":
        form = draw(
            st.sampled_from(["{} closed at {}{:,.2f}.", "{} finished the day at {}{:.2f}.", "{} is at {}{:.2f}."])
        )
        true, *false = (
            form.format(subject, sign, price)
            for sign, price in (("$", closes[-1]), ("€", closes[-1]), ("$", closes[-1] * factor))
        )
    elif kind == "change":
        period, (up, down) = draw(st.sampled_from(list(PERIODS))), draw(MOVES)
        changes = {name: (closes[-1] / closes[-1 - back] - 1) * 100 for name, back in PERIODS.items()}
        assume(abs(changes[period]) > 0.5)
        size, (verb, opposite) = abs(changes[period]), (up, down) if changes[period] > 0 else (down, up)
        wrong = [(opposite, size, period), (verb, size * factor, period)]
        wrong += [(verb, size, other) for other in PERIODS if abs(changes[other] - changes[period]) > 0.2]
        true, *false = (f"{subject} {v} {n:.{places}f}% {p}." for v, n, p in [(verb, size, period), *wrong])
    else:
        sessions = draw(AVERAGES)
        average = np.mean(closes[-sessions:])
        sides = ("above", "below") if closes[-1] > average else ("below", "above")
        if kind == "average":
            true, *false = (f"Its {sessions}-day average is ${n:,.2f}." for n in (average, average * factor))
        else:
            value = draw(st.sampled_from(["", f" of ${average:.2f}", f" (${average:.2f})"]))
            true, *false = (f"{subject} is {side} its {sessions}-day moving average{value}." for side in sides)
    return listing(closes=closes), true, false


def verdict(text, subject):
    return worst(sentence.verdict for sentence in check_text(text, subject))


@given(claims())
def test_a_true_sentence_is_verified_and_no_false_one_is(case):
    subject, true, false = case
    assert verdict(true, subject) == "verified"
    assert [text for text in false if verdict(text, subject) == "verified"] == []


FRAMES = [
    "We expect that {}", "Last March, {}", "It is false that {}", "If {}", "Perhaps {}", "In the bear case, {}",
]  # fmt: skip


@given(claims(), st.sampled_from(FRAMES))
def test_a_sentence_that_is_not_asserted_of_today_gets_no_verdict(case, frame):
    subject, true, false = case
    framed = [frame.format(re.sub(r"^(The|Its)", lambda word: word[0].lower(), text)) for text in (true, *false)]
    assert {verdict(text, subject) for text in framed} == {"unverifiable"}


WORDS = """Acme Bolt it its the stock rose fell up down closed at to of from by and but with , ( ) : not will above
below near RSI P/E volume yield 50-day average 52-week high range today this year about between shares huge zorp"""
FIGURES = ["$71.13", "72.17%", "73.19", "74.23x", "75.29 million", "-76.31%", "€77.37", "seventy-eight percent"]
ACME = listing()


@settings(max_examples=150)
@given(
    st.lists(st.sampled_from(WORDS.split()), max_size=14), st.sets(st.sampled_from(FIGURES), min_size=1), st.randoms()
)
def test_no_figure_goes_unreported_in_any_jumble_of_words(words, figures, random):
    parts = [*words, *sorted(figures)]
    random.shuffle(parts)
    found = check_text(" ".join(parts), ACME)
    reported = " | ".join(claim.text for sentence in found for claim in sentence.claims)
    assert [figure for figure in figures if figure.lstrip("-") not in reported] == []


@given(st.text())
def test_any_text_gets_verdicts_and_none_is_verified_by_chance(text):
    assert "verified" not in {sentence.verdict for sentence in check_text(text, ACME)}
