"""Running the daemon, its status, and the unit that keeps it running."""

import logging
import sys
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Literal

from tickerbrief.daemon.loop import run_forever, run_once
from tickerbrief.daemon.status import Status, list_statuses, status_of
from tickerbrief.daemon.units import Unit, launchd_unit, systemd_unit
from tickerbrief.delivery.outages import watched_workspace
from tickerbrief.domain.document import Block, Document, Table, Verbatim, message
from tickerbrief.domain.figures import day
from tickerbrief.operations.registry import Operation
from tickerbrief.services.bundle import Services

log = logging.getLogger(__name__)


def run_daemon(services: Services, *, once: bool = False) -> int:
    """Scan each list on its schedule until a signal comes, or do only what is due now. Return the exit status."""
    workspace, lists = services.workspace, list_statuses(services.workspace)
    if not any(one.schedule or one.problem for one in lists):
        log.warning('No list has a schedule yet. Add a line such as: schedule: "30 7 * * mon-fri"')
    if once:
        return run_once(workspace)
    for handler in logging.getLogger("tickerbrief").handlers:
        handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    times = [f"{one.id} {_next(one.next_run, services.now)}" for one in lists if one.next_run]
    workspace.close()  # each round opens the database for itself
    run_forever(workspace, greeting="Started." + (f" Next scans: {'; '.join(times)}." if times else ""))
    return 0


def read_status(services: Services) -> Status:
    return status_of(services.workspace)


def make_unit(
    services: Services, manager: Literal["systemd", "launchd"] | None = None, command: Sequence[str] = ("daemon",)
) -> Unit:
    """Return the unit for a service manager: by default launchd on macOS, else systemd."""
    workspace = services.workspace
    log_file = workspace.data / "daemon.log"
    if manager == "launchd" or (manager is None and sys.platform == "darwin"):
        log_file.touch(0o600)  # launchd opens it before the daemon starts, and would make it readable by all
        unit = launchd_unit(workspace.home, command)
    else:
        unit = systemd_unit(workspace.home, command)
    secrets = f"A service does not see your shell's variables: put secrets in {workspace.home / '.env'}"
    token = f"\nSign in with TICKERBRIEF_TOKEN, or else the token in {workspace.data / 'token'}" * ("serve" in command)
    return replace(unit, how_to_install=f"{unit.how_to_install}\n{secrets}{token}")


def _status_document(status: Status) -> Document:
    lists = [
        (
            one.id,
            one.schedule or ("cannot be read" if one.problem else "none"),
            _when(one.last_run),
            day(one.session) if one.session else "",
            _next(one.next_run, status.now),
        )
        for one in status.watchlists
    ]
    waiting = [(one.target, one.what, _when(one.queued_at), str(one.attempts), one.reason) for one in status.waiting]
    blocks: list[Block] = [
        Table(("List", "Schedule", "Last scan", "Session", "Next scan"), lists),
        *(Verbatim(f"\n{one.id}: {one.problem}") for one in status.watchlists if one.problem),
        Verbatim("\nWaiting to be sent:" if waiting else "\nNo message is waiting."),
        Table(("Target", "Message", "Since", "Tries", "Why"), waiting, numeric=(3,)),
    ]
    return Document("The daemon is running." if status.daemon_running else "The daemon is not running.", blocks)


def _unit_document(unit: Unit) -> Document:
    return message(unit.text.rstrip(), remarks=["", unit.how_to_install])


def _when(moment: datetime | None) -> str:
    return f"{day(moment.date())} {moment:%H:%M %Z}" if moment else "never"


def _next(moment: datetime | None, now: datetime) -> str:
    return "" if moment is None else f"due since {_when(moment)}" if moment <= now else _when(moment)


DAEMON = Operation(
    "daemon", run_daemon, lambda _: Document(), exit_status=lambda status: status, opens=watched_workspace
)
STATUS = Operation("status", read_status, _status_document)
SERVICE = Operation("service", make_unit, _unit_document)
