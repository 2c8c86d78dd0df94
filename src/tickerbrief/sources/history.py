"""Keeping each symbol's stored history up to date with as few charts as will do."""

import zlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date, datetime
from itertools import islice
from pathlib import Path

from tickerbrief.domain.bars import Bars
from tickerbrief.domain.errors import InputError, SourceError
from tickerbrief.domain.market import Instrument, Provenance, Quote, Snapshot, Status
from tickerbrief.sources.calendars import sessions_between
from tickerbrief.sources.csv_folder import read_prices
from tickerbrief.sources.exchanges import likely_exchange
from tickerbrief.sources.pacing import in_parallel
from tickerbrief.sources.provider import Chart, Listing, RateLimitError
from tickerbrief.sources.quoted import Quoted, extended, quoted, same_price
from tickerbrief.sources.sanity import Verdict, inspect, last_priced, missing_sessions
from tickerbrief.store import answers
from tickerbrief.store.bars import find_span, save_bars
from tickerbrief.store.database import Database, transaction

_ROTATION = 20  # sessions between two charts of a ticker that gives no other cause for one
_SAVED_AT_ONCE = 20  # and so the most charts that a killed scan loses


@dataclass(frozen=True, slots=True)
class _Finding:
    """What was settled about a series for one session. It spares a second scan from asking again."""

    session: date
    status: Status
    reason: str
    instrument: Instrument | None
    version: int | None
    provenance: Provenance
    quoted_close: float | None = None
    charted: bool = True


@dataclass(frozen=True, slots=True)
class _Case:
    """One symbol before any chart is asked for."""

    symbol: str
    instrument: Instrument | None
    quote: Quote | None
    said: Quoted
    finding: _Finding | None
    stored: Bars | None


