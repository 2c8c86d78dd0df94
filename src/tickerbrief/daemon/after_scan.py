"""The pages of other features that any scan brings up to date, whether it is scheduled or not."""

import logging
from collections.abc import Sequence
from pathlib import PurePosixPath

from tickerbrief.domain.clock import Deadline
from tickerbrief.domain.digest import Audit, Digest
from tickerbrief.portfolio.pages import refresh_book_pages
from tickerbrief.render.withdrawal import pending, set_pending
from tickerbrief.scanner.lock import scan_lock
from tickerbrief.scanner.publishing import publish_scan
from tickerbrief.scanner.record import ScanRecord
from tickerbrief.scanner.run import ScanOutcome
from tickerbrief.services.bundle import Services
from tickerbrief.store.runs import list_runs, load_record, load_result
from tickerbrief.workspace.home import Workspace

log = logging.getLogger(__name__)

_REBUILD_SECONDS = 120  # in one scan, so that a long archive does not hold up the next


def update_pages(services: Services, outcomes: Sequence[ScanOutcome]) -> None:
    """Refresh the book's pages, and rebuild those withdrawn from a public folder. A failure is only logged."""
    workspace, digests = services.workspace, [outcome.digest for outcome in outcomes if outcome.digest]
    if not digests:
        return
    try:
        with scan_lock(workspace):
            if any(_is_latest(workspace, digest) for digest in digests):  # or the pages would be turned back
                refresh_book_pages(services)
            _rebuild_withdrawn(workspace)
    except Exception as error:  # whatever it is, the digests have been issued
        log.warning("Some pages could not be brought up to date: %s", error)


def _is_latest(workspace: Workspace, digest: Digest) -> bool:
    scans = list_runs(workspace.db, kind="scan", subject=digest.watchlist, limit=-1)
    return all(run.session <= digest.session for run in scans if run.session)


def _rebuild_withdrawn(workspace: Workspace) -> None:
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
    db, page = workspace.db, PurePosixPath(path)
    if not page.match("????-??-??.html"):
        from tickerbrief.research.pages import rewrite_page  # research is slow to import, and rarely needed here

        rewrite_page(workspace, path)
        return
    scans = list_runs(db, kind="scan", subject=str(page.parent), limit=-1)
    run = max((run for run in scans if str(run.session) == page.stem), key=lambda run: run.issued, default=None)
    if not run:
        log.warning("%s has no kept run to make a public page from. It is in %s.", path, workspace.output.private)
        return
    record, digest = load_record(db, run.id, ScanRecord), load_result(db, run.id, Digest)
    publish_scan(workspace, record, digest, Audit(), preview=not run.issued, beside_issued=False)
