"""Each list's last and next scan, and the messages that are waiting."""

from dataclasses import dataclass
from datetime import date, datetime
from zoneinfo import ZoneInfo

from tickerbrief.codec import NotInJson
from tickerbrief.daemon.due import last_scan, next_slot, schedule_state_of
from tickerbrief.daemon.loop import is_running
from tickerbrief.delivery.messages import rows_by_message
from tickerbrief.delivery.outbox import owed
from tickerbrief.domain.figures import count
from tickerbrief.domain.watchlist import Watchlist
from tickerbrief.store.outbox import Waiting
from tickerbrief.workspace.home import Workspace
from tickerbrief.workspace.watchlists import each_watchlist, no_watchlists


@dataclass(frozen=True, slots=True)
class ListStatus:
    id: str
    schedule: str | None = None
    last_run: datetime | None = None
    session: date | None = None
    next_run: datetime | None = None  # in the past when it is overdue
    problem: str = ""


@dataclass(frozen=True, slots=True)
class MessageStatus:
    target: str
    what: str
    queued_at: datetime
    attempts: int
    reason: str


@dataclass(frozen=True, slots=True)
class Status:
    daemon_running: bool
    watchlists: tuple[ListStatus, ...]
    waiting: tuple[MessageStatus, ...]
    now: NotInJson[datetime]


def status_of(workspace: Workspace) -> Status:
    messages = tuple(_message(workspace, rows) for rows in rows_by_message(owed(workspace)))
    return Status(is_running(workspace), list_statuses(workspace), messages, workspace.clock())


def list_statuses(workspace: Workspace) -> tuple[ListStatus, ...]:
    """Return the status of each list, readable or not. Raises InputError if there is none."""
    if not (lists := list(each_watchlist(workspace))):
        raise no_watchlists(workspace)
    return tuple(
        _list(workspace, found) if isinstance(found, Watchlist) else _broken(workspace, path.stem, str(found))
        for path, found in lists
    )


def _list(workspace: Workspace, watchlist: Watchlist) -> ListStatus:
    zone, last = ZoneInfo(watchlist.timezone), last_scan(workspace, watchlist.id)
    last_run, session = (last.started_at.astimezone(zone), last.session) if last else (None, None)
    if not watchlist.schedule:
        return ListStatus(watchlist.id, None, last_run, session)
    standing = schedule_state_of(workspace, watchlist, workspace.clock())
    last_run = last_run or (standing.discovered_at and standing.discovered_at.astimezone(zone))
    next_run = min(filter(None, (next_slot(watchlist, standing), standing.retry_at))).astimezone(zone)
    return ListStatus(watchlist.id, watchlist.schedule, last_run, session, next_run, standing.failure)


def _broken(workspace: Workspace, name: str, problem: str) -> ListStatus:
    if last := last_scan(workspace, name):
        return ListStatus(name, last_run=last.started_at.astimezone(), session=last.session, problem=problem)
    return ListStatus(name, problem=problem)


def _message(workspace: Workspace, rows: list[Waiting]) -> MessageStatus:
    first = rows[0]
    what = f"{count(len(rows), 'digest')} of {first.item.watchlist}" if first.item.run else first.item.title
    gone = "This target is no longer under [notify]. To send it, put back its label or its URL."
    reason = first.reason if first.target in workspace.settings.notify else gone
    return MessageStatus(first.target, what, first.queued_at.astimezone(), first.attempts, reason)
