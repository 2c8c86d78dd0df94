"""The names outside yfinance's public API that sources/yahoo/client.py relies on."""

import inspect
from importlib.metadata import version
from pathlib import Path
from types import SimpleNamespace

import pytest
import yfinance
from curl_cffi import requests
from yfinance import cache
from yfinance.data import YfData

from tickerbrief.domain.clock import Deadline
from tickerbrief.sources.yahoo.client import Client
from tickerbrief.sources.yahoo.rate_limit import RateLimiter, Timeouts


def test_only_the_tested_version_can_be_installed():
    assert f'"yfinance=={version("yfinance")}"' in (Path(__file__).parents[2] / "pyproject.toml").read_text()


def test_a_yfdata_can_be_made_apart_from_the_singleton_and_takes_a_url_with_parameters():
    own = type.__call__(YfData, session=requests.Session())
    assert own is not YfData()
    assert {"url", "params"} <= inspect.signature(own.get).parameters.keys()


@pytest.mark.parametrize("name", ["_load_cookie_curlCffi", "_save_cookie_curlCffi"])
def test_the_cookie_file_is_reached_through_the_methods_that_we_override(name, yahoo, tmp_path, monkeypatch):
    calls = []
    monkeypatch.setattr(YfData, name, lambda _: calls.append(name))
    yahoo.stock("ACME")
    client(tmp_path).json("https://query2.finance.yahoo.com/v7/finance/quote", symbols="ACME")
    assert calls


def test_the_handshake_is_reached_through_the_names_that_we_override_and_reset():
    own = type.__call__(YfData, session=requests.Session())
    assert {"_cookie", "_crumb", "_cookie_strategy", "_session"} <= vars(own).keys()
    own._get_cookie_csrf = own._get_cookie_and_crumb_basic = lambda timeout: tried.append(own._cookie_strategy)
    tried = []
    own._set_cookie_strategy("csrf")
    assert (own._get_cookie_and_crumb(1), tried) == ((None, "basic"), ["csrf", "basic"])
    assert "self._get_cookie_and_crumb(" in inspect.getsource(YfData._make_request)


def test_clearing_the_cookie_cache_manager_makes_it_start_anew(monkeypatch):
    first = cache.get_cookie_cache()
    monkeypatch.setattr(cache._CookieCacheManager, "_Cookie_cache", None)
    assert cache.get_cookie_cache() is not first


def test_a_ticker_asks_for_news_through_its_data_attribute():
    posts, ticker = [], yfinance.Ticker("ACME")
    ticker._data = SimpleNamespace(post=lambda url, **_: posts.append(url) or SimpleNamespace(text="", json=dict))
    assert (ticker.get_news(5), len(posts)) == ([], 1)


def test_a_host_programs_yfinance_keeps_its_own_session(yahoo, tmp_path):
    yahoo.stock("ACME")
    session = YfData()._session
    client(tmp_path).news("ACME", 5)
    assert YfData()._session is session


def client(folder):
    return Client(RateLimiter(Deadline.after(30), 0, Timeouts()), folder)
