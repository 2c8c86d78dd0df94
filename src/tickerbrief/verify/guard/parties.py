"""Whether a sentence keeps who did what to whom, and whether it is done yet. The entailment model is weak on both."""

from collections.abc import Iterable, Sequence

from tickerbrief.text.patterns import pattern
from tickerbrief.text.stems import stem
from tickerbrief.text.words import words
from tickerbrief.verify.guard.statements import (
    SHARES,
    Statement,
    content,
    first_phrase,
    preposition_before,
    read_headline,
    read_sentence,
)
from tickerbrief.verify.guard.words import Clause, Word, words_of

# What "Acme's supplier" does, Acme has not done.
_OTHERS = frozenset(map(stem, words("supplier rival competitor partner customer founder veteran executive director")))
_AGENT = ("by", "from")
_POSSIBLE = pattern(r"""
    (?<!in_)may|might|could|would|if|talks?|bids?|possibl[ey]|allegedly|potential(ly)?|(close|closer)_to
    (consider|weigh|mull|explor|seek|eye|eying|propos|want|hop|urg|threaten|rumou?r|alleg|think|look\
        |evaluat|attempt|try)(e|e?s|ed|ing)?
""")
_PLANNED = pattern(r"will|(set|poised|due|expected|agreed)_to|plan(s|ned|ning)?|(prepar|aim|intend)(e?s|ed|ing)?")


def why_misplaced(sentence: str, headline: str) -> str:
    """Return how the sentence changes the headline's parties or certainty, or nothing. The company is masked."""
    said, clauses = read_sentence(sentence), read_headline(headline)
    if not said.verb:
        return ""
    told = _source(said, clauses)
    if _is_swapped(said, told) or _has_another_doer(said, told, clauses):
        return "gives one party what a headline says of another"
    if _has_another_object(said, told, clauses):
        return "leaves out what a headline's verb is about"
    if _is_too_certain(said, told, sentence):
        return "tells as fact what a headline only calls planned or possible"
    is_undone = told.verb and told.verb.among("negations") and _shared(content(said.rest), told.rest)
    if is_undone and not any(word.among("negations") or word.among("#fall") for word in words_of(sentence)):
        return "tells of what a headline calls off or denies"
    return ""


def _source(said: Statement, clauses: Sequence[Statement]) -> Statement:
    """Return the clause of the headline that has most of what the sentence says of its subject."""

    def overlap(told: Statement) -> tuple[int, int]:
        held = (word for word in told.words if not word.is_company)
        return len(_shared(content(said.predicate), held)), len(_shared(content(said.subject), told.subject))

    return max(clauses, key=overlap)


def _is_swapped(said: Statement, told: Statement) -> bool:
    """Catches "Acme sued Bolt" made from "Bolt sues Acme", or from "Acme sued by Bolt"."""
    subject = content(said.subject)
    if _shared(subject, told.subject):
        others = _shared(filter(_is_name, said.rest), told.rest)
        turned = (_is_agent(said, word) != _is_agent(told, word) for word in others)
        return any(turned) and said.is_passive != told.is_passive_headline
    objects = _shared(content(told.subject), said.rest)
    if not (objects and (moved := _shared(subject, told.rest))) or _stands_before_the_verb(said, told):
        return False
    links = preposition_before(said.rest, objects[0]), preposition_before(told.rest, moved[0])
    if "with" in links:
        return False
    is_agent = links[1] in _AGENT or (links[1] == "at" and told.is_passive_headline)
    return (links[0] in _AGENT or said.is_passive) == is_agent


def _has_another_doer(said: Statement, told: Statement, clauses: Sequence[Statement]) -> bool:
    """Catches "Acme cut jobs" made from "Bolt cuts jobs as Acme hires"."""
    subject = content(said.subject)
    strangers = [word for word in told.subject if _is_name(word) and not _shared([word], said.words)]
    if _shared(subject, told.subject):
        # "Acme's founder" for "Bolt founder steals Acme robots"
        if (
            strangers
            and _shared(filter(_is_name, subject), told.rest)
            and not _shared(filter(_is_name, subject), told.subject)
        ):
            return True
        checks = (_drops_the_doer, _takes_anothers_verb, _takes_the_agents_verb, _acts, _is_granted, _turns_on_a_fellow)
        return any(check(said, told) for check in checks)
    if _stands_before_the_verb(said, told) or _shared(content(told.subject), said.rest):
        return False
    if moved := _shared(subject, told.rest):
        if _is_granted(said, told):
            return False
        return not said.is_passive and preposition_before(told.rest, moved[0]) not in ("by", "with")
    is_named = len(subject) == 1 and _is_name(subject[0]) and not subject[0].text.endswith("s")
    elsewhere = is_named or any(_shared(subject, other.words) for other in clauses)
    return elsewhere and bool(told.predicate and strangers)


