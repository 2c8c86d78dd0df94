"""A loopback LangSmith, and the variables that a developer who traces leaves in the shell."""

import re
from dataclasses import dataclass, field

import pytest

from tests.fakes._server import serve


@dataclass
class FakeLangSmith:
    url: str = ""
    requests: list = field(default_factory=list)

    @property
    def env(self):
        return {
            "LANGSMITH_ENDPOINT": self.url,
            "LANGSMITH_API_KEY": "made-up",
            "LANGSMITH_DISABLE_RUN_COMPRESSION": "true",
        }

    @property
    def uploaded(self):
        return "".join(request.body.decode(errors="replace") for request in self.requests)

    @property
    def run_names(self):
        return set(re.findall(r'"name":"([^"]+)"[^{}]*?"run_type"', self.uploaded))

    def answer(self, request):
        self.requests.append(request)
        return 200, {}


@pytest.fixture
def langsmith():
    fake = FakeLangSmith()
    with serve(fake.answer) as fake.url:
        yield fake
