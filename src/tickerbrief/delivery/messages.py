"""What is waiting for a target, as messages in the form that suits it."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from tickerbrief.delivery.targets import Target
from tickerbrief.domain.digest import Digest
from tickerbrief.domain.output import Message, Output
from tickerbrief.store.outbox import OutboxItem, Waiting
from tickerbrief.store.runs import load_result
from tickerbrief.text.escaping import push_text
from tickerbrief.workspace.home import Workspace

# Takes each digest that is owed with the symbols of its update (none if it is owed whole), and the most characters
# that a plain message may have (None for HTML).
DigestWriter = Callable[[Output, Sequence[tuple[Digest, tuple[str, ...]]], int | None], Message]


def rows_by_message(rows: Sequence[Waiting]) -> list[list[Waiting]]:
    """Return the rows of each message: a notice goes alone, and a list's digests for one target go together."""
    grouped: dict[tuple[str, str | int], list[Waiting]] = {}
    for row in rows:
        grouped.setdefault((row.target, row.item.watchlist if row.item.run else row.number), []).append(row)
    return list(grouped.values())


def write_message(
    workspace: Workspace, target: Target, items: Sequence[OutboxItem], write_digests: DigestWriter
) -> Message:
    limit = None if target.takes_html else target.limit
    if not items[0].run:
        return _notice(_escaped(items[0]), limit)
    owed = [(load_result(workspace.db, str(item.run), Digest), item.symbols) for item in items]
    return write_digests(workspace.output, owed, limit)


def _escaped(item: OutboxItem) -> OutboxItem:
    """Return a notice about a watchlist escaped, since it quotes the list. Other notices come already escaped."""
    return replace(item, title=push_text(item.title), body=push_text(item.body)) if item.watchlist else item


def _notice(item: OutboxItem, limit: int | None) -> Message:
    if limit is None or len(item.title) + len(item.body) <= limit:
        return Message(item.title, item.body)
    title = item.title[: limit // 2]
    body = item.body[: limit - len(title) - 1]
    return Message(title, (body.rpartition("\n")[0] or body) + "…")
