"""Checks prose, sentence by sentence, against computed facts."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from tickerbrief.analysis.catalogue import Inputs
from tickerbrief.domain.financials import Financials
from tickerbrief.text.sentences import split_sentences
from tickerbrief.verify.claims.binding import bind_figures
from tickerbrief.verify.claims.comparing import read_comparisons
from tickerbrief.verify.claims.conditions import why_not_asserted
from tickerbrief.verify.claims.describing import read_descriptions
from tickerbrief.verify.claims.doubts import Doubt, doubt_about, doubt_about_whom, subject_of
from tickerbrief.verify.claims.extremes import read_extreme_dates
from tickerbrief.verify.claims.fiscal_periods import NamedPeriod
from tickerbrief.verify.claims.judging import ClaimResult, Evidence, NoData, Verdict, unsure
from tickerbrief.verify.claims.layout import Statement, statements
from tickerbrief.verify.claims.memory import about, under_title
from tickerbrief.verify.claims.parse import BoundClaim, Parse
from tickerbrief.verify.claims.reported import read_reported
from tickerbrief.verify.claims.rivals import name_indexes, read_rivals, take_rivals
from tickerbrief.verify.claims.tokens import Lexicon, lower_case
from tickerbrief.verify.claims.unchecked import unchecked_parts
from tickerbrief.verify.claims.word_senses import settle_senses

LONGEST_SENTENCE = 600
_WORST_FIRST: tuple[Verdict, ...] = ("contradicted", "unverifiable", "verified", "no_claim")
_NO_ACCOUNTS = "no reported figures were fetched"
_MEASURING = ("move", "swing", "spell", "relation", "state", "rival")
_LINK = re.compile(r"https?://[^\s)]+")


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


@dataclass(frozen=True, slots=True)
class Background:
    """What else a text can be held against."""

    indexes: Mapping[str, Inputs] = field(default_factory=dict)  # by name, a fund that follows it
    accounts: Mapping[str, Financials | str] = field(default_factory=dict)  # by symbol, or why there are none
    unlisted: frozenset[str] = frozenset()  # names, in lower case, for which a search found no listing


def check_text(
    text: str, subject: Inputs, others: Sequence[Inputs] = (), background: Background | None = None
) -> tuple[CheckedSentence, ...]:
    """Return a result for each of `split_sentences`. A claim is about `subject` unless it names one of `others`."""
    reader = _Reader([subject, *others], background or Background(), text)
    sentences = split_sentences(text)
    checked = []
    for sentence, previous, parts in zip(sentences, [None, *sentences], statements(text, sentences), strict=False):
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


def _quote(statement: str, start: int, end: int) -> str:
    """With the bracket that closes "RSI (40"."""
    is_open = statement.count("(", start, end) > statement.count(")", start, end)
    return statement[start : end + (is_open and statement.startswith(")", end))]


class _Reader:
    """Reads one text's statements in order."""

    def __init__(self, subjects: Sequence[Inputs], background: Background, text: str) -> None:
        self._evidence: dict[str, Evidence] = {}
        for inputs in subjects:
            accounts = background.accounts.get(inputs.snapshot.symbol, _NO_ACCOUNTS)
            self._evidence.setdefault(inputs.snapshot.symbol, Evidence(inputs, self._evidence, accounts))
        for index, fund in background.indexes.items():
            self._evidence[index] = Evidence(fund, self._evidence, _NO_ACCOUNTS, index)
        self._indexes, self._index = background.indexes, next(iter(background.indexes), "")
        self._lexicon = Lexicon([inputs.snapshot for inputs in subjects], text)
        self._main, self._unlisted = subjects[0].snapshot.symbol, background.unlisted
        self._memory = self._section = about(self._main)

    def start_line(self, previous: str) -> None:
        is_title = (
            previous.startswith("#") or previous.rstrip("*_").endswith(":") or re.fullmatch(r"\*\*[^*]+\*\*", previous)
        )
        if is_title and len(previous) <= LONGEST_SENTENCE:
            self._section = under_title(previous, self._lexicon, self._main)
        self._memory = self._section

    def read(self, statement: Statement) -> Iterator[Claim]:
        """Yield the statement's claims."""
        if len(statement.text) + len(statement.label) > LONGEST_SENTENCE:
            reason = f"the sentence is over {LONGEST_SENTENCE:,} characters long"
            yield Claim(statement.text[:40], "unverifiable", reason)
            return
        label = statement.label if statement.is_a_cell or self._needs_its_label(statement) else ""
        text = f"{label}: {statement.text}" if label else statement.text
        parse, fiscal = self._parse(text)
        is_a_remark = statement.is_a_cell and not any(parse[at].start > len(label) for at in parse.find("figure"))
        for claim in parse.claims:
            if statement.is_a_cell and why_not_asserted(parse, claim):
                continue  # a cell that only advises leaves its row's figures standing
            result = self._judge(parse, claim)
            if is_a_remark and claim.against and parse[claim.first].start < len(label):
                result = unsure(result)  # "Near the low" may be said of the price, whatever its row is called
            yield Claim(_quote(text, parse[claim.first].start, parse[claim.last].end), result.verdict, result.note)
        is_an_outlook = bool(list(parse.find("forecast", "maybe")))
        for token, reason in unchecked_parts(parse):
            only_names = token.start < len(label) and token.role != "figure"
            measures = (token.role in _MEASURING or token.meaning == "market") and not is_an_outlook
            if not only_names and (measures or not is_a_remark):
                yield Claim(text[token.start : token.end], "unverifiable", reason)
        self._memory = self._memory.after(parse, fiscal, self._unlisted)

    def _needs_its_label(self, item: Statement) -> bool:
        """An item of a list does if it names no metric itself, and its label names one."""
        if not item.label:
            return False
        said, title = (Parse(self._lexicon.tokenize(one)) for one in (item.text, item.label))
        is_bare = list(said.find("figure")) and not list(said.find("metric", "self", "name", "other", "range"))
        return bool(is_bare) and (len(list(title.find("metric"))) == 1 or title.mentions("bollinger"))

    def _parse(self, statement: str) -> tuple[Parse, NamedPeriod | None]:
        text = _LINK.sub(lambda link: " " * len(link[0]), statement)
        tokens, period = name_indexes(self._lexicon.tokenize(text), self._indexes, self._index), self._memory.period
        for at, token in enumerate(tokens):
            if token.meaning == "same":  # "over the same period"
                tokens[at] = replace(token, role="period" if period else "time", meaning=period)
            elif token.role == "period":
                period = token.meaning
            elif token.meaning in self._indexes:
                self._index = token.meaning
        tokens, rivals = take_rivals(tokens, self._memory.topic.symbol)
        parse = settle_senses(tokens)
        if any(parse[at].meaning not in ("", self._memory.topic.symbol) for at in parse.find("self", "rival")):
            parse.period_before = self._memory.period
        fiscal = read_reported(parse, lower_case(text), self._memory.fiscal, self._memory.account)
        bind_figures(parse)
        read_rivals(parse, rivals)
        read_extreme_dates(parse)
        read_comparisons(parse)
        read_descriptions(parse)
        return parse, fiscal

    def _judge(self, parse: Parse, claim: BoundClaim) -> ClaimResult:
        carried = self._memory.subject_of(parse)
        doubt = Doubt(self._memory.doubt) if self._memory.doubt else doubt_about(parse, claim, carried.symbol)
        if not carried.is_sure and not (doubt and not doubt.slight):
            doubt = doubt_about_whom(parse, claim) or doubt
        if doubt and not doubt.slight:
            return ClaimResult("unverifiable", doubt.reason)
        try:
            result = claim.judge(self._evidence[subject_of(parse, claim, carried.symbol)[0]])
        except NoData as missing:
            return ClaimResult("unverifiable", str(missing))
        return ClaimResult("unverifiable", doubt.reason) if doubt and result.verdict != "verified" else result
