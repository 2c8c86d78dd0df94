"""One round of the daemon: read the lists, do what is due, send what is waiting."""

import logging
import sqlite3
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from tickerbrief.daemon import due
from tickerbrief.daemon.after_scan import update_pages
from tickerbrief.daemon.heartbeat import ping
from tickerbrief.delivery.outbox import enqueue_notice, flush, waiting
from tickerbrief.domain.clock import Progress, no_progress
from tickerbrief.domain.errors import InputError, StoreError, TickerbriefError
from tickerbrief.domain.figures import listed
from tickerbrief.domain.watchlist import Watchlist
from tickerbrief.render.messages import digest_message
from tickerbrief.scanner.run import INCOMPLETE, scan_lists
from tickerbrief.services.bundle import Services
from tickerbrief.store.database import transaction
from tickerbrief.store.failures import store_error
from tickerbrief.store.schedules import Job, ScheduleState, load_schedule_state, save_schedule_state
from tickerbrief.workspace.home import Workspace
from tickerbrief.workspace.watchlists import each_watchlist

log = logging.getLogger(__name__)

_NOT_SCANNED = "This list is not scanned until it is mended."


@dataclass
class _Round:
    statuses: set[int] = field(default_factory=set)
    failures: dict[str, dict[Job, str]] = field(default_factory=dict)
    has_new_fault: bool = False

    def fail(self, watchlist: Watchlist, job: Job, reason: str, status: int) -> None:
        log.warning("%s: %s", watchlist.id, reason)
        self.failures.setdefault(watchlist.id, {})[job] = reason
        self.statuses.add(status)


def run_round(workspace: Workspace, *, once: bool = False, progress: Progress = no_progress) -> int:
    """Gives the exit status. With `once`, waiting messages do not wait for their backoff."""
    result, now = _Round(), workspace.clock()
    begun: dict[Watchlist, ScheduleState] = {}
    scheduled = list(_sound_lists(workspace, result, once))
    for watchlist in scheduled:
        state = due.schedule_state_of(workspace, watchlist, now)
        _save(workspace, watchlist.id, state)
        if started := due.begin(workspace, watchlist, state, now):
            begun[watchlist] = started
            if not started.owed:
                log.info("%s: skipped, since its exchanges are shut and have no new session.", watchlist.id)

    # Nothing is marked as handled before its work is done, so a round that is killed is simply due again.
    _scan(workspace, [one for one, state in begun.items() if "scan" in state.owed], result, progress)
    for watchlist, state in begun.items():
        if "discover" in state.owed and _discover(workspace, watchlist, result, progress):
            state = replace(state, discovered_at=now)
        _save(workspace, watchlist.id, due.end(state, result.failures.get(watchlist.id, {}), workspace.clock()))

    has_just_sent = any(state.owed for state in begun.values())
    deliveries = flush(workspace, digest_message, respect_backoff=has_just_sent or not once)
    undelivered = bool(waiting(workspace))
    if begun or result.has_new_fault or any(delivery.sent for delivery in deliveries):
        # One list's success must not hide another's failure in an earlier round.
        is_owed = any(load_schedule_state(workspace.db, watchlist.id).owed for watchlist in scheduled)
        ping(workspace, failed=undelivered or is_owed or InputError.exit_status in result.statuses)
    return min((result.statuses | {INCOMPLETE if undelivered else 0}) - {0}, default=0)


def _sound_lists(workspace: Workspace, result: _Round, once: bool) -> Iterator[Watchlist]:
    """Those with a schedule. A fault in a file is told to the reader once, and the other lists go on."""
    for path, found in each_watchlist(workspace):
        state = load_schedule_state(workspace.db, path.stem)
        if isinstance(found, Watchlist):
            _save(workspace, path.stem, replace(state, fault=""))
            if found.schedule:
                yield found
            continue
        result.statuses.add(found.exit_status)
        if once or found.cause != state.fault:
            log.error("%s %s", found, _NOT_SCANNED)
        if found.cause != state.fault:
            result.has_new_fault = True
            key, title = f"fault:{path.stem}:{workspace.clock()}:{found.cause}", f"The list {path.stem} cannot be read"
            body = f"{InputError(found.cause, found.hint, file=path.name, line=found.line)} {_NOT_SCANNED}"
            with transaction(workspace.db):
                enqueue_notice(workspace, key, title, body, watchlist=path.stem)
                save_schedule_state(workspace.db, path.stem, replace(state, fault=found.cause))


