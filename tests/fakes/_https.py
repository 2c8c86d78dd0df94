"""Sending httpx's requests for one host to a fake."""

import os
from contextlib import contextmanager
from unittest import mock

from tests.fakes._server import serve


@contextmanager
def serve_as(host, answer):
    import httpx

    send = httpx.HTTPTransport.handle_request

    def handle_request(transport, request):
        request.url = httpx.URL(str(request.url).replace(f"https://{host}", url))
        return send(transport, request)

    with (
        serve(answer) as url,
        mock.patch.object(httpx.HTTPTransport, "handle_request", handle_request),
        mock.patch.dict(os.environ, NO_PROXY=",".join(filter(None, (os.environ.get("NO_PROXY"), host)))),
    ):
        yield
