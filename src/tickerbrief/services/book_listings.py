"""Keeping the splits and exchange rates that the ledger needs."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal

from tickerbrief.analysis.ledger import UNKNOWN, Rate, after_splits, holdings_from, in_force
from tickerbrief.domain.bars import Bars
from tickerbrief.domain.figures import day, major_currency
from tickerbrief.domain.ledger import LedgerEntry, SplitHistory
from tickerbrief.domain.market import Gap, Snapshot
from tickerbrief.sources.market import Market
from tickerbrief.store.ledger import load_listings, save_listings
from tickerbrief.workspace.home import Workspace

RATE_KEEPS = timedelta(days=7)  # longer than any holiday
FAR_FROM_CLOSE = Decimal("1.8")  # a factor that a day's range seldom reaches, and that a missed split does


def years_since(first: date, today: date) -> int:
    """Return the whole years of history that reach back to a day, with a margin for closed markets."""
    return (today - first + 2 * RATE_KEEPS).days // 365 + 1


def first_days(entries: Iterable[LedgerEntry]) -> dict[str, date]:
    """Return the day from which each symbol's splits matter. After a change of symbol, that is the old one's."""
    first: dict[str, date] = {}
    for entry in sorted((entry for entry in in_force(entries) if entry.symbol), key=lambda entry: entry.day):
        since = first.get(entry.previous, entry.day) if entry.quantity == 1 else entry.day
        first[entry.symbol] = min(since, first.get(entry.symbol, since))
    return first


def refresh_listings(workspace: Workspace, market: Market, since: Mapping[str, date]) -> dict[str, SplitHistory]:
    """Return all stored splits, with each symbol's brought up to date back to its day. Only a hole costs a history."""
    stored, today = load_listings(workspace.db), workspace.clock().date()
    fresh: dict[str, SplitHistory] = {}
    for symbol, snapshot in (market.snapshots(list(since)) if since else {}).items():
        listing = _merged(stored.get(symbol), snapshot)
        if listing and listing.first > since[symbol] and snapshot.status == "ok":
            history = market.histories([symbol], years_since(since[symbol], today))[symbol]
            listing = _merged(listing, history, asked_from=since[symbol])
        if listing and listing != stored.get(symbol):
            fresh[symbol] = listing
    if fresh:
        save_listings(workspace.db, fresh)
    return stored | fresh


def current_listings(workspace: Workspace, market: Market, entries: Sequence[LedgerEntry]) -> dict[str, SplitHistory]:
    """Return the stored splits, having refreshed every symbol but those sold out on splits already known."""
    stored, since = load_listings(workspace.db), first_days(entries)
    latest = {entry.symbol: entry.day for entry in sorted(in_force(entries), key=lambda entry: entry.day)}
    for symbol, holding in holdings_from(entries, stored, date.max).items():
        known = stored.get(symbol)
        if not holding.quantity and known and known.first <= since[symbol] and known.last >= latest[symbol]:
            del since[symbol]
    return refresh_listings(workspace, market, since)


def unchecked_splits(symbol: str, since: date, listings: Mapping[str, SplitHistory]) -> tuple[Gap, ...]:
    known = listings.get(symbol)
    if known and known.first > since:
        return (Gap(symbol, "book", f"splits before {day(known.first, year=True)} could not be checked"),)
    return ()


def _merged(known: SplitHistory | None, snapshot: Snapshot, asked_from: date = date.max) -> SplitHistory | None:
    """Return the splits of both. Within its span the newer replaces the older, so a redated split counts once."""
    bars = snapshot.bars
    if bars is None or bars.closes_only or not snapshot.currency:  # closes alone show no split
        return known
    start, last = bars.day(0), bars.day(-1)
    first = min(start, asked_from) if snapshot.status == "ok" else start
    splits = [(bars.day(index), float(bars.split[index])) for index in bars.split.nonzero()[0].tolist()]
    if snapshot.unfinished_split:  # its session is still open, but the closes are already in the new shares
        splits.append(snapshot.unfinished_split)
        last = snapshot.unfinished_split[0]
    if known:
        splits += [split for split in known.splits if not start <= split[0] <= last]
        first = min(first, known.first) if known.last >= first else first
        last = max(last, known.last)
    return SplitHistory(snapshot.currency, first, last, tuple(sorted(splits)))


def close_on(market: Market, symbol: str, when: date, today: date, since: date = date.max) -> Decimal | None:
    """Return the close as it was quoted on a day, before later splits. One history serves all days `since`."""
    snapshot = market.snapshots([symbol])[symbol]
    if snapshot.bars and when < snapshot.bars.day(0):
        snapshot = market.histories([symbol], years_since(min(when, since), today))[symbol]
    recent = snapshot.bars and snapshot.bars.between(when - RATE_KEEPS, when)
    return (
        exact(recent.close[-1]) * after_splits(Decimal(1), _merged(None, snapshot), when, date.max) if recent else None
    )


def fetch_rates(market: Market, currencies: Iterable[str], base: str, years: int) -> dict[str, Bars]:
    foreign = sorted({major_currency(currency) for currency in currencies if currency} - {base})
    return market.rates(foreign, base, years) if foreign else {}


def quoted_unit(symbol: str, listings: Mapping[str, SplitHistory]) -> str:
    """Return the unit that a symbol is quoted in. If the source never said: USD with no suffix, and "" with one."""
    return listings[symbol].currency if symbol in listings else "" if "." in symbol else "USD"


def with_currencies(entries: Iterable[LedgerEntry], listings: Mapping[str, SplitHistory]) -> list[LedgerEntry]:
    """Return the entries, giving those made while the source was silent the unit that their symbol is quoted in."""
    return [
        replace(entry, currency=listings[entry.symbol].currency)
        if not entry.currency and entry.symbol in listings
        else entry
        for entry in entries
    ]


def rate_for(workspace: Workspace, market: Market, entries: Sequence[LedgerEntry], quoted: Iterable[str] = ()) -> Rate:
    """Return rates for the entries' currencies and the `quoted` ones, from the first entry's day."""
    base, today = workspace.settings.book.base_currency, workspace.clock().date()
    years = years_since(min((entry.day for entry in entries), default=today), today)
    used = [currency for entry in entries for currency in (entry.currency, entry.settled_in)]
    return rate_from(fetch_rates(market, [*quoted, *used], base, years), base)


def rate_from(rates: Mapping[str, Bars], base: str) -> Rate:
    def rate(currency: str, when: date) -> Decimal:
        if currency == base:
            return Decimal(1)
        recent = rates[currency].between(when - RATE_KEEPS, when) if currency in rates else None
        return exact(recent.close[-1]) if recent else UNKNOWN

    return rate


def exact(quoted: float) -> Decimal:
    """Return a source's figure as a decimal. Yahoo's are single-precision, so 184.88999938964844 was 184.89."""
    return Decimal(f"{quoted:.7g}")


def missing_rate(symbol: str, currency: str, base: str, when: date | None = None) -> Gap:
    if not currency:
        return Gap(symbol, "book", "its currency is not known; set it with: book correct ENTRY --currency CODE")
    dated = f" for {day(when, year=True)}" if when else ""
    return Gap(symbol, "book", f"no exchange rate from {major_currency(currency)} to {base}{dated}")
