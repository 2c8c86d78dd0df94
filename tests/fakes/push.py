"""A loopback push service, for Apprise's json:// plugin: put `push.url` under [notify] and read `push.messages`."""

from contextlib import contextmanager
from dataclasses import dataclass, field

import pytest

from tests.fakes._server import serve


@dataclass
class FakePush:
    address: str = ""
    status: int = 200
    messages: list = field(default_factory=list)  # those accepted, each with a "title" and a "message"
    requests: list = field(default_factory=list)  # those refused too

    @property
    def url(self):
        return f"json://{self.address}/secret-path"

    def answer(self, request):
        self.requests.append(request)
        if self.status == 200 and request.body:
            self.messages.append(request.json)
        return self.status, {}


@contextmanager
def running():
    fake = FakePush()
    with serve(fake.answer) as url:
        fake.address = url.removeprefix("http://")
        yield fake


@pytest.fixture
def push():
    with running() as fake:
        yield fake
