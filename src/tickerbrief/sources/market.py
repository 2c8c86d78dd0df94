"""Prices, quotes and profiles for one scan, from the sources and the store."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from functools import partial
from pathlib import Path
from typing import TypeVar

from tickerbrief.domain.bars import Bars
from tickerbrief.domain.clock import Clock, Deadline, Progress, no_progress
from tickerbrief.domain.company import CompanyFacts
from tickerbrief.domain.errors import SourceError
from tickerbrief.domain.figures import major_currency
from tickerbrief.domain.market import EarningsDate, Fact, Gap, Instrument, Profile, Snapshot
from tickerbrief.sources.calendars import recall_calendars, remember_calendars
from tickerbrief.sources.csv_folder import price_files
from tickerbrief.sources.fallback import better, charts_in_batches, source_failed, source_of, with_quote
from tickerbrief.sources.history import HistoryUpdater
from tickerbrief.sources.interfaces import (
    OUT_OF_TIME,
    QUOTES_PER_REQUEST,
    BarsOnlySource,
    BatchPriceSource,
    LookupSource,
    PriceSource,
    QuoteReply,
    RateLimitError,
    Sources,
    StoppedError,
)
from tickerbrief.sources.pacing import attempt, in_parallel
from tickerbrief.sources.session_quote import session_quote
from tickerbrief.store import answers
from tickerbrief.store.database import Database

T = TypeVar("T")

_YEARS = 2
_LAST_SESSIONS = timedelta(days=10)
_PROFILE_LIFE = timedelta(weeks=2)
_RESULTS_AWAITED, _RESULTS_ASKED_EVERY = timedelta(days=5), timedelta(hours=8)


def needs_profile(snapshot: Snapshot, now: datetime) -> bool:
    if not snapshot.instrument or snapshot.instrument.kind == "other" or snapshot.status == "unknown":
        return False
    if not snapshot.profile:
        return True
    return now - snapshot.profile.provenance.fetched_at > _PROFILE_LIFE or awaits_results(snapshot, now)


def awaits_results(snapshot: Snapshot, now: datetime) -> bool:
    """Return whether it has just reported, its profile lacks that quarter, and it is time to ask again."""
    report, profile = snapshot.quote and snapshot.quote.last_report, snapshot.profile
    if not report or now - report > _RESULTS_AWAITED:
        return False
    if not profile:
        return True
    if profile.reported and profile.reported.was_reported_on(report.date()):
        return False
    return profile.provenance.fetched_at < max(report, now - _RESULTS_ASKED_EVERY)


def _just_went_ex_dividend(snapshot: Snapshot) -> bool:
    """Return whether it did. It then needs a chart, since a quote does not carry the dividend."""
    is_new = snapshot.provenance is not None and not snapshot.provenance.cache_hit
    return is_new and snapshot.profile is not None and snapshot.profile.ex_dividend_date == snapshot.session


@dataclass(frozen=True, eq=False)
class _PriceFeed:
    """One price source, with its own stored history and its own quotes, so that no two sources' bars are joined."""

    source: PriceSource
    daily: HistoryUpdater
    asked: set[str] = field(default_factory=set)
    listings: dict[str, QuoteReply | None] = field(default_factory=dict)


