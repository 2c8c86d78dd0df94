"""How much a story would matter to someone who follows the company, on one scale for every ticker."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

import numpy as np

from tickerbrief.domain.news import Story
from tickerbrief.news.kinds import AUTHORITY, OTHER, WEIGHTS
from tickerbrief.news.ranking import publisher_key, standing
from tickerbrief.news.same_event import Gist
from tickerbrief.news.terms import terms_of
from tickerbrief.text.patterns import lower_pattern

WORTH_A_PUSH = 7.6
WORTH_A_LINE = 6.0  # on the page

_VOICE = {1: 1.0, 0: 0.7, -1: 0.3}  # what one publisher counts for, by its standing
# Marks of hard news in a masked title, and of a feature or talk. They count most where its kind says little.
_MARKS = {
    lower_pattern(r"[\d.]+ ?(billion|bn|b)|[\d.]{3,} ?(million|mn|m)|\d+,\d{3}"): 1.0,
    lower_pattern(AUTHORITY): 1.5,
    lower_pattern(rf"^{AUTHORITY}"): 1.0,  # it acts, so the company need not be the subject
    # Something is decided, begins or ends.
    lower_pattern(r"""
        @ (to \w+|announces)|plans?|board|agrees|wins|starts|begins|opens|raises|hikes|loses|cuts|marks? down
        ends?|shut\w*|closes|halts?|pauses|cancels?|scraps?|shelves|delays?|postpones|pulls|exits|bans?|warns|hit
    """): 1.4,
    lower_pattern(r"stocks?|shares|market cap|valuation|investors|buy point|analysts?|wall street"): -1.5,
    lower_pattern(r"^@('s \w+( \w+)?)? (is|are|has|just|isn't|aren't|can't)|thinks?|fans|shoppers"): -1.5,
    lower_pattern(r"chatter|rumou?r\w*|considering|weighs|mulls|eyes|could|might|poised"): -1.0,
}
_PERSON_SAYS = lower_pattern(r"(ceo|chief|boss|exec\w*|^(?!@)\w+( \w+)?) (says|sees|claims|explains|urges|on)")
# A large company is always in some court. What counts is how a case ends, or what it could cost.
_OUTCOME = lower_pattern(
    r"verdicts?|liable|guilty|ordered|rul(es|ed|ings?)|settle\w*|wins?|won|los(es|t|s)|fine[sd]?|antitrust|class action"
)
_DOLLARS = re.compile(r"\$[\d.,]+(?: ?[a-z]+)?")
_LEAST_SUM = 1e-4  # of the company's market value
_SOFT_KINDS = (OTHER, "move", "analyst", "stake", "product", "investment", "deal")


@dataclass(frozen=True, slots=True)
class Coverage:
    """Who told of a story, and when it was last reported."""

    publishers: Sequence[str]  # that of its lead headline first
    echoes: Sequence[str]  # publishers of commentary on it, or of headlines that share its telling words
    latest: datetime


def importance(kind: str, lead: Gist, coverage: Coverage, now: datetime, *, unconfirmed: bool) -> float:
    """Return a weight from the kind of event and the number and standing of publishers. It falls with age."""
    voices = {publisher_key(name): _VOICE[standing(name)] / 2 for name in coverage.echoes}
    voices |= {publisher_key(name): _VOICE[standing(name)] for name in coverage.publishers}
    marks = sum(points for mark, points in _MARKS.items() if mark.search(lead.text))
    marks -= 1.5 * bool(_PERSON_SAYS.search(lead.branded))
    if kind in _SOFT_KINDS and marks <= 0 and standing(coverage.publishers[0]) < 1:
        marks -= 2  # many small outlets repeat a press release
    # Friday's news is as fresh on Monday as Monday's is on Tuesday.
    mornings = int(np.busday_count(coverage.latest.astimezone(now.tzinfo).date(), now.date()))
    weight = WEIGHTS[kind] - 2.5 * unconfirmed + (marks if kind in _SOFT_KINDS else marks / 2)
    return weight + 3 * math.log2(1 + sum(voices.values())) - min(max(mornings - 1, 0), 4) * 0.75


def slightness(story: Story, lead: Gist, market_cap: float | None, *, fund: bool) -> float:
    """Return what to take off a story's importance because it is routine, or small for a company of this size."""
    sums = [float(terms[0]) for each in _DOLLARS.findall(lead.text) if (terms := terms_of(each))]
    largest = max((each for each in sums if each >= 1e5), default=0)  # anything less is a price
    if market_cap and 0 < largest < market_cap * _LEAST_SUM:
        return 2.5
    undecided = story.kind == "lawsuit" and not _OUTCOME.search(lead.text)
    everyday = not largest and (undecided or (story.kind == "deal" and story.sources == 1))
    # The digest tells of moves itself, and most of a fund's headlines are about its price.
    return 2.0 * (everyday or fund or story.kind == "move")


def echoes(lead: Gist, other: Gist) -> bool:
    """Return whether a headline that was not folded into a story still shares its telling words."""
    return lead.weigh((lead.terms & other.terms) - lead.brand_terms) >= 1.5
