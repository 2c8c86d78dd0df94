"""Checks prose, sentence by sentence, against computed facts."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from tickerbrief.analysis.catalogue import Inputs
from tickerbrief.language.claims.binding import bind_figures
from tickerbrief.language.claims.comparing import read_comparisons
from tickerbrief.language.claims.describing import read_descriptions
from tickerbrief.language.claims.doubts import SOMEONE_ELSE, Doubt, doubt_about, subject_at
from tickerbrief.language.claims.judging import Evidence, Finding, NoData, Verdict
from tickerbrief.language.claims.leftovers import leftovers
from tickerbrief.language.claims.parse import Parse, Reading
from tickerbrief.language.claims.tokens import Lexicon
from tickerbrief.language.sentences import LINE_MARKER, Sentence, split_sentences

LONGEST_SENTENCE = 600
_WORST_FIRST: tuple[Verdict, ...] = ("contradicted", "unverifiable", "verified", "no_claim")
_LINK = re.compile(r"https?://[^\s)]+")
_TABLE_RULE = re.compile(r"\|[\s|:-]+")


@dataclass(frozen=True, slots=True)
class Claim:
    text: str  # the words that make it
    verdict: Verdict
    note: str  # the right value, or why there is no verdict


@dataclass(frozen=True, slots=True)
class CheckedSentence:
    text: str
    line: int
    verdict: Verdict  # that of its worst claim
    claims: tuple[Claim, ...] = ()


def check_text(text: str, subject: Inputs, others: Sequence[Inputs] = ()) -> tuple[CheckedSentence, ...]:
    """A claim is about `subject` unless it names one of `others`. There is one result for each of `split_sentences`."""
    reader = _Reader([subject, *others])
    sentences = split_sentences(text)
    checked = []
    for sentence, previous, parts in zip(sentences, [None, *sentences], _statements(sentences), strict=False):
        if not previous or "\n" in text[previous.end : sentence.start]:
            reader.start_line(previous.text if previous else "")
        claims = tuple(dict.fromkeys(claim for part in parts for claim in reader.read(part)))
        checked.append(CheckedSentence(sentence.text, sentence.line, worst(c.verdict for c in claims), claims))
    return tuple(checked)


def worst(verdicts: Iterable[Verdict]) -> Verdict:
    return min(verdicts, key=_WORST_FIRST.index, default="no_claim")


def _statements(sentences: Sequence[Sentence]) -> Iterator[list[str]]:
    """Each sentence without its list marker; a table's row as one statement a cell, under its row and column names."""
    header: list[str] = []
    for sentence, following in zip(sentences, [*sentences[1:], None], strict=False):
        text = sentence.text
        cells = [cell.strip() for cell in text.strip("|").split("|")]
        if not text.startswith("|"):
            header, marker = [], LINE_MARKER.match(text)
            yield [text[marker.end() :] if marker else text]
        elif _TABLE_RULE.fullmatch(text):
            yield []
        elif following and _TABLE_RULE.fullmatch(following.text):
            header = cells
            yield []
        elif len(header) == len(cells) > 1:
            yield [f"{cells[0]} {name}: {cell}" for name, cell in zip(header[1:], cells[1:], strict=True) if cell]
        else:
            yield [text]


def _quote(statement: str, start: int, end: int) -> str:
    """With the bracket that closes "RSI (40"."""
    is_open = statement.count("(", start, end) > statement.count(")", start, end)
    return statement[start : end + (is_open and statement.startswith(")", end))]


class _Reader:
    """Remembers whom the text is speaking of: to the end of a paragraph, and from a heading to the next."""

    def __init__(self, subjects: Sequence[Inputs]) -> None:
        self._evidence = {inputs.snapshot.symbol: Evidence(inputs) for inputs in reversed(subjects)}
        self._lexicon = Lexicon([inputs.snapshot for inputs in subjects])
        self._main = self._section = self._subject = subjects[0].snapshot.symbol
        self._section_doubt = ""

    def start_line(self, previous: str) -> None:
        is_title = (
            previous.startswith("#") or previous.rstrip("*_").endswith(":") or re.fullmatch(r"\*\*[^*]+\*\*", previous)
        )
        if is_title and len(previous) <= LONGEST_SENTENCE:
            parse = Parse(self._lexicon.tokenize(previous))
            self._section = subject_at(parse, len(parse.tokens), self._main)[0]
            if self._section == SOMEONE_ELSE and parse.mentions(self._main) and not any(parse.find("other")):
                self._section = self._main
            doubts = [at for at in parse.find("forecast", "time", "period") if parse[at].meaning != "change_1d"]
            self._section_doubt = f"its heading says “{parse[doubts[0]].text}”" if doubts else ""
        self._subject = self._section

    def read(self, statement: str) -> Iterator[Claim]:
        if len(statement) > LONGEST_SENTENCE:
            yield Claim(statement[:40], "unverifiable", f"the sentence is over {LONGEST_SENTENCE:,} characters long")
            return
        parse = Parse(self._lexicon.tokenize(_LINK.sub(lambda link: " " * len(link[0]), statement)))
        bind_figures(parse)
        read_comparisons(parse)
        read_descriptions(parse)
        for reading in parse.readings:
            finding = self._judge(parse, reading)
            yield Claim(
                _quote(statement, parse[reading.first].start, parse[reading.last].end), finding.verdict, finding.note
            )
        for token, reason in leftovers(parse):
            yield Claim(statement[token.start : token.end], "unverifiable", reason)
        self._subject = subject_at(parse, len(parse.tokens), self._subject)[0]

    def _judge(self, parse: Parse, reading: Reading) -> Finding:
        doubt = Doubt(self._section_doubt) if self._section_doubt else doubt_about(parse, reading, self._subject)
        if doubt and not doubt.slight:
            return Finding("unverifiable", doubt.reason)
        try:
            finding = reading.judge(self._evidence[subject_at(parse, reading.last, self._subject)[0]])
        except NoData as missing:
            return Finding("unverifiable", str(missing))
        return Finding("unverifiable", doubt.reason) if doubt and finding.verdict != "verified" else finding
