"""Making a workspace, the reader's own or the demo's, and switching filings on."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from tickerbrief.codec import json_text
from tickerbrief.domain.document import Document, Verbatim, message
from tickerbrief.domain.errors import InputError, TickerbriefError
from tickerbrief.models.downloads import BRIEF_SECONDS, download, is_offline, wanted_models
from tickerbrief.operations.registry import Operation
from tickerbrief.operations.scan import scan_document
from tickerbrief.scanner.demo import run_demo
from tickerbrief.scanner.run import ScanOutcome
from tickerbrief.services.bundle import Services
from tickerbrief.workspace.config_editing import with_setting
from tickerbrief.workspace.home import open_despite_settings
from tickerbrief.workspace.saving import edit_file
from tickerbrief.workspace.starter import STARTER, make_workspace, own_lists, pause_starter

FIRST_LIST = "mine"  # the id of the list that a first run makes
_CONTACT = re.compile(r"[\w .,'()<+&-]{0,100}[\w.+-]@[\w-]+(\.[\w-]+)+[>)]?")


@dataclass(frozen=True, slots=True)
class Started:
    files: dict[Path, bool]  # each starter file, and whether it was written
    not_downloaded: dict[str, str]  # the reason, by the model's name


def init(services: Services, *, starter_list: bool = True) -> Started:
    """Write the starter files that are missing, and briefly try to download the small models."""
    workspace = services.workspace
    files = make_workspace(workspace.home, starter_list=starter_list)
    if files.get(workspace.watchlists / f"{STARTER.id}.yaml") and own_lists(workspace):
        pause_starter(workspace)
    wanted = [] if is_offline(workspace) else wanted_models(workspace)
    return Started(files, download(workspace, wanted, services.progress, BRIEF_SECONDS))


def is_first_run(services: Services) -> bool:
    """Return whether the reader has no list of their own yet."""
    return not own_lists(services.workspace)


def has_filings(services: Services) -> bool:
    return bool(services.workspace.settings.edgar.user_agent)


def set_filings(services: Services, contact: str) -> bool:
    """Switch SEC filings on with the reader's name and email, or off with none, and return whether they are on."""
    workspace, contact = services.workspace, " ".join(contact.split())
    if contact and not _CONTACT.fullmatch(contact):
        raise InputError("The SEC wants a name and an email address.", "Write them like: Your Name you@example.com")
    make_workspace(workspace.home, starter_list=False)
    edit_file(workspace, workspace.home / "config.ini", lambda text: with_setting(text, "edgar", "user_agent", contact))
    return bool(contact)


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
    has_starter = any(path.suffix == ".yaml" for path in started.files)
    hint = ["Put your tickers in the watchlist, then run: tickerbrief scan"] * has_starter
    return message(*lines, *hint, remarks=remarks)


def _demo_document(made: tuple[Path, ScanOutcome]) -> Document:
    folder, outcome = made
    hint = f"\nOpen that page in a browser. Other commands work here too: tickerbrief --home {folder} quote ACME"
    scan = scan_document([outcome])
    return replace(scan, blocks=[*scan.blocks, Verbatim(hint)])


INIT = Operation("init", init, _init_document, opens=open_despite_settings)
IS_FIRST_RUN = Operation("is_first_run", is_first_run, opens=open_despite_settings)
HAS_FILINGS = Operation("has_filings", has_filings)
SET_FILINGS = Operation("set_filings", set_filings, lambda on: message(f"SEC filings are {'on' if on else 'off'}."))
DEMO = Operation(
    "demo", demo, _demo_document, lambda made: json_text(made[1].digest, "compact"), opens=open_despite_settings
)
