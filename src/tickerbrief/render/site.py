"""Publishes a digest: its files, and the pages of the report folder that it changes."""

import json
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

from tickerbrief.domain.digest import Audit, Digest, TickerReport, TimelineEvent
from tickerbrief.domain.document import Explanation
from tickerbrief.domain.market import Snapshot
from tickerbrief.domain.news import KeptHeadline
from tickerbrief.domain.output import Output
from tickerbrief.domain.scoreboard import HORIZON, MIN_SESSIONS, MIN_STANCES, Scoreboard
from tickerbrief.render.archive import told_by_session
from tickerbrief.render.buttons import Buttons
from tickerbrief.render.explanations import moment
from tickerbrief.render.formats import as_csv, as_json, digest_context, for_folder, glossary_of
from tickerbrief.render.layout import STANCE_SOURCES, Layout
from tickerbrief.render.messages import EMAIL_BYTES, email, push
from tickerbrief.render.pages import Site, archive, latest_session, open_site, read_stamp, write_index
from tickerbrief.render.privacy import public_events, public_scoreboard
from tickerbrief.render.provenance import FigureButtons, Workings
from tickerbrief.render.ticker_pages import shown_on_page, ticker_context, ticker_page_path, tickers_with_pages
from tickerbrief.text.glossary import Glossary

Timeline = Callable[[Sequence[str]], Mapping[str, Sequence[TimelineEvent]]]


@dataclass(frozen=True, slots=True)
class Background:
    """What a digest's pages show beside the digest itself."""

    snapshots: Mapping[str, Snapshot]
    audit: Audit
    timeline: Timeline
    scoreboard: Scoreboard


def publish(
    output: Output, digest: Digest, background: Background, *, preview: bool, beside_issued: bool = False
) -> Path:
    """Write a digest's pages, and return its own. For a public folder, pass the scan's public edition.

    A preview that stands beside an issued digest changes no other page. Nor does an earlier session than the latest
    change the table, or a ticker's page that exists.
    """
    site, glossary, scoreboard = open_site(output), glossary_of(output), background.scoreboard
    _write_references(site, glossary, public_scoreboard(scoreboard) if site.public else scoreboard)
    digest = for_folder(output, digest)
    edition = _Edition(site, digest, glossary, Workings(background.snapshots, digest.benchmark), preview)
    # An issued digest's page outlives its run.
    beside_issued |= preview and read_stamp(edition.folder / f"{digest.session}.html").get("kind") == "digest"
    stem = "preview" if beside_issued else str(digest.session)
    latest = max(digest.session, latest_session(site, digest.watchlist) or digest.session)

    def is_due(path: str) -> bool:
        return not beside_issued and (digest.session == latest or not (edition.folder / path).exists())

    # Pages are written before those that link to them, so a scan that is cut off leaves no dead link.
    tickers = tickers_with_pages(digest, edition.workings)
    edition.write_tickers(
        [ticker for ticker in tickers if is_due(ticker_page_path(ticker.symbol))], background.timeline
    )
    pages = edition.pages([ticker.symbol for ticker in tickers])
    if is_due("table.html"):
        edition.write_table(pages)
    if not beside_issued and digest.session == latest:
        edition.mark_frozen(pages)
    edition.write_run(stem, background.audit)
    faults = site.templates.own.faults()
    page = edition.write_digest(stem, pages)
    edition.write_archive()
    write_index(site)
    if site.templates.own.files:
        # The foot names each of the reader's templates that fails, even one that is used after it is written.
        push(output, [digest], EMAIL_BYTES)
        email(output, [digest])
        if site.templates.own.faults() != faults:
            edition.write_digest(stem, pages)
    return page


