"""A decision, kept with the book as it stood, and what followed it. Pure."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np

from tickerbrief.domain.bars import Bars
from tickerbrief.domain.market import Gap, Snapshot
from tickerbrief.portfolio.panel import in_base
from tickerbrief.portfolio.statement import Statement
from tickerbrief.services.book_listings import RATE_KEEPS

ACTIONS = ("buy", "sell", "hold", "pass")


@dataclass(frozen=True, slots=True)
class Decision:
    day: date
    action: str
    symbol: str
    reason: str
    session: date  # the last close that the reader could have seen
    price: float
    currency: str
    book: Statement


@dataclass(frozen=True, slots=True)
class ReviewedDecision:
    """Total returns from the decision's session, in percent and in the base currency."""

    decision: Decision
    sessions: int | None
    total_return: float | None
    benchmark_return: float | None
    book_return: float | None  # of the positions as they stood, left untouched


@dataclass(frozen=True, slots=True)
class Review:
    benchmark: str
    currency: str
    decisions: tuple[ReviewedDecision, ...]  # oldest first
    gaps: tuple[Gap, ...]


def review_decisions(
    decisions: Sequence[Decision],
    histories: Mapping[str, Snapshot],
    rates: Mapping[str, Bars],
    base: str,
    benchmark: str,
) -> Review:
    gaps: list[Gap] = []

    def since(symbol: str, session: date) -> tuple[int | None, float | None]:
        panel = in_base(histories[symbol], rates, base, session - RATE_KEEPS)
        start = -1 if isinstance(panel, Gap) else int((panel.days <= np.datetime64(session)).sum()) - 1
        if isinstance(panel, Gap) or start < 0:
            gaps.append(panel if isinstance(panel, Gap) else Gap(symbol, "prices", f"no price for {session}"))
            return None, None
        return len(panel.days) - 1 - start, 100 * float(panel.prices[-1, 0] / panel.prices[start, 0] - 1)

    outcomes = []
    for decision in decisions:
        held = [position for position in decision.book.positions if position.weight and position.as_of]
        changes = [since(position.symbol, position.as_of or decision.session)[1] for position in held]
        parts = [(each.weight or 0) * change for each, change in zip(held, changes, strict=True) if change is not None]
        book = sum(parts) if held and len(parts) == len(held) else None
        sessions, own = since(decision.symbol, decision.session)
        outcomes.append(ReviewedDecision(decision, sessions, own, since(benchmark, decision.session)[1], book))
    return Review(benchmark, base, tuple(outcomes), tuple(dict.fromkeys(gaps)))
