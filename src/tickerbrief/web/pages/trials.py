"""Trying rules and tripwires while they are typed."""

from typing import Literal

from fastapi import APIRouter
from starlette.responses import Response

from tickerbrief.domain.document import Document
from tickerbrief.domain.errors import TickerbriefError
from tickerbrief.operations.list_settings import OPEN_LIST
from tickerbrief.operations.rule_trials import TRY_RULE
from tickerbrief.operations.tripwires import TRY_ON_LIST
from tickerbrief.web.visits import Visit

router = APIRouter()

_MOST_LINES = 10


@router.post("/lists/try")
def try_lines(visit: Visit, kind: Literal["rules", "watch_for"], name: str, symbol: str = "") -> Response:
    """Return part of a page: for each line, what it would have done for the symbol or the list, or its fault."""
    watchlist = visit.read(OPEN_LIST, name).watchlist
    symbols = [symbol] if symbol else watchlist.symbols

    def tried(line: str) -> Document | str:
        try:
            if kind == "rules":
                return visit.show(TRY_RULE, line, symbols, watchlist.benchmark)
            return visit.show(TRY_ON_LIST, line, symbols)
        except TickerbriefError as error:
            return str(error)

    return visit.page("app/trials.html", trials=[tried(line) for line in visit.lines("text")[:_MOST_LINES]])
