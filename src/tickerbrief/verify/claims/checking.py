"""Checks prose, sentence by sentence, against computed facts."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from tickerbrief.analysis.catalogue import Inputs
from tickerbrief.text.sentences import Sentence, split_sentences, without_marker
from tickerbrief.verify.claims.binding import bind_figures
from tickerbrief.verify.claims.comparing import read_comparisons
from tickerbrief.verify.claims.describing import read_descriptions
from tickerbrief.verify.claims.doubts import PRONOUNS, SOMEONE_ELSE, Doubt, doubt_about, subject_at
from tickerbrief.verify.claims.judging import ClaimResult, Evidence, NoData, Verdict
from tickerbrief.verify.claims.parse import BoundClaim, Parse
from tickerbrief.verify.claims.tokens import Lexicon, Token
from tickerbrief.verify.claims.unchecked import unchecked_parts
from tickerbrief.verify.claims.word_senses import settle_senses

LONGEST_SENTENCE = 600
_WORST_FIRST: tuple[Verdict, ...] = ("contradicted", "unverifiable", "verified", "no_claim")
_LINK = re.compile(r"https?://[^\s)]+")
_VALUE = re.compile(r"\W*\d[\d,.]* ?\w?\W*")
_TABLE_RULE = re.compile(r"\|[\s|:-]+")


@dataclass(frozen=True, slots=True)
class Claim:
    """One claim of a sentence, with its verdict."""

    text: str  # the words that make it
    verdict: Verdict
    note: str  # the right value, or why there is no verdict


@dataclass(frozen=True, slots=True)
class CheckedSentence:
    """One sentence, with its claims."""

    text: str
    line: int
    verdict: Verdict  # that of its worst claim
    claims: tuple[Claim, ...] = ()


def check_text(text: str, subject: Inputs, others: Sequence[Inputs] = ()) -> tuple[CheckedSentence, ...]:
    """Return a result for each of `split_sentences`. A claim is about `subject` unless it names one of `others`."""
    reader = _Reader([subject, *others], text)
    sentences = split_sentences(text)
    checked = []
    for sentence, previous, parts in zip(sentences, [None, *sentences], _statements(sentences), strict=False):
        if not previous or "\n" in text[previous.end : sentence.start]:
            reader.start_line(previous.text if previous else "")
        found: list[Claim] = []
        for part in parts:
            found += reader.read(part)
            if len(parts) > 1:  # each cell of a row starts afresh
                reader.start_line("")
        claims = tuple(dict.fromkeys(found))
        checked.append(CheckedSentence(sentence.text, sentence.line, worst(c.verdict for c in claims), claims))
    return tuple(checked)


def worst(verdicts: Iterable[Verdict]) -> Verdict:
    """Return the worst of the verdicts, or "no_claim" if there are none."""
    return min(verdicts, key=_WORST_FIRST.index, default="no_claim")


def _statements(sentences: Sequence[Sentence]) -> Iterator[list[str]]:
    """Each sentence without its list marker; a table's row as one statement a cell, under its row and column names."""
    header: list[str] = []
    for sentence, following in zip(sentences, [*sentences[1:], None], strict=False):
        text = sentence.text
        cells = [cell.strip() for cell in text.strip("|").split("|")]
        if not text.startswith("|"):
            header = []
            yield [without_marker(text)]
        elif _TABLE_RULE.fullmatch(text):
            yield []
        elif following and _TABLE_RULE.fullmatch(following.text):
            header = cells
            yield []
        elif len(header) == len(cells) > 1:
            # A row is named by all that comes before its first value: | Momentum | MACD | 0.9 |
            first = next((at for at, cell in enumerate(cells) if at and _VALUE.fullmatch(cell)), 1)
            name, values = " ".join(cells[:first]), zip(header[first:], cells[first:], strict=True)
            said = [f"{name} {column}: {part.text}" for column, cell in values for part in split_sentences(cell)]
            yield said or [name]
        else:
            yield [text]


