"""A word in its clause: what it is said of, who does it, and what governs it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, dropwhile, takewhile

from tickerbrief.language.guard.words import Clause, Word, clauses_of


@dataclass(frozen=True, slots=True)
class Place:
    whole: Clause  # the sentence or headline
    clause: Clause
    index: int
    asked: bool  # its clause ends in a question mark

    @property
    def word(self) -> Word:
        return self.clause[self.index]

    def beside(self, step: int) -> str:
        """The stem of a neighbour, or nothing past the clause's end."""
        return self.clause[self.index + step].stem if 0 <= self.index + step < len(self.clause) else ""

    @property
    def before(self) -> list[Word]:
        """The words that carry meaning, nearest first."""
        return [word for word in reversed(self.clause[: self.index]) if not word.neutral]

    @property
    def after(self) -> list[Word]:
        return [word for word in self.clause[self.index + 1 :] if not word.neutral]

    @property
    def matter(self) -> list[Word]:
        """What it is said of: the run of words that follows, as in "cut its yearly dividend", or else precedes."""
        following = dropwhile(lambda word: word.neutral or word.is_company, self.clause[self.index + 1 :])
        run = list(takewhile(lambda word: not word.neutral, following))
        return [word for word in run or self.before[:3] if not word.is_company]

    @property
    def parties(self) -> tuple[list[Word], list[Word]]:
        """Who does it, and to whom."""
        passive = self.word.past and (self.beside(-1) in ("be", "being") or self.beside(1) in ("over", "for", "at", ""))
        return (self.after, self.before) if passive or self.beside(1) in ("by", "from") else (self.before, self.after)

    @property
    def denied(self) -> bool:
        """As in "denies a merger", or "the merger is called off"."""
        return any_among([*self.clause[: self.index], *self.after[:1]], "negations")

    @property
    def doubted(self) -> bool:
        return (self.asked and not self.word.past) or any_among(self.clause[: self.index], "doubts")

    @property
    def planned(self) -> bool:
        """As in "Acme to build", but not "Acme hires Bolt to build"."""
        return self.beside(-1) in ("to", "wil") and not any(it.events and it.text.endswith("s") for it in self.before)


def places_of(text: str) -> Iterator[Place]:
    clauses = clauses_of(text)
    whole = tuple(chain(*clauses))
    for clause in clauses:
        for index in range(len(clause)):
            yield Place(whole, clause, index, text.rstrip().endswith("?") and clause is clauses[-1])


def any_among(words: Iterable[Word], *kinds: str) -> bool:
    return any(word.among(kind) for word in words for kind in kinds)


def holds(words: Iterable[Word], word: Word) -> bool:
    return any(source.bears(word) for source in words)
