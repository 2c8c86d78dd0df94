"""`serve`: the app's process."""

import socket
from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlencode

import uvicorn

from tickerbrief.domain.errors import InputError
from tickerbrief.web.app import create_app
from tickerbrief.web.tokens import load_credentials
from tickerbrief.workspace.home import open_despite_settings


def serve(home: Path | None, host: str, port: int, announce: Callable[[str], None]) -> None:
    """Serve until a signal comes. Raises InputError if the address cannot be listened on."""
    with open_despite_settings(home) as workspace:
        credentials = load_credentials(workspace)
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = f"Cannot listen on {host}, port {port}: {error.strerror}."
        raise InputError(cause, "Choose another with --host or --port.") from None
    app = create_app(workspace.home, credentials, host)
    name = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
    announce(f"Sign in: http://{name}:{listener.getsockname()[1]}/signin?{urlencode({'token': credentials.token})}")
    # No access log: the sign-in link holds the token.
    config = uvicorn.Config(app, log_config=None, access_log=False, server_header=False, timeout_graceful_shutdown=2)
    uvicorn.Server(config).run([listener])
