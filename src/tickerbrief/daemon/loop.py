"""The daemon's process: a round every few seconds, until it is told to stop."""

import logging
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta

from filelock import FileLock, Timeout

from tickerbrief.daemon.heartbeat import ping
from tickerbrief.daemon.rounds import explain, run_round
from tickerbrief.delivery.outages import Outage, end_outage, run_outage, settings_outage, tell_outage
from tickerbrief.delivery.outbox import sending_lock
from tickerbrief.domain.errors import InputError, TickerbriefError
from tickerbrief.store.failures import DamagedError, store_error, store_errors
from tickerbrief.workspace.home import Workspace, open_workspace

log = logging.getLogger(__name__)

_SIGNALS = (signal.SIGTERM, signal.SIGINT)
_ROUND_SECONDS = 15
_GRACE_SECONDS = 5  # Docker kills after 10
_TELL_AGAIN = timedelta(minutes=5)  # for a target that did not take the notice of an outage


class _Stopped(BaseException):
    """Leaves a scan between two of its steps. Like KeyboardInterrupt it is no failure, so nothing should catch it."""


@dataclass
class Daemon:
    workspace: Workspace  # with the last settings that could be read
    stopping: bool = False
    _complaint: str = ""
    _was_damaged: bool = False
    _untold: dict[Outage, datetime | None] = field(default_factory=dict)  # when to try again; None once all are told

    def tick(self) -> None:
        """Run one round. It opens the workspace anew, so that edited settings count and nothing builds up in memory."""
        faults: dict[Outage, str] = {}
        try:
            with open_workspace(self.workspace.home, self.workspace.clock) as current:
                self.workspace = current
                end_outage(current, "settings")
        except InputError as error:
            faults[settings_outage(error, goes_on=True)] = f"{error} The daemon goes on with the settings that it had."
        try:
            with (
                closing(replace(self.workspace)) as workspace,
                store_errors(workspace.database_file),
                suppress(_Stopped),
            ):
                if self._was_damaged:  # or a scan that cannot end would ask for its prices every round
                    workspace.check_database(thorough=True)
                    self._was_damaged = False
                run_round(workspace, progress=self._progress)
                end_outage(workspace, "run")
        except Exception as error:  # such as a full disk, which may be mended by the next round
            self._was_damaged = isinstance(error, DamagedError)
            faults[run_outage(error)] = explain(error)
        complaint = " ".join(faults.values())
        if complaint and complaint != self._complaint:
            log.error("%s", complaint)
            ping(self.workspace, failed=True)
        self._complaint = complaint
        self._untold = {outage: self._tell(outage) for outage in faults}

    def _tell(self, outage: Outage) -> datetime | None:
        """Tell the outage if that is due, and return when to try again."""
        now = self.workspace.clock()
        due = self._untold.get(outage, now)
        if due is None or due > now:
            return due
        return None if tell_outage(self.workspace, outage) else now + _TELL_AGAIN

    def _progress(self, stage: str, done: int, total: int) -> None:
        if self.stopping:
            raise _Stopped


def run_once(workspace: Workspace) -> int:
    with _daemon_lock(workspace) as alone:
        if not alone:
            log.info("A daemon is running in this workspace, and will do what is due.")
            return 0
        try:
            return run_round(workspace, once=True)
        except Exception as error:
            tell_outage(workspace, run_outage(store_error(error, workspace.database_file) or error))
            ping(workspace, failed=True)
            raise


def run_forever(workspace: Workspace, greeting: str) -> None:
    from apscheduler.schedulers.background import BackgroundScheduler

    daemon = Daemon(workspace)

    def stop(*_: object) -> None:
        daemon.stopping = True
        for number in _SIGNALS:  # a second signal does not wait
            signal.signal(number, signal.SIG_DFL)

    with _daemon_lock(workspace) as alone:
        if not alone:
            raise TickerbriefError(f"A daemon is already running in {workspace.home}, or `serve` is.")
        for number in _SIGNALS:
            signal.signal(number, stop)
        log.info("%s", greeting)
        # A job for each list would miss edits, and oversleep with the laptop. One frequent job asks what is due.
        scheduler = BackgroundScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None, "coalesce": True})
        scheduler.add_job(
            daemon.tick, "cron", second=f"*/{_ROUND_SECONDS}", timezone=UTC, next_run_time=datetime.now(UTC)
        )
        scheduler.start()
        while not daemon.stopping:
            time.sleep(0.25)
        ending = threading.Thread(target=scheduler.shutdown)
        ending.start()
        ending.join(_GRACE_SECONDS)
        if ending.is_alive():  # a server hangs
            _exit_now(workspace, "Stopped. The unfinished scan will run at the next start.")
    log.info("Stopped.")


@contextmanager
def in_background(workspace: Workspace, is_busy: Callable[[], bool]) -> Iterator[None]:
    """Run the schedules in a thread, whenever no daemon does. If work is unfinished at the end, exit the process."""
    daemon, stop = Daemon(workspace), threading.Event()

    def run() -> None:
        while not stop.is_set():
            with _daemon_lock(workspace) as alone:
                while alone and not stop.is_set():
                    daemon.tick()
                    stop.wait(_ROUND_SECONDS)
            stop.wait(_ROUND_SECONDS)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    try:
        yield
    finally:
        daemon.stopping = True
        stop.set()
    thread.join(_GRACE_SECONDS)
    if thread.is_alive() or is_busy():
        _exit_now(workspace, "Stopped, with work unfinished.")


def _exit_now(workspace: Workspace, farewell: str) -> None:
    """A scan may be cut anywhere, but not a send before its record."""
    with sending_lock(workspace):
        log.info("%s", farewell)
        os._exit(0)


def is_running(workspace: Workspace) -> bool:
    with _daemon_lock(workspace, wait=0) as alone:
        return not alone


@contextmanager
def _daemon_lock(workspace: Workspace, wait: float = 0.5) -> Iterator[bool]:
    """Yield whether the daemon's lock was taken. It waits because `status` holds the lock for an instant."""
    lock = FileLock(workspace.data / "daemon.lock", mode=0o600)
    with suppress(Timeout):
        lock.acquire(timeout=wait)
    try:
        yield lock.is_locked
    finally:
        lock.release()
