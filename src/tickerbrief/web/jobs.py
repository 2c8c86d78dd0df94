"""Work that runs off the request, and how far it has got."""

import logging
import secrets
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import Future, wait
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from starlette.exceptions import HTTPException

from tickerbrief.domain.errors import TickerbriefError
from tickerbrief.operations.registry import Caller
from tickerbrief.web.errors import cause_of, status_of
from tickerbrief.web.uploads import Upload

log = logging.getLogger(__name__)

Work = Callable[[Caller], Any]

_AT_ONCE = 4
MOST_UNFINISHED = 32
_MOST_KEPT, _MOST_UPLOADS = 200, 4


@dataclass(frozen=True, slots=True)
class Step:
    stage: str
    done: int
    total: int


@dataclass
class Job:
    name: str
    key: str  # equal for a request that is sent again
    form: Mapping[str, str]  # what was typed, to show it again
    page: str  # the address that shows it; empty for the API's
    uploads: Mapping[str, Upload]
    id: str = field(default_factory=lambda: secrets.token_urlsafe(9))
    steps: tuple[Step, ...] = ()
    result: Any = None
    error: str = ""
    status: int = 200
    ended: Future[None] = field(default_factory=Future)

    @property
    def state(self) -> Literal["running", "done", "failed"]:
        return "running" if not self.ended.done() else "failed" if self.error else "done"

    def progress(self, stage: str, done: int, total: int) -> None:
        earlier = self.steps[:-1] if self.steps and self.steps[-1].stage == stage else self.steps
        self.steps = (*earlier, Step(stage, done, total))

    def as_it_stands(self) -> "Job":
        """Return a copy that does not end while a page is being made from it."""
        return self if self.ended.done() else replace(self, ended=Future(), result=None, error="", status=200)

    def wait(self, seconds: float) -> None:
        wait([self.ended], seconds)


class Jobs:
    """The latest jobs, in memory. What they record is in the workspace, and outlives them."""

    def __init__(self, home: Path) -> None:
        self._home = home
        self._jobs: dict[str, Job] = {}
        self._lock, self._turns = threading.Lock(), threading.Semaphore(_AT_ONCE)

    def start(
        self,
        name: str,
        work: Work,
        key: str = "",
        form: Mapping[str, str] | None = None,
        page: str = "",
        uploads: Mapping[str, Upload] | None = None,
    ) -> Job:
        """Return a new job, or the one that has this `key` and has not failed. Raises HTTPException if many wait."""
        with self._lock:
            jobs = list(self._jobs.values())
            if same := next((job for job in jobs if key and job.key == key and job.state != "failed"), None):
                return same
            if sum(job.state == "running" for job in jobs) >= MOST_UNFINISHED:
                raise HTTPException(429, "Too much work is waiting. Try again when some has ended.")
            for old in [job for job in jobs if job.state != "running"][:-_MOST_KEPT]:
                del self._jobs[old.id]
            for old in [job for job in jobs if job.uploads][:-_MOST_UPLOADS]:
                old.uploads = {}
            job = Job(name, key, form or {}, page, uploads or {})
            self._jobs[job.id] = job
        job.ended.set_running_or_notify_cancel()  # a client that leaves cannot cancel it
        # A daemon thread, unlike an executor's, does not hold up the end of the process.
        threading.Thread(target=self._run, args=(job, work), daemon=True).start()
        return job

    def find(self, job_id: str) -> Job | None:
        return self._jobs.get(job_id)

    def running(self, name: str) -> Job | None:
        with self._lock:
            return next((job for job in self._jobs.values() if job.name == name and job.state == "running"), None)

    def is_busy(self) -> bool:
        with self._lock:
            return any(job.state == "running" for job in self._jobs.values())

    def _run(self, job: Job, work: Work) -> None:
        try:
            with self._turns:
                job.result = work(Caller(self._home, job.progress, remote=True))
        except Exception as error:  # whatever it is, the job must end
            if not isinstance(error, TickerbriefError):
                log.exception("This is a fault in tickerbrief.")
            job.error, job.status = cause_of(error), status_of(error)
        job.ended.set_result(None)