class Market:
    """Make one for each scan. It remembers its answers, and never raises for one bad symbol.

    Each source is asked only for what those before it failed on.
    """

    def __init__(
        self, db: Database, sources: Sources, clock: Clock, deadline: Deadline, csv_folder: Path | None = None
    ) -> None:
        self.sources = sources
        self.price_source, self.lookup_source = sources.prices[0].name, sources.lookup[0].name  # the first's names
        self._db, self._deadline = db, deadline
        self._now = clock()  # read once, so that a market which closes mid-scan does not split a list
        recall_calendars(db)
        self._feeds: list[_PriceFeed] = []
        for source in sources.prices:
            files = {} if self._feeds else price_files(csv_folder)  # so that each is read once
            daily = HistoryUpdater(
                db, source.name, partial(self._ask, source.chart), files, self._now, _YEARS, from_quotes=True
            )
            if isinstance(source, BatchPriceSource):
                daily = replace(daily, fetch_closes=partial(self._closes, source))
            if isinstance(source, BarsOnlySource):
                daily = replace(daily, fetch_charts=partial(charts_in_batches, source, self._ask))
            self._feeds.append(_PriceFeed(source, daily))
        self._profile_kind = f"{self.lookup_source} profile"
        self._snapshots: dict[str, Snapshot] = {}
        self._histories: dict[tuple[int, bool], dict[str, Snapshot]] = {}
        self._confirming: set[str] = set()
        self._asked = self._answered = False
        self._quoting = [feed for feed in self._feeds if not isinstance(feed.source, BarsOnlySource)]
        self._earnings: dict[tuple[date, date], Mapping[str, Sequence[EarningsDate]]] = {}
        self.quote_failures: dict[str, Gap] = {}  # by symbol
        self.profile_failures: dict[str, str] = {}

    @property
    def unreachable(self) -> bool:
        """Whether a source was asked and nothing answered at all."""
        return self._asked and not self._answered

    @property
    def priced_by(self) -> list[str]:
        """The name of each source whose prices it has returned."""
        returned = (each for known in (self._snapshots, *self._histories.values()) for each in known.values())
        return sorted({each.provenance.source for each in returned if each.bars and each.provenance})

    def snapshots(
        self,
        symbols: Iterable[str],
        progress: Progress = no_progress,
        closes_will_do: Container[str] = (),
        *,
        however_few: bool = False,
    ) -> dict[str, Snapshot]:
        """Return every symbol's snapshot, with two years of bars and its stored profile.

        The bars of those in `closes_will_do` may be closes alone, if they are many or `however_few`. Anyone else's are
        only if a chart has failed.
        """

        def is_known(symbol: str) -> bool:
            known = self._snapshots.get(symbol)
            return bool(known and (symbol in closes_will_do or not (known.bars and known.bars.closes_only)))

        def update(feed: _PriceFeed, pending: list[str]) -> Iterator[Snapshot]:
            self._fetch_quotes(feed, pending, progress)
            updated = feed.daily.update(pending, feed.listings, closes_will_do, however_few=however_few)
            for done, snapshot in enumerate(updated, 1):
                yield snapshot
                progress("Prices", done, len(pending))

        wanted = list(dict.fromkeys(symbols))
        new = [symbol for symbol in wanted if not is_known(symbol)]
        profiles = answers.get(self._db, self._profile_kind, new, Profile)
        for symbol, snapshot in self._from_each_source(new, update).items():
            if profile := profiles.get(symbol):
                profile = replace(profile, provenance=replace(profile.provenance, cache_hit=True))
            self._snapshots[symbol] = replace(snapshot, profile=profile)
        remember_calendars(self._db, self._now)
        self.confirmed(filter(_just_went_ex_dividend, (self._snapshots[symbol] for symbol in new)))
        return {symbol: self._snapshots[symbol] for symbol in wanted}

    def benchmark(self, symbol: str) -> Snapshot:
        """Return the snapshot, with bars even if it is an index."""
        snapshot = self.snapshots([symbol])[symbol]
        if snapshot.status != "unsupported":
            return snapshot
        return self._from_charts([symbol], _YEARS, any_kind=True)[symbol]

    def confirmed(self, snapshots: Iterable[Snapshot]) -> dict[str, Snapshot]:
        """Return the same symbols, with a full chart behind each whose last bar came from a quote."""
        found = {snapshot.symbol: self._snapshots.get(snapshot.symbol, snapshot) for snapshot in snapshots}
        provisional = {
            symbol: snapshot
            for symbol, snapshot in found.items()
            if snapshot.bars and snapshot.bars.provisional[-1] and symbol not in self._confirming
        }
        self._confirming.update(provisional)
        for feed in self._feeds:
            own = {symbol: one for symbol, one in provisional.items() if source_of(one) == feed.source.name}
            for snapshot in feed.daily.confirm(own, feed.listings):
                symbol = snapshot.symbol
                found[symbol] = self._snapshots[symbol] = replace(snapshot, profile=found[symbol].profile)
        return found

    def profiled(self, snapshots: Iterable[Snapshot]) -> dict[str, Snapshot]:
        """Return the same symbols, with a fresh profile for each that needs one. A failure waits for the next day."""
        found = {snapshot.symbol: self._snapshots.get(snapshot.symbol, snapshot) for snapshot in snapshots}
        failure_kind = f"{self._profile_kind} failure"
        failed = answers.stored_at(self._db, failure_kind, found)
        due = [
            snapshot.instrument
            for symbol, snapshot in found.items()
            if snapshot.instrument and needs_profile(snapshot, self._now) and not self._is_today(failed.get(symbol))
        ]
        for instrument, profile in in_parallel(self._fresh_profile, due):
            symbol = instrument.symbol
            if isinstance(profile, Profile):
                answers.put(self._db, self._profile_kind, {symbol: profile}, self._now)
                found[symbol] = replace(found[symbol], profile=profile)
                if symbol in self._snapshots:
                    self._snapshots[symbol] = found[symbol]
            else:
                self.profile_failures[symbol] = str(profile)
                if not isinstance(profile, StoppedError):
                    answers.put(self._db, failure_kind, {symbol: str(profile)}, self._now)
        return found

    def day_changes(self, symbols: Iterable[str], session: date) -> dict[str, float]:
        """Return each change in percent, from quotes alone. It is absent unless the quote is that session's close."""
        pending, changes = [symbol for symbol in dict.fromkeys(symbols) if symbol], {}
        for feed in self._quoting:
            self._fetch_quotes(feed, pending)
            for symbol in pending:
                listing = feed.listings.get(symbol)
                quoted = session_quote(listing.instrument, listing.quote, self._now) if listing else None
                if quoted and quoted.session == session and quoted.close and quoted.previous:
                    changes[symbol] = (quoted.close / quoted.previous - 1) * 100
            pending = [symbol for symbol in pending if symbol not in changes]
        return changes

    def second_closes(self, snapshots: Iterable[Snapshot]) -> dict[str, Fact]:
        """Return each current ticker's last close by another source than its own, where one has it."""
        current, closes = [one for one in snapshots if one.status == "ok" and not one.unfinished_split], {}
        for feed in self._feeds if len(self._feeds) > 1 else ():
            due = [one for one in current if source_of(one) != feed.source.name and one.symbol not in closes]
            for one, close in zip(due, self._last_closes(feed, due), strict=True):
                if close and one.session:
                    closes[one.symbol] = Fact(close, one.currency, feed.source.name, one.session)
        return closes

    def earnings(self, first: date, last: date) -> Mapping[str, Sequence[EarningsDate]]:
        """Return every company's earnings dates by the first calendar that answers; none if no calendar does."""
        if (first, last) not in self._earnings:
            replies = (attempt(lambda one: one.earnings(first, last), source)[1] for source in self.sources.calendars)
            self._earnings[first, last] = next((one for one in replies if not isinstance(one, SourceError)), {})
        return self._earnings[first, last]

    def quotes(self, symbols: Sequence[str]) -> dict[str, QuoteReply]:
        """Return the quotes that can be had, for up to QUOTES_PER_REQUEST symbols. Raises if every source fails."""
        found: dict[str, QuoteReply] = {}
        errors = []
        for source in (feed.source for feed in self._quoting):
            if pending := [symbol for symbol in symbols if symbol not in found]:
                try:
                    found |= {symbol: one for symbol, one in self._ask(source.quotes, pending).items() if one}
                except SourceError as error:
                    errors.append(error)
        if len(errors) == len(self._quoting):
            raise errors[0]
        return found

    def histories(self, symbols: Iterable[str], years: int) -> dict[str, Snapshot]:
        """Return long histories, always from a chart, so that every dividend and split is in them."""
        return self._from_charts(list(dict.fromkeys(symbols)), years)

    def rates(self, currencies: Iterable[str], base: str, years: int = 1) -> dict[str, Bars]:
        """Return units of `base` for one major unit of each other currency, where they can be had."""
        pairs = {
            name: f"{major_currency(name)}{base}=X" for name in currencies if major_currency(name) not in (base, "")
        }
        found = self._from_charts(list(dict.fromkeys(pairs.values())), years, any_kind=True)
        return {name: bars for name, pair in pairs.items() if (bars := found[pair].bars)}

    def search(self, text: str) -> tuple[Instrument, ...]:
        """Return the listings that match a name or symbol, best first. Raises SourceError."""
        return self._look_up(lambda source: source.search(text))

    def company(self, instrument: Instrument) -> CompanyFacts:
        """Return a stock's description, consensus, recent quarters and cash flow. Raises SourceError."""
        return self._look_up(lambda source: source.company(instrument))

    def companies(self, key: str) -> tuple[Instrument, ...]:
        """Return the largest companies of a sector or industry; none if `key` is neither. Raises SourceError."""
        return self._look_up(lambda source: source.companies(key))

    def _fresh_profile(self, instrument: Instrument) -> Profile:
        return self._look_up(lambda source: source.profile(instrument))

    def _look_up(self, question: Callable[[LookupSource], T]) -> T:
        """Return the first answer that a source gives, or raise the first source's error."""
        errors = []
        for source in self.sources.lookup:
            try:
                return self._ask(question, source)
            except SourceError as error:
                errors.append(error)
        raise errors[0]

    def _from_charts(self, symbols: list[str], years: int, *, any_kind: bool = False) -> dict[str, Snapshot]:
        def update(feed: _PriceFeed, pending: list[str]) -> Iterator[Snapshot]:
            if not any_kind:  # a currency pair needs no quote, and an index has had one
                self._fetch_quotes(feed, pending)
            return replace(feed.daily, years=years, from_quotes=False, any_kind=any_kind).update(pending, feed.listings)

        known = self._histories.setdefault((years, any_kind), {})
        known |= self._from_each_source([symbol for symbol in symbols if symbol not in known], update)
        return {symbol: known[symbol] for symbol in symbols}

    def _from_each_source(
        self, symbols: list[str], update: Callable[[_PriceFeed, list[str]], Iterator[Snapshot]]
    ) -> dict[str, Snapshot]:
        """Return each symbol's best snapshot. A later source's replaces an earlier one's whole, or not at all."""
        best: dict[str, Snapshot] = {}
        for feed in self._feeds:
            for snapshot in update(feed, symbols):
                symbol = snapshot.symbol
                found = snapshot if feed in self._quoting else with_quote(snapshot, self._listing(symbol), self._now)
                best[symbol] = better(best[symbol], found) if symbol in best else found
            symbols = [symbol for symbol in symbols if source_failed(best[symbol])]
        return best

    def _fetch_quotes(self, feed: _PriceFeed, symbols: Sequence[str], progress: Progress = no_progress) -> None:
        new = [symbol for symbol in symbols if symbol not in feed.asked]
        feed.asked.update(new)
        if feed not in self._quoting:
            feed.listings.update({symbol: QuoteReply(one, None) for symbol, one in self._instruments(new).items()})
            return
        batches = [new[start : start + QUOTES_PER_REQUEST] for start in range(0, len(new), QUOTES_PER_REQUEST)]
        done = 0
        for batch, listings in in_parallel(partial(self._ask, feed.source.quotes), batches):
            if isinstance(listings, Mapping):
                feed.listings.update(listings)
            else:
                self.quote_failures |= {symbol: Gap(symbol, feed.source.name, str(listings)) for symbol in batch}
            done += len(batch)
            progress("Quotes", done, len(new))

    def _closes(self, source: BatchPriceSource, symbols: list[str], first: date) -> Iterator[Mapping[str, Bars]]:
        size = source.closes_per_request
        batches = [symbols[start : start + size] for start in range(0, len(symbols), size)]
        replies = in_parallel(lambda batch: self._ask(source.closes, batch, first), batches)
        return (served for _, served in replies if isinstance(served, Mapping))

    def _listing(self, symbol: str) -> QuoteReply | None:
        return next((listing for feed in self._quoting if (listing := feed.listings.get(symbol))), None)

    def _instruments(self, symbols: list[str]) -> dict[str, Instrument]:
        """Return what each symbol is, by the sources that have quotes: as they say now, or last said."""
        known: dict[str, Instrument] = {}
        for feed in self._quoting:
            self._fetch_quotes(feed, [symbol for symbol in symbols if not self._listing(symbol)])
            known = feed.daily.instruments(symbols) | known
        return known | {symbol: listing.instrument for symbol in symbols if (listing := self._listing(symbol))}

    def _last_closes(self, feed: _PriceFeed, snapshots: list[Snapshot]) -> Iterator[float | None]:
        """Yield the source's close for each snapshot's last session."""
        symbols = [one.symbol for one in snapshots]
        if isinstance(feed.source, BarsOnlySource):
            charts = charts_in_batches(feed.source, self._ask, symbols, self._now.date() - _LAST_SESSIONS)
            for one, chart in zip(snapshots, charts, strict=True):
                bars = None if isinstance(chart, SourceError) else chart.bars
                bar = bars.between(one.session, one.session) if bars else None
                yield float(bar.close[0]) if bar else None
            return
        self._fetch_quotes(feed, symbols)
        for one in snapshots:
            listing = feed.listings.get(one.symbol)
            quoted = session_quote(listing.instrument, listing.quote, self._now) if listing else None
            yield quoted.close if quoted and quoted.session == one.session else None

    def _ask(self, question: Callable[..., T], *arguments: object) -> T:
        if self._deadline.passed:
            raise StoppedError(OUT_OF_TIME)
        self._asked = True
        try:
            answer = question(*arguments)
        except SourceError as error:
            if error.permanent or isinstance(error, RateLimitError):
                self._answered = True
            raise
        self._answered = True
        return answer

    def _is_today(self, moment: datetime | None) -> bool:
        return moment is not None and moment.astimezone(self._now.tzinfo).date() == self._now.date()
