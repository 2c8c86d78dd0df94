"""Backtests, and a list's weights."""

from fastapi import APIRouter
from starlette.responses import Response

from tickerbrief.operations.backtests import BACKTEST, OPTIMIZE, SEARCH
from tickerbrief.operations.today import LIST_IDS
from tickerbrief.portfolio.backtest import Backtest
from tickerbrief.portfolio.pages import with_chart
from tickerbrief.portfolio.strategies import BUILT_IN
from tickerbrief.portfolio.weights import METHODS
from tickerbrief.web.visits import Visit

router = APIRouter()


@router.get("/backtest")
def show_backtest(visit: Visit) -> Response:
    document = visit.document
    if document and isinstance(visit.value, Backtest):
        document = with_chart(document, visit.value.curves)
    strategies = {name: name.replace("-", " ").capitalize() for name in BUILT_IN}
    strategies |= {"own": "My own rules", "search": "Search among variants"}
    return visit.page("app/backtest.html", title="Backtest", strategies=strategies, document=document)


@router.post("/backtest")
def backtest(visit: Visit) -> Response:
    """The form holds the fields of all three kinds of test, and only those of the chosen one count."""
    match visit.form.get("strategy"):
        case "search":
            return visit.start(SEARCH)
        case "own":
            return visit.start(BACKTEST, strategy=None)
        case _:
            return visit.start(BACKTEST, enter=None, exit=None)


@router.get("/weights")
def show_weights(visit: Visit) -> Response:
    document = visit.document and with_chart(visit.document, visit.value.curves, "Total return, out of sample")
    lists = visit.read(LIST_IDS)
    return visit.page("app/weights.html", title="Weights", lists=lists, methods=METHODS, document=document)


@router.post("/weights")
def weights(visit: Visit) -> Response:
    return visit.start(OPTIMIZE)