def _scan(workspace: Workspace, watchlists: Sequence[Watchlist], result: _Round, progress: Progress) -> None:
    if not watchlists:
        return
    try:
        services = Services(workspace, progress)
        outcomes = {outcome.watchlist: outcome for outcome in scan_lists(services, watchlists)}
        update_pages(services, list(outcomes.values()))
    except StoreError:  # no list can be scanned, and the outbox cannot say so
        raise
    except Exception as error:  # whatever went wrong, tomorrow's scan must still run
        if len(watchlists) == 1:
            _crashed(workspace, watchlists[0], "scan", error, result)
        else:
            for watchlist in watchlists:  # one list must not cost the others
                _scan(workspace, [watchlist], result, progress)
        return
    for watchlist in watchlists:
        outcome = outcomes[watchlist.id]
        result.statuses.add(outcome.exit_status)
        if outcome.digest:
            log.info("%s: %s", watchlist.id, outcome.digest.subject)
        if outcome.failure:
            result.fail(watchlist, "scan", outcome.failure, outcome.exit_status)
        elif outcome.digest and (symbols := due.unanswered(outcome.digest)):
            source = workspace.settings.scan.source.title()
            result.fail(watchlist, "scan", f"{source} gave no price for {listed(symbols)}.", INCOMPLETE)
        elif outcome.digest and (symbols := due.without_news(workspace, outcome.digest)):
            result.fail(watchlist, "scan", f"No news could be had for {listed(symbols)}.", INCOMPLETE)


def _discover(workspace: Workspace, watchlist: Watchlist, result: _Round, progress: Progress) -> bool:
    from tickerbrief.research.discovering import publish_discovery, run_discovery
    from tickerbrief.services.bundle import Services

    try:
        services = Services(workspace, progress)
        found = run_discovery(services, str(watchlist.discover), send=True, targets=watchlist.notify)
        publish_discovery(services, found)
    except Exception as error:
        _crashed(workspace, watchlist, "discover", error, result)
        return False
    log.info("%s: looked for what is trending in %s.", watchlist.id, watchlist.discover)
    return True


def _crashed(workspace: Workspace, watchlist: Watchlist, job: Job, error: Exception, result: _Round) -> None:
    if trouble := store_error(error, workspace.database_file):  # told once, and not for each list
        raise trouble from error
    reason = explain(error)
    result.fail(watchlist, job, reason, error.exit_status if isinstance(error, TickerbriefError) else 1)
    if job not in load_schedule_state(workspace.db, watchlist.id).owed:  # once, until it has worked again
        key = f"{job}:{watchlist.id}:{workspace.clock()}"
        title = f"The {'scan of' if job == 'scan' else 'discovery for'} {watchlist.name} failed"
        enqueue_notice(workspace, key, title, reason, watchlist.notify, watchlist=watchlist.id)


def explain(error: Exception) -> str:
    """An unforeseen error's own text could hold anything, so only its kind is stored or sent."""
    if isinstance(error, TickerbriefError | OSError | sqlite3.OperationalError):
        return str(error)
    log.error("This is a fault in tickerbrief.", exc_info=error)
    return f"It met an unexpected {type(error).__name__}; the daemon's log has the details."


def _save(workspace: Workspace, watchlist: str, state: ScheduleState) -> None:
    """An idle round writes nothing."""
    if state != load_schedule_state(workspace.db, watchlist):
        save_schedule_state(workspace.db, watchlist, state)
