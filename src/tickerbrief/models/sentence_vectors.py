"""Sentence embeddings by a small pretrained model."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from tickerbrief.domain.errors import SourceError
from tickerbrief.models.host import ModelHost
from tickerbrief.models.model_files import find_model
from tickerbrief.models.onnx_process import OnnxProcess

Vector = NDArray[np.float32]

# The first is nearer to the second than to the third.
SELF_TEST = ("The bakery raised its prices.", "Bread from the bakery costs more.", "A comet passed Jupiter.")

_MOST_TOKENS = 256


class SentenceVectors:
    """Loaded when first used. Every method raises SourceError, whose text says why the model is not available."""

    def __init__(self, workspace: ModelHost) -> None:
        self._workspace = workspace
        self._process: OnnxProcess | None = None

    def version(self) -> str:
        """Return a key that changes when the model does. Loads nothing."""
        return find_model(self._workspace, "embeddings").version()

    def vectors(self, texts: Sequence[str]) -> Vector:
        """Return a row of length one for each text."""
        return _embedded(self.load(), texts)

    def load(self) -> OnnxProcess:
        """Return the model, having loaded and tested it unless that is done."""
        if not self._process:
            process = OnnxProcess(find_model(self._workspace, "embeddings"), _MOST_TOKENS)
            first, near, far = _embedded(process, SELF_TEST)
            if first @ near < first @ far + 0.05:
                raise SourceError("the embeddings model failed its self-test (check [models] embeddings)")
            self._process = process
        return self._process


def unit_rows(vectors: Vector) -> Vector:
    """Return the rows, each scaled to a length of one."""
    scaled: Vector = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-9)
    return scaled


def _embedded(process: OnnxProcess, texts: Sequence[str]) -> Vector:
    return unit_rows(np.array([process.run(text) for text in texts], np.float32))
