"""Figures that open their formula, inputs, source and time. A page holds each distinct row of these once."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import UTC, datetime
from functools import lru_cache

from markupsafe import Markup, escape

from tickerbrief.analysis.catalogue import CATALOGUE, Inputs, workings
from tickerbrief.domain import figures
from tickerbrief.domain.digest import TickerReport
from tickerbrief.domain.market import Snapshot
from tickerbrief.report.charts import sparkline
from tickerbrief.report.layout import shown, source_name
from tickerbrief.report.templates import direction

Row = tuple[str, str]

_MOVE = (
    "Company or market",
    "The market's and the sector's parts come from trailing betas, and the rest is its own. All in percentage points.",
)


class Workings:
    """What figures were computed from, shared by the pages of one scan."""

    def __init__(self, snapshots: Mapping[str, Snapshot], benchmark: str = "") -> None:
        self.snapshots = snapshots
        bars = snapshots[benchmark].bars if benchmark in snapshots else None
        # Only the ticker in hand keeps its series, so memory does not grow with the list.
        self.inputs = lru_cache(maxsize=1)(lambda symbol: Inputs(snapshots[symbol], bars))
        self._rows: dict[tuple[str, str], list[Row]] = {}

    def of(self, ticker: TickerReport, metric: str) -> list[Row]:
        key = ticker.symbol, metric
        if key not in self._rows:
            fact, known = ticker.facts[metric], ticker.symbol in self.snapshots
            self._rows[key] = [
                *(workings(metric, self.inputs(ticker.symbol)) if known else ()),
                ("As of", figures.day(fact.as_of, year=True)),
                ("Source", source_name(fact.source)),
                *(("Fetched", moment(when)) for when in [self._fetched(ticker, metric)] if when),
            ]
        return self._rows[key]

    def sparkline(self, symbol: str) -> Markup:
        """The last three months."""
        bars = self.snapshots[symbol].bars if symbol in self.snapshots else None
        return sparkline(bars.close[-63:]) if bars else Markup()

    def _fetched(self, ticker: TickerReport, metric: str) -> datetime | None:
        origin = CATALOGUE[metric].origin
        if origin == "bars":
            return ticker.history.fetched_at if ticker.history else None
        answer = getattr(self.snapshots.get(ticker.symbol), origin, None)
        return answer.provenance.fetched_at if answer else None


class Figures:
    """A template asks this for each figure, and ends its page with `data` for the script that opens them."""

    def __init__(self, workings: Workings) -> None:
        self._workings = workings
        self._metrics: dict[str, Row] = {}
        self._rows: dict[Row, int] = {}
        self._tickers: dict[str, dict[str, list[int]]] = defaultdict(dict)

    def button(self, ticker: TickerReport, metric: str) -> Markup:
        if metric not in ticker.facts:
            return Markup("–")
        about = CATALOGUE[metric]
        self._keep(ticker.symbol, metric, (about.label, about.formula), self._workings.of(ticker, metric))
        coloured = about.signed and about.unit == "percent" and ticker.status == "ok"
        style = f' class="{direction(ticker.facts[metric].value)}"' if coloured else ""
        return Markup(f'<button value="{metric}"{style}>{escape(shown(ticker, metric))}</button>')

    def cell(self, ticker: TickerReport, metric: str) -> Markup:
        value = f' data-v="{ticker.facts[metric].value:g}"' if metric in ticker.facts else ""
        return Markup(f"<td{value}>{self.button(ticker, metric)}</td>")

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
        rows.append(("As of", figures.day(move.day, year=True)))
        if history := ticker.history:
            rows += [("Source", source_name(history.source)), ("Fetched", moment(history.fetched_at))]
        self._keep(ticker.symbol, "move", _MOVE, rows)
        return Markup('<button value="move" class="small muted">The parts</button>')

    @property
    def data(self) -> dict[str, object]:
        return {"metrics": self._metrics, "rows": list(self._rows), "tickers": self._tickers}

    def _keep(self, symbol: str, metric: str, about: Row, rows: list[Row]) -> None:
        self._metrics[metric] = about
        self._tickers[symbol][metric] = [self._rows.setdefault(row, len(self._rows)) for row in rows]


@lru_cache(maxsize=64)
def moment(when: datetime) -> str:
    when = when.astimezone(UTC)
    return f"{figures.day(when.date(), year=True)}, {when:%H:%M} UTC"
