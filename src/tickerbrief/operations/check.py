"""Checking a text against one session of a listing, for `check` and the MCP server."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from tickerbrief.agent.tools import Ticker
from tickerbrief.domain import figures
from tickerbrief.domain.document import Document, Marked, Tone, Verbatim
from tickerbrief.domain.errors import InputError
from tickerbrief.operations.registry import Operation
from tickerbrief.services.bundle import Services
from tickerbrief.services.check_inputs import fetch_check_inputs
from tickerbrief.verify.claims.checking import CheckedSentence, check_text

LONGEST_TEXT = 200_000
_MARKS = {"verified": "✓", "contradicted": "✗", "unverifiable": "?", "no_claim": " "}
_TONES: dict[str, Tone] = {"verified": "good", "unverifiable": "doubtful", "contradicted": "bad"}  # the last wins


@dataclass(frozen=True, slots=True)
class Check:
    """A text's sentences, checked against one listing's session."""

    symbol: str
    session: date
    sentences: tuple[CheckedSentence, ...]


def check_claims(services: Services, text: str, ticker: Ticker, as_of: date | None = None) -> Check:
    """Marks each sentence on one ticker as verified, contradicted, unverifiable or no_claim, with the right values.

    For an older text, `as_of` is the date of the session that it describes.
    """
    if len(text) > LONGEST_TEXT:
        raise InputError(f"The text is over the limit of {LONGEST_TEXT:,} characters.", "Check it in parts.")
    if not text.strip():
        raise InputError("There is no text to check.", "Give a report as plain text or Markdown.")
    inputs = fetch_check_inputs(services, text, ticker, as_of)
    sentences = check_text(text, inputs.subject, inputs.others, inputs.background)
    return Check(inputs.subject.snapshot.symbol, inputs.subject.bars.day(-1), sentences)


def _document(check: Check) -> Document:
    counts = Counter(sentence.verdict for sentence in check.sentences)
    total = (
        f"{check.symbol} at the close of {figures.day(check.session, year=True)}: ✓ {counts['verified']} verified, "
        f"✗ {counts['contradicted']} contradicted, ? {counts['unverifiable']} unverifiable, "
        f"{counts['no_claim']} with no claim."
    )
    lines = (line for sentence in check.sentences for line in (_marked(sentence), *_notes(sentence)))
    return Document(blocks=[*lines, Verbatim(), Verbatim(total)])


def _marked(sentence: CheckedSentence) -> Marked:
    text = _plain(sentence.text)
    spans: list[tuple[int, int, Tone]] = [] if sentence.claims else [(0, len(text), "muted")]
    for verdict, tone in _TONES.items():
        for quote in (_plain(claim.text) for claim in sentence.claims if claim.verdict == verdict):
            # In a table, a claim's words begin with its row and column names.
            shown = quote if quote in text else quote.rpartition(": ")[2]
            spans += [(*found.span(), tone) for found in re.finditer(rf"(?<!\w){re.escape(shown)}(?!\w)", text)]
    return Marked(f"{sentence.line:>4} {_MARKS[sentence.verdict]} ", text, spans)


def _notes(sentence: CheckedSentence) -> Iterator[Marked]:
    """Yield only the notes that explain the verdict: doubts beside a wrong figure would bury the right one."""
    quotes: dict[str, list[str]] = {}
    for claim in sentence.claims:
        if claim.verdict == sentence.verdict != "verified":
            quotes.setdefault(claim.note, []).append(_plain(claim.text))
    for note, said in quotes.items():
        widest = [one for one in dict.fromkeys(said) if not any(one != other and one in other for other in said)]
        text = f"{', '.join(f'“{one}”' for one in widest)}: {_plain(note)}"
        yield Marked("       └ ", text, [(0, len(text), _TONES[sentence.verdict])])


def _plain(text: str) -> str:
    return " ".join("".join(char for char in text.replace("**", "") if char.isprintable() or char.isspace()).split())


CHECK_CLAIMS = Operation("check_claims", check_claims, _document, tool="reads")
