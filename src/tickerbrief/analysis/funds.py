"""What a fund holds, which holdings moved it, and which the reader also follows."""

from collections.abc import Collection, Mapping, Sequence

from tickerbrief.domain import figures
from tickerbrief.domain.digest import Fund
from tickerbrief.domain.market import FundHolding

_MOVERS_NAMED = 3


def describe_fund(holdings: Sequence[FundHolding], changes: Mapping[str, float], followed: Collection[str]) -> Fund:
    return Fund(tuple(holdings), _movers(holdings, changes), _overlap(holdings, followed))


def _movers(holdings: Sequence[FundHolding], changes: Mapping[str, float]) -> str:
    priced = [holding for holding in holdings if holding.symbol in changes]
    if not priced:
        return ""
    points = {holding.symbol: holding.weight * changes[holding.symbol] / 100 for holding in priced}
    largest = sorted(points, key=lambda symbol: -abs(points[symbol]))[:_MOVERS_NAMED]
    named = ", ".join(f"{symbol} {figures.number(points[symbol], signed=True)}" for symbol in largest)
    return (
        f"Holdings that moved it most, in percentage points: {named}."
        f" Its {figures.count(len(priced), 'top holding')} with a price, {_share(priced)} of the fund,"
        f" came to {figures.number(sum(points.values()), signed=True)}."
    )


def _overlap(holdings: Sequence[FundHolding], followed: Collection[str]) -> str:
    shared = [holding for holding in holdings if holding.symbol in followed]
    names = figures.listed([holding.symbol for holding in shared], most=10)
    return f"It overlaps with your {names}: {_share(shared)} of the fund." if shared else ""


def _share(holdings: Sequence[FundHolding]) -> str:
    return figures.percent(sum(holding.weight for holding in holdings), 0, signed=False)
