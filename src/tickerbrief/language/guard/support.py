"""Whether the headlines bear a sentence out.

Every name and every event needs a headline that holds it or a word for the same thing, said of the same matter, in the
same direction, by the same party and with the same certainty. Only a few other words may be the sentence's own.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from tickerbrief.language.guard.words import Clause, Word, clauses_of, vocabulary

_MOST_OWN_WORDS = 3


@dataclass(frozen=True, slots=True)
class _Place:
    """A word, where it stands in a sentence or a headline."""

    whole: Clause
    clause: Clause
    index: int
    asks: bool

    @property
    def word(self) -> Word:
        return self.clause[self.index]

    @property
    def before(self) -> list[Word]:
        """The words that carry meaning, nearest first."""
        return [word for word in reversed(self.clause[: self.index]) if not word.neutral]

    @property
    def after(self) -> list[Word]:
        return [word for word in self.clause[self.index + 1 :] if not word.neutral]

    @property
    def parties(self) -> tuple[list[Word], list[Word]]:
        """Who does it, and to whom."""
        previous = self.clause[self.index - 1].stem if self.index else ""
        following = self.clause[self.index + 1].stem if self.index + 1 < len(self.clause) else ""
        passive = self.word.past and (previous in ("be", "being") or following in ("by", "over", "for", "at", "to", ""))
        return (self.after, self.before) if passive else (self.before, self.after)


def unsupported(sentence: str, titles: Sequence[str]) -> str:
    """Why the headlines do not bear the sentence out, or nothing. The company's name must be masked in both."""
    told = [place for title in titles for place in _places(title)]
    said = [place for place in _places(sentence) if not place.word.is_company]
    own: list[_Place] = []
    borne: list[_Place] = []
    for place in said:
        sources = [source for source in told if _bears(source.word, place.word)]
        if _is_name(place) and not sources:
            return f"names {place.word.text}, and no headline does"
        if place.word.neutral or (place.word.among("doubts") and not place.word.events):
            continue
        if _is_action(place) and (fault := _fault(place, sources, told)):
            return f'says "{place.word.text}", {fault}'
        (borne if sources else own).append(place)
    if not borne:
        return "says nothing that the headlines say"
    for place in own:
        mine, theirs = (sum(it.clause is place.clause for it in group) for group in (own, borne))
        if len(own) > min(_MOST_OWN_WORDS, len(borne) / 2) or mine > theirs:
            return f'says "{place.word.text}", which no headline supports'
    return ""


def _places(text: str) -> Iterator[_Place]:
    clauses = clauses_of(text)
    whole = tuple(chain(*clauses))
    for clause in clauses:
        for index in range(len(clause)):
            yield _Place(whole, clause, index, text.rstrip().endswith("?") and clause is clauses[-1])


def _bears(source: Word, word: Word) -> bool:
    return bool(source.supports & word.means)


def _holds(words: Sequence[Word], word: Word) -> bool:
    return any(_bears(source, word) for source in words)


def _any(words: Sequence[Word], *kinds: str) -> bool:
    return any(word.among(kind) for word in words for kind in kinds)


def _is_name(place: _Place) -> bool:
    opens = place.word is place.whole[0]
    return (
        not place.word.text.islower()
        and not (opens and place.word.known and place.word.text[1:].islower())
        and not (opens and place.word.neutral)
    )


def _is_action(place: _Place) -> bool:
    """An unknown word counts when it has the form of a deed or a denial, so that an unforeseen event fails closed."""
    word = place.word
    unknown_deed = not word.known and (word.past or word.text.startswith(("un", "non", "mis", "dis")))
    return bool(word.events) or word.among("negations") or unknown_deed


def _fault(place: _Place, sources: Sequence[_Place], told: Sequence[_Place]) -> str:
    if not sources:
        reversed_ = any(_opposes(source.word, place.word) for source in told)
        return "where a headline says the opposite" if reversed_ else "which no headline supports"
    faults = [_difference(place, source, told) for source in sources]
    return faults[0] if all(faults) else ""


def _opposes(source: Word, word: Word) -> bool:
    return not _bears(source, word) and any(vocabulary().opposite.get(event) in source.means for event in word.events)


def _difference(place: _Place, source: _Place, told: Sequence[_Place]) -> str:
    if _of_another_matter(place, source, told):
        return "which the headlines say of something else"
    if _any(source.clause, "negations") and not _any(place.whole, "negations") and _follows(source, "negations"):
        return "which a headline denies"
    if _follows(place, "negations") and not _any(source.whole, "negations"):
        return "and denies what a headline says"
    if (source.asks or _follows(source, "doubts")) and not _any(place.whole, "doubts", "intentions"):
        return "which a headline only calls possible"
    if _is_planned(source) and place.word.past and not _any(place.clause, "doubts", "intentions"):
        return "which a headline only calls planned"
    return "which a headline says of someone else" if _by_another_party(place, source) else ""


def _follows(place: _Place, kind: str) -> bool:
    """Whether such a word governs this one: "denies a merger", or "merger is called off"."""
    return _any(place.clause[: place.index], kind) or (kind == "negations" and _any(place.after[:1], kind))


def _is_planned(source: _Place) -> bool:
    previous = source.clause[source.index - 1].stem if source.index else ""
    return previous in ("to", "wil") and not any(word.events and word.text.endswith("s") for word in source.before)


def _of_another_matter(place: _Place, source: _Place, told: Sequence[_Place]) -> bool:
    """Catches "cut its dividend" made from "cuts jobs" and "raises dividend", in one headline or in two."""
    everything = [it.word for it in told]
    near = [word for word in place.after[:3] or place.before[:3] if not word.is_company and _holds(everything, word)]
    if near and not any(_holds(source.whole, word) for word in near):
        return True
    contraries = [it for it in told if it.whole is source.whole and _opposes(it.word, place.word)]
    return any(_distance(contrary, word) < _distance(source, word) for contrary in contraries for word in near[:1])


def _distance(place: _Place, word: Word) -> float:
    """How far the word is from the place within its clause. An object is nearer than a subject."""
    steps = [index - place.index for index, it in enumerate(place.clause) if _bears(it, word)]
    return min((step if step > 0 else 0.5 - step for step in steps), default=float("inf"))


def _by_another_party(place: _Place, source: _Place) -> bool:
    (actors, targets), (told_actors, told_targets) = place.parties, source.parties
    if not actors or not told_actors:
        return bool(actors and place.word.among("directed") and source.word.past and _holds(told_targets, actors[0]))
    actor, told_actor = actors[0], told_actors[0]
    if _holds(told_actors, actor) and not (actor.is_company and told_actor.among("others")):
        return place.word.among("directed") and not _bears(told_actor, actor) and _holds(targets[:1], told_actor)
    if place.word.among("directed") and source.word.among("directed") and _holds(told_targets, actor):
        return True
    named_apart = any(word.is_company for word in source.whole) and not any(word.is_company for word in source.clause)
    return (
        actor.is_company
        and (told_actor.among("others") or (named_apart and not told_actor.known))
        and not _holds(place.whole, told_actor)
    )
