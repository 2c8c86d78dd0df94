"""A small model in a process of its own.

onnxruntime's telemetry can be turned off only by a variable, for a whole process, and this process may be a host
program's. Apart, the model also gives its memory back, and a crash in it costs no digest.
"""

import json
import os
import subprocess
import sys
import threading
import weakref
from contextlib import suppress
from pathlib import Path

from tickerbrief.domain.errors import SourceError
from tickerbrief.models.model_files import WEIGHTS, ModelFiles

NO_TELEMETRY = {"ORT_DISABLE_TELEMETRY": "1", "HF_HUB_DISABLE_TELEMETRY": "1"}

_LONGEST_SECONDS = 60  # for one answer, loading included
_MOST_CHARACTERS = 8_000


class OnnxProcess:
    """Starts at once, and ends when nothing refers to it. Raises SourceError if the model's files are not there."""

    def __init__(self, files: ModelFiles, most_tokens: int) -> None:
        folder, worker = files.checked_folder(), Path(__file__).with_name("onnx_worker.py")
        self._role = files.role
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-P", worker, folder / WEIGHTS, folder / "tokenizer.json", str(most_tokens)],
                env=os.environ | NO_TELEMETRY,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
        except OSError as error:
            raise SourceError(f"the {files.role} model could not be started: {error.strerror}") from None
        weakref.finalize(self, stop, self._process)

    def run(self, *texts: str) -> list[float]:
        """Return the model's output for one text or one pair. Raises SourceError."""
        assert self._process.stdin and self._process.stdout
        cut = [text[:_MOST_CHARACTERS].encode(errors="replace").decode() for text in texts]
        watchdog = threading.Timer(_LONGEST_SECONDS, self._process.kill)
        watchdog.start()
        try:
            self._process.stdin.write(json.dumps(cut if len(cut) > 1 else cut[0]).encode() + b"\n")
            self._process.stdin.flush()
            return list(json.loads(self._process.stdout.readline()))
        except (OSError, ValueError):
            raise SourceError(f"the {self._role} model could not be run: its files may be damaged") from None
        finally:
            watchdog.cancel()


def stop(process: "subprocess.Popen[bytes]") -> None:
    """End the process, and close its pipes."""
    with suppress(OSError), process:
        process.kill()
