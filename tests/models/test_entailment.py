import os

import pytest

from tests.fakes.small_models import TinyEntailment
from tickerbrief.domain.errors import SourceError
from tickerbrief.models import entailment as module
from tickerbrief.services.bundle import Services
from tickerbrief.workspace.home import open_workspace

LOST = ("A jury finds Acme liable.", "Acme loses a lawsuit.")
SUED = ("A customer sues Acme.", "Acme loses a lawsuit.")


def scores(home, *pairs):
    with open_workspace(home) as workspace:
        return Services(workspace).entailment.scores(pairs)


def test_each_pair_gets_its_own_score_in_order(home, entailment):
    entailment.entails("liable", "lawsuit")
    assert scores(home, SUED, LOST, LOST[::-1], LOST) == pytest.approx([0, 1, 0, 1], abs=0.001)


def test_the_order_of_labels_is_read_from_the_models_files(home):
    TinyEntailment(home / "mine/nli", labels=("ENTAILMENT", "NEUTRAL")).entails("liable", "lawsuit")
    (home / "config.ini").write_text("[models]\nentailment = mine/nli\n")
    assert scores(home, SUED, LOST) == pytest.approx([0, 1], abs=0.001)


def test_the_variable_wins_over_the_setting(home, entailment):
    (home / "config.ini").write_text("[models]\nentailment = off\n")
    assert scores(home, SUED) == [0]


def test_a_model_whose_labels_are_mixed_up_fails_its_self_test(home, entailment):
    (entailment.folder / "config.json").write_text('{"id2label": {"0": "entailment", "1": "contradiction"}}')
    with open_workspace(home) as workspace:
        model = Services(workspace).entailment
        with pytest.raises(SourceError, match="failed its self-test"):
            model.scores([LOST])
        assert "failed its self-test" in model.problem()


@pytest.mark.parametrize(
    ("file", "reason"),
    [("config.json", "no entailment label"), ("tokenizer.json", "damaged"), ("onnx/model_quantized.onnx", "damaged")],
)
def test_a_damaged_or_missing_file_is_a_named_failure(home, entailment, file, reason):
    (entailment.folder / file).write_text("<html>")
    with pytest.raises(SourceError, match=reason):
        scores(home, LOST)
    (entailment.folder / file).unlink()
    with pytest.raises(SourceError, match=f"folder has no {file}"):
        scores(home, LOST)


def test_without_a_model_the_problem_says_how_to_get_one(workspace):
    assert "tickerbrief models pull" in Services(workspace).entailment.problem()


def test_a_known_pair_does_not_load_the_model(home, entailment, monkeypatch):
    first = scores(home, LOST)
    monkeypatch.setattr(module, "OnnxProcess", None)
    assert scores(home, LOST) == first


def test_a_changed_model_is_asked_afresh(home, entailment):
    assert scores(home, LOST) == [0]
    entailment.entails("liable", "lawsuit")
    assert scores(home, LOST)[0] > 0.99


def test_odd_and_overlong_text_is_scored(home, entailment):
    assert scores(home, ("", ""), ("a\nb\0 [SEP] 日本", "word " * 100_000)) == [0, 0]


def test_the_model_runs_with_telemetry_off_and_this_process_is_left_as_it_was(home, entailment, monkeypatch):
    import subprocess

    started, popen = [], subprocess.Popen

    def watched(*arguments, **options):
        started.append((options["env"], popen(*arguments, **options)))
        return started[-1][1]

    monkeypatch.setattr(subprocess, "Popen", watched)
    monkeypatch.setenv("ORT_DISABLE_TELEMETRY", "0")
    before = dict(os.environ)
    scores(home, LOST)
    ((env, process),) = started
    assert env["ORT_DISABLE_TELEMETRY"] == "1"
    assert dict(os.environ) == before
    assert process.poll() is not None


@pytest.mark.small_models
def test_the_real_model_tells_a_paraphrase_from_its_opposite(home, real_entailment):
    premise = "Acme raises its full-year forecast"
    same, opposite = scores(home, (premise, "Acme raises its outlook."), (premise, "Acme cuts its outlook."))
    assert same > 0.8 > 0.1 > opposite