@dataclass(frozen=True)
class History:
    """One look-back, in years, for every symbol."""

    db: Database
    source: str
    fetch_chart: Callable[[str, date], Chart]
    files: Mapping[str, Path]
    now: datetime
    years: int
    from_quotes: bool = False  # whether a quote may stand in for a chart
    any_kind: bool = False  # whether an index or a currency pair has a history too

    def update(self, symbols: list[str], listings: Mapping[str, Listing | None]) -> Iterator[Snapshot]:
        """A snapshot for each symbol, as it becomes ready."""
        needed, in_rotation = [], []
        findings: dict[str, _Finding] = {}
        ready: dict[str, Snapshot] = {}
        with transaction(self.db):
            for case in self._cases(symbols, listings):
                if case.symbol in listings and listings[case.symbol] is None:
                    ready[case.symbol] = self._or_file(self._unknown(case))
                elif case.instrument and self._is_unsupported(case.instrument):
                    ready[case.symbol] = _unsupported(case.instrument)
                elif case.finding and self._is_settled(case, case.finding):
                    ready[case.symbol] = self._or_file(self._recalled(case, case.finding))
                elif snapshot := self._from_quote(case):
                    findings[case.symbol] = self._finding(snapshot, case.said, charted=False)
                    ready[case.symbol] = snapshot
                    if _has_its_turn(snapshot):
                        in_rotation.append(replace(case, stored=snapshot.bars))
                else:
                    needed.append(case)
            self._remember(findings)
        # Those in rotation go last: they have a price already, should the source stop answering.
        fallbacks = {case.symbol: ready.pop(case.symbol) for case in in_rotation}
        yield from ready.values()
        yield from self._charted(needed + in_rotation, fallbacks)

    def confirm(self, snapshots: Mapping[str, Snapshot], listings: Mapping[str, Listing | None]) -> Iterator[Snapshot]:
        """Those that had no chart this session, with one. A failure leaves a snapshot as it was."""
        cases = self._cases(list(snapshots), listings)
        return self._charted([case for case in cases if case.finding and not case.finding.charted], snapshots)

    def _cases(self, symbols: list[str], listings: Mapping[str, Listing | None]) -> Iterator[_Case]:
        findings = answers.get(self.db, self._kind, symbols, _Finding)
        for symbol in symbols:
            listing, finding = listings.get(symbol), findings.get(symbol)
            instrument = listing.instrument if listing else finding.instrument if finding else None
            quote = listing.quote if listing else None
            said = quoted(instrument or _presumed(symbol), quote, self.now)
            version = finding.version if finding else None
            stored = find_span(self.db, version, self._first(said.session), said.session) if version else None
            yield _Case(symbol, instrument, quote, said, finding, stored)

    def _is_settled(self, case: _Case, finding: _Finding) -> bool:
        """Whether this session has been looked into, and the quote has said nothing new since."""
        if finding.session != case.said.session or (finding.status == "ok" and not case.stored):
            return False
        if finding.status in ("unknown", "unsupported"):
            return finding.status == "unknown" and not case.quote if not self.any_kind else False
        close = case.said.close
        stored_close = float(case.stored.close[-1]) if case.stored and finding.status == "ok" else None
        return not close or same_price(close, finding.quoted_close) or same_price(close, stored_close)

    def _recalled(self, case: _Case, finding: _Finding) -> Snapshot:
        if finding.status == "unknown":
            return self._unknown(case)
        verdict = Verdict(finding.status, finding.reason, case.stored)
        return _snapshot(case, verdict, replace(finding.provenance, cache_hit=True))

    def _from_quote(self, case: _Case) -> Snapshot | None:
        if not (self.from_quotes and case.stored and case.finding and case.finding.status == "ok"):
            return None
        bars = extended(case.stored, case.said)
        return self._saved(case, Verdict("ok", "", bars), self.source) if bars else None

    def _charted(self, cases: list[_Case], fallbacks: Mapping[str, Snapshot]) -> Iterator[Snapshot]:
        charts = in_parallel(lambda case: self.fetch_chart(case.symbol, self._first(case.said.day_before)), cases)
        while group := list(islice(charts, _SAVED_AT_ONCE)):
            with transaction(self.db):
                snapshots = [self._settle(case, chart, fallbacks.get(case.symbol)) for case, chart in group]
            yield from map(self._or_file, snapshots)

    def _settle(self, case: _Case, chart: Chart | SourceError, fallback: Snapshot | None) -> Snapshot:
        if isinstance(chart, SourceError):
            if not chart.permanent:
                return fallback or _failed(case, chart)
            snapshot = fallback or (self._without_bars(case) if case.quote else self._unknown(case))
        else:
            if not case.quote:
                case = replace(case, instrument=case.instrument or chart.instrument)
                case = replace(case, said=quoted(case.instrument or chart.instrument, None, self.now))
            snapshot = self._inspected(case, chart, fallback)
        finding = self._finding(snapshot, case.said, charted=True)
        self._remember({case.symbol: finding})
        return snapshot

    def _inspected(self, case: _Case, chart: Chart, fallback: Snapshot | None) -> Snapshot:
        instrument = case.instrument or chart.instrument
        if self._is_unsupported(instrument):
            return _unsupported(instrument)
        served = chart.bars.between(self._first(case.said.session), case.said.session) if chart.bars else None
        if not served:
            return fallback or self._without_bars(case)
        verdict = inspect(served, instrument, case.said)
        is_behind = case.stored and (not verdict.bars or verdict.bars.day(-1) < case.stored.day(-1))
        if is_behind and verdict.status == "stale":
            return fallback or _last_good(case, "")
        return self._saved(case, verdict, self.source)

    def _without_bars(self, case: _Case) -> Snapshot:
        if case.stored:
            return _last_good(case, "")
        if case.quote and case.quote.time.date() < case.said.day_before:
            return _snapshot(case, Verdict("stale", last_priced(case.quote.time.date(), case.said.session), None), None)
        return _snapshot(case, Verdict("unchecked", f"{self.source.title()} has no daily prices for it", None), None)

    def _unknown(self, case: _Case) -> Snapshot:
        cause = "no longer lists it" if case.instrument else "has no such symbol"
        return Snapshot(case.symbol, "unknown", f"{self.source.title()} {cause}", case.instrument)

    def _or_file(self, snapshot: Snapshot) -> Snapshot:
        """The reader's own file in its place, if that has a later price."""
        path = self.files.get(snapshot.symbol)
        if not path or snapshot.status in ("ok", "unsupported"):
            return snapshot
        try:
            file = read_prices(path)
        except InputError as error:
            return replace(snapshot, reason=f"{snapshot.reason}; {error}")
        instrument = snapshot.instrument or _presumed(snapshot.symbol)
        instrument = replace(instrument, currency=file.currency or instrument.currency)
        said = quoted(instrument, None, self.now)
        served = file.bars.between(self._first(said.session), said.session)
        verdict = inspect(served, instrument, said) if served else None
        if not verdict or not verdict.bars or verdict.bars.day(-1) <= (snapshot.session or date.min):
            return snapshot
        reason = "; ".join(filter(None, (verdict.reason, f"prices are from {path.name} ({snapshot.reason})")))
        case = _Case(snapshot.symbol, instrument, None, said, None, None)
        return self._saved(case, replace(verdict, reason=reason), "csv")

    def _saved(self, case: _Case, verdict: Verdict, source: str) -> Snapshot:
        series = f"{source} {self.years}y{'+' * self.from_quotes} {case.symbol}"
        bars = save_bars(self.db, series, verdict.bars, self.now) if verdict.bars else None
        return _snapshot(case, replace(verdict, bars=bars), Provenance(source, self.now))

    def _finding(self, snapshot: Snapshot, said: Quoted, *, charted: bool) -> _Finding:
        version = snapshot.bars.version if snapshot.bars else None
        provenance = snapshot.provenance or Provenance(self.source, self.now)
        status, reason, instrument = snapshot.status, snapshot.reason, snapshot.instrument
        return _Finding(said.session, status, reason, instrument, version, provenance, said.close, charted)

    def _remember(self, findings: Mapping[str, _Finding]) -> None:
        answers.put(self.db, self._kind, findings, self.now)

    def _is_unsupported(self, instrument: Instrument) -> bool:
        return instrument.kind == "other" and not self.any_kind

    def _first(self, session: date) -> date:
        return date(
            session.year - self.years, session.month, min(session.day, 28) if session.month == 2 else session.day
        )

    @property
    def _kind(self) -> str:
        return f"{self.source} {self.years}y {'extended' if self.from_quotes else 'charted'}"


