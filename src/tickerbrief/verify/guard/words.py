"""Text as clauses of words, each with what the vocabulary says of it."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from tickerbrief.domain.market import Instrument
from tickerbrief.text import stems
from tickerbrief.text.company_names import names_of
from tickerbrief.text.words import AMBIGUOUS_MOVE_VERBS, FALL_VERBS, IRREGULAR_FORMS, RISE_VERBS

COMPANY = "Thecompany"  # stands for the company's name, which may hold any word: Best Buy, Five Below, 3M

_BREAK = re.compile(
    r",(?!\d{3})|[;:()—–|]|\s(?:-+|&)\s|(?<=[a-z]{3})[.?!]\s"
    r"|\b(?:and|but|while|whereas|after|amid|despite|following|although|though|which|even as"
    r"|ahead of(?! expectations| estimates| forecasts| schedule)|as(?! well| an? | its | part ))\b",
    re.IGNORECASE,
)
_WORD = re.compile(r"[^\W_]+(?:&[^\W_]+)?")
_THE_COMPANY = re.compile(r"\b[Tt]he (?:company|retailer|[a-z]+maker|[a-z-]+ giant)\b")
_AGAIN = re.compile(  # "Acme, Inc. (NYSE: ACME)" names it once
    rf"{COMPANY}(?:,? (?:Inc|Corp|Corporation|Co|Ltd|PLC|plc|SE|AG|NV|SA)\b|\.(?= [a-z(])| {COMPANY}"
    rf"| \((?:[A-Za-z]+: ?)?{COMPANY}\))*"
)
_LONGEST_PHRASE = 4


@dataclass(frozen=True, slots=True)
class Word:
    """A word, or a phrase of the vocabulary."""

    text: str  # as written
    stem: str

    @property
    def neutral(self) -> bool:
        """Whether it claims nothing by itself."""
        return self.among("neutral")

    @property
    def events(self) -> frozenset[str]:
        """The kinds of event that it can tell of, such as "#rise"."""
        return frozenset(kind for kind in _lists() if kind[0] == "#" and self.among(kind) and not self.neutral)

    @property
    def known(self) -> bool:
        """Whether the vocabulary has it."""
        if self.neutral or self.events or self.among("common") or self.among("harm"):
            return True
        return self.text.islower() and self.among("everyday")

    @property
    def past(self) -> bool:
        """Whether it has the form of a past tense."""
        first = self.text.split()[0].lower()
        return first.endswith("ed") or first in IRREGULAR_FORMS

    @property
    def is_company(self) -> bool:
        """Whether it stands for the company's name."""
        return self.text == COMPANY

    def among(self, kind: str) -> bool:
        """Return whether it is in this list of the vocabulary."""
        return self.stem in _lists()[kind]


Clause = tuple[Word, ...]


@cache
def _vocabulary() -> dict[str, list[str]]:
    lists = tomllib.loads(Path(__file__).with_name("vocabulary.toml").read_text(encoding="utf-8"))
    lists |= {f"#{kind}": text for kind, text in lists.pop("events").items()}
    moves = {"#rise": RISE_VERBS.keys() - AMBIGUOUS_MOVE_VERBS, "#fall": FALL_VERBS.keys() - AMBIGUOUS_MOVE_VERBS}
    return {name: [*text.split(), *moves.get(name, ())] for name, text in lists.items()}


@cache
def _lists() -> dict[str, frozenset[str]]:
    """Return the stems in each list of the vocabulary."""
    return {
        name: frozenset(" ".join(map(_stem, word.split("_"))) for word in words)
        for name, words in _vocabulary().items()
    }


def mask_company(text: str, instrument: Instrument) -> str:
    """Return the text with each mention of the company as COMPANY."""
    if instrument.name:
        listed = re.escape(instrument.name.rstrip("."))
        text = re.sub(rf"(?<!\w){listed}(?!\w)(?:\.(?= \())?", COMPANY, text)
    text = names_of(instrument).pattern.sub(lambda name: name[0] if name[0].islower() else COMPANY, text)
    text = _THE_COMPANY.sub(COMPANY, text)
    return _AGAIN.sub(COMPANY, text)


def clauses_of(text: str) -> list[Clause]:
    """Return the words of each clause."""
    return [clause for part in split_clauses(text) if (clause := words_of(part))]


def split_clauses(text: str) -> list[str]:
    """Return the text's clauses, with "U.S." as "US", "n't" as "not" and a possessive ending as "its"."""
    text = re.sub(r"\b(?:[A-Z]\.){2,}", lambda initials: initials[0].replace(".", ""), text.replace("’", "'"))
    text = re.sub(r"n't\b", " not", text.replace("won't", "will not"))
    return _BREAK.split(re.sub(r"'s\b|(?<=s)'(?= )", " its", text))


def words_of(text: str) -> Clause:
    """Return the text's words, with each phrase of the vocabulary as one."""
    return tuple(_words(_WORD.findall(text)))


def single_words(text: str) -> Clause:
    """Return the text's words, one by one."""
    return tuple(Word(word, _stem(word)) for word in _WORD.findall(text))


def _words(texts: list[str]) -> Iterator[Word]:
    stems = [_stem(text) for text in texts]
    start = 0
    while start < len(texts):
        ends = range(min(start + _LONGEST_PHRASE, len(texts)), start + 1, -1)
        end = next((end for end in ends if _is_listed(" ".join(stems[start:end]))), start + 1)
        yield Word(" ".join(texts[start:end]), " ".join(stems[start:end]))
        start = end


def _is_listed(stem: str) -> bool:
    return any(stem in listed for listed in _lists().values())


def _stem(word: str) -> str:
    return word.casefold() if word.casefold() in _vocabulary()["unstemmed"] else stems.stem(word)
