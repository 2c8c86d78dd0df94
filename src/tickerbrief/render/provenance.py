"""The figures of a list's pages, as buttons that open their formula, inputs, source and time."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime
from functools import lru_cache
from html import escape

from markupsafe import Markup

from tickerbrief.analysis.catalogue import CATALOGUE, Inputs, show, workings
from tickerbrief.analysis.moves import Factor, Part, move_factors, sector_fund
from tickerbrief.domain.digest import Holdings, Position, TickerReport
from tickerbrief.domain.document import Explanation
from tickerbrief.domain.market import Snapshot
from tickerbrief.render.buttons import Buttons
from tickerbrief.render.charts import sparkline
from tickerbrief.render.explanations import explain_fact, explain_move, explain_position, explain_stance
from tickerbrief.render.layout import Column
from tickerbrief.render.templates import direction


class Workings:
    """Each figure's text and what it was computed from, made once for all the pages of a scan."""

    def __init__(self, snapshots: Mapping[str, Snapshot], benchmark: str = "") -> None:
        self.snapshots, self._benchmark = snapshots, snapshots.get(benchmark)
        bars = snapshots[benchmark].bars if benchmark in snapshots else None
        # Only the ticker in hand keeps its series, so memory does not grow with the list.
        self.inputs = lru_cache(maxsize=1)(lambda symbol: Inputs(snapshots[symbol], bars))
        self._made: dict[tuple[str, str], tuple[str, Explanation, str]] = {}

    def of(self, ticker: TickerReport, metric: str) -> tuple[str, Explanation, str]:
        """Return a figure's text as HTML, its explanation and its CSS class."""
        key = ticker.symbol, metric
        if key not in self._made:
            fact, about = ticker.facts[metric], CATALOGUE[metric]
            coloured = about.signed and about.unit == "percent" and ticker.status == "ok"
            used = workings(metric, self.inputs(ticker.symbol)) if ticker.symbol in self.snapshots else ()
            explanation = explain_fact(metric, fact, used=used, fetched=self._fetched(ticker, metric))
            self._made[key] = escape(show(metric, fact)), explanation, direction(fact.value) if coloured else ""
        return self._made[key]

    def factors(self, symbol: str, day: date) -> Mapping[Part, Factor]:
        snapshot = self.snapshots.get(symbol)
        if not (snapshot and snapshot.bars and (until := snapshot.bars.between(None, day)) and self._benchmark):
            return {}
        index, sector = len(until) - 1, self.snapshots.get(sector_fund(snapshot) or "")
        return move_factors(self.inputs(symbol), index, self._benchmark, sector)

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


class FigureButtons(Buttons):
    """The buttons of a list's page."""

    def __init__(self, workings: Workings) -> None:
        super().__init__()
        self._workings = workings

    def button(self, ticker: TickerReport, metric: str) -> Markup:
        return Markup(self._html(*self._workings.of(ticker, metric)) if metric in ticker.facts else "–")

    def cells(self, ticker: TickerReport, columns: Sequence[Column]) -> Markup:
        cells = (
            f'<td data-v="{fact.value:g}">{self._html(*self._workings.of(ticker, column.metric))}</td>'
            if (fact := ticker.facts.get(column.metric))
            else "<td>–</td>"
            for column in columns
        )
        return Markup("".join(cells))

    def move(self, ticker: TickerReport) -> Markup:
        if not (move := ticker.move):
            return Markup()
        how = explain_move(ticker, move, self._workings.factors(ticker.symbol, move.day))
        return self.explained("How?", how, "how small muted")

    def stance(self, ticker: TickerReport, field: str, text: str) -> Markup:
        return self.explained(text, explain_stance(ticker, ticker.stance, field) if ticker.stance else None)

    def position(self, position: Position, holdings: Holdings, field: str, text: str) -> Markup:
        snapshot = self._workings.snapshots.get(position.symbol)
        return self.explained(text, explain_position(position, holdings, snapshot)[field])
