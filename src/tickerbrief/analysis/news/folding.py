"""Whether two headlines tell of one event."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from tickerbrief.analysis.news.events import is_firm
from tickerbrief.analysis.news.kinds import CEO, OPINION, is_comment, topic_of
from tickerbrief.analysis.news.names import Names, masked
from tickerbrief.analysis.news.patterns import BEATS, CUTS, FALLS, MISSES, RAISES, RISES, any_line
from tickerbrief.analysis.news.terms import COMMON_TERMS, FAMILIAR_TERMS, PLACES, proper_names_in, terms_of

# Each pair is one question with its two answers. Headlines that answer it differently never fold.
_OPPOSITES = [
    (any_line(yes), any_line(no))
    for yes, no in (
        (f"{BEATS}|above", f"{MISSES}|below"),
        (RAISES, CUTS),
        (r"upgrad\w+|bullish", r"downgrad\w+|bearish"),
        (r"approv\w+|clear(s|ed)|accept\w+|nod|allow\w*", r"reject\w+|block(s|ed)|den(ies|ied)|refus\w+|ban(s|ned)"),
        (r"wins?|won|success|succeeds in|meets|not liable", r"los(es?|t)|fail(s|ed|ure)|(?<!not )liable"),
        (r"buys|bought|adds", r"sells|sold|dumps"),
        (
            r"opens|launch(es|ed)|starts|resumes|signs|agrees|to (acquire|buy|merge)|expands|extends|renews",
            r"ends|halts|pauses|scraps|cancels|delays|postpones|abandons|calls? off|terminates|walks away|shuts|closes",
        ),
        (r"hiring|to hire", r"lay(s|ing)? off|layoffs"),
        (r"step\w* down|resigns|to leave", r"to stay|stays|remains? (as )?ceo"),
        *(
            (f"{what}( is| are)? {RISES}", f"{what}( is| are)? {FALLS}")
            for what in ("(@|stock|shares)", "(sales|revenue|deliveries)", "(profits?|earnings)")
        ),
    )
]

_DENIAL = any_line(r"den(y|ies|ied)|won't|will not|not to|no plans?|rules out")

# A company has one of these at a time, however it is worded.
_ONE_AT_A_TIME = {"results", "ceo_change", "split"}
# The rarer a kind of event, the likelier that two in a few days are one.
_SAME_KIND = {
    **dict.fromkeys(("financing", "layoffs", "buyback", "dividend", "distress"), 1.0),
    **dict.fromkeys(("acquisition", "lawsuit", "recall", "breach", "approval", "sales", "executive"), 0.5),
    "move": 0.4,
    **dict.fromkeys(("investment", "deal"), 0.25),
}
_AKIN = {"takeover": "acquisition", "regulator": "lawsuit", "guidance": "results"}
_RATING_CHANGES = frozenset(terms_of("upgrade downgrade"))
_BROKER = re.compile(r"\w+(?= (?:up|down)grades)|(?:(?<=graded by )|(?<=graded at ))\w+")
_KNOWN_LEADER = any_line(rf"{CEO} (\w+ )?@|@( is| to| will)? (step\w*|resign\w*|retir\w+|leav\w+ @)")

# What two headlines must share, where a rare word counts 1.
_ENOUGH = 1.25
_COMMON, _FAMILIAR = 0.3, 0.6
# And on top of their words:
_PHRASE, _AMOUNT, _PROPER_NAME = 0.3, 0.5, 0.2


@dataclass(frozen=True)
class Gist:
    """What a headline says, in a form that can be compared."""

    text: str  # masked, in lower case
    terms: frozenset[str]
    brand_terms: frozenset[str]
    proper_names: frozenset[str]
    phrases: frozenset[tuple[str, str]]
    branded: str  # like `text`, but with its brands and leaders spelt out

    @cached_property
    def topic(self) -> str:
        topic = topic_of(self.text)
        of_a_brand = topic == "ceo_change" and topic_of(self.branded) != topic and not _KNOWN_LEADER.search(self.text)
        return "executive" if of_a_brand else topic

    @cached_property
    def kind(self) -> str:
        return OPINION if is_comment(self.text, self.topic) else self.topic

    @cached_property
    def firm(self) -> bool:
        return is_firm(self.text, self.kind)

    @cached_property
    def weight(self) -> float:
        return self.weigh(self.terms)

    def weigh(self, terms: frozenset[str]) -> float:
        """A brand counts once, however many its words, and not at all if it is the company's everyday name."""
        brand, terms = terms & self.brand_terms, terms - self.brand_terms
        common, familiar = len(terms & COMMON_TERMS), len(terms & FAMILIAR_TERMS)
        of_brand = _FAMILIAR * bool(brand - FAMILIAR_TERMS)
        return len(terms) - (1 - _COMMON) * common - (1 - _FAMILIAR) * familiar + of_brand


