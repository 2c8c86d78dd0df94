import operator
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.histories import snapshot_of
from tickerbrief.analysis.catalogue import Inputs
from tickerbrief.analysis.rules import Comparison, holds, parse_rule
from tickerbrief.domain.errors import InputError

OPERATORS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
CLOSES = [1, 2, 3, 4, 5]


def truth(rule, closes):
    return holds(parse_rule(rule), Inputs(snapshot_of(closes))).tolist()


def comparison(sign, level):
    return f"close {sign} {level}", [OPERATORS[sign](close, level) for close in CLOSES]


def junction(word, left, right):
    combine = all if word == "and" else any
    return f"({left[0]}) {word} ({right[0]})", [combine(pair) for pair in zip(left[1], right[1], strict=True)]


rules = st.recursive(
    st.builds(comparison, st.sampled_from(list(OPERATORS)), st.integers(0, 6)),
    lambda inner: st.builds(junction, st.sampled_from(["and", "or"]), inner, inner),
    max_leaves=6,
)


@given(rules)
def test_a_rule_means_what_it_says(case):
    text, expected = case
    assert truth(text, CLOSES) == expected


@given(st.lists(st.sampled_from(["close", "pe", "<", ">=", "(", ")", "and", "or", "1", "crosses above"]) | st.text()))
def test_any_text_parses_or_is_refused_clearly(words):
    with suppress(InputError):
        assert len(truth(" ".join(words), CLOSES)) == len(CLOSES)


def test_and_binds_tighter_than_or():
    assert truth("close < 2 or close > 3 and close > 4", CLOSES) == [True, False, False, False, True]


def test_a_cross_is_true_on_its_day_alone():
    assert truth("close crosses above 10", [11, 9, 11, 12, 9]) == [False, False, True, False, False]
    assert truth("close crosses below 10", [9, 11, 9, 8]) == [False, False, True, False]


def test_an_unknown_value_makes_no_rule_true():
    assert truth("pe < 15 or pe >= 15", CLOSES) == [False] * 5


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("CLOSE<$1,200.50", Comparison("close", "<", 1200.5)),
        ("change_1d ≤ −5%", Comparison("change_1d", "<=", -5)),
        ("market_cap above 2.5B", Comparison("market_cap", ">", 2.5e9)),
        ("170 > close", Comparison("close", "<", 170)),
        ("sma_50  Crosses   Above sma_200", Comparison("sma_50", "crosses above", "sma_200")),
    ],
)
def test_it_reads_rules_as_people_type_them(text, meaning):
    assert parse_rule(text) == meaning


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("rsi14 < 30", "Did you mean rsi_14?"),
        ("rsi < 30", "Did you mean rsi_14?"),
        ("price < 30", "Did you mean close?"),
        ("clsoe < 30", "Did you mean close?"),
        ("close > sma200", "Did you mean sma_200?"),
        ("close < 170,5", "not a number"),
        ("close = 5", "where a comparison should be"),
        ("1 < 2", "does not start with a metric"),
        ("pe crosses above 20", "pe has no history"),
        ("__import__('os').system('x')", "not a number or a metric"),
        ("(" * 11 + "close < 1" + ")" * 11, "more than 10 brackets"),
        ("close < 1 or " * 30 + "close < 1", "the limit is 300"),
    ],
)
def test_a_bad_rule_names_its_fault(text, said):
    with pytest.raises(InputError) as refusal:
        parse_rule(text)
    assert said in str(refusal.value)