def _is_a_verb(token: Token) -> bool:
    return token.role == "move" or token.meaning == "comment" or token.text in ("is", "are", "was", "were", "has")


def _quote(statement: str, start: int, end: int) -> str:
    """With the bracket that closes "RSI (40"."""
    is_open = statement.count("(", start, end) > statement.count(")", start, end)
    return statement[start : end + (is_open and statement.startswith(")", end))]


class _Reader:
    """Remembers whom the text is speaking of: to the end of a paragraph, and from a heading to the next."""

    def __init__(self, subjects: Sequence[Inputs], text: str) -> None:
        self._evidence = {inputs.snapshot.symbol: Evidence(inputs) for inputs in reversed(subjects)}
        self._lexicon = Lexicon([inputs.snapshot for inputs in subjects], text)
        self._main = self._section = self._topic = self._named = subjects[0].snapshot.symbol
        self._section_doubt = ""

    def start_line(self, previous: str) -> None:
        is_title = (
            previous.startswith("#") or previous.rstrip("*_").endswith(":") or re.fullmatch(r"\*\*[^*]+\*\*", previous)
        )
        if is_title and len(previous) <= LONGEST_SENTENCE:
            parse = settle_senses(self._lexicon.tokenize(previous))
            self._section = self._subject_of_title(parse)
            dating = parse.find("forecast", "time", "period")
            doubts = [at for at in dating if parse[at].meaning not in ("change_1d", "dateline")]
            self._section_doubt = f"its heading says “{parse[doubts[0]].text}”" if doubts else ""
        self._topic = self._named = self._section

    def _subject_of_title(self, parse: Parse) -> str:
        named = [parse[at].meaning for at in parse.find("self") if parse[at].meaning]
        names = [at for at in parse.find("name") if not self._lexicon.is_everyday(parse[at].text)]
        if list(parse.find("other")) or len(set(named)) > 1 or (names and not named):
            return SOMEONE_ELSE
        return named[0] if named else self._main

    def read(self, statement: str) -> Iterator[Claim]:
        if len(statement) > LONGEST_SENTENCE:
            yield Claim(statement[:40], "unverifiable", f"the sentence is over {LONGEST_SENTENCE:,} characters long")
            return
        parse = settle_senses(self._lexicon.tokenize(_LINK.sub(lambda link: " " * len(link[0]), statement)))
        # "Its" may be whatever was named last; "the stock" is what the sentence before was about.
        carried = self._named if parse[0].text in PRONOUNS else self._topic
        bind_figures(parse)
        read_comparisons(parse)
        read_descriptions(parse)
        for claim in parse.claims:
            result = self._judge(parse, claim, carried)
            yield Claim(_quote(statement, parse[claim.first].start, parse[claim.last].end), result.verdict, result.note)
        for token, reason in unchecked_parts(parse):
            yield Claim(statement[token.start : token.end], "unverifiable", reason)
        if not list(parse.find("self")) and not parse.claims:
            carried = self._section  # the text has moved on
        verbs = (at for at in parse.find("helper", "move", "link") if _is_a_verb(parse[at]))
        self._topic = subject_at(parse, next(verbs, len(parse.tokens)), carried)[0]
        self._named = subject_at(parse, len(parse.tokens), carried)[0]

    def _judge(self, parse: Parse, claim: BoundClaim, carried: str) -> ClaimResult:
        doubt = Doubt(self._section_doubt) if self._section_doubt else doubt_about(parse, claim, carried)
        if doubt and not doubt.slight:
            return ClaimResult("unverifiable", doubt.reason)
        try:
            result = claim.judge(self._evidence[subject_at(parse, claim.last, carried)[0]])
        except NoData as missing:
            return ClaimResult("unverifiable", str(missing))
        return ClaimResult("unverifiable", doubt.reason) if doubt and result.verdict != "verified" else result
