"""The glossary: every "## Term" of the Markdown files in knowledge/."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from tickerbrief.domain.errors import InputError

_HEADING = re.compile(r"^(#{1,2})[ \t]+(.+?)[ \t#]*$", re.MULTILINE)
_COMMENT = re.compile(r"<!--(.*?)-->", re.DOTALL)
_LONG_FORM = re.compile(r"(.+?) \((.+)\)")


@dataclass(frozen=True, slots=True)
class GlossaryEntry:
    """One term and its explanation."""

    term: str  # the whole heading: "RSI (relative strength index)"
    text: str  # plain, on one line; the first sentence stands alone
    slug: str
    hints: str = ""  # the entry's HTML comments: searched, never shown

    @property
    def names(self) -> tuple[str, ...]:
        """The short term, then the other forms that the heading gives."""
        return _names(self.term)


@dataclass(frozen=True)
class Glossary:
    """Entries in order of term."""

    entries: tuple[GlossaryEntry, ...]

    def get(self, term: str) -> GlossaryEntry | None:
        """Return the entry with this name, in any letter case, or None."""
        return self._by_name.get(term.strip().casefold())

    @cached_property
    def _by_name(self) -> dict[str, GlossaryEntry]:
        others = {name.casefold(): entry for entry in self.entries for name in (entry.term, *entry.names)}
        return others | {entry.names[0].casefold(): entry for entry in self.entries}


def load_glossary(folders: Iterable[Path]) -> Glossary:
    """Return the entries of each glossary.md. Where two define a term, the first folder's stands."""
    return _gather(path for folder in folders if (path := folder / "glossary.md").is_file())


def load_knowledge(folders: list[Path]) -> Glossary:
    """Return the glossary, and the sections of every other Markdown file beside or below it."""
    files = (
        path
        for folder in folders
        for path in sorted(folder.rglob("*"), key=lambda path: (path.name != "glossary.md", path))
        if path.suffix.lower() in (".md", ".markdown") and path.is_file() and not path.name.startswith(".")
    )
    return _gather(files)


def _gather(files: Iterable[Path]) -> Glossary:
    found: dict[str, GlossaryEntry] = {}
    for path in files:
        for entry in _read(path):
            # Two notes may each have a "Risks" section, and both are kept.
            found.setdefault(entry.slug if path.name == "glossary.md" else f"{entry.slug} {entry.text}", entry)
    return Glossary(tuple(sorted(found.values(), key=lambda entry: entry.term.casefold())))


def _read(path: Path) -> Iterator[GlossaryEntry]:
    try:
        opening, *parts = _HEADING.split(path.read_text(encoding="utf-8-sig"))
    except UnicodeError:
        raise InputError("This is not UTF-8 text.", "Save it as UTF-8.", file=path) from None
    sections = [("#", path.stem.replace("-", " ").replace("_", " ").capitalize(), opening)]
    for level, term, body in [*sections, *zip(parts[::3], parts[1::3], parts[2::3], strict=True)]:
        text = " ".join(_COMMENT.sub("", body).split())
        if text and (level == "##" or path.name != "glossary.md"):
            slug = re.sub(r"\W+", "-", _names(term)[0].casefold()).strip("-")
            yield GlossaryEntry(term, text, slug, " ".join(" ".join(_COMMENT.findall(body)).split()))


def _names(term: str) -> tuple[str, ...]:
    both = _LONG_FORM.fullmatch(term)
    return (both[1], *both[2].split(", ")) if both else (term,)
