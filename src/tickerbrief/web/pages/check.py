"""Checking pasted prose."""

from fastapi import APIRouter
from starlette.responses import Response

from tickerbrief.operations.check import CHECK_CLAIMS
from tickerbrief.web.visits import Visit

router = APIRouter()


@router.get("/check")
def show(visit: Visit) -> Response:
    return visit.page("app/check.html", title="Check a text")


@router.post("/check")
def check(visit: Visit) -> Response:
    return visit.start(CHECK_CLAIMS)
