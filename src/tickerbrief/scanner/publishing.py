"""Writes a scan's pages, private or public."""

from collections.abc import Sequence
from pathlib import Path

from tickerbrief.domain.digest import Audit, Digest, TimelineEvent
from tickerbrief.render.site import Background, publish
from tickerbrief.scanner.public import public_edition
from tickerbrief.scanner.record import ScanRecord
from tickerbrief.stance.scoreboard import scoreboard
from tickerbrief.store.timeline import events_of
from tickerbrief.workspace.home import Workspace


def publish_scan(
    workspace: Workspace, record: ScanRecord, digest: Digest, audit: Audit, *, preview: bool, beside_issued: bool
) -> Path:
    """Write a scan's pages, and return the digest's."""
    asked = record.news.keys()
    if workspace.settings.report.public:
        record, digest, audit = public_edition(record, digest)
    # Where the public edition leaves news out, a timeline's stories would show whose news is always read.
    left_out = ("story", "filing", "results") if asked - record.news.keys() else ()

    def timeline(symbols: Sequence[str]) -> dict[str, list[TimelineEvent]]:
        found = events_of(workspace.db, digest.watchlist, symbols)
        return {symbol: [event for event in events if event.kind not in left_out] for symbol, events in found.items()}

    background = Background(record.snapshots, audit, timeline, scoreboard(workspace.db))
    return publish(workspace.output, digest, background, preview=preview, beside_issued=beside_issued)
