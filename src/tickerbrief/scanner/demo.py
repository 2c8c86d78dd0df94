"""The demo: a workspace of its own, scanned over the sample market."""

import shutil
from datetime import timedelta
from pathlib import Path

from tickerbrief.domain.clock import SAMPLE_NOW
from tickerbrief.domain.errors import InputError
from tickerbrief.files import write_private
from tickerbrief.render.permissions import make_report_folder
from tickerbrief.scanner.run import ScanOutcome, scan_lists
from tickerbrief.services.bundle import Services
from tickerbrief.sources.sample.companies import WATCHLIST
from tickerbrief.workspace.home import open_workspace
from tickerbrief.workspace.watchlists import load_watchlists

_CONFIG = """\
; The demo's workspace. `tickerbrief demo` makes it anew, so keep nothing here.
[scan]
source = sample
[report]
folder = ../reports/_demo
[jev]
mode = simulated
"""
# Earlier mornings, so that there is an archive, a scoreboard and something already seen.
_DAYS_BEFORE = (34, 1, 0)


def run_demo(home: Path) -> ScanOutcome:
    """Make the demo's workspace anew in `home`, scan three mornings, and return the last."""
    folder, config = home / "demo", home / "demo" / "config.ini"
    ours = config.is_file() and config.read_text(encoding="utf-8").startswith(_CONFIG.splitlines()[0])
    if folder.exists() and not ours:
        raise InputError(f"{folder} is not the demo's own folder.", "Move it, or run the demo elsewhere with --home.")
    for stale in (folder, home / "reports" / "_demo") if ours else ():
        shutil.rmtree(stale, ignore_errors=True)
    make_report_folder(home / "reports", public=False)
    write_private(config, _CONFIG)
    write_private(folder / "watchlists" / "sample.yaml", WATCHLIST)
    return [_morning(folder, days) for days in _DAYS_BEFORE][-1]


def _morning(folder: Path, days_before: int) -> ScanOutcome:
    with open_workspace(folder, lambda: SAMPLE_NOW - timedelta(days=days_before)) as workspace:
        return scan_lists(Services(workspace), load_watchlists(workspace))[0]
