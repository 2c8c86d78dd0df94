"""Queueing messages, and sending what is waiting."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from datetime import timedelta

from filelock import FileLock

from tickerbrief.delivery.messages import DigestWriter, rows_by_message, write_message
from tickerbrief.delivery.renames import follow_renames
from tickerbrief.delivery.targets import Target, open_target
from tickerbrief.domain.clock import Deadline
from tickerbrief.domain.errors import InputError, TickerbriefError
from tickerbrief.domain.output import Message
from tickerbrief.domain.watchlist import Watchlist
from tickerbrief.store import outbox
from tickerbrief.workspace.home import Workspace

log = logging.getLogger(__name__)

_RETRY_MINUTES = (1, 2, 5, 15, 30, 60)  # the last one repeats
_LONGEST_SEND = 60
_SHORTEST_SEND = 10  # a scan that ran out of time still has a digest to send

Post = tuple[str, Target, Message]


@dataclass(frozen=True, slots=True)
class Delivery:
    target: str
    sent: bool
    reason: str = ""  # why not; it holds no secret


def enqueue(workspace: Workspace, watchlist: Watchlist, run: str, *, update: Sequence[str] = ()) -> None:
    """Queue a run's digest, or a short update on some of its symbols. Call it in the transaction that saves it."""
    follow_renames(workspace)
    outbox.withdraw_notices(workspace.db, watchlist.id)
    item = outbox.OutboxItem(run, watchlist.id, run, tuple(update))
    outbox.add(workspace.db, item, _chosen(workspace, watchlist.notify), workspace.clock())


def enqueue_notice(
    workspace: Workspace, key: str, title: str, body: str, targets: Sequence[str] | None = None, *, watchlist: str = ""
) -> None:
    """Queue plain text, once for each key. A notice about a `watchlist` is dropped if a digest overtakes it."""
    follow_renames(workspace)
    item = outbox.OutboxItem(key, watchlist, title=title, body=body)
    outbox.add(workspace.db, item, _chosen(workspace, targets), workspace.clock())


def waiting(workspace: Workspace) -> list[outbox.Waiting]:
    """Return what is owed to the targets in config.ini."""
    return [row for row in owed(workspace) if row.target in workspace.settings.notify]


def owed(workspace: Workspace) -> list[outbox.Waiting]:
    """Return all that is unsent. What is owed to a target that has left config.ini is kept, in case it comes back."""
    follow_renames(workspace)
    return outbox.waiting(workspace.db)


def sending_lock(workspace: Workspace) -> FileLock:
    """Return the lock to hold from a send until its record, or a second process would send the same rows."""
    return FileLock(workspace.data / "outbox.lock", mode=0o600)


def flush(
    workspace: Workspace,
    write_digests: DigestWriter,
    *,
    respect_backoff: bool = False,
    deadline: Deadline | None = None,
) -> list[Delivery]:
    """Send what is waiting, and return how each message went."""
    if not waiting(workspace):
        return []
    with sending_lock(workspace):
        now = workspace.clock()
        due = [rows for rows in rows_by_message(waiting(workspace)) if not respect_backoff or rows[-1].retry_at <= now]
        deliveries, posts = [], {}
        for index, rows in enumerate(due):
            try:
                target = target_of(workspace, rows[0].target)
                message = write_message(workspace, target, [row.item for row in rows], write_digests)
                posts[index] = rows[0].target, target, message
            except TickerbriefError as error:
                deliveries.append(_record(workspace, rows, str(error)))
        deliveries += [_record(workspace, due[index], reason) for index, reason in _send(posts, deadline)]
        if due:
            outbox.prune(workspace.db, now - timedelta(days=workspace.settings.cache.keep_runs_days))
    return deliveries


def try_targets(workspace: Workspace, labels: Sequence[str]) -> list[Delivery]:
    """Send each a test message, and return how it went."""
    body = "Digests for the target '{}' will arrive here."
    return send_now(workspace, {label: Message("tickerbrief: a test", body.format(label)) for label in labels})


def send_now(workspace: Workspace, messages: Mapping[str, Message]) -> list[Delivery]:
    """Send each label its message, and return how it went. It bypasses the outbox, so nothing is sent again."""
    reasons, posts = {}, {}
    for index, (label, message) in enumerate(messages.items()):
        try:
            posts[index] = label, target_of(workspace, label), message
        except InputError as error:
            reasons[index] = str(error)
    reasons.update(_send(posts, None))
    return [Delivery(label, not reasons[index], reasons[index]) for index, label in enumerate(messages)]


def target_of(workspace: Workspace, label: str) -> Target:
    """Return the target with this label. Raises InputError if its URL cannot be used."""
    return open_target(workspace.settings.notify[label], workspace.env, workspace.env_as_typed)


def most_room(workspace: Workspace, watchlist: Watchlist) -> int | None:
    """Return the longest push that any of the list's targets takes, or None if one is email or there is none."""
    targets = []
    for label in _chosen(workspace, watchlist.notify):
        with suppress(InputError):  # sending names it
            targets.append(target_of(workspace, label))
    return None if any(each.takes_html for each in targets) else max((each.limit for each in targets), default=None)


def _send(posts: Mapping[int, Post], deadline: Deadline | None) -> Iterator[tuple[int, str]]:
    """Yield each post's index, and why it failed if it did. Targets go in parallel, and each one's posts in order."""

    def send(target: Target, message: Message) -> str:
        timeout = max(_SHORTEST_SEND, deadline.cap(_LONGEST_SEND)) if deadline else _LONGEST_SEND
        return target.send(message.title, message.body, html=message.html, timeout=timeout)

    with ExitStack() as stack:
        lanes = {label: ThreadPoolExecutor(1) for label in {label for label, _, _ in posts.values()}}
        for lane in lanes.values():
            stack.callback(lane.shutdown, cancel_futures=True)  # on Ctrl-C, send nothing that would go unrecorded
        sends = {lanes[label].submit(send, target, message): index for index, (label, target, message) in posts.items()}
        for done in as_completed(sends):
            yield sends[done], done.result()


def _record(workspace: Workspace, rows: Sequence[outbox.Waiting], reason: str) -> Delivery:
    label, numbers, now = rows[0].target, [row.number for row in rows], workspace.clock()
    if reason:
        wait = timedelta(minutes=_RETRY_MINUTES[min(rows[-1].attempts, len(_RETRY_MINUTES) - 1)])
        outbox.mark_failed(workspace.db, numbers, reason, now + wait)
        log.warning("Not sent to %s: %s The message is kept, and will be tried again.", label, reason)
    else:
        outbox.mark_sent(workspace.db, numbers, now)
        log.info("Sent to %s.", label)
    return Delivery(label, not reason, reason)


def _chosen(workspace: Workspace, targets: Sequence[str] | None) -> Sequence[str]:
    return list(workspace.settings.notify) if targets is None else targets
