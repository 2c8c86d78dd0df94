"""Downloading the small models into the Hugging Face cache.

The hub's client runs in a process of its own: its telemetry has only a process-wide switch, and a process can be
stopped when its time is up.
"""

import json
import logging
import os
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import timedelta
from pathlib import Path

from tickerbrief.domain.clock import Progress, no_progress
from tickerbrief.models.host import ModelHost
from tickerbrief.models.model_files import FILES, ROLES, ModelFiles, find_model, hub_cache
from tickerbrief.models.onnx_process import NO_TELEMETRY, stop
from tickerbrief.store import answers

log = logging.getLogger(__name__)

BRIEF_SECONDS = 30.0  # for a download that nobody asked for

_RETRY_AFTER = timedelta(days=7)
_TIDY_SECONDS = 1


def wanted_models(workspace: ModelHost) -> list[ModelFiles]:
    """Return the models that are named on the hub and are not whole in the cache."""
    return [files for role in ROLES if (files := find_model(workspace, role)).on_hub and files.missing]


def is_offline(workspace: ModelHost) -> bool:
    """Return whether nothing may be downloaded unasked: HF_HUB_OFFLINE is set, or this is the demo's workspace."""
    offline = workspace.env.get("HF_HUB_OFFLINE", "").upper() in ("1", "ON", "YES", "TRUE")
    return offline or workspace.settings.scan.source == "sample"


def download(
    workspace: ModelHost, models: Sequence[ModelFiles], progress: Progress = no_progress, seconds: float | None = None
) -> dict[str, str]:
    """Download the models, giving up after `seconds`. Return the reason for each that is still missing, by name."""
    if not models:
        return {}
    names = list(dict.fromkeys(files.name for files in models))
    own = {name: value for name, value in workspace.env.items() if name.startswith("HF_")}  # .env may set them
    # Xet, the hub's newer transfer, has telemetry of its own and gains nothing on files this small.
    env = os.environ | own | NO_TELEMETRY | {"HF_HUB_CACHE": str(hub_cache(workspace)), "HF_HUB_DISABLE_XET": "1"}
    command = [sys.executable, "-P", str(Path(__file__).with_name("hub_worker.py")), json.dumps([names, FILES])]
    process = subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    failures: dict[str, str] = {}
    timer = threading.Timer(seconds or threading.TIMEOUT_MAX, _end, [process])
    timer.start()
    try:
        for step in map(json.loads, process.stdout or ()):
            if "failure" in step:
                failures[step["name"]] = step["failure"]
            else:
                progress(f"{step['name']} (MB)", step["done"], step["total"])
    finally:
        timer.cancel()
        _end(process)
        stop(process)
    stopped = f"it took more than {seconds:g} s" if seconds else "the download was stopped"
    return {each.name: failures.get(each.name, stopped) for each in wanted_models(workspace) if each.name in names}


def _end(process: "subprocess.Popen[bytes]") -> None:
    process.terminate()
    with suppress(subprocess.TimeoutExpired):
        process.wait(_TIDY_SECONDS)
    process.kill()


class BackgroundDownload:
    """A scan's brief try at the models that it lacks. One that fails is not tried again for a week."""

    def __init__(self, workspace: ModelHost) -> None:
        self._workspace = workspace
        self._thread: threading.Thread | None = None
        self._failures: dict[str, str] = {}

    @contextmanager
    def running(self) -> Iterator[None]:
        """Download while the block runs, and wait for the end of it afterwards."""
        workspace = self._workspace
        wanted = [] if is_offline(workspace) else wanted_models(workspace)
        failed = answers.stored_at(workspace.db, "failed download", [files.name for files in wanted])
        recent = {name for name, when in failed.items() if abs(workspace.clock() - when) < _RETRY_AFTER}
        if due := [files for files in wanted if files.name not in recent]:
            self._thread = threading.Thread(target=self._download, args=[due], daemon=True)
            self._thread.start()
        yield
        self.wait()
        for name, reason in self._failures.items():
            log.info("%s was not downloaded: %s. Try again with: tickerbrief models pull", name, reason)
        if self._failures:
            answers.put(workspace.db, "failed download", self._failures, workspace.clock())

    def wait(self) -> None:
        """Return when no download is under way: at most `BRIEF_SECONDS` after it began."""
        if self._thread:
            self._thread.join()

    def _download(self, models: Sequence[ModelFiles]) -> None:
        # A short deadline is for the digest.
        seconds = min(BRIEF_SECONDS, self._workspace.settings.scan.deadline_minutes * 60 / 10)
        try:
            self._failures = download(self._workspace, models, seconds=seconds)
        except (OSError, ValueError):
            self._failures = {files.name: "the download could not be run" for files in models}
