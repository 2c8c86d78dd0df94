"""Fetching what the book's history needs: its entries, splits, closes and exchange rates."""

from collections.abc import Iterable
from datetime import date, timedelta

from tickerbrief.analysis.book_inputs import BookInputs, with_changes_of_symbol
from tickerbrief.analysis.ledger import holdings_from, in_force
from tickerbrief.domain.market import Snapshot
from tickerbrief.services.book_listings import current_listings, first_days, rate_for, with_currencies, years_since
from tickerbrief.sources.calendars import sessions_between
from tickerbrief.sources.market import Market
from tickerbrief.store.ledger import load_entries
from tickerbrief.workspace.home import Workspace


def book_inputs(workspace: Workspace, market: Market, currency: str = "", *, since: date | None = None) -> BookInputs:
    """Return the ledger with a whole chart for every symbol ever held, and rates for them and for `currency`.

    With `since`, only what was held from that day on is priced, from the closes that a scan has anyway.
    """
    entries = load_entries(workspace.db)
    listings = current_listings(workspace, market, entries)
    entries, today = in_force(with_currencies(entries, listings)), workspace.clock().date()
    if since:
        held = [symbol for symbol, holding in holdings_from(entries, listings, since).items() if holding.quantity]
        snapshots = market.snapshots(
            [*held, *(entry.symbol for entry in entries if entry.symbol and entry.day >= since)]
        )
    else:
        began = first_days(entries)
        snapshots = market.histories(began, years_since(min(began.values(), default=today), today))
    rate = rate_for(workspace, market, entries, [currency, *(each.currency for each in snapshots.values())])
    return with_changes_of_symbol(BookInputs(entries, listings, snapshots, rate, workspace.settings.book.base_currency))


def last_common_close(inputs: BookInputs, benchmark: Snapshot) -> date | None:
    """Return the latest session after which no exchange of the book or the benchmark has yet to close that day."""
    held = holdings_from(inputs.entries, inputs.listings, date.max)
    priced = [
        benchmark,
        *(each for symbol, each in inputs.snapshots.items() if symbol in held and held[symbol].quantity),
    ]
    current = [each for each in priced if each.status == "ok"]
    sessions = {each.session for each in current or (*priced, *inputs.snapshots.values()) if each.session}
    return max((session for session in sessions if _all_closed(current, session)), default=None)


def _all_closed(snapshots: Iterable[Snapshot], day: date) -> bool:
    return not any(
        sessions_between(each.instrument.exchange, each.session + timedelta(1), day)
        for each in snapshots
        if each.instrument and each.session and each.session < day
    )
