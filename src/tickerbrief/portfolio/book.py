"""The book as it stands: its value and risk, a purchase's effect on it, and the reader's decisions."""

from datetime import date

from tickerbrief.analysis.ledger import holdings_from
from tickerbrief.domain.market import Gap
from tickerbrief.portfolio.statement import Statement, draw_up
from tickerbrief.services.book_listings import current_listings, rate_for, with_currencies
from tickerbrief.services.bundle import Services
from tickerbrief.store.ledger import load_entries


def value_book(services: Services) -> Statement:
    """The book's positions, cost, gains and cash, at the last close."""
    workspace, market = services.workspace, services.market
    entries = load_entries(workspace.db)
    listings = current_listings(workspace, market, entries)
    entries = with_currencies(entries, listings)
    held = [symbol for symbol, holding in holdings_from(entries, listings, date.max).items() if holding.quantity]
    snapshots = market.snapshots(held) if held else {}
    rate = rate_for(workspace, market, entries, (snapshot.currency for snapshot in snapshots.values()))
    return draw_up(entries, listings, snapshots, rate, workspace.settings.book.base_currency, services.now.date())


def unpriced(book: Statement) -> list[Gap]:
    return [
        Gap(each.symbol, "prices", f"left out: no {'exchange rate' if each.price else 'price'}")
        for each in book.positions
        if not each.value
    ]
