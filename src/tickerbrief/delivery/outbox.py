"""Queueing messages, and sending what is waiting."""

from collections.abc import Sequence
from dataclasses import dataclass

from tickerbrief.domain.clock import Deadline
from tickerbrief.domain.watchlist import Watchlist
from tickerbrief.store import outbox
from tickerbrief.workspace.home import Workspace


@dataclass(frozen=True, slots=True)
class Delivery:
    target: str
    sent: bool
    reason: str = ""  # why not; it holds no secret


def enqueue(workspace: Workspace, watchlist: Watchlist, run: str, *, update: Sequence[str] = ()) -> None:
    """Queues a run's digest, or a short update on some of its symbols. Call it in the transaction that saves it."""
    outbox.withdraw_notices(workspace.db, watchlist.id)
    item = outbox.Item(run, watchlist.id, run, tuple(update))
    outbox.add(workspace.db, item, _chosen(workspace, watchlist.notify), workspace.clock())


def enqueue_notice(
    workspace: Workspace, key: str, title: str, body: str, targets: Sequence[str] | None = None, *, watchlist: str = ""
) -> None:
    """Queues plain text, once for each key. Word of trouble with a `watchlist` is dropped if a digest overtakes it."""
    item = outbox.Item(key, watchlist, title=title, body=body)
    outbox.add(workspace.db, item, _chosen(workspace, targets), workspace.clock())


def flush(workspace: Workspace, *, respect_backoff: bool = False, deadline: Deadline | None = None) -> list[Delivery]:
    return [Delivery(row.target, False, "not sent") for row in outbox.waiting(workspace.db)]


def _chosen(workspace: Workspace, targets: Sequence[str] | None) -> Sequence[str]:
    return list(workspace.settings.notify) if targets is None else targets