def gist_of(title: str, names: Names) -> Gist:
    text, branded = masked(title, names), masked(title, names, brands=False).lower()
    terms = terms_of(branded)
    brand_terms = frozenset(terms).difference(terms_of(text.lower()) if branded != text.lower() else terms)
    return Gist(text.lower(), frozenset(terms), brand_terms, proper_names_in(text), frozenset(pairwise(terms)), branded)


def opposed(a: str, b: str) -> bool:
    """Of two lower-case texts."""
    if bool(_DENIAL.search(a)) != bool(_DENIAL.search(b)):
        return True
    for yes, no in _OPPOSITES:
        leaning = bool(yes.search(a)) - bool(no.search(a))
        if leaning and leaning == bool(no.search(b)) - bool(yes.search(b)):
            return True
    return False


def alike(a: Gist, b: Gist) -> bool:
    """Whether they share enough to be one event, unless they are `opposed`. `b` is read no further than it must be."""
    shared, topic = _shared(a, b), _AKIN.get(a.topic, a.topic)
    if_same_kind = _SAME_KIND.get(topic, 0) if shared else 0
    if a.branded == b.branded or _one_rating_change(a, b):
        return True
    if topic not in _ONE_AT_A_TIME and shared + if_same_kind < _ENOUGH:
        return False
    if a.kind == b.kind == OPINION:
        return shared >= 2.5 and shared >= 0.7 * max(a.weight, b.weight)
    if topic == _AKIN.get(b.topic, b.topic):
        if topic in _ONE_AT_A_TIME:
            return True
        shared += if_same_kind
    if a.terms & PLACES and b.terms & PLACES and not a.terms & b.terms & PLACES:
        return False
    two_brands = bool(a.brand_terms and b.brand_terms and not a.brand_terms & b.brand_terms)
    return shared >= _ENOUGH + 0.5 * (two_brands or OPINION in (a.kind, b.kind)) and shared >= 0.25 * min(
        a.weight, b.weight
    )


def comes_with(results: Gist, other: Gist) -> bool:
    """Whether `other`, on the day of the results, is part of them: their sales, or the move that followed."""
    if results.topic not in ("results", "guidance") or results.kind == OPINION:
        return False
    return other.kind == "sales" or (other.kind == "move" and (results.firm or other.weight < 2))


def _one_rating_change(a: Gist, b: Gist) -> bool:
    """Two downgrades in a few days are one, unless each names its own broker."""
    if not a.terms & b.terms & _RATING_CHANGES or not {a.topic, b.topic} <= {"analyst", "move", OPINION}:
        return False
    return len({*_BROKER.findall(a.text), *_BROKER.findall(b.text)}) < 2


def _shared(a: Gist, b: Gist) -> float:
    if not (terms := a.terms & b.terms):
        return 0
    return (
        a.weigh(terms)
        + _PHRASE * any(a.weigh(frozenset(phrase)) > 1.25 for phrase in a.phrases & b.phrases)
        + _AMOUNT * any(term.endswith("00000") for term in terms)
        + _PROPER_NAME * bool(terms & (a.proper_names | b.proper_names))
    )