def _snapshot(case: _Case, verdict: Verdict, provenance: Provenance | None) -> Snapshot:
    bars, quote = verdict.bars, case.quote
    if quote and quote.extended and (verdict.status != "ok" or not case.said.closing_quote):
        quote = replace(quote, extended=None)
    return Snapshot(
        symbol=case.symbol,
        status=verdict.status,
        reason=verdict.reason,
        instrument=case.instrument,
        expected_session=case.said.session if case.instrument else None,
        bars=bars,
        missing_sessions=missing_sessions(bars, case.instrument.exchange) if bars and case.instrument else (),
        provenance=provenance if bars else None,
        quote=quote,
    )


def _failed(case: _Case, error: SourceError) -> Snapshot:
    is_current = case.stored and case.stored.day(-1) == case.said.session
    if case.stored and (is_current or not isinstance(error, RateLimitError)):
        return _last_good(case, str(error))
    return _snapshot(case, Verdict("unchecked", str(error), None), None)


def _last_good(case: _Case, cause: str) -> Snapshot:
    assert case.stored and case.finding
    day, session = case.stored.day(-1), case.said.session
    reason = "; ".join(filter(None, (cause, last_priced(day, session))))
    verdict = Verdict("ok", "", case.stored) if day == session else Verdict("stale", reason, case.stored)
    return _snapshot(case, verdict, replace(case.finding.provenance, cache_hit=True))


def _unsupported(instrument: Instrument) -> Snapshot:
    return Snapshot(instrument.symbol, "unsupported", "it is not a stock or an ETF", instrument)


def _presumed(symbol: str) -> Instrument:
    return Instrument(symbol, symbol, "stock", "", *likely_exchange(symbol))


def _has_its_turn(snapshot: Snapshot) -> bool:
    """True for a twentieth of all symbols each session, the same ones in every workspace."""
    assert snapshot.instrument and snapshot.session
    session = snapshot.session
    number = len(sessions_between(snapshot.instrument.exchange, date(session.year, 1, 1), session))
    return (zlib.crc32(snapshot.symbol.encode()) + number) % _ROTATION == 0
