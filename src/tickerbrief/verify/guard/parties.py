"""Whether a sentence and a headline say a thing of the same party."""

from itertools import takewhile, zip_longest

from tickerbrief.verify.guard.word_context import Place, holds
from tickerbrief.verify.guard.words import Clause, Word

_SIDES = ("against", "than", "from")


def of_another_party(place: Place, source: Place) -> bool:
    """Return whether `source`, the headline's word that supports the sentence's, is said of someone else."""
    tests = (_is_swapped, _is_anothers_news, _is_anothers_officer, _has_another_actor, _has_another_object)
    return any(test(place, source) for test in tests)


def changes_sides(place: Place, source: Place) -> bool:
    """Return whether a name changed sides of "from", "against" or "than": "from Ohio" for "to Ohio"."""

    def side(it: Place) -> str:
        return next((word.stem for word in reversed(it.clause[: it.index]) if word.stem in (*_SIDES, "to")), "")

    said = side(place)
    is_close = said in (place.beside(-1), place.beside(-2)) and (
        not place.word.neutral if said == "than" else place.word.text[0].isupper()
    )
    return said in _SIDES and is_close and side(source) != said and any(word.stem == said for word in source.clause)


def _is_swapped(place: Place, source: Place) -> bool:
    """Catches "Acme sued Bolt" made from "Bolt sues Acme"."""
    (actors, targets), (told_actors, told_targets) = place.parties, source.parties
    if not actors or not place.is_verb or "#deal" in place.word.means or source.beside(1) == "with":
        return False
    was_the_target = holds(told_targets, actors[0]) and not holds([*told_actors, *source.subjects], actors[0])
    if not place.word.among("directed"):
        is_plain = not (place.passive or place.word.means & {"#rise", "#fall"} or actors[0].text.islower())
        return was_the_target and bool(told_actors) and is_plain
    is_verb = source.word.among("directed") or source.word.text.endswith("s")
    was_the_target = holds(told_targets, actors[0]) and not holds(told_actors, actors[0])
    doers = [] if source.word.text.endswith("ing") else told_actors[:1]  # "an economic warning" has no doer
    is_turned = was_the_target or any(holds(doers, word) for word in targets[:2])
    return is_turned and (is_verb or source.beside(1) in ("of", "against", "from", "by"))


def _is_anothers_news(place: Place, source: Place) -> bool:
    """Catches "Acme cut jobs" made from "Acme supplier cuts jobs", or from "Bolt cuts jobs, Acme hires"."""
    if not any(word.is_company for word in place.subjects):
        return False
    others = [
        word
        for word in source.before[:1] or source.parties[0][:1]
        if word.among("others") and word not in source.subjects[1:]
    ]
    if others and not holds(place.whole, others[0]):
        return True
    if _is_owned_by_a_stranger(place, source):
        return True
    if any(word.is_company for word in source.subjects) or not any(word.is_company for word in source.whole):
        return False
    strangers = [word for word in source.subjects if _may_be_a_name(word) and word is not source.word]
    up_to_company = tuple(takewhile(lambda word: not word.is_company, source.whole))
    if strangers and _has_a_verb(source.clause) and not any(word.is_company for word in source.clause):
        named_first = takewhile(lambda word: word is not place.word, place.whole)
        return not any(holds(strangers, word) for word in (place.whole if "#deal" in place.word.means else named_first))
    # The company is the headline's object: "Bolt hires Acme for its IPO" does not say that Acme plans one.
    first = next((word for word in up_to_company if not word.neutral), None)
    if not (first and _may_be_a_name(first) and _has_a_verb(up_to_company)) or holds(place.whole, first):
        return False
    if any(word.is_company for word in source.clause):
        return first in source.clause and bool(place.word.events) and _company_acts(place.clause)
    return place.is_verb


def _is_anothers_officer(place: Place, source: Place) -> bool:
    """Catches "Acme's founder was charged" made from "Bolt founder charged with stealing Acme robots"."""
    if not (place.word.among("roles") and place.before and place.before[0].is_company):
        return False
    near = (*source.whole[: next(n for n, it in enumerate(source.whole) if it is source.word)], *source.after[:1])
    return not any(word.is_company for word in near) and any(word.is_company for word in source.whole)


def _is_owned_by_a_stranger(place: Place, source: Place) -> bool:
    """As in "Acme backs Bolt's lawsuit" or, where letter case shows that Bolt is a name, "amid Bolt layoffs"."""
    if source.index < 2 or not source.word.text.islower() or not place.word.events:
        return False
    is_possessive = source.beside(-1) == "its"
    if not is_possessive and any(word.is_company for word in source.clause):
        return False
    owner = source.clause[source.index - 1 - is_possessive]
    return not owner.is_company and _may_be_a_name(owner) and not holds(place.whole, owner)


def _has_another_actor(place: Place, source: Place) -> bool:
    """Catches "Lee is resigning" made from "Reyes resigns, Lee takes over"."""
    if not (place.is_verb and place.before and source.before) or place.passive or source.passive:
        return False
    actor, told_actor = place.before[0], source.before[0]
    if actor.is_company or told_actor.is_company or holds(place.whole, told_actor):
        return False
    is_party = actor.means & {"#regulator", "#customer", "#staff", "#lawmaker"} or _may_be_a_name(actor)
    return bool(is_party) and source.index <= 4 and not holds((*source.clause, *source.subjects), actor)


def _has_another_object(place: Place, source: Place) -> bool:
    """Catches "Lee raised his Acme stake" made from "Lee exits Acme, raises Bolt stake"."""
    if not (place.is_verb and any(word.is_company for word in place.after)):
        return False
    if any(word.is_company for word in (*source.clause, *source.subjects)):
        return False
    return place.word.directional and any(_may_be_a_name(it) and not holds(place.whole, it) for it in source.after)


def _company_acts(clause: Clause) -> bool:
    """As in "Acme plans", but not "Acme's plan", "Acme was upgraded" or "Acme received an upgrade"."""
    verbs = [word for word in clause[1:4] if word.stem not in ("be", "have", "also")]
    if not clause[0].is_company or not verbs or verbs[0].stem == "its" or verbs[0].among("receiving"):
        return False
    return not (verbs[0].past and any(word.stem == "be" for word in clause[1:4]))


def _may_be_a_name(word: Word) -> bool:
    return not (word.text.islower() or word.text[0].isdigit()) and (not word.known or word.proper or word.past)


def _has_a_verb(clause: Clause) -> bool:
    """Whether its first words do something, and are not the end of a list: "joins Bolt and Coil in a venture"."""
    for word, following in zip_longest(clause[1:], clause[2:]):
        if word.stem == "its":
            continue
        if word.stem in ("to", "be", "have", "will", "may") or word.past or word.text.split()[0].endswith(("s", "ing")):
            return True
        if word.neutral:
            return following is not None and following.stem == "to"
    return False
