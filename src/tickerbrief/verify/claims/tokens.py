"""A sentence as tokens, each with the part that it can play in a claim."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal, cast

import yaml

from tickerbrief.analysis.catalogue import CATALOGUE
from tickerbrief.domain.market import Snapshot
from tickerbrief.text.company_names import names_of
from tickerbrief.text.company_words import ORDINARY_NAMES
from tickerbrief.text.patterns import ATOM, PhraseBook, spellings
from tickerbrief.text.stems import stem
from tickerbrief.text.words import FALL_VERBS, RISE_VERBS, inflections
from tickerbrief.verify.claims.numbers import StatedFigure, read_figure
from tickerbrief.verify.guard.words import words_of

Role = Literal[
    "figure", "hedge", "metric", "range", "extreme", "period",  # what is measured
    "move", "swing", "spell", "relation", "state", "size",  # rose; a rise; a good week; above; oversold; huge
    "self", "epithet", "other", "name",  # the stock; the ... maker; peers; a capitalised word that is not known
    "rival",  # against 25 for Bolt
    "time", "forecast", "maybe", "denial", "not", "unprovable",  # reasons for doubt
    "break", "bracket", "helper", "preposition", "link", "plain", "unknown",
]  # fmt: skip
Meaning = tuple[Role, str, int]


@dataclass(frozen=True, slots=True)
class Token:
    """A word, phrase or figure of a sentence, with the part that it can play in a claim."""

    role: Role
    meaning: str  # a metric's id, a symbol, a direction...
    size: int  # how large a word says that something is, from -2 to 2
    start: int
    end: int
    text: str  # in lower case
    figure: StatedFigure | None = None


_MARKS = {"−": "-", "‐": "-", "‑": "-", "‒": "-", "–": "-", "’": "'", "‘": "'", "“": '"', "”": '"', "*": " ", "_": " "}
_LONE_DASH = re.compile(r"(?<=\s)-(?=\s)|(?<=-)-|-(?=-)|(?<=[\d%])-(?=[$€£¥])")
_SPAN_OF_TIME = re.compile(r"[ -]?(?:trading |calendar )?(?:day|session|week|wk|month|year|yr|quarter|hour)s?\b")
_DATE = re.compile(r"\d{1,4}([-/.])\d\d?\1\d{1,4}\b|\d\d?/\d\d?\b(?![.,]?\d|%)|\d\d?:\d\d\b")
_MODEL_NUMBER = re.compile(r"-?\d{1,4}[a-z]?\b(?![.,]\d|%)|[ -](?:v?\d{1,4}|\d\.\d)(?= [a-z]|, |'s|\.$)")
_ENDINGS = ("ly", "ed", "ers", "ists", "tions", "ness", "ity", "ment", "ism", "ence", "ance")
_RUNS_ON = re.compile(r" [a-z]|'s")
_PARTICIPLE = re.compile(r"[A-Z][a-z]+ing (?:at|in|on|to|back|out|the|an?)\b")


@cache
def _vocabulary() -> PhraseBook[Meaning]:
    entries: list[tuple[str, Meaning]] = [
        (phrase, ("period" if metric.base else "metric", metric.id, 0))
        for metric in CATALOGUE.values()
        for phrase in metric.phrases
    ]
    entries += [*_listed("vocabulary.yaml"), *_listed("sizes.yaml"), *_listed("filler.yaml")]
    for way, verbs in (("up", RISE_VERBS), ("down", FALL_VERBS)):
        entries += [(form, ("move", way, size)) for verb, size in verbs.items() for form in inflections(verb)]
    return PhraseBook(entries)


@cache
def _listed(file: str) -> list[tuple[str, Meaning]]:
    entries: list[tuple[str, Meaning]] = []
    for key, phrases in yaml.safe_load(Path(__file__).with_name(file).read_text(encoding="utf-8")).items():
        role, meaning, size = [*key.split(), "", ""][:3]
        for quoted, bare in re.findall(r"""\s*(?:("[^"]+"|'"')|([^,]+)),?""", phrases):
            entries.append((quoted[1:-1] or bare, (cast(Role, role), meaning, int(size or 0))))
    return entries


@cache
def _filler_stems() -> dict[str, Meaning]:
    listed = [entry for entry in reversed(_listed("filler.yaml")) if entry[1][0] in ("link", "plain")]
    words = ((word.strip(), meaning) for phrase, meaning in listed for word in spellings(phrase))
    return {stem(word): meaning for word, meaning in words if word.isalpha() and len(word) > 3}


def _spelt(day: date) -> Iterator[str]:
    month, number, year = f"({day:%B}|{day:%b}|{day:%b}.)", f"{day.day}(|st|nd|rd|th)", day.year
    yield f"({day:%A}|{day:%A},|{day:%a}|{day:%a},|) ({month} {number}|{number} {month}) (|{year}|, {year})"
    yield f"((|0){day.month} / (|0){day.day}|(|0){day.day} / (|0){day.month}) / {year}"
    yield f"({day.isoformat()}|{day:%d.%m.%Y})"


def _dates(session: date, before: date) -> Iterator[tuple[str, Meaning]]:
    year, last = session.year, session.year - 1
    for phrase in (f"{session:%A}('s|) (session|trading|)", *_spelt(session)):
        yield phrase, ("period", "change_1d", 0)
    for days in range(1, 5):  # when a report on this session may be written
        yield from ((phrase, ("time", "dateline", 0)) for phrase in _spelt(session + timedelta(days)))
    yield f"(from|since|versus|vs|than|against|compared (with|to)) {before:%A}('s close|)", ("period", "previous", 0)
    yield f"(head|heads|heading|go|goes|going) into {session + timedelta(1):%A}", ("metric", "closed", 0)
    yield f"{before:%A}'s (close|finish|closing price)", ("metric", "previous_close", 0)
    final = f"(the|its|their) {last} (year end|final|) (close|closing (level|price))"
    last_close = f"((the|) (end|close) of {last}|{last} ended|{final})"
    for phrase in (
        last_close,
        f"(in|for|during|start to|) {year}(|'s)",
        f"(a few|two|three|four|six|eight) (weeks|months) into ({year}|the year)",
        f"since ((the|) (start|beginning) of {year}|{year} began|{last_close})",
        f"(from|than|on|versus) {last_close}",
        f"than (it was|they were|) at the (end of {last}|start of {year})",
        f"(than|from where|where) (it|they) (ended {last}|(began|started) {year})",
    ):
        yield phrase, ("period", "change_ytd", 0)


@lru_cache(maxsize=8)
def _local(session: date, before: date, timezone: str) -> PhraseBook[Meaning]:
    city: tuple[str, Meaning] = (f"in {timezone.rpartition('/')[2]}", ("link", "", 0))
    return PhraseBook([*_dates(session, before), city])


class Lexicon:
    """The vocabulary, with what the subjects are called and the first one's last session and city."""

    def __init__(self, subjects: Sequence[Snapshot], text: str = "") -> None:
        self._in_lower_case = set(re.findall(r"\b[a-z]{3,}\b", text))
        self._names = {one.symbol: names_of(one.instrument).pattern for one in subjects if one.instrument}
        bars, listing = subjects[0].bars, subjects[0].instrument
        self._books = [_vocabulary()]
        if listing and bars and len(bars) > 1:
            self._books.insert(0, _local(bars.day(-1), bars.day(-2), listing.timezone))

    def tokenize(self, sentence: str) -> list[Token]:
        """Return the sentence's tokens, taking the longest at each point."""
        cased, text = _cased(sentence), lower_case(sentence)
        atoms = list(ATOM.finditer(text))
        words = [atom[0] for atom in atoms]
        phrases = [list(self._phrases(text, atoms, words, index)) for index in range(len(atoms))]
        tokens: list[Token] = []
        for index, atom in enumerate(atoms):
            if tokens and atom.start() < tokens[-1].end:
                continue
            # "The 52-week high" is not the period "the 52-week" and then a high, nor is "lower than" in "lower than a
            # year ago".
            rivals = [one for later in phrases[index + 1 : index + 4] for one in later if _outranks(one)]
            options = [
                *self._name_at(cased, atom.start()),
                *(one for one in phrases[index] if not any(rival.start < one.end < rival.end for rival in rivals)),
                *_figure_at(text, atom.start()),
                _unlisted(cased, text, atom, is_a_word=self._owes_its_capital(cased, atom)),
            ]
            token = max(options, key=lambda option: option.end)
            if token.role == "name" and cased[token.start : token.end] in self._names:
                token = replace(token, role="self", meaning=cased[token.start : token.end])  # a short symbol
            elif _ends_a_name(cased, token):
                token = replace(token, role="name", meaning="")
            elif token.role == "name" and options[0].role == "self" and options[0].meaning and token.text[-1].isdigit():
                token = replace(token, role="unknown")  # its own product: Acme 365
            tokens.append(token)
        return tokens

    def is_everyday(self, word: str) -> bool:
        """Return whether a capitalised word is no name. The text itself serves as a dictionary."""
        is_common = word in self._in_lower_case or word.endswith(_ENDINGS) or any(one.known for one in words_of(word))
        return is_common and word not in ORDINARY_NAMES

    def _owes_its_capital(self, cased: str, atom: re.Match[str]) -> bool:
        """To its place: first in the sentence, or in a title before a colon."""
        start, end = atom.span()
        is_first = not cased[:start].strip() and not re.match(r" [A-Z\d]", cased[end:])
        is_placed = is_first or (end <= cased.find(":") < 50 and not cased[end : end + 2].strip().isdigit())
        return is_placed and (self.is_everyday(atom[0]) or bool(_PARTICIPLE.match(cased, start)))

    def _phrases(self, text: str, atoms: list[re.Match[str]], words: list[str], index: int) -> Iterator[Token]:
        for book in self._books:
            for length, meaning in book.find(words, index):
                start, end = atoms[index].start(), atoms[index + length - 1].end()
                yield Token(*meaning, start, end, text[start:end])

    def _name_at(self, cased: str, start: int) -> Iterator[Token]:
        for symbol, pattern in self._names.items():
            found = pattern.match(cased, start)
            end = found.end() if found and not found[0].islower() else 0
            if "." in symbol and cased.startswith(symbol, start):
                end = start + len(symbol)
            if end:
                yield Token("self", symbol, 0, start, end, cased[start:end].lower())


def lower_case(sentence: str) -> str:
    """Return the text that tokens are read from. A token's place in it is its place in the sentence."""
    return "".join(char.lower()[0] for char in _cased(sentence)).replace("(", "[").replace(")", "]")


def _cased(sentence: str) -> str:
    return _LONE_DASH.sub("—", "".join(map(_plain, sentence)))


def _ends_a_name(cased: str, token: Token) -> bool:
    """A filler word with a capital that neither its place nor a title explains: "Dollar General closed"."""
    is_filler = token.role in ("link", "plain") and token.text.isalpha() and len(token.text) > 3
    follows_a_word = re.search(r"\w $", cased[max(token.start - 2, 0) : token.start])
    return is_filler and cased[token.start].isupper() and bool(follows_a_word and _RUNS_ON.match(cased, token.end))


def _outranks(token: Token) -> bool:
    is_a_period = token.role == "period" and token.text.startswith(("than", "year-to", "year to"))
    return token.role in ("metric", "range") or is_a_period


def _plain(char: str) -> str:
    usual = unicodedata.normalize("NFKC", char)
    return " " if char.isspace() else _MARKS.get(char, usual if len(usual) == 1 and not char.isdigit() else char)


def _figure_at(text: str, start: int) -> Iterator[Token]:
    if day := _DATE.match(text, start):
        yield Token("time", "", 0, start, day.end(), day[0])
    elif found := read_figure(text, start):
        end, figure = found
        span = _SPAN_OF_TIME.match(text, end) if figure.kind == "bare" else None
        if span or re.fullmatch(r"(19|20)\d\d", text[start:end]):
            end = span.end() if span else end
            yield Token("time", "", 0, start, end, text[start:end])
        else:
            yield Token("figure", "", 0, start, end, text[start:end], figure)


def _unlisted(cased: str, text: str, atom: re.Match[str], *, is_a_word: bool) -> Token:
    start, end = atom.span()
    if any(char.isnumeric() for char in atom[0]) or atom[0] == "%":
        return Token("figure", "", 0, start, end, atom[0], StatedFigure(0, 0, "opaque"))
    filler = _filler_stems().get(stem(atom[0]))
    if cased[start:end] == atom[0] or is_a_word or (filler and atom[0].endswith(("ed", "ly"))):
        return Token(*(filler or ("unknown", "", 0)), start, end, atom[0])
    # As in Falcon 9 or H100; but not RSI 40, nor Up 5 percent.
    is_a_term = any(meaning[0] != "plain" for _, meaning in _vocabulary().find([atom[0]], 0))
    number = None if is_a_term else _MODEL_NUMBER.match(text, end)
    if number and (figure := read_figure(text, number.end() - len(number[0].lstrip(" -v")))):
        end = number.end() if figure[0] <= number.end() else end
    return Token("name", "", 0, start, end, text[start:end])
