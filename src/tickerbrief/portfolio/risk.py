"""The risk of holding today's weights through the past window, and what one more purchase would do to it. Pure."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from tickerbrief.codec import NotInJson
from tickerbrief.domain.bars import Floats
from tickerbrief.domain.errors import TickerbriefError
from tickerbrief.domain.market import Gap
from tickerbrief.portfolio import performance
from tickerbrief.portfolio.panel import LEAST_SESSIONS, Panel, join
from tickerbrief.portfolio.performance import Curves, Window


@dataclass(frozen=True, slots=True)
class Concentration:
    largest: str
    largest_weight: float
    top_three_weight: float
    effective_positions: float  # how many equal positions would be as concentrated


@dataclass(frozen=True, slots=True)
class HoldingRisk:
    symbol: str
    weight: float  # among the holdings that could be measured
    volatility: float
    risk_share: float | None  # its part of the book's variance; negative for a hedge


@dataclass(frozen=True, slots=True)
class RiskOptions:
    """What `book risk` was asked for. The page's stamp keeps it, so that an update measures the same way."""

    years: float = 1
    benchmark: str | None = None


@dataclass(frozen=True, slots=True)
class Risk:
    window: Window
    currency: str
    value: float  # of the holdings that could be measured
    volatility: float
    var_95: float
    expected_shortfall_95: float
    sharpe: float | None
    max_drawdown: float
    benchmark: str
    beta: float | None
    concentration: Concentration
    holdings: tuple[HoldingRisk, ...]
    correlations: Mapping[str, Mapping[str, float | None]]
    gaps: tuple[Gap, ...]
    page: str | None = None
    curves: NotInJson[Curves | None] = field(default=None, compare=False)
    options: NotInJson[RiskOptions] = field(default_factory=RiskOptions)


@dataclass(frozen=True, slots=True)
class Sizing:
    """Figures for "before" are None when nothing is held."""

    symbol: str
    amount: float
    currency: str
    window: Window
    weight_before: float
    weight: float
    correlation: float | None  # with the book as it is
    correlations: Mapping[str, float | None]  # with each other holding
    concentration_before: Concentration | None
    concentration: Concentration
    volatility_before: float | None
    volatility: float
    volatility_change: float | None  # in percentage points
    gaps: tuple[Gap, ...]


def concentration_of(values: Mapping[str, float]) -> Concentration:
    weights = np.sort(list(values.values()))[::-1] / sum(values.values())
    largest = max(values, key=values.__getitem__)
    return Concentration(largest, float(weights[0]), float(weights[:3].sum()), float(1 / np.sum(weights**2)))


def weights_in(panel: Panel, values: Mapping[str, float]) -> Floats:
    held = np.array([values.get(symbol, 0.0) for symbol in panel.symbols])
    weights: Floats = held / held.sum()
    return weights


def measure_risk(values: Mapping[str, float], currency: str, panel: Panel, benchmark: Panel | Gap) -> Risk:
    weights, returns = weights_in(panel, values), panel.returns
    book = returns @ weights
    holdings = tuple(
        HoldingRisk(symbol, weight, performance.volatility(own), performance.beta(weight * own, book))
        for symbol, weight, own in zip(panel.symbols, weights.tolist(), returns.T, strict=True)
    )
    name = benchmark.symbol if isinstance(benchmark, Gap) else benchmark.symbols[0]
    slope = None if isinstance(benchmark, Gap) else _beta(panel, weights, benchmark)
    why = benchmark.reason.removeprefix("left out: ") if isinstance(benchmark, Gap) else "too little shared history"
    return Risk(
        Window.of(panel.days),
        currency,
        sum(values[symbol] for symbol in panel.symbols),
        performance.volatility(book),
        performance.value_at_risk(book),
        performance.expected_shortfall(book),
        performance.sharpe(book),
        performance.max_drawdown(book),
        name,
        slope,
        concentration_of(values),
        holdings,
        {symbol: _correlations(panel.symbols, returns, symbol) for symbol in panel.symbols},
        panel.gaps if slope is not None else (*panel.gaps, Gap(name, "prices", f"no beta: {why}")),
        curves=Curves(panel.days, {"Today's weights": performance.growth(book)}),
    )


def size_purchase(values: Mapping[str, float], currency: str, panel: Panel, symbol: str, amount: float) -> Sizing:
    """Return the book before and after a purchase. Both use the same days, so the change is the purchase's alone."""
    if symbol not in panel.symbols:
        reason = next(gap.reason for gap in panel.gaps if gap.symbol == symbol).removeprefix("left out: ")
        raise TickerbriefError(f"{symbol} cannot be measured: {reason}.")
    after, returns = {**values, symbol: values.get(symbol, 0) + amount}, panel.returns
    book = returns @ weights_in(panel, values) if any(each in values for each in panel.symbols) else None
    volatility = performance.volatility(returns @ weights_in(panel, after))
    volatility_before = None if book is None else performance.volatility(book)
    return Sizing(
        symbol,
        amount,
        currency,
        Window.of(panel.days),
        values[symbol] / sum(values.values()) if symbol in values else 0.0,
        after[symbol] / sum(after.values()),
        None if book is None else performance.correlation(returns[:, panel.symbols.index(symbol)], book),
        {other: value for other, value in _correlations(panel.symbols, returns, symbol).items() if other != symbol},
        concentration_of(values) if values else None,
        concentration_of(after),
        volatility_before,
        volatility,
        None if volatility_before is None else volatility - volatility_before,
        panel.gaps,
    )


def _beta(panel: Panel, weights: Floats, benchmark: Panel) -> float | None:
    """Return beta on the days shared with the benchmark, which thus shortens no other figure's window."""
    returns = join([panel, benchmark]).returns
    return performance.beta(returns[:, :-1] @ weights, returns[:, -1]) if len(returns) >= LEAST_SESSIONS else None


def _correlations(symbols: tuple[str, ...], returns: Floats, symbol: str) -> dict[str, float | None]:
    own = returns[:, symbols.index(symbol)]
    return {other: performance.correlation(own, column) for other, column in zip(symbols, returns.T, strict=True)}
