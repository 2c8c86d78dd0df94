"""The Jinja templates: the shipped ones, under a workspace's own. Every value is escaped for its file's kind."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from tickerbrief.domain import figures
from tickerbrief.domain.output import Output
from tickerbrief.files import file_name, make_private_folder
from tickerbrief.text import escaping
from tickerbrief.text.own_templates import OwnTemplates, template_loader
from tickerbrief.version import __version__


def direction(change: float | None) -> str:
    """Return the CSS class for a change's sign."""
    return "flat" if not change else "up" if change > 0 else "down"


_FILTERS: dict[str, Callable[..., Any]] = {
    "number": figures.number,
    "percent": figures.percent,
    "compact": figures.compact,
    "price": figures.price,
    "money": figures.money,
    "day": figures.day,
    "date": date.fromisoformat,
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
    own: OwnTemplates
    state: str  # changes whenever any template does

    def render(self, name: str, /, **context: object) -> str:
        return self.render_with(name, lambda: context)

    def render_with(
        self, name: str, context: Callable[[], Mapping[str, object]], finish: Callable[[str], str] = str
    ) -> str:
        """Return a template's text after `finish`. If a reader's copy fails, both callables are called again."""
        # Workspaces with no copies share an environment, and so what it has compiled.
        folders = (self.own.folder, self.own.shipped) if self.own.files else (self.own.shipped,)
        suffix = Path(name).suffix

        def attempt(skipped: frozenset[Path]) -> str:
            environment = _environment(folders, skipped, self.state, suffix)
            # What a file compiles to depends on the escaping of the page that includes it.
            environment.bytecode_cache = jinja2.FileSystemBytecodeCache(
                str(self.own.cache), f"{__version__}{suffix}-%s"
            )
            return finish(environment.get_template(name).render(context()))

        return self.own.render(attempt)


def open_templates(output: Output) -> Templates:
    make_private_folder(output.template_cache)
    own = OwnTemplates(*output.templates, output.template_cache)
    shipped = [(str(path), path.stat().st_mtime_ns) for path in sorted(own.shipped.rglob("*")) if path.is_file()]
    return Templates(own, own.state + repr(shipped))


@lru_cache(maxsize=8)
def _environment(folders: tuple[Path, ...], skipped: frozenset[Path], state: str, suffix: str) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=template_loader(folders, skipped),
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
