"""Whether two headlines tell of one event."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from tickerbrief.news.developments import RECURRING, differ_in_size, goes_further, refers_back
from tickerbrief.news.events import SERIOUS, is_firm
from tickerbrief.news.kinds import (
    BEATS,
    CEO,
    CUTS,
    FALLS,
    MISSES,
    OPINION,
    OTHER,
    RAISES,
    RISES,
    WEIGHTS,
    is_comment,
    topic_of,
)
from tickerbrief.news.term_weights import SUBJECTS, weight_of
from tickerbrief.news.terms import FAMILIAR_TERMS, PLACES, contractions_in, terms_of
from tickerbrief.text.company_names import Names, masked
from tickerbrief.text.patterns import lower_pattern

# Each pair is one question with its two answers. Headlines that answer it differently never fold.
_OPPOSITES = [
    (lower_pattern(yes), lower_pattern(no))
    for yes, no in (
        (f"{BEATS}|above", f"{MISSES}|below"),
        (RAISES, f"{CUTS}|profit warning"),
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
    )
]
_DIRECTIONS = [
    (lower_pattern(f"{what}( is| are)? {RISES}"), lower_pattern(f"{what}( is| are)? {FALLS}"))
    for what in ("(@|stock|shares)", "(sales|revenue|deliveries)", "(profits?|earnings)")
]

_DENIAL = lower_pattern(r"den(y|ies|ied)|won't|will not|not to|no plans?|rules out")

# A company has one of these at a time, however it is worded.
_ONE_AT_A_TIME = {"results", "ceo_change", "split"}
# The rarer a kind of event, the likelier that two in a few days are one.
_SAME_KIND = {
    **dict.fromkeys(("financing", "layoffs", "buyback", "dividend", "distress"), 1.0),
    **dict.fromkeys(("acquisition", "lawsuit", "recall", "breach", "sales", "executive"), 0.5),
    "move": 0.4,
    **dict.fromkeys(("investment", "deal", "approval"), 0.25),
}
_AKIN = {"takeover": "acquisition", "regulator": "lawsuit", "guidance": "results"}
_RATING_CHANGES = frozenset(terms_of("upgrade downgrade"))
# The broker or the fund that acts: "Northgate Capital maintains ...", "... downgraded at Northgate".
_ACTS = "upgrades|downgrades|maintains|reiterates|initiates|raises|lifts|lowers|cuts|trims|dissolves|buys|sells|reports"
_ACTOR = re.compile(
    rf"(?:^|(?<= as ))(?!analyst|top |the|why |wall )(\w+)(?: [\w&]+){{0,3}}? (?:{_ACTS})"
    r"|(?:graded|raised|lowered|cut)(?: \S+){0,4}? (?:by|at) ([a-z]+)"
)
_KNOWN_LEADER = lower_pattern(rf"{CEO} (\w+ )?@|@( is| to| will)? (step\w*|resign\w*|retir\w+|leav\w+ @)")

# What two headlines must share, where a rare word counts 1: so much, and more for what they do not share.
_ENOUGH, _PER_UNSHARED = 0.85, 0.1
_BRAND = 0.55
# On top of their words:
_PHRASE = _SUBJECT = 0.3
# And against them:
_DOUBT = 0.5
_WEIGHTY = 5


@dataclass(frozen=True)
class Gist:
    """What a headline says, in a form that can be compared."""

    text: str  # masked, in lower case
    terms: frozenset[str]
    brand_terms: frozenset[str]
    phrases: frozenset[tuple[str, str]]
    branded: str  # like `text`, but with its brands and leaders spelt out

    @cached_property
    def topic(self) -> str:
        """The kind of event that it reports or comments on."""
        topic = topic_of(self.text)
        of_a_brand = topic == "ceo_change" and topic_of(self.branded) != topic and not _KNOWN_LEADER.search(self.text)
        return "executive" if of_a_brand else topic

    @cached_property
    def kind(self) -> str:
        """Its topic, or `OPINION` if it only comments."""
        return OPINION if is_comment(self.text, self.topic) else self.topic

    @cached_property
    def firm(self) -> bool:
        """Whether it states a serious event, or results, as a fact."""
        return is_firm(self.text, self.kind)

    @cached_property
    def weight(self) -> float:
        """The weight of all its terms."""
        return self.weigh(self.terms)

    @cached_property
    def subjects(self) -> frozenset[frozenset[str]]:
        """The broad subjects that its terms belong to."""
        return frozenset(subject for subject in SUBJECTS if not subject.isdisjoint(self.terms))

    @cached_property
    def contractions(self) -> frozenset[str]:
        """The terms that its neighbouring words make when joined."""
        return contractions_in(self.branded)

    def weigh(self, terms: frozenset[str]) -> float:
        """Return the weight of these terms. A brand counts once, or not at all if it is the company's everyday name."""
        brand = (terms & self.brand_terms) - FAMILIAR_TERMS
        return round(sum(map(weight_of, terms - self.brand_terms)) + _BRAND * bool(brand), 2)


