"""Holding a bound claim against the data. Between clearly right and clearly wrong lies `unverifiable`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Literal

import numpy as np

from tickerbrief.analysis.catalogue import CATALOGUE, Inputs, Metric, show
from tickerbrief.analysis.facts import ticker_facts
from tickerbrief.domain import figures
from tickerbrief.domain.financials import Financials
from tickerbrief.verify.claims.numbers import StatedFigure

Verdict = Literal["verified", "contradicted", "unverifiable", "no_claim"]

LEVELS = frozenset(
    {"sma_20", "sma_50", "sma_200", "high_52w", "low_52w", "bollinger_upper", "bollinger_lower", "previous_close"}
)
# What prose speaks of and no digest shows: its label, and a metric of the same unit.
_EXTRAS = {
    "previous_close": ("Previous close", "close"),
    "week_to_date": ("Change this calendar week", "change_5d"),
    "month_to_date": ("Change this calendar month", "change_1m"),
    "revenue": ("Revenue", "market_cap"),
    "net_income": ("Net income", "market_cap"),
}
# Other tools compute these over other windows, so another value is not proof of an error.
_METHOD_VARIES = {"average_volume", "volume_ratio", "volatility", "beta", "eps", "revenue_growth", "earnings_growth"}
# How far off, as a share of the value, a figure may be and still be right, and how far it must be to be wrong.
_HEDGED_PRICE, HEDGED, _REPORTED = (0.02, 0.04), (0.08, 0.12), (0.0, 0.03)
# Other tools adjust past prices for dividends, and start their smoothing elsewhere, so a near miss is no error.
_PAST_PRICE, _SMOOTHED = (0.0, 0.012), (0.0, 0.04)
_MARGINS = dict.fromkeys(LEVELS - {"previous_close"}, _PAST_PRICE)
_MARGINS |= dict.fromkeys(["rsi_14", "macd", "macd_signal", "atr_14"], _SMOOTHED)
_COARSEST = 0.12  # "2%" is 1.6% to the digit written, but too far from it to be called right
_DOLLARS = ("USD", "CAD", "AUD", "NZD", "HKD", "SGD", "TWD")
_RECENT_SESSIONS = 21


@dataclass(frozen=True, slots=True)
class ClaimResult:
    """What the data says of one claim."""

    verdict: Verdict
    note: str  # the right value, or why there is no verdict


class NoData(Exception):
    """A claim needs a figure that the data does not hold."""


class Evidence:
    """One subject's facts. An index has only its changes, which are those of a fund that follows it."""

    def __init__(
        self, inputs: Inputs, everyone: Mapping[str, "Evidence"], accounts: Financials | str, index: str = ""
    ) -> None:
        self.inputs, self._everyone, self._accounts, self._index = inputs, everyone, accounts, index
        self._facts = ticker_facts(inputs) if inputs.snapshot.status == "ok" else {}
        if "change_1d" in self._facts:
            self._add_extras()

    @property
    def filed(self) -> Financials:
        """What it reported to the SEC. Raises NoData."""
        if isinstance(self._accounts, str):
            raise NoData(self._accounts)
        return self._accounts

    def of(self, subject: str) -> "Evidence":
        """Return the facts of another subject of the same text."""
        return self._everyone[subject]

    def slack(self, metric: str) -> float:
        """Return by how many points a fund's change may differ from that of its index."""
        return 0.0 if not self._index else 0.1 if metric == "change_1d" else 0.3

    def _add_extras(self) -> None:
        bars, close = self.inputs.bars, self._facts["close"]
        self._facts["previous_close"] = replace(close, value=float(bars.close[-2]))
        today = bars.day(-1)
        for metric, days_in in (("week_to_date", today.isoweekday()), ("month_to_date", today.day)):
            if before := bars.between(None, today - timedelta(days_in)):
                self._facts[metric] = replace(close, value=(close.value / float(before.close[-1]) - 1) * 100, unit="%")

    def __getitem__(self, metric: str) -> float:
        snapshot = self.inputs.snapshot
        if snapshot.status != "ok":
            raise NoData(f"{snapshot.symbol} has no current price ({snapshot.reason or snapshot.status})")
        if self._index and not (metric.startswith("change") or metric.endswith("to_date")):
            raise NoData(f"only the changes of the {self._index} are known")
        if metric not in self._facts:
            raise NoData(f"{label(metric)} is not known for {snapshot.symbol} on {snapshot.session}")
        return self._facts[metric].value

    def unit(self, metric: str) -> str:
        """Return the unit of a metric's value."""
        self[metric]  # raises if it is not known
        return self._facts[metric].unit

    def says(self, *metrics: str) -> str:
        """Return the metrics' labels and values, as a note for the reader."""
        symbol, is_main = self.inputs.snapshot.symbol, next(iter(self._everyone.values())) is self
        whose = f" of the {self._index}, by {symbol}," if self._index else "" if is_main else f" of {symbol}"
        return "; ".join(f"{label(m)}{whose} is {show(catalogue_entry(m).id, self._facts[m])}" for m in metrics)

    def gap(self, metric: str, against: str) -> float:
        """Return how far one is above the other, in percent."""
        return (self[metric] - self[against]) / (abs(self[against]) or 1) * 100


