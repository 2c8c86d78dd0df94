"""Requests to Yahoo: yfinance handles the cookie and crumb, and our session paces and retries.

yfinance has no public way to request a URL, or to keep one client apart from another. Each private name used here has
a test in tests/sources/test_yfinance_names.py, and pyproject.toml allows only the tested version.
"""

import logging
import threading
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import yfinance
from curl_cffi import requests
from curl_cffi.requests.exceptions import RequestException, Timeout
from tenacity import Retrying, retry_if_exception, stop_after_attempt, wait_exponential
from yfinance.cache import _CookieCacheManager
from yfinance.data import YfData
from yfinance.exceptions import YFException

from tickerbrief.domain.errors import SourceError
from tickerbrief.sources.yahoo.rate_limit import TIMED_OUT, UNREACHABLE, NoReplyError, RateLimiter, TimedOutError

_COOKIE_HOSTS = ("fc.yahoo.com", "guce.yahoo.com", "consent.yahoo.com")
_CRUMB = "/getcrumb"
_ATTEMPTS = 4
UNREADABLE = "Yahoo's answer could not be read"

# What yfinance warns of reaches the reader as a gap.
logging.getLogger("yfinance").addHandler(logging.NullHandler())


class _ServerError(SourceError):
    pass


def _may_pass(error: BaseException) -> bool:
    return isinstance(error, _ServerError | NoReplyError) and not isinstance(error, TimedOutError)


class _Session(requests.Session[requests.Response]):
    """Raises on a failed reply. Left to yfinance, each would cost two more requests, for a new crumb and a repeat."""

    def __init__(self, limiter: RateLimiter) -> None:
        super().__init__(impersonate="chrome")
        self.limiter = limiter
        self.latest = threading.local()
        self._failed_handshakes: Counter[str] = Counter()

    def request(self, method: Any, url: str, *args: Any, **options: Any) -> requests.Response:
        if urlsplit(url).netloc in _COOKIE_HOSTS:
            return self._shake_hands(url, lambda: self._send(method, url, options))  # their status means nothing
        retrying = Retrying(
            retry=retry_if_exception(_may_pass),
            stop=stop_after_attempt(_ATTEMPTS),
            wait=wait_exponential(self.limiter.timeouts.retry),
            sleep=self.limiter.pause,
            reraise=True,
        )
        fetch = partial(retrying, self._fetch, method, url, options)
        return self._shake_hands(url, fetch) if url.endswith(_CRUMB) else fetch()

    def _shake_hands(self, url: str, fetch: Callable[[], requests.Response]) -> requests.Response:
        """Charts need no cookie or crumb. yfinance goes on without, but would try again before every request."""
        if self._failed_handshakes[url] < 2:
            with suppress(NoReplyError, _ServerError):
                return fetch()
            self._failed_handshakes[url] += 1
        raise NoReplyError(UNREACHABLE)

    def _fetch(self, method: Any, url: str, options: dict[str, Any]) -> requests.Response:
        while (reply := self._send(method, url, options)).status_code == 429:
            self.limiter.refused(self.latest.sent_at, reply.headers.get("Retry-After") or "")
        if reply.status_code >= 500:
            raise _ServerError(f"Yahoo failed with HTTP {reply.status_code}")
        if reply.status_code == 404 and not url.endswith(_CRUMB):
            raise SourceError("Yahoo has no such symbol", permanent=True)
        self.latest.reply = reply
        return reply

    def _send(self, method: Any, url: str, options: dict[str, Any]) -> requests.Response:
        with self.limiter.request() as timeout:
            self.latest.sent_at = time.monotonic()
            try:
                options["timeout"] = timeout
                return super().request(method, url, **options)
            except Timeout:
                raise TimedOutError(TIMED_OUT) from None
            except RequestException:  # its text can name a proxy, password and all
                raise NoReplyError(UNREACHABLE) from None


class _Data(YfData):  # type: ignore[misc]
    """A cookie file that is damaged or cannot be written costs one request, not the scan."""

    def _load_cookie_curlCffi(self) -> bool:
        with suppress(Exception):
            return bool(super()._load_cookie_curlCffi())
        return False

    def _save_cookie_curlCffi(self) -> bool:
        with suppress(Exception):
            return bool(super()._save_cookie_curlCffi())
        return False


class Client:
    def __init__(self, limiter: RateLimiter, cookie_folder: Path) -> None:
        yfinance.set_tz_cache_location(str(cookie_folder))
        _CookieCacheManager._Cookie_cache = None  # or it would keep to the first folder that this process used
        self._session = _Session(limiter)
        # YfData is a singleton, in which a bad crumb would outlive the scan that got it. This makes one of our own.
        self._data = type.__call__(_Data, session=self._session)

    def json(self, url: str, **parameters: object) -> Any:
        return _body(self._data.get(url, params=parameters))

    def news(self, symbol: str, count: int) -> list[Any]:
        ticker = yfinance.Ticker(symbol)  # given our session, it would pass it to a host program's yfinance too
        ticker._data = self._data
        try:
            items: list[Any] = ticker.get_news(count)
        except YFException:
            raise SourceError(UNREADABLE) from None
        # yfinance gives an empty list for a refusal too, and for a shape that it does not know.
        if not items and _body(self._session.latest.reply)["data"]["lightyearList"]["main"]["edges"]:
            raise SourceError(UNREADABLE)
        return items


def _body(reply: Any) -> Any:
    if reply.status_code >= 400:
        raise SourceError(f"Yahoo refused with HTTP {reply.status_code}")
    return reply.json()
