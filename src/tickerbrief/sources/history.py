"""Keeping each symbol's stored history up to date with as few charts as will do."""

import zlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date, datetime
from itertools import islice
from pathlib import Path

from tickerbrief.domain.bars import Bars
from tickerbrief.domain.errors import InputError, SourceError
from tickerbrief.domain.market import Instrument, Issuer, Provenance, Snapshot
from tickerbrief.sources.calendars import sessions_between
from tickerbrief.sources.csv_folder import read_prices
from tickerbrief.sources.exchanges import likely_exchange
from tickerbrief.sources.issuers import issuer_of, unless_reused, updated
from tickerbrief.sources.pacing import in_parallel
from tickerbrief.sources.provider import Chart, Listing
from tickerbrief.sources.quoted import extended, quoted
from tickerbrief.sources.sanity import Verdict, inspect, on_one_scale
from tickerbrief.sources.standing import Finding, Standing
from tickerbrief.store import answers
from tickerbrief.store.bars import find_span, save_bars
from tickerbrief.store.database import Database, transaction
from tickerbrief.store.issuers import load_issuers, save_issuers

Listings = Mapping[str, Listing | None]

CSV_SOURCE = "csv"
_ROTATION = 20  # sessions between two charts of a ticker that gives no other cause for one
_SAVED_AT_ONCE = 20  # and so the most charts that a killed scan loses


