"""Reading a tripwire against a title with the entailment model."""

import re
from collections.abc import Callable

from tickerbrief.models.entailment import Pair
from tickerbrief.news.tripwire_matching import NOT_A_FACT
from tickerbrief.text.company_names import COMPANY, Names, masked

LIKELY = 0.7

# Every company goes by one name, so that the model need not know that Google is Alphabet.
_NAME = "Acme"
# "As" starts one only before a verb, and not in "to step down as @ chief".
_CLAUSE_START = re.compile(
    r"(?<=\w{3}[.!]) |(?<=[?;]) | (?=(?:after|amid|but|while|despite|that|which|as @ \w+[^s\W]s) )"
)
_REQUEST = re.compile(r"^(?:\w+ (?:me|us)(?: know)? )?(?:if|when|whether) (?:they |it )?", re.IGNORECASE)


def premise_of(phrase: str, title: str, names: Names) -> str:
    """Return what the title states from its first clause on the company onward; empty if that is not a fact."""
    text = masked(title, names, brands=False).lower()  # the model reads Title Case as a row of names
    if COMPANY not in text:
        # A brand, which the model may not know for the company's. A fund's title may have neither.
        place = masked(title, names).find(COMPANY)
        text = f"{text[:place]}{COMPANY}'s {text[place:]}" if place >= 0 else f"{COMPANY}: {text}"
    clauses = _CLAUSE_START.split(text)
    own, *later = clauses[next(place for place, clause in enumerate(clauses) if COMPANY in clause) :]
    wants_denials = NOT_A_FACT.search(phrase.lower())  # "the FDA denies approval"

    def is_stated(clause: str) -> bool:
        return not clause.endswith("?") and bool(wants_denials or not NOT_A_FACT.search(clause))

    return _sentence(" ".join([own, *filter(is_stated, later)])) if is_stated(own) else ""


def probability(phrase: str, premise: str, names: Names, score: Callable[[Pair], float]) -> float:
    """Return how likely the premise tells of what the phrase describes. It calls `score` once, or at times twice.

    A phrase may be a verb's ("cuts prices") or a noun's ("a price cut"), so this is the mean of a reading as each.
    """
    event = _REQUEST.sub("", masked(phrase, names, brands=False)).rstrip(".!?")
    if COMPANY in event:
        return score((premise, _sentence(event)))
    first = score((premise, _sentence(f"{COMPANY} {event}")))
    if (first + 1) / 2 < LIKELY:
        return first
    return (first + score((premise, _sentence(f"{event} at {COMPANY}")))) / 2


def _sentence(text: str) -> str:
    text = text.replace(COMPANY, _NAME).rstrip(".;, ")
    return f"{text[:1].upper()}{text[1:]}."
