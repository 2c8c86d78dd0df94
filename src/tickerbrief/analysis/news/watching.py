"""Reading a tripwire, such as "a change of CEO", against stories and filings with no model."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tickerbrief.analysis.news.events import is_lesser
from tickerbrief.analysis.news.folding import gist_of, opposed
from tickerbrief.analysis.news.kinds import OPINION, kinds_in
from tickerbrief.analysis.news.names import Names, masked
from tickerbrief.analysis.news.ranking import is_musing
from tickerbrief.analysis.news.terms import COMMON_TERMS, FAMILIAR_TERMS, terms_of
from tickerbrief.analysis.news.wishes import Wish, wishes_in
from tickerbrief.domain.news import Filing, Story

_ITEM_KINDS = {
    "1.03": "distress",
    "2.01": "acquisition",
    "2.02": "results",
    "2.04": "distress",
    "2.05": "layoffs",
    "3.02": "financing",
    "5.01": "takeover",
    "5.02": "executive",
}
_UNDOES = re.compile(
    r"\b(?:den(?:y|ies|ied)|no(?! longer)|not|never|won't|rules? out|avoids?|averts?|dismiss\w+|eas(?:es?|ed|ing)"
    r"|relax\w+|dispel\w+)\b"
    r"|\b(?:lift|drop|end|scrap|remove|overturn)s? (?:\S+ ){0,4}"
    r"(?:bans?|curbs|limits|restrictions|controls|probe|investigation|fine|strike)\b"
)
_LEAVING = re.compile(r"ceo (?:is )?(?:leav|step|retir|resign|quit|depart)")
_EVERYDAY = COMMON_TERMS | FAMILIAR_TERMS
_CLAUSES = re.compile(r"[.,;:] | (?:as|amid|but|while|despite|-) ")


@dataclass(frozen=True, slots=True)
class Reading:
    """One title, or one filing, as a tripwire sees it."""

    title: str
    text: str
    kinds: frozenset[str]
    clauses: tuple[frozenset[str], ...]  # the terms of each
    opinion: bool = False
    firm: bool = False

    @property
    def terms(self) -> frozenset[str]:
        return frozenset().union(*self.clauses)


def read_story(story: Story, names: Names) -> tuple[Reading, ...]:
    readings = []
    for title in (story.title, *story.also):
        gist = gist_of(title, names)
        kinds = {gist.topic, *kinds_in(gist.text)}
        if gist.topic != "ceo_change" or is_lesser(gist.text, gist.topic):
            kinds.discard("ceo_change")  # a brand's chief, or a new one who is already at work
        if not gist.firm:
            kinds.discard("results")  # a preview, or a look back
        opinion = OPINION in (story.kind, gist.kind) or is_musing(gist)
        clauses = tuple(frozenset(terms_of(clause)) for clause in _CLAUSES.split(gist.branded))
        readings.append(Reading(title, gist.text, frozenset(kinds), clauses, opinion, gist.firm))
    return tuple(readings)


def read_filing(filing: Filing) -> tuple[Reading, ...]:
    kinds = frozenset(_ITEM_KINDS[item] for item in filing.items if item in _ITEM_KINDS)
    text = filing.text.lower()
    return (Reading(filing.text, text, kinds, (frozenset(terms_of(f"{text} sec filing")),)),)


def word_match(phrase: str, readings: Sequence[Reading], names: Names) -> Reading | None:
    """The first title that tells of what the phrase describes."""
    wishes = _wishes(phrase, names)
    return next((reading for reading in readings for wish in wishes if _fulfils(reading, wish)), None)


def could_be(phrase: str, reading: Reading, names: Names) -> bool:
    """Whether anything in the title bears the phrase out. A model's yes counts only if so."""
    return any(_fulfils(reading, wish) or _hints_at(reading, wish) for wish in _wishes(phrase, names))


def _wishes(phrase: str, names: Names) -> tuple[Wish, ...]:
    """A brand stays a word of the phrase: "iPhone delays" are not any delays. A leader's name stands for the CEO."""
    of_leader = wishes_in(masked(phrase, names).lower().replace("@", "ceo"))
    wishes = wishes_in(masked(phrase, names, brands=False).lower())
    leaving = tuple(wish for wish in of_leader if wish.kinds == {"ceo_change"} and _LEAVING.search(wish.text))
    return (*wishes, *leaving)


def _fulfils(reading: Reading, wish: Wish) -> bool:
    is_event = bool(wish.kinds or wish.sign)
    if not is_event and len(wish.terms) == 1 and not wish.terms & _EVERYDAY and not kinds_in(wish.text):
        return wish.terms <= reading.terms  # a bare name, such as a product's: any mention
    if _rules_out(reading, wish) or not _is_of_its_kind(reading, wish):
        return False
    telling = wish.terms - COMMON_TERMS
    if len(telling) > 1:
        return len(telling - reading.terms) <= len(telling) // 4
    # Everyday words meet by chance, unless they are in one clause.
    return wish.terms <= reading.terms if is_event else any(wish.terms <= clause for clause in reading.clauses)


def _hints_at(reading: Reading, wish: Wish) -> bool:
    if _rules_out(reading, wish) or not _is_of_its_kind(reading, wish):
        return False
    shared = wish.terms & reading.terms
    if wish.kinds or wish.sign:
        return bool(shared or not wish.terms - COMMON_TERMS)
    return bool(shared - _EVERYDAY or len(shared) > 1)


def _is_of_its_kind(reading: Reading, wish: Wish) -> bool:
    if wish.sign and not wish.sign.search(reading.text):
        return False
    # A broker's "raises price target" is no rise in prices.
    return bool(wish.kinds & reading.kinds) if wish.kinds else "analyst" not in reading.kinds or bool(wish.sign)


def _rules_out(reading: Reading, wish: Wish) -> bool:
    undone = _UNDOES.search(reading.text) and not _UNDOES.search(wish.text)
    return bool(reading.opinion or undone or opposed(wish.text, reading.text))
