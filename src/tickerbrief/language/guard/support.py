"""Whether the headlines bear a sentence out.

Every name and every event needs a headline that holds it or a word for the same thing, said of the same matter, in the
same direction, by the same party and with the same certainty. Only a few other words may be the sentence's own.
"""

from collections.abc import Sequence

from tickerbrief.language.guard.places import Place, any_among, holds, places_of
from tickerbrief.language.guard.words import Word

_MOST_OWN_WORDS = 3
_CAUSES = ("becaus", "due", "caus", "thank", "as a result", "lead to")


def unsupported(sentence: str, titles: Sequence[str]) -> str:
    """Why the headlines do not bear the sentence out, or nothing. The company's name must be masked in both."""
    told = [place for title in titles for place in places_of(title)]
    own: list[Place] = []
    borne: list[Place] = []
    for place in places_of(sentence):
        word = place.word
        sources = [source for source in told if source.word.bears(word)]
        if _is_name(place) and not sources and not word.is_company:
            return f"names {word.text}, and no headline does"
        if word.neutral or word.is_company or (word.among("doubts") and not word.events):
            continue
        if _is_deed(place) and (fault := _fault(place, sources, told)):
            return f'says "{word.text}", {fault}'
        (borne if sources else own).append(place)
    if not borne:
        return "says nothing that the headlines say"
    if stray := next((place for place in own if _is_stray(place, own, borne, told)), None):
        return f'says "{stray.word.text}", which no headline supports'
    return "gives a cause that no headline gives" if _joins_by_cause(borne, told) else ""


def _is_name(place: Place) -> bool:
    word = place.word
    is_plain_opener = word is place.whole[0] and (word.neutral or (word.known and word.text[1:].islower()))
    return not (word.text.islower() or is_plain_opener)


def _is_deed(place: Place) -> bool:
    """A word counts by its form too, so that an event which the vocabulary lacks fails closed."""
    word = place.word
    is_contrary = not word.known and word.text.startswith(("un", "non", "mis", "dis"))
    is_verb = word.past and place.beside(-1) not in ("a", "an", "the", "its")
    return bool(word.events) or word.among("negations") or is_contrary or is_verb


def _is_stray(place: Place, own: Sequence[Place], borne: Sequence[Place], told: Sequence[Place]) -> bool:
    def weight(places: Sequence[Place]) -> float:
        return sum(0.5 if it.word.known else 1 for it in places)

    near_own, near_borne = ([it for it in group if it.clause is place.clause] for group in (own, borne))
    if weight(own) > min(_MOST_OWN_WORDS, (len(borne) + 0.5) / 2) or weight(near_own) > len(near_borne):
        return True
    # "Lung cancer" for "gastric cancer": one particular in the place of another.
    replaced = (it.word for it in told if it.beside(1) == place.beside(1) != "" and it.index > 1)
    is_noun_next = bool(place.after) and place.after[0].stem == place.beside(1)
    return (
        is_noun_next
        and not place.word.known
        and any(not (word.known or word.text.endswith(("s", "ing")) or holds(place.whole, word)) for word in replaced)
    )


def _joins_by_cause(borne: Sequence[Place], told: Sequence[Place]) -> bool:
    """Whether it says that one thing caused another, when no one headline holds both."""
    if not any(word.stem in _CAUSES for word in borne[0].whole):
        return False
    return not any(all(holds(source.whole, it.word) for it in borne) for source in told if source.index == 0)


def _fault(place: Place, sources: Sequence[Place], told: Sequence[Place]) -> str:
    if not sources:
        is_reversed = any(source.word.opposes(place.word) for source in told)
        return "where a headline says the opposite" if is_reversed else "which no headline supports"
    faults = [_difference(place, source, told) for source in sources]
    return faults[0] if all(faults) else ""


def _difference(place: Place, source: Place, told: Sequence[Place]) -> str:
    if source.beside(-1) in ("stock", "shar") and place.beside(-1) not in ("stock", "shar") and place.word.past:
        return "which a headline says of the price"
    if _of_another_matter(place, source, told):
        return "which the headlines say of something else"
    if source.denied and not any_among(place.whole, "negations"):
        return "which a headline denies"
    if place.denied and not any_among(source.whole, "negations"):
        return "and denies what a headline says"
    if source.doubted and not any_among(place.whole, "doubts", "intentions"):
        return "which a headline only calls possible"
    if source.planned and place.word.past and not any_among(place.clause, "doubts", "intentions"):
        return "which a headline only calls planned"
    return "which a headline says of someone else" if _by_another_party(place, source) else ""


def _of_another_matter(place: Place, source: Place, told: Sequence[Place]) -> bool:
    """Catches "cut its dividend" made from "cuts jobs" and "raises dividend", in one headline or in two."""
    matter = [word for word in place.matter if holds((it.word for it in told), word)]
    if not matter:
        return False
    here = [it for it in told if it.whole is source.whole]
    found = [it for it in here if any(it.word.bears(word) for word in matter)]
    # A matter alone in its clause shares the verb of the clause before: "raises dividend, outlook".
    apart = all(it.clause is not source.clause and it.before and it.index > 1 for it in found)
    if not found or (apart and source.after and place.after and place.word.directional):
        return True
    rivals = (it for it in here if it.word.opposes(place.word))
    return any(_distance(rival, matter[0]) < _distance(source, matter[0]) for rival in rivals)


def _distance(place: Place, word: Word) -> float:
    """How far the word is from the place within its clause. An object is nearer than a subject."""
    steps = [index - place.index for index, it in enumerate(place.clause) if it.bears(word)]
    return min((step if step > 0 else 0.5 - step for step in steps), default=float("inf"))


def _by_another_party(place: Place, source: Place) -> bool:
    (actors, targets), (told_actors, told_targets) = place.parties, source.parties
    if not actors:
        return False
    actor = actors[0]
    acts = place.word.past or place.word.text.endswith(("s", "ing"))
    if acts and place.word.among("directed"):
        was_the_target = holds(told_targets, actor) and not holds(told_actors, actor)
        is_verb = source.word.among("directed") or source.beside(1) in ("of", "against", "from", "by")
        if is_verb and (was_the_target or any(holds(told_actors[:1], word) for word in targets[:2])):
            return True
    if not actor.is_company or not told_actors or holds(place.whole, told_actors[0]):
        return False
    # "Acme supplier files for bankruptcy", or "Bolt cuts jobs, Acme hires".
    named_apart = any(it.is_company for it in source.whole) and not any(it.is_company for it in source.clause)
    is_another_name = named_apart and not told_actors[0].known and acts and source.word.text.endswith("s")
    return told_actors[0].among("others") or is_another_name
