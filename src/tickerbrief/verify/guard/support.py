"""Whether the headlines bear a sentence out.

Every name and every event needs a headline that holds it or a word for the same thing, said of the same matter, in the
same direction, by the same party and with the same certainty. Only a few other words may be the sentence's own.
"""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from tickerbrief.verify.guard.parties import changes_sides, of_another_party
from tickerbrief.verify.guard.prices import claims_a_price
from tickerbrief.verify.guard.word_context import Place, any_among, holds, places_of
from tickerbrief.verify.guard.words import COMPANY, Clause, Word

_MOST_OWN_WORDS = 3
_CLAIMING, _WILL = ("be", "have", "new"), ("will", "would")
_ENDINGS = {"#stop", "#settle", "#close", "#depart", "#sell"}
# Words that claim nothing, unless a headline has one of these events.
_CONTRARIES = {"more": {"#fall"}, "join": {"#depart"}, "same": {"#rise", "#fall"}}
_CONTRARIES |= dict.fromkeys(("continu", "ongo", "remain", "keep", "stay"), _ENDINGS)
_SHARES = ("stock", "share")
_CAUSES = ("becaus", "due", "due to", "caus", "thank", "as a result", "lead to")


def why_unsupported(sentence: str, titles: Sequence[str]) -> str:
    """Return why the headlines do not support the sentence, or nothing. Both must have the company masked."""
    told = [place for title in titles for place in places_of(title)]
    own: list[Place] = []
    borne: list[Place] = []
    said = list(places_of(sentence))
    for place in said:
        word = place.word
        sources = _sources(word, told)
        if _is_name(place) and not sources and not word.is_company:
            return f"names {word.text}, and no headline does"
        if _is_contrary(place, told):
            return f'says "{word.text}", where a headline says the opposite'
        if any(changes_sides(place, source) for source in sources):
            return f"names {word.text}, which a headline puts on the other side".replace(COMPANY, "the company")
        if word.neutral or word.is_company or (word.among("doubts") and not word.events):
            continue
        if fault := _fault(place, sources, told):
            return f'says "{word.text}", {fault}'
        (borne if sources else own).append(place)
    if not borne or (len(borne) == 1 and not any(word.is_company for word in (*borne[0].subjects, *borne[0].whole))):
        return "says nothing that the headlines say"
    if stray := next((place for place in own if _is_stray(place, own, borne) or _replaces(place, told)), None):
        return f'says "{stray.word.text}", which no headline supports'
    for clause in dict.fromkeys(place.clause for place in said):
        sources = [source for it in borne if it.clause is clause for source in _sources(it.word, told)]
        if not sources and _is_empty(clause, told):
            return "has a clause that no headline supports"
        if _is_a_guess(clause, sources):
            return "makes a forecast"
    return "gives a cause that no headline gives" if _joins_by_cause(borne, told) else ""


def _sources(word: Word, told: Sequence[Place]) -> list[Place]:
    """Where the headlines have the word. A loose match counts only when there is no close one."""
    loose = [source for source in told if source.word.bears(word)]
    return [it for it in loose if it.word.means & word.means and it.beside(-1) not in _SHARES] or loose


def _is_name(place: Place) -> bool:
    word = place.word
    # An opening "Analysts" is a plain word, but "Target" or "Block" may be a company.
    is_plain = word.neutral or (word.known and not word.proper and word.text[1:].islower() and word.text[-1] in "sy")
    return not (word.text.islower() or (word is place.whole[0] and (is_plain or word.stem == "analyst")))


def _is_empty(clause: Clause, told: Sequence[Place]) -> bool:
    """Words that claim nothing one by one can do so together: "it had a big day", "and a new product"."""
    if len(clause) < 3 or clause[-1].is_company or any_among(clause, "framing"):
        return False
    is_echo = any(len(word.text) > 4 and not word.is_company and _sources(word, told) for word in clause)
    return not is_echo and any(word.past or word.stem in _CLAIMING for word in clause)


def _is_a_guess(clause: Clause, sources: Sequence[Place]) -> bool:
    """Whether it looks ahead where its headlines do not. What the company itself will do is a plan, not a guess."""
    if any(it.asked or any_among(it.whole, "guesses", "doubts") for it in sources):
        return False
    if any(word.among("guesses") and word.text.islower() for word in clause):
        return True
    will = any(word.stem in _WILL and not (doer.is_company or doer.stem == "it") for doer, word in pairwise(clause))
    will = will or {"will", "more"} <= {word.stem for word in clause}
    return will and not any(any_among(it.whole, "ahead") for it in sources)


