"""The stories and filings that bear on a question: by its words and, where a run has them, by embeddings."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import timedelta

from tickerbrief.domain.news import Filing, Headline, Story
from tickerbrief.news.events import EVENT_NAMES, SERIOUS, backs
from tickerbrief.news.kinds import OPINION, OTHER, WEIGHTS, is_preview
from tickerbrief.news.term_weights import SUBJECTS
from tickerbrief.news.terms import terms_of
from tickerbrief.text.company_names import COMPANY, Names, masked

MOST_STORIES, MOST_FILINGS = 6, 3
_EVENTS_FIRST, _DAY = 2, timedelta(days=1)
_NEAR, _FAR = 0.5, 0.12  # cosines: one that is enough alone, and one under which shared words are chance
_RELATED = 0.6  # of the word itself
_UNHELD = 0.5  # the weight of a word that no text holds
_LEAST_SHARE, _EVENTS_SHARE = 0.25, 0.34  # of the question's words, by their weight
_SHARE_OF_THE_BEST = 0.4

# Words of any question, which say nothing of its subject.
_ASKING = frozenset(
    terms_of("""
        affect anything bad biggest buy current doing exposed exposure go going good happen hold impact
        important key know lately main matter mean news really recent recently right sell tell thing think view
        fall rise move yesterday
    """)
)
RISK = frozenset(
    terms_of("""
        risk risky threat threaten challenge danger headwind concern worry fear doubt problem trouble pressure hurdle
        uncertainty warn struggle downside wrong
    """)
)
# What is done counts for less than what it is done to: "jobs" is the subject of "cutting jobs".
_WEIGHTS = dict.fromkeys(RISK, 0.7) | dict.fromkeys(terms_of("change cut end expand launch plan raise start use"), 0.25)
_RELATIVES = (
    *SUBJECTS,
    RISK,
    frozenset(terms_of("ceo cfo officer director management leadership")),
    frozenset(terms_of("earnings results quarterly quarter guidance outlook profit")),
    frozenset(terms_of("expensive cheap valuation overvalued undervalued bargain pricey")),
    frozenset(terms_of("competition competitor rival compete")),
    frozenset(terms_of("regulation regulatory regulator")),
)


def without_company(text: str, names: Names) -> str:
    """Return the text as it is compared. The company's name would make every headline seem near."""
    return " ".join(masked(text, names, brands=False).replace(f"{COMPANY}'s", "").replace(COMPANY, "").split())


def subject_terms(question: str, names: Names) -> frozenset[str]:
    return frozenset(terms_of(without_company(question, names).lower())) - _ASKING


def stories_bearing(
    terms: Collection[str],
    stories: Sequence[Story],
    headlines: Iterable[Headline],
    names: Names,
    cosines: Mapping[str, float],
) -> tuple[Story, ...]:
    """Return the reports of events that bear on the question, then the other headlines that do, best first."""
    story_of = {title: story for story in stories for title in story.titles}
    texts = {title: without_company(title, names) for title in story_of}
    held = {title: set(terms_of(f"{texts[title]} {_kind_name(story)}".lower())) for title, story in story_of.items()}
    words = _word_scores(terms, held)
    # "What could go wrong?" names no subject that a headline could be near.
    near = {} if set(terms) <= RISK else {title: cosines[text] for title, text in texts.items() if text in cosines}
    ranked = _ranked(words, near, {title: story.importance for title, story in story_of.items()})

    # A report of what happened comes before comment on it, though comment has more of a question's words.
    own_words = _word_scores(terms, held, 0)
    events = [one for one in stories if one.title in ranked and WEIGHTS[one.kind] > WEIGHTS[OTHER]]
    events = sorted((one for one in events if own_words[one.title] >= _EVENTS_SHARE), key=lambda one: -one.importance)
    found, by_title = events[:1], {one.title: one for one in headlines}
    # What was written before such an event is out of date.
    since = next((one.published - _DAY for one in found if one.kind in (*SERIOUS, "results")), None)
    shown = {story: words[story.title] for story in found}
    for title in (*(one.title for one in events[1:_EVENTS_FIRST]), *ranked):
        story = story_of[title]
        told = story if title == story.title else _alone(by_title[title], story)
        outdated = since and (
            told.published < since or (found[0].kind == "results" and is_preview(texts[title].lower()))
        )
        # Another headline of a story that is shown adds nothing, unless it has more of the question.
        if words[title] > shown.get(story, -1) and not outdated:
            shown[story] = words[title]
            found.append(told)
    return tuple(found[:MOST_STORIES])


def filings_bearing(terms: Collection[str], filings: Sequence[Filing], stories: Sequence[Story]) -> list[Filing]:
    """Return the described filings that back one of the stories, then those whose words are the question's."""
    backing = [one for one in filings if any(backs(one, story) for story in stories)]
    words = _word_scores(terms, {one.accession: set(terms_of(one.text.lower())) for one in filings})
    least = max(words.values(), default=0) * 0.7
    # Where a filing backs the event, another of its kind is of an earlier one.
    kinds = {one.text for one in backing}
    worded = [one for one in filings if one.text not in kinds and words[one.accession] > least]
    serious = [one for one in filings if one.weight == "serious"] if RISK & set(terms) else []
    newest_of_each = {one.text: one for one in sorted(worded, key=lambda one: one.filed)}
    return list(dict.fromkeys([*backing, *serious, *newest_of_each.values()]))[:MOST_FILINGS]


def _related_terms(term: str) -> frozenset[str]:
    """Return the term with the others of its subjects."""
    return frozenset([term]).union(*(group for group in _RELATIVES if term in group))


def _ranked(words: Mapping[str, float], near: Mapping[str, float], importance: Mapping[str, float]) -> list[str]:
    """Return the titles that have enough of the question's words or are near it, best first."""
    scores = {
        title: round(share + near.get(title, 0), 2)
        for title, share in words.items()
        if (share >= _LEAST_SHARE and near.get(title, _FAR) >= _FAR) or near.get(title, 0) >= _NEAR
    }
    least = _SHARE_OF_THE_BEST * max(scores.values(), default=0)
    return sorted(
        (one for one in scores if scores[one] >= least), key=lambda one: (-scores[one], -importance[one], one)
    )


def _word_scores(
    terms: Collection[str], held: Mapping[str, set[str]], if_related: float = _RELATED
) -> dict[str, float]:
    """Return the share of the question that each text holds, from 0 to 1. A word that few texts hold counts more."""
    related = {term: _related_terms(term) for term in sorted(terms)}
    matches = {
        key: {term: 1 if term in own else if_related for term in related if own & related[term]}
        for key, own in held.items()
    }
    holders = Counter(term for found in matches.values() for term in found)
    rarity = {term: 1 + math.log(len(held) / count) / 4 for term, count in holders.items()}
    weights = {term: _WEIGHTS.get(term, 1) * rarity.get(term, _UNHELD) for term in related}
    whole = sum(weights.values()) or 1
    return {key: sum(weights[term] * part for term, part in found.items()) / whole for key, found in matches.items()}


def _kind_name(story: Story) -> str:
    return "" if story.kind in (OPINION, OTHER) else EVENT_NAMES[story.kind]


def _alone(headline: Headline, story: Story) -> Story:
    published = headline.published or story.published
    return Story(
        headline.title, headline.url, headline.publisher, published, story.new, OTHER, summary=headline.summary
    )
