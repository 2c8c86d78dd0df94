"""The formula, inputs and source of a fact, a move, a stance and a position."""

from collections.abc import Mapping, Sequence
from datetime import UTC, date, datetime
from functools import lru_cache

from tickerbrief.analysis.catalogue import CATALOGUE, show
from tickerbrief.analysis.moves import Factor, Part
from tickerbrief.domain import figures
from tickerbrief.domain.digest import Holdings, Move, Position, TickerReport
from tickerbrief.domain.document import Explanation, Row
from tickerbrief.domain.judgement import Stance
from tickerbrief.domain.market import Fact, Snapshot
from tickerbrief.domain.sources import source_name
from tickerbrief.render.layout import stance_source

_MOVE = (
    "The market's part is its change times the ticker's beta to it, over the 252 sessions before. The sector's part is"
    " what its fund did beyond the market, times a second beta. The rest is the ticker's own."
)
_RATIOS = ("pe", "forward_pe", "price_to_book")
# By a stance's field: its label, how the simulator works it out, and from what.
_SIMULATED = {
    "label": (
        "Stance",
        "Two thirds trend and one third cheapness, each from −1 to 1: Buy from 0.25, Sell from −0.25, and Strong from"
        " ±0.6 with a valuation. The label before stays while it is within 0.15 of fitting. The trend is read from:",
        ("change_1m", "sma_50", "sma_200", "rsi_14"),
    ),
    "valuation": ("Valuation", "The mean of each positive ratio's level, on bands that every sector shares.", _RATIOS),
    "momentum": ("Momentum", "The share of prices that rose over 20 sessions in a past sample.", ()),
    "confidence": ("Confidence", "How many of the formula's seven inputs exist, and how well they agree.", ()),
}
_ASKED = {
    "label": "The model's choice, from the computed facts, of the stance that fits best.",
    "valuation": "The model's score, from the computed facts, between deep value and severely overvalued.",
    "momentum": "The probability that the model gave to positive momentum over about the next month.",
    "confidence": "The confidence that the model gave with its choice of stance.",
}


def explain_fact(
    metric: str, fact: Fact, label: str = "", *, used: Sequence[Row] = (), fetched: datetime | None = None
) -> Explanation:
    about, rows = CATALOGUE[metric], (*used, *origin_rows(fact.as_of, fetched))
    return Explanation(label or about.label, about.formula, rows, source_name(fact.source))


def explain_move(ticker: TickerReport, move: Move, factors: Mapping[Part, Factor]) -> Explanation:
    def points(part: float) -> str:
        return f"{figures.number(part, signed=True)} pts"

    rows = [("Change", figures.percent(move.change, 2))]
    parts: dict[Part, float | None] = {"market": move.market, "sector": move.sector}
    for name, part in parts.items():
        if part is not None and (factor := factors.get(name)):
            change = "The market's change" if name == "market" else "The sector's change beyond it"
            rows += [(change, figures.percent(factor.change, 2)), (f"Beta to the {name}", figures.number(factor.beta))]
        rows += [] if part is None else [(f"The {name}'s part", points(part))]
    history = ticker.history
    rows += [("Its own part", points(move.own)), *origin_rows(move.day, history and history.fetched_at)]
    return Explanation("Company or market", _MOVE, tuple(rows), source_name(history.source) if history else "")


def explain_stance(ticker: TickerReport, stance: Stance, field: str) -> Explanation:
    label, formula, metrics = _SIMULATED[field]
    if stance.source != "simulated":
        formula, metrics = _ASKED[field], ()
    rows = [(CATALOGUE[id_].label, show(id_, ticker.facts[id_])) for id_ in metrics if id_ in ticker.facts]
    rows += origin_rows(ticker.session, None) if ticker.session else ()
    return Explanation(label, formula, tuple(rows), stance_source(stance))


def explain_position(position: Position, holdings: Holdings, snapshot: Snapshot | None) -> dict[str, Explanation]:
    """Return an explanation for each of the position's figures, by its field."""
    value, total = (figures.price(amount, holdings.currency) for amount in (position.value, holdings.value))
    closes: list[Row] = []
    source = "your book"
    if snapshot and (bars := snapshot.bars) and snapshot.provenance:
        last = range(-min(2, len(bars)), 0)
        closes = [
            (f"Close on {figures.day(bars.day(n))}", figures.price(bars.close[n], snapshot.currency)) for n in last
        ]
        source += f", and prices from {source_name(snapshot.provenance.source)}"
    shares = f"{position.quantity:,.4f}".rstrip("0").rstrip(".")
    about = {
        "value": (
            "Value",
            f"The quantity times the close, in {holdings.currency} at that day's exchange rate.",
            [("Quantity", shares), *closes[-1:]],
        ),
        "weight": ("Weight", "Its value over that of all holdings.", [("Value", value), ("All holdings", total)]),
        "change": (
            "Day",
            f"The session's change in {holdings.currency}, with any dividend. It is 0 if its exchange was shut.",
            closes,
        ),
        "contribution": ("Contribution", "Its change times its weight at the close before.", closes),
    }
    explained = {field: Explanation(name, text, tuple(rows), source) for field, (name, text, rows) in about.items()}
    return explained | {
        "quantity": Explanation("Quantity", "What your entries add up to, after splits.", (), "your book")
    }


def moment(when: datetime) -> str:
    when = when.astimezone(UTC)
    return f"{figures.day(when.date(), year=True)}, {when:%H:%M} UTC"


@lru_cache(maxsize=64)
def origin_rows(as_of: date, fetched: datetime | None) -> tuple[Row, ...]:
    dated = ("As of", figures.day(as_of, year=True))
    return (dated, ("Fetched", moment(fetched))) if fetched else (dated,)
