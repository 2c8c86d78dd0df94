"""The two ways in: a verdict for each sentence of any text, and a screen for a model's prose."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tickerbrief.analysis.catalogue import Inputs
from tickerbrief.domain.judgement import Rejection
from tickerbrief.domain.market import Instrument
from tickerbrief.language.claims.reader import CheckedSentence, check_text
from tickerbrief.language.claims.tokens import Lexicon
from tickerbrief.language.guard.forbidden import gives_advice, is_hostile
from tickerbrief.language.guard.support import unsupported
from tickerbrief.language.guard.words import mask_company, words_of
from tickerbrief.language.sentences import LINE_MARKER

__all__ = ["CheckedSentence", "Screened", "check_text", "screen_prose"]

_MARKUP = re.compile(r"[^\w .,;:'’‘\"“”()&/+−–—×%$€£¥₹-]|_|&#?\w+;|//|\w\.(?!com, Inc)[a-z]{2,}|[a-z]:\S")
_FINISHED = re.compile(r"\.[\"”’')]*$")
_REFERS_BACK = re.compile(r"(?:This|That|These|Those|However|But|Such|As a result|Therefore|Thus)\b(?! (?:stock|fund))")
# The guard's kinds of event that, in longer prose, only describe a company.
_DESCRIPTIVE = {f"#{kind}" for kind in ["strong", "weak", "mixed", "all", "again", "profit", "dividend", "borrowing", "invest"]}


@dataclass(frozen=True, slots=True)
class Screened:
    text: str  # the sentences that passed, as one paragraph
    withheld: tuple[Rejection, ...] = ()
    grounded: bool = False  # whether what passed uses any computed fact


def screen_prose(text: str, subject: Inputs, others: Sequence[Inputs] = (), titles: Sequence[str] = ()) -> Screened:
    """`titles` are the headlines that the prose may tell of."""
    snapshot = subject.snapshot
    instrument = snapshot.instrument or Instrument(snapshot.symbol, snapshot.symbol, "stock", "")
    lexicon = Lexicon([inputs.snapshot for inputs in (subject, *others)])
    headlines = [mask_company(title, instrument) for title in titles if not is_hostile(title)]
    kept: dict[str, bool] = {}
    withheld: list[Rejection] = []
    follows_kept = False
    for sentence in check_text(text.replace("**", ""), subject, others):
        marker = LINE_MARKER.match(sentence.text)
        plain = " ".join(sentence.text[marker.end() if marker else 0 :].split())
        reason = _objection(plain, sentence) or _untold_event(plain, sentence, lexicon, instrument, headlines)
        if not reason and not follows_kept and _REFERS_BACK.match(plain):
            reason = "refers to a sentence that is not shown"
        follows_kept = not reason
        if reason:
            withheld.append(Rejection(snapshot.symbol, sentence.text, reason))
        else:
            kept[plain] = sentence.verdict == "verified"
    return Screened(" ".join(kept), tuple(withheld), any(kept.values()))


def _objection(plain: str, sentence: CheckedSentence) -> str:
    if sentence.verdict in ("contradicted", "unverifiable"):
        note = next(claim.note for claim in sentence.claims if claim.verdict == sentence.verdict)
        return f"is {sentence.verdict}: {note}"
    if _MARKUP.search(plain) or is_hostile(plain) or any(char.isalpha() and ord(char) > 0x24F for char in plain):
        return "holds markup, a link or characters that are not plain text"
    if gives_advice(plain):
        return "gives advice"
    return "" if _FINISHED.search(plain) else "is not a whole sentence"


def _untold_event(
    plain: str, sentence: CheckedSentence, lexicon: Lexicon, instrument: Instrument, headlines: Sequence[str]
) -> str:
    """Outside its checked claims, a sentence may describe freely; but a deed, a name or a number needs a headline."""
    for claim in sentence.claims:
        plain = plain.replace(claim.text, " ", 1)
    tokens = lexicon.tokenize(plain)
    said = words_of(" ".join(token.text for token in tokens if token.role not in ("self", "helper", "link", "metric")))
    tells = any(word.events - _DESCRIPTIVE or (word.past and not word.known) for word in said)
    names = any(token.role == "name" and token.start for token in tokens)
    if tells or names or any(char.isdigit() for token in tokens if token.role != "self" for char in token.text):
        return unsupported(mask_company(plain, instrument), headlines)
    return ""
