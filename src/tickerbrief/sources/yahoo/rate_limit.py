"""When to ask Yahoo, when to ask again and when to stop."""

import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from tickerbrief.domain.clock import Deadline
from tickerbrief.domain.errors import SourceError
from tickerbrief.sources.interfaces import OUT_OF_TIME, RateLimitError, StoppedError
from tickerbrief.sources.pacing import IN_FLIGHT, Pace

UNREACHABLE = "Yahoo could not be reached"
TIMED_OUT = "Yahoo did not answer in time"

_BURST = 100
_FAILURES_IN_A_ROW = 12
_LONGEST_BACK_OFF = 60


@dataclass(frozen=True, slots=True)
class Timeouts:
    """In seconds."""

    reply: float = 10
    first_contact: float = 7  # for any reply at all, over every request until one comes
    retry: float = 0.15  # doubled for each further retry
    back_off: float = 5  # after a 429 that names no time


class NoReplyError(SourceError, ConnectionError):
    """Also a ConnectionError, so that yfinance carries on without a cookie that it could not get."""


class TimedOutError(NoReplyError):
    pass


class RateLimiter:
    """Shared by the threads of one scan."""

    def __init__(self, deadline: Deadline, requests_per_second: float, timeouts: Timeouts) -> None:
        self.timeouts = timeouts
        self._deadline = deadline
        self._pace = Pace(requests_per_second, _BURST)
        self._in_flight = threading.Semaphore(IN_FLIGHT)
        self._first_contact: Deadline | None = None
        self._answered = False
        self._resume_at: float | None = None
        self._stopped: StoppedError | None = None
        self._failures: Counter[str] = Counter()
        self._hung: set[str] = set()

    @contextmanager
    def call(self, endpoint: str, symbol: str = "") -> Iterator[None]:
        """Wrap one call, however many requests it takes. Raises SourceError at once if it is bound to fail."""
        self._check()
        if symbol in self._hung:
            raise TimedOutError(TIMED_OUT)
        if self._failures[endpoint] >= _FAILURES_IN_A_ROW:
            raise StoppedError("Yahoo kept failing, so it was not asked again")
        try:
            yield
        except SourceError as error:
            self._failures[endpoint] = 0 if error.permanent else self._failures[endpoint] + 1
            if isinstance(error, NoReplyError) and not self._answered:
                self._stopped = StoppedError(UNREACHABLE)
            if isinstance(error, TimedOutError) and symbol:
                self._hung.add(symbol)
            raise
        self._failures[endpoint] = 0

    @contextmanager
    def request(self) -> Iterator[float]:
        """Wait for a request's turn, and yield its timeout."""
        with self._in_flight:
            self._check()
            self.pause(self._pace.reserve())
            self.pause((self._resume_at or 0) - time.monotonic())
            self._check()
            timeout = self._deadline.cap(self.timeouts.reply)
            if not self._answered:
                self._first_contact = self._first_contact or Deadline.after(self.timeouts.first_contact)
                # Half, so that a blocked cookie host leaves time to try the others.
                timeout = self._first_contact.cap(min(timeout, self.timeouts.first_contact / 2))
            yield timeout
            self._answered = True

    def refused(self, sent_at: float, retry_after: str) -> None:
        """Make all threads back off once after a 429. Raises RateLimitError if the request was sent after that."""
        seconds = int(retry_after) if retry_after.isdecimal() else self.timeouts.back_off
        if self._resume_at is None and seconds <= _LONGEST_BACK_OFF:
            self._resume_at = time.monotonic() + seconds
        elif self._resume_at is None or sent_at >= self._resume_at:
            self._stopped = RateLimitError("Yahoo is limiting requests")
            self._check()

    @property
    def spare(self) -> int:
        return self._pace.spare

    def pause(self, seconds: float) -> None:
        if seconds > 0:
            time.sleep(self._deadline.cap(seconds))

    def _check(self) -> None:
        if self._stopped:
            raise type(self._stopped)(str(self._stopped))
        if self._deadline.passed:
            raise StoppedError(OUT_OF_TIME)
