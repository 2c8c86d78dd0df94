"""The app over the test's home: in this process as `client`, or as a real `server` with a browser's `page`."""

import re
import shutil
import subprocess
import sys

import pytest
from starlette.testclient import TestClient

from tests.render.test_browser import OFFLINE
from tickerbrief.domain.clock import SAMPLE_NOW
from tickerbrief.web.app import create_app
from tickerbrief.web.tokens import load_credentials
from tickerbrief.workspace.home import open_workspace

TOKEN = "a-token-for-tests"
ORIGIN = "http://127.0.0.1:8750"


class Client(TestClient):
    def submit(self, path, files=None, **fields):
        """Posts a form, and returns the page that shows how its job ended."""
        return self.ended(self.post(path, data=fields, files=files))

    def ended(self, page):
        while running := re.search(r'data-job="([^"]+)"', page.text):
            self.app.state.jobs.find(running[1]).wait(60)
            page = self.get(page.url.copy_set_param("job", running[1]))
        return page


@pytest.fixture
def sample(home, monkeypatch):
    """Makes the home use the offline sample market, with no chat model."""
    monkeypatch.setenv("TICKERBRIEF_NOW", SAMPLE_NOW.isoformat())
    (home / "config.ini").write_text("[scan]\nsource = sample\n[agent]\nprovider = off\n")
    (home / "watchlists" / "core.yaml").write_text(
        "name: Core\nbenchmark: WHOLE\ntickers:\n  - ACME  # skates\n  - BOLT\n"
    )


@pytest.fixture
def stranger(home, monkeypatch):
    """A client that has not signed in."""
    monkeypatch.setenv("TICKERBRIEF_TOKEN", TOKEN)
    with open_workspace(home) as workspace:
        return Client(create_app(workspace.home, load_credentials(workspace)), base_url=ORIGIN)


@pytest.fixture
def client(stranger):
    """A client that has signed in, and sends what a browser on the app's own pages would."""
    owner = Client(stranger.app, base_url=ORIGIN, headers={"Origin": ORIGIN, "Accept": "text/html"})
    owner.get("/signin", params={"token": TOKEN}, follow_redirects=False)
    return owner


@pytest.fixture
def server(home, monkeypatch):
    """Runs `tickerbrief serve`, and gives its address."""
    monkeypatch.setenv("TICKERBRIEF_TOKEN", TOKEN)
    command = [sys.executable, "-m", "tickerbrief", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"(http://\S+)/signin", process.stdout.readline())[1]
        finally:
            process.terminate()


@pytest.fixture
def page(server):
    """A signed-in page on a phone. The test fails if a script does, or is blocked."""
    from playwright.sync_api import sync_playwright

    if not (chromium := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.fail("chromium is not on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=[*OFFLINE, "--no-proxy-server"])
        opened, faults = browser.new_page(base_url=server, viewport={"width": 375, "height": 740}), []
        opened.set_default_timeout(60_000)
        opened.on("pageerror", lambda error: faults.append(error))
        opened.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        opened.goto(f"/signin?token={TOKEN}")
        yield opened
    assert faults == []
