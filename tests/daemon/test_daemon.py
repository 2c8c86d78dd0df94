import os
import subprocess
import sys
import time
from datetime import datetime, timedelta
from subprocess import PIPE

import pytest

from benchmarks.soak import FAULTS, soak
from tests.store.damage import damage_table
from tickerbrief.daemon import due
from tickerbrief.daemon.loop import Daemon
from tickerbrief.domain.watchlist import Entry, Watchlist
from tickerbrief.scanner.lock import scan_lock
from tickerbrief.store.runs import list_runs
from tickerbrief.store.schedules import ScheduleState
from tickerbrief.workspace.home import open_workspace

WEEKDAYS = 'schedule: "30 7 * * 1-5"\ntickers: [ACME]\n'
SETTINGS = "[agent]\nprovider = off\n[scan]\nnews_budget = 0\n[notify]\nphone = {}\n"


@pytest.fixture
def desk(home, yahoo, push, monkeypatch):
    """A workspace with one scheduled list. `desk.tick("03-02 07:30")` is a round at that time in New York."""

    class Desk:
        def tick(self, when):
            self.set_clock(when)
            before = len(self.scans)
            self.daemon.tick()
            return len(self.scans) - before

        def set_clock(self, when):
            monkeypatch.setenv("TICKERBRIEF_NOW", f"2026-{when}-05:00")

        def write(self, name, text):
            (home / "watchlists" / f"{name}.yaml").write_text(text)

        @property
        def scans(self):
            return list_runs(workspace.db, kind="scan", limit=100)[::-1]

        @property
        def titles(self):
            return [message["title"] for message in push.messages]

    for symbol in ("ACME", "BOLT"):
        yahoo.stock(symbol, yahoo.walk(80), last="2026-03-06")
    yahoo.etf("SPY", yahoo.walk(80, seed=1), last="2026-03-06")
    (home / "config.ini").write_text(SETTINGS.format(push.url))
    with open_workspace(home, lambda: yahoo.now) as workspace:
        made = Desk()
        made.write("core", WEEKDAYS)
        made.daemon = Daemon(workspace)
        yield made


def test_weekdays_are_monday_to_friday_and_a_late_round_still_counts(desk):
    rounds = ["02-27 07:30:02", "02-27 07:31", "02-28 07:30", "03-01 07:30", "03-02 07:29", "03-02 07:30:01.2"]
    assert [desk.tick(when) for when in rounds] == [1, 0, 0, 0, 0, 1]
    assert [str(scan.session) for scan in desk.scans] == ["2026-02-26", "2026-02-27"]
    assert len(desk.titles) == 2


def test_scans_missed_while_asleep_run_once(desk):
    assert [desk.tick(when) for when in ("02-27 07:30", "03-05 13:00", "03-05 13:01")] == [1, 1, 0]


def test_a_day_with_no_new_session_and_no_opening_is_skipped(desk):
    desk.write("core", WEEKDAYS.replace("1-5", "*"))
    assert [desk.tick(when) for when in ("02-28 07:30", "03-01 07:30", "03-02 07:30")] == [1, 0, 1]
    assert len(desk.titles) == 1  # Monday's scan is of Friday again, and has nothing new


def test_edits_count_without_a_restart_and_a_broken_list_is_told_once(desk, home, push, caplog):
    desk.write("other", "tikers: [BOLT]")
    assert [desk.tick(when) for when in ("02-27 07:30", "02-27 07:31", "02-27 07:32")] == [1, 0, 0]
    assert desk.titles.count("The list other cannot be read") == caplog.text.count("Did you mean 'tickers'?") == 1

    desk.write("other", 'schedule: "0 8 * * *"\ntickers: [BOLT]')
    (home / "config.ini").write_text("[nonsense]")
    assert [desk.tick(when) for when in ("02-27 08:00", "02-27 08:01")] == [1, 0]
    assert (desk.scans[-1].subject, len(desk.titles)) == ("other", 4)
    assert desk.titles.count("tickerbrief failed to read config.ini") == 1
    assert caplog.text.count("goes on with the settings that it had") == 1


def test_a_running_daemon_tells_each_spell_of_damage_once(desk, home, cli):
    database = home / "data/tickerbrief.db"
    desk.set_clock("02-27 07:30")
    assert cli("daemon", "--once").status == 0
    for spell, day in enumerate(("03-02", "03-03"), start=1):
        damage_table(database, "bar_versions")  # which only a scan reads
        for when in ("07:00", "07:30", "07:31", "09:00"):
            desk.set_clock(f"{day} {when}")
            desk.daemon.tick()
        assert desk.titles.count("tickerbrief failed: its database is damaged or missing") == spell
        assert cli("restore").status == 0
        desk.daemon.tick()
        assert len(desk.titles) == 1 + 2 * spell
        assert "failed" not in desk.titles[-1]


