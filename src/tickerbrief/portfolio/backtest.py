"""The backtest engine: all in or all out, over whole arrays. Pure."""

from dataclasses import asdict, dataclass, field
from datetime import date

import numpy as np

from tickerbrief.analysis.catalogue import Inputs
from tickerbrief.analysis.rules import holds, parse_rule
from tickerbrief.codec import NotInJson
from tickerbrief.domain.bars import Bars, Days, Flags, Floats
from tickerbrief.domain.errors import TickerbriefError
from tickerbrief.domain.figures import count, day
from tickerbrief.domain.market import Gap
from tickerbrief.portfolio.performance import Curves, Performance, Window, growth, performance_of, returns_of
from tickerbrief.portfolio.strategies import HOLDING, Strategy

COST = 0.0005  # of each purchase and each sale
_LEAST_SESSIONS = 20


@dataclass(frozen=True, slots=True)
class RoundTrip:
    entered: date
    entry_price: float
    exited: date | None  # None while it is still open
    exit_price: float | None
    sessions: int
    total_return: float  # percent, with dividends and after costs


@dataclass(frozen=True, slots=True)
class Backtest(Performance):
    exposure: float  # percent of sessions spent holding
    symbol: str
    currency: str
    strategy: Strategy
    window: Window
    buy_and_hold: Performance
    trades: tuple[RoundTrip, ...]
    gaps: tuple[Gap, ...]
    page: str | None = None
    curves: NotInJson[Curves | None] = field(default=None, compare=False)


@dataclass(frozen=True, slots=True, eq=False)
class Simulation:
    days: Days
    held: Flags  # after each close
    returns: Floats  # from each close to the next, so one fewer

    @property
    def equity(self) -> Floats:
        return growth(self.returns)


def first_bar(bars: Bars, first: date) -> int:
    """Return the index at which the window starts: at least 1, since a trade needs an earlier signal."""
    return max(1, int(np.searchsorted(bars.days, np.datetime64(first))))


def simulate(strategy: Strategy, inputs: Inputs, start: int) -> Simulation:
    """Return a run that starts in cash. Rules read the close, trades are at the next, and exit wins if both hold."""
    enter, leave = (holds(parse_rule(rule), inputs)[start - 1 : -1] for rule in (strategy.enter, strategy.exit))
    bar = np.arange(len(enter))
    held = np.maximum.accumulate(np.where(enter, bar, -1)) > np.maximum.accumulate(np.where(leave, bar, -1))
    during, before, after = held[:-1], np.concatenate([[False], held[:-2]]), held[1:]
    sides = (during & ~before).astype(int) + (during & ~after)
    gross = 1 + during * returns_of(inputs.bars.adj_close[start:])
    return Simulation(inputs.bars.days[start:], held, gross * (1 - COST) ** sides - 1)


def run_backtest(strategy: Strategy, inputs: Inputs, first: date) -> Backtest:
    """Return how a strategy did from `first` on, beside holding. Raises TickerbriefError for too few sessions."""
    snapshot, start = inputs.snapshot, first_bar(inputs.bars, first)
    if len(inputs.bars) - start <= _LEAST_SESSIONS:
        raise TickerbriefError(
            f"{snapshot.symbol} has {count(len(inputs.bars) - start, 'session')} in that window, too few to test."
        )
    tested, holding = simulate(strategy, inputs, start), simulate(HOLDING, inputs, start)
    trades = tuple(np.flatnonzero(np.diff(tested.held, prepend=False)).tolist())
    return Backtest(
        **asdict(performance_of(tested.returns)),
        exposure=100 * float(np.mean(tested.held[:-1])),
        symbol=snapshot.symbol,
        currency=snapshot.currency,
        strategy=strategy,
        window=Window.of(tested.days),
        buy_and_hold=performance_of(holding.returns),
        trades=round_trips(tested, inputs.bars.close[start:]),
        gaps=_warming_up(strategy, inputs, start),
        curves=Curves(tested.days, {"Strategy": tested.equity, "Buy and hold": holding.equity}, trades),
    )


def round_trips(simulation: Simulation, close: Floats) -> tuple[RoundTrip, ...]:
    days, equity = simulation.days, simulation.equity
    turns = np.flatnonzero(np.diff(simulation.held[:-1], prepend=False, append=False)).tolist()
    return tuple(
        RoundTrip(
            days[entered].item(),
            float(close[entered]),
            None if simulation.held[left] else days[left].item(),
            None if simulation.held[left] else float(close[left]),
            left - entered,
            100 * float(equity[left] / equity[entered] - 1),
        )
        for entered, left in zip(turns[::2], turns[1::2], strict=True)
    )


def _warming_up(strategy: Strategy, inputs: Inputs, start: int) -> tuple[Gap, ...]:
    """Return a gap that names the slowest of the rules' metrics, if the window opens before it has a value."""
    known_from = {
        metric: int(np.append(np.isfinite(inputs.series(metric)), True).argmax()) for metric in strategy.metrics
    }
    slowest = max(known_from, key=known_from.__getitem__)
    if (first := known_from[slowest]) <= start:
        return ()
    until = f"until {day(inputs.bars.day(first), year=True)}" if first < len(inputs.bars) else "on any day"
    return (Gap(inputs.snapshot.symbol, "backtest", f"too little history for {slowest} {until}"),)
