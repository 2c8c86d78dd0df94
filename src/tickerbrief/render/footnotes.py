"""Glossary footnotes for exactly the terms that one page uses."""

import re

from tickerbrief.analysis.catalogue import CATALOGUE
from tickerbrief.render.cards import Point
from tickerbrief.text.glossary import Glossary, GlossaryEntry
from tickerbrief.text.sentences import split_sentences

# How the sentences that code writes name each term.
_WORDING = {
    "Golden cross": "golden cross|rose above the 200-day",
    "Death cross": "death cross|fell below the 200-day",
    "Overbought": "overbought",
    "Oversold": "oversold",
    "RSI": "RSI",
    "52-week range": "52-week (?:high|low)",
    "Volume ratio": "volume was",
    "Earnings report": r"report(?:s|ed)? (?:earnings|results)|reports? (?:today|on)|earnings (?:report|on|ahead|due)",
    "Earnings surprise": "against an estimate",
    "Ex-dividend date": "ex-dividend",
    "Stock split": r"for-[\d.]+ (?:reverse )?split",
    "Extended hours": "after.hours|pre-market",
    "Form 8-K": "8-K",
    "Form 10-K": "10-K",
    "Form 10-Q": "10-Q",
    "Form 20-F": "20-F",
    "Form 6-K": "6-K",
    "Form 4": "Form 4s?",
    "Form 13F": "13F",
    "Proxy statement": "DEF 14A",
    "Schedule 13D and 13G": "13[DG]",
}
_ANY_WORDING = re.compile(r"\b(?:" + "|".join(f"({words})" for words in _WORDING.values()) + r")\b", re.IGNORECASE)
_SELF_EVIDENT = ("Closing price", "Price change")
_QUOTED = re.compile("“.*”")
_KINDS = {
    "watch_for": "Tripwire",
    "unusual_move": "Unusual move",
    "sustained_move": "Sustained move",
    "move": "Own move",
    "fund": "ETF",
}


class Footnotes:
    """A template asks for a mark wherever it uses a term, and lists `used` at its foot. A term is marked once."""

    def __init__(self, glossary: Glossary) -> None:
        self.glossary = glossary
        self.used: dict[GlossaryEntry, str] = {}  # each with its definition in a sentence

    def on(self, *terms: str) -> list[GlossaryEntry]:
        fresh = []
        for entry in (self.glossary.get(term) for term in terms if term not in _SELF_EVIDENT):
            if entry and entry not in self.used:
                self.used[entry] = split_sentences(entry.text)[0].text
                fresh.append(entry)
        return fresh

    def on_text(self, text: str) -> list[GlossaryEntry]:
        terms = list(_WORDING)
        return self.on(*(terms[(found.lastindex or 1) - 1] for found in _ANY_WORDING.finditer(_QUOTED.sub("", text))))

    def on_point(self, point: Point) -> list[GlossaryEntry]:
        words = re.findall(r"\w+", point.text) if point.kind == "rule" else []
        terms = [CATALOGUE[word].term for word in words if word in CATALOGUE]
        return self.on(_KINDS.get(point.kind, ""), *terms) + self.on_text(point.text)
