"""Reading a tripwire, such as "a change of CEO", against stories and filings with no model."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tickerbrief.domain.news import Filing, Story
from tickerbrief.news.events import is_lesser
from tickerbrief.news.kinds import OPINION, kinds_in
from tickerbrief.news.ranking import is_musing
from tickerbrief.news.same_event import gist_of, opposed
from tickerbrief.news.terms import COMMON_TERMS, FAMILIAR_TERMS, terms_of
from tickerbrief.news.tripwire_phrases import Condition, conditions_in
from tickerbrief.text.company_names import Names, masked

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


def word_match(phrase: str, titles: Sequence[ParsedTitle], names: Names) -> ParsedTitle | None:
    """Return the first title that tells of what the phrase describes, or None."""
    conditions = _conditions(phrase, names)
    return next((parsed for parsed in titles for condition in conditions if _meets(parsed, condition)), None)


def has_support(phrase: str, parsed: ParsedTitle, names: Names) -> bool:
    """Return whether anything in the title bears the phrase out. A model's yes counts only if so."""
    return any(_meets(parsed, condition) or _hints_at(parsed, condition) for condition in _conditions(phrase, names))


def _conditions(phrase: str, names: Names) -> tuple[Condition, ...]:
    """A brand stays a word of the phrase: "iPhone delays" are not any delays. A leader's name stands for the CEO."""
    of_leader = conditions_in(masked(phrase, names).lower().replace("@", "ceo"))
    conditions = conditions_in(masked(phrase, names, brands=False).lower())
    leaving = tuple(
        condition for condition in of_leader if condition.kinds == {"ceo_change"} and _LEAVING.search(condition.text)
    )
    return (*conditions, *leaving)


def _meets(parsed: ParsedTitle, condition: Condition) -> bool:
    is_event = bool(condition.kinds or condition.sign)
    if not is_event and len(condition.terms) == 1 and not condition.terms & _EVERYDAY and not kinds_in(condition.text):
        return condition.terms <= parsed.terms  # a bare name, such as a product's: any mention
    if _rules_out(parsed, condition) or not _is_of_its_kind(parsed, condition):
        return False
    telling = condition.terms - COMMON_TERMS
    if len(telling) > 1:
        return len(telling - parsed.terms) <= len(telling) // 4
    # Everyday words meet by chance, unless they are in one clause.
    return condition.terms <= parsed.terms if is_event else any(condition.terms <= clause for clause in parsed.clauses)


def _hints_at(parsed: ParsedTitle, condition: Condition) -> bool:
    if _rules_out(parsed, condition) or not _is_of_its_kind(parsed, condition):
        return False
    shared = condition.terms & parsed.terms
    if condition.kinds or condition.sign:
        return bool(shared or not condition.terms - COMMON_TERMS)
    return bool(shared - _EVERYDAY or len(shared) > 1)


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
    undone = _UNDOES.search(parsed.text) and not _UNDOES.search(condition.text)
    return bool(parsed.opinion or undone or opposed(condition.text, parsed.text))
