"""A company's name, read from the headlines filed under its symbol, for when no source has given it."""

import re
from collections import Counter
from collections.abc import Collection

_WORD = re.compile(r"\b[A-Z][A-Za-z]{2,}")
_LEAST_TITLES, _LEAST_SHARE = 3, 0.25


def name_in(titles: Collection[str], symbol: str) -> str:
    """Return the word that many of the titles have and that the symbol is short for, as NVDA is for Nvidia, if any."""
    letters = symbol.partition("-")[0].lower()
    words: Counter[str] = Counter(word for title in set(titles) for word in set(_WORD.findall(title)) if word != symbol)
    for word, count in sorted(words.items(), key=lambda each: (-each[1], each[0])):
        if count >= max(_LEAST_TITLES, _LEAST_SHARE * len(set(titles))) and _is_short_for(letters, word.lower()):
            return word
    return ""


def _is_short_for(letters: str, word: str) -> bool:
    """Three letters or more, in the word's order from its first. Of four or more, one may be padding, as in INTC."""
    shorter = [letters[:at] + letters[at + 1 :] for at in range(1, len(letters))]
    return any(len(each) > 2 and re.match(".*".join(map(re.escape, each)), word) for each in (letters, *shorter))
