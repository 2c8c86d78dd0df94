"""FigureButtons that open their formula, inputs, source and time. A page holds each distinct row of these once."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import UTC, date, datetime
from functools import lru_cache
from html import escape

from markupsafe import Markup

from tickerbrief.analysis.catalogue import CATALOGUE, Inputs, show, workings
from tickerbrief.domain import figures
from tickerbrief.domain.digest import TickerReport
from tickerbrief.domain.market import Snapshot
from tickerbrief.domain.sources import source_name
from tickerbrief.render.charts import sparkline
from tickerbrief.render.layout import Column
from tickerbrief.render.templates import direction

Row = tuple[str, str]

_MOVE = (
    "Company or market",
    "The market's and the sector's parts come from trailing betas, and the rest is its own. All in percentage points.",
)


class Workings:
    """Each figure's button and what it was computed from, made once for all the pages of a scan."""

    def __init__(self, snapshots: Mapping[str, Snapshot], benchmark: str = "") -> None:
        self.snapshots = snapshots
        bars = snapshots[benchmark].bars if benchmark in snapshots else None
        # Only the ticker in hand keeps its series, so memory does not grow with the list.
        self.inputs = lru_cache(maxsize=1)(lambda symbol: Inputs(snapshots[symbol], bars))
        self._made: dict[tuple[str, str], tuple[str, tuple[Row, ...]]] = {}

    def of(self, ticker: TickerReport, metric: str) -> tuple[str, tuple[Row, ...]]:
        key = ticker.symbol, metric
        if key not in self._made:
            fact, about = ticker.facts[metric], CATALOGUE[metric]
            coloured = about.signed and about.unit == "percent" and ticker.status == "ok"
            style = f' class="{direction(fact.value)}"' if coloured else ""
            button = f'<button value="{metric}"{style}>{escape(show(metric, fact))}</button>'
            used = workings(metric, self.inputs(ticker.symbol)) if ticker.symbol in self.snapshots else ()
            self._made[key] = button, (*used, *_origin(fact.as_of, fact.source, self._fetched(ticker, metric)))
        return self._made[key]

    def sparkline(self, symbol: str) -> Markup:
        """Return a line of the last three months' closes."""
        bars = self.snapshots[symbol].bars if symbol in self.snapshots else None
        return sparkline(bars.close[-63:]) if bars else Markup()

    def _fetched(self, ticker: TickerReport, metric: str) -> datetime | None:
        origin = CATALOGUE[metric].origin
        if origin == "bars":
            return ticker.history.fetched_at if ticker.history else None
        answer = getattr(self.snapshots.get(ticker.symbol), origin, None)
        return answer.provenance.fetched_at if answer else None


class FigureButtons:
    """A template asks this for each figure, and ends its page with `data` for the script that opens them."""

    def __init__(self, workings: Workings) -> None:
        self._workings = workings
        self._metrics: dict[str, Row] = {}
        self._rows: dict[Row, int] = {}
        self._tickers: dict[str, dict[str, list[int]]] = defaultdict(dict)

    def button(self, ticker: TickerReport, metric: str) -> Markup:
        return Markup(self._button(ticker, metric) if metric in ticker.facts else "–")

    def cells(self, ticker: TickerReport, columns: Sequence[Column]) -> Markup:
        cells = (
            f'<td data-v="{fact.value:g}">{self._button(ticker, column.metric)}</td>'
            if (fact := ticker.facts.get(column.metric))
            else "<td>–</td>"
            for column in columns
        )
        return Markup("".join(cells))

    def move(self, ticker: TickerReport) -> Markup:
        if not (move := ticker.move):
            return Markup()
        parts = {
            "Change": move.change,
            "The market's part": move.market,
            "The sector's part": move.sector,
            "Its own part": move.own,
        }
        rows = [(name, figures.number(part, signed=True)) for name, part in parts.items() if part is not None]
        if history := ticker.history:
            rows += _origin(move.day, history.source, history.fetched_at)
        self._keep(ticker.symbol, "move", _MOVE, rows)
        return Markup('<button value="move" class="small muted">How?</button>')

    @property
    def data(self) -> dict[str, object]:
        return {"metrics": self._metrics, "rows": list(self._rows), "tickers": self._tickers}

    def _button(self, ticker: TickerReport, metric: str) -> str:
        button, rows = self._workings.of(ticker, metric)
        self._keep(ticker.symbol, metric, (CATALOGUE[metric].label, CATALOGUE[metric].formula), rows)
        return button

    def _keep(self, symbol: str, metric: str, about: Row, rows: Sequence[Row]) -> None:
        self._metrics[metric] = about
        self._tickers[symbol][metric] = [self._rows.setdefault(row, len(self._rows)) for row in rows]


def moment(when: datetime) -> str:
    when = when.astimezone(UTC)
    return f"{figures.day(when.date(), year=True)}, {when:%H:%M} UTC"


@lru_cache(maxsize=64)
def _origin(as_of: date, source: str, fetched: datetime | None) -> tuple[Row, ...]:
    rows = ("As of", figures.day(as_of, year=True)), ("Source", source_name(source))
    return (*rows, ("Fetched", moment(fetched))) if fetched else rows
