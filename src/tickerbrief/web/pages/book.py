"""The book's reports: holdings, performance, exposure, risk, sizing and decisions."""

from fastapi import APIRouter
from starlette.responses import Response

from tickerbrief.analysis.ledger import in_force
from tickerbrief.operations import book, book_reports
from tickerbrief.portfolio.decisions import ACTIONS
from tickerbrief.portfolio.pages import charted_performance, with_chart
from tickerbrief.web.visits import Visit

router = APIRouter(prefix="/book")


@router.get("")
def holdings(visit: Visit) -> Response:
    return _if_empty(visit) or visit.load(book.SHOW).page("app/book.html", title="Holdings", document=None)


@router.get("/performance")
def performance(visit: Visit) -> Response:
    if empty := _if_empty(visit):
        return empty
    visit = visit.load(book_reports.PERFORMANCE)
    return visit.page("app/book.html", title="Performance", document=visit.value and charted_performance(visit.value))


@router.get("/exposure")
def exposure(visit: Visit) -> Response:
    return _if_empty(visit) or visit.load(book_reports.EXPOSURE).page("app/book.html", title="Exposure", document=None)


@router.get("/risk")
def risk(visit: Visit) -> Response:
    if empty := _if_empty(visit):
        return empty
    visit = visit.load(book.RISK)
    document = visit.document and with_chart(visit.document, visit.value.curves)
    return visit.page("app/book.html", title="Risk", document=document)


@router.get("/size")
def show_size(visit: Visit) -> Response:
    return visit.page("app/size.html", title="Size a purchase")


@router.post("/size")
def size(visit: Visit) -> Response:
    return visit.start(book.SIZE)


@router.get("/decisions")
def review(visit: Visit) -> Response:
    return visit.load(book.REVIEW).page("app/book.html", title="Decisions", document=None)


@router.get("/decide")
def show_decide(visit: Visit) -> Response:
    return visit.page("app/decide.html", title="Keep a decision", actions=ACTIONS, form=visit.unsaved_form)


@router.post("/decide")
def decide(visit: Visit) -> Response:
    return visit.start(book.DECIDE)


def _if_empty(visit: Visit) -> Response | None:
    return None if in_force(visit.read(book.LOG).entries) else visit.page("app/empty_book.html", title="Your book")
