"""The tone of headlines, by a sentiment model. Without the `sentiment` extra there is none."""

import logging
from collections.abc import Iterable
from functools import lru_cache
from importlib.util import find_spec
from typing import Any, Literal, get_args

Tone = Literal["positive", "negative", "neutral"]

log = logging.getLogger(__name__)

_SURE = 0.6


def tones(titles: Iterable[str], model_name: str) -> dict[str, Tone]:
    """A title that the model is unsure of has no tone. A model that cannot be used costs one warning."""
    wanted = list(dict.fromkeys(titles))
    if not (wanted and model_name and find_spec("transformers") and find_spec("torch")):
        return {}
    try:
        results = _classifier(model_name)(wanted, truncation=True, batch_size=16)
    except Exception as error:  # the hub, the tokenizer and torch each have errors of their own
        log.warning("Tone was not scored: %s could not be used (%s).", model_name, type(error).__name__)
        return {}
    return {
        title: result["label"].lower()
        for title, result in zip(wanted, results, strict=True)
        if result["score"] >= _SURE and result["label"].lower() in get_args(Tone)
    }


@lru_cache(maxsize=1)
def _classifier(model_name: str) -> Any:
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    return transformers.pipeline("text-classification", model=model_name)
