"""Today: the latest digests, and the state of schedules, sources and messages."""

from collections.abc import Iterable

from fastapi import APIRouter
from starlette.responses import RedirectResponse, Response

from tickerbrief.domain.digest import Digest
from tickerbrief.domain.errors import TickerbriefError
from tickerbrief.domain.figures import listed
from tickerbrief.domain.sources import source_name
from tickerbrief.operations.maintenance import DOCTOR
from tickerbrief.operations.registry import Caller, perform
from tickerbrief.operations.scan import SCAN
from tickerbrief.operations.setup import IS_FIRST_RUN
from tickerbrief.operations.today import TODAY
from tickerbrief.render.layout import Layout
from tickerbrief.web.visits import Visit, redirect_to

router = APIRouter()


@router.get("/")
def show(visit: Visit) -> Response:
    if not (today := visit.read(TODAY)):
        return RedirectResponse("/start", 303)
    running = visit.jobs.running(SCAN.name)
    return visit.page(
        "app/today.html",
        title="Today",
        today=today,
        gaps=_gap_lines(today.digests.values()),
        Layout=Layout,
        is_first_run=visit.read(IS_FIRST_RUN),
        job=visit.job or (running and running.as_it_stands()),
    )


@router.post("/scan")
def scan(visit: Visit) -> Response:
    running = visit.jobs.running(SCAN.name)
    return redirect_to(running) if running and running.page else visit.run(SCAN.name, _scan, "/")


@router.get("/sources")
def sources(visit: Visit) -> Response:
    return visit.page("app/sources.html", title="Sources and settings")


@router.post("/sources")
def test_sources(visit: Visit) -> Response:
    return visit.start(DOCTOR)


def _scan(caller: Caller) -> None:
    if not (outcomes := perform(SCAN, caller, ()).result):
        raise TickerbriefError("No list has any tickers.")
    if failures := [f"{each.watchlist}: {each.failure}" for each in outcomes if each.failure]:
        raise TickerbriefError("\n".join(failures))


def _gap_lines(digests: Iterable[Digest]) -> list[str]:
    symbols: dict[tuple[str, str], set[str]] = {}
    for gap in (gap for digest in digests for gap in digest.gaps):
        symbols.setdefault((gap.source, gap.reason.rstrip(".")), set()).update(filter(None, [gap.symbol]))
    return [
        f"{listed(sorted(named), 5) or source_name(source)}: {reason}." for (source, reason), named in symbols.items()
    ]
