"""The small models: tiny ONNX files that the product loads as it would the real ones, and the real ones."""

import os
import re

import numpy as np
import pytest

from tests.fakes._onnx import SPECIAL, write_model
from tickerbrief.models.entailment import SELF_TEST


def _words(text):
    return set(re.findall(r"\w+", text.lower()))


class TinyEntailment:
    """Entails nothing until told to. A rule holds when the premise and the hypothesis have all of its words."""

    def __init__(self, folder, labels=("contradiction", "entailment", "neutral")):
        self.folder, self.labels = folder, labels
        self._rules = [(*pair, 20 if follows else -1000) for pair, follows in SELF_TEST.items()]
        self._write()

    def entails(self, premise="", hypothesis=""):
        """With no words, every pair is entailed."""
        self._rules.append((premise, hypothesis, 20))
        self._write()

    def never_entails(self, premise="", hypothesis=""):
        """Outweighs `entails`."""
        self._rules.append((premise, hypothesis, -1000))
        self._write()

    def _write(self):
        words = SPECIAL + sorted(set().union(*(_words(f"{one} {other}") for one, other, _ in self._rules)))
        needs = np.array([[word in _words(text) for text in rule[:2] for word in words] for rule in self._rules], float)
        entailment = np.array([label.lower() == "entailment" for label in self.labels], float)
        constants = {
            "size": len(words),
            "one_hot": np.eye(2 * len(words)),
            "tokens_axis": [1],
            "needs": needs.T,
            "slack": 1 - needs.sum(axis=1),
            "weights": np.outer([weight for *_, weight in self._rules], entailment),
            "bias": -10 * entailment,
        }
        steps = [
            ("Mul", ["token_type_ids", "size"], "offset"),
            ("Add", ["input_ids", "offset"], "placed"),
            ("Gather", ["one_hot", "placed"], "each"),
            ("ReduceMax", ["each", "tokens_axis"], "present"),
            ("MatMul", ["present", "needs"], "met"),
            ("Add", ["met", "slack"], "margin"),
            ("Relu", ["margin"], "holds"),
            ("MatMul", ["holds", "weights"], "votes"),
            ("Add", ["votes", "bias"], "logits"),
        ]
        config = {"id2label": dict(enumerate(self.labels))}
        write_model(self.folder, words, ["input_ids", "token_type_ids"], constants, steps, config)


def write_tiny_embeddings(folder, subjects=()):
    """Each subject is a text whose words all mean the same. Any other word means nothing."""
    subjects = [_words(text) for text in ("bakery", "comet", *subjects)]
    words = SPECIAL + sorted(set().union(*subjects))
    table = np.array([[word in subject for subject in subjects] for word in words], float)
    write_model(folder, words, ["input_ids"], {"table": table}, [("Gather", ["table", "input_ids"], "states")], {})


@pytest.fixture(autouse=True)
def no_small_models(request, tmp_path, monkeypatch):
    """No test downloads a model, or finds the developer's own unless it is marked `small_models`."""
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    if not request.node.get_closest_marker("small_models"):
        monkeypatch.setenv("HF_HOME", str(tmp_path / "huggingface"))
        for name in ("TICKERBRIEF_ENTAILMENT_MODEL", "TICKERBRIEF_EMBEDDINGS_MODEL", "HF_HUB_CACHE", "HF_ENDPOINT"):
            monkeypatch.delenv(name, raising=False)


@pytest.fixture
def entailment(no_small_models, tmp_path, monkeypatch):
    """A tiny model for workspaces opened from now on: `entailment.entails("found liable", "lawsuit")`."""
    model = TinyEntailment(tmp_path / "tiny-entailment")
    monkeypatch.setenv("TICKERBRIEF_ENTAILMENT_MODEL", str(model.folder))
    return model


@pytest.fixture
def real_entailment():
    """The real model's folder, for tests marked `small_models`. Every workspace then uses it."""
    return os.environ.get("TICKERBRIEF_ENTAILMENT_MODEL") or pytest.skip("TICKERBRIEF_ENTAILMENT_MODEL is not set")
