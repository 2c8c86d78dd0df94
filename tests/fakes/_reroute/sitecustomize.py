"""Sends what yfinance asks of Yahoo to FAKE_YAHOO_URL, while that is set. Python loads it from PYTHONPATH."""

import os
import time
from http.cookiejar import Cookie
from urllib.parse import urlsplit

from curl_cffi.requests import Session

_request = Session.request


def _rerouted(session, method, url, *args, **options):
    base, host = os.environ.get("FAKE_YAHOO_URL"), urlsplit(url).hostname
    if not base or not host.endswith(".yahoo.com"):
        return _request(session, method, url, *args, **options)
    reply = _request(session, method, f"{base}/{url.removeprefix('https://')}", *args, **options)
    if host == "fc.yahoo.com":  # a loopback server cannot set a cookie for yahoo.com
        expires = int(time.time()) + 86_400
        place = (".yahoo.com", True, True, "/", True)
        session.cookies.jar.set_cookie(Cookie(0, "A3", "a", None, False, *place, True, expires, False, None, None, {}))
    if reply.status_code == 429:
        reply.headers["Retry-After"] = "0"  # so that no test sits through the back-off
    return reply


Session.request = _rerouted
