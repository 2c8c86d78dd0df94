"""The book as a digest shows it: the day against the benchmark, and what drove it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, timedelta
from decimal import Decimal

from tickerbrief.analysis.ledger import holdings_from, in_major_unit
from tickerbrief.domain.digest import Holdings, Position
from tickerbrief.domain.figures import count, listed, major_currency, number, percent, price
from tickerbrief.domain.market import Gap, Snapshot
from tickerbrief.scanner.book_week import BookWeek
from tickerbrief.services.book_listings import (
    RATE_KEEPS,
    current_listings,
    fetch_rates,
    first_days,
    missing_rate,
    unchecked_splits,
)
from tickerbrief.sources.market import Market
from tickerbrief.store.ledger import load_entries
from tickerbrief.workspace.home import Workspace

_CONTRIBUTORS = 3
_RATE_DAYS = timedelta(days=30)


@dataclass(frozen=True, slots=True)
class BookState:
    """What a run records of the book."""

    currency: str = "USD"
    quantities: Mapping[str, float] = field(default_factory=dict)  # after splits
    rates: Mapping[str, Mapping[date, float]] = field(default_factory=dict)  # recent closes, by major currency
    gaps: tuple[Gap, ...] = ()
    week: BookWeek | None = None  # for a weekly edition

    @property
    def symbols(self) -> tuple[str, ...]:
        return tuple(self.quantities)


def book_state(workspace: Workspace, market: Market) -> BookState:
    """Return the book's quantities and the exchange rates that they need."""
    base, today = workspace.settings.book.base_currency, workspace.clock().date()
    entries = load_entries(workspace.db)
    if not entries:
        return BookState(base)
    listings, since = current_listings(workspace, market, entries), first_days(entries)
    held = holdings_from(entries, listings, date.max)
    quantities = {symbol: float(holding.quantity) for symbol, holding in held.items() if holding.quantity}
    currencies = [listings[symbol].currency for symbol in quantities if symbol in listings]
    rates = {
        currency: dict(zip(recent.days.tolist(), recent.close.tolist(), strict=True))
        for currency, bars in fetch_rates(market, currencies, base, 1).items()
        if (recent := bars.between(today - _RATE_DAYS, None))
    }
    gaps = tuple(gap for symbol in quantities for gap in unchecked_splits(symbol, since[symbol], listings))
    return BookState(base, quantities, rates, gaps)


def holdings_of(
    state: BookState, snapshots: Mapping[str, Snapshot], benchmark: Snapshot | None
) -> tuple[Holdings | None, tuple[Gap, ...]]:
    """Return the holdings' day, and a gap for each that is left out for want of a current price or rate."""
    gaps = list(state.gaps)
    priced: dict[str, Snapshot] = {}
    values: dict[str, float] = {}
    for symbol, quantity in state.quantities.items():
        snapshot = snapshots.get(symbol)
        if snapshot is None or snapshot.status != "ok" or snapshot.bars is None:
            gaps.append(Gap(symbol, "book", "no current price, so it is left out of your holdings"))
        elif (worth := _worth(state, snapshot, -1)) is None:
            gaps.append(missing_rate(symbol, snapshot.currency, state.currency))
        else:
            priced[symbol], values[symbol] = snapshot, quantity * worth
    if not values:
        return None, tuple(gaps)

    days = [snapshot.session for snapshot in priced.values() if snapshot.session]
    # The day is the benchmark's, so that like is compared with like. A holding whose exchange was shut did not move.
    session = benchmark.session if benchmark and benchmark.session and benchmark.session in days else max(days)
    changes = {symbol: _change(state, snapshot, session) for symbol, snapshot in priced.items()}
    paid = {symbol: cash for symbol, snapshot in priced.items() if (cash := _dividend(snapshot, session))}
    before = {
        symbol: values[symbol] * _with_dividend(priced[symbol], session) / (1 + change / 100)
        for symbol, change in changes.items()
        if change is not None
    }
    total, total_before = sum(values.values()), sum(before.values())
    positions = []
    for symbol in sorted(values, key=lambda symbol: -values[symbol]):
        change = changes[symbol]
        points = None if change is None else change * before[symbol] / total_before
        weight = 100 * values[symbol] / total
        positions.append(Position(symbol, state.quantities[symbol], values[symbol], weight, change, points))
    against = _change(state, benchmark, session) if benchmark and benchmark.session == session else None
    text = _the_day(positions, len(state.quantities), benchmark.symbol if benchmark else "", against)
    if named := [
        f"{each}'s dividend of {price(paid[each], priced[each].currency)} a share" for each in before if each in paid
    ]:
        text += f" That includes {listed(named)}."
    return Holdings(state.currency, total, text, tuple(positions)), tuple(gaps)


def _worth(state: BookState, snapshot: Snapshot, index: int) -> float | None:
    """One share's close at a bar, in the base currency."""
    if snapshot.bars is None:
        return None
    close = float(in_major_unit(Decimal(snapshot.bars.close[index]), snapshot.currency))
    currency, when = major_currency(snapshot.currency), snapshot.bars.day(index)
    if currency == state.currency:
        return close
    rates = state.rates.get(currency, {})
    latest = max((day for day in rates if when - RATE_KEEPS <= day <= when), default=None)
    return close * rates[latest] if latest else None


def _change(state: BookState, snapshot: Snapshot, session: date) -> float | None:
    """The change on a session, with any dividend, in percent and in the base currency."""
    bars = snapshot.bars.between(None, session) if snapshot.bars and snapshot.status == "ok" else None
    if bars is None or snapshot.bars is None or len(bars) < 2:
        return None
    if any(day > bars.day(-2) for day in snapshot.missing_sessions):
        return None
    if bars.day(-1) != session:
        return 0.0
    index = len(bars) - 1
    now, before = _worth(state, snapshot, index), _worth(state, snapshot, index - 1)
    return 100 * (now * _with_dividend(snapshot, session) / before - 1) if now and before else None


def _dividend(snapshot: Snapshot, session: date) -> float:
    """Return the cash a share that went ex on the session, in the quoted unit."""
    bar = snapshot.bars.between(session, session) if snapshot.bars else None
    return float(bar.dividend[0]) if bar else 0


def _with_dividend(snapshot: Snapshot, session: date) -> float:
    """Return the session's close plus its dividend, as a multiple of that close."""
    bar = snapshot.bars.between(session, session) if snapshot.bars else None
    return 1 + float(bar.dividend[0] / bar.close[0]) if bar else 1


def _the_day(positions: list[Position], held: int, benchmark: str, against: float | None) -> str:
    points = {each.symbol: each.contribution for each in positions if each.contribution is not None}
    if not points:
        return "The day's change in your holdings is not known."
    text = f"Your holdings moved {percent(sum(points.values()), 2)}"
    text += f", against {percent(against, 2)} for {benchmark}." if against is not None else "."
    largest = sorted((symbol for symbol in points if round(points[symbol], 2)), key=lambda symbol: -abs(points[symbol]))
    if len(points) > 1 and largest:
        parts = ", ".join(f"{symbol} {number(points[symbol], signed=True)}" for symbol in largest[:_CONTRIBUTORS])
        text += f" Top contributors, in points: {parts}."
    if len(points) < held:
        text += f" This covers {len(points)} of {count(held, 'holding')}."
    return text
