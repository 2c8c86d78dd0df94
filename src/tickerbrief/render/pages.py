"""The report folder's pages. Each ends in a stamp that says what it is, so the folder needs no other record."""

import hashlib
import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date
from itertools import groupby, islice
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

from tickerbrief.domain.document import Document
from tickerbrief.domain.errors import InputError
from tickerbrief.domain.output import Output
from tickerbrief.files import write_atomically
from tickerbrief.render.buttons import Buttons
from tickerbrief.render.permissions import follow_setting, is_owner_only, make_report_folder, set_modes
from tickerbrief.render.templates import Templates, open_templates
from tickerbrief.render.withdrawal import withdraw
from tickerbrief.text.escaping import clip, one_line

_ISSUED = "????-??-??.html"
_STAMP_OPENS, _STAMP_CLOSES = "<!-- tickerbrief ", " -->\n"
_STAMP_BYTES = 8192
_RECENT = 7
_BANNER = re.compile(r'(?<=<main>\n)(<div class="banner">.*?</div>\n)?', re.DOTALL)


@dataclass(frozen=True)
class Site:
    folder: Path
    templates: Templates
    public: bool
    watchlists: Path

    def has_list(self, watchlist: str) -> bool:
        """Return whether the workspace has a file for this list."""
        return any(file.stem == watchlist for file in self.watchlists.glob("*.[yY]*[lL]"))

    def file(self, path: str) -> Path:
        file = self.folder / path
        if not Path(os.path.normpath(file)).is_relative_to(self.folder):
            raise InputError(f"{path!r} is outside the report folder.", "Use a plain name.")
        return file

    def save(self, path: str, text: str) -> Path:
        file = self.file(path)
        make_report_folder(self.folder, public=self.public)
        write_atomically(file, text, owner_only=not self.public and is_owner_only(self.folder))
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
        """Write a page and return its file. One made by these templates from an equal `shows` is left as it is."""
        file = self.file(path)
        if self.public:
            stamp["public"] = "yes"
        if shows is not None:
            stamp["made_from"] = hashlib.blake2b(
                repr((self.templates.state, shows, stamp)).encode(), digest_size=8
            ).hexdigest()
            if read_stamp(file).get("made_from") == stamp["made_from"]:
                return file
        page = self.templates.render_with(
            template, lambda: {"root": "../" * path.count("/"), "here": path, **context()}
        )
        return self.save(path, _stamped(page, stamp))

    def set_banner(self, path: str, template: str, **about: str) -> None:
        """Put a template, given `about`, at the top of a page that is not written again. Its stamp gains `about`."""
        stamp = read_stamp(self.file(path))
        stamp.pop("made_from", None)
        page = self.file(path).read_text(encoding="utf-8", errors="replace").rpartition(_STAMP_OPENS)[0]
        banner = self.templates.render(template, **about)
        self.save(path, _stamped(_BANNER.sub(lambda _: banner, page, count=1), stamp | about))


def _stamped(page: str, stamp: Mapping[str, str]) -> str:
    fields = urlencode({name: clip(one_line(text), 200) for name, text in stamp.items()})
    return page + _STAMP_OPENS + fields + _STAMP_CLOSES


def open_site(output: Output) -> Site:
    """Return the report folder. If it is public, every page that is not stamped public has been moved out first."""
    site = Site(output.reports, open_templates(output), output.public, output.watchlists)
    if site.public and site.folder.is_dir():
        pages = (page for page in _pages(site) if not page.is_relative_to(output.private))
        stamps = {page: stamp for page in pages if (stamp := read_stamp(page))}
        if not all(stamp.get("public") for stamp in stamps.values()):
            private = open_private_site(output)
            withdraw(site.folder, stamps, private.folder)
            write_index(private)
            write_index(site)
    follow_setting(site.folder, public=site.public)
    return site


def open_private_site(output: Output) -> Site:
    """Return the owner-only site that holds what a public report folder may not."""
    site = Site(output.private, open_templates(output), public=False, watchlists=output.watchlists)
    make_report_folder(site.folder, public=False)
    if not is_owner_only(site.folder):
        set_modes(site.folder, public=False)
    return site


def read_stamp(page: Path) -> dict[str, str]:
    """Return a page's stamp, which is empty if the page is missing or is not ours."""
    if not page.is_file():
        return {}
    with page.open("rb") as file:
        file.seek(max(0, page.stat().st_size - _STAMP_BYTES))
        _, found, fields = file.read().decode(errors="replace").rpartition(_STAMP_OPENS)
    return dict(parse_qsl(fields.partition(" ")[0])) if found else {}