def _is_contrary(place: Place, told: Sequence[Place]) -> bool:
    """Catches "more parcels" made from "cuts parcels", and "the dispute continues" from "settles dispute"."""
    groups = _CONTRARIES.get(place.word.stem, set())
    sources = (it for it in told if it.word.means & groups and not _repeats(place, it.word))
    matter = (*place.object, *place.before[:2])
    return any(holds((*it.object, *it.before[:1]), word) for it in sources for word in matter)


def _is_deed(place: Place) -> bool:
    """A word counts by its form too, so that an event which the vocabulary lacks fails closed."""
    word = place.word
    is_contrary = word.text.startswith(("un", "non", "mis", "dis"))
    is_predicate = place.is_verb or (place.beside(-1) == "be" and word.text.islower())
    return bool(word.events) or word.among("negations") or (not word.known and (is_contrary or is_predicate))


def _fault(place: Place, sources: Sequence[Place], told: Sequence[Place]) -> str:
    if not sources:
        if any(source.word.opposes(place.word) for source in told):
            return "where a headline says the opposite"
        is_news = _is_deed(place) or place.word.weighty or _is_a_detail(place, told)
        return "which no headline supports" if is_news else ""
    if place.index and place.word.text.istitle():
        return ""  # part of a name, as in "Golden Pass"
    if all(_is_about_the_price(place, source) for source in sources):
        return "which a headline says of the price"
    if _is_deed(place) or place.is_verb:
        faults = [_difference(place, source, told) for source in sources]
    else:
        faults = [_difference_of_a_thing(place, source) for source in sources]
    return faults[0] if all(faults) else ""


def _is_about_the_price(place: Place, source: Place) -> bool:
    """Catches "Acme looks pricey" made from "Acme stock looks pricey"."""
    if (
        place.word.events
        or any(word.stem == "its" for word in place.clause[: place.index])
        or [word.text for word in place.before] != [COMPANY]
    ):
        return False
    quote = list(takewhile(lambda word: word.stem != "on", source.clause))
    return source.word in quote and claims_a_price(" ".join(word.text for word in quote))


def _is_a_detail(place: Place, told: Sequence[Place]) -> bool:
    """Catches "recalled cars over brakes", and "approved in adults" made from "approved in infants"."""
    rivals = (it for it in told if it.beside(-1) == place.beside(-1) and not (it.beside(1) or _repeats(place, it.word)))
    is_swapped = place.beside(-1) in ("in", "for") and not place.word.known and any(rivals)
    return not place.after and (is_swapped or place.beside(-1) in ("over", "due to"))


def _difference(place: Place, source: Place, told: Sequence[Place]) -> str:
    if source.beside(-1) in _SHARES and place.beside(-1) not in _SHARES and place.word.past:
        return "which a headline says of the price"
    if _is_deed(place) and _of_another_matter(place, source, told):
        return "which the headlines say of something else"
    if _is_reversed(place, source):
        return "where a headline says the opposite"
    if _is_denied(source, place):
        return "which a headline denies"
    if _is_denied(place, source):
        return "and denies what a headline says"
    if _is_overstated(place, source):
        return "which a headline only calls possible"
    if source.planned and place.word.past and place.is_verb and not any_among(place.clause, "doubts", "intentions"):
        return "which a headline only calls planned"
    return "which a headline says of someone else" if of_another_party(place, source) else ""


def _difference_of_a_thing(place: Place, source: Place) -> str:
    refusals = (it for it in source.earlier if it.word in source.denials and "#no" not in it.word.means)
    if (any(source.word in it.object for it in refusals) or source.beside(-1) == "no") and _is_denied(source, place):
        return "which a headline denies"
    verbs = (word for word in place.clause if word.stem == "will" or word.text.endswith("ed"))
    if any(not word.among("framing") for word in verbs) and _is_overstated(place, source):
        return "which a headline only calls possible"
    leads = not any(word.text.islower() for word in place.before)
    is_foreign = leads and place.word.text.islower() and of_another_party(place, source)
    return "which a headline says of someone else" if is_foreign else ""


def _is_reversed(place: Place, source: Place) -> bool:
    """Catches "growth sped up" made from "growth slows"."""
    is_noun = not (source.word.past or source.word.text.endswith("s"))
    near = (*source.before[:3], *source.after[:1])
    return place.is_verb and is_noun and any(it.opposes(place.word) and not _repeats(place, it) for it in near)


