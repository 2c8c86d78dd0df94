"""The report folder's pages. Each ends in a stamp that says what it is, so the folder needs no other record."""

import hashlib
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

from tickerbrief.domain.errors import InputError
from tickerbrief.report.escaping import clip, one_line
from tickerbrief.report.files import write_atomically
from tickerbrief.report.templates import Templates, open_templates
from tickerbrief.workspace.home import Workspace

_ISSUED = "????-??-??.html"
_STAMP_OPENS, _STAMP_CLOSES = "<!-- tickerbrief ", " -->\n"
_STAMP_BYTES = 8192
_RECENT = 7


@dataclass(frozen=True)
class Site:
    folder: Path
    templates: Templates

    def file(self, path: str) -> Path:
        file = self.folder / path
        if not Path(os.path.normpath(file)).is_relative_to(self.folder):
            raise InputError(f"{path!r} is outside the report folder.", "Use a plain name.")
        return file

    def write(
        self,
        path: str,
        template: str,
        context: Callable[[], Mapping[str, object]],
        *,
        shows: object = None,
        **stamp: str,
    ) -> Path:
        """Writes a page, unless the one that is there was made by these templates from an equal `shows`."""
        file = self.file(path)
        if shows is not None:
            stamp["made_from"] = hashlib.blake2b(
                repr((self.templates.state, shows)).encode(), digest_size=8
            ).hexdigest()
            if read_stamp(file).get("made_from") == stamp["made_from"]:
                return file
        fields = urlencode({name: clip(one_line(text), 200) for name, text in stamp.items()})
        page = self.templates.render(template, **{"root": "../" * path.count("/"), "here": path, **context()})
        write_atomically(file, page + _STAMP_OPENS + fields + _STAMP_CLOSES)
        return file


def open_site(workspace: Workspace) -> Site:
    return Site(workspace.reports, open_templates(workspace))


def read_stamp(page: Path) -> dict[str, str]:
    """Empty for a page that is missing or is not ours."""
    if not page.is_file():
        return {}
    with page.open("rb") as file:
        file.seek(max(0, page.stat().st_size - _STAMP_BYTES))
        _, found, fields = file.read().decode(errors="replace").rpartition(_STAMP_OPENS)
    return dict(parse_qsl(fields.partition(" ")[0])) if found else {}


def write_page(
    workspace: Workspace, path: str, template: str, *, title: str, private: bool = False, **context: object
) -> Path:
    """Writes another feature's page at `path` under reports/, and lists it in the index.

    A `private` page shows holdings or notes: when the folder is public, it goes to data/private/ instead.
    """
    site, values = open_site(workspace), {"title": title, **context}
    if private and workspace.settings.report.public:
        aside = Site(workspace.data / "private", site.templates)
        return aside.write(path, template, lambda: values | {"root": site.folder.as_uri() + "/"})
    page = site.write(path, template, lambda: values, kind="feature", title=title, private="yes" if private else "")
    write_index(site)
    return page


def write_index(site: Site) -> None:
    lists, pages = [], list(site.folder.glob("*.html"))
    for folder in _folders(site):
        if recent := archive(site, folder.name, _RECENT):
            lists.append((folder.name, recent))
            # A list may be named like a feature, and so share its folder.
            pages += [page for page in folder.glob("*.html") if not page.match(_ISSUED)]
        else:
            pages += folder.rglob("*.html")
    features = [listing for page in sorted(pages) if (listing := _listing(site, page)).get("kind") == "feature"]
    groups = [(name, list(pages)) for name, pages in groupby(features, lambda page: _section(page["path"]))]
    references = [name for name in ("scoreboard", "glossary") if (site.folder / f"{name}.html").exists()]
    context = {"title": "Your digests", "lists": lists, "groups": groups, "references": references}
    site.write("index.html", "site/index.html", lambda: context, shows=context)


def archive(site: Site, watchlist: str, most: int | None = None) -> list[dict[str, str]]:
    """The stamps of a list's digests, newest first."""
    pages = sorted((site.folder / watchlist).glob(_ISSUED), reverse=True)[:most]
    return [listing for page in pages if (listing := _listing(site, page)).get("kind") == "digest"]


def own_pages(site: Site) -> list[Path]:
    return [*site.folder.glob("*.html"), *(page for folder in _folders(site) for page in folder.rglob("*.html"))]


def _folders(site: Site) -> list[Path]:
    """All but those that are a site of their own, as the demo's is."""
    return sorted(path for path in site.folder.iterdir() if path.is_dir() and not (path / "glossary.html").exists())


def _listing(site: Site, page: Path) -> dict[str, str]:
    return read_stamp(page) | {"path": page.relative_to(site.folder).as_posix()}


def _section(path: str) -> str:
    return path.partition("/")[0].removesuffix(".html")