def gist_of(title: str, names: Names) -> Gist:
    """Return what a title says about the company with these names."""
    text, branded = masked(title, names), masked(title, names, brands=False).lower()
    terms = terms_of(branded)
    brand_terms = frozenset(terms).difference(terms_of(text.lower()) if branded != text.lower() else terms)
    return Gist(text.lower(), frozenset(terms), brand_terms, frozenset(pairwise(terms)), branded)


def opposed(a: str, b: str) -> bool:
    """Return whether two lower-case texts give opposite answers to one question, as "beats" and "misses" do."""
    return bool(_DENIAL.search(a)) != bool(_DENIAL.search(b)) or _answer_differently(a, b, _OPPOSITES + _DIRECTIONS)


def agree(a: str, b: str) -> bool:
    """Return whether two lower-case texts give one answer to one question, as "loses" and "found liable" do."""
    return any(side.search(a) and side.search(b) for sides in _OPPOSITES for side in sides)


def _answer_differently(a: str, b: str, questions: Sequence[tuple[re.Pattern[str], re.Pattern[str]]]) -> bool:
    for yes, no in questions:
        leaning = bool(yes.search(a)) - bool(no.search(a))
        if leaning and leaning == bool(no.search(b)) - bool(yes.search(b)):
            return True
    return False


def alike(a: Gist, b: Gist, *, days_apart: bool = False) -> bool:
    """Return whether they share enough to be one event, unless `opposed`. Titles of other days must share more."""
    if a.branded == b.branded or _one_rating_change(a, b):
        return True
    terms = (a.terms & b.terms) | (a.terms & b.contractions) | (b.terms & a.contractions)
    shared, topic = _evidence(a, b, terms), _AKIN.get(a.topic, a.topic)
    if_same_kind = _SAME_KIND.get(topic, 0) if shared else 0
    if topic not in _ONE_AT_A_TIME and shared + if_same_kind < _ENOUGH:
        return False
    if a.kind == b.kind == OPINION:
        return shared >= 2.5 and shared >= 0.7 * max(a.weight, b.weight)
    same_kind = topic == _AKIN.get(b.topic, b.topic)
    if same_kind and topic in _ONE_AT_A_TIME:
        return True
    if same_kind and a.topic in RECURRING and differ_in_size(a.text, b.text):
        return False
    if _differ(a.terms & PLACES, b.terms & PLACES) or _two_actors(a, b):
        return False
    two_brands = _differ(a.brand_terms - FAMILIAR_TERMS, b.brand_terms - FAMILIAR_TERMS)
    doubt = _DOUBT * (days_apart or two_brands or OPINION in (a.kind, b.kind))
    unshared = min(a.weigh(a.terms - terms), b.weigh(b.terms - terms))
    return shared + if_same_kind * same_kind >= _ENOUGH + _PER_UNSHARED * unshared + doubt


