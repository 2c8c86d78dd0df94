"""Checking pasted prose."""

from itertools import groupby

from fastapi import APIRouter
from starlette.responses import Response

from tickerbrief.domain.document import Marked
from tickerbrief.operations.check import CHECK_CLAIMS
from tickerbrief.web.visits import Visit

router = APIRouter()


@router.get("/check")
def show(visit: Visit) -> Response:
    return visit.page("app/check.html", title="Check a text", pieces=pieces)


@router.post("/check")
def check(visit: Visit) -> Response:
    return visit.start(CHECK_CLAIMS)


def pieces(line: Marked) -> list[tuple[str, str]]:
    """Return a line's text in pieces, each with its tone or an empty one."""
    tones = [""] * len(line.text)
    for start, end, tone in line.spans:
        tones[start:end] = [tone] * (end - start)
    runs = groupby(zip(line.text, tones, strict=True), key=lambda pair: pair[1])
    return [("".join(char for char, _ in run), tone) for tone, run in runs]
