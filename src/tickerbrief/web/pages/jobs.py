"""A job's progress, which a waiting page asks for until the job ends."""

from fastapi import APIRouter
from starlette.responses import Response

from tickerbrief.web.visits import Visit

router = APIRouter()


@router.get("/progress")
def progress(visit: Visit) -> Response:
    """Return the steps so far, or 204 once there is no more to wait for."""
    if visit.job:
        visit.job.wait(0.25)
    return visit.page("app/steps.html") if visit.job and visit.job.state == "running" else Response(status_code=204)
