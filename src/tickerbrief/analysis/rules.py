"""The reader's rule language: `close < 170`, `sma_50 crosses above sma_200 and rsi_14 < 70`. Parsed, never run."""

import re
from collections import deque
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from rapidfuzz import process

from tickerbrief.analysis.catalogue import CATALOGUE, Inputs
from tickerbrief.analysis.metric import Measured
from tickerbrief.analysis.series import shifted
from tickerbrief.domain.bars import Flags, Floats
from tickerbrief.domain.errors import InputError

MAX_LENGTH = 300
MAX_NESTING = 10

_EXAMPLE = "Write it like: close < 170, or: sma_50 crosses above sma_200 and rsi_14 < 70"
_TOKEN = re.compile(r"[<>]=?|[()]|crosses\s+(?:above|below)\b|[^\s<>()]+")
_NUMBER = re.compile(r"([+-]?)[$€£]?((?:[1-9][0-9]{0,2}(?:,[0-9]{3})+|[0-9]+)(?:\.[0-9]+)?|\.[0-9]+)([%xkmbt]?)")
_SCALES = {"k": 1e3, "m": 1e6, "b": 1e9, "t": 1e12}
_SPELLINGS = str.maketrans({"−": "-", "≤": "<=", "≥": ">="})
_OPERATORS = ("<", "<=", ">", ">=", "crosses above", "crosses below")
_WORDS = {"below": "<", "above": ">"}
_LEAST_PRICE_WOBBLE = 0.02

Operand = str | float  # a metric's id, or a level


@dataclass(frozen=True, slots=True)
class Comparison:
    left: str
    operator: str
    right: Operand


@dataclass(frozen=True, slots=True)
class Junction:
    word: str  # "and" or "or"
    parts: tuple["Rule", ...]


Rule = Comparison | Junction


@lru_cache(maxsize=4096)
def parse_rule(text: str) -> Rule:
    if len(text) > MAX_LENGTH:
        raise InputError(f"A rule is {len(text):,} characters long; the limit is {MAX_LENGTH}.", "Split it in two.")
    tokens = deque(" ".join(token.split()) for token in _TOKEN.findall(text.lower().translate(_SPELLINGS)))
    try:
        rule = _junction(tokens, "or", 0)
        if tokens:
            raise InputError(f"has {tokens[0]!r} where 'and', 'or' or its end should be.", _EXAMPLE)
    except InputError as error:
        raise InputError(f"The rule {text!r} {error.cause}", error.hint) from None
    return rule


def _junction(tokens: deque[str], word: str, depth: int) -> Rule:
    parts = []
    while True:
        parts.append(_junction(tokens, "and", depth) if word == "or" else _term(tokens, depth))
        if not _take(tokens, word):
            return parts[0] if len(parts) == 1 else Junction(word, tuple(parts))


def _term(tokens: deque[str], depth: int) -> Rule:
    if not _take(tokens, "("):
        return _comparison(tokens)
    if depth >= MAX_NESTING:
        raise InputError(f"nests more than {MAX_NESTING} brackets.", "Simplify it.")
    rule = _junction(tokens, "or", depth + 1)
    if not _take(tokens, ")"):
        raise InputError("opens a bracket that it does not close.", "Add the ')'.")
    return rule


def _comparison(tokens: deque[str]) -> Comparison:
    left = _operand(tokens)
    word = tokens.popleft() if tokens else ""
    operator = _WORDS.get(word, word)
    if operator not in _OPERATORS:
        found = f"has {word!r}" if word else "ends"
        raise InputError(f"{found} where a comparison should be.", f"Use one of: {', '.join(_OPERATORS)}.")
    right = _operand(tokens)
    if isinstance(left, str):
        comparison = Comparison(left, operator, right)
    elif isinstance(right, str) and operator[0] in "<>":
        comparison = Comparison(right, operator.translate(str.maketrans("<>", "><")), left)
    else:
        raise InputError("does not start with a metric.", _EXAMPLE)
    for metric in metrics_in(comparison):
        if operator.startswith("crosses") and CATALOGUE[metric].origin != "bars":
            raise InputError(f"asks when {metric} crosses, but {metric} has no history.", "Use < or >.")
    return comparison