Judge = Callable[[Evidence], ClaimResult]


def label(metric: str) -> str:
    """Return what the reader knows a metric as."""
    return _EXTRAS[metric][0] if metric in _EXTRAS else CATALOGUE[metric].label


def catalogue_entry(metric: str) -> Metric:
    """Return the catalogue's entry for a metric, or for one of the same unit."""
    return CATALOGUE[_EXTRAS[metric][1] if metric in _EXTRAS else metric]


def decide(right: bool, wrong: bool, note: str) -> ClaimResult:
    """Return verified if `right`, else contradicted if `wrong`, else unverifiable."""
    return ClaimResult("verified" if right else "contradicted" if wrong else "unverifiable", note)


def unsure(result: ClaimResult) -> ClaimResult:
    """Return the result with contradicted softened to unverifiable, for a claim that may have been misread."""
    return replace(result, verdict="unverifiable") if result.verdict == "contradicted" else result


def tentatively(judge: Judge) -> Judge:
    """Return a judge that can verify but never contradict."""
    return lambda data: unsure(judge(data))


def negated(judge: Judge) -> Judge:
    """Return a judge of the opposite claim."""

    def opposite(data: Evidence) -> ClaimResult:
        result = judge(data)
        return decide(result.verdict == "contradicted", result.verdict == "verified", result.note)

    return opposite


def either(one: Judge, other: Judge, *, both: bool = False) -> Judge:
    """Return a judge for words with two meanings. The claim must be right by either, or by `both`."""

    def judge(data: Evidence) -> ClaimResult:
        first, second = one(data), other(data)
        verdicts = {first.verdict, second.verdict}
        right = verdicts == {"verified"} or ("verified" in verdicts and not both)
        return decide(right, verdicts == {"contradicted"}, f"{first.note}; {second.note}")

    return judge


def judge_value(data: Evidence, metric: str, figure: StatedFigure, hedge: str) -> ClaimResult:
    """Return the result for a claim that a metric has this value."""
    actual, note = data[metric], data.says(metric)
    written = in_unit(figure, data.unit(metric))
    if written is None:
        return ClaimResult("contradicted", note)
    entry = catalogue_entry(metric)
    if metric == "drawdown":
        actual, written = abs(actual), replace(written, sign=0)
    elif written.sign < 0:
        actual, hedge = -actual, {"above": "below", "below": "above"}.get(hedge, hedge)
    margins = _MARGINS.get(metric, (0.0, 0.0)) if entry.origin == "bars" else _REPORTED
    if hedge or figure.loose:
        margins = _HEDGED_PRICE if entry.unit == "price" and not entry.signed else HEDGED
    result = match(actual, written, hedge, margins, note)
    if extreme := {"high_52w": np.max, "low_52w": np.min}.get(metric):
        closes = data.inputs.bars.close[data.inputs.bars.days >= data.inputs.year_ago[-1]]
        if match(float(extreme(closes)), written, hedge, margins, note).verdict != "contradicted":
            return unsure(result)  # some tools take the range from closes
    return unsure(result) if metric in _METHOD_VARIES else result


def judge_change(
    data: Evidence, metric: str, figure: StatedFigure, hedge: str, sign: int, against: str = ""
) -> ClaimResult:
    """Return the result for a change over a period, or a distance to `against`. With no sign, only size counts."""
    if against:
        actual, amount = data.gap(metric, against), data[metric] - data[against]
        note = f"{data.says(metric, against)}: a gap of {figures.percent(actual, 2)}"
    else:
        actual, note = data[metric], data.says(metric)
        amount = data["close"] * actual / (100 + actual) if figure.kind == "money" else 0
    written: StatedFigure | None = figure
    if figure.kind == "money":
        actual, note = amount, f"{note}, or {figures.price(amount, data.unit('close'))}"
        written = in_unit(figure, data.unit("close"))
    if written is None or (actual * sign < 0 and (figure.value or abs(actual) > figure.step / 2)):
        result = ClaimResult("contradicted", note)
    else:
        result = match(abs(actual), written, hedge, HEDGED if hedge or figure.loose else (0, 0), note)
    return unsure(result) if abs(actual - figure.value * sign) < data.slack(metric) else result


