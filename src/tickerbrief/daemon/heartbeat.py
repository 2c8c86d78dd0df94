"""Telling a monitor that the daemon is alive, so that its silence raises an alarm."""

import logging
from urllib.parse import urlsplit

from tickerbrief.domain.errors import InputError
from tickerbrief.models.servers import is_remote, within
from tickerbrief.workspace.config import fill_variables
from tickerbrief.workspace.home import Workspace

log = logging.getLogger(__name__)

_TIMEOUT_SECONDS = 10


def heartbeat_url(workspace: Workspace, *, failed: bool = False) -> str:
    """Return the monitor's URL. Raises InputError, which does not repeat it, if it is no web address."""
    problem = InputError("[daemon] heartbeat_url is not a web address.", "It must begin with https:// or http://.")
    try:
        url = urlsplit(fill_variables(workspace.settings.daemon.heartbeat_url, workspace.env))
    except ValueError:
        raise problem from None
    if url.scheme not in ("http", "https") or not url.hostname:
        raise problem
    return (url._replace(path=url.path.rstrip("/") + "/fail") if failed else url).geturl()


def ping(workspace: Workspace, *, failed: bool) -> None:
    if not workspace.settings.daemon.heartbeat_url:
        return
    import httpx

    try:
        url = heartbeat_url(workspace, failed=failed)
        reply = within(_TIMEOUT_SECONDS, lambda: httpx.get(url, follow_redirects=True, trust_env=is_remote(url)))
        problem = f"It answered with HTTP {reply.status_code}." if reply.is_error else ""
    except InputError as error:
        problem = str(error)
    except (httpx.HTTPError, httpx.InvalidURL, OSError, ValueError):  # their words can hold the URL
        problem = "Its server could not be reached."
    if problem:
        log.warning("The heartbeat was not delivered. %s", problem)
