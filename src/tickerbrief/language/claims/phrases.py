"""Finding known phrases. In a phrase, `(a|b|)` is a choice, and hyphens count as spaces."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Generic, TypeVar

T = TypeVar("T")

# A word, a number or a mark. A hyphen inside a word, as in 50-day, is none of them.
ATOM = re.compile(r"[^\W\d_]+|\d+(?:[.,]\d+)*|'s\b|(?<!\w)-|-(?!\w)|[^\s\-_]")

_CHOICE = re.compile(r"\(([^()]*)\)")


def spellings(phrase: str) -> Iterator[str]:
    if choice := _CHOICE.search(phrase):
        for option in choice[1].split("|"):
            yield from spellings(phrase[: choice.start()] + option + phrase[choice.end() :])
    else:
        yield phrase


class PhraseBook(Generic[T]):
    """Of two meanings for one phrase, the first stands."""

    def __init__(self, entries: Iterable[tuple[str, T]]) -> None:
        self._meanings: dict[tuple[str, ...], T] = {}
        for phrase, meaning in entries:
            for spelling in dict.fromkeys(spellings(phrase.lower())):
                self._meanings.setdefault(tuple(ATOM.findall(spelling)), meaning)
        self._beginnings = {key[:length] for key in self._meanings for length in range(1, len(key) + 1)}

    def find(self, atoms: Sequence[str], start: int) -> Iterator[tuple[int, T]]:
        """Each phrase at `start`: how many atoms it has, and its meaning."""
        for end in range(start + 1, len(atoms) + 1):
            if (key := tuple(atoms[start:end])) not in self._beginnings:
                return
            if key in self._meanings:
                yield end - start, self._meanings[key]
