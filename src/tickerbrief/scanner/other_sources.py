"""What further sources add to a scan's record, and what the reader is told of a source that failed in part."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import timedelta

from tickerbrief.domain.market import Gap
from tickerbrief.news.unnamed import name_in
from tickerbrief.scanner.record import ScanRecord
from tickerbrief.services.bundle import Services
from tickerbrief.sources.fallback import source_of
from tickerbrief.sources.keyed import KeyedSource
from tickerbrief.store.outages import note_outage

_REPORTED_SINCE, _DUE_WITHIN = timedelta(days=10), timedelta(days=10)  # enough for a weekly edition
_NO_QUOTES = "earnings dates, prices outside market hours and ratios such as P/E are unavailable"
_NO_PROFILES = "some sectors, margins, ex-dividend dates and funds' holdings are unavailable"


def note_failure(services: Services, record: ScanRecord) -> None:
    """Remember a day on which the first source had no quotes, or no prices for most of the list, for `doctor`."""
    market = services.market
    lost = sum(
        each.status in ("unchecked", "stale") or source_of(each) not in ("", market.price_source)
        for each in record.listed
    )
    if market.quote_failures or lost > len(record.listed) / 2:
        note_outage(services.workspace.db, record.now)


def earnings_dates(services: Services, record: ScanRecord) -> ScanRecord:
    """Add the list's dates from an earnings calendar, if a source has one."""
    today = record.now.date()
    dates = services.market.earnings(today - _REPORTED_SINCE, today + _DUE_WITHIN)
    return replace(record, earnings={each: tuple(dates[each]) for each in record.watchlist.symbols if each in dates})


def second_closes(services: Services, record: ScanRecord, shortlist: Sequence[str]) -> ScanRecord:
    """Add another source's close for each of the shortlist, if there is another source."""
    unasked = [record.snapshots[symbol] for symbol in shortlist if symbol not in record.second_closes]
    return replace(record, second_closes={**record.second_closes, **services.market.second_closes(unasked)})


def with_names(record: ScanRecord) -> ScanRecord:
    """Add a name from its headlines for each ticker that no source has named: without one, few would be read."""
    aliases = dict(record.aliases)
    for symbol, feed in record.news.items():
        if record.snapshots[symbol].name == symbol and (
            name := name_in([each.title for each in feed.headlines], symbol)
        ):
            aliases[symbol] = (name, *aliases.get(symbol, ()))
    return replace(record, aliases=aliases)


def failures(services: Services, record: ScanRecord) -> ScanRecord:
    """Add a gap for the quotes and for the profiles that could not be had, and a notice for a key that failed."""
    sources = services.market.sources
    keyed = dict.fromkeys(each for each in (*sources.prices, *sources.news) if isinstance(each, KeyedSource))
    notices = tuple(f"{each.stopped}." for each in keyed if each.stopped)
    return replace(record, source_gaps=tuple(dict.fromkeys(_gaps(services, record))), source_notices=notices)


def _gaps(services: Services, record: ScanRecord) -> Iterator[Gap]:
    market, current = services.market, [each for each in record.listed if each.status == "ok"]
    for each in current:
        if not each.quote and (failure := market.quote_failures.get(each.symbol)):
            yield Gap(each.symbol, failure.source, f"{_NO_QUOTES}: {failure.reason}")
    # These name no ticker, since holdings are asked about first.
    for each in current:
        if not each.profile and (reason := market.profile_failures.get(each.symbol)):
            yield Gap("", market.lookup_source, f"{_NO_PROFILES}: {reason}")
            break
