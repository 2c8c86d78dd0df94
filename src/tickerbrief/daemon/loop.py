"""The daemon's process: a round every few seconds, until it is told to stop."""

import logging
import os
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from filelock import FileLock, Timeout

from tickerbrief.daemon.heartbeat import ping
from tickerbrief.daemon.rounds import explain, run_round
from tickerbrief.delivery.outbox import sending_lock
from tickerbrief.domain.errors import InputError, TickerbriefError
from tickerbrief.workspace.home import Workspace, open_workspace

log = logging.getLogger(__name__)

_SIGNALS = (signal.SIGTERM, signal.SIGINT)
_GRACE_SECONDS = 5  # Docker kills after 10


class _Stopped(BaseException):
    """Leaves a scan between two of its steps. Like KeyboardInterrupt it is no failure, so nothing should catch it."""


@dataclass
class Daemon:
    workspace: Workspace  # with the last settings that could be read
    stopping: bool = False
    _complaint: str = ""

    def tick(self) -> None:
        """Opens the workspace anew, so that edits to config.ini and .env count, and nothing builds up in memory."""
        complaint = ""
        try:
            with open_workspace(self.workspace.home, self.workspace.clock) as current:
                self.workspace = current
        except InputError as error:
            complaint = f"{error} The daemon goes on with the settings that it had."
        workspace = replace(self.workspace)
        try:
            with suppress(_Stopped):
                run_round(workspace, progress=self._progress)
        except Exception as error:  # such as a full disk, which may be mended by the next round
            complaint = explain(error)
        finally:
            workspace.close()
        if complaint and complaint != self._complaint:
            log.error("%s", complaint)
            ping(self.workspace, failed=True)
        self._complaint = complaint

    def _progress(self, stage: str, done: int, total: int) -> None:
        if self.stopping:
            raise _Stopped


def run_once(workspace: Workspace) -> int:
    with _alone(workspace) as alone:
        if not alone:
            log.info("A daemon is running in this workspace, and will do what is due.")
            return 0
        try:
            return run_round(workspace, once=True)
        except Exception:
            ping(workspace, failed=True)
            raise


def run_forever(workspace: Workspace, greeting: str) -> None:
    from apscheduler.schedulers.background import BackgroundScheduler

    daemon = Daemon(workspace)

    def stop(*_: object) -> None:
        daemon.stopping = True
        for number in _SIGNALS:  # a second signal does not wait
            signal.signal(number, signal.SIG_DFL)

    with _alone(workspace) as alone:
        if not alone:
            raise TickerbriefError(f"A daemon is already running in {workspace.home}.")
        for number in _SIGNALS:
            signal.signal(number, stop)
        log.info("%s", greeting)
        # A job for each list would miss edits, and oversleep with the laptop. One frequent job asks what is due.
        scheduler = BackgroundScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None, "coalesce": True})
        scheduler.add_job(daemon.tick, "cron", second="*/15", timezone=UTC, next_run_time=datetime.now(UTC))
        scheduler.start()
        while not daemon.stopping:
            time.sleep(0.25)
        ending = threading.Thread(target=scheduler.shutdown)
        ending.start()
        ending.join(_GRACE_SECONDS)
        if ending.is_alive():  # a server hangs. A scan may be cut anywhere, but not a send before its record
            with sending_lock(workspace):
                log.info("Stopped. The unfinished scan will run at the next start.")
                os._exit(0)
    log.info("Stopped.")


def is_running(workspace: Workspace) -> bool:
    with _alone(workspace, patience=0) as alone:
        return not alone


@contextmanager
def _alone(workspace: Workspace, patience: float = 0.5) -> Iterator[bool]:
    """The patience is for `status`, which holds the lock for an instant to see if it is free."""
    workspace.data.mkdir(parents=True, exist_ok=True)
    lock = FileLock(workspace.data / "daemon.lock")
    with suppress(Timeout):
        lock.acquire(timeout=patience)
    try:
        yield lock.is_locked
    finally:
        lock.release()
