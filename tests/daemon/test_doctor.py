import plistlib
import shlex
import sys
from pathlib import Path

import pytest

from tickerbrief.daemon.units import systemd_unit


@pytest.fixture
def doctor(cli, home, yahoo):
    yahoo.etf("SPY")
    (home / "watchlists" / "core.yaml").write_text("[ACME]")

    def run(config=""):
        (home / "config.ini").write_text(config)
        outcome = cli("doctor")
        return outcome.status, {line[8:23].strip(): (line[:7].strip(), line[24:]) for line in outcome.out.splitlines()}

    return run


def test_optional_things_being_absent_is_no_failure(doctor):
    status, found = doctor()
    assert status == 0
    assert {found[subject][0] for subject in ("Config", "List core", "Database", "Yahoo")} == {"ok"}
    assert {found[subject][0] for subject in ("Ollama", "Embeddings", "Jev", "EDGAR", "Targets")} == {"off"}


def test_it_asks_every_service_each_time_and_sends_nothing(doctor, ollama, jev, edgar, push):
    edgar.company("AAPL")
    config = f"[edgar]\nuser_agent = A Reader reader@example.com\n[notify]\nphone = {push.url}\n"
    status, found = doctor(config)
    assert status == 0
    assert {found[subject][0] for subject in ("Ollama", "Glossary", "Jev", "EDGAR", "Target phone")} == {"ok"}

    jev.status, edgar.status = 401, 403
    ollama.models.clear()
    status, found = doctor(config)
    assert (status, found["Jev"][0], found["EDGAR"][0], push.requests) == (1, "FAILED", "FAILED", [])
    assert "ollama pull llama3.1" in found["Ollama"][1]
    assert "Glossary" not in found


def test_it_makes_a_real_call_to_the_chat_model_each_time(doctor, ollama):
    ollama.say("Hello.", "")
    assert doctor()[1]["Ollama"][0] == "ok"
    state, text = doctor()[1]["Ollama"]
    assert (state, "empty reply" in text) == ("warning", True)


def test_one_failure_does_not_hide_the_others(doctor, home, yahoo):
    yahoo.fail("all", 503)
    (home / "watchlists" / "bad.yaml").write_text("tikers: [A]")
    status, found = doctor("[jev]\nmode = live\n[notify]\nphone = ${UNSET}\n[daemon]\nheartbeat_url = secret\n")
    failed = [subject for subject, (state, _) in found.items() if state == "FAILED"]
    assert (status, failed) == (2, ["List bad", "Yahoo", "Jev", "Target phone", "Heartbeat"])
    assert "secret" not in found["Heartbeat"][1]


def test_it_names_a_broken_config_and_a_broken_database(doctor, home):
    assert doctor("[agnet]")[1]["Config"][0] == "FAILED"
    (home / "data").mkdir()
    (home / "data" / "tickerbrief.db").write_text("Not a database at all.")
    status, found = doctor()
    assert (status, found["Database"][0]) == (1, "FAILED")


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")
def test_it_names_a_readable_env_file(doctor, home):
    (home / ".env").touch()
    (home / ".env").chmod(0o644)
    status, found = doctor()
    assert (status, found["Secrets"][0]) == (0, "warning")
    assert f"chmod 600 {home / '.env'}" in found["Secrets"][1]
    (home / ".env").chmod(0o600)
    assert "Secrets" not in doctor()[1]


def test_a_unit_runs_this_workspace_with_this_python(cli, home):
    command = [sys.executable, "-m", "tickerbrief", "--home", str(home), "daemon"]
    assert plistlib.loads(cli("service", "launchd").out.encode())["ProgramArguments"] == command
    (start,) = [line for line in cli("service", "systemd").out.splitlines() if line.startswith("ExecStart=")]
    assert shlex.split(start.removeprefix("ExecStart=")) == command


def test_a_folders_name_stays_one_word_in_a_systemd_unit():
    assert '"100%% $$HOME \\"a\\"\\nb"' in systemd_unit(Path('100% $HOME "a"\nb')).text


def test_restore_works_while_the_settings_are_broken(cli, home):
    assert cli("book", "deposit", "100").status == 0
    settings = home / "config.ini"
    (home / "data/tickerbrief.db").write_bytes(b"not a database" * 500)
    settings.write_text("[scan]\nno_such_setting = 1\n")
    assert (cli("status").status, cli("restore").status) == (2, 0)
    settings.write_text("")
    assert cli("book", "show", "--json").json["cash"] == 100


def test_it_tests_each_key_and_says_why_finnhub_is_off_for_a_public_folder(doctor, alpaca, finnhub):
    assert {doctor()[1][subject][0] for subject in ("Alpaca", "Finnhub")} == {"ok"}
    alpaca.status = 401
    status, found = doctor("[report]\npublic = true\n")
    assert (status, found["Alpaca"][0], found["Finnhub"][0]) == (1, "FAILED", "off")
    assert "APCA_API_KEY_ID" in found["Alpaca"][1]


def test_it_offers_a_second_source_once_yahoo_keeps_failing(doctor, cli, yahoo, monkeypatch):
    yahoo.fail("all", 401)
    assert "Yahoo is failing" in doctor()[1]["Second source"][1]
    offered = []
    for day in (26, 27):
        monkeypatch.setenv("TICKERBRIEF_NOW", f"2026-02-{day}T07:00:00-05:00")
        yahoo.fail("all", 401)
        cli("scan")
        yahoo.faults.clear()
        offered.append(doctor()[1].get("Second source", ("", ""))[1].partition(".")[0])
    assert offered == ["", "Yahoo failed a scan on 2 of the last 14 days"]
