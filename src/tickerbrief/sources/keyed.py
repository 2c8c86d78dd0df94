"""What the sources that need a key share: sending it, keeping within its allowance, and stopping once it is refused."""

import re
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from tickerbrief.domain.clock import Clock, Deadline
from tickerbrief.domain.errors import SourceError
from tickerbrief.domain.sources import source_name
from tickerbrief.sources.interfaces import OUT_OF_TIME, RateLimitError, StoppedError
from tickerbrief.sources.pacing import Allowance

if TYPE_CHECKING:
    import ssl

    import httpx

T = TypeVar("T")

_TIMEOUT_SECONDS = 10
_ATTEMPTS, _RETRY_SECONDS = 3, 0.1
_FAILURES_IN_A_ROW = 8
_ODD_SHAPE = (ValueError, LookupError, TypeError, AttributeError, OverflowError, OSError)
_US_SYMBOL = re.compile(r"[A-Z][A-Z0-9]*(-[A-Z])?")


def us_symbol(symbol: str) -> str:
    """Return a US listing's symbol with a dot before its class, as in BRK.B, and nothing for any other listing."""
    return symbol.replace("-", ".") if _US_SYMBOL.fullmatch(symbol) else ""


def web_link(url: object) -> str:
    return url if isinstance(url, str) and url.lower().startswith(("https://", "http://")) else ""


class RejectedError(SourceError):
    """The service would not answer this one request. `reply` is for code to read: it could repeat the key."""

    def __init__(self, reason: str, reply: str) -> None:
        super().__init__(reason)
        self.reply = reply


class KeyedSource:
    """Make one for each scan. The key travels only in a header, and no error holds a word of a request or a reply."""

    name: str
    gives: ClassVar[str]  # for `doctor` to offer
    url: ClassVar[str]
    variables: ClassVar[Mapping[str, str]]  # by the header that each is sent in
    limits: ClassVar[Sequence[tuple[int, float]]]  # so many requests in so many seconds, the longest span first

    def __init__(self, env: Mapping[str, str], clock: Clock, deadline: Deadline) -> None:
        self._clock, self._deadline, self._title = clock, deadline, source_name(self.name)
        self._headers = {header: env.get(variable, "").strip() for header, variable in self.variables.items()}
        self._allowances = [Allowance(most, seconds) for most, seconds in self.limits]
        self._failures, self._opening = 0, threading.Lock()
        self._tls: ssl.SSLContext | None = None
        self.unset = [variable for header, variable in self.variables.items() if not self._headers[header]]
        self.stopped: StoppedError | None = None

    def spare_requests(self) -> int:
        return self._allowances[0].spare

    def _listed(self, symbol: str) -> str:
        """Return the symbol as the service spells it. Raises SourceError unless it is a US listing's."""
        if spelled := us_symbol(symbol):
            return spelled
        raise SourceError(f"{self._title} has only US listings")

    def _get(self, path: str, parameters: Mapping[str, str | int], read: Callable[[Any], T]) -> T:
        """Return the reply as `read` makes it from JSON. Raises SourceError."""
        reply = self._reply(path, parameters)
        if reply.status_code == 401:
            raise self._stop_for_the_key()
        if reply.status_code == 429:
            raise self._stop(RateLimitError(f"{self._title}'s allowance of requests is spent"))
        if reply.status_code != 200:
            raise RejectedError(f"{self._title} refused with HTTP {reply.status_code}", reply.text)
        try:
            return read(reply.json())
        except _ODD_SHAPE:
            raise SourceError(f"{self._title}'s answer could not be read") from None

    def _reply(self, path: str, parameters: Mapping[str, str | int]) -> "httpx.Response":
        import httpx

        if not all(key.isascii() and key.isprintable() for key in self._headers.values()):
            raise self._stop_for_the_key()
        with self._opening:
            self._tls = self._tls or httpx.create_ssl_context()
        for attempt in range(_ATTEMPTS):
            self._wait(attempt * _RETRY_SECONDS)
            for allowance in self._allowances:
                self._wait(allowance.reserve())
            timeout, weight = self._deadline.cap(_TIMEOUT_SECONDS), 1
            try:
                reply = httpx.get(
                    self.url + path, params=parameters, headers=self._headers, timeout=timeout, verify=self._tls
                )
            except httpx.TimeoutException:
                reason, weight = f"{self._title} did not answer in time", _FAILURES_IN_A_ROW // 2
            except httpx.HTTPError:
                reason = f"{self._title} could not be reached"
            else:
                if reply.status_code < 500:
                    self._failures = 0
                    return reply
                reason = f"{self._title} failed with HTTP {reply.status_code}"
            self._failures += weight
            if self._failures >= _FAILURES_IN_A_ROW:
                raise self._stop(StoppedError(reason))
        raise SourceError(reason)

    def _wait(self, seconds: float) -> None:
        if seconds > 0 and not self.stopped:
            time.sleep(self._deadline.cap(seconds))
        if self.stopped:
            raise type(self.stopped)(str(self.stopped))
        if self._deadline.passed:
            raise StoppedError(OUT_OF_TIME)

    def _stop_for_the_key(self) -> StoppedError:
        return self._stop(StoppedError(f"{self._title} refused the key in {' and '.join(self.variables.values())}"))

    def _stop(self, error: StoppedError) -> StoppedError:
        self.stopped = error
        return error