@dataclass(frozen=True)
class History:
    """One source's bars over one look-back, in years. If the source fails, a CSV file or the stored bars are used."""

    db: Database
    source: str
    fetch_chart: Callable[[str, date], Chart]
    files: Mapping[str, Path]
    now: datetime
    years: int
    from_quotes: bool = False  # whether a quote may stand in for a chart
    any_kind: bool = False  # whether an index or a currency pair has a history too

    def update(self, symbols: list[str], listings: Listings) -> Iterator[Snapshot]:
        """A snapshot for each symbol, as it becomes ready."""
        issuers = self._issuers(symbols)
        return self._of_known_issuers(self._snapshots(symbols, listings), issuers)

    def confirm(self, snapshots: Mapping[str, Snapshot], listings: Listings) -> Iterator[Snapshot]:
        """Those that had no chart this session, with one. A failure leaves a snapshot as it was."""
        standings, issuers = self._standings(list(snapshots), listings), self._issuers(list(snapshots))
        charted = self._charted([one for one in standings if one.finding and not one.finding.charted], snapshots)
        return self._of_known_issuers(charted, issuers)

    def _issuers(self, symbols: list[str]) -> dict[str, Issuer]:
        """Return who each symbol stood for. One with no such record is known by its cached history, if it has one."""
        issuers, cached = load_issuers(self.db, self.source, symbols), {}
        for symbol, finding in answers.get(self.db, self._kind, set(symbols) - issuers.keys(), Finding).items():
            if finding.instrument and finding.version and (bars := find_span(self.db, finding.version, None, None)):
                cached[symbol] = issuer_of(finding.instrument.name, bars)
        save_issuers(self.db, self.source, cached)
        return issuers | cached

    def _of_known_issuers(self, snapshots: Iterator[Snapshot], known: Mapping[str, Issuer]) -> Iterator[Snapshot]:
        changed = {}
        for snapshot in snapshots:
            if snapshot.provenance and snapshot.provenance.source != self.source:  # the reader's own file
                yield snapshot
                continue
            before = known.get(snapshot.symbol)
            issuer = updated(before, snapshot, self._first(snapshot.expected_session or self.now.date()))
            if issuer and issuer != before:
                changed[snapshot.symbol] = issuer
            yield unless_reused(snapshot, issuer)
        save_issuers(self.db, self.source, changed)

    def _snapshots(self, symbols: list[str], listings: Listings) -> Iterator[Snapshot]:
        ready, needed, in_rotation = [], [], []
        findings, fallbacks = {}, {}
        with transaction(self.db):
            for standing in self._standings(symbols, listings):
                if standing.symbol in listings and listings[standing.symbol] is None:
                    ready.append(standing.unknown(self.source))
                elif self._is_unsupported(standing):
                    ready.append(standing.unsupported())
                elif snapshot := standing.recalled():
                    ready.append(snapshot)
                elif snapshot := self._from_quote(standing):
                    findings[standing.symbol] = standing.finding_of(snapshot, charted=False)
                    if _has_its_turn(standing):
                        in_rotation.append(replace(standing, stored=snapshot.bars))
                        fallbacks[standing.symbol] = snapshot
                    else:
                        ready.append(snapshot)
                else:
                    needed.append(standing)
            answers.put(self.db, self._kind, findings, self.now)
        yield from map(self._or_file, ready)
        # Those in rotation go last: they have a price already, should the source stop answering.
        yield from self._charted(needed + in_rotation, fallbacks)

    def _standings(self, symbols: list[str], listings: Listings) -> Iterator[Standing]:
        findings = answers.get(self.db, self._kind, symbols, Finding)
        for symbol in symbols:
            listing, finding = listings.get(symbol), findings.get(symbol)
            instrument = listing.instrument if listing else finding.instrument if finding else None
            quote = listing.quote if listing else None
            said = quoted(instrument or _presumed(symbol), quote, self.now)
            version = finding.version if finding else None
            stored = find_span(self.db, version, self._first(said.session), said.session) if version else None
            yield Standing(symbol, instrument, said, quote, finding, stored)

    def _from_quote(self, standing: Standing) -> Snapshot | None:
        if not (self.from_quotes and standing.stored and standing.finding and standing.finding.status == "ok"):
            return None
        if standing.finding.unfinished_split:  # only a chart puts it in the bars
            return None
        bars = extended(standing.stored, standing.said)
        return self._saved(standing, Verdict("ok", "", bars), self.source) if bars else None

    def _charted(self, standings: list[Standing], fallbacks: Mapping[str, Snapshot]) -> Iterator[Snapshot]:
        charts = in_parallel(lambda one: self.fetch_chart(one.symbol, self._first(one.said.day_before)), standings)
        while group := list(islice(charts, _SAVED_AT_ONCE)):
            with transaction(self.db):
                snapshots = [self._settle(one, chart, fallbacks.get(one.symbol)) for one, chart in group]
            yield from map(self._or_file, snapshots)

    def _settle(self, standing: Standing, chart: Chart | SourceError, fallback: Snapshot | None) -> Snapshot:
        if isinstance(chart, Chart):
            if not standing.instrument:
                standing = replace(standing, instrument=chart.instrument, said=quoted(chart.instrument, None, self.now))
            if self._is_unsupported(standing):
                return standing.unsupported()
            snapshot = self._inspected(standing, chart.bars) or fallback or standing.without_chart(self.source)
        elif chart.permanent:
            snapshot = fallback or (standing.without_chart if standing.quote else standing.unknown)(self.source)
        else:
            return fallback or standing.failed(chart)
        if snapshot.status != "unchecked":
            answers.put(self.db, self._kind, {standing.symbol: standing.finding_of(snapshot, charted=True)}, self.now)
        return snapshot

    def _inspected(self, standing: Standing, served: Bars | None) -> Snapshot | None:
        """None when the chart has nothing, or ends before what is stored."""
        verdict = self._verdict(standing, served)
        if not verdict:
            return None
        if verdict.status == "stale" and not verdict.halted and _last_day(verdict.bars) < _last_day(standing.stored):
            return None
        return self._saved(standing, verdict, self.source)

    def _or_file(self, snapshot: Snapshot) -> Snapshot:
        """The reader's own file in its place, if that has a later price."""
        path = self.files.get(snapshot.symbol)
        if not path or snapshot.status in ("ok", "unsupported"):
            return snapshot
        try:
            file = read_prices(path)
        except InputError as error:
            return replace(snapshot, reason=f"{snapshot.reason}; {error}".removesuffix("."))
        instrument = snapshot.instrument or _presumed(snapshot.symbol)
        instrument = replace(instrument, currency=file.currency or instrument.currency)
        standing = Standing(snapshot.symbol, instrument, quoted(instrument, None, self.now))
        verdict = self._verdict(standing, file.bars)
        if not verdict or _last_day(verdict.bars) <= _last_day(snapshot.bars):
            return snapshot
        if snapshot.bars and verdict.bars and not on_one_scale(verdict.bars, snapshot.bars):
            return replace(snapshot, reason=f"{snapshot.reason}; {path.name} does not agree with the stored prices")
        reason = "; ".join(filter(None, (verdict.reason, f"prices are from {path.name} ({snapshot.reason})")))
        return self._saved(standing, replace(verdict, reason=reason), CSV_SOURCE)

    def _verdict(self, standing: Standing, served: Bars | None) -> Verdict | None:
        session = standing.said.session
        completed = served.between(self._first(session), session) if served else None
        if not (served and completed and standing.instrument):
            return None
        splitting = (
            (served.day(-1), float(served.split[-1])) if served.day(-1) > session and served.split[-1] > 0 else None
        )
        return replace(inspect(completed, standing.instrument, standing.said), unfinished_split=splitting)

    def _saved(self, standing: Standing, verdict: Verdict, source: str) -> Snapshot:
        series = f"{source} {self._span} {standing.symbol}"
        bars = save_bars(self.db, series, verdict.bars, self.now) if verdict.bars else None
        return standing.snapshot(replace(verdict, bars=bars), Provenance(source, self.now))

    def _is_unsupported(self, standing: Standing) -> bool:
        return standing.instrument is not None and standing.instrument.kind == "other" and not self.any_kind

    def _first(self, session: date) -> date:
        day = 28 if (session.month, session.day) == (2, 29) else session.day
        return date(session.year - self.years, session.month, day)

    @property
    def _span(self) -> str:
        return f"{self.years}y{'+' if self.from_quotes else ''}"

    @property
    def _kind(self) -> str:
        return f"{self.source} history {self._span}"


def _last_day(bars: Bars | None) -> date:
    return bars.day(-1) if bars else date.min


def _presumed(symbol: str) -> Instrument:
    return Instrument(symbol, symbol, "stock", "", *likely_exchange(symbol))


def _has_its_turn(standing: Standing) -> bool:
    """True for a twentieth of all symbols each session, the same ones in every workspace."""
    session, exchange = standing.said.session, standing.instrument.exchange if standing.instrument else ""
    number = len(sessions_between(exchange, date(session.year, 1, 1), session))
    return (zlib.crc32(standing.symbol.encode()) + number) % _ROTATION == 0
