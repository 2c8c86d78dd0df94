"""The one mapping from errors to answers."""

from collections.abc import Iterable, Mapping
from typing import Any

from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response

from tickerbrief.domain.errors import InputError, TickerbriefError
from tickerbrief.web.rendering import render


def status_of(error: Exception) -> int:
    """Return 400 for bad input, 424 if a source or the workspace had no answer, and 500 for a fault of ours."""
    return 400 if isinstance(error, InputError) else 424 if isinstance(error, TickerbriefError) else 500


def cause_of(error: Exception) -> str:
    """Return what to tell the reader. An unforeseen error's own text could hold a secret, so only its kind is given."""
    if isinstance(error, TickerbriefError):
        return str(error)
    return f"This is a fault in tickerbrief: an unexpected {type(error).__name__}. The server's log has the details."


def faults_in_words(faults: Iterable[Mapping[str, Any]]) -> str:
    """Return pydantic's errors as sentences that name each argument, and never quote its value."""
    named = ((".".join(str(part) for part in fault["loc"] if part != "body"), fault["msg"]) for fault in faults)
    return " ".join(f"{name or 'The body'}: {text.rstrip('.')}." for name, text in named)


def refusal(request: Request, status: int, cause: str, headers: Mapping[str, str] | None = None) -> Response:
    """Return the cause as a page for a browser, and as `{"detail": cause}` for a program."""
    cause = cause.encode(errors="replace").decode()
    if request.scope["path"].startswith("/api/") or "text/html" not in request.headers.get("accept", ""):
        return JSONResponse({"detail": cause}, status, headers)
    title = "There is no such page" if status == 404 else "That did not work"
    return HTMLResponse(render(request.app.state.home, "app/error.html", title=title, cause=cause), status, headers)
