"""Every test runs in a temporary home, on a fixed clock, with nothing of the developer's environment."""

import gc
import json
import os
import socket
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import settings

from tickerbrief.cli.main import run

# Each module of tests/fakes brings the fixture for one outside service.
pytest_plugins = [f"tests.fakes.{path.stem}" for path in sorted((Path(__file__).parent / "fakes").glob("[!_]*.py"))]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

# As in the command, since collecting among the libraries' modules took a tenth of the time.
gc.set_threshold(100_000)

NOW = "2026-02-27T07:00:00-05:00"

# A port of our own on which nothing listens, so that a connection to it is refused at once.
_CLOSED = socket.socket()
_CLOSED.bind(("127.0.0.1", 0))
NOBODY_LISTENS = f"127.0.0.1:{_CLOSED.getsockname()[1]}"


@pytest.fixture(autouse=True)
def home(request, tmp_path, monkeypatch):
    folder = tmp_path / "home"
    (folder / "watchlists").mkdir(parents=True)
    for name in list(os.environ):
        if name.startswith(("TYPESAFE_", "OPENAI_", "APCA_", "FINNHUB_")) or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    # A request that no fake takes ends here, and never reaches a real service.
    monkeypatch.setenv("HTTPS_PROXY", f"http://{NOBODY_LISTENS}")
    monkeypatch.setenv("TICKERBRIEF_HOME", str(folder))
    monkeypatch.setenv("TICKERBRIEF_NOW", NOW)
    if not request.node.get_closest_marker("model"):
        monkeypatch.setenv("OLLAMA_HOST", NOBODY_LISTENS)
    return folder


@pytest.fixture
def workspace(home):
    """The home, opened with default settings. To change one, write config.ini and use `open_workspace`."""
    from tickerbrief.workspace.home import open_workspace

    with open_workspace(home) as opened:
        yield opened


@dataclass(frozen=True)
class Outcome:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(capsys):
    """Runs a command in this process: `cli("scan", "--json").json`."""

    def invoke(*arguments):
        capsys.readouterr()
        status = run([str(argument) for argument in arguments])
        return Outcome(status, *capsys.readouterr())

    return invoke


@pytest.fixture
def recordings():
    """The folder that holds `data/`, `labels/` and `standin/`, for tests marked `recorded`."""
    folder = os.environ.get("TICKERBRIEF_RECORDINGS")
    if not folder:
        pytest.skip("TICKERBRIEF_RECORDINGS is not set")
    return Path(folder)
