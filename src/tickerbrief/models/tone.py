"""The tone of headlines, by a sentiment model. Without the `sentiment` extra there is none."""

import json
import logging
import os
import subprocess
import sys
from collections.abc import Iterable
from importlib.util import find_spec
from typing import Any, Literal, get_args

Tone = Literal["positive", "negative", "neutral"]

log = logging.getLogger(__name__)

_SURE = 0.6
_NO_TELEMETRY = {
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "DISABLE_SAFETENSORS_CONVERSION": "1",  # or transformers asks a service of the hub to convert the model
}


def tones(titles: Iterable[str], model_name: str) -> dict[str, Tone]:
    """Return the tone of each title that the model is sure of. A model that cannot be used costs one warning."""
    wanted = list(dict.fromkeys(titles))
    if not (wanted and model_name and find_spec("transformers") and find_spec("torch")):
        return {}
    # Hugging Face's telemetry has only a process-wide switch, and this process may be a host program's.
    scorer = subprocess.run(
        [sys.executable, "-P", "-m", __name__],
        input=json.dumps([model_name, wanted]).encode(),
        env=os.environ | _NO_TELEMETRY,
        capture_output=True,
    )
    reply = scorer.stdout.decode(errors="replace").strip().rpartition("\n")[2]  # a library may have printed too
    if scorer.returncode:
        log.warning("Tone was not scored: %s could not be used (%s).", model_name, reply or "its process was stopped")
        return {}
    results = json.loads(reply)
    return {
        title: result["label"].lower()
        for title, result in zip(wanted, results, strict=True)
        if result["score"] >= _SURE and result["label"].lower() in get_args(Tone)
    }


def _classify(model_name: str, titles: list[str]) -> Any:
    import transformers

    return transformers.pipeline("text-classification", model=model_name)(titles, truncation=True, batch_size=16)


if __name__ == "__main__":
    try:
        print(json.dumps(_classify(*json.load(sys.stdin))))
    except Exception as error:  # the hub, the tokenizer and torch each have errors of their own
        print(type(error).__name__)
        sys.exit(1)
