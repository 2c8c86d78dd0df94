"""Writes a scan's pages, private or public, and rebuilds earlier pages for a folder that has become public."""

import logging
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from tickerbrief.domain.clock import Deadline
from tickerbrief.domain.digest import Audit, Digest, TimelineEvent
from tickerbrief.render.site import publish
from tickerbrief.render.withdrawal import pending, set_pending
from tickerbrief.scanner.public import public_edition
from tickerbrief.scanner.record import ScanRecord
from tickerbrief.stance.scoreboard import scoreboard
from tickerbrief.store.runs import list_runs, load_record, load_result
from tickerbrief.store.timeline import events_of
from tickerbrief.workspace.home import Workspace

log = logging.getLogger(__name__)

_REBUILD_SECONDS = 120  # in one scan, so that a long archive does not hold up the day's digest


def publish_scan(
    workspace: Workspace, record: ScanRecord, digest: Digest, audit: Audit, *, preview: bool, beside_issued: bool
) -> Path:
    """Write a scan's pages, and return the digest's."""
    asked = record.news.keys()
    if workspace.settings.report.public:
        record, digest, audit = public_edition(record, digest)
    # Where the public edition leaves news out, a timeline's stories would show whose news is always read.
    left_out = ("story", "filing") if asked - record.news.keys() else ()

    def timeline(symbols: Sequence[str]) -> dict[str, list[TimelineEvent]]:
        found = events_of(workspace.db, digest.watchlist, symbols)
        return {symbol: [event for event in events if event.kind not in left_out] for symbol, events in found.items()}

    return publish(
        workspace.output,
        digest,
        snapshots=record.snapshots,
        audit=audit,
        timeline=timeline,
        scoreboard=scoreboard(workspace.db),
        preview=preview,
        beside_issued=beside_issued,
    )


def rebuild_withdrawn(workspace: Workspace) -> None:
    """Publish again, from their runs, the pages that were moved out of the folder. The newest digests come first."""
    if not workspace.settings.report.public:
        return
    private, deadline = workspace.output.private, Deadline.after(_REBUILD_SECONDS)
    waiting = sorted(pending(private), key=lambda path: PurePosixPath(path).name)
    while waiting and not deadline.passed:
        path = waiting.pop()
        if not (workspace.reports / path).exists():
            _rebuild(workspace, path)
        set_pending(private, waiting)
    if waiting:
        log.warning("%d earlier pages are still to be made public. The next scan goes on with them.", len(waiting))


def _rebuild(workspace: Workspace, path: str) -> None:
    """Write a page again from its run. One that has no run stays private."""
    from tickerbrief.research.pages import rewrite_page  # research is slow to import, and rarely needed here

    db, page = workspace.db, PurePosixPath(path)
    if not page.match("????-??-??.html"):
        rewrite_page(workspace, path)
        return
    scans = list_runs(db, kind="scan", subject=str(page.parent), limit=-1)
    run = max((run for run in scans if str(run.session) == page.stem), key=lambda run: run.issued, default=None)
    if not run:
        log.warning("%s has no kept run to make a public page from. It is in %s.", path, workspace.output.private)
        return
    record, digest = load_record(db, run.id, ScanRecord), load_result(db, run.id, Digest)
    publish_scan(workspace, record, digest, Audit(), preview=not run.issued, beside_issued=False)
