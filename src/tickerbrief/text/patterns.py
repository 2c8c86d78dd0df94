r"""The one notation for rules about English: regular expressions that match whole words.

Each line is one alternative, and a line that ends in `\` continues on the next. Brackets only group. `_` is a space or
a hyphen, and ` ~3 ` is a gap of up to three words within a clause. A match cannot start inside or at the end of a word,
so leading punctuation is written as a look-behind.

A phrase is a pattern of nothing but words and choices, such as `(net|profit|) margin`, so its spellings can be listed.
`PhraseBook` looks up thousands of them at once, and takes any space or hyphen between their words.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Generic, TypeVar

T = TypeVar("T")

# A word, a number or a mark. A hyphen inside a word, as in 50-day, is none of them.
ATOM = re.compile(r"[^\W\d_]+|\d+(?:[.,]\d+)*|'s\b|(?<!\w)-|-(?!\w)|[^\s\-_]")

_CHOICE = re.compile(r"\(([^()]*)\)")


def pattern(lines: str) -> re.Pattern[str]:
    """Return the compiled pattern that matches any of these lines, in any letter case."""
    return re.compile(_expanded(lines), re.IGNORECASE)


def lower_pattern(lines: str) -> re.Pattern[str]:
    """Return the same for text that is already in lower case, where it is faster."""
    return re.compile(_expanded(lines))


def _expanded(lines: str) -> str:
    text = "|".join(line.strip() for line in re.sub(r"\\\n *", "", lines).strip().splitlines())
    text = re.sub(r"(?<!\\)\((?!\?)", "(?:", text).replace("_", "[ -]")
    text = re.sub(r" ~(\d) ", r"(?:'s)?,?(?: [^ ;:]+){0,\1}? ", text)
    return rf"(?<!\w)(?:{text})(?:(?!\w)|(?<!\w))"


def any_of(texts: Iterable[str]) -> str:
    """Return a group that matches any of these texts literally, the longest first."""
    escaped = (re.escape(text).replace("_", r"\x5f") for text in sorted(texts, key=lambda text: (-len(text), text)))
    return f"(?:{'|'.join(escaped) or '(?!)'})"


def spellings(phrase: str) -> Iterator[str]:
    """Yield the phrase once for each way of making its choices."""
    if choice := _CHOICE.search(phrase):
        for option in choice[1].split("|"):
            yield from spellings(phrase[: choice.start()] + option + phrase[choice.end() :])
    else:
        yield phrase


class PhraseBook(Generic[T]):
    """Phrases with their meanings. Of two meanings for one phrase, the first stands."""

    def __init__(self, entries: Iterable[tuple[str, T]]) -> None:
        self._meanings: dict[tuple[str, ...], T] = {}
        for phrase, meaning in entries:
            for spelling in dict.fromkeys(spellings(phrase.lower())):
                self._meanings.setdefault(tuple(ATOM.findall(spelling)), meaning)
        self._beginnings = {key[:length] for key in self._meanings for length in range(1, len(key) + 1)}

    def find(self, atoms: Sequence[str], start: int) -> Iterator[tuple[int, T]]:
        """Yield the number of atoms and the meaning of each phrase that begins at `start`."""
        for end in range(start + 1, len(atoms) + 1):
            if (key := tuple(atoms[start:end])) not in self._beginnings:
                return
            if key in self._meanings:
                yield end - start, self._meanings[key]
