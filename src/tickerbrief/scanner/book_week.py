"""The book's week, for a weekly edition: the same figures as `book performance` gives."""

from dataclasses import dataclass
from datetime import date, timedelta

from tickerbrief.analysis.book_history import book_history
from tickerbrief.analysis.book_returns import PeriodReturn, period_return
from tickerbrief.domain.digest import Line
from tickerbrief.domain.figures import day, listed, number, percent
from tickerbrief.domain.market import Snapshot
from tickerbrief.services.book_prices import book_inputs, last_common_close
from tickerbrief.sources.market import Market
from tickerbrief.store.ledger import load_entries
from tickerbrief.workspace.home import Workspace

_WEEK = timedelta(days=7)
_CONTRIBUTORS = 3


@dataclass(frozen=True, slots=True)
class BookWeek:
    last: date
    benchmark: str
    returns: PeriodReturn


def book_week(workspace: Workspace, market: Market, benchmark: Snapshot) -> BookWeek | None:
    """Return the week to the last close, or the book's part of it. None if it held nothing, or no price is current."""
    if not load_entries(workspace.db):
        return None
    inputs = book_inputs(workspace, market, benchmark.currency, since=workspace.clock().date() - 3 * _WEEK)
    # A close taken from a quote lacks its dividend, which the benchmark's total return needs.
    charted = market.histories([benchmark.symbol], 1)[benchmark.symbol]
    benchmark = charted if charted.status == "ok" else benchmark
    last, began = last_common_close(inputs, benchmark), min((entry.day for entry in inputs.entries), default=date.max)
    is_current = any(each.status == "ok" for each in (benchmark, *inputs.snapshots.values()))
    if not (last and is_current) or began > last:
        return None
    start = last - _WEEK
    history = book_history(inputs, max(began, start), last)
    returns = period_return(inputs, history, benchmark, start if began <= start else None)
    return BookWeek(last, benchmark.symbol, returns) if returns.contributions or returns.not_covered else None


def week_lines(week: BookWeek | None) -> tuple[Line, ...]:
    """Return the week in percentages. They give no size away."""
    if not week or not (returns := week.returns).start:
        return ()
    span = f"from {day(returns.start)} to {day(week.last)}"
    if returns.time_weighted is None:
        return (Line("", f"The return {span} is not known: a price is missing for {listed(returns.not_covered)}."),)
    text = f"{percent(returns.time_weighted, 2)} {span}"
    text += "." if returns.benchmark is None else f", against {percent(returns.benchmark, 2)} for {week.benchmark}."
    if returns.left_out:
        text += f" Without {listed(returns.left_out)} on days with no price."
    largest = [each for each in returns.contributions if round(each.points, 2)][:_CONTRIBUTORS]
    if len(returns.contributions) > 1 and largest:
        parts = ", ".join(f"{each.symbol} {number(each.points, signed=True)}" for each in largest)
        text += f" Top contributors, in points: {parts}."
    return (Line("", text),)
