"""What code can tell of a question without a model."""

import re

from tickerbrief.analysis.catalogue import CATALOGUE
from tickerbrief.domain.errors import InputError
from tickerbrief.research.fields import MAX_TEXT

REFUSAL = (
    "tickerbrief does not advise or forecast, so it will not say whether to buy, hold or sell, "
    "or where the price is going. Here is the evidence."
)

_TRADE = r"(?:buy|sell|hold|short|invest|add|trim|dump|keep|own|exit|avoid|purchase|get (?:in|out)|take profits?)"
_ADVICE = re.compile(
    rf"""\b(?:
        (?:should|shall|ought|must)\ (?:i|we|one|my|investors?|someone|you) | (?:i|we)\ (?:should|ought)
      | (?:would|do|can|could)\ (?:you|i|we)\ (?:\w+\ )?{_TRADE}
      | (?:time|moment|late|early|safe|wise|smart|good|ok|okay|better|best|when|whether|what|which|much|stocks?|one)
        \ to\ {_TRADE}
      | worth\ (?:it|buying|selling|holding|owning|keeping|investing|adding|a\ (?:buy|punt|bet))
      | (?:a|an|good|bad|strong|safe|great|better|best)\ (?:buy|sell|hold|short|bet|investment|entry)(?![-\w])
      | ^{_TRADE}(?![-\w]) | {_TRADE}(?:,|\ or|/)\ ?{_TRADE} | (?<=[,.:?]\ ){_TRADE}(?:\ \w+)?\?
      | recommend\w* | advi[cs]e | price\ target | target\ price | predict\w* | forecast
      | (?:will|going\ to|gonna)\ (?:[\w'.]+\ ){{0,4}}
        (?:rise|fall|drop|crash|rally|recover|rebound|double|soar|go|hit|reach|outperform|be\ worth)\b
    )""",
    re.IGNORECASE | re.VERBOSE,
)

# Everyday words, and the metrics that bear on them.
_TOPICS = {
    r"expensive|cheap|pric(?:ey|ed)|valu(?:e|ed|ation)|(?:over|under)(?:valued|priced)|bargain|multiple|bubble":
        ("pe", "forward_pe", "price_to_book"),
    r"grow\w*|sales|revenues?|earnings": ("revenue_growth", "earnings_growth"),
    r"profit\w*|margins?|quality": ("profit_margin", "return_on_equity"),
    r"debts?|leverage\w*|balance sheet|borrow\w*": ("debt_to_equity",),
    r"risk\w*|volatil\w*|safe\w*|stab(?:le|ility)|swings?": ("volatility", "drawdown", "beta"),
    r"trend\w*|momentum|\w*perform\w*|returns?(?! on)|beat\w*|lag\w*|doing|done": ("change", "sma_200"),
    r"overbought|oversold|overheated": ("rsi_14",),
    r"dividends?|income|yield|payout": ("dividend_yield",),
    r"fees?|costs?|charges?": ("expense_ratio",),
    r"f[ae]ll(?:en|ing)?|drop\w*|jump\w*|rose|mov(?:e|ed|ing)|s[ua]nk|surg\w*|plung\w*|down|up|today|yesterday":
        ("change_1d", "change_5d", "volume_ratio"),
}  # fmt: skip


def read_question(text: str) -> str:
    question = " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())
    if len(question) > MAX_TEXT:
        raise InputError(f"The limit for a question is {MAX_TEXT} characters.", "Ask one thing at a time.")
    return question


def asks_for_advice(question: str) -> bool:
    """Or for a forecast."""
    return bool(_ADVICE.search(question))


def metrics_asked(question: str) -> list[str]:
    """Those that it names, then those that its everyday words point to."""
    text = question.lower()

    def says(pattern: str) -> bool:
        return bool(re.search(rf"(?<![\w/-])(?:{pattern})(?![\w/-])", text))

    named = [
        metric.id
        for metric in CATALOGUE.values()
        if metric.id != "close" and says("|".join(map(re.escape, (metric.id, metric.label.lower()))))
    ]
    return list(dict.fromkeys(named + [m for words, metrics in _TOPICS.items() if says(words) for m in metrics]))
