"""Telling the reader, once, of a fault that stops every digest. It needs neither the database nor sound settings."""

import logging
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from tickerbrief.delivery.outbox import send_now
from tickerbrief.domain.errors import InputError, StoreError
from tickerbrief.domain.output import Message
from tickerbrief.store.failures import DamagedError, UnwritableError
from tickerbrief.store.fingerprint import fingerprint
from tickerbrief.workspace.home import Workspace, find_home, open_workspace, salvage_workspace

log = logging.getLogger(__name__)

_STOPPED = "No digest will come until this is fixed, so silence does not mean that nothing happened."


@dataclass(frozen=True, slots=True)
class Outage:
    topic: str  # "settings" or "run": each ends on its own
    cause: str  # the same cause is told once
    message: Message  # fixed words, since an error's own can quote a path or a secret typed on the wrong line


def settings_outage(error: InputError, *, goes_on: bool = False) -> Outage:
    name = Path(error.file).name if error.file else "its settings"
    fault = f"There is a mistake on line {error.line} of {name}." if error.line else f"It cannot use {name}."
    effect = "The daemon goes on with the settings that it had, but cannot start again." if goes_on else _STOPPED
    body = f"{fault} {effect} For the details, run: tickerbrief doctor"
    return Outage("settings", error.cause, Message(f"tickerbrief failed to read {name}", body))


def run_outage(error: Exception) -> Outage:
    if isinstance(error, DamagedError):
        fault, hint = "its database is damaged or missing", "To get your book back, run: tickerbrief restore"
    elif isinstance(error, UnwritableError):
        fault, hint = "data/ cannot be written to", "Check its permissions, and the disk's free space."
    elif isinstance(error, StoreError):
        fault, hint = "its database cannot be used", "For the details, run: tickerbrief doctor"
    else:
        fault, hint = "it met an unexpected error", "The daemon's log has the details."
    return Outage("run", fault, Message(f"tickerbrief failed: {fault}", f"{_STOPPED} {hint}"))


@contextmanager
def watched_workspace(home: Path | str | None) -> Iterator[Workspace]:
    """Open the workspace for a run that sends. A fault in the settings or the database is told, then raised."""
    workspace = None
    try:
        with open_workspace(home) as workspace:
            end_outage(workspace, "settings")
            yield workspace
            end_outage(workspace, "run")
    except StoreError as error:
        tell_outage(workspace or salvage_workspace(find_home(home)), run_outage(error))
        raise
    except InputError as error:
        if workspace is None:
            tell_outage(salvage_workspace(find_home(home)), settings_outage(error))
        raise


def tell_outage(workspace: Workspace, outage: Outage) -> bool:
    """Send the notice to each target that has not had it, and return whether all have now."""
    prefix, folders = _prefix(workspace, outage.topic), _folders(workspace)
    marks = {label: prefix + fingerprint(outage.cause, label)[:12] for label in workspace.settings.notify}
    told = {mark.name for mark in _marks(workspace, outage.topic)}
    deliveries = send_now(workspace, {label: outage.message for label, mark in marks.items() if mark not in told})
    for delivery in deliveries:
        if delivery.sent:
            _leave_mark(folders, marks[delivery.target])
            log.info("Told %s that %s.", delivery.target, outage.message.title)
        else:
            log.warning("Could not tell %s of the failure: %s", delivery.target, delivery.reason)
    return all(delivery.sent for delivery in deliveries)


def end_outage(workspace: Workspace, topic: str) -> None:
    """Forget what was told, so that the next outage is told too."""
    marks = _marks(workspace, topic)
    if marks and topic == "run":
        try:
            workspace.check_database(thorough=True)  # an idle round can miss the damage that a scan found
        except StoreError:
            return
    for mark in marks:
        with suppress(OSError):
            mark.unlink()


def _folders(workspace: Workspace) -> list[Path]:
    """Return where "already told" may be kept, best first. The fault may be that some of them are read-only."""
    folders = [workspace.database_file.parent, workspace.home]
    with suppress(FileNotFoundError):  # no temporary folder can be written to
        folders.append(Path(tempfile.gettempdir()))
    return folders


def _prefix(workspace: Workspace, topic: str) -> str:
    return f".tickerbrief-told-{fingerprint(str(workspace.home))[:12]}-{topic}-"


def _marks(workspace: Workspace, topic: str) -> list[Path]:
    found: list[Path] = []
    for folder in _folders(workspace):
        with suppress(OSError):
            found += folder.glob(_prefix(workspace, topic) + "*")
    return found


def _leave_mark(folders: list[Path], name: str) -> None:
    """Create an empty file, which even a full disk usually has room for, in the first folder that allows it."""
    for folder in folders:
        with suppress(OSError):
            (folder / name).touch(0o600, exist_ok=False)
            return
