"""Scanning a workspace's lists, and sending what comes of it."""

import logging
import sqlite3
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

from tickerbrief.delivery.outbox import enqueue_notice, flush
from tickerbrief.domain.digest import Digest
from tickerbrief.domain.errors import TickerbriefError
from tickerbrief.domain.sources import source_name
from tickerbrief.domain.watchlist import Watchlist
from tickerbrief.render.messages import digest_message
from tickerbrief.scanner.head_start import head_start
from tickerbrief.scanner.history import prune
from tickerbrief.scanner.lock import scan_lock
from tickerbrief.services.bundle import Services
from tickerbrief.store.failures import DamagedError, store_error
from tickerbrief.store.runs import list_runs
from tickerbrief.workspace.home import Workspace

log = logging.getLogger(__name__)

INCOMPLETE = 3  # the exit status when a digest is written, but a price is missing or a send failed


@dataclass(frozen=True, slots=True)
class ScanOutcome:
    watchlist: str
    exit_status: int
    digest: Digest | None = None
    page: Path | None = None
    failure: str = ""  # why there is no digest, or why it has no current prices


def scan_lists(services: Services, watchlists: Sequence[Watchlist], *, send: bool = True) -> list[ScanOutcome]:
    """Scan each list and send what is waiting, and return how each went. Without `send` they are previews."""
    workspace = services.workspace
    with scan_lock(workspace), ExitStack() as stack:
        workspace.check_database()  # before any request, and before more is written into a damaged file
        stack.enter_context(services.download.running())
        if not services.entailment.problem():  # without it there are no summaries to write
            services.model.start_loading()
        outcomes = [_scan_list(services, watchlist, send) for watchlist in watchlists if watchlist.tickers]
        if not send:
            return outcomes
        all_sent = all(delivery.sent for delivery in flush(workspace, digest_message))
        prune(workspace)
    return [each if all_sent or each.exit_status else replace(each, exit_status=INCOMPLETE) for each in outcomes]


def _scan_list(services: Services, watchlist: Watchlist, send: bool) -> ScanOutcome:
    try:
        state = head_start(services, watchlist)
        from tickerbrief.scanner.graph import run_scan_graph

        state = run_scan_graph(services, {**state, "watchlist": watchlist, "preview": not send})
    except TickerbriefError as error:
        return _failed(services.workspace, watchlist, str(error), error.exit_status, send)
    except Exception as error:
        if isinstance(trouble := store_error(error, services.workspace.database_file), DamagedError):
            raise trouble from error  # it stops every list, and the outbox is in that file
        return _failed(services.workspace, watchlist, _explained(error, watchlist), 1, send)
    source = source_name(services.market.price_source)
    offline = f"{source} cannot be reached. Check the network, or see a sample offline with: tickerbrief demo"
    if "digest" not in state:
        reason = state["record"].listed[0].reason
        failure = offline if services.market.unreachable else f"No prices could be had: {reason}."
        return _failed(services.workspace, watchlist, failure, 1, send)
    whole = all(report.status == "ok" for report in state["digest"].tickers)
    failure = offline if services.market.unreachable else ""
    return ScanOutcome(watchlist.id, 0 if whole else INCOMPLETE, state["digest"], state["page"], failure)


def _explained(error: Exception, watchlist: Watchlist) -> str:
    if isinstance(error, OSError | sqlite3.OperationalError):
        return f"The digest could not be saved: {error}."
    log.error("The scan of %s failed.", watchlist.id, exc_info=error)  # a fault of ours, of which the reader must hear
    return f"An internal error stopped it: {type(error).__name__}."


def _failed(workspace: Workspace, watchlist: Watchlist, failure: str, status: int, send: bool) -> ScanOutcome:
    if send:
        # One notice for each outage: the key stays the same until a digest is issued again.
        last = list_runs(workspace.db, kind="scan", subject=watchlist.id, issued_only=True, limit=1)
        key, title = f"failed:{watchlist.id}:{last[0].id if last else ''}", f"The scan of {watchlist.name} failed"
        enqueue_notice(workspace, key, title, failure, watchlist.notify, watchlist=watchlist.id)
    return ScanOutcome(watchlist.id, status, failure=failure)


def exit_status(outcomes: Sequence[ScanOutcome]) -> int:
    """Return one for all the lists: one that failed beside one that was written leaves the scan incomplete."""
    worst = max((outcome.exit_status for outcome in outcomes), default=0)
    return INCOMPLETE if worst and any(outcome.digest for outcome in outcomes) else worst
