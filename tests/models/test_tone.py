import os
import subprocess
import sys

import pytest

from tests.fakes._server import serve
from tickerbrief.models.tone import tones

SCORES = {"Acme wins": ("Positive", 0.9), "Acme wavers": ("negative", 0.4), "Acme meets": ("LABEL_1", 0.9)}


TRANSFORMERS = f"""
import os

def pipeline(task, model):
    print("Device set to use cpu")
    if model == "missing":
        raise OSError("no such model")
    if model == "too-large":
        os._exit(9)
    if model == "telemetry":
        from huggingface_hub.utils import build_hf_headers

        build_hf_headers()  # as before every download
    return lambda titles, **_: [dict(zip(("label", "score"), {SCORES!r}[title])) for title in titles]
"""


@pytest.fixture
def extra(monkeypatch, tmp_path):
    """Stands in for transformers and torch, which are too large for the tests."""
    (tmp_path / "transformers.py").write_text(TRANSFORMERS)
    (tmp_path / "torch.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)


def test_without_the_extra_there_is_no_tone_and_no_warning(monkeypatch, caplog):
    monkeypatch.setitem(sys.modules, "transformers", None)
    assert (tones(SCORES, "any"), caplog.text) == ({}, "")


def test_only_a_sure_and_known_label_is_a_tone(extra):
    assert tones(SCORES, "fictional") == {"Acme wins": "positive"}


def test_a_model_that_cannot_be_loaded_costs_a_warning(extra, caplog):
    assert tones(SCORES, "missing") == {}
    assert "missing could not be used" in caplog.text


def test_a_scorer_that_is_killed_costs_a_warning(extra, caplog):
    assert tones(SCORES, "too-large") == {}
    assert "too-large could not be used" in caplog.text


def test_the_hubs_telemetry_is_off_for_the_model_and_left_on_for_a_host_program(extra, monkeypatch, tmp_path):
    requests = []
    for name in ("HF_HUB_DISABLE_TELEMETRY", "DISABLE_TELEMETRY", "DO_NOT_TRACK", "HF_HUB_OFFLINE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HF_HOME", str(tmp_path / "hub"))
    with serve(lambda request: requests.append(request) or (200, {})) as url:
        monkeypatch.setenv("HF_ENDPOINT", url)
        assert tones(SCORES, "telemetry") == {"Acme wins": "positive"}
        assert not requests
        subprocess.run(
            [sys.executable, "-c", "import transformers; transformers.pipeline('', 'telemetry')"], check=True
        )
    assert requests
