"""`serve`: the app's process."""

import signal
import socket
from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlencode

import uvicorn

from tickerbrief.daemon.loop import in_background
from tickerbrief.domain.errors import InputError
from tickerbrief.web.app import create_app
from tickerbrief.web.tokens import load_credentials
from tickerbrief.workspace.home import open_workspace


def serve(home: Path | None, host: str, port: int, announce: Callable[[str], None]) -> None:
    """Serve, and run the schedules, until a signal comes. Raises InputError for bad settings or a taken address."""
    with open_workspace(home) as workspace:
        credentials = load_credentials(workspace)
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = f"Cannot listen on {host}, port {port}: {error.strerror}."
        raise InputError(cause, "Choose another with --host or --port.") from None
    app = create_app(workspace.home, credentials, host)
    # No access log: the sign-in link holds the token.
    server = uvicorn.Server(
        uvicorn.Config(app, log_config=None, access_log=False, server_header=False, timeout_graceful_shutdown=2)
    )
    for number in (signal.SIGINT, signal.SIGTERM):  # uvicorn raises its signal again, which would cut a send short
        signal.signal(number, server.handle_exit)
    name = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
    sign_in = f"/signin?{urlencode({'token': credentials.token})}"
    announce(f"Sign in: http://{name}:{listener.getsockname()[1]}{sign_in}")
    with in_background(workspace, is_busy=app.state.jobs.is_busy):
        server.run([listener])
