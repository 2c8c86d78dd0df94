"""Prices, quotes and profiles for one scan, from the provider and the store."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import TypeVar

from tickerbrief.domain.bars import Bars
from tickerbrief.domain.clock import Clock, Deadline, Progress, no_progress
from tickerbrief.domain.errors import SourceError
from tickerbrief.domain.figures import major_currency
from tickerbrief.domain.market import Instrument, Profile, Snapshot
from tickerbrief.sources.calendars import recall_calendars, remember_calendars
from tickerbrief.sources.csv_folder import price_files
from tickerbrief.sources.history import History
from tickerbrief.sources.pacing import in_parallel
from tickerbrief.sources.provider import (
    OUT_OF_TIME,
    QUOTES_PER_REQUEST,
    Chart,
    Listing,
    Provider,
    RateLimitError,
    StoppedError,
)
from tickerbrief.sources.quoted import quoted
from tickerbrief.store import answers
from tickerbrief.store.database import Database

T = TypeVar("T")

_YEARS = 2
_PROFILE_LIFE = timedelta(weeks=2)


def needs_profile(snapshot: Snapshot, now: datetime) -> bool:
    if not snapshot.instrument or snapshot.instrument.kind == "other" or snapshot.status == "unknown":
        return False
    return not snapshot.profile or now - snapshot.profile.provenance.fetched_at > _PROFILE_LIFE


def _just_went_ex_dividend(snapshot: Snapshot) -> bool:
    """Then it needs a chart, since a quote does not carry the dividend."""
    is_new = snapshot.provenance is not None and not snapshot.provenance.cache_hit
    return is_new and snapshot.profile is not None and snapshot.profile.ex_dividend_date == snapshot.session


class Market:
    """Make one for each scan. It remembers its answers, and never raises for one bad symbol."""

    def __init__(
        self, db: Database, provider: Provider, clock: Clock, deadline: Deadline, csv_folder: Path | None = None
    ) -> None:
        self.provider = provider
        self._db, self._deadline = db, deadline
        self._now = clock()  # read once, so that a market which closes mid-scan does not split a list
        recall_calendars(db)
        self._daily = History(
            db, provider.name, self._chart, price_files(csv_folder), self._now, _YEARS, from_quotes=True
        )
        self._quoted: set[str] = set()
        self._listings: dict[str, Listing | None] = {}
        self._snapshots: dict[str, Snapshot] = {}
        self._histories: dict[tuple[int, bool], dict[str, Snapshot]] = {}
        self._confirming: set[str] = set()
        self._asked = self._answered = False

    @property
    def unreachable(self) -> bool:
        """Whether the provider was asked and nothing answered at all."""
        return self._asked and not self._answered

    def snapshots(self, symbols: Iterable[str], progress: Progress = no_progress) -> dict[str, Snapshot]:
        """Every symbol, with two years of bars and its stored profile."""
        wanted = list(dict.fromkeys(symbols))
        new = [symbol for symbol in wanted if symbol not in self._snapshots]
        self._fetch_quotes(new, progress)
        profiles = answers.get(self._db, self._profile_kind, new, Profile)
        for done, snapshot in enumerate(self._daily.update(new, self._listings), 1):
            if profile := profiles.get(snapshot.symbol):
                profile = replace(profile, provenance=replace(profile.provenance, cache_hit=True))
            self._snapshots[snapshot.symbol] = replace(snapshot, profile=profile)
            progress("Prices", done, len(new))
        remember_calendars(self._db, self._now)
        self.confirmed(filter(_just_went_ex_dividend, (self._snapshots[symbol] for symbol in new)))
        return {symbol: self._snapshots[symbol] for symbol in wanted}

    def benchmark(self, symbol: str) -> Snapshot:
        """Like a snapshot, but an index has bars too."""
        snapshot = self.snapshots([symbol])[symbol]
        if snapshot.status != "unsupported":
            return snapshot
        return self._from_charts([symbol], _YEARS, any_kind=True)[symbol]

    def confirmed(self, snapshots: Iterable[Snapshot]) -> dict[str, Snapshot]:
        """The same symbols, with a full chart behind each whose last bar came from a quote."""
        found = {snapshot.symbol: self._snapshots.get(snapshot.symbol, snapshot) for snapshot in snapshots}
        provisional = {
            symbol: snapshot
            for symbol, snapshot in found.items()
            if snapshot.bars and snapshot.bars.provisional[-1] and symbol not in self._confirming
        }
        self._confirming.update(provisional)
        for snapshot in self._daily.confirm(provisional, self._listings):
            symbol = snapshot.symbol
            found[symbol] = self._snapshots[symbol] = replace(snapshot, profile=found[symbol].profile)
        return found

    def profiled(self, snapshots: Iterable[Snapshot]) -> dict[str, Snapshot]:
        """The same symbols, with a fresh profile for each that needs one. A failure is not retried that day."""
        found = {snapshot.symbol: self._snapshots.get(snapshot.symbol, snapshot) for snapshot in snapshots}
        failure_kind = f"{self._profile_kind} failure"
        failed = answers.stored_at(self._db, failure_kind, found)
        due = [
            snapshot.instrument
            for symbol, snapshot in found.items()
            if snapshot.instrument and needs_profile(snapshot, self._now) and not self._is_today(failed.get(symbol))
        ]
        for instrument, profile in in_parallel(lambda one: self._ask(self.provider.profile, one), due):
            symbol = instrument.symbol
            if isinstance(profile, Profile):
                answers.put(self._db, self._profile_kind, {symbol: profile}, self._now)
                found[symbol] = replace(found[symbol], profile=profile)
                if symbol in self._snapshots:
                    self._snapshots[symbol] = found[symbol]
            elif not isinstance(profile, StoppedError):
                answers.put(self._db, failure_kind, {symbol: str(profile)}, self._now)
        return found

    def day_changes(self, symbols: Iterable[str], session: date) -> dict[str, float]:
        """In percent, from quotes alone. Absent unless the quote is that session's close."""
        wanted = [symbol for symbol in dict.fromkeys(symbols) if symbol]
        self._fetch_quotes(wanted)
        changes = {}
        for symbol in wanted:
            listing = self._listings.get(symbol)
            said = quoted(listing.instrument, listing.quote, self._now) if listing else None
            if said and said.session == session and said.close and said.previous:
                changes[symbol] = (said.close / said.previous - 1) * 100
        return changes

    def histories(self, symbols: Iterable[str], years: int) -> dict[str, Snapshot]:
        """Long histories, always from a chart, so that every dividend and split is in them."""
        wanted = list(dict.fromkeys(symbols))
        self._fetch_quotes(wanted)
        return self._from_charts(wanted, years)

    def rates(self, currencies: Iterable[str], base: str, years: int = 1) -> dict[str, Bars]:
        """Units of `base` for one major unit of each other currency. Absent when missing."""
        pairs = {
            name: f"{major_currency(name)}{base}=X" for name in currencies if major_currency(name) not in (base, "")
        }
        found = self._from_charts(list(dict.fromkeys(pairs.values())), years, any_kind=True)
        return {name: bars for name, pair in pairs.items() if (bars := found[pair].bars)}

    def search(self, text: str) -> tuple[Instrument, ...]:
        return self._ask(self.provider.search, text)

    def companies(self, key: str) -> tuple[Instrument, ...]:
        """Those of a Yahoo sector or industry; empty if `key` is neither."""
        return self._ask(self.provider.companies, key)

    def _from_charts(self, symbols: list[str], years: int, *, any_kind: bool = False) -> dict[str, Snapshot]:
        history = replace(self._daily, years=years, from_quotes=False, any_kind=any_kind)
        known = self._histories.setdefault((years, any_kind), {})
        new = [symbol for symbol in symbols if symbol not in known]
        known.update((snapshot.symbol, snapshot) for snapshot in history.update(new, self._listings))
        return {symbol: known[symbol] for symbol in symbols}

    def _fetch_quotes(self, symbols: Sequence[str], progress: Progress = no_progress) -> None:
        new = [symbol for symbol in symbols if symbol not in self._quoted]
        self._quoted.update(new)
        batches = [new[start : start + QUOTES_PER_REQUEST] for start in range(0, len(new), QUOTES_PER_REQUEST)]
        done = 0
        for batch, listings in in_parallel(lambda batch: self._ask(self.provider.quotes, batch), batches):
            if isinstance(listings, Mapping):
                self._listings.update(listings)
            done += len(batch)
            progress("Quotes", done, len(new))

    def _chart(self, symbol: str, first: date) -> Chart:
        return self._ask(self.provider.chart, symbol, first)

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

    @property
    def _profile_kind(self) -> str:
        return f"{self.provider.name} profile"
