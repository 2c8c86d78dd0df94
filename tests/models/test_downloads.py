import os

import pytest

from tickerbrief.models import downloads
from tickerbrief.models.model_files import find_model

pytestmark = pytest.mark.slow  # each download is a process


def doctor_says(cli, subject):
    return next(line for line in cli("doctor").out.splitlines() if subject in line.split()[1:2])


@pytest.fixture
def scan(cli, home, yahoo):
    """Scans one stock of the fake Yahoo."""
    yahoo.etf("SPY")
    yahoo.stock("ACME")
    (home / "watchlists/core.yaml").write_text("tickers: [ACME]")
    return lambda: cli("scan", "--json")


def test_pull_fetches_into_hf_home_once_and_tells_the_hub_nothing_else(cli, hub, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "hf_secret")
    monkeypatch.setenv("HF_HUB_DISABLE_TELEMETRY", "0")
    before = dict(os.environ)
    done = cli("models", "pull")
    assert (done.status, done.out.count(f" works, from {tmp_path / 'huggingface/hub'}")) == (0, 2)
    assert "(MB): 1 of 1" in done.err
    assert all("/resolve/" in path for path, _ in hub.requests)
    assert not any("hf_secret" in str(sent) or "agent/" in sent["User-Agent"] for _, sent in hub.requests)
    assert dict(os.environ) == before

    hub.requests.clear()
    assert (cli("models", "pull").status, hub.requests) == (0, [])


def test_hf_home_may_be_set_in_the_workspaces_env_file(cli, hub, home, tmp_path, monkeypatch):
    monkeypatch.delenv("HF_HOME")
    (home / ".env").write_text(f"HF_HOME={tmp_path / 'elsewhere'}\n")
    assert cli("models", "pull").out.count(str(tmp_path / "elsewhere/hub")) == 2


def test_one_model_that_the_hub_lacks_does_not_cost_the_other(cli, hub, home):
    (home / "config.ini").write_text("[models]\nentailment = nobody/nothing\n")
    done = cli("models", "pull")
    assert done.status == 1
    assert "nobody/nothing cannot be used: it was not downloaded: the hub does not offer it" in done.out
    assert "all-MiniLM-L6-v2 works" in done.out


def test_a_download_that_stalls_is_stopped_and_leaves_nothing_behind(hub, workspace, tmp_path):
    hub.fault = "stall"
    failures = downloads.download(workspace, downloads.wanted_models(workspace), seconds=3)
    assert list(failures.values()) == ["it took more than 3 s"] * 2
    assert not list(tmp_path.rglob("*.incomplete"))


def test_init_fetches_the_models_and_succeeds_without_them(cli, hub, workspace):
    hub.fault = 502
    failed = cli("init")
    assert (failed.status, len(hub.requests)) == (0, 2)
    assert "HTTP 502" in failed.err
    hub.fault = None
    assert cli("init").status == 0
    assert downloads.wanted_models(workspace) == []


def test_a_scan_whose_download_failed_has_its_digest_and_waits_a_week(scan, hub, workspace, monkeypatch):
    hub.fault = 502
    assert [scan().status for _ in range(2)] == [0, 0]
    assert len(hub.requests) == 2
    hub.fault = None
    monkeypatch.setenv("TICKERBRIEF_NOW", "2026-03-06T08:00:00-05:00")
    scan()
    assert find_model(workspace, "entailment").missing == []


def test_nothing_is_downloaded_by_the_demo_or_when_offline_or_off(cli, scan, hub, home, monkeypatch):
    assert cli("demo").status == 0
    (home / "config.ini").write_text("[models]\nentailment = off\nembeddings = Off\n")
    assert (scan().status, cli("models", "pull").out) == (0, "entailment: off\nembeddings: off\n")
    (home / "config.ini").unlink()
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    assert (scan().status, cli("init").status, hub.requests) == (0, 0, [])
    assert "HF_HUB_OFFLINE is set" in cli("models", "pull").out


def test_doctor_tells_an_absent_model_from_a_working_and_a_broken_one(cli, hub, workspace, yahoo):
    absent = doctor_says(cli, "Entailment")
    assert (absent.split()[0], "models pull" in absent, hub.requests) == ("off", True, [])
    cli("models", "pull")
    assert doctor_says(cli, "Entailment").startswith("ok")
    (find_model(workspace, "entailment").folder / "tokenizer.json").write_text("{")
    assert doctor_says(cli, "Entailment").startswith("FAILED")
