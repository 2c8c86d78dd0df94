"""Statistics of daily returns. Returns go in as fractions, and percentages come out in percent."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

import numpy as np

from tickerbrief.domain.bars import Days, Floats
from tickerbrief.domain.figures import count, day

SESSIONS_A_YEAR = 252
TAIL = 0.05
_FLAT = 1e-12  # a deviation below this is rounding error


@dataclass(frozen=True, slots=True)
class Window:
    first: date
    last: date
    sessions: int  # the number of daily returns

    @classmethod
    def of(cls, days: Days) -> "Window":
        return cls(days[0].item(), days[-1].item(), len(days) - 1)

    def __str__(self) -> str:
        return f"{day(self.first, year=True)} to {day(self.last, year=True)} ({count(self.sessions, 'session')})"


@dataclass(frozen=True, slots=True)
class Performance:
    total_return: float
    cagr: float
    volatility: float
    sharpe: float | None
    max_drawdown: float


@dataclass(frozen=True, slots=True, eq=False)
class Curves:
    """What a chart of growth draws."""

    days: Days
    series: Mapping[str, Floats]  # by name, each starting at 1
    trades: tuple[int, ...] = ()  # indices of `days`: a purchase, then a sale, and so on


def performance_of(returns: Floats) -> Performance:
    final = float(growth(returns)[-1])
    cagr = final ** (SESSIONS_A_YEAR / len(returns)) - 1
    return Performance(100 * (final - 1), 100 * cagr, volatility(returns), sharpe(returns), max_drawdown(returns))


def returns_of(prices: Floats) -> Floats:
    return prices[1:] / prices[:-1] - 1


def growth(returns: Floats) -> Floats:
    """Return what 1 grows to day by day, starting with the 1."""
    return np.concatenate([[1.0], np.cumprod(1 + returns)])


def volatility(returns: Floats) -> float:
    return 100 * float(np.std(returns, ddof=1)) * math.sqrt(SESSIONS_A_YEAR)


def varies(returns: Floats) -> bool:
    return bool(np.std(returns) > _FLAT)


def sharpe(returns: Floats) -> float | None:
    """Return the annualised Sharpe ratio, with no risk-free rate taken off, or None if the returns never vary."""
    return 100 * float(np.mean(returns)) * SESSIONS_A_YEAR / volatility(returns) if varies(returns) else None


def max_drawdown(returns: Floats) -> float:
    curve = growth(returns)
    return 100 * float(np.min(curve / np.maximum.accumulate(curve)) - 1)


def value_at_risk(returns: Floats) -> float:
    """Return the daily return that one day in twenty fell below."""
    return 100 * float(np.quantile(returns, TAIL))


def expected_shortfall(returns: Floats) -> float:
    """Return the mean return of the worst twentieth of days."""
    return 100 * float(np.mean(np.sort(returns)[: int((len(returns) - 1) * TAIL) + 1]))


def beta(returns: Floats, benchmark: Floats) -> float | None:
    return float(np.cov(returns, benchmark)[0, 1] / np.var(benchmark, ddof=1)) if varies(benchmark) else None


def correlation(one: Floats, other: Floats) -> float | None:
    return float(np.corrcoef(one, other)[0, 1]) if varies(one) and varies(other) else None
