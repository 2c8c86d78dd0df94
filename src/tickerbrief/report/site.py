"""Publishes a digest: its files, and the pages of the report folder that it changes."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

from tickerbrief.domain.digest import Audit, Digest, TickerReport, TimelineEvent
from tickerbrief.domain.errors import InputError
from tickerbrief.domain.market import Snapshot
from tickerbrief.domain.scoreboard import HORIZON, MIN_SESSIONS, MIN_STANCES, Scoreboard
from tickerbrief.language.glossary import Glossary
from tickerbrief.report.files import write_atomically
from tickerbrief.report.formats import as_csv, as_json, digest_context, for_folder, glossary_of, page_context
from tickerbrief.report.layout import STANCE_SOURCES, Layout
from tickerbrief.report.pages import Site, archive, open_site, own_pages, read_stamp, write_index
from tickerbrief.report.privacy import for_the_public
from tickerbrief.report.provenance import Workings, moment
from tickerbrief.report.ticker_pages import address, shown_on_page, ticker_context, with_pages
from tickerbrief.store.codec import decode
from tickerbrief.workspace.home import Workspace

Timeline = Callable[[Sequence[str]], Mapping[str, Sequence[TimelineEvent]]]


def publish(
    workspace: Workspace,
    digest: Digest,
    *,
    snapshots: Mapping[str, Snapshot],
    audit: Audit,
    timeline: Timeline,
    scoreboard: Scoreboard,
    preview: bool,
    beside_issued: bool = False,
) -> Path:
    """Gives the digest's page. A preview that stands beside an issued digest changes no other page."""
    site, glossary, public = open_site(workspace), glossary_of(workspace), workspace.settings.report.public
    _write_references(site, glossary, scoreboard)
    if public:
        _make_public(site, glossary)
    digest = for_folder(workspace, digest)
    edition = _Edition(site, digest, glossary, Workings(snapshots, digest.benchmark), public, preview)
    stem = "preview" if beside_issued else str(digest.session)

    # Pages are written before those that link to them, so a scan that is cut off leaves no dead link.
    tickers = with_pages(digest, edition.workings)
    if not beside_issued:
        edition.write_tickers(tickers, timeline)
    pages = edition.pages([ticker.symbol for ticker in tickers])
    if not beside_issued:
        edition.write_table(pages)
    edition.write_run(stem, audit)
    page = edition.write_digest(stem, pages)
    edition.write_archive()
    write_index(site)
    return page


@dataclass(frozen=True)
class _Edition:
    """One digest's pages, all in its list's folder."""

    site: Site
    digest: Digest
    glossary: Glossary
    workings: Workings
    public: bool
    preview: bool = False

    @property
    def folder(self) -> Path:
        return self.site.folder / self.digest.watchlist

    @cached_property
    def csv(self) -> str:
        return as_csv(self.digest)

    def pages(self, symbols: Sequence[str]) -> dict[str, str]:
        return {symbol: address(symbol) for symbol in symbols if (self.folder / address(symbol)).exists()}

    def write_digest(self, stem: str, pages: dict[str, str]) -> Path:
        digest = self.digest
        markdown = self.site.templates.render("digest.md", **digest_context(digest, self.glossary))
        for suffix, text in {"json": as_json(digest) + "\n", "md": markdown, "csv": self.csv}.items():
            write_atomically(self.site.file(f"{digest.watchlist}/{stem}.{suffix}"), text)
        about = {"title": digest.subject, "name": digest.name, "day": Layout(digest).dateline, "trust": digest.trust}
        extras = {"stem": stem, "preview": self.preview}
        return self._write(f"{stem}.html", "digest", pages, lambda: extras, None, kind="digest", **about)

    def write_table(self, pages: dict[str, str]) -> None:
        digest = self.digest
        reasons = [ticker.reason for ticker in digest.tickers]
        shows = digest.name, digest.session, digest.edition, digest.trust, pages, reasons, self.csv
        self._write("table.html", "table", pages, lambda: {"title": f"{digest.name}: every ticker"}, shows)

    def write_tickers(self, tickers: Sequence[TickerReport], timeline: Timeline) -> None:
        history = timeline([ticker.symbol for ticker in tickers])
        for ticker in tickers:
            events = [event for event in history.get(ticker.symbol, ()) if not (event.private and self.public)]
            snapshot = self.workings.snapshots.get(ticker.symbol)
            shows = self.digest.name, self.digest.session, shown_on_page(ticker, snapshot, events)
            context = partial(ticker_context, ticker, self.digest, self.workings, events)
            self._write(address(ticker.symbol), "ticker", {}, context, shows, kind="ticker")

    def write_run(self, stem: str, audit: Audit) -> None:
        listed = {ticker.symbol for ticker in self.digest.tickers}
        dropped = [headline for headline in audit.dropped if headline.symbol in listed]
        context = {
            "title": f"{self.digest.name}: run {self.digest.run}",
            "stem": stem,
            "dropped": dropped,
            "reasons": Counter(headline.reason for headline in dropped),
            "rejected": bool(audit.rejected),
            "moment": moment,
        }
        self._write(f"runs/{stem}.html", "run", {}, lambda: context, None, kind="run")

    def write_archive(self) -> None:
        context = {"title": f"{self.digest.name}: archive", "digests": archive(self.site, self.digest.watchlist)}
        self._write("index.html", "archive", {}, lambda: context, (context, self.digest.session))

    def _write(
        self,
        path: str,
        template: str,
        pages: dict[str, str],
        extras: Callable[[], Mapping[str, object]],
        shows: object,
        **stamp: str,
    ) -> Path:
        return self.site.write(
            f"{self.digest.watchlist}/{path}",
            f"site/{template}.html",
            lambda: {**page_context(self.digest, self.glossary, self.workings, pages), **extras()},
            shows=shows,
            private="" if self.public else "yes",
            **stamp,
        )


def _write_references(site: Site, glossary: Glossary, scoreboard: Scoreboard) -> None:
    terms = {"title": "Glossary", "entries": glossary.entries}
    site.write("glossary.html", "site/glossary.html", lambda: terms, shows=terms)
    record = {"title": "Scoreboard", "scoreboard": scoreboard, "sources": STANCE_SOURCES}
    record |= {"horizon": HORIZON, "min_stances": MIN_STANCES, "min_sessions": MIN_SESSIONS}
    site.write("scoreboard.html", "site/scoreboard.html", lambda: record, shows=record)


def _make_public(site: Site, glossary: Glossary) -> None:
    """What was written while the folder was private is written again, or removed."""
    stamps = {page: read_stamp(page) for page in sorted(own_pages(site))}
    kinds = {page: stamp.get("kind") for page, stamp in stamps.items() if stamp.get("private")}
    for page in (page for page, kind in kinds.items() if kind in ("ticker", "feature")):
        page.unlink()
    latest = {}
    for page in (page for page, kind in kinds.items() if kind == "digest"):
        try:
            digest = decode(Digest, page.with_suffix(".json").read_bytes())
        except (FileNotFoundError, ValueError):
            mend = f"Move {page.stem}.* out of the report folder."
            raise InputError("This digest cannot be made public without its JSON.", mend, file=page) from None
        edition = _Edition(site, for_the_public(digest), glossary, Workings({}), public=True)
        if edition.digest.gaps != digest.gaps:
            edition.write_run(page.stem, Audit())
        edition.write_digest(page.stem, {})
        latest[digest.watchlist] = edition
    for edition in latest.values():
        edition.write_table({})