def test_a_notice_that_a_target_refused_is_tried_again_but_not_every_round(desk, home, push):
    (home / "data").mkdir()
    (home / "data/tickerbrief.db").touch()
    for when, push.status in (("07:30", 500), ("07:31", 200), ("07:35", 200), ("07:45", 200)):
        desk.set_clock(f"02-27 {when}")
        desk.daemon.tick()
    assert (len(push.requests), len(push.messages)) == (2, 1)


def test_a_failed_scan_is_told_once_and_tried_again(desk, yahoo, cli):
    yahoo.fail("all", 503)
    assert [desk.tick(when) for when in ("02-27 07:30", "02-27 07:31")] == [0, 0]
    assert desk.titles == ["The scan of core failed"]
    assert cli("status", "--json").json["watchlists"][0]["next_run"] == "2026-02-27T07:36:00-05:00"
    yahoo.faults.clear()
    assert [desk.tick(when) for when in ("02-27 07:35", "02-27 07:36", "02-27 09:00")] == [0, 1, 0]
    assert len(desk.titles) == 2


def test_unchecked_tickers_are_asked_for_again(desk, yahoo):
    desk.write("core", WEEKDAYS.replace("ACME", "ACME, BOLT"))
    yahoo.fail("BOLT", 500)
    desk.tick("02-27 07:30")
    yahoo.faults.clear()
    yahoo.requests.clear()
    assert [desk.tick(when) for when in ("02-27 07:31", "02-27 09:00")] == [1, 0]
    assert yahoo.asked("chart") == ["BOLT"]


def test_news_that_failed_is_asked_for_again(desk, yahoo, duckduckgo, home, push):
    (home / "config.ini").write_text(SETTINGS.format(push.url).replace("news_budget = 0", ""))
    yahoo.fail("news", 401)
    assert [desk.tick(when) for when in ("02-27 07:30", "02-27 07:31", "02-27 07:32")] == [1, 1, 0]
    yahoo.faults.clear()
    assert [desk.tick(when) for when in ("02-27 07:37", "02-27 09:00")] == [1, 0]


def test_a_card_that_has_no_headlines_anywhere_is_not_asked_for_again(desk, yahoo, duckduckgo, home, push):
    (home / "config.ini").write_text(SETTINGS.format(push.url).replace("news_budget = 0", ""))
    yahoo.stock("ACME", [*yahoo.walk(80), 60], last="2026-02-26")
    assert [desk.tick(when) for when in ("02-27 07:30", "02-27 07:31")] == [1, 0]
    assert duckduckgo.queries


