"""Making a workspace: the reader's own, or the demo's."""

from dataclasses import dataclass, replace
from pathlib import Path

from tickerbrief.codec import json_text
from tickerbrief.domain.document import Document, Verbatim, message
from tickerbrief.domain.errors import TickerbriefError
from tickerbrief.models.downloads import BRIEF_SECONDS, download, is_offline, wanted_models
from tickerbrief.operations.registry import Operation
from tickerbrief.operations.scan import scan_document
from tickerbrief.scanner.demo import run_demo
from tickerbrief.scanner.run import ScanOutcome
from tickerbrief.services.bundle import Services
from tickerbrief.workspace.home import open_despite_settings
from tickerbrief.workspace.starter import make_workspace


@dataclass(frozen=True, slots=True)
class Started:
    files: dict[Path, bool]  # each starter file, and whether it was written
    not_downloaded: dict[str, str]  # the reason, by the model's name


def init(services: Services) -> Started:
    """Write the starter files that are missing, and briefly try to download the small models."""
    workspace = services.workspace
    files = make_workspace(workspace.home)
    wanted = [] if is_offline(workspace) else wanted_models(workspace)
    return Started(files, download(workspace, wanted, services.progress, BRIEF_SECONDS))


def demo(services: Services) -> tuple[Path, ScanOutcome]:
    """Return the demo's workspace and its last scan."""
    outcome = run_demo(services.workspace.home)
    if not outcome.digest:
        raise TickerbriefError(outcome.failure)
    return services.workspace.home / "demo", outcome


def _init_document(started: Started) -> Document:
    lines = (f"{'Wrote' if written else 'Kept '} {path}" for path, written in started.files.items())
    remarks = [f"{name} was not downloaded: {reason}." for name, reason in started.not_downloaded.items()]
    remarks += ["Scans work without the small models. To try again: tickerbrief models pull"] * bool(remarks)
    return message(*lines, "Put your tickers in the watchlist, then run: tickerbrief scan", remarks=remarks)


def _demo_document(made: tuple[Path, ScanOutcome]) -> Document:
    folder, outcome = made
    hint = f"\nOpen that page in a browser. Other commands work here too: tickerbrief --home {folder} quote ACME"
    scan = scan_document([outcome])
    return replace(scan, blocks=[*scan.blocks, Verbatim(hint)])


INIT = Operation("init", init, _init_document, opens=open_despite_settings)
DEMO = Operation(
    "demo", demo, _demo_document, lambda made: json_text(made[1].digest, "compact"), opens=open_despite_settings
)