def _is_denied(place: Place, other: Place) -> bool:
    """Whether one denies the word, and the other neither denies anything nor has a word for the denial."""
    rest = (word for word in other.whole if word is not other.word)
    return any(not _repeats(other, word) for word in place.denials) and not any_among(rest, "negations")


def _is_overstated(place: Place, source: Place) -> bool:
    if not source.doubts or any_among(place.whole, "doubts", "intentions"):
        return False
    return not (all("#accuse" in word.means for word in source.doubts) and any_among(place.whole, "attributions"))


def _of_another_matter(place: Place, source: Place, told: Sequence[Place]) -> bool:
    """Catches "cut its dividend" made from "cuts jobs" and "raises dividend", in one headline or in two."""
    matter = [word for word in place.matter if holds((it.word for it in told), word)]
    if not matter:
        # "Closed a pharmacy" for "closes warehouse": its own object, and nothing of the headline's.
        is_new = place.is_verb and any(not word.known for word in place.object[-1:])
        return is_new and bool(source.object) and not _repeats(place, source.object[-1])
    here = [it for it in told if it.whole is source.whole]
    found = [it for it in here if any(it.word.bears(word) for word in matter)]
    if found and _is_purpose(found[0]) and place.is_verb and source.object and not _repeats(place, source.object[0]):
        return True  # "won its appeal" made from "wins right to appeal"
    # A matter alone in its clause shares the verb of the clause before: "raises dividend, outlook".
    apart = all(it.clause is not source.clause and it.before and it.index > 1 for it in found)
    begins_another = all(it.index == 0 and it.clause is not source.clause and it.after for it in found)
    if found and begins_another and place.is_verb and source.object:
        return bool(place.object)  # "bought Coil" made from "buys Bolt, Coil cuts jobs"
    if not found or (apart and source.after and place.after and place.word.directional):
        return True
    rivals = (it for it in here if it.word.opposes(place.word) and not holds(place.clause, it.word))
    return any(_distance(rival, matter[0]) < _distance(source, matter[0]) for rival in rivals)


def _is_purpose(place: Place) -> bool:
    return place.beside(-1) == "to" and bool(place.word.events)


def _distance(place: Place, word: Word) -> float:
    """How far the word is from the place within its clause. An object is nearer than a subject."""
    steps = [index - place.index for index, it in enumerate(place.clause) if it.bears(word)]
    return min((step if step > 0 else 0.5 - step for step in steps), default=float("inf"))


def _is_stray(place: Place, own: Sequence[Place], borne: Sequence[Place]) -> bool:
    """Whether the sentence, or this word's clause, has too many words of its own."""

    def weight(places: Sequence[Place]) -> float:
        return sum(0.5 if it.word.known else 1 for it in places)

    near_own, near_borne = ([it for it in group if it.clause is place.clause] for group in (own, borne))
    return weight(own) > min(_MOST_OWN_WORDS, (len(borne) + 0.5) / 2) or weight(near_own) > len(near_borne)


def _replaces(place: Place, told: Sequence[Place]) -> bool:
    """Catches "lung cancer" made from "gastric cancer", and "sends staff" from "evacuates staff"."""
    if place.is_verb:
        done = (it.word for it in told if it.word.events and any(holds(it.object, word) for word in place.object))
        return any(word.text.endswith("s") and not _repeats(place, word) for word in done)
    if not (noun := place.qualifies) or place.word.among("descriptions") or place.beside(-1) == "to":
        return False
    # A headline's first words are its subject and verb, unless they are known as something else.
    before_noun = (it for it in told if it.qualifies and it.qualifies.bears(noun))
    qualifiers = (it.word for it in before_noun if it.index > 1 or it.word.known)
    particulars = (word for word in qualifiers if not (word.neutral or word.is_company or word.events))
    return any(not any(word.bears(said) for said in place.whole if said is not noun) for word in particulars)


def _repeats(place: Place, told: Word) -> bool:
    return any(told.bears(word) or word.bears(told) for word in place.whole)


def _joins_by_cause(borne: Sequence[Place], told: Sequence[Place]) -> bool:
    """Whether it says that one thing caused another, when no one headline holds both."""
    joined = [it.word for it in borne if any(word.stem in _CAUSES for word in it.clause)]
    return not any(all(holds(source.whole, word) for word in joined) for source in told)
