"""Text as clauses of words, each with the meanings that the vocabulary gives it."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import chain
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
_A_LAWSUIT = r" (?:an? )?((?:\S+ ){0,3}?)(?:law)?suits?\b"
_REWORDINGS = {
    r"\bwon't\b": "will not",
    r"\bcan't\b|n't\b": " not",
    r"\b(that|which|news|story|headlines?|coverage) concerns?\b": r"\1 covers",
    r"'(?:re|ve|ll|d)\b": "",
    r"'s\b|(?<=s)'(?= )": " its",  # so that "Acme's deals" is not read as something that Acme does
    r"\b(?:cuts?|lowers?)(?=(?: \S+){0,3} to \W?(?:neutral|hold|sell|under[wp]\w+)\b)": "downgrades",
    r"\b(creat\w+|add\w*) (?:\S+ ){1,3}jobs\b": r"\1 jobs",
    r"\b(?:struck|strik(?:es?|ing))(?=(?: \S+){0,4} (?:deal|agreement|partnership|pact)s?\b)": "made",
    r"\b(?:win\w*|won|secur\w+|gain\w*|obtain\w*|earn\w*)(?=(?: \S+){0,3} (?:approval|clearance))": "got",
    r"\b(?:deal(?:ing|t)|cop(?:es?|ing)) with\b": "facing",
    r"\b(bond|debt|stock|share|stake) sales?\b": r"selling \1",
    r"\b((?:driv|drove|push|sen[dt])\w*(?: \S+){1,6}) up(?=\W*$)": r"\1 higher",
    r"\b((?:driv|drove|push|sen[dt])\w*(?: \S+){1,6}) down(?=\W*$)": r"\1 lower",
    r"\b(?:keep\w*|kept|shut\w*|lock\w*|stay\w*)((?: \S+){0,4}) (?:out|away)\b": r"avoids \1",
    r"(?<= and )(\S+) (?=(?:are )?(?:launch|roll|unveil|us(?:e|ing)\b|develop|build|test))": r"\1 jointly ",
    r"\b(?-i:[Uu]ps)\b(?<!-ups)": "raises",
    r"\bmeet\w*(?=(?: \S+){0,2} (?:resistance|opposition|scrutiny|pressure))": "faces",
    r"\bdrop\w*(?=(?: \S+){0,4} (?:lawsuit|suit|case|charges)\b)|\bcut\w*(?=(?: its)? ties\b)": "abandons",
    r"\b(be|been|being|is|was) added to\b": r"\1 joining",
    r"\bemerg\w+ as\b": "be",
    r"\b(by|at|the) end of\b": r"\1",
    r"\b(merger|takeover|deal|buyout) talk\b": r"\1 talks",
    r"\b(?:start|beg[ai]n)\w* selling\b": "launched",
    r"\b(?:a|the) sign (?:of|that)\b": "showing",
    rf"\b(?:fil(?:es?|ed|ing)|brings?|brought){_A_LAWSUIT}(?: against)?": r"sued \1",
    rf"\b(?:hit with|fac(?:es?|ed|ing)){_A_LAWSUIT}": r"is sued over \1",
}
_LONGEST_PHRASE = 4


@dataclass(frozen=True, slots=True)
class Word:
    """A word or phrase, with its meanings."""

    text: str  # as written; a phrase of the vocabulary is one word
    stem: str
    means: frozenset[str]  # its stem and its groups
    supports: frozenset[str]  # those, and the wider groups that it is a case of

    @property
    def neutral(self) -> bool:
        """Whether it claims nothing, and so needs no support."""
        return self.stem in vocabulary().lists["neutral"]

    @property
    def events(self) -> frozenset[str]:
        """The kinds of event that it can tell of."""
        return frozenset() if self.neutral else self.means & vocabulary().events

    @property
    def known(self) -> bool:
        """Whether the vocabulary has it."""
        return self.neutral or len(self.supports) > 1 or (self.text.islower() and self.among("everyday"))

    @property
    def weighty(self) -> bool:
        """Whether it is a matter that always needs a headline's support."""
        return bool(self.means & vocabulary().weighty)

    @property
    def proper(self) -> bool:
        """Whether the vocabulary knows it as a name."""
        return bool(self.means & vocabulary().names)

    @property
    def past(self) -> bool:
        """Whether it has the form of a past tense."""
        first = self.text.split()[0].lower()
        return first.endswith("ed") or first in IRREGULAR_FORMS

    @property
    def is_company(self) -> bool:
        """Whether it stands for the company's name."""
        return self.text == COMPANY

    @property
    def directional(self) -> bool:
        """Whether its event has an opposite, or is a completion."""
        return any(event in vocabulary().opposite or event == "#complete" for event in self.events)

    def bears(self, word: "Word") -> bool:
        """Return whether a headline with this word supports a sentence with that one."""
        # "Open" has other senses, but only a word for opening may stand for it.
        meanings = word.events | {word.stem} if word.directional else word.means
        return bool(self.supports & meanings)

    def opposes(self, word: "Word") -> bool:
        """Return whether the two words mean opposite things."""
        return not self.bears(word) and any(vocabulary().opposite.get(group) in self.means for group in word.means)

    def among(self, kind: str) -> bool:
        """Return whether it is in this list of the vocabulary."""
        return self.stem in vocabulary().lists[kind]


