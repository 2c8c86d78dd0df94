"""Making a workspace: the reader's own, or the demo's."""

from dataclasses import replace
from pathlib import Path

from tickerbrief.codec import json_text
from tickerbrief.domain.document import Document, Verbatim, message
from tickerbrief.domain.errors import TickerbriefError
from tickerbrief.operations.registry import Operation
from tickerbrief.operations.scan import scan_document
from tickerbrief.scanner.demo import run_demo
from tickerbrief.scanner.run import ScanOutcome
from tickerbrief.services.bundle import Services
from tickerbrief.workspace.home import open_despite_settings
from tickerbrief.workspace.starter import make_workspace


def init(services: Services) -> dict[Path, bool]:
    """Return each starter file, and whether it was written."""
    return make_workspace(services.workspace.home)


def demo(services: Services) -> tuple[Path, ScanOutcome]:
    """Return the demo's workspace and its last scan."""
    outcome = run_demo(services.workspace.home)
    if not outcome.digest:
        raise TickerbriefError(outcome.failure)
    return services.workspace.home / "demo", outcome


def _init_document(files: dict[Path, bool]) -> Document:
    lines = (f"{'Wrote' if written else 'Kept '} {path}" for path, written in files.items())
    return message(*lines, "Put your tickers in the watchlist, then run: tickerbrief scan")


def _demo_document(made: tuple[Path, ScanOutcome]) -> Document:
    folder, outcome = made
    hint = f"\nOpen that page in a browser. Other commands work here too: tickerbrief --home {folder} quote ACME"
    scan = scan_document([outcome])
    return replace(scan, blocks=[*scan.blocks, Verbatim(hint)])


INIT = Operation("init", init, _init_document, opens=open_despite_settings)
DEMO = Operation(
    "demo", demo, _demo_document, lambda made: json_text(made[1].digest, "compact"), opens=open_despite_settings
)
