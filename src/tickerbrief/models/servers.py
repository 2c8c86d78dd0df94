"""Model servers: where they are, and how long to wait for them."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from ipaddress import ip_address
from typing import TypeVar
from urllib.parse import urlsplit

from tickerbrief.domain.errors import SourceError
from tickerbrief.models.host import ModelHost

T = TypeVar("T")

CONNECT_SECONDS = 0.7  # an absent server must cost less than a second


def ollama_url(workspace: ModelHost) -> str:
    agent = workspace.settings.agent
    own = agent.base_url if agent.provider == "ollama" else ""
    return server_url(own or workspace.env.get("OLLAMA_HOST", ""))


def server_url(address: str) -> str:
    """Return the URL as Ollama reads it: with no scheme it is http, and then the port is 11434 unless given."""
    address = address.strip().strip("\"'").rstrip("/")
    try:
        parts = urlsplit(address if "://" in address else f"http://{address}")
        port = parts.port or (None if "://" in address else 11434)
    except ValueError:
        raise SourceError("the server's address is not like host:port or a URL", permanent=True) from None
    # The same variable tells Ollama where to listen, so it often names every interface.
    host = "127.0.0.1" if parts.hostname in (None, "0.0.0.0", "::") else str(parts.hostname)
    login = "".join(parts.netloc.rpartition("@")[:2])
    return parts._replace(netloc=login + (f"[{host}]" if ":" in host else host) + (f":{port}" if port else "")).geturl()


def is_remote(url: str) -> bool:
    """Return whether the server is on another machine. Only then do proxy variables apply."""
    host = urlsplit(url).hostname or ""
    try:
        return not ip_address(host).is_loopback
    except ValueError:
        return host != "localhost"


def within(seconds: float, call: Callable[[], T]) -> T:
    """Return the call's result, or raise TimeoutError. An HTTP timeout is per read, so it never ends a slow reply."""
    future: Future[T] = Future()

    def work() -> None:
        try:
            future.set_result(call())
        except Exception as error:
            future.set_exception(error)

    # Not a pool's thread, which the interpreter would wait for at exit.
    threading.Thread(target=work, daemon=True).start()
    return future.result(seconds)
