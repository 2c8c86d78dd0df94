"""Whether two headlines tell of one event."""

import re
from dataclasses import dataclass

from tickerbrief.analysis.news.events import is_firm
from tickerbrief.analysis.news.kinds import OPINION, kind_of
from tickerbrief.analysis.news.terms import COMMON_TERMS, terms_of

_UP = r"(?:ris(?:es?|ing)|rose|jump\w*|surg\w+|soar\w*|climb\w*|gain\w*|grow\w*|grew|rall\w+|up|higher)"
_DOWN = r"(?:fall\w*|fell|drop\w*|plung\w+|tumbl\w+|slid\w*|slip\w*|sink\w*|declin\w+|slump\w*|down|lower)"
_RAISES = r"(?:rais\w+|lift\w*|boost\w*|hik\w+|increas\w+|ups)"
_CUTS = r"(?:cut\w*|lower\w+|lowers|slash\w*|trim\w*|reduc\w+|suspend\w*|withdr\w+)"

# Each pair is one question with its two answers. Headlines that answer it differently never fold.
_OPPOSITES = [
    (re.compile(rf"(?<!\w)(?:{yes})\b"), re.compile(rf"(?<!\w)(?:{no})\b"))
    for yes, no in (
        (r"beats?|tops|topped|surpass\w+|exceed\w+|above", r"miss(?:es|ed)?|falls? short|below|lags"),
        (_RAISES, _CUTS),
        (r"upgrad\w+|bullish", r"downgrad\w+|bearish"),
        (r"approv\w+|clear(?:s|ed)|accept\w+|nod|allow\w*", r"reject\w+|block(?:s|ed)|den(?:ies|ied)|refus\w+|declines to|ban(?:s|ned)"),
        (r"wins?|won|succe(?:ss|eds in)|meets|not liable", r"los(?:es?|t)|fail(?:s|ed|ure)|(?<!not )liable"),
        (r"buys|bought|adds", r"sells|sold|dumps"),
        (r"opens|launch(?:es|ed)|starts|resumes|signs|agrees|to (?:acquire|buy|merge)|expands", r"ends|halts|pauses|scraps|cancels|delays|postpones|abandons|calls? off|terminates|walks away|shuts"),
        (r"hires|hiring|to hire", r"lay(?:s|ing)? off|layoffs|fires"),
        (r"step\w* down|resigns|to leave", r"to stay|stays|remains? (?:as )?ceo|(?:not|won't) (?:\w+ )?(?:step\w*|resign\w*|leav\w+)|denies"),
        *((rf"{what}(?: is| are)? {_UP}", rf"{what}(?: is| are)? {_DOWN}") for what in (r"(?:@|stock|shares)", r"(?:sales|revenue|deliveries)", r"(?:profit|earnings)")),
    )
]  # fmt: skip

# A company has one of these at a time, however it is worded.
_ONE_AT_A_TIME = {"results": "results", "guidance": "results", "ceo_change": "ceo_change", "split": "split"}
_TELLING_KINDS = {"takeover", "acquisition", "regulator", "lawsuit", "recall", "breach", "layoffs", "approval", "financing",
                  "distress", "dividend", "buyback", "sales", "executive", "investment"}  # fmt: skip


@dataclass(frozen=True, slots=True)
class Gist:
    """What a headline says, in a form that can be compared."""

    text: str
    kind: str
    firm: bool
    terms: frozenset[str]
    weight: float


def gist_of(masked_title: str) -> Gist:
    text = masked_title.lower()
    kind, terms = kind_of(text), frozenset(terms_of(text))
    return Gist(text, kind, is_firm(text, kind), terms, _weight(terms))


def _weight(terms: frozenset[str]) -> float:
    return len(terms) - 0.7 * len(terms & COMMON_TERMS)


def opposed(a: str, b: str) -> bool:
    """Of two lower-case texts."""
    for yes, no in _OPPOSITES:
        if leaning := bool(yes.search(a)) - bool(no.search(a)):
            if leaning == bool(no.search(b)) - bool(yes.search(b)):
                return True
    return False


def alike(a: Gist, b: Gist) -> bool:
    """Whether they share enough to be one event, unless they are `opposed`."""
    if a.text == b.text or _ONE_AT_A_TIME.get(a.kind, 0) == _ONE_AT_A_TIME.get(b.kind, 1):
        return True
    shared = _weight(a.terms & b.terms)
    if not shared:
        return False
    if OPINION in (a.kind, b.kind):
        return shared >= 2.5 and shared >= 0.6 * max(a.weight, b.weight)
    if a.kind == b.kind and a.kind in _TELLING_KINDS:
        shared += 0.6
    return shared >= 1.55 and shared >= 0.3 * min(a.weight, b.weight)