Clause = tuple[Word, ...]


@dataclass(frozen=True)
class Vocabulary:
    """The lists and groups of vocabulary.toml, by stem."""

    unstemmed: frozenset[str]
    lists: dict[str, frozenset[str]]
    groups: dict[str, set[str]]  # by stem
    wider: dict[str, set[str]]
    events: frozenset[str]
    names: frozenset[str]
    weighty: frozenset[str]
    opposite: dict[str, str]
    phrases: frozenset[str]


@cache
def vocabulary() -> Vocabulary:
    """Return the vocabulary, which is read once."""
    data = tomllib.loads(Path(__file__).with_name("vocabulary.toml").read_text(encoding="utf-8"))
    unstemmed = frozenset(data.pop("unstemmed").split())

    def stems_in(text: str) -> frozenset[str]:
        return frozenset(" ".join(_stem(part, unstemmed) for part in word.split("_")) for word in text.split())

    groups: dict[str, set[str]] = defaultdict(set)
    wider: dict[str, set[str]] = defaultdict(set)
    events, names = data.pop("events"), data.pop("names")
    for name, verbs in (("rise", RISE_VERBS), ("fall", FALL_VERBS)):
        events[name] = " ".join([*verbs.keys() - AMBIGUOUS_MOVE_VERBS, events[name]])
    for name, text in chain(events.items(), names.items(), data.pop("topics").items()):
        for table, words in zip((groups, wider), text.partition("<")[::2], strict=True):
            for stem in stems_in(words):
                table[stem].add(f"#{name}")
    opposite = {f"#{one}": f"#{other}" for pair in data.pop("opposites") for one, other in (pair, pair[::-1])}
    tables = (events, names, data.pop("weighty"))
    event_groups, name_groups, weighty = (frozenset(f"#{name}" for name in table) for table in tables)
    lists = {name: stems_in(text) for name, text in data.items()}
    phrases = frozenset(stem for table in (groups, wider, *lists.values()) for stem in table if " " in stem)
    return Vocabulary(
        unstemmed, lists, dict(groups), dict(wider), event_groups, name_groups, weighty, opposite, phrases
    )


def mask_company(text: str, instrument: Instrument) -> str:
    """Return the text with each mention of the company as COMPANY."""
    if instrument.name:
        listed = re.escape(instrument.name.rstrip("."))
        text = re.sub(rf"(?<!\w){listed}(?!\w)", COMPANY, text)
    text = names_of(instrument).pattern.sub(lambda name: name[0] if name[0].islower() else COMPANY, text)
    text = _THE_COMPANY.sub(COMPANY, text)
    return _AGAIN.sub(COMPANY, text)


def clauses_of(text: str) -> list[Clause]:
    """Return the text's clauses, after some idioms are put in plainer words."""
    plain = re.sub(r"\b(?:[A-Z]\.){2,}", lambda initials: initials[0].replace(".", ""), text.replace("’", "'"))
    for wording, plainer in _REWORDINGS.items():
        plain = re.sub(wording, plainer, plain, flags=re.IGNORECASE)
    return [clause for part in _BREAK.split(plain) if (clause := words_of(part))]


def words_of(text: str) -> Clause:
    """Return the text's words, with each phrase of the vocabulary as one."""
    return tuple(_words(_WORD.findall(text)))


def _words(texts: list[str]) -> Iterator[Word]:
    known = vocabulary()
    stems = [_stem(text, known.unstemmed) for text in texts]
    start = 0
    while start < len(texts):
        ends = range(min(start + _LONGEST_PHRASE, len(texts)), start + 1, -1)
        end = next((end for end in ends if " ".join(stems[start:end]) in known.phrases), start + 1)
        stem = " ".join(stems[start:end])
        means = frozenset({stem, *known.groups.get(stem, ())})
        supports = means.union(stems[start:end], known.wider.get(stem, ()))
        yield Word(" ".join(texts[start:end]), stem, means, supports)
        start = end


def _stem(word: str, unstemmed: frozenset[str]) -> str:
    return word.casefold() if word.casefold() in unstemmed else stems.stem(word)
