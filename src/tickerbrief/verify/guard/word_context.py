"""A word in its clause: what it is said of, who does it, and what governs it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, dropwhile, pairwise, takewhile

from tickerbrief.verify.guard.words import COMPANY, Clause, Word, clauses_of, words_of

_MODALS = ("will", "would", "may", "might", "could", "can")
_ADVERBS = ("also", "now", "both", "just", "still", "not", "alreadi", "then")


@dataclass(frozen=True, slots=True)
class Place:
    """One word of a sentence or headline, with the words around it."""

    whole: Clause  # the sentence or headline
    clause: Clause
    index: int
    asked: bool  # its clause ends in a question mark
    subjects: Clause  # who its clause is about: the first word of each subject

    @property
    def word(self) -> Word:
        """The word itself."""
        return self.clause[self.index]

    def beside(self, step: int) -> str:
        """Return the stem of a neighbour, or nothing past the clause's end."""
        return self.clause[self.index + step].stem if 0 <= self.index + step < len(self.clause) else ""

    @property
    def before(self) -> list[Word]:
        """The earlier words of its clause that carry meaning, nearest first."""
        return [word for word in reversed(self.clause[: self.index]) if not word.neutral]

    @property
    def after(self) -> list[Word]:
        """The later words of its clause that carry meaning."""
        return [word for word in self.clause[self.index + 1 :] if not word.neutral]

    @property
    def earlier(self) -> list["Place"]:
        """The places before it in its clause."""
        return [replace(self, index=index) for index in range(self.index)]

    @property
    def lead_in(self) -> Word | None:
        """The word before, adverbs aside."""
        earlier = reversed(self.clause[: self.index])
        return next((word for word in earlier if word.stem not in _ADVERBS and not word.text.endswith("ly")), None)

    @property
    def is_verb(self) -> bool:
        """Whether it is a verb, by its form and the word before. Unreliable in a headline, which omits words."""
        lead_in, first = self.lead_in, self.word.text.split()[0]
        if lead_in is None:
            return self.word.past
        if self.word.past:
            return lead_in.stem not in ("a", "an", "the", "its", "of", "on", "in", "for")
        if first.endswith("ing"):
            return lead_in.stem == "be"
        is_subject = (lead_in.is_company or lead_in.stem == "it") and lead_in is self.clause[0]
        return lead_in.stem in _MODALS or (is_subject and first.endswith("s"))

    @property
    def object(self) -> list[Word]:
        """The run of words that follows, as in "cut its yearly dividend"."""
        following = dropwhile(lambda word: word.neutral or word.is_company, self.clause[self.index + 1 :])
        return [word for word in takewhile(lambda word: not word.neutral, following) if not word.is_company]

    @property
    def qualifies(self) -> Word | None:
        """The noun that it stands before, as "gastric" does in "gastric cancer"."""
        word = next((word for word in self.clause[self.index + 1 :] if word.stem != "its"), None)
        return word if word and (not word.neutral or word.text.endswith(("ies", "ity", "ion", "ions"))) else None

    @property
    def matter(self) -> list[Word]:
        """What it is said of."""
        return self.object or [word for word in self.before[:3] if not word.is_company]

    @property
    def passive(self) -> bool:
        """Whether it is done to its subject."""
        after_be = self.lead_in is not None and self.lead_in.stem == "be"
        return self.beside(1) in ("by", "from") or (
            self.word.past and (after_be or self.beside(1) in ("over", "for", "at", "on", ""))
        )

    @property
    def parties(self) -> tuple[list[Word], list[Word]]:
        """Who does it, and to whom."""
        before = self.before or [word for word in self.subjects if word is not self.word]
        return (self.after, before) if self.passive else (before, self.after)

    @property
    def denials(self) -> list[Word]:
        """The words that deny it, as in "denies a merger" or "the merger is called off"."""
        return [word for word in (*self.clause[: self.index], *self.after[:1]) if word.among("negations")]

    @property
    def doubts(self) -> list[Word]:
        """The words that make it only possible."""
        found = [word for word in self.clause[: self.index] if word.among("doubts")]
        found += [word for word in self.after[:1] if word.stem in ("talks", "rumor", "specul", "bid")]
        return [*found, *words_of("whether")] if self.asked and not self.word.past else found

    @property
    def planned(self) -> bool:
        """Whether it is yet to be done: "Acme to build", but not "Acme hires Bolt to build"."""
        return self.beside(-1) in ("to", "will") and not any(it.events and it.text.endswith("s") for it in self.before)


def places_of(text: str) -> Iterator[Place]:
    """Yield the place of each word in the text."""
    clauses = clauses_of(text)
    whole = tuple(chain(*clauses))
    subjects: Clause = ()
    listing = False  # the clause before was one name of several, as in "Acme, Bolt and Coil face a lawsuit"
    for previous, clause in pairwise([(), *clauses]):
        subjects = (*(subjects if listing else ()), *_subject(clause, previous, subjects))
        listing = len(clause) <= 2 and not any(word.events for word in clause)
        for index in range(len(clause)):
            yield Place(whole, clause, index, text.rstrip().endswith("?") and clause is clauses[-1], subjects)


def _subject(clause: Clause, previous: Clause, earlier: Clause) -> Clause:
    first = next((word for word in clause if word.stem not in _ADVERBS), clause[0])
    if first.stem in ("it", "its"):
        # In "Acme's Bolt moves as it plans an IPO", it is Bolt.
        is_owned = len(previous) > 2 and previous[1].stem == "its" and not previous[2].known
        return previous[2:3] if is_owned and previous[2].text.istitle() else words_of(COMPANY)
    is_verb = first.past or first.stem in ("be", "have", "to", *_MODALS) or first.text.endswith("ing")
    if earlier and (is_verb or (first.events and first.text.endswith("s"))):
        return earlier
    return tuple(word for word in clause if not word.neutral)[:1]


def any_among(words: Iterable[Word], *kinds: str) -> bool:
    """Return whether any of the words is in one of these lists of the vocabulary."""
    return any(word.among(kind) for word in words for kind in kinds)


def holds(words: Iterable[Word], word: Word) -> bool:
    """Return whether any of the words supports this one."""
    return any(source.bears(word) for source in words)
