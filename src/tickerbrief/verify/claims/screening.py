"""Screens a model's prose: only sentences that pass the checker, and give no advice, reach the reader."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tickerbrief.analysis.catalogue import Inputs
from tickerbrief.domain.judgement import Rejection
from tickerbrief.domain.market import Instrument
from tickerbrief.text.sentences import without_marker
from tickerbrief.verify.claims.checking import Claim, check_text, worst
from tickerbrief.verify.claims.tokens import Lexicon
from tickerbrief.verify.claims.unchecked import AN_EVENT, tells_of_an_event
from tickerbrief.verify.guard.forbidden import gives_advice, is_hostile
from tickerbrief.verify.guard.support import why_unsupported
from tickerbrief.verify.guard.words import mask_company, words_of

_MARKUP = re.compile(r"[^\w .,;:'’‘\"“”()&/+−–—×%$€£¥₹-]|_|&#?\w+;|//|\w\.(?!com, Inc)[a-z]{2,}|[a-z]:\S")
_FINISHED = re.compile(r"\.[\"”’')]*$")
_REFERS_BACK = re.compile(r"(?:This|That|These|Those|However|But|Such|As a result|Therefore|Thus)\b(?! (?:stock|fund))")


@dataclass(frozen=True, slots=True)
class Screened:
    """What is left of a model's prose, and what was withheld."""

    text: str  # the sentences that passed, as one paragraph
    withheld: tuple[Rejection, ...] = ()
    grounded: bool = False  # whether what passed uses any computed fact


def screen_prose(text: str, subject: Inputs, others: Sequence[Inputs] = (), titles: Sequence[str] = ()) -> Screened:
    """Return the sentences that pass, and why the others do not. The prose may tell of the headlines in `titles`."""
    snapshot = subject.snapshot
    instrument = snapshot.instrument or Instrument(snapshot.symbol, snapshot.symbol, "stock", "")
    lexicon = Lexicon([inputs.snapshot for inputs in (subject, *others)])
    headlines = [mask_company(title, instrument) for title in titles if not is_hostile(title)]
    kept: dict[str, bool] = {}
    withheld: list[Rejection] = []
    follows_kept = False
    for sentence in check_text(text.replace("**", ""), subject, others):
        plain = " ".join(without_marker(sentence.text).split())
        # Here there are headlines to hold an event against.
        claims = [claim for claim in sentence.claims if claim.note != AN_EVENT]
        reason = _objection(plain, claims) or _untold_event(plain, claims, lexicon, instrument, headlines)
        if not reason and not follows_kept and _REFERS_BACK.match(plain):
            reason = "refers to a sentence that is not shown"
        follows_kept = not reason
        if reason:
            withheld.append(Rejection(snapshot.symbol, sentence.text, reason))
        else:
            kept[plain] = bool(claims)
    return Screened(" ".join(kept), tuple(withheld), any(kept.values()))


def _objection(plain: str, claims: Sequence[Claim]) -> str:
    if (verdict := worst(claim.verdict for claim in claims)) in ("contradicted", "unverifiable"):
        claim = next(claim for claim in claims if claim.verdict == verdict)
        return f"is {verdict}: “{claim.text}”: {claim.note}"
    if _MARKUP.search(plain) or is_hostile(plain) or any(char.isalpha() and ord(char) > 0x24F for char in plain):
        return "holds markup, a link or characters that are not plain text"
    if gives_advice(plain):
        return "gives advice"
    return "" if _FINISHED.search(plain) else "is not a whole sentence"


def _untold_event(
    plain: str, claims: Sequence[Claim], lexicon: Lexicon, instrument: Instrument, headlines: Sequence[str]
) -> str:
    """Outside its checked claims, a sentence may describe freely; but a deed, a name or a number needs a headline."""
    for claim in claims:
        plain = plain.replace(" ".join(claim.text.split()), " ", 1)
    for token in lexicon.tokenize(plain):
        if token.role == "period" and claims:  # the session's date needs no headline
            plain = plain[: token.start].ljust(token.end) + plain[token.end :]
    tokens = lexicon.tokenize(plain)
    said = words_of(" ".join(token.text for token in tokens if token.role not in ("self", "helper", "link", "metric")))
    tells = any(map(tells_of_an_event, said))
    names = any(token.role == "name" and token.start for token in tokens)
    if tells or names or any(char.isdigit() for token in tokens if token.role != "self" for char in token.text):
        return why_unsupported(mask_company(plain, instrument), headlines)
    return ""
