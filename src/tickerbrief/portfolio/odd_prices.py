"""Querying a price that is far from its day's close: pounds for pence, or an old trade in today's split shares."""

from collections.abc import Iterable, Mapping
from datetime import date
from decimal import Decimal

from tickerbrief.analysis.ledger import after_splits, in_major_unit
from tickerbrief.domain.figures import day, major_currency, price
from tickerbrief.domain.ledger import LedgerEntry, SplitHistory
from tickerbrief.domain.market import Gap
from tickerbrief.services.book_listings import RATE_KEEPS, exact, years_since
from tickerbrief.sources.market import Market

_FAR_FROM_CLOSE = Decimal("1.8")  # a factor that a day's range seldom reaches, and that a missed split does


def odd_price_gaps(
    entries: Iterable[LedgerEntry], market: Market, listings: Mapping[str, SplitHistory], today: date
) -> tuple[Gap, ...]:
    """Return a gap for each symbol that has a price far from its day's close, about the earliest such price."""
    by_symbol: dict[str, list[LedgerEntry]] = {}
    for entry in sorted((entry for entry in entries if entry.symbol), key=lambda entry: entry.day):
        by_symbol.setdefault(entry.symbol, []).append(entry)
    gaps = []
    for symbol, snapshot in market.snapshots(by_symbol).items():
        own, bars = by_symbol[symbol], snapshot.bars
        if bars is None:
            gaps.append(Gap(symbol, "prices", f"recorded, but not checked: {snapshot.reason or snapshot.status}"))
            continue
        if own[0].price and own[0].day < bars.day(0):
            bars = market.histories([symbol], years_since(own[0].day, today))[symbol].bars or bars
        for entry in own:
            recent = bars.between(entry.day - RATE_KEEPS, entry.day)
            if not (recent and entry.price and major_currency(entry.currency) == major_currency(snapshot.currency)):
                continue
            close = exact(recent.close[-1]) * after_splits(Decimal(1), listings.get(symbol), entry.day, date.max)
            ratio = in_major_unit(entry.price, entry.currency) / in_major_unit(close, snapshot.currency)
            if not 1 / _FAR_FROM_CLOSE < ratio < _FAR_FROM_CLOSE:
                hint = f"check entry {entry.id}"
                if entry.kind == "position":
                    hint = "if the file is of another day, void its entries and import it with --date"
                actual, given = price(float(close), snapshot.currency), price(float(entry.price), entry.currency)
                reason = f"it was near {actual} on {day(entry.day, year=True)}, in that day's shares, not {given}"
                gaps.append(Gap(symbol, "book", f"{reason}; {hint}"))
                break
    return tuple(gaps)
