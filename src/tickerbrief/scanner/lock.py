"""One scan or send at a time in a workspace."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from filelock import FileLock, Timeout

from tickerbrief.domain.errors import TickerbriefError
from tickerbrief.workspace.home import Workspace

log = logging.getLogger(__name__)


@contextmanager
def scan_lock(workspace: Workspace) -> Iterator[None]:
    """Hold the lock, which is re-entrant and is freed if its holder dies. Raises TickerbriefError after a long wait."""
    lock = FileLock(workspace.data / "scan.lock", mode=0o600, is_singleton=True)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        log.info("Another scan is running in this workspace; waiting for it to end.")
        try:
            lock.acquire(timeout=2 * 60 * workspace.settings.scan.deadline_minutes)
        except Timeout:
            raise TickerbriefError("Another scan is still running in this workspace.") from None
    try:
        yield
    finally:
        lock.release()