@dataclass(frozen=True)
class _Edition:
    """One digest's pages, all in its list's folder."""

    site: Site
    digest: Digest
    glossary: Glossary
    workings: Workings
    preview: bool

    @property
    def folder(self) -> Path:
        return self.site.folder / self.digest.watchlist

    @cached_property
    def csv(self) -> str:
        return as_csv(self.digest)

    def _context(self) -> dict[str, object]:
        return digest_context(self.digest, self.glossary, self.site.templates)

    def pages(self, symbols: Sequence[str]) -> dict[str, str]:
        return {
            symbol: ticker_page_path(symbol) for symbol in symbols if (self.folder / ticker_page_path(symbol)).exists()
        }

    def write_digest(self, stem: str, pages: dict[str, str]) -> Path:
        digest = self.digest
        markdown = self.site.templates.render_with("digest.md", self._context)
        for suffix, text in {"json": as_json(digest) + "\n", "md": markdown, "csv": self.csv}.items():
            self.site.save(f"{digest.watchlist}/{stem}.{suffix}", text)
        about = {"title": digest.subject, "name": digest.name, "day": Layout(digest).dateline, "trust": digest.trust}
        if not self.site.has_list(digest.watchlist):
            about["outside"] = "yes"  # scanned by its path, so it is not a deleted list
        issued = [Path(each["path"]).stem for each in archive(self.site, digest.watchlist)]
        around = _neighbours(str(digest.session), issued)
        extras = {"stem": stem, "preview": self.preview, **around}
        kind = "preview" if self.preview else "digest"
        return self._write(f"{stem}.html", "digest", pages, lambda: extras, None, kind=kind, **about, **around)

    def write_table(self, pages: dict[str, str]) -> None:
        digest = self.digest
        reasons = [ticker.reason for ticker in digest.tickers]
        shows = digest.name, digest.session, digest.edition, digest.trust, pages, reasons, self.csv
        self._write("table.html", "table", pages, lambda: {"title": f"{digest.name}: every ticker"}, shows)

    def write_tickers(self, tickers: Sequence[TickerReport], timeline: Timeline) -> None:
        history = timeline([ticker.symbol for ticker in tickers])
        for ticker in tickers:
            events = (public_events if self.site.public else list)(history.get(ticker.symbol, ()))
            snapshot = self.workings.snapshots.get(ticker.symbol)
            shows = self.digest.name, self.digest.session, shown_on_page(ticker, snapshot, events)
            context = partial(ticker_context, ticker, self.digest, self.workings, events)
            self._write(ticker_page_path(ticker.symbol), "ticker", {}, context, shows, kind="ticker")

    def mark_frozen(self, pages: dict[str, str]) -> None:
        """Say so on each ticker's page that this scan did not bring up to date."""
        current = {self.folder / path for path in pages.values()}
        for page in set(self.folder.glob("tickers/*.html")) - current:
            if (stamp := read_stamp(page)) and not stamp.get("frozen"):
                self.site.set_banner(page.relative_to(self.site.folder).as_posix(), "site/frozen.html", frozen="yes")

    def write_run(self, stem: str, audit: Audit) -> None:
        headlines = [*audit.kept, *(KeptHeadline(each.symbol, each.title, each.reason) for each in audit.dropped)]
        context = {
            "title": f"{self.digest.name}: run {self.digest.run}",
            "stem": stem,
            "headlines": headlines,
            "fates": Counter("told before" if each.fate.startswith("told") else each.fate for each in headlines),
            "rejected": bool(audit.rejected),
            "moment": moment,
        }
        self._write(f"runs/{stem}.html", "run", {}, lambda: context, None, kind="run")

    def write_archive(self) -> None:
        """Write the archive, and the links that lead from one digest to another and to the latest."""
        digest = self.digest
        issued = {Path(each["path"]).stem: each for each in archive(self.site, digest.watchlist)}
        for session, stamp in issued.items():
            around = _neighbours(session, list(issued))
            if any(stamp.get(side, "") != day for side, day in around.items()):
                self.site.set_banner(stamp["path"], "site/pager.html", **around)
        latest = {"session": max(issued, default="") or str(latest_session(self.site, digest.watchlist))}
        self.site.write(f"{digest.watchlist}/latest.html", "site/latest.html", lambda: latest, shows=latest)
        told = told_by_session(self.folder / "index.html", issued, None if self.preview else digest)
        listed = {session: (stamp["day"], stamp["title"]) for session, stamp in issued.items()}
        context = {"title": f"{digest.name}: archive", "digests": listed, "told": told}
        self._write("index.html", "archive", {}, lambda: context, json.dumps(context))

    def _write(
        self,
        path: str,
        template: str,
        pages: dict[str, str],
        extras: Callable[[], Mapping[str, object]],
        shows: object,
        **stamp: str,
    ) -> Path:
        """Write a page of the list's folder. `pages` maps a symbol to its page's address from there."""

        def context() -> dict[str, object]:
            shared = {
                "title": self.digest.subject,
                "figures": FigureButtons(self.workings),
                "spark": self.workings.sparkline,
            }
            return {**self._context(), **shared, "pages": pages, **extras()}

        return self.site.write(
            f"{self.digest.watchlist}/{path}", f"site/{template}.html", context, shows=shows, **stamp
        )


def _neighbours(session: str, issued: Sequence[str]) -> dict[str, str]:
    """Return the sessions of the digests before and after, each empty if there is none."""
    return {
        "earlier": max((day for day in issued if day < session), default=""),
        "later": min((day for day in issued if day > session), default=""),
    }


def _write_references(site: Site, glossary: Glossary, scoreboard: Scoreboard) -> None:
    terms = {"title": "Glossary", "entries": glossary.entries}
    site.write("glossary.html", "site/glossary.html", lambda: terms, shows=terms)
    record = {"title": "Scoreboard", "scoreboard": scoreboard, "sources": STANCE_SOURCES}
    record |= {"horizon": HORIZON, "min_stances": MIN_STANCES, "min_sessions": MIN_SESSIONS}
    tools = {
        "figures": Buttons("the stances that your scans issued, and the closes that followed"),
        "Explanation": Explanation,
    }
    site.write("scoreboard.html", "site/scoreboard.html", lambda: record | tools, shows=record)
