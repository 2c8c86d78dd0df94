"""Gaps in words."""

from collections.abc import Iterable

from tickerbrief.domain.figures import listed
from tickerbrief.domain.market import Gap


def gap_lines(gaps: Iterable[Gap]) -> list[str]:
    """Return a line for each reason, however many symbols share it."""
    symbols: dict[str, list[str]] = {}
    for gap in gaps:
        symbols.setdefault(gap.reason, []).extend([gap.symbol] if gap.symbol else [])
    return [_line(names, reason) for reason, names in symbols.items()]


def _line(symbols: list[str], reason: str) -> str:
    if not symbols:
        return reason[0].upper() + reason[1:]
    return f"{listed(symbols, 20)}{' ' if reason.startswith('left out') else ': '}{reason}"