def _operand(tokens: deque[str]) -> Operand:
    if not tokens:
        raise InputError("ends where a metric or a number should be.", _EXAMPLE)
    token = tokens.popleft()
    if token in CATALOGUE:
        return token
    if number := _NUMBER.fullmatch(token):
        return float(number[1] + number[2].replace(",", "")) * _SCALES.get(number[3], 1)
    if not token[0].isalpha():
        raise InputError(f"has {token!r}, which is not a number or a metric.", "Write numbers like 170.5 or 2.5B.")
    raise InputError(f"names {token!r}, which is not a metric.", f"Did you mean {nearest_metric(token)}?")


def _take(tokens: deque[str], token: str) -> bool:
    return bool(tokens and tokens[0] == token and tokens.popleft())


def nearest_metric(name: str) -> str:
    names = {metric.label.lower(): metric.id for metric in CATALOGUE.values()} | {"price": "close"}
    names = {metric_id: metric_id for metric_id in CATALOGUE} | names
    return names[process.extract(name, list(names), limit=1)[0][0]]


def comparisons_in(rule: Rule) -> list[Comparison]:
    return [rule] if isinstance(rule, Comparison) else [each for part in rule.parts for each in comparisons_in(part)]


def metrics_in(rule: Rule) -> list[str]:
    sides = (side for each in comparisons_in(rule) for side in (each.left, each.right))
    return list(dict.fromkeys(side for side in sides if isinstance(side, str)))


def price_levels(rule: Rule) -> list[float]:
    """Return the fixed prices that a rule names, which a split leaves on the old scale."""
    return [
        each.right
        for each in comparisons_in(rule)
        if isinstance(each.right, float)
        and CATALOGUE[each.left].unit == "price"
        and CATALOGUE[each.left].wobble is None
    ]


def holds(rule: Rule, inputs: Inputs) -> Flags:
    """Return, for each bar, whether the rule is known to be true."""
    if isinstance(rule, Junction):
        combine = np.logical_and if rule.word == "and" else np.logical_or
        combined: Flags = combine.reduce([holds(part, inputs) for part in rule.parts])
        return combined
    lead = _lead(rule, inputs)
    if rule.operator.startswith("crosses"):
        return (lead > 0) & (shifted(lead) <= 0)
    return lead >= 0 if rule.operator.endswith("=") else lead > 0


def clearly_fails(rule: Rule, inputs: Inputs) -> Flags:
    """Return, for each bar, whether the rule is false by a clear margin, and so may fire again."""
    if isinstance(rule, Junction):
        combine = np.logical_or if rule.word == "and" else np.logical_and
        combined: Flags = combine.reduce([clearly_fails(part, inputs) for part in rule.parts])
        return combined
    return _lead(rule, inputs) < -_wobble(rule, inputs)


def _lead(comparison: Comparison, inputs: Inputs) -> Floats:
    """How far the metric is on the true side of its level, without what a dividend alone put there."""
    quoted = _lead_in(comparison, inputs)
    if CATALOGUE[comparison.left].unit == "price" and isinstance(comparison.right, float) and comparison.right:
        # A level is about the price as quoted.
        return quoted
    # Ordinary dividends add up over a long average, and would move its crossings off the days that any chart shows.
    in_prices = CATALOGUE[comparison.left].unit == "price"
    return np.minimum(quoted, _lead_in(comparison, inputs.with_large_dividends if in_prices else inputs.with_dividends))


def _lead_in(comparison: Comparison, inputs: Measured) -> Floats:
    difference = inputs.series(comparison.left) - _values(comparison.right, inputs)
    return difference if comparison.operator in (">", ">=", "crosses above") else -difference


def _values(operand: Operand, inputs: Measured) -> Floats | float:
    return inputs.series(operand) if isinstance(operand, str) else operand


def _wobble(comparison: Comparison, inputs: Inputs) -> Floats | float:
    metric = CATALOGUE[comparison.left]
    if metric.unit == "price":
        return np.fmax(inputs.series("atr_14"), _LEAST_PRICE_WOBBLE * inputs.series("close")) * (metric.wobble or 1)
    return np.abs(_values(comparison.right, inputs)) / 20 if metric.wobble is None else metric.wobble
