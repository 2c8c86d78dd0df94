"""Querying a price that is far from its day's close: pounds for pence, or an old trade in today's split shares."""

from collections.abc import Iterable
from datetime import date

from tickerbrief.analysis.ledger import in_major_unit
from tickerbrief.domain.figures import day, major_currency, price
from tickerbrief.domain.ledger import LedgerEntry
from tickerbrief.domain.market import Gap
from tickerbrief.services.book_listings import FAR_FROM_CLOSE, close_on
from tickerbrief.sources.market import Market


def odd_price_gaps(entries: Iterable[LedgerEntry], market: Market, today: date) -> tuple[Gap, ...]:
    """Return a gap for each symbol that has a price far from its day's close, about the earliest such price."""
    by_symbol: dict[str, list[LedgerEntry]] = {}
    for entry in sorted((entry for entry in entries if entry.symbol), key=lambda entry: entry.day):
        by_symbol.setdefault(entry.symbol, []).append(entry)
    gaps = []
    for symbol, snapshot in market.snapshots(by_symbol).items():
        if snapshot.bars is None:
            gaps.append(Gap(symbol, "prices", f"recorded, but not checked: {snapshot.reason or snapshot.status}"))
            continue
        own = by_symbol[symbol]
        for entry in own:
            if not entry.price or major_currency(entry.currency) != major_currency(snapshot.currency):
                continue
            if not (close := close_on(market, symbol, entry.day, today, since=own[0].day)):
                continue
            ratio = in_major_unit(entry.price, entry.currency) / in_major_unit(close, snapshot.currency)
            if not 1 / FAR_FROM_CLOSE < ratio < FAR_FROM_CLOSE:
                hint = f"check entry {entry.id}"
                if entry.kind == "position":
                    hint = "if the file is of another day, void its entries and import it with --date"
                actual, given = price(float(close), snapshot.currency), price(float(entry.price), entry.currency)
                reason = f"it was near {actual} on {day(entry.day, year=True)}, in that day's shares, not {given}"
                gaps.append(Gap(symbol, "book", f"{reason}; {hint}"))
                break
    return tuple(gaps)
