import sys
from importlib.machinery import ModuleSpec
from types import SimpleNamespace

import pytest

from tickerbrief.language.tone import tones

SCORES = {"Acme wins": ("Positive", 0.9), "Acme wavers": ("negative", 0.4), "Acme meets": ("LABEL_1", 0.9)}


@pytest.fixture
def extra(monkeypatch):
    """Stands in for transformers and torch, which are too large for the tests."""

    def pipeline(task, model):
        if model == "missing":
            raise OSError("no such model")
        return lambda titles, **_: [dict(zip(("label", "score"), SCORES[title], strict=True)) for title in titles]

    quiet = SimpleNamespace(set_verbosity_error=list, disable_progress_bar=list)
    for name in ("transformers", "torch"):
        module = SimpleNamespace(__spec__=ModuleSpec(name, None), pipeline=pipeline, logging=quiet)
        monkeypatch.setitem(sys.modules, name, module)


def test_without_the_extra_there_is_no_tone_and_no_warning(monkeypatch, caplog):
    monkeypatch.setitem(sys.modules, "transformers", None)
    assert (tones(SCORES, "any"), caplog.text) == ({}, "")


def test_only_a_sure_and_known_label_is_a_tone(extra):
    assert tones(SCORES, "fictional") == {"Acme wins": "positive"}


def test_a_model_that_cannot_be_loaded_costs_a_warning(extra, caplog):
    assert tones(SCORES, "missing") == {}
    assert "missing could not be used" in caplog.text
