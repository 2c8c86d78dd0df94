"""A job's progress, which a waiting page asks for until the job ends."""

from fastapi import APIRouter
from starlette.responses import Response

from tickerbrief.web.visits import Visit

router = APIRouter()


@router.get("/progress")
def progress(visit: Visit, job: str) -> Response:
    """Return the steps so far, or 204 once there is no more to wait for."""
    if found := visit.jobs.find(job):
        found.wait(0.25)
    return visit.page("app/steps.html", job=found) if found and found.state == "running" else Response(status_code=204)
