"""The templates that a reader has copied into a workspace. One that fails gives way to the shipped one.

A failure is recorded until any of the copies changes, so that a digest's foot can name one that a push or a prompt met.
"""

import json
import logging
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import jinja2
from jinja2.loaders import split_template_path

from tickerbrief.files import write_atomically
from tickerbrief.version import __version__

log = logging.getLogger(__name__)

# Fixed words, since an error's own can quote a private value and a foot can be public.
_CAUSES = {
    UnicodeError: "is not saved as UTF-8",
    jinja2.TemplateSyntaxError: "has a syntax error",
    jinja2.TemplateNotFound: "needs a template that does not exist",
    jinja2.UndefinedError: "uses or lacks a name that this version has changed",
    Exception: "failed",
}

Attempt = Callable[[frozenset[Path]], str]  # renders without these files


@dataclass(frozen=True)
class OwnTemplates:
    folder: Path  # it may not exist, and in a clone it is the shipped one
    shipped: Path
    cache: Path

    @cached_property
    def files(self) -> list[Path]:
        return [] if self.folder == self.shipped else sorted(path for path in self.folder.rglob("*") if path.is_file())

    @cached_property
    def state(self) -> str:
        """Return a text that changes whenever a copy, its permissions or the program's version does."""
        stats = ((path, path.stat()) for path in self.files)
        return repr([__version__, *((str(path), stat.st_mtime_ns, stat.st_size, stat.st_mode) for path, stat in stats)])

    def faults(self) -> dict[str, str]:
        """Return a sentence for the reader on each copy that is not used, by its path in the folder."""
        with suppress(OSError, ValueError, KeyError):
            return dict(json.loads((self.cache / "faults.json").read_bytes())[self.state])
        return {}

    def render(self, attempt: Attempt) -> str:
        """Return what `attempt` renders once each copy that fails is left out. Raises if the shipped ones fail too."""
        faults = self.faults()
        while True:
            skipped = frozenset(self.folder / name for name in faults)
            try:
                return attempt(skipped)
            except Exception as error:  # a template can raise whatever its expressions do
                if skipped.issuperset(self.files):
                    raise
                attempt(frozenset(self.files))  # if this raises, no copy is to blame
                name, notice = self._blame(error, attempt, skipped)
                log.warning("%s The error was: %s", notice, error)
                faults[name] = notice
                write_atomically(self.cache / "faults.json", json.dumps({self.state: faults}), owner_only=True)

    def _blame(self, error: Exception, attempt: Attempt, skipped: frozenset[Path]) -> tuple[str, str]:
        """Return the copy without which the error goes away, and the sentence on it.

        It need not be in the traceback: a shipped page can call a macro that an old copy lacks.
        """
        lines = dict(self._places(error))

        def is_cause(file: Path) -> bool:
            try:
                attempt(skipped | {file})
            except Exception as other:
                return (repr(other), self._places(other)[-1:]) != (repr(error), self._places(error)[-1:])
            return True

        suspects = [file for file in (*reversed(lines), *self.files) if file in self.files and file not in skipped]
        file = next(filter(is_cause, suspects), suspects[0])
        name, line = file.relative_to(self.folder).as_posix(), f", line {lines[file]}," if file in lines else ""
        origin = error.__cause__ if isinstance(error.__cause__, UnicodeError) else error
        cause = next(words for kind, words in _CAUSES.items() if isinstance(origin, kind))
        return name, f"Your templates/{name}{line} {cause}, so the shipped template is used. Fix or delete your copy."

    def _places(self, error: Exception) -> list[tuple[Path, int | None]]:
        """Return the lines of templates that led to an error, innermost last."""
        places = [(Path(frame.filename), frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
        if isinstance(error, jinja2.TemplateSyntaxError) and error.filename:
            places.append((Path(error.filename), error.lineno))
        return [place for place in places if {self.folder, self.shipped} & set(place[0].parents)]


def template_loader(folders: Sequence[Path], skipped: frozenset[Path]) -> jinja2.BaseLoader:
    """Return a loader that reads a name from the first folder that has it, other than the `skipped` files."""

    def load(name: str) -> tuple[str, str, None] | None:
        paths = (folder.joinpath(*split_template_path(name)) for folder in folders)
        if not (path := next((path for path in paths if path.is_file() and path not in skipped), None)):
            return None
        try:
            return path.read_text(encoding="utf-8-sig"), str(path), None
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            raise jinja2.TemplateSyntaxError(str(error), line, name, str(path)) from error

    return jinja2.FunctionLoader(load)
