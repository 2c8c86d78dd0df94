"""Reading a tripwire, such as "a change of CEO", against stories and filings with no model."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tickerbrief.domain.news import Filing, Story
from tickerbrief.news.events import is_lesser
from tickerbrief.news.kinds import OPINION, kinds_in
from tickerbrief.news.ranking import is_musing
from tickerbrief.news.same_event import agree, gist_of, opposed
from tickerbrief.news.terms import COMMON_TERMS, FAMILIAR_TERMS, terms_of
from tickerbrief.news.tripwire_phrases import Condition, conditions_in
from tickerbrief.text.company_names import Names, masked
from tickerbrief.text.patterns import lower_pattern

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
# A denial, or a doubt that stands before the event: "@ may close plants", but not "@ recalls mops that may burn".
NOT_A_FACT = lower_pattern(r"""
    den(y|ies|ied)|rules? out|no plans?|avoids?|averts?
    (^|@\S* )((?!that )\S+ ){0,2}(not|won't|could|might|would|(?<!in )may(?= [a-z])|(expected|likely|poised) to)
""")
_UNDOES = lower_pattern(r"""
    no(?! longer)|not|never|won't|dismiss\w+|eas(es?|ed|ing)|relax\w+|dispel\w+
    (lift|drop|end|scrap|remove|overturn)s? ~4 (ban|curb|limit|restriction|control|probe|investigation|fine|strike)s?
""")
_LEAVING = re.compile(r"ceo (?:is )?(?:leav|step|retir|resign|quit|depart)")
_EVERYDAY = COMMON_TERMS | FAMILIAR_TERMS
_CLAUSES = re.compile(r"[.,;:] | (?:as|amid|but|while|despite|-) ")


@dataclass(frozen=True, slots=True)
class ParsedTitle:
    """One title, or one filing, as a tripwire sees it."""

    title: str
    text: str
    kinds: frozenset[str]
    clauses: tuple[frozenset[str], ...]  # the terms of each
    opinion: bool = False
    firm: bool = False

    @property
    def terms(self) -> frozenset[str]:
        """The terms of all its clauses."""
        return frozenset().union(*self.clauses)


def read_story(story: Story, names: Names) -> tuple[ParsedTitle, ...]:
    """Return each of the story's titles, parsed."""
    titles = []
    for title in (story.title, *story.also):
        gist = gist_of(title, names)
        kinds = {gist.topic, *kinds_in(gist.text)}
        if gist.topic != "ceo_change" or is_lesser(gist.text, gist.topic):
            kinds.discard("ceo_change")  # a brand's chief, or a new one who is already at work
        if not gist.firm:
            kinds.discard("results")  # a preview, or a look back
        opinion = OPINION in (story.kind, gist.kind) or is_musing(gist)
        clauses = tuple(frozenset(terms_of(clause)) for clause in _CLAUSES.split(gist.branded))
        titles.append(ParsedTitle(title, gist.text, frozenset(kinds), clauses, opinion, gist.firm))
    return tuple(titles)


def read_filing(filing: Filing) -> tuple[ParsedTitle, ...]:
    """Return the filing's description, parsed as one title."""
    kinds = frozenset(_ITEM_KINDS[item] for item in filing.items if item in _ITEM_KINDS)
    text = filing.text.lower()
    return (ParsedTitle(filing.text, text, kinds, (frozenset(terms_of(f"{text} sec filing")),)),)


def word_match(phrase: str, titles: Sequence[ParsedTitle], names: Names, *, sure: bool = False) -> ParsedTitle | None:
    """Return the first title that tells of what the phrase describes, or None.

    With `sure`, one or two plain words in common are not enough: "under fire over factory pay" is no factory fire.
    """
    conditions = [
        each
        for each in _conditions(phrase, names)
        if not sure or each.kinds or each.sign or len(each.terms) > 2 or _is_a_name(each, phrase)
    ]
    return next((parsed for parsed in titles for each in conditions if _meets(parsed, each, phrase)), None)


def nearness(phrase: str, parsed: ParsedTitle, names: Names) -> int:
    """Return how much of the phrase the title has: 1 for an everyday word, 2 for a rarer one or its kind of event."""
    return max(
        (
            sum(2 - (term in _EVERYDAY) for term in condition.terms & parsed.terms)
            + 2 * bool(condition.kinds & parsed.kinds)
            for condition in _conditions(phrase, names)
        ),
        default=0,
    )


def is_mistaken(phrase: str, parsed: ParsedTitle, names: Names) -> bool:
    """Return whether a model's yes would be a known mistake: in who did what to whom, or over a broker's words."""
    return all(
        not _is_of_its_kind(parsed, condition) and (condition.by_rule or "analyst" in parsed.kinds)
        for condition in _conditions(phrase, names)
    )


def _conditions(phrase: str, names: Names) -> tuple[Condition, ...]:
    """A brand stays a word of the phrase: "iPhone delays" are not any delays. A leader's name stands for the CEO."""
    of_leader = conditions_in(masked(phrase, names).lower().replace("@", "ceo"))
    conditions = conditions_in(masked(phrase, names, brands=False).lower())
    leaving = tuple(
        condition for condition in of_leader if condition.kinds == {"ceo_change"} and _LEAVING.search(condition.text)
    )
    return (*conditions, *leaving)


def _is_a_name(condition: Condition, phrase: str) -> bool:
    """Whether it is one rare word with a capital, such as a product's name."""
    known = condition.kinds or condition.sign or condition.terms & _EVERYDAY or kinds_in(condition.text)
    return len(condition.terms) == 1 and not phrase.islower() and not known


def _meets(parsed: ParsedTitle, condition: Condition, phrase: str) -> bool:
    is_event, terms = bool(condition.kinds or condition.sign), condition.terms
    if _is_a_name(condition, phrase):
        return terms <= parsed.terms  # any mention
    if _rules_out(parsed, condition) or not _is_of_its_kind(parsed, condition):
        return False
    if is_event:
        terms = frozenset(term for term in terms if not agree(term, parsed.text))
    telling = terms - COMMON_TERMS
    if len(telling) > 1:
        return len(telling - parsed.terms) <= len(telling) // 4
    # Everyday words meet by chance, unless they are in one clause.
    return terms <= parsed.terms if is_event else any(terms <= clause for clause in parsed.clauses)


def _is_of_its_kind(parsed: ParsedTitle, condition: Condition) -> bool:
    if condition.sign and not condition.sign.search(parsed.text):
        return False
    # A broker's "raises price target" is no rise in prices.
    return (
        bool(condition.kinds & parsed.kinds)
        if condition.kinds
        else "analyst" not in parsed.kinds or bool(condition.sign)
    )


def _rules_out(parsed: ParsedTitle, condition: Condition) -> bool:
    undone = any(words.search(parsed.text) and not words.search(condition.text) for words in (NOT_A_FACT, _UNDOES))
    return bool(parsed.opinion or undone or opposed(condition.text, parsed.text))
