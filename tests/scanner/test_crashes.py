import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL and file size limits")

# Dies on the nth call of a function, as `kill -9` would have it.
KILLED = """
import os, signal, sys, threading
from tickerbrief.cli.main import run
name, calls = sys.argv[1], int(sys.argv[2])
def watch(frame, event, called):
    global calls
    if event == "c_call" and called is os.replace:
        here = "rename"
    else:
        ours = "tickerbrief" in frame.f_code.co_filename or "sqlite_utils" in frame.f_code.co_filename
        here = event == "call" and ours and frame.f_code.co_name
    if here == name:
        calls -= 1
        if not calls:
            os.kill(os.getpid(), signal.SIGKILL)
import tickerbrief.scanner.graph, tickerbrief.scanner.run, yfinance
sys.setprofile(watch)
threading.setprofile(watch)
run(["scan"])
"""
DISK_FILLS = """
import resource, sys
from tickerbrief.cli.main import run
resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv[1]),) * 2)
sys.exit(run(["scan"]))
"""


@pytest.fixture
def morning(reader, stock, yahoo):
    stock("ACME", 90, name="Acme Robotics Inc.")
    yahoo.headline("ACME", "Acme Robotics recalls its warehouse robots")
    reader.follow("ACME")
    return reader


def assert_it_recovers(reader):
    with closing(sqlite3.connect(reader.home / "data/tickerbrief.db")) as db:
        assert db.execute("pragma integrity_check").fetchone() == ("ok",)
    for page in (reader.home / "reports").rglob("[!.]*.html"):
        assert "</html>" in page.read_text(encoding="utf-8")
    for file in (reader.home / "reports").rglob("[!.]*.json"):
        assert json.loads(file.read_text(encoding="utf-8"))
    assert reader.scan()["attention"] == ["ACME"]
    assert [title for title in reader.titles if "failed" not in title] == ["1 of 1 needs a look: ACME −10.0%"]


@pytest.mark.slow
@pytest.mark.parametrize("moment", ["executescript 3", "details 1", "save_memory 1", "rename 12", "flush 1", "prune 1"])
def test_after_a_kill_the_next_scan_completes_and_sends_once(morning, moment):
    assert subprocess.run([sys.executable, "-c", KILLED, *moment.split()], check=False).returncode == -9
    assert_it_recovers(morning)


@pytest.mark.slow
@pytest.mark.parametrize(("limit", "has_fetched"), [(4_000, False), (60_000, False), (310_000, True)])
def test_a_full_disk_is_a_clear_error_and_loses_nothing(morning, limit, has_fetched):
    full = subprocess.run([sys.executable, "-c", DISK_FILLS, str(limit)], capture_output=True, text=True, check=False)
    assert (full.returncode, "Traceback" in full.stderr) == (1, False), full.stderr
    assert ("Prices:" in full.stderr) == has_fetched
    assert_it_recovers(morning)
