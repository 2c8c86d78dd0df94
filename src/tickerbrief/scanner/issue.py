"""Issuing a digest: its run, what it makes seen, its outbox rows and its pages, all or nothing."""

import logging
from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from pathlib import Path

from tickerbrief.delivery.outbox import enqueue
from tickerbrief.domain.digest import Audit, Digest, TickerReport
from tickerbrief.domain.memory import Memory
from tickerbrief.portfolio.pages import refresh_book_pages
from tickerbrief.scanner.compose import SCAN
from tickerbrief.scanner.measure import Measurement
from tickerbrief.scanner.publishing import publish_scan, rebuild_withdrawn
from tickerbrief.scanner.record import ScanRecord
from tickerbrief.scanner.remember import memory_after, timeline_events
from tickerbrief.scanner.rescan import Issued, needing_an_update
from tickerbrief.services.bundle import Services
from tickerbrief.stance.scoreboard import record_stances
from tickerbrief.store.database import transaction
from tickerbrief.store.memory import save_memory
from tickerbrief.store.runs import list_runs
from tickerbrief.store.timeline import add_events
from tickerbrief.workspace.home import Workspace

log = logging.getLogger(__name__)


def issue(
    workspace: Workspace,
    record: ScanRecord,
    digest: Digest,
    audit: Audit,
    measured: Mapping[str, Measurement],
    issued: Issued | None,
    *,
    preview: bool,
) -> Path:
    db, watchlist = workspace.db, record.watchlist
    with transaction(db):
        SCAN.save(db, replace(record, rejected=audit.rejected), digest, record.now, issued=not preview)
        if not preview:
            save_memory(db, watchlist.id, record.session, memory_after(record, digest, measured))
            add_events(db, watchlist.id, timeline_events(digest))
            stances = {report.symbol: report.stance for report in digest.tickers if report.stance}
            record_stances(db, stances, record.snapshots, record.benchmark)
            _queue(workspace, record, digest, issued)
        # Before the commit, so that nothing counts as seen unless its pages were written.
        beside_issued = preview and issued is not None
        page = publish_scan(workspace, record, digest, audit, preview=preview, beside_issued=beside_issued)
    _update_other_pages(workspace, record)
    return page


def _update_other_pages(workspace: Workspace, record: ScanRecord) -> None:
    # A scan of an earlier session must not turn the book's pages back.
    scans = list_runs(workspace.db, kind="scan", subject=record.watchlist.id, limit=-1)
    if all(run.session <= record.session for run in scans if run.session):
        refresh_book_pages(Services(workspace))
    try:
        rebuild_withdrawn(workspace)
    except Exception as error:  # whatever it is, the digest is issued and must still be sent
        log.warning("Earlier pages could not be made public: %s", error)


def _queue(workspace: Workspace, record: ScanRecord, digest: Digest, issued: Issued | None) -> None:
    # A digest that covered nothing only said so: the real one is still owed.
    if issued and (_covered(issued.digest) or not _covered(digest)):
        if symbols := needing_an_update(record, digest):
            enqueue(workspace, record.watchlist, record.run, update=symbols)
    elif record.watchlist.quiet != "skip" or not _is_calm(digest, record.memory):
        enqueue(workspace, record.watchlist, record.run)


def _covered(digest: Digest) -> bool:
    return any(report.status == "ok" for report in digest.tickers)


def _is_calm(digest: Digest, memory: Memory) -> bool:
    """Quiet because nothing happened, and not because a source failed. A ticker that stays lost is told of once."""
    latest = max((told.session for told in memory.tickers.values() if told.session), default=None)

    def is_unseen_gap(report: TickerReport) -> bool:
        told = memory.tickers.get(report.symbol)
        just_lost = report.status != "ok" and (not told or (told.session or date.min) >= (latest or date.max))
        return just_lost or report.status == "unchecked" or report.news == "unavailable"

    if any(gap.source == "edgar" for gap in digest.gaps) or (digest.unchecked and digest.unchecked.tripwires):
        return False
    return not digest.attention and _covered(digest) and not any(map(is_unseen_gap, digest.tickers))
