"""The health check, the scripts and the report folder."""

import os
import re
from pathlib import Path

from fastapi import APIRouter, HTTPException
from starlette.responses import FileResponse, HTMLResponse, Response

from tickerbrief.bundled import BUNDLED
from tickerbrief.web.rendering import render
from tickerbrief.web.visits import Visit
from tickerbrief.workspace.home import open_workspace

router = APIRouter()

_SCRIPTS = {path.name: f"{path.parent.name}/{path.name}" for path in (BUNDLED / "templates").glob("*/*.js")}
_TYPES = {".html": "text/html", ".md": "text/plain", ".json": "application/json", ".csv": "text/csv"}
_BODY = re.compile(r"<body[^>]*>")
_OWN_SCRIPT = re.compile(r"<script>.*?</script>", re.DOTALL)
_SERVED_SCRIPTS = '<script src="/_scripts/site.js"></script><script src="/_scripts/served.js"></script>'


@router.get("/healthz")
async def health() -> dict[str, str]:
    return {"status": "ok"}


@router.get("/_scripts/{name}")
def script(visit: Visit, name: str) -> Response:
    if name not in _SCRIPTS:
        raise HTTPException(404, "There is no such script.")
    return Response(render(visit.home, _SCRIPTS[name]), media_type="text/javascript")


@router.get("/{path:path}.html")
@router.get("/{path:path}.md")
@router.get("/{path:path}.json")
@router.get("/{path:path}.csv")
def report(visit: Visit) -> Response:
    """Return a file of the report folder. A page gains the app's links; its file stays as it is."""
    with open_workspace(visit.home) as workspace:
        file = _file_within(workspace.reports, visit.path)
    if file.suffix != ".html":
        return FileResponse(file, media_type=_TYPES[file.suffix])
    bar = render(visit.home, "app/served.html")
    # No script in a page's own text may run, so the site's is given by its address.
    page = _OWN_SCRIPT.sub(_SERVED_SCRIPTS, file.read_text(encoding="utf-8", errors="replace"), count=1)
    return HTMLResponse(_BODY.sub(lambda body: body[0] + bar, page, count=1))


def _file_within(folder: Path, path: str) -> Path:
    """Return the file at a URL's path. Raises HTTPException if it is missing, hidden or, by any link, outside."""
    if path.isprintable() and not re.search(r"/\.|\\", path):
        file = Path(os.path.realpath(folder / path.lstrip("/")))
        if file.is_relative_to(folder) and file.suffix in _TYPES and os.path.isfile(file):  # noqa: PTH113 (never raises)
            return file
    raise HTTPException(404, "The report folder has no such file.")
