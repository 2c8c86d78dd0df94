"""What is waiting for a target, as messages in the form that suits it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tickerbrief.delivery.targets import Target
from tickerbrief.domain.digest import Digest
from tickerbrief.store.outbox import Item, Waiting
from tickerbrief.store.runs import load_result
from tickerbrief.text.escaping import push_text
from tickerbrief.workspace.home import Workspace


@dataclass(frozen=True, slots=True)
class Letter:
    title: str
    body: str
    html: bool = False


def bundles(rows: Sequence[Waiting]) -> list[list[Waiting]]:
    """The rows of each message: a notice goes alone, and a list's digests for one target go together."""
    grouped: dict[tuple[str, str | int], list[Waiting]] = {}
    for row in rows:
        grouped.setdefault((row.target, row.item.watchlist if row.item.run else row.number), []).append(row)
    return list(grouped.values())


def write_letter(workspace: Workspace, target: Target, items: Sequence[Item]) -> Letter:
    if not items[0].run:
        return _notice(_defused(items[0]), None if target.takes_html else target.limit)

    from tickerbrief.render.messages import email, push

    digests, update = _merged([(load_result(workspace.db, str(item.run), Digest), item.symbols) for item in items])
    if target.takes_html:
        message = email(workspace.output, digests, update=update)
    else:
        message = push(workspace.output, digests, target.limit, update=update)
    return Letter(message.title, message.body, target.takes_html)


def _merged(owed: Sequence[tuple[Digest, tuple[str, ...]]]) -> tuple[list[Digest], tuple[str, ...]]:
    """One digest for each session, and the symbols to keep to if updates are all that is owed."""
    # A session scanned again keeps its digest whole, so its latest has all that the earlier ones had.
    latest = {digest.session: digest for digest, _ in owed}
    whole = {digest.session for digest, symbols in owed if not symbols}
    updated = tuple(dict.fromkeys(symbol for _, symbols in owed for symbol in symbols))
    if not whole:
        return list(latest.values()), updated
    return [digest if session in whole else _only(digest, updated) for session, digest in latest.items()], ()


def _only(digest: Digest, symbols: tuple[str, ...]) -> Digest:
    """The rest of this digest has reached the target already."""
    return replace(digest, attention=tuple(one for one in digest.attention if one in symbols), also_new=(), review=())


def _defused(item: Item) -> Item:
    """Word of trouble with a list quotes the list. Other notices come already escaped."""
    return replace(item, title=push_text(item.title), body=push_text(item.body)) if item.watchlist else item


def _notice(item: Item, limit: int | None) -> Letter:
    if limit is None or len(item.title) + len(item.body) <= limit:
        return Letter(item.title, item.body)
    title = item.title[: limit // 2]
    body = item.body[: limit - len(title) - 1]
    return Letter(title, (body.rpartition("\n")[0] or body) + "…")
