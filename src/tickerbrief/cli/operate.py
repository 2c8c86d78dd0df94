"""`daemon`, `status`, `service`, `doctor` and `restore`."""

from typing import Annotated, Literal

import typer

from tickerbrief.cli.perform import AsJson, perform
from tickerbrief.cli.serve import HOST, PORT, Host, Port

app = typer.Typer()


@app.command()
def daemon(
    context: typer.Context,
    once: Annotated[bool, typer.Option("--once", help="Do what is due, send what is waiting, and exit.")] = False,
) -> None:
    """Scan each list on its schedule, until stopped.

    A missed scan runs once, a failed one is tried again, and edited files count without a restart.
    """
    from tickerbrief.operations.daemon import DAEMON

    perform(context, DAEMON, once=once)


@app.command()
def status(context: typer.Context, as_json: AsJson = False) -> None:
    """Show each list's last and next scan, and the messages that are waiting."""
    from tickerbrief.operations.daemon import STATUS

    perform(context, STATUS)


@app.command()
def service(
    context: typer.Context,
    manager: Annotated[
        Literal["systemd", "launchd"] | None, typer.Argument(help="Default: launchd on macOS, else systemd.")
    ] = None,
    serve: Annotated[
        bool, typer.Option("--serve", help="Run the app, at --host and --port, and not only the daemon.")
    ] = False,
    host: Host = HOST,
    port: Port = PORT,
) -> None:
    """Print a systemd or launchd unit that keeps this workspace's daemon, or its app, running."""
    from tickerbrief.operations.daemon import SERVICE

    perform(context, SERVICE, manager, ["serve", "--host", host, "--port", str(port)] if serve else ["daemon"])


@app.command()
def doctor(context: typer.Context) -> None:
    """Test everything that a scan depends on, and say how to mend what fails.

    Something optional that is absent shows as "off", and is not a failure.
    """
    from tickerbrief.operations.maintenance import DOCTOR

    perform(context, DOCTOR)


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
    from tickerbrief.operations.maintenance import RESTORE

    perform(context, RESTORE, backup)
