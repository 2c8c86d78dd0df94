"""Requests to Yahoo: yfinance handles the cookie and crumb, and our session paces and retries.

yfinance has no public way to request a URL, or to keep one client apart from another. Each private name used here has
a test in tests/sources/test_yfinance_names.py, and pyproject.toml allows only the tested version.
"""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit

import yfinance
from curl_cffi import requests
from curl_cffi.requests.exceptions import RequestException, Timeout
from tenacity import Retrying, retry_if_exception, stop_after_attempt, wait_exponential
from yfinance.cache import _CookieCacheManager, get_cookie_cache
from yfinance.data import YfData
from yfinance.exceptions import YFException

from tickerbrief.domain.errors import SourceError
from tickerbrief.sources.interfaces import RateLimitError
from tickerbrief.sources.yahoo.rate_limit import (
    TIMED_OUT,
    UNREACHABLE,
    NoCrumbError,
    NoReplyError,
    RateLimiter,
    TimedOutError,
)

T = TypeVar("T")

_COOKIE_HOSTS = ("fc.yahoo.com", "guce.yahoo.com", "consent.yahoo.com")
_CRUMB = "/getcrumb"
_NEED_A_CRUMB = ("/v7/finance/quote", "/quoteSummary/")
_ATTEMPTS = 4
UNREADABLE = "Yahoo's answer could not be read"

# What yfinance warns of reaches the reader as a gap.
logging.getLogger("yfinance").addHandler(logging.NullHandler())


class _ServerError(SourceError):
    pass


class _RefusedError(SourceError):
    pass


def _may_pass(error: BaseException) -> bool:
    return isinstance(error, _ServerError | NoReplyError) and not isinstance(error, TimedOutError)


class _Session(requests.Session[requests.Response]):
    """Raises on a failed reply. Left to yfinance, each would cost two more requests, for a new crumb and a repeat."""

    def __init__(self, limiter: RateLimiter) -> None:
        super().__init__(impersonate="chrome")
        self.limiter = limiter
        self.latest = threading.local()

    def request(self, method: Any, url: str, *args: Any, **options: Any) -> requests.Response:
        if urlsplit(url).netloc in _COOKIE_HOSTS:
            return self._send(method, url, options)  # their status means nothing
        retrying = Retrying(
            retry=retry_if_exception(_may_pass),
            stop=stop_after_attempt(_ATTEMPTS),
            wait=wait_exponential(self.limiter.timeouts.retry),
            sleep=self.limiter.pause,
            reraise=True,
        )
        return retrying(self._fetch, method, url, options)

    def _fetch(self, method: Any, url: str, options: dict[str, Any]) -> requests.Response:
        while (reply := self._send(method, url, options)).status_code == 429:
            self.limiter.refused(_host(url), self.latest.sent_at, reply.headers.get("Retry-After") or "")
        if reply.status_code in (401, 403) and not url.endswith(_CRUMB):
            raise _RefusedError(f"Yahoo refused with HTTP {reply.status_code}")
        if reply.status_code >= 500:
            raise _ServerError(f"Yahoo failed with HTTP {reply.status_code}")
        if reply.status_code == 404 and not url.endswith(_CRUMB):
            raise SourceError("Yahoo has no such symbol", permanent=True)
        self.latest.reply = reply
        return reply

    def _send(self, method: Any, url: str, options: dict[str, Any]) -> requests.Response:
        with self.limiter.request(_host(url)) as timeout:
            self.latest.sent_at = time.monotonic()
            try:
                options["timeout"] = timeout
                return super().request(method, url, **options)
            except Timeout:
                raise TimedOutError(TIMED_OUT) from None
            except RequestException:  # its text can name a proxy, password and all
                raise NoReplyError(UNREACHABLE) from None


def _host(url: str) -> str:
    """The crumb has a limit of its own, which says nothing about the rest of its host."""
    return "crumb" if url.endswith(_CRUMB) else urlsplit(url).netloc


class _Data(YfData):  # type: ignore[misc]
    """Gets a cookie and a crumb once, and once more after a refusal. Charts and news go on without them.

    A cookie file that is damaged or cannot be written costs one request, not the scan.
    """

    def __init__(self, session: _Session) -> None:
        super().__init__(session)
        self.renewed = self.limited = self._tried = False
        self._handshake = threading.Lock()
        self._crumb_in_use: str | None = None

    def renew(self) -> None:
        """Make the next request get a new cookie. yfinance would load the refused one again until it expires."""
        with self._handshake:
            if self.renewed:
                return
            with suppress(Exception):
                get_cookie_cache().store("curlCffi", None)
            self._session.cookies.clear()
            self._cookie = self._crumb = None
            self._set_cookie_strategy("csrf")  # the consent form that Europe gets; with none, it asks as at first
            self.renewed, self._tried = True, False

    def _get_cookie_and_crumb(self, timeout: float) -> tuple[str | None, str]:
        with self._handshake:
            if not self._tried:  # yfinance would try again before every request
                self._tried, self._crumb_in_use = True, None
                try:
                    self._crumb_in_use = super()._get_cookie_and_crumb(timeout)[0]
                except (SourceError, YFException) as error:
                    self.limited = isinstance(error, RateLimitError)
            return self._crumb_in_use, self._cookie_strategy

    def _get_cookie_csrf(self, timeout: float) -> bool:
        with suppress(NoReplyError):
            return bool(super()._get_cookie_csrf(timeout))
        return False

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
        try:
            return _body(self._renewing(lambda: self._data.get(url, params=parameters)))
        except _RefusedError as error:
            if any(path in url for path in _NEED_A_CRUMB):
                raise NoCrumbError("Yahoo is limiting requests" if self._data.limited else str(error)) from None
            raise

    def news(self, symbol: str, count: int) -> list[Any]:
        ticker = yfinance.Ticker(symbol)  # given our session, it would pass it to a host program's yfinance too
        ticker._data = self._data
        try:
            items: list[Any] = self._renewing(lambda: ticker.get_news(count))
        except YFException:
            raise SourceError(UNREADABLE) from None
        # yfinance gives an empty list for an error too, and for a shape that it does not know.
        if not items and _body(self._session.latest.reply)["data"]["lightyearList"]["main"]["edges"]:
            raise SourceError(UNREADABLE)
        return items

    def _renewing(self, ask: Callable[[], T]) -> T:
        """Return the answer. The scan's first refusal gets a new cookie and one more try."""
        was_renewed = self._data.renewed
        try:
            return ask()
        except _RefusedError:
            if was_renewed or self._data.limited:
                raise
        self._data.renew()
        return ask()


def _body(reply: Any) -> Any:
    if reply.status_code >= 400:
        raise SourceError(f"Yahoo refused with HTTP {reply.status_code}")
    return reply.json()
