"""Reading a tripwire, such as "a change of CEO", against stories and filings with no model."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tickerbrief.analysis.news.events import is_lesser
from tickerbrief.analysis.news.folding import gist_of, opposed
from tickerbrief.analysis.news.kinds import OPINION, kinds_in
from tickerbrief.analysis.news.names import Names, masked
from tickerbrief.analysis.news.terms import COMMON_TERMS, terms_of
from tickerbrief.domain.news import Filing, Story

_ROLE = r"(?:ceo|chief executive(?: officer)?|cfo|coo|cto|chair\w*)"
_CHANGE = (
    r"(?:chang\w+|new|replac\w+|leav\w+|depart\w+|resign\w*|exit\w*|quit\w*|step\w* down|retir\w+|succe\w+|fired"
    r"|oust\w+|transition|turnover|shake-?up|appoint\w+)"
)


def _change_of(who: str) -> str:
    return rf"{_CHANGE} (?:\S+ ){{0,2}}{who}|{who}(?:'s)? (?:\S+ ){{0,2}}{_CHANGE}"


# The reader's words for kinds of event. What they match is used up; the rest of the phrase must be in the headline.
_CONCEPTS = [
    (re.compile(rf"\b(?:{pattern})\b"), frozenset(kinds.split()))
    for pattern, kinds in (
        (_change_of("(?:ceo|chief executive(?: officer)?|boss)"), "ceo_change"),
        (_change_of(r"(?:management|leadership|executives?|officers?)"), "ceo_change executive"),
        (rf"{_CHANGE}(?=.*\b{_ROLE})|(?<=cfo |coo |cto ){_CHANGE}", "executive"),
        (r"(?:takeover|buyout)(?: bid| offer)?|(?:be|being|gets?|getting) (?:acquired|bought)|mergers?", "takeover"),
        (r"acquisitions?|m&a", "takeover acquisition"),
        (rf"{_change_of('(?:guidance|outlook|forecast)')}|guidance|outlook|profit warning", "guidance"),
        (r"regulat\w+(?:'s)?(?: actions?| trouble| problems?)?", "regulator"),
        (r"lawsuits?|litigation|legal (?:action|trouble|case)s?|(?:being |gets? )?sued", "lawsuit"),
        (r"layoffs?|job cuts|redundancies", "layoffs"),
        (r"(?:product |safety )?recalls?", "recall"),
        (r"(?:quarterly )?(?:earnings(?: report)?|(?<!trial )(?<!study )results)", "results"),
        (r"(?:share |stock )?(?:buy-?backs?|repurchases?)", "buyback"),
        (r"(?:stock |share )split", "split"),
        (r"(?:new )?product launch\w*|new products?", "product"),
        (r"financial (?:distress|trouble)", "distress"),
    )
]
_ITEM_KINDS = {
    "1.03": "distress",
    "2.01": "acquisition",
    "2.02": "results",
    "2.04": "distress",
    "2.05": "layoffs",
    "5.01": "takeover",
    "5.02": "executive",
}
_FILLER = frozenset(
    terms_of("news announcement anything something mention sign event significant material analyst data")
)
_UNDOES = re.compile(
    r"\b(?:den(?:y|ies|ied)|no|not|won't|rules? out|avoids?|averts?|dismiss\w+|eas(?:es?|ed|ing)|relax\w+)\b"
    r"|\b(?:lift|drop|end|scrap|remove)s? (?:\S+ ){0,3}(?:bans?|curbs|limits|restrictions|controls|probe|investigation)"
)


@dataclass(frozen=True, slots=True)
class Reading:
    """One title, or one filing, as a tripwire sees it."""

    title: str
    text: str
    kinds: frozenset[str]
    terms: frozenset[str]
    opinion: bool = False
    firm: bool = False


@dataclass(frozen=True, slots=True)
class _Wish:
    text: str
    kinds: frozenset[str]
    terms: frozenset[str]


def read_story(story: Story, names: Names) -> tuple[Reading, ...]:
    readings = []
    for title in (story.title, *story.also):
        gist = gist_of(title, names)
        kinds = {gist.topic, *kinds_in(gist.text)}
        if gist.topic != "ceo_change" or is_lesser(gist.text, gist.topic):
            kinds.discard("ceo_change")  # a brand's chief, or a new one who is already at work
        readings.append(Reading(title, gist.text, frozenset(kinds), gist.terms, gist.kind == OPINION, gist.firm))
    return tuple(readings)


def read_filing(filing: Filing) -> tuple[Reading, ...]:
    kinds = frozenset(_ITEM_KINDS[item] for item in filing.items if item in _ITEM_KINDS)
    text = filing.text.lower()
    return (Reading(filing.text, text, kinds, frozenset(terms_of(f"{text} sec filing"))),)


def word_match(phrase: str, readings: Sequence[Reading], names: Names) -> Reading | None:
    """The first title that tells of what the phrase describes."""
    wishes = _wishes(phrase, names)
    return next((reading for reading in readings for wish in wishes if _fulfils(reading, wish)), None)


def could_be(phrase: str, reading: Reading, names: Names) -> bool:
    """Whether anything in the title bears the phrase out. A model's yes counts only if so."""
    return any(_fulfils(reading, wish) or _hints_at(reading, wish) for wish in _wishes(phrase, names))


def _wishes(phrase: str, names: Names) -> list[_Wish]:
    """One for each alternative: "a recall or a lawsuit" is two."""
    text = masked(phrase, names).lower()
    if roles := re.search(rf"({_ROLE})(?: or |/)(?:the )?({_ROLE})", text):
        text = " or ".join(text.replace(roles[0], role) for role in roles.groups())
    wishes = []
    for part in re.split(r" or |[,;]", text):
        pattern, kinds = next(((p, kinds) for p, kinds in _CONCEPTS if p.search(part)), (None, frozenset[str]()))
        terms = frozenset(terms_of(pattern.sub(" ", part) if pattern else part))
        wishes.append(_Wish(part, kinds, terms - _FILLER if kinds or terms - _FILLER else terms))
    return [wish for wish in wishes if wish.kinds or wish.terms]


def _fulfils(reading: Reading, wish: _Wish) -> bool:
    if not wish.kinds and len(wish.terms) == 1 and not wish.terms & COMMON_TERMS and not kinds_in(wish.text):
        return wish.terms <= reading.terms  # a bare topic, such as a product's name: any mention
    if _rules_out(reading, wish) or (wish.kinds and not wish.kinds & reading.kinds):
        return False
    telling = wish.terms - COMMON_TERMS
    if len(telling) < 2:
        return wish.terms <= reading.terms
    return len(telling - reading.terms) <= len(telling) // 3


def _hints_at(reading: Reading, wish: _Wish) -> bool:
    if _rules_out(reading, wish):
        return False
    shared = wish.terms & reading.terms
    if wish.kinds:
        return bool(wish.kinds & reading.kinds and (shared or not wish.terms - COMMON_TERMS))
    return bool(shared - COMMON_TERMS or len(shared) > 1 or reading.kinds & set(kinds_in(wish.text)))


def _rules_out(reading: Reading, wish: _Wish) -> bool:
    undone = _UNDOES.search(reading.text) and not _UNDOES.search(wish.text)
    return bool(reading.opinion or undone or opposed(wish.text, reading.text))
