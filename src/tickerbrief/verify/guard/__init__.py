"""The one gate that model text passes on its way to a digest. It fails closed, sentence by sentence.

Internal: only the names in `tickerbrief.__all__` are a public API.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tickerbrief.domain.judgement import Rejection
from tickerbrief.domain.market import Instrument
from tickerbrief.text.company_names import short_name
from tickerbrief.text.sentences import split_sentences, without_marker
from tickerbrief.verify.guard.forbidden import gives_advice, is_hostile, why_forbidden
from tickerbrief.verify.guard.prices import claims_a_price
from tickerbrief.verify.guard.support import Scorer, why_not_entailed
from tickerbrief.verify.guard.words import COMPANY, mask_company, words_of

__all__ = ["Guarded", "Scorer", "gives_advice", "guard_summary"]

MOST_SENTENCES = 2
_MOST_JUDGED = 6  # sentences of one reply, which bounds the entailment model's work
_LONGEST_SENTENCE, _LONGEST_REPLY = 320, 4000
_ADDS_TO = re.compile(r"^(?:Additionally|Also|Separately|Meanwhile|Furthermore|Moreover|In addition), (\w)")
_REFERS_BACK = re.compile(r"(?:This|That|These|Those|They|Their|He|She|His|Her|However|But|Such|As a result)\b")


@dataclass(frozen=True, slots=True)
class Guarded:
    """What is left of a summary, or None, and the sentences that were withheld."""

    text: str | None
    rejected: tuple[Rejection, ...] = ()


def guard_summary(reply: str, instrument: Instrument, titles: Sequence[str], score: Scorer) -> Guarded:
    """Return the sentences of a reply that the headlines in `titles` entail, and why the others are withheld."""
    if len(reply) > _LONGEST_REPLY:
        return Guarded(None, (Rejection(instrument.symbol, reply[:_LONGEST_REPLY], "is too long"),))
    headlines = [mask_company(title, instrument) for title in titles if not is_hostile(title)]
    kept: list[str] = []
    rejected: list[Rejection] = []
    follows_kept = False
    for count, sentence in enumerate(split_sentences(reply)):
        text = " ".join(without_marker(sentence.text).split())
        bare = _ADDS_TO.sub(lambda opener: opener[1].upper(), text)
        if count >= _MOST_JUDGED or len(kept) == MOST_SENTENCES or text in kept:
            reason = "is a sentence too many"
        elif _REFERS_BACK.match(text) and not follows_kept:
            reason = "refers to a sentence that is not shown"
        else:
            reason = _objection(bare, instrument, headlines, score)
        follows_kept = not reason
        if reason:
            rejected.append(Rejection(instrument.symbol, sentence.text, reason))
        else:
            kept.append(text if kept else bare)
    return Guarded(" ".join(kept) or None, tuple(rejected))


def _objection(text: str, instrument: Instrument, headlines: Sequence[str], score: Scorer) -> str:
    if len(text) > _LONGEST_SENTENCE:
        return "is too long"
    if COMPANY.lower() in text.lower():
        return "holds a word that no headline supports"
    masked = mask_company(text, instrument)
    if reason := why_forbidden(masked, headlines):
        return reason
    if claims_a_price(masked):
        return "speaks of the price or the trading"
    if _spelling(masked) in map(_spelling, headlines):
        return "only copies a headline"
    return why_not_entailed(masked, headlines, short_name(instrument), score)


def _spelling(text: str) -> list[str]:
    return [word.text.casefold() for word in words_of(text)]
