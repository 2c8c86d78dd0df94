"""`daemon`, `status`, `service`, `doctor`, `restore` and `notify test`."""

import logging
import sys
from datetime import datetime
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from tickerbrief.cli.common import say, say_json, say_table, workspace_of
from tickerbrief.cli.perform import AsJson

if TYPE_CHECKING:
    from tickerbrief.daemon.status import ListStatus
    from tickerbrief.workspace.home import Workspace

app = typer.Typer()
notify = typer.Typer(no_args_is_help=True, help="Try the targets under [notify] in config.ini.")
app.add_typer(notify, name="notify")


@app.command()
def daemon(
    context: typer.Context,
    once: Annotated[bool, typer.Option("--once", help="Do what is due, send what is waiting, and exit.")] = False,
) -> None:
    """Scan each list on its schedule, until stopped.

    A missed scan runs once, a failed one is tried again, and edited files count without a restart.
    """
    from tickerbrief.daemon.loop import run_forever, run_once
    from tickerbrief.daemon.status import list_statuses

    with workspace_of(context) as workspace:
        lists = _some(workspace, list_statuses(workspace))
        if not any(one.schedule or one.problem for one in lists):
            say('No list has a schedule yet. Add a line such as: schedule: "30 7 * * mon-fri"', err=True)
        if once:
            exit_status = run_once(workspace)
        else:
            for handler in logging.getLogger("tickerbrief").handlers:
                handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
            times = [f"{one.id} {_next(one.next_run, workspace.clock())}" for one in lists if one.next_run]
            workspace.close()  # each round opens the database for itself
            run_forever(workspace, greeting="Started." + (f" Next scans: {'; '.join(times)}." if times else ""))
            exit_status = 0
    raise typer.Exit(exit_status)


@app.command()
def status(context: typer.Context, as_json: AsJson = False) -> None:
    """Show each list's last and next scan, and the messages that are waiting."""
    from tickerbrief.daemon.status import status_of
    from tickerbrief.domain.figures import day

    with workspace_of(context) as workspace:
        found, now = status_of(workspace), workspace.clock()
        lists = _some(workspace, found.watchlists)
    if as_json:
        return say_json(found)
    say("The daemon is running.\n" if found.daemon_running else "The daemon is not running.\n")
    rows = [
        (
            one.id,
            one.schedule or ("cannot be read" if one.problem else "none"),
            _when(one.last_run),
            day(one.session) if one.session else "",
            _next(one.next_run, now),
        )
        for one in lists
    ]
    say_table(("List", "Schedule", "Last scan", "Session", "Next scan"), rows)
    for one in lists:
        if one.problem:
            say(f"\n{one.id}: {one.problem}")
    say("\nWaiting to be sent:\n" if found.waiting else "\nNo message is waiting.")
    if found.waiting:
        waiting = [(one.target, one.what, _when(one.queued_at), str(one.attempts), one.reason) for one in found.waiting]
        say_table(("Target", "Message", "Since", "Tries", "Why"), waiting, right=["Tries"])
    return None


@app.command()
def service(
    context: typer.Context,
    manager: Annotated[
        Literal["systemd", "launchd"] | None, typer.Argument(help="Default: launchd on macOS, else systemd.")
    ] = None,
) -> None:
    """Print a systemd or launchd unit that keeps this workspace's daemon running."""
    from tickerbrief.daemon.units import launchd_unit, systemd_unit

    is_launchd = manager == "launchd" or (manager is None and sys.platform == "darwin")
    with workspace_of(context) as workspace:
        log = workspace.data / "daemon.log"
        if is_launchd:
            log.touch(0o600)  # launchd opens it before the daemon starts, and would make it readable by all
        unit = (launchd_unit if is_launchd else systemd_unit)(workspace.home)
    say(unit.text.rstrip())
    say(f"\n{unit.how_to_install}", err=True)
    say(f"A service does not see your shell's variables: put secrets in {workspace.home / '.env'}", err=True)


@app.command()
def doctor(context: typer.Context) -> None:
    """Test everything that a scan depends on, and say how to mend what fails.

    Something optional that is absent shows as "off", and is not a failure.
    """
    from tickerbrief.daemon.doctor import examine

    worst = 0
    for finding in examine(context.obj):
        say(f"{finding.state:<7} {finding.subject:<15} {finding.text}")
        worst = max(worst, finding.exit_status)
    raise typer.Exit(worst)


@app.command()
def restore(
    context: typer.Context,
    backup: Annotated[
        str | None,
        typer.Argument(metavar="BACKUP", help="A day in data/backups/, or a database file. Default: the latest."),
    ] = None,
) -> None:
    """Replace a damaged database with a backup of your book, decisions, notes and research.

    Nothing is deleted: the old file is set aside in data/. Past runs and prices are not in a daily backup.
    """
    from tickerbrief.delivery.outages import end_outage
    from tickerbrief.scanner.lock import scan_lock
    from tickerbrief.store.restore import restore as restore_database

    with workspace_of(context) as workspace, scan_lock(workspace):
        done = restore_database(workspace.database_file, workspace.clock().date(), backup)
        end_outage(workspace, "run")
    say(f"Restored from {done.backup}")
    say("Rows: " + ", ".join(f"{table} {rows:,}" for table, rows in done.entries.items()) + ".")
    if done.set_aside:
        say(f"What it replaced is kept in {done.set_aside}")
    say("The next digest may repeat what you have already been told.")


@notify.command()
def test(
    context: typer.Context,
    labels: Annotated[list[str] | None, typer.Argument(metavar="LABEL", help="Default: every target.")] = None,
) -> None:
    """Send a test message to each target."""
    from tickerbrief.delivery.outbox import try_targets
    from tickerbrief.domain.errors import InputError
    from tickerbrief.workspace.config import check_label

    with workspace_of(context) as workspace:
        known = workspace.settings.notify
        if not known:
            hint = "Add one, as in: phone = ntfys://ntfy.sh/a-topic-of-your-own"
            raise InputError("There is no target under [notify].", hint, file=workspace.home / "config.ini")
        deliveries = try_targets(workspace, list(dict.fromkeys(check_label(known, one) for one in labels or known)))
    for delivery in deliveries:
        say(f"{delivery.target}: " + ("sent" if delivery.sent else f"not sent. {delivery.reason}"))
    raise typer.Exit(0 if all(delivery.sent for delivery in deliveries) else 3)


def _some(workspace: "Workspace", lists: "tuple[ListStatus, ...]") -> "tuple[ListStatus, ...]":
    from tickerbrief.workspace.watchlists import no_watchlists

    if not lists:
        raise no_watchlists(workspace)
    return lists


def _when(moment: datetime | None) -> str:
    from tickerbrief.domain.figures import day

    return f"{day(moment.date())} {moment:%H:%M %Z}" if moment else "never"


def _next(moment: datetime | None, now: datetime) -> str:
    return "" if moment is None else f"due since {_when(moment)}" if moment <= now else _when(moment)
