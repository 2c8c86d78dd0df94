"""`serve` as a process, and what starts it."""

import json
import re
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx
import pytest

from tests.web.conftest import TOKEN

pytestmark = pytest.mark.usefixtures("sample")


@pytest.fixture
def scheduled(sample, home, push):
    with (home / "config.ini").open("a") as config:
        config.write(f"[notify]\nphone = {push.url}\n")
    (home / "watchlists/core.yaml").write_text('schedule: "0 6 * * *"\ntickers: [ACME]\n')


@pytest.mark.slow
def test_it_runs_the_schedules_so_that_no_daemon_can(scheduled, server, push, cli):
    for _ in range(300):
        if not push.messages:
            time.sleep(0.2)
    assert "ACME" in push.messages[0]["title"]
    assert "already running" in cli("daemon").err


@pytest.mark.slow
def test_it_leaves_the_schedules_to_a_daemon(scheduled, workspace, request, push):
    from tickerbrief.daemon.loop import _daemon_lock

    with _daemon_lock(workspace):
        address = request.getfixturevalue("server")
        today = httpx.get(address, headers={"Authorization": f"Bearer {TOKEN}"}, trust_env=False, timeout=60).text
        time.sleep(3)
        assert ("Never scanned" in today, "Nothing is running" in today, push.messages) == (True, False, [])


@pytest.mark.slow
def test_the_images_command_serves_and_ends_cleanly_on_a_signal():
    command = json.loads(re.search(r"^CMD (.*)", (Path(__file__).parents[2] / "Dockerfile").read_text(), re.M)[1])
    on_loopback = [word.replace("0.0.0.0", "127.0.0.1") for word in command]
    with subprocess.Popen(
        [sys.executable, "-m", "tickerbrief", *on_loopback, "--port", "0"], stdout=subprocess.PIPE, text=True
    ) as served:
        link = re.search(r"http\S+", served.stdout.readline())[0]
        page = httpx.get(link, follow_redirects=True, trust_env=False, timeout=60)
        served.terminate()
    assert ("Scan now" in page.text, served.returncode) == (True, 0)


@pytest.mark.parametrize("manager", ["systemd", "launchd"])
def test_service_can_run_it(cli, manager):
    unit = cli("service", manager, "--serve", "--port", "9000")
    assert re.search(r"serve\b.*--host.*127\.0\.0\.1.*--port.*9000", unit.out, re.S)
    assert "Sign in with" in unit.err


def test_service_warns_of_the_folders_that_launchd_cannot_reach(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    (inside := tmp_path / "Documents/brief").mkdir(parents=True)
    assert "this will fail" in cli("--home", inside, "service", "launchd").err
    elsewhere = cli("service", "launchd").err
    assert ("this will fail" in elsewhere, "cannot reach Documents" in elsewhere) == (False, True)


def test_a_port_that_is_taken_is_named(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        refused = cli("serve", "--port", taken.getsockname()[1])
    assert (refused.status, "Choose another with --host or --port" in refused.err) == (2, True)
