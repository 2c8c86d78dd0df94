"""A loopback DuckDuckGo for the real ddgs. It starts empty.

duckduckgo.add("Acme wins a contract", published="2026-02-26T15:00:00+00:00")
duckduckgo.status = 403
duckduckgo.queries
duckduckgo.yahoo_search.append(("Acme wins a contract", "3 hours ago"))  # and `bing`: ddgs's other engines
"""

import re
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from unittest import mock

import pytest

from tests.fakes._server import serve

_YAHOO_ITEM = (
    '<li><a></a><h4><a href="https://r.example/RU=https%3a%2f%2fsearch.example%2f{2}/RK=2">{0}</a></h4>'
    '<span class="s-source">Harbour Wire</span><span class="s-time">{1}</span></li>'
)
_BING_ITEM = (
    '<div class="newsitem" data-title="{0}" url="https://search.example/{2}" data-author="Harbour Wire">'
    '<span aria-label="{1}"></span></div>'
)


@dataclass
class FakeDuckDuckGo:
    url: str = ""
    status: int = 200
    gives_token: bool = True
    items: list = field(default_factory=list)
    queries: list = field(default_factory=list)
    yahoo_search: list = field(default_factory=list)
    bing: list = field(default_factory=list)

    def add(self, title, published="2026-02-26T15:00:00+00:00", publisher="Harbour Wire", url=None, summary=""):
        """It answers any search whose first word is in its title."""
        date = int(datetime.fromisoformat(published).timestamp()) if published else ""
        url = url or f"https://search.example/{len(self.items)}"
        self.items.append({"date": date, "title": title, "excerpt": summary, "url": url, "source": publisher})

    def answer(self, request):
        if request.path == "/search":
            items = "".join(_YAHOO_ITEM.format(*item, number) for number, item in enumerate(self.yahoo_search))
            return 200, f'<div id="web"><ol>{items}</ol></div>'
        if request.path == "/news/infinitescrollajax":
            return (
                200,
                f"<div>{''.join(_BING_ITEM.format(*item, number) for number, item in enumerate(self.bing))}</div>",
            )
        if request.path != "/news.js":
            self.queries.append(request.query["q"])
            return 200, '<script>vqd="4-1";</script>' if self.gives_token else "<p>Are you a person?</p>"
        word = request.query["q"].lower().split()[0]
        return self.status, {"results": [item for item in self.items if word in item["title"].lower()]}


@contextmanager
def routed_to(url):
    """ddgs has no setting for its host, so its requests are readdressed as they leave."""
    from ddgs.http_client import HttpClient

    send = HttpClient.request

    def request(client, method, address, *args, **kwargs):
        return send(client, method, re.sub(r"^https://[^/]+", url, address), *args, **kwargs)

    with mock.patch.object(HttpClient, "request", request):
        yield


@pytest.fixture
def duckduckgo(home):
    fake = FakeDuckDuckGo()
    with serve(fake.answer) as fake.url, routed_to(fake.url):
        yield fake
