"""Cached answers that are young enough to reuse."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import TypeVar

from tickerbrief.store import answers
from tickerbrief.store.database import Database

T = TypeVar("T")


def fresh_answers(
    db: Database, kind: str, keys: Iterable[str], shape: type[T], now: datetime, lifetime: timedelta
) -> dict[str, T]:
    """Return the cached answers younger than `lifetime`. One stored after `now` is not fresh."""
    stored = answers.stored_at(db, kind, keys)
    return answers.get(db, kind, [key for key, time in stored.items() if time <= now < time + lifetime], shape)
