"""Issuing a digest: its run, what it makes seen, its outbox rows and its pages, all or nothing."""

from dataclasses import replace
from datetime import date
from pathlib import Path

from tickerbrief.delivery.outbox import enqueue, most_room
from tickerbrief.domain.digest import Digest, TickerReport
from tickerbrief.render.messages import stories_that_fit
from tickerbrief.scanner.compose import SCAN, finish
from tickerbrief.scanner.memory import memory_after, timeline_events
from tickerbrief.scanner.personal import marked_private
from tickerbrief.scanner.publishing import publish_scan
from tickerbrief.scanner.record import ScanRecord
from tickerbrief.scanner.rescan import IssuedScan, covers_any, update_owed
from tickerbrief.scanner.select import Selection
from tickerbrief.stance.scoreboard import record_stances
from tickerbrief.store.database import transaction
from tickerbrief.store.memory import save_memory
from tickerbrief.store.timeline import add_events
from tickerbrief.workspace.home import Workspace


def issue(
    workspace: Workspace, record: ScanRecord, selection: Selection, issued: IssuedScan | None, *, preview: bool
) -> tuple[Digest, Path]:
    """Return the digest and its page. A preview is recorded and written, but not queued or remembered."""
    db, watchlist = workspace.db, record.watchlist
    digest, audit = finish(record, selection)
    new = sum(line.new for line in digest.top_stories)
    limit = most_room(workspace, watchlist) if new and not preview else None
    if limit and (fitting := stories_that_fit(workspace.output, digest, limit)) < new:
        record = replace(record, stories_pushed=fitting)
        digest, audit = finish(record, selection)
    with transaction(db):
        SCAN.save(db, replace(record, rejected=audit.rejected), digest, record.now, issued=not preview)
        if not preview:
            save_memory(db, watchlist.id, record.session, memory_after(record, digest, selection.measured))
            add_events(db, watchlist.id, marked_private(record, timeline_events(digest)))
            stances = {report.symbol: report.stance for report in digest.tickers if report.stance}
            record_stances(db, stances, record.snapshots, record.benchmark)
            _queue(workspace, record, digest, update_owed(record, digest, issued))
        # Before the commit, so that nothing counts as seen unless its pages were written.
        beside_issued = preview and issued is not None
        return digest, publish_scan(workspace, record, digest, audit, preview=preview, beside_issued=beside_issued)


def _queue(workspace: Workspace, record: ScanRecord, digest: Digest, update: list[str] | None) -> None:
    if update:
        enqueue(workspace, record.watchlist, record.run, update=update)
    elif update is None and (record.watchlist.quiet != "skip" or not _is_calm(digest, record)):
        enqueue(workspace, record.watchlist, record.run)


def _is_calm(digest: Digest, record: ScanRecord) -> bool:
    """Return whether it is quiet because nothing happened, and not because a check failed.

    A ticker that stays lost is told of once.
    """
    memory = record.memory
    latest = max((told.session for told in memory.tickers.values() if told.session), default=None)

    def is_unseen_gap(report: TickerReport) -> bool:
        told = memory.tickers.get(report.symbol)
        just_lost = report.status != "ok" and (not told or (told.session or date.min) >= (latest or date.max))
        return just_lost or report.status == "unchecked" or report.news == "unavailable"

    if any(gap.source == "edgar" for gap in digest.gaps) or (digest.unchecked and digest.unchecked.tripwires):
        return False
    if any(gap.symbol for gap in record.source_gaps):  # with no quote, results and late moves may have gone unseen
        return False
    happened = digest.attention or digest.moves or digest.top_stories
    return not happened and covers_any(digest) and not any(map(is_unseen_gap, digest.tickers))
