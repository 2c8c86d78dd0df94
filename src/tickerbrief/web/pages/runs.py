"""Recorded runs: listing, showing, replaying and comparing."""

from urllib.parse import urlencode

from fastapi import APIRouter
from starlette.responses import Response

from tickerbrief.operations import runs
from tickerbrief.web.visits import Visit

router = APIRouter()

_MOST_RUNS = 100


@router.get("/runs")
def show_all(visit: Visit) -> Response:
    return visit.page("app/runs.html", title="Runs", runs=visit.read(runs.LIST, _MOST_RUNS))


@router.get("/runs/show")
def show(visit: Visit, run: str) -> Response:
    details = visit.read(runs.SHOW, run)
    as_document = runs.DOCUMENTS.get(details.run.kind)
    return visit.page(
        "app/run.html",
        title=f"Run {details.run.id}",
        run=details.run,
        result=as_document and as_document(details.result),
        record=runs.SHOW.document and runs.SHOW.document(details),
    )


@router.post("/runs/replay")
def replay(visit: Visit) -> Response:
    return visit.start(runs.REPLAY, "/runs/show?" + urlencode({"run": visit.form.get("run", "")}))


@router.get("/runs/compare")
def compare(visit: Visit) -> Response:
    return visit.load(runs.COMPARE).page("app/compare.html", title="Two runs compared")
