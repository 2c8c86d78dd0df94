"""What code can tell of a question without a model."""

import re
from collections.abc import Mapping
from functools import cache

from tickerbrief.analysis.catalogue import CATALOGUE, QUESTION_NAMES
from tickerbrief.domain.errors import InputError
from tickerbrief.research.yaml_fields import MAX_TEXT
from tickerbrief.text.patterns import any_of, pattern
from tickerbrief.text.words import AMBIGUOUS_MOVE_VERBS, FALL_VERBS, RISE_VERBS, any_form_of

REFUSAL = (
    "tickerbrief does not advise or forecast: it will not say whether to buy, hold or sell, or where a price is going."
)

_MOVES = RISE_VERBS | FALL_VERBS
_TRADE = r"(buy|sell|hold|short|invest|add|trim|dump|keep|own|exit|avoid|purchase|get (in|out)|take profits?)"
_ADVICE = pattern(rf"""
    (should|shall|ought|must) (i|we|one|my|investors?|someone|you)|(i|we) (should|ought)\w*
    (would|do|can|could) (you|i|we) (\w+ )?{_TRADE}
    (time|moment|late|early|safe|wise|smart|good|ok|okay|better|best|when|whether|what|which|much|stocks?|one) \
        to {_TRADE}
    worth (it|buying|selling|holding|owning|keeping|investing|adding|a (buy|punt|bet))
    (a|an|good|bad|strong|safe|great|better|best) (buy|sell|hold|short|bet|investment|entry)(?![-\w])
    ^{_TRADE}(?![-\w])|{_TRADE}(,| or|/) ?{_TRADE}|(?<=[,.:?] ){_TRADE}( \w+)?\?
    (good|right|suitable|safe) for (me|my|us|our)|put (my|our|some|\S*\d\S*) (\w+ )?in(to)?
    which (\w+ )?is (the )?(better|best)|(do|would) you (like|prefer|pick|choose|suggest|do)
    where (will|is) ([\w'.]+ ){{1,4}}(be|going|head(ed|ing))
    ((good|fair|right) price|recommend|advi[cs]e|price target|target price|predict|forecast)\w*
    (will|going to|gonna) ([\w'.]+ ){{0,4}}\
        ({any_of(_MOVES)}|recover|double|go|hit|reach|outperform|be worth)
""")

_NAMES = {
    **{any_of([metric.id, metric.label]): (metric.id,) for metric in CATALOGUE.values() if metric.id != "close"},
    **QUESTION_NAMES,
}
# These are symbols and names of companies too, so a question's subject must not lose them.
_ALSO_NAMES = AMBIGUOUS_MOVE_VERBS | {"gain", "leap", "dip"}
# Everyday words, and the metrics that bear on them.
_TOPICS = {
    r"expensive|cheap\w*|pric(ey|ier|ed)|valu(e|ed|ation)|(over|under)(valued|priced)|bargain|multiple|bubble":
        ("pe", "forward_pe", "price_to_book"),
    r"grow\w*|sales|revenues?|earnings": ("revenue_growth", "earnings_growth"),
    r"profit\w*|margins?|quality": ("profit_margin", "return_on_equity"),
    r"debts?|leverage\w*|balance sheet|borrow\w*": ("debt_to_equity",),
    r"risk\w*|volatil\w*|safe\w*|stab(le|ility)|swings?": ("volatility", "drawdown", "beta"),
    r"trend\w*|momentum|\w*perform\w*|returns?(?! on)|beat\w*|lag\w*|doing|done": ("change", "sma_200"),
    r"overbought|oversold|overheated": ("rsi_14",),
    r"dividends?|income|yield|payout": ("dividend_yield",),
    r"fees?|(?-i:[Cc]osts?)|charges?": ("expense_ratio",),
    rf"{any_form_of(_MOVES.keys() - _ALSO_NAMES)}|mov(e|ed|ing)|down|up|today|yesterday":
        ("change_1d", "change_5d", "volume_ratio"),
}  # fmt: skip
# The same for what is no metric: the fields of `Background`.
_BACKGROUND = {
    r"business(es)?( model)?|(what|how) (does|do) ([\w'.&]+ ){1,4}(do|make|sell|earn)": ("business",),
    r"cash\w*|fcf|capex|capital (spending|expenditures?)|burn\w*": ("cash_flow",),
    r"estimates?|expectations|surprises?|results|earnings|eps|quarters?": ("estimates",),
    r"analysts?'?|consensus|(price )?targets?|ratings?|wall street": ("consensus",),
    r"(next|upcoming) (report|results|earnings|quarter)|when ([\w'.&]+ ){1,4}(report|earnings)": ("next_report",),
}


def printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)


def read_question(text: str) -> str:
    question = " ".join(printable(text).replace("’", "'").split())
    if len(question) > MAX_TEXT:
        raise InputError(f"The limit for a question is {MAX_TEXT} characters.", "Ask one thing at a time.")
    return question


def asks_for_advice(question: str) -> bool:
    """Return whether it asks for advice or for a forecast."""
    return bool(_ADVICE.search(question.replace("Best Buy", "it")))


def for_a_model(question: str) -> str:
    """Return the question to put to a model, which is never a request for advice: it would try to answer."""
    return question if question and not asks_for_advice(question) else "What do these results show?"


def metrics_named(question: str) -> list[str]:
    return _said(_NAMES, question)


def metrics_asked(question: str) -> list[str]:
    """Return the metrics that it names, then those that its everyday words point to."""
    return _said(_NAMES | _TOPICS, question)


def background_asked(question: str) -> list[str]:
    return _said(_BACKGROUND, question)


def without_metrics(question: str) -> str:
    """Return the question with spaces in place of each word for a metric."""
    for words in sorted(_NAMES | _TOPICS, key=len, reverse=True):
        question = _whole(words).sub(lambda said: " " * len(said[0]), question)
    return question


def _said(metrics: Mapping[str, tuple[str, ...]], question: str) -> list[str]:
    return list(dict.fromkeys(one for words in metrics if _whole(words).search(question) for one in metrics[words]))


@cache
def _whole(words: str) -> re.Pattern[str]:
    return pattern(rf"(?<![/-])({words})(?![/-])")
