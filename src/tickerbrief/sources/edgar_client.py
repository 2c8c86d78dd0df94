"""Requests to the SEC, on its terms: a named sender, under ten a second, and none after a refusal."""

import time
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from tickerbrief.domain.clock import Deadline
from tickerbrief.domain.errors import SourceError
from tickerbrief.sources.pacing import Pace

if TYPE_CHECKING:
    import ssl

    import httpx

T = TypeVar("T")

_TIMEOUT_SECONDS = 15
_FAILURES_IN_A_ROW = 6


class EdgarClient:
    def __init__(self, user_agent: str, deadline: Deadline) -> None:
        self._user_agent, self._deadline = " ".join(user_agent.split()), deadline
        self._pace = Pace(per_second=7, burst=2)
        self._failures = 0
        self._stopped = "" if "@" in user_agent else "[edgar] user_agent needs your name and email address"

    def get(self, url: str, read: Callable[[bytes], T]) -> T | None:
        """Return the document as `read` parses it, or None if there is none. Raises SourceError after one retry."""
        import httpx

        for _ in range(2):
            time.sleep(0 if self._stopped else self._pace.reserve())
            if self._stopped or self._deadline.passed:
                raise SourceError(self._stopped or "the deadline had passed")
            try:
                response = httpx.get(
                    url,
                    headers={b"User-Agent": self._user_agent.encode()},
                    timeout=self._deadline.cap(_TIMEOUT_SECONDS),
                    verify=self._tls,
                )
            except httpx.HTTPError:
                reason = "the SEC could not be reached"
            else:
                if response.status_code < 500:
                    return self._read(response, read)
                reason = f"the SEC answered with an error (HTTP {response.status_code})"
            self._failures += 1
            if self._failures >= _FAILURES_IN_A_ROW:
                self._stopped = reason
        raise SourceError(reason)

    @cached_property
    def _tls(self) -> "ssl.SSLContext":
        import httpx

        return httpx.create_ssl_context()

    def _read(self, response: "httpx.Response", read: Callable[[bytes], T]) -> T | None:
        self._failures = 0
        if response.status_code == 404:
            return None
        if response.status_code in (403, 429):
            # Asking again prolongs the block.
            self._stopped = (
                f"the SEC refused (HTTP {response.status_code}): too many requests, or a bad [edgar] user_agent"
            )
            raise SourceError(self._stopped)
        try:
            return read(response.content)
        except (ValueError, LookupError, TypeError, AttributeError):
            raise SourceError("the SEC's answer could not be read") from None
