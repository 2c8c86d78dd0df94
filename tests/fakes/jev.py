"""A loopback Jev. Asking for the fixture sets a key, so `[jev] mode = auto` is live.

jev.noul = 0.9                                  # or a function of the state and the question's instructions
jev.choice, jev.score, jev.status = "Sell", 3.2, 503
len(jev.requests), jev.requests[0].json["state"]
"""

import threading
import time
from dataclasses import dataclass, field

import pytest

from tests.fakes._server import serve

KEY = "ts-fictional-key"


@dataclass
class FakeJev:
    url: str = ""
    noul: object = 0.62
    score: float = 2.4
    choice: str = "Hold"
    confidence: float = 0.55
    omit: tuple = ()  # the types of question that get no answer
    status: int = 200
    delay: float = 0
    requests: list = field(default_factory=list)
    most_in_flight: int = 0
    _in_flight: int = 0
    _lock: object = field(default_factory=threading.Lock)

    def answer(self, request):
        with self._lock:
            self.requests.append(request)
            self._in_flight += 1
            self.most_in_flight = max(self.most_in_flight, self._in_flight)
        time.sleep(self.delay)
        with self._lock:
            self._in_flight -= 1
        if self.status != 200:
            echo = request.headers.get("Authorization")  # some gateways quote the key that they refuse
            return self.status, {"detail": {"error_type": "refused", "message": f"Refused {echo}"}}
        if request.path != "/v1/systemone":
            return 404, {"detail": "Not Found"}
        body = request.json
        answers = {
            name: {"type": question["type"], **self._decide(body["state"], question)}
            for name, question in body["questions"].items()
            if question["type"] not in self.omit
        }
        model = "jev-1.14.0" if body["model"] == "jev-latest" else body["model"]
        return 200, {"model": model, "answers": answers, "usage": {"input_tokens": 300, "output_tokens": 60}}

    def _decide(self, state, question):
        if question["type"] == "noul":
            return {"noul": self.noul(state, question["instructions"]) if callable(self.noul) else self.noul}
        if question["type"] == "choice":
            return {"choice": self.choice, "confidence": self.confidence, "probabilities": {self.choice: 1.0}}
        legend = {str(level): text for level, text in enumerate(question["criteria"])}
        odds = dict.fromkeys(legend, 1 / len(legend))
        return {"score": self.score, "confidence": self.confidence, "legend": legend, "probabilities": odds}


@pytest.fixture
def jev(home, monkeypatch):
    fake = FakeJev()
    with serve(fake.answer) as fake.url:
        monkeypatch.setenv("TYPESAFE_BASE_URL", fake.url)
        monkeypatch.setenv("TYPESAFE_API_KEY", KEY)
        yield fake