def write_page(
    output: Output,
    path: str,
    template: str,
    *,
    public: bool = False,
    stamp: Mapping[str, str] | None = None,
    **context: object,
) -> Path:
    """Write another feature's page at `path` in the report folder, list it in the index, and return its file.

    Only a `public` page, one that shows nothing but declared fields, goes in a public folder. The rest go to
    data/private/. `context` needs a `title`, and `read_stamp` gives `stamp` back.
    """
    site = open_site(output)
    if site.public and not public:
        site = open_private_site(output)
    about = {"kind": "feature", "title": str(context["title"]), "public": "yes" if public else "", **(stamp or {})}
    page = site.write(path, template, lambda: context, **about)
    write_index(site)
    return page


def write_kept_page(output: Output, latest: str, name: str, document: Document, *, title: str, public: bool) -> Path:
    """Write a result's own page, which no later result replaces, and return it. `latest` gets a copy.

    The page's path is that of `latest` with `name` added. The index lists it, and not the copy.
    """
    for page in find_pages(output, latest):
        if not read_stamp(page).get("copy"):  # the only page of an earlier result
            page.rename(page.with_stem(f"{page.stem}-{page.stat().st_mtime_ns:x}"))
    write_document(output, latest, document, title=title, public=public, stamp={"copy": "yes"})
    return write_document(output, kept_path(latest, name), document, title=title, public=public)


def kept_path(latest: str, name: str) -> str:
    return f"{latest.removesuffix('.html')}-{name}.html"


def write_document(
    output: Output, path: str, document: Document, *, title: str, public: bool, stamp: Mapping[str, str] | None = None
) -> Path:
    """Write a document as `write_page` does any page. `title` is what the index lists it as."""
    context = {"title": title, "document": document, "figures": Buttons(document.source)}
    return write_page(output, path, "site/document.html", public=public, stamp=stamp, **context)


def find_pages(output: Output, path: str) -> list[Path]:
    """Return the copies of one of our pages, in the report folder and in data/private/."""
    return [folder / path for folder in (output.reports, output.private) if read_stamp(folder / path)]


def remove_page(output: Output, path: str, *, keep: Path | None = None) -> None:
    """Remove each copy of a page but `keep`, and its line in the index."""
    for page in find_pages(output, path):
        if page != keep:
            page.unlink()
            opened = open_private_site if page == output.private / path else open_site
            write_index(opened(output))


def write_index(site: Site) -> None:
    lists, deleted, pages = [], [], list(site.folder.glob("*.html"))
    for folder in _folders(site):
        if recent := archive(site, folder.name, _RECENT):
            if site.has_list(folder.name) or recent[0].get("outside"):
                lists.append((folder.name, recent))
            else:
                deleted.append((folder.name, recent[0]["name"]))
            # A list may be named like a feature, and so share its folder.
            pages += [page for page in folder.glob("*.html") if not page.match(_ISSUED)]
        else:
            pages += folder.rglob("*.html")
    listings = (_listing(site, page) for page in sorted(pages))
    features = [listing for listing in listings if listing.get("kind") == "feature" and not listing.get("copy")]
    groups = [(name, list(pages)) for name, pages in groupby(features, lambda page: _section(page["path"]))]
    references = [name for name in ("scoreboard", "glossary") if (site.folder / f"{name}.html").exists()]
    context = {"title": "Your digests", "lists": lists, "deleted": deleted, "groups": groups, "references": references}
    site.write("index.html", "site/index.html", lambda: context, shows=context)


def archive(site: Site, watchlist: str, most: int | None = None) -> list[dict[str, str]]:
    """Return the stamps of a list's issued digests, newest first. A preview is not one."""
    listings = (_listing(site, page) for page in sorted((site.folder / watchlist).glob(_ISSUED), reverse=True))
    return list(islice((listing for listing in listings if listing.get("kind") == "digest"), most))


def latest_session(site: Site, watchlist: str) -> date | None:
    """Return the latest session that has a page, be it a digest or a preview."""
    pages = sorted((site.folder / watchlist).glob(_ISSUED), reverse=True)
    return next((date.fromisoformat(page.stem) for page in pages if read_stamp(page)), None)


def _pages(site: Site) -> list[Path]:
    return [*site.folder.glob("*.html"), *(page for folder in _folders(site) for page in folder.rglob("*.html"))]


def _folders(site: Site) -> list[Path]:
    """Return the subfolders, except those that are a site of their own, as the demo's is."""
    return sorted(path for path in site.folder.iterdir() if path.is_dir() and not (path / "glossary.html").exists())


def _listing(site: Site, page: Path) -> dict[str, str]:
    return read_stamp(page) | {"path": page.relative_to(site.folder).as_posix()}


def _section(path: str) -> str:
    return path.partition("/")[0].removesuffix(".html")