def in_unit(figure: StatedFigure, unit: str) -> StatedFigure | None:
    """Return the figure in the data's own currency unit, or None when it names another currency."""
    unit = "GBX" if unit == "GBp" else unit
    if figure.kind != "money" or figure.currency == unit or (figure.currency == "$" and unit in _DOLLARS):
        return figure
    if figure.currency == figures.major_currency(unit):
        return replace(figure, value=figure.value * 100, step=figure.step * 100)
    if figures.major_currency(figure.currency) == unit:
        return replace(figure, value=figure.value / 100, step=figure.step / 100)
    return figure if (figure.currency, unit) == ("JPY", "CNY") else None  # they share a sign


def match(actual: float, figure: StatedFigure, hedge: str, margins: tuple[float, float], note: str) -> ClaimResult:
    """Return the result for a written figure. `margins` are the shares by which it may be off, and must be."""
    value, step = figure.value, figure.step
    if hedge in ("above", "below", "within"):
        holds = actual >= value if hedge == "above" else actual <= value
        # "Over $2 billion" holds of $2 trillion, but was not written by someone who knew it.
        is_off_scale = actual > value * 10 > 0 or (hedge == "below" and value > max(abs(actual) * 10, 5))
        return decide(holds and not is_off_scale, not holds and abs(actual - value) > abs(actual) * 0.005, note)
    error, size = abs(actual - value), abs(actual)
    rounds_to_it = error <= step * 0.500001 and (value >= step * 10 or step < 1 or error <= size * _COARSEST)
    if step >= 1 and value >= step * 10 and round(value / step) % 10 == 0:
        step = min(step * 5, value / 8)  # 270 may be a round number
    return decide(rounds_to_it or error <= size * margins[0], error >= step * 0.999 and error > size * margins[1], note)


def judge_direction(data: Evidence, metric: str, sign: int) -> ClaimResult:
    """Return the result for a claim that a change has this sign."""
    return decide(data[metric] * sign > 0, True, data.says(metric))


def judge_trend(data: Evidence, metric: str, sign: int, sessions: tuple[int, ...]) -> ClaimResult:
    """Return the result for a claim that a metric rose or fell, over any of these numbers of sessions."""
    now, series = data[metric], data.inputs.series(metric)
    moved = any(back < len(series) and (now - series[-1 - back]) * sign > 1e-6 for back in sessions)
    return decide(moved, False, data.says(metric) + ("" if moved else ", and the data shows no such move"))


def judge_relation(
    data: Evidence, left: str | StatedFigure, relation: str, right: str, today: bool = False
) -> ClaimResult:
    """Return the result for a claim that `left` is above, below, near or at `right`, or has crossed it."""
    if isinstance(left, StatedFigure):
        gap, note = (left.value / data[right] - 1) * 100, data.says(right)
    else:
        gap, note = data.gap(left, right), data.says(left, right)
    if right == "average_volume" and relation in ("near", "above", "below"):
        holds = {"near": abs(gap) <= 12, "above": gap > 0, "below": gap < 0}[relation]
        return decide(holds, abs(gap) > 25, note)  # its window varies by tool
    if relation in ("near", "far"):
        close, distant = (5, 12) if right in ("high_52w", "low_52w") else (2, 6)
        near, far = abs(gap) <= close, abs(gap) > distant
        return decide(near, far, note) if relation == "near" else decide(far, near, note)
    if relation in ("at", "reached"):
        return _judge_extreme(data, relation, right, gap, note)
    sign = 1 if relation.endswith("above") else -1
    if gap * sign > 0 and relation.startswith("crossed") and isinstance(left, str) and right in CATALOGUE:
        back = 1 if today else _RECENT_SESSIONS
        crossed = bool(np.any((data.inputs.series(left) - data.inputs.series(right))[-1 - back :] * sign <= 0))
        return decide(crossed, False, note + ("" if crossed else ", with no recent crossing"))
    return decide(gap * sign > 0, True, note)


def _judge_extreme(data: Evidence, relation: str, level: str, gap: float, note: str) -> ClaimResult:
    bars = data.inputs.bars
    touched = {"high_52w": bars.high[-1], "low_52w": bars.low[-1]}.get(level)
    reached = relation == "reached" and touched is not None and abs(touched / data[level] - 1) < 1e-6
    return decide(reached or (relation == "at" and abs(gap) < 0.1), abs(gap) > 3, note)
