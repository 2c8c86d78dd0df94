"""Pacing requests: a few at once, at a bounded rate."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from tickerbrief.domain.errors import SourceError

T = TypeVar("T")
R = TypeVar("R")

IN_FLIGHT = 4


def attempt(function: Callable[[T], R], item: T) -> tuple[T, R | SourceError]:
    """Return the item with its result, or with its SourceError."""
    try:
        return item, function(item)
    except SourceError as error:
        return item, error


def in_parallel(function: Callable[[T], R], items: Iterable[T]) -> Iterator[tuple[T, R | SourceError]]:
    """Yield an attempt at each item, in the order given. `function` must not use the database."""
    pool = ThreadPoolExecutor(IN_FLIGHT)
    try:
        yield from pool.map(lambda item: attempt(function, item), items)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


class Pace:
    """A token bucket: `burst` requests at once, then `per_second`. A rate of 0 never waits."""

    def __init__(self, per_second: float, burst: int, timer: Callable[[], float] = time.monotonic) -> None:
        self._per_second, self._burst, self._timer = per_second, burst, timer
        self._tokens, self._counted_at = float(burst), timer()
        self._turns, self._lock = 0, threading.Lock()

    @property
    def spare(self) -> int:
        """What is left of the opening burst. It does not grow with time, so a slow scan asks for no more."""
        return max(0, self._burst - self._turns)

    def reserve(self) -> float:
        """Take a turn, and return the seconds until it comes."""
        with self._lock:
            self._turns += 1
            if not self._per_second:
                return 0
            now = self._timer()
            self._tokens = min(self._burst, self._tokens + (now - self._counted_at) * self._per_second) - 1
            self._counted_at = now
            return max(0, -self._tokens / self._per_second)


class Allowance:
    """At most `most` requests in any span of `seconds`, with no wait until they are used up."""

    def __init__(self, most: int, seconds: float, timer: Callable[[], float] = time.monotonic) -> None:
        self._most, self._seconds, self._timer = most, seconds, timer
        self._turns: deque[float] = deque(maxlen=most)
        self._lock = threading.Lock()

    @property
    def spare(self) -> int:
        """What is left of the first span's requests."""
        return self._most - len(self._turns)

    def reserve(self) -> float:
        """Take a turn, and return the seconds until it comes."""
        with self._lock:
            now = self._timer()
            self._turns.append(now if self.spare else max(now, self._turns[0] + self._seconds))
            return self._turns[-1] - now
