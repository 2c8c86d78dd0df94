"""The program that downloads models, printing a JSON line for each step and each failure. See `downloads`."""

import json
import signal
import sys
from collections.abc import Sequence
from typing import Any

from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url
from huggingface_hub.errors import OfflineModeIsEnabled
from huggingface_hub.utils.tqdm import tqdm

_ANSWER_SECONDS = 8
_MEGABYTE = 1_000_000


def _say(**fields: object) -> None:
    print(json.dumps(fields), flush=True)


def _pull(name: str, files: Sequence[str]) -> None:
    # Asked first because this fails at once, where a download would retry a hub that is down for half a minute.
    sizes = [get_hf_file_metadata(hf_hub_url(name, file), False, _ANSWER_SECONDS).size or 0 for file in files]
    total, done = -(-sum(sizes) // _MEGABYTE), 0

    class Reporter(tqdm):
        def __init__(self, **options: Any) -> None:
            super().__init__(**options | {"disable": True})  # type: ignore[no-untyped-call]

        def update(self, n: float | None = 1) -> None:
            nonlocal done
            done += int(n or 0)
            _say(name=name, done=min(done // _MEGABYTE, total - 1), total=total)

    _say(name=name, done=0, total=total)
    for file in files:
        hf_hub_download(name, file, token=False, tqdm_class=Reporter)
    _say(name=name, done=total, total=total)


def _reason(error: Exception) -> str:
    """In our own words, since the library's can hold a proxy's password."""
    if isinstance(error, OfflineModeIsEnabled):
        return "HF_HUB_OFFLINE is set"
    status = getattr(getattr(error, "response", None), "status_code", None)
    if status in (401, 403, 404):
        return f"the hub does not offer it, or it has no ONNX files (HTTP {status})"
    if status:
        return f"the hub answered with an error (HTTP {status})"
    if isinstance(error, OSError) and error.strerror:
        return f"it could not be saved: {error.strerror}"
    return "the hub cannot be reached"


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that the library removes its partial file
    names, wanted = json.loads(sys.argv[1])
    for each in names:
        try:
            _pull(each, wanted)
        except Exception as failure:  # the hub's client, its HTTP library and the disk each have errors of their own
            _say(name=each, failure=_reason(failure))
