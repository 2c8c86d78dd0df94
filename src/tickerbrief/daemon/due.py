"""What is due, decided from the clock and the store alone: a live daemon, a restart and `--once` all agree."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from tickerbrief.domain.digest import Digest
from tickerbrief.domain.runs import RunInfo
from tickerbrief.domain.watchlist import Watchlist
from tickerbrief.sources.calendars import is_session, last_session
from tickerbrief.sources.exchanges import likely_exchange
from tickerbrief.store.headlines import checked_at
from tickerbrief.store.runs import list_runs, load_result
from tickerbrief.store.schedules import Job, ScheduleState, load_schedule_state
from tickerbrief.workspace.cron import next_time
from tickerbrief.workspace.home import Workspace

# The first retry is prompt, since a laptop that has just woken may not have had its network yet.
RETRY_MINUTES = (0, 5, 15, 45, 120, 240)
_FIRST_LOOK_BACK = timedelta(days=1)  # how late a list that has never been scanned is still caught up
_RECENTLY = timedelta(days=7)


def schedule_state_of(workspace: Workspace, watchlist: Watchlist, now: datetime) -> ScheduleState:
    """Return how far the daemon has got with a list. One that it has not met counts from its last scan."""
    state = load_schedule_state(workspace.db, watchlist.id)
    if state.handled_at:
        return replace(state, handled_at=min(state.handled_at, now))  # the clock may have been put back
    last = last_scan(workspace, watchlist.id)
    return replace(state, handled_at=min(last.started_at, now) if last else now - _FIRST_LOOK_BACK)


def next_slot(watchlist: Watchlist, state: ScheduleState) -> datetime:
    assert watchlist.schedule and state.handled_at
    return next_time(watchlist.schedule, watchlist.timezone, state.handled_at)


def begin(workspace: Workspace, watchlist: Watchlist, state: ScheduleState, now: datetime) -> ScheduleState | None:
    """Return the state with the jobs to do now, of which a closed day has none, or None if nothing is due."""
    if next_slot(watchlist, state) <= now:  # however many were missed
        is_idle = watchlist.tickers and not state.owed and _markets_are_still(workspace, watchlist, now)
        return ScheduleState(now, () if is_idle else _jobs(watchlist), discovered_at=state.discovered_at)
    if state.retry_at and state.retry_at <= now:
        return replace(state, owed=tuple(job for job in _jobs(watchlist) if job in state.owed))
    return None


def end(state: ScheduleState, failures: Mapping[Job, str], now: datetime) -> ScheduleState:
    """Return the state after a try. What failed is owed until the retries are used up, then waits for its schedule."""
    if not failures:
        return ScheduleState(state.handled_at, discovered_at=state.discovered_at)
    tries = state.attempts
    retry_at = now + timedelta(minutes=RETRY_MINUTES[tries]) if tries < len(RETRY_MINUTES) else None
    failure = " ".join(failures.values())
    return replace(state, owed=tuple(failures), attempts=tries + 1, retry_at=retry_at, failure=failure)


def unanswered(digest: Digest) -> list[str]:
    """Return the tickers worth asking about again: those unchecked, and those left on a recent stored price."""
    return [
        ticker.symbol
        for ticker in digest.tickers
        if ticker.status == "unchecked"
        or (
            ticker.status == "stale"
            and ticker.history
            and ticker.history.cache_hit
            and digest.session - ticker.history.last <= _RECENTLY
        )
    ]


def without_news(workspace: Workspace, digest: Digest) -> list[str]:
    """Return the tickers whose news no source answered for. An empty answer is not worth asking for again."""
    symbols = [ticker.symbol for ticker in digest.tickers if ticker.news == "unavailable"]
    checked, fresh = checked_at(workspace.db, symbols), timedelta(hours=workspace.settings.cache.freshness_hours)
    return [symbol for symbol in symbols if symbol not in checked or checked[symbol] < digest.generated_at - fresh]


def last_scan(workspace: Workspace, watchlist: str) -> RunInfo | None:
    return next(iter(list_runs(workspace.db, kind="scan", subject=watchlist, issued_only=True, limit=1)), None)


def _jobs(watchlist: Watchlist) -> tuple[Job, ...]:
    wanted: dict[Job, object] = {"scan": watchlist.tickers, "discover": watchlist.discover}
    return tuple(job for job, subject in wanted.items() if subject)


def _markets_are_still(workspace: Workspace, watchlist: Watchlist, now: datetime) -> bool:
    """Return whether none of the list's exchanges opens today, or has closed since a scan that had all it asked."""
    if not (last := last_scan(workspace, watchlist.id)):
        return False
    for exchange, zone in {likely_exchange(symbol) for symbol in watchlist.symbols}:
        if is_session(exchange, now.astimezone(ZoneInfo(zone)).date()):
            return False
        if last_session(exchange, zone, now) > last_session(exchange, zone, last.started_at):
            return False
    digest = load_result(workspace.db, last.id, Digest)
    return not (unanswered(digest) or without_news(workspace, digest))
