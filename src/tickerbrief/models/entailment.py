"""Whether one text follows from another, by a small pretrained model."""

import json
from collections.abc import Sequence

import numpy as np

from tickerbrief.domain.errors import SourceError
from tickerbrief.models.host import ModelHost
from tickerbrief.models.model_files import ModelFiles, find_model
from tickerbrief.models.onnx_process import OnnxProcess
from tickerbrief.store import answers
from tickerbrief.store.fingerprint import fingerprint

Pair = tuple[str, str]
"""A premise, and a hypothesis that may follow from it."""

SELF_TEST: dict[Pair, bool] = {
    ("The bakery bought a rival on Monday.", "The bakery made a purchase."): True,
    ("The airline's chief resigned after ten years.", "The airline's chief is leaving."): True,
    ("The brewer raised its prices.", "The brewer lowered its prices."): False,
    ("The shipyard opened a canteen.", "The shipyard won a lawsuit."): False,
}

_MOST_TOKENS = 256


def pair_key(premise: str, hypothesis: str) -> str:
    """Return the key under which a run records the pair's score."""
    return fingerprint(premise, hypothesis)


class Entailment:
    """Loaded for the first pair that is not in the cache. Once it has failed, it is not tried again."""

    def __init__(self, workspace: ModelHost) -> None:
        self._workspace = workspace
        self._loaded: _LoadedModel | None = None
        self._failure = ""

    def problem(self) -> str:
        """Return why there can be no scores, as a clause for the reader; empty if none is known. Loads nothing."""
        try:
            find_model(self._workspace, "entailment").checked_folder()
        except SourceError as error:
            return str(error)
        return self._failure

    def scores(self, pairs: Sequence[Pair]) -> list[float]:
        """Return, for each pair, the probability that the premise entails the hypothesis.

        Raises SourceError, whose text says why the model is not available.
        """
        if not pairs:
            return []
        files = find_model(self._workspace, "entailment")
        version = files.version()
        keys = [fingerprint(version, *pair) for pair in pairs]
        known = answers.get(self._workspace.db, "entailment", keys, float)
        if wanted := {key: pair for key, pair in zip(keys, pairs, strict=True) if key not in known}:
            fresh = dict(zip(wanted, self._run(files, list(wanted.values())), strict=True))
            answers.put(self._workspace.db, "entailment", fresh, self._workspace.clock())
            known |= fresh
        return [known[key] for key in keys]

    def load(self) -> None:
        """Load the model and test it, unless that is done. Raises SourceError."""
        self._run(find_model(self._workspace, "entailment"), [])

    def _run(self, files: ModelFiles, pairs: Sequence[Pair]) -> list[float]:
        files.checked_folder()  # not remembered as a failure, since a download may be under way
        if self._failure:
            raise SourceError(self._failure)
        try:
            self._loaded = self._loaded or _LoadedModel(files)
            return [self._loaded.score(pair) for pair in pairs]
        except SourceError as error:
            self._loaded, self._failure = None, str(error)
            raise


class _LoadedModel:
    def __init__(self, files: ModelFiles) -> None:
        self._label = _entailment_label(files)
        self._process = OnnxProcess(files, _MOST_TOKENS)
        if any((self.score(pair) > 0.5) != follows for pair, follows in SELF_TEST.items()):
            raise SourceError("the entailment model failed its self-test (check [models] entailment)")

    def score(self, pair: Pair) -> float:
        logits = np.array(self._process.run(*pair))
        odds = np.exp(logits - logits.max())
        return round(float(odds[self._label : self._label + 1].sum() / odds.sum()), 4)


def _entailment_label(files: ModelFiles) -> int:
    """Return which of the model's outputs is entailment: models differ."""
    try:
        labels = json.loads((files.checked_folder() / "config.json").read_bytes())["id2label"]
        return next(int(index) for index, label in labels.items() if label.lower().startswith("entail"))
    except (OSError, ValueError, LookupError, TypeError, AttributeError, StopIteration):
        raise SourceError("the entailment model's config.json names no entailment label") from None
