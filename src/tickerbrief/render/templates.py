"""The Jinja templates: the shipped ones, under a workspace's own. Every value is escaped for its file's kind."""

import traceback
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from tickerbrief.domain import figures
from tickerbrief.domain.errors import InputError
from tickerbrief.domain.output import Output
from tickerbrief.files import file_name, make_private_folder
from tickerbrief.text import escaping
from tickerbrief.version import __version__


def direction(change: float | None) -> str:
    """The style that goes with a change's sign."""
    return "flat" if not change else "up" if change > 0 else "down"


_FILTERS: dict[str, Callable[..., Any]] = {
    "number": figures.number,
    "percent": figures.percent,
    "compact": figures.compact,
    "price": figures.price,
    "money": figures.money,
    "day": figures.day,
    "counted": figures.count,
    "listed": figures.listed,
    "clip": escaping.clip,
    "one_line": escaping.one_line,
    "web_url": escaping.web_url,
    "file_name": file_name,
    "direction": direction,
}


@dataclass(frozen=True)
class Templates:
    folders: tuple[Path, ...]  # the shipped one is last
    state: str  # changes whenever any template does
    cache: Path

    def render(self, name: str, /, **context: object) -> str:
        environment = _environment(self.folders, self.state, Path(name).suffix)
        environment.bytecode_cache = jinja2.FileSystemBytecodeCache(str(self.cache), f"{__version__}-%s")
        try:
            return environment.get_template(name).render(context)
        except Exception as error:  # a template can raise whatever its expressions do
            if len(self.folders) == 1 or (isinstance(error, OSError) and not isinstance(error, jinja2.TemplateError)):
                raise
            raise self._blame(error) from error

    def _blame(self, error: Exception) -> InputError:
        own = self.folders[0]
        frames = traceback.extract_tb(error.__traceback__)
        places = [(frame.filename, frame.lineno) for frame in frames if Path(frame.filename).is_relative_to(own)]
        file, line = places[-1] if places else (str(own), None)
        cause = "it is not saved as UTF-8" if isinstance(error, UnicodeError) else str(error).rstrip(".")
        hint = "Mend it, or delete it to use the shipped one."
        return InputError(f"A template cannot be used: {cause}.", hint, file=file, line=line)


def open_templates(output: Output) -> Templates:
    folders = tuple(folder for folder in dict.fromkeys(output.templates) if folder.is_dir())
    files = sorted(path for folder in folders for path in folder.rglob("*") if path.is_file())
    state = repr([__version__, *((str(path), path.stat().st_mtime_ns) for path in files)])
    cache = output.template_cache
    make_private_folder(cache)
    return Templates(folders, state, cache)


@lru_cache(maxsize=8)
def _environment(folders: tuple[Path, ...], state: str, suffix: str) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(folders, encoding="utf-8-sig"),
        undefined=jinja2.StrictUndefined,
        autoescape=suffix != ".txt",
        finalize={".md": _as_markdown, ".txt": _as_line}.get(suffix),
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,  # another `state` is another environment
    )
    environment.filters.update(_FILTERS)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    return environment


def _as_markdown(value: object) -> Markup:
    return value if isinstance(value, Markup) else Markup(escaping.markdown(str(value)))


def _as_line(value: object) -> str:
    return escaping.one_line(str(value))
