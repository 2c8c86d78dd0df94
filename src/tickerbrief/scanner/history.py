"""Past digests, and letting go of old data."""

from datetime import timedelta

from tickerbrief.domain.digest import Digest
from tickerbrief.store import answers
from tickerbrief.store.bars import prune_bars
from tickerbrief.store.database import transaction
from tickerbrief.store.headlines import prune_headlines
from tickerbrief.store.runs import list_runs, load_result, prune_runs, versions_in_use
from tickerbrief.store.timeline import prune_timeline
from tickerbrief.workspace.home import Workspace

_CACHE_KEPT = timedelta(days=60)


def latest_digests(workspace: Workspace, watchlist: str | None = None, limit: int = 1) -> list[Digest]:
    """Return issued digests, newest first, one for each list and session."""
    runs: dict[object, str] = {}
    for run in list_runs(workspace.db, kind="scan", subject=watchlist, issued_only=True, limit=-1):
        runs.setdefault((run.subject, run.session), run.id)
    return [load_result(workspace.db, run, Digest) for run in list(runs.values())[:limit]]


def prune(workspace: Workspace) -> None:
    """Delete what can be fetched again or has passed `keep_runs_days`: never what the reader entered."""
    db, now = workspace.db, workspace.clock()
    oldest = now - timedelta(days=workspace.settings.cache.keep_runs_days)
    with transaction(db):
        prune_runs(db, oldest)
        prune_timeline(db, oldest.date())
        answers.prune(db, now - _CACHE_KEPT)
        prune_headlines(db, now - _CACHE_KEPT)
        prune_bars(db, versions_in_use(db), now - _CACHE_KEPT)
