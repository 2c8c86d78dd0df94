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

    reply: float = 10  # twice that for a host's first, which has a look-up and a connection to wait for
    first_contact: float = 45  # for any reply at all, over every request until one comes
    retry: float = 0.15  # doubled for each further retry
    back_off: float = 5  # after a 429 that names no time


class NoReplyError(SourceError, ConnectionError):
    """Also a ConnectionError, so that yfinance carries on without a cookie that it could not get."""


class TimedOutError(NoReplyError):
    pass


class NoCrumbError(StoppedError):
    """Yahoo wants a crumb for this kind of request, and gives or accepts none."""


class RateLimiter:
    """Shared by the threads of one scan. The pace is for all of Yahoo, and a limit stops only the host that set it."""

    def __init__(self, deadline: Deadline, requests_per_second: float, timeouts: Timeouts) -> None:
        self.timeouts = timeouts
        self._deadline = deadline
        self._pace = Pace(requests_per_second, _BURST)
        self._in_flight = threading.Semaphore(IN_FLIGHT)
        self._first_contact: Deadline | None = None
        self._answered = False
        self._unreachable = False
        self._asked: set[str] = set()
        self._resume_at: dict[str, float] = {}
        self._limited: set[str] = set()
        self._failures: Counter[str] = Counter()
        self._no_crumb: dict[str, str] = {}
        self._hung: set[tuple[str, str]] = set()

    @contextmanager
    def call(self, endpoint: str, symbol: str = "") -> Iterator[None]:
        """Wrap one call, however many requests it takes. Raises SourceError at once if it is bound to fail."""
        self._check()
        # A symbol whose chart hangs is asked nothing more. Its news hanging says nothing of its chart.
        if self._hung & {(endpoint, symbol), ("chart", symbol)}:
            raise TimedOutError(TIMED_OUT)
        if endpoint in self._no_crumb:
            raise NoCrumbError(self._no_crumb[endpoint])
        if self._failures[endpoint] >= _FAILURES_IN_A_ROW:
            raise StoppedError("Yahoo kept failing, so it was not asked again")
        try:
            yield
        except NoCrumbError as error:
            self._no_crumb[endpoint] = str(error)
            raise
        except StoppedError:
            raise
        except SourceError as error:
            self._failures[endpoint] = 0 if error.permanent else self._failures[endpoint] + 1
            is_slow = isinstance(error, TimedOutError)
            if isinstance(error, NoReplyError) and not self._answered:
                self._unreachable |= not is_slow or bool(self._first_contact and self._first_contact.passed)
            if is_slow and symbol:
                self._hung.add((endpoint, symbol))
            raise
        self._failures[endpoint] = 0

    @contextmanager
    def request(self, host: str) -> Iterator[float]:
        """Wait for a request's turn, and yield its timeout."""
        with self._in_flight:
            self._check(host)
            self.pause(self._pace.reserve())
            self.pause(self._resume_at.get(host, 0) - time.monotonic())
            self._check(host)
            timeout = self._deadline.cap(self.timeouts.reply * (1 if host in self._asked else 2))
            self._asked.add(host)
            if not self._answered:
                self._first_contact = self._first_contact or Deadline.after(self.timeouts.first_contact)
                timeout = self._first_contact.cap(timeout)
            yield timeout
            self._answered = True

    def refused(self, host: str, sent_at: float, retry_after: str) -> None:
        """Make all threads back off once after a host's 429. Raises RateLimitError if the request was sent after that.

        Once prices are limited, the limit is likely to be on all of Yahoo, so no other host is waited for.
        """
        seconds = int(retry_after) if retry_after.isdecimal() else self.timeouts.back_off
        resume_at, prices_limited = self._resume_at.get(host), any(one.startswith("query") for one in self._limited)
        if resume_at is None and seconds <= _LONGEST_BACK_OFF and not prices_limited:
            self._resume_at[host] = time.monotonic() + seconds
        elif resume_at is None or sent_at >= resume_at:
            self._limited.add(host)
            self._check(host)

    @property
    def spare(self) -> int:
        return self._pace.spare

    def pause(self, seconds: float) -> None:
        if seconds > 0:
            time.sleep(self._deadline.cap(seconds))

    def _check(self, host: str = "") -> None:
        if self._unreachable:
            raise StoppedError(UNREACHABLE)
        if host in self._limited:
            raise RateLimitError("Yahoo is limiting requests")
        if self._deadline.passed:
            raise StoppedError(OUT_OF_TIME)