def test_retries_grow_apart_and_stop():
    now, waits = datetime.fromisoformat("2026-02-27T07:30-05:00"), []
    standing = ScheduleState(now)
    while (standing := due.end(standing, {"scan": "No network."}, now)).retry_at:
        waits.append((standing.retry_at - now) // timedelta(minutes=1))
    assert waits == [0, 5, 15, 45, 120, 240]
    assert standing.owed == ("scan",)


def test_a_scan_that_is_stopped_midway_is_due_again(desk):
    Daemon(desk.daemon.workspace, stopping=True).tick()
    assert (desk.scans, desk.titles) == ([], [])
    assert desk.tick("02-27 07:00") == 1


def test_it_runs_past_a_calendars_last_date(desk, yahoo, monkeypatch):
    yahoo.stock("600000.SS", yahoo.walk(80), exchange="SHH", currency="CNY", last="2027-01-08")
    desk.write("core", 'schedule: "0 18 * * *"\ntimezone: Asia/Shanghai\ntickers: [600000.SS]')
    for day in (7, 8, 9):
        monkeypatch.setenv("TICKERBRIEF_NOW", f"2027-01-{day:02}T18:00+08:00")
        desk.daemon.tick()
    assert [str(scan.session) for scan in desk.scans] == ["2027-01-07", "2027-01-08"]


def test_a_clock_that_is_put_back_does_not_stop_the_schedule(desk):
    assert [desk.tick(when) for when in ("03-05 07:30", "03-02 07:00", "03-02 07:30")] == [1, 0, 1]


def test_a_new_list_is_caught_up_for_a_day_and_no_further(workspace):
    def is_due(schedule):
        watchlist, now = Watchlist("new", "New", (Entry("ACME"),), schedule), workspace.clock()
        return bool(due.begin(workspace, watchlist, due.schedule_state_of(workspace, watchlist, now), now))

    assert [is_due("30 7 * * thu"), is_due("30 7 * * wed")] == [True, False]


def test_once_does_what_is_due_and_sends_what_waits_at_once(desk, cli, push):
    desk.set_clock("02-27 07:31")
    push.status = 500
    assert cli("daemon", "--once").status == 3
    assert len(push.requests) == 1
    shown = cli("status").out
    assert all(
        part in shown for part in ("Fri 27 Feb 07:31 EST", "Mon 2 Mar 07:30 EST", "1 digest of core", "HTTP 500")
    )
    push.status = 200
    assert [cli("daemon", "--once").status for _ in range(2)] == [0, 0]
    assert (len(desk.scans), len(desk.titles)) == (1, 1)
    desk.write("other", "[")
    assert cli("daemon", "--once").status == 2


def test_the_heartbeat_is_pinged_on_success_and_on_failure(desk, home, push):
    with (home / "config.ini").open("a") as file:
        file.write(f"[daemon]\nheartbeat_url = http://{push.address}/beat?id=1\n")
    for when, push.status in (("02-27 07:30", 200), ("02-27 07:31", 200), ("03-02 07:30", 500)):
        desk.tick(when)
    pings = [(request.path, request.query) for request in push.requests if request.method == "GET"]
    assert pings == [("/beat", {"id": "1"}), ("/beat/fail", {"id": "1"})]


def test_the_heartbeat_fails_while_any_list_does_and_recovers_with_the_last_send(desk, home, push, mail):
    (home / "config.ini").write_text(SETTINGS.format(mail.url) + f"[daemon]\nheartbeat_url = http://{push.address}/a")
    desk.write("other", "[")
    desk.tick("02-27 07:30")
    desk.write("other", "[BOLT]")
    for when, mail.down in (("03-02 07:30", True), ("03-02 07:31", True), ("03-02 07:40", False)):
        desk.tick(when)
    assert [request.path for request in push.requests] == ["/a/fail", "/a/fail", "/a"]


@pytest.mark.slow
def test_a_discovery_runs_once_on_its_schedule(cli, home, push):
    (home / "config.ini").write_text(f"[scan]\nsource = sample\n[notify]\nphone = {push.url}\n")
    (home / "watchlists" / "ideas.yaml").write_text('schedule: "0 6 * * *"\ndiscover: industrials\n')
    assert [cli("daemon", "--once").status for _ in range(2)] == [0, 0]
    assert [run["kind"] for run in cli("runs", "list", "--json").json["runs"]] == ["discover"]
    assert cli("status", "--json").json["watchlists"][0]["last_run"]
    assert len(push.messages) == 1


@pytest.fixture
def process(desk):
    if os.name == "nt":
        pytest.skip("Windows has no SIGTERM")

    def start(until):
        started.append(subprocess.Popen([sys.executable, "-m", "tickerbrief", "daemon"], stderr=PIPE, text=True))
        give_up = time.monotonic() + 120
        while not until() and started[-1].poll() is None and time.monotonic() < give_up:
            time.sleep(0.1)
        return started[-1]

    started = []
    yield start
    for each in started:
        each.kill()


@pytest.mark.slow
def test_the_process_catches_up_keeps_a_second_out_and_ends_cleanly_on_sigterm(process, cli, push):
    daemon = process(until=lambda: push.messages)
    assert cli("status", "--json").json["daemon_running"]
    assert "already running" in cli("daemon").err
    daemon.terminate()
    assert daemon.communicate(timeout=60)[1].endswith("Stopped.\n")
    assert (daemon.returncode, len(push.messages)) == (0, 1)
    assert cli("status", "--json").json["waiting"] == []


@pytest.mark.slow
def test_the_daemon_waits_for_a_manual_scan_and_does_not_send_its_digest_again(process, cli, push, workspace):
    with scan_lock(workspace):
        daemon = process(until=lambda: True)
        assert any("waiting for it to end" in line for line in daemon.stderr)
        assert cli("scan").status == 0
    assert any("core: " in line for line in daemon.stderr)
    assert len(push.messages) == 1


@pytest.mark.slow
def test_sigterm_does_not_wait_for_a_server_that_hangs(process, desk, yahoo, push):
    yahoo.fail("ACME", "hang")
    daemon = process(until=lambda: "ACME" in yahoo.asked("chart"))
    daemon.terminate()
    assert "will run at the next start" in daemon.communicate(timeout=60)[1]
    assert (daemon.returncode, push.messages) == (0, [])
    yahoo.faults.clear()
    assert (desk.tick("02-27 07:00"), len(push.messages)) == (1, 1)


@pytest.mark.slow
def test_a_short_soak_loses_no_session_and_sends_none_twice(home):
    result = soak(home, sessions=8, seed=4, fault_chance=1)
    assert set(result.faults) == set(FAULTS)
    assert (len(result.told), result.lost, result.twice) == (16, [], [])
