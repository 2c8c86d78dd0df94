"""A loopback Hugging Face hub, which offers the tiny models under the default names."""

import hashlib
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.fakes.small_models import TinyEntailment, write_tiny_embeddings
from tickerbrief.domain.settings import ModelsSettings


@dataclass
class FakeHub:
    folders: dict  # by a model's name
    entailment: TinyEntailment
    fault: object = None  # an HTTP status, or "stall" to send only the start of a file
    requests: list = field(default_factory=list)  # the path and the headers of each
    closing: threading.Event = field(default_factory=threading.Event)


def _handler(fake):
    class Handler(BaseHTTPRequestHandler):
        def respond(self):
            fake.requests.append((self.path, self.headers))
            name, _, file = self.path.removeprefix("/").partition("/resolve/")
            if isinstance(fake.fault, int) or name not in fake.folders:
                return self.send_error(fake.fault or 404)
            data = (fake.folders[name] / file.partition("/")[2]).read_bytes()
            with suppress(OSError):  # the client gave up
                self.send_response(200)
                self.send_header("X-Repo-Commit", "a" * 40)
                self.send_header("ETag", hashlib.sha256(data).hexdigest())
                self.send_header("Content-Length", str(len(data)))
                self.end_headers()
                if self.command == "GET":
                    self.wfile.write(data[:1])
                    if fake.fault == "stall":
                        fake.closing.wait()
                    self.wfile.write(data[1:])
            return None

        do_GET = do_HEAD = respond

        def log_message(self, *_):
            pass

    return Handler


@pytest.fixture
def hub(no_small_models, tmp_path, monkeypatch):
    entailment, names = TinyEntailment(tmp_path / "hub/entailment"), ModelsSettings()
    write_tiny_embeddings(tmp_path / "hub/embeddings")
    fake = FakeHub({names.entailment: entailment.folder, names.embeddings: tmp_path / "hub/embeddings"}, entailment)
    with ThreadingHTTPServer(("127.0.0.1", 0), _handler(fake)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.delenv("HF_HUB_OFFLINE")
        yield fake
        fake.closing.set()
        server.shutdown()