def _drops_the_doer(said: Statement, told: Statement) -> bool:
    """Catches "Acme cut jobs" made from "Acme supplier cuts jobs", and "Acme looks dear" from "Acme stock ..."."""
    if told.subject[-1].stem in SHARES and _shared(told.verb_group[-1:], said.words):
        return not said.is_passive
    doers = [word for word in told.subject[1:] if word.stem in _OTHERS]
    return _is_the_company(said.subject) and bool(doers) and not _shared(doers, said.words)


def _acts(said: Statement, told: Statement) -> bool:
    """Whether the subject does what the headline has done to it: "filed a lawsuit" for "faces a lawsuit"."""
    if said.is_passive or not (said.verb and told.verb and told.is_passive_headline):
        return False
    if told.verb.stem in ("face", "hit"):
        return bool(_shared(content(said.rest), told.rest))
    is_passive = not told.rest or not content(told.rest[:1])  # "Acme bought Bolt" is a plain past
    return is_passive and said.verb.stem == told.verb.stem and bool(content(said.rest[:1]))


def _is_granted(said: Statement, told: Statement) -> bool:
    """Whether the sentence's deed is what the headline's subject is given: "approved" for "wins approval"."""
    if said.is_passive or not (said.verb and told.verb):
        return False
    return (told.verb.among("#win") or told.is_passive) and any(
        word.stem.startswith(said.verb.stem) for word in first_phrase(told.rest)
    )


def _turns_on_a_fellow(said: Statement, told: Statement) -> bool:
    """Catches "Acme found Bolt liable" made from "Acme, Bolt found liable"."""
    fellows = [word for word in told.subject if _is_name(word) and not _shared([word], said.subject)]
    return bool(_shared(said.verb_group[-1:], told.verb_group) and _shared(said.rest[:1], fellows))


def _takes_the_agents_verb(said: Statement, told: Statement) -> bool:
    """Catches "Acme raised its estimates" made from "Acme estimates raised by Brandt"."""
    after = told.after(said.verb)
    return not said.is_passive and len(after) > 1 and after[0].stem == "by" and _is_name(after[1])


def _has_another_object(said: Statement, told: Statement, clauses: Sequence[Statement]) -> bool:
    """Catches "Acme cut its deliveries" made from "Acme cuts delivery outlook".

    The model takes a sentence of the headline's own words for true, whichever of them are left out.
    """
    kept = content(said.rest)
    if not kept or len(_shared(kept, (word for clause in clauses for word in clause.words))) < len(kept):
        return False
    objects = filter(None, (first_phrase(clause.after(said.verb)) for clause in (told, *clauses)))
    return next((not _shared(phrase[-1:], said.words) for phrase in objects), False)


def _takes_anothers_verb(said: Statement, told: Statement) -> bool:
    """Catches "Acme approved the drug" made from "Acme says FDA approved the drug"."""
    before = _word_before_the_verb(said, told)
    if not before or said.is_passive or _shared([before], (*said.subject, *said.rest)):
        return False
    return before.text.isupper() or _is_name(before)


def _stands_before_the_verb(said: Statement, told: Statement) -> bool:
    """As "FDA" does in "Acme wins FDA approval", for "The FDA approved"."""
    before = _word_before_the_verb(said, told)
    return bool(before and _shared([before], said.subject))


def _word_before_the_verb(said: Statement, told: Statement) -> Word | None:
    rest = [word for word in told.rest if word.stem not in ("will", "be", "have")]
    return next((rest[at - 1] for at in range(1, len(rest)) if said.verb and rest[at].stem == said.verb.stem), None)


def _is_too_certain(said: Statement, told: Statement, sentence: str) -> bool:
    """Catches "Acme bought Bolt" made from "Acme to buy Bolt", and "will buy" from "may buy"."""
    if not (said.verb and told.verb) or _POSSIBLE.search(sentence):
        return False
    stems = [word.stem for word in told.predicate]
    before = told.predicate[: stems.index(said.verb.stem)] if said.verb.stem in stems else told.predicate[:3]
    lead_up = " ".join(word.text for word in before)
    is_done = said.verb.past and not any(word.text == "being" for word in said.verb_group)
    is_news_of_a_plan = said.verb.among("framing") or said.verb.stem == "announc" or bool(_PLANNED.search(sentence))
    is_planned = told.verb.stem == "to" or bool(_PLANNED.search(lead_up))
    is_possible = bool(_POSSIBLE.search(lead_up)) and said.verb.stem not in ("face", "call")
    return is_possible or (is_done and is_planned and not is_news_of_a_plan)


def _is_the_company(subject: Clause) -> bool:
    return len(subject) == 1 and subject[0].is_company


def _is_agent(statement: Statement, word: Word) -> bool:
    return preposition_before(statement.rest, word) in _AGENT


def _is_name(word: Word) -> bool:
    return word.is_company or (word.text[0].isupper() and not word.known)


def _shared(these: Iterable[Word], others: Iterable[Word]) -> list[Word]:
    stems = {word.stem for word in others}
    return [word for word in these if word.stem in stems]
