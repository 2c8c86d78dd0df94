"""Which tickers are worth a request. Scanning a session again makes the same choices, and so finds them cached."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta

from tickerbrief.analysis.catalogue import CATALOGUE
from tickerbrief.analysis.rules import metrics_in, parse_rule
from tickerbrief.domain.digest import MAX_CARDS
from tickerbrief.domain.market import Instrument, Snapshot
from tickerbrief.scanner.record import ScanRecord
from tickerbrief.scanner.select import SHORTLIST
from tickerbrief.sources.market import needs_profile

_FIRST_PROFILES, _DAILY_PROFILES = 40, 5
_OTHER_STANCES = 30
_NEVER = datetime.min.replace(tzinfo=UTC)


def for_news(
    record: ScanRecord, flagged: Sequence[str], last_checked: Mapping[str, datetime], budget: int, fresh: timedelta
) -> list[Instrument]:
    """The shortlist, holdings and tripwires, the other flagged; then what is still fresh, and the longest unchecked."""
    places = {symbol: place for place, symbol in enumerate(flagged)}
    watched = {entry.symbol for entry in record.watchlist.tickers if record.watchlist.tripwires_for(entry)}

    def place(listing: Instrument) -> tuple[int, bool, int, bool, datetime]:
        symbol, checked = listing.symbol, last_checked.get(listing.symbol, _NEVER)
        ordinary = symbol not in watched and symbol not in record.book.quantities
        rank, due = places.get(symbol, len(record.snapshots) + SHORTLIST), record.now - checked >= fresh
        return min(rank, SHORTLIST), ordinary, rank, due, checked

    listings = [each.instrument for each in record.listed if each.instrument and each.bars]
    return sorted(listings, key=place)[:budget]


def for_profiles(record: ScanRecord) -> list[Snapshot]:
    """Beside the shortlist's: those that a rule needs, then a few a day, holdings and the missing first."""
    current = [each for each in record.listed if each.status == "ok"]
    ruled = {
        entry.symbol
        for entry in record.watchlist.tickers
        for rule in record.watchlist.rules_for(entry)
        if any(CATALOGUE[metric].origin == "profile" for metric in metrics_in(parse_rule(rule)))
    }

    def fetched(snapshot: Snapshot) -> datetime:
        return snapshot.profile.provenance.fetched_at if snapshot.profile else _NEVER

    def place(snapshot: Snapshot) -> tuple[bool, bool, datetime]:
        return snapshot.symbol not in ruled, snapshot.symbol not in record.book.quantities, fetched(snapshot)

    allowed = _DAILY_PROFILES if record.memory.tickers and not ruled else _FIRST_PROFILES
    spent = sum(
        fetched(each).date() > record.session or record.now - fetched(each) < timedelta(hours=12) for each in current
    )
    return sorted((each for each in current if needs_profile(each, record.now)), key=place)[: max(0, allowed - spent)]


def for_stances(record: ScanRecord, attention: Sequence[str]) -> list[str]:
    """Cards and holdings, and the others in rotation."""
    current = [each.symbol for each in record.listed if each.status == "ok"]
    first = {*attention[:MAX_CARDS], *record.book.symbols}
    others = [symbol for symbol in current if symbol not in first]
    start = record.session.toordinal() * _OTHER_STANCES % max(1, len(others))
    return [symbol for symbol in current if symbol in first] + (others[start:] + others[:start])[:_OTHER_STANCES]
