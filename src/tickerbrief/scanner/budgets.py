"""Which tickers are worth a request. Scanning a session again makes the same choices, and so finds them cached."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta
from itertools import islice

from tickerbrief.analysis.catalogue import CATALOGUE, Inputs
from tickerbrief.analysis.dividends import LARGE_DIVIDEND
from tickerbrief.analysis.rules import metrics_in, parse_rule
from tickerbrief.analysis.signals import has_signal_of_a_fall
from tickerbrief.domain.digest import MAX_CARDS
from tickerbrief.domain.market import Instrument, Snapshot
from tickerbrief.scanner.movers import movers
from tickerbrief.scanner.record import ScanRecord
from tickerbrief.scanner.select import SHORTLIST
from tickerbrief.sources.market import awaits_results, needs_profile

_FIRST_PROFILES, _DAILY_PROFILES = 40, 5
_HOLDINGS_CHARTED, _FALLS_CHARTED = 50, 10
_OTHER_STANCES = 30
_NEVER = datetime.min.replace(tzinfo=UTC)


def for_news(
    record: ScanRecord, flagged: Sequence[str], last_checked: Mapping[str, datetime], budget: int, fresh: timedelta
) -> list[Instrument]:
    """Return the shortlist, holdings and tripwires, the other flagged, what is still fresh, then the longest unread."""
    places = {symbol: place for place, symbol in enumerate(flagged)}
    watched = {entry.symbol for entry in record.watchlist.tickers if record.watchlist.tripwires_for(entry)}

    def place(listing: Instrument) -> tuple[int, bool, int, bool, datetime]:
        symbol, checked = listing.symbol, last_checked.get(listing.symbol, _NEVER)
        ordinary = symbol not in watched and symbol not in record.book.quantities
        rank, due = places.get(symbol, len(record.snapshots) + SHORTLIST), record.now - checked >= fresh
        return min(rank, SHORTLIST), ordinary, rank, due, checked

    listings = [each.instrument for each in record.listed if each.instrument and each.bars]
    return sorted(listings, key=place)[:budget]


def for_dividends(record: ScanRecord, flagged: Sequence[str]) -> list[Snapshot]:
    """Return those whose last session could be misread for want of a dividend, which a bar from a quote never has.

    They are holdings, and beyond the shortlist, tickers whose fall raised a signal. The largest falls come first.
    """
    changes = {
        symbol: round(float(each.bars.close[-1] / each.bars.close[-2]) - 1, 4)
        for symbol, each in record.snapshots.items()
        if each.status == "ok" and each.bars and len(each.bars) > 1
    }
    ordered = [record.snapshots[symbol] for symbol in sorted(changes, key=changes.__getitem__)]
    held = [
        each for each in ordered if each.symbol in record.book.quantities and (changes[each.symbol] < 0 or _pays(each))
    ]
    others, beyond_shortlist = set(record.watchlist.symbols) - set(flagged[:SHORTLIST]), set(flagged[SHORTLIST:])

    def may_be_misread(snapshot: Snapshot) -> bool:
        change = changes[snapshot.symbol]
        if snapshot.symbol in beyond_shortlist:
            return change < 0 and _pays(snapshot)
        return change < (0 if _pays(snapshot) else -LARGE_DIVIDEND) and has_signal_of_a_fall(Inputs(snapshot))

    misread = (each for each in ordered if each.symbol in others and may_be_misread(each))
    return [*held[:_HOLDINGS_CHARTED], *islice(misread, _FALLS_CHARTED)]


def _pays(snapshot: Snapshot) -> bool:
    return bool((snapshot.quote and snapshot.quote.dividend_yield) or (snapshot.bars and snapshot.bars.dividend.any()))


def for_profiles(record: ScanRecord) -> list[Snapshot]:
    """Return those due a profile beside the shortlist: for a rule, then a few a day: results, movers, holdings."""
    current = [each for each in record.listed if each.status == "ok"]
    ruled = {
        entry.symbol
        for entry in record.watchlist.tickers
        for rule in record.watchlist.rules_for(entry)
        if any(CATALOGUE[metric].origin == "profile" for metric in metrics_in(parse_rule(rule)))
    }

    def fetched(snapshot: Snapshot) -> datetime:
        return snapshot.profile.provenance.fetched_at if snapshot.profile else _NEVER

    moved = {symbol: rank for rank, symbol in enumerate(movers(record)) if not record.snapshots[symbol].profile}

    def place(snapshot: Snapshot) -> tuple[bool, bool, int, bool, datetime]:
        symbol, reported = snapshot.symbol, awaits_results(snapshot, record.now)
        rank = moved.get(symbol, len(current))
        return symbol not in ruled, not reported, rank, not record.ranks_as_held(symbol), fetched(snapshot)

    allowed = _DAILY_PROFILES if record.memory.tickers and not ruled else _FIRST_PROFILES
    spent = sum(
        fetched(each).date() > record.session or record.now - fetched(each) < timedelta(hours=12) for each in current
    )
    return sorted((each for each in current if needs_profile(each, record.now)), key=place)[: max(0, allowed - spent)]


def for_stances(record: ScanRecord, attention: Sequence[str]) -> list[str]:
    """Return the cards and holdings, and some of the others in rotation."""
    current = [each.symbol for each in record.listed if each.status == "ok"]
    first = {*attention[:MAX_CARDS], *record.book.symbols}
    others = [symbol for symbol in current if symbol not in first]
    start = record.session.toordinal() * _OTHER_STANCES % max(1, len(others))
    return [symbol for symbol in current if symbol in first] + (others[start:] + others[:start])[:_OTHER_STANCES]
