"""Strategies, written in the watchlist's rule language: the built-in ones, and the grid that a search draws from."""

from dataclasses import dataclass
from itertools import product

from tickerbrief.analysis.catalogue import CATALOGUE
from tickerbrief.analysis.rules import metrics_in, parse_rule
from tickerbrief.domain.errors import InputError


@dataclass(frozen=True, slots=True)
class Strategy:
    name: str
    enter: str
    exit: str

    @property
    def metrics(self) -> list[str]:
        return list(dict.fromkeys(metrics_in(parse_rule(self.enter)) + metrics_in(parse_rule(self.exit))))

    @property
    def needs_benchmark(self) -> bool:
        return any(metric == "beta" or metric.startswith("relative_") for metric in self.metrics)


HOLDING = Strategy("buy-and-hold", "close > 0", "close < 0")
BUILT_IN = {
    strategy.name: strategy
    for strategy in (
        HOLDING,
        Strategy("golden-cross", "sma_50 > sma_200", "sma_50 < sma_200"),
        Strategy("rsi-reversion", "rsi_14 < 30", "rsi_14 > 70"),
        Strategy("bollinger-breakout", "close > bollinger_upper", "close < sma_20"),
        Strategy("trend-drawdown", "close > sma_200 and drawdown > -10", "close < sma_200 or drawdown < -15"),
        Strategy("momentum-6m", "change_6m > 0", "change_6m < 0"),
    )
}

_PERIODS = ("5d", "1m", "3m", "6m")
_AVERAGES = ("close", "sma_20", "sma_50", "sma_200")

# Within a family, neighbours differ by one step.
GRID = (
    *(
        Strategy("trend", f"{fast} > {slow}", f"{fast} < {slow}")
        for place, fast in enumerate(_AVERAGES)
        for slow in _AVERAGES[place + 1 :]
    ),
    *(
        Strategy("momentum", f"change_{period} > {margin}", f"change_{period} < {-margin}")
        for period, margin in product(_PERIODS, (0, 2, 5))
    ),
    *(
        Strategy("reversal", f"change_{period} < {-margin}", f"change_{period} > {margin}")
        for period, margin in product(("1d", *_PERIODS[:2]), (0, 2, 5))
    ),
    *(
        Strategy("rsi-reversion", f"rsi_14 < {low}", f"rsi_14 > {high}")
        for low, high in product((40, 35, 30, 25), (50, 60, 70))
    ),
    *(
        Strategy("bollinger-breakout", f"bollinger_position > {high}", f"bollinger_position < {low}")
        for high, low in product((0.8, 0.9, 1), (0.5, 0.2, 0))
    ),
    *(
        Strategy("bollinger-reversion", f"bollinger_position < {low}", f"bollinger_position > {high}")
        for low, high in product((0.2, 0.1, 0), (0.5, 0.8, 1))
    ),
    *(
        Strategy("drawdown", f"drawdown > {-near}", f"drawdown < {-far}")
        for near, far in product((2, 5, 10), (10, 15, 20))
    ),
)


def choose_strategy(name: str | None, enter: str | None, exit: str | None) -> Strategy:
    if name is not None and enter is None and exit is None:
        if built_in := BUILT_IN.get(name.strip().lower().replace("_", "-")):
            return built_in
        raise InputError(f"There is no strategy {name!r}.", f"Use one of: {', '.join(BUILT_IN)}.")
    if name is not None or enter is None or exit is None:
        raise InputError(
            "Give either --strategy, or both --enter and --exit.", f"The strategies are: {', '.join(BUILT_IN)}."
        )
    strategy = Strategy("custom", enter, exit)
    if timeless := [metric for metric in strategy.metrics if CATALOGUE[metric].origin != "bars"]:
        raise InputError(
            f"A rule on {' or '.join(timeless)} cannot be tested: the source gives today's value and no history.",
            "Use metrics of price and volume, such as close, rsi_14 or sma_200.",
        )
    return strategy
