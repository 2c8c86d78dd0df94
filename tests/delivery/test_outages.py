"""A fault that stops every digest is told once."""

import os
import shutil
import subprocess
import sys
import tempfile

import pytest

import tickerbrief
from tests.store.damage import LOSSES, damage_table, execute
from tickerbrief.domain.errors import TickerbriefError

SETTINGS = "[scan]\nsource = sample\n[agent]\nprovider = off\n[notify]\nphone = ${PUSH}\n"
SENDERS = [("scan",), ("daemon", "--once"), ("daemon",)]


@pytest.fixture(autouse=True)
def reader(home, push, monkeypatch, tmp_path):
    (tmp_path / "tmp").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "tmp"))
    monkeypatch.setattr(tempfile, "tempdir", None)
    (home / ".env").write_text(f"PUSH={push.url}\n")
    (home / "config.ini").write_text(SETTINGS)
    (home / "watchlists/core.yaml").write_text('schedule: "0 6 * * *"\ntickers: [ACME]')


@pytest.fixture
def db(home, cli):
    assert cli("notes", "add", "Mind its debt.").status == 0
    return home / "data/tickerbrief.db"


def notices(push):
    return [f"{each['title']}\n{each['message']}" for each in push.messages if "failed" in each["title"]]


@pytest.mark.parametrize("command", SENDERS, ids=" ".join)
def test_each_command_that_sends_tells_of_a_typo_and_of_an_empty_database_once(db, home, cli, push, command):
    (home / "config.ini").write_text(SETTINGS + "[cache]\nfreshness_hours = hunter2\n")
    assert [cli(*command).status for _ in range(2)] == [2, 2]
    (home / "config.ini").write_text(SETTINGS)
    db.write_bytes(b"")
    assert [cli(*command).status for _ in range(2)] == [1, 1]
    typo, empty = notices(push)
    assert "line 8 of config.ini" in typo
    assert "tickerbrief restore" in empty
    assert not [secret for secret in ("hunter2", "secret-path", str(home)) if secret in typo + empty]


@pytest.mark.parametrize("loss", LOSSES)
def test_a_lost_database_is_a_clear_error_and_one_notice(db, cli, push, loss):
    LOSSES[loss](db)
    for command in SENDERS[:2]:
        outcome = cli(*command)
        assert (outcome.status, "tickerbrief restore" in outcome.err) == (1, True)
    assert len(notices(push)) == len(push.messages) == 1


def test_an_idle_round_does_not_take_damage_for_mended(db, cli, push):
    cli("daemon", "--once")
    damage_table(db, "bar_versions")
    assert [cli(*command).status for command in (SENDERS[0], SENDERS[1], SENDERS[0])] == [1, 0, 1]
    assert len(notices(push)) == 1


def test_damage_inside_a_stored_value_is_told_once_and_can_be_restored(db, cli, push):
    cli("daemon", "--once")
    execute(db, "update runs set body = x'00ff'")
    for _ in range(2):
        outcome = cli("scan")
        assert (outcome.status, "tickerbrief restore" in outcome.err) == (1, True)
        cli("daemon", "--once")
    assert len(notices(push)) == 1
    assert [cli("restore").status, cli("scan").status] == [0, 0]


def test_a_preview_and_other_commands_send_nothing(db, home, cli, push):
    db.write_bytes(b"")
    for config, status in ((SETTINGS, 1), (SETTINGS + "[typo]", 2)):
        (home / "config.ini").write_text(config)
        assert [cli(*command).status for command in (("scan", "--no-send"), ("status",))] == [status] * 2
        with pytest.raises(TickerbriefError):
            tickerbrief.scan(send=False)
    assert push.requests == []
    with pytest.raises(TickerbriefError):
        tickerbrief.scan()
    assert len(notices(push)) == 1


def test_the_same_typo_is_told_again_once_it_had_been_fixed(home, cli, push):
    for config in ("[typo]", "[typo]", "", "[typo]"):
        (home / "config.ini").write_text(SETTINGS + config)
        cli("daemon", "--once")
    assert len(notices(push)) == 2


def test_only_a_target_that_missed_the_notice_gets_it_at_the_next_run(home, cli, push, mail):
    (home / "config.ini").write_text(f"{SETTINGS}mail = {mail.url}\nbroken = nosuch://x\n[typo]")
    for mail.down in (True, False, False):
        cli("scan")
    assert (len(push.messages), len(mail.messages)) == (1, 1)


@pytest.mark.parametrize(
    "config",
    [
        b"[notfy]\nphone = ${PUSH}",
        b"[notify\nphone = '${PUSH}'  ; mine",
        b"phone = ${PUSH}\n[daemon]\nheartbeat_url = ${PUSH}",
        b"[notify]\nphone ${PUSH}",
        b"[notify]\n${PUSH}",
        b"[notify]\nphone = ${PUSH}\nphone = ${PUSH}\n; old = ${PUSH}",
        b"[notify]\nphone = ${PUSH}\n[parked]\nold = ${PUSH}",
        b"; caf\xe9\r\n[Notify]\r\nphone: ${PUSH}\r\n",
        "[notify]\nphone = ${PUSH}".encode("utf-16"),
    ],
)
def test_a_target_is_found_in_a_config_that_cannot_be_read(home, cli, push, config):
    (home / "config.ini").write_bytes(config)
    assert cli("scan").status == 2
    assert len(notices(push)) == 1


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
@pytest.mark.parametrize("read_only", [["data"], ["data/tickerbrief.db"], ["data", "."]], ids=" ".join)
def test_read_only_data_is_a_clear_error_and_one_notice(db, home, cli, push, read_only):
    bound = []
    if os.geteuid() == 0:  # root ignores permissions, unless it gives up the right to
        if not shutil.which("setpriv"):
            pytest.skip("needs setpriv when run as root")
        bound = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]
    for name in read_only:
        (home / name).chmod(0o500)
    try:
        for command in SENDERS[:2]:
            run = [*bound, sys.executable, "-m", "tickerbrief", *command]
            done = subprocess.run(run, capture_output=True, text=True, check=False)
            assert (done.returncode, "cannot be written to" in done.stderr) == (1, True), done.stderr
            assert "Traceback" not in done.stderr
    finally:
        for name in read_only:
            (home / name).chmod(0o700)
    assert len(notices(push)) == len(push.messages) == 1
    assert cli("scan").status == 0
    assert not list(home.parent.rglob(".tickerbrief-told-*"))
