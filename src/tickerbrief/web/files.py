"""The health check and the scripts."""

from fastapi import APIRouter, HTTPException
from starlette.responses import Response

from tickerbrief.bundled import BUNDLED

router = APIRouter()

_SCRIPTS = {path.name: path for folder in ("app", "site") for path in (BUNDLED / "templates" / folder).glob("*.js")}


@router.get("/healthz")
async def health() -> dict[str, str]:
    return {"status": "ok"}


@router.get("/_scripts/{name}")
def script(name: str) -> Response:
    if name not in _SCRIPTS:
        raise HTTPException(404)
    return Response(_SCRIPTS[name].read_bytes(), media_type="text/javascript")