def is_new(event: Sequence[Gist], lead: Gist, kind: str, told: Sequence[Gist]) -> bool:
    """Return whether a story is news to a reader of the `told` titles. `lead` is its title, and `kind` its label."""
    firm = [gist for gist in event if gist.firm]
    # A price move or a preview that was told, and now folds with a weighty event, does not make that event old.
    reports = [gist for gist in event if gist.kind == lead.kind and WEIGHTS[kind] >= _WEIGHTY]
    return not repeats(firm or reports or event, told)


def repeats(reports: Sequence[Gist], known: Sequence[Gist]) -> bool:
    """Return whether any report repeats a known title. A rumour, a preview or an opinion does not make an event old."""
    repeated = any(
        alike(gist, before, days_apart=True)
        and (not gist.firm or (before.firm and (before.kind == gist.kind or gist.kind not in SERIOUS)))
        and (before.kind != OPINION or gist.kind == OPINION)
        and not opposed(gist.text, before.text)
        for gist in reports
        for before in known
    )
    return repeated and not any(_goes_further(gist, known) for gist in reports)


def is_follow_up(event: Sequence[Gist], earlier: Gist, *, new: bool) -> bool:
    """Return whether a story, `new` or not, only follows up on an earlier title of its kind or of its tripwire.

    The reader has just been called to that one, so it takes more to be another event than to be a new story.
    """
    if new and any(_goes_further(gist, [earlier]) for gist in event):
        return False
    if any(gist.text == earlier.text for gist in event):
        return True
    kinds_of_remark = (OPINION, "move", "analyst", OTHER) if earlier.topic != OTHER else (OPINION, "move")
    reports = [
        gist
        for gist in event
        if (gist.kind not in kinds_of_remark or gist.kind == earlier.kind != OPINION)
        and (gist.firm or not (gist.kind in SERIOUS or refers_back(gist.text, gist.kind)))
    ]
    return not reports or any(
        alike(gist, earlier) and not _answer_differently(gist.text, earlier.text, _OPPOSITES) for gist in reports
    )


def _goes_further(gist: Gist, known: Sequence[Gist]) -> bool:
    if WEIGHTS[gist.kind] < _WEIGHTY or gist.kind == "results" or (gist.kind in SERIOUS and not gist.firm):
        return False
    return goes_further(gist.text, gist.kind, [before.text for before in known if before.topic == gist.kind])


def comes_with(results: Gist, other: Gist) -> bool:
    """Return whether `other`, on the day of the results, is part of them: their sales, or the move that followed."""
    if results.topic not in ("results", "guidance") or results.kind == OPINION:
        return False
    return other.kind == "sales" or (other.kind == "move" and (results.firm or other.weight < 2))


def _one_rating_change(a: Gist, b: Gist) -> bool:
    """Two downgrades in a few days are one, unless each names its own broker."""
    if not a.terms & b.terms & _RATING_CHANGES or not {a.topic, b.topic} <= {"analyst", "move", OPINION}:
        return False
    return not _two_actors(a, b)


def _two_actors(a: Gist, b: Gist) -> bool:
    """Brokers' calls and funds' trades are told in the same words, whoever makes them."""
    if not {a.topic, b.topic} <= {"analyst", "stake"}:
        return False
    of_a, of_b = (frozenset(terms_of(" ".join(map("".join, _ACTOR.findall(each.text))))) for each in (a, b))
    return bool(of_a - b.terms and of_b - a.terms)


def _differ(a: frozenset[str], b: frozenset[str]) -> bool:
    return bool(a and b and not a & b)


def _evidence(a: Gist, b: Gist, terms: frozenset[str]) -> float:
    """The weight of their shared `terms`, of subjects that they name differently, and of a shared phrase."""
    subjects = a.subjects & b.subjects
    evidence = _SUBJECT * sum(subject.isdisjoint(terms) for subject in subjects)
    if not terms:
        return evidence
    # Two words of one subject, such as "drug trial", go together in any story.
    phrases = (p for p in a.phrases & b.phrases if not any(subject.issuperset(p) for subject in subjects))
    return evidence + min(a.weigh(terms), b.weigh(terms)) + _PHRASE * any(map(a.brand_terms.isdisjoint, phrases))
