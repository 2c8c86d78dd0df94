"""Keeping each symbol's stored history up to date with as few charts as will do."""

import zlib
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from itertools import islice
from pathlib import Path

from tickerbrief.domain.bars import Bars
from tickerbrief.domain.errors import InputError, SourceError
from tickerbrief.domain.market import Instrument, Issuer, Provenance, Snapshot
from tickerbrief.sources.calendars import sessions_between
from tickerbrief.sources.closes import checked_closes, closes_may_do
from tickerbrief.sources.csv_folder import read_prices
from tickerbrief.sources.exchanges import likely_exchange
from tickerbrief.sources.interfaces import ChartReply, QuoteReply
from tickerbrief.sources.issuers import issuer_of, unless_reused, updated
from tickerbrief.sources.pacing import in_parallel
from tickerbrief.sources.price_checks import CheckedBars, check_bars, on_one_scale
from tickerbrief.sources.session_quote import append_quote, session_quote
from tickerbrief.sources.symbol_state import LastCheck, SymbolState
from tickerbrief.store import answers
from tickerbrief.store.bars import find_span, save_bars
from tickerbrief.store.database import Database, transaction
from tickerbrief.store.issuers import load_issuers, save_issuers

Quotes = Mapping[str, QuoteReply | None]

CSV_SOURCE = "csv"
_ROTATION = 20  # sessions between two charts of a ticker that gives no other cause for one
_SAVED_AT_ONCE = 20  # and so the most charts that a killed scan loses
_CHARTED_WHOLE = 60  # new tickers; so few fit in the opening burst of requests


@dataclass(frozen=True)
class HistoryUpdater:
    """One source's bars over one look-back, in years. If the source fails, a CSV file or the stored bars are used."""

    db: Database
    source: str
    fetch_chart: Callable[[str, date], ChartReply]
    files: Mapping[str, Path]
    now: datetime
    years: int
    from_quotes: bool = False  # whether a quote may stand in for a chart
    any_kind: bool = False  # whether an index or a currency pair has a history too
    fetch_closes: Callable[[list[str], date], Iterator[Mapping[str, Bars]]] | None = None  # a request at a time
    # In place of `fetch_chart`, for a source that gives many at once. They come in the order asked.
    fetch_charts: Callable[[list[str], date], Iterator[ChartReply | SourceError]] | None = None

    def update(
        self, symbols: list[str], listings: Quotes, closes_will_do: Container[str] = (), *, however_few: bool = False
    ) -> Iterator[Snapshot]:
        """Yield a snapshot for each symbol, as it becomes ready. Those in `closes_will_do` may have had no chart."""
        issuers = self._issuers(symbols)
        return self._of_known_issuers(self._snapshots(symbols, listings, closes_will_do, however_few), issuers)

    def confirm(self, snapshots: Mapping[str, Snapshot], listings: Quotes) -> Iterator[Snapshot]:
        """Yield those that had no chart this session, now with one. A failure leaves a snapshot as it was."""
        states, issuers = self._states(list(snapshots), listings), self._issuers(list(snapshots))
        charted = self._charted([one for one in states if one.last_check and not one.last_check.charted], snapshots)
        return self._of_known_issuers(charted, issuers)

    def instruments(self, symbols: Sequence[str]) -> dict[str, Instrument]:
        """Return what the source last said that each symbol is, where it has."""
        checks = answers.get(self.db, self._kind, symbols, LastCheck)
        return {symbol: check.instrument for symbol, check in checks.items() if check.instrument}

    def _issuers(self, symbols: list[str]) -> dict[str, Issuer]:
        """Return who each symbol stood for. One with no such record is known by its cached history, if it has one."""
        issuers, cached = load_issuers(self.db, self.source, symbols), {}
        for symbol, check in answers.get(self.db, self._kind, set(symbols) - issuers.keys(), LastCheck).items():
            if check.instrument and check.version and (bars := find_span(self.db, check.version, None, None)):
                cached[symbol] = issuer_of(check.instrument.name, bars)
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

    def _snapshots(
        self, symbols: list[str], listings: Quotes, closes_will_do: Container[str], however_few: bool
    ) -> Iterator[Snapshot]:
        ready, needed, in_rotation = [], [], []
        checks, fallbacks = {}, {}
        with transaction(self.db):
            for state in self._states(symbols, listings):
                lacks_chart = state.stored and state.stored.closes_only and state.symbol not in closes_will_do
                if state.symbol in listings and listings[state.symbol] is None:
                    ready.append(state.unknown(self.source))
                elif self._is_unsupported(state):
                    ready.append(state.unsupported())
                elif snapshot := state.recalled():
                    if lacks_chart:
                        in_rotation.append(state)
                        fallbacks[state.symbol] = snapshot
                    else:
                        ready.append(snapshot)
                elif snapshot := self._from_quote(state):
                    checks[state.symbol] = state.check_of(snapshot, charted=False)
                    if lacks_chart or _is_due_a_chart(state):
                        in_rotation.append(replace(state, stored=snapshot.bars))
                        fallbacks[state.symbol] = snapshot
                    else:
                        ready.append(snapshot)
                else:
                    needed.append(state)
            answers.put(self.db, self._kind, checks, self.now)
        yield from map(self._or_file, ready)
        new = [state for state in needed if state.symbol in closes_will_do and not state.last_check]
        waiting = {state.symbol: state for state in needed}
        for snapshot in self._from_closes(new, listings) if however_few or len(new) > _CHARTED_WHOLE else ():
            del waiting[snapshot.symbol]
            yield snapshot
        # Those in rotation go last: they have a price already, should the source stop answering.
        yield from self._charted([*waiting.values(), *in_rotation], fallbacks)

    def _states(self, symbols: list[str], listings: Quotes) -> Iterator[SymbolState]:
        checks = answers.get(self.db, self._kind, symbols, LastCheck)
        for symbol in symbols:
            listing, check = listings.get(symbol), checks.get(symbol)
            instrument = listing.instrument if listing else check.instrument if check else None
            quote = listing.quote if listing else None
            quoted = session_quote(instrument or _guessed_instrument(symbol), quote, self.now)
            version = check.version if check else None
            stored = find_span(self.db, version, self._first(quoted.session), quoted.session) if version else None
            yield SymbolState(symbol, instrument, quoted, quote, check, stored)

    def _from_quote(self, state: SymbolState) -> Snapshot | None:
        if not (self.from_quotes and state.stored and state.last_check and state.last_check.status == "ok"):
            return None
        if state.last_check.unfinished_split:  # only a chart puts it in the bars
            return None
        bars = append_quote(state.stored, state.quoted)
        return self._saved(state, CheckedBars("ok", "", bars), self.source) if bars else None

    def _from_closes(self, new: list[SymbolState], listings: Quotes) -> Iterator[Snapshot]:
        """Yield a snapshot for each whose closes hold no surprise."""
        states = {one.symbol: one for one in new if closes_may_do(listings.get(one.symbol), one.quoted)}
        if not (self.fetch_closes and states):
            return
        for served in self.fetch_closes(list(states), min(self._first(one.quoted.session) for one in new)):
            snapshots, checks = [], {}
            with transaction(self.db):
                for symbol, closes in served.items():
                    state, listing = states[symbol], listings[symbol]
                    wanted = closes.between(self._first(state.quoted.session), state.quoted.session)
                    if listing and wanted and (bars := checked_closes(wanted, listing, state.quoted)):
                        snapshots.append(self._saved(state, CheckedBars("ok", "", bars), self.source))
                        checks[symbol] = state.check_of(snapshots[-1], charted=False)
                answers.put(self.db, self._kind, checks, self.now)
            yield from snapshots

    def _charted(self, states: list[SymbolState], fallbacks: Mapping[str, Snapshot]) -> Iterator[Snapshot]:
        charts: Iterator[tuple[SymbolState, ChartReply | SourceError]]
        if self.fetch_charts and states:
            first = min(self._first(one.quoted.day_before) for one in states)
            charts = zip(states, self.fetch_charts([one.symbol for one in states], first), strict=True)
        else:
            charts = in_parallel(lambda one: self.fetch_chart(one.symbol, self._first(one.quoted.day_before)), states)
        while group := list(islice(charts, _SAVED_AT_ONCE)):
            with transaction(self.db):
                snapshots = [self._settle(one, chart, fallbacks.get(one.symbol)) for one, chart in group]
            yield from map(self._or_file, snapshots)

    def _settle(self, state: SymbolState, chart: ChartReply | SourceError, fallback: Snapshot | None) -> Snapshot:
        if isinstance(chart, ChartReply):
            if not state.instrument:
                state = replace(
                    state, instrument=chart.instrument, quoted=session_quote(chart.instrument, None, self.now)
                )
            if self._is_unsupported(state):
                return state.unsupported()
            snapshot = self._from_chart(state, chart.bars) or fallback or state.without_chart(self.source)
        elif chart.permanent:
            snapshot = fallback or (state.without_chart if state.quote else state.unknown)(self.source)
        else:
            return fallback or state.failed(chart)
        if snapshot.status != "unchecked":
            answers.put(self.db, self._kind, {state.symbol: state.check_of(snapshot, charted=True)}, self.now)
        return snapshot

    def _from_chart(self, state: SymbolState, served: Bars | None) -> Snapshot | None:
        """Return the chart's snapshot, or None when it has nothing, or ends before what is stored."""
        checked = self._checked(state, served)
        if not checked:
            return None
        if checked.status == "stale" and not checked.halted and _last_day(checked.bars) < _last_day(state.stored):
            return None
        return self._saved(state, checked, self.source)

    def _or_file(self, snapshot: Snapshot) -> Snapshot:
        """Return the snapshot, or one from the reader's own file if that has a later price."""
        path = self.files.get(snapshot.symbol)
        if not path or snapshot.status in ("ok", "unsupported"):
            return snapshot
        try:
            file = read_prices(path)
        except InputError as error:
            return replace(snapshot, reason=f"{snapshot.reason}; {error}".removesuffix("."))
        instrument = snapshot.instrument or _guessed_instrument(snapshot.symbol)
        instrument = replace(instrument, currency=file.currency or instrument.currency)
        state = SymbolState(snapshot.symbol, instrument, session_quote(instrument, None, self.now))
        checked = self._checked(state, file.bars)
        if not checked or _last_day(checked.bars) <= _last_day(snapshot.bars):
            return snapshot
        if snapshot.bars and checked.bars and not on_one_scale(checked.bars, snapshot.bars):
            return replace(snapshot, reason=f"{snapshot.reason}; {path.name} does not agree with the stored prices")
        reason = "; ".join(filter(None, (checked.reason, f"prices are from {path.name} ({snapshot.reason})")))
        return self._saved(state, replace(checked, reason=reason), CSV_SOURCE)

    def _checked(self, state: SymbolState, served: Bars | None) -> CheckedBars | None:
        session = state.quoted.session
        completed = served.between(self._first(session), session) if served else None
        if not (served and completed and state.instrument):
            return None
        splitting = (
            (served.day(-1), float(served.split[-1])) if served.day(-1) > session and served.split[-1] > 0 else None
        )
        return replace(check_bars(completed, state.instrument, state.quoted), unfinished_split=splitting)

    def _saved(self, state: SymbolState, checked: CheckedBars, source: str) -> Snapshot:
        series = f"{source} {self._span} {state.symbol}"
        bars = save_bars(self.db, series, checked.bars, self.now) if checked.bars else None
        return state.snapshot(replace(checked, bars=bars), Provenance(source, self.now))

    def _is_unsupported(self, state: SymbolState) -> bool:
        return state.instrument is not None and state.instrument.kind == "other" and not self.any_kind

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


def _guessed_instrument(symbol: str) -> Instrument:
    return Instrument(symbol, symbol, "stock", "", *likely_exchange(symbol))


def _is_due_a_chart(state: SymbolState) -> bool:
    """Return True for a twentieth of all symbols each session, the same ones in every workspace."""
    session, exchange = state.quoted.session, state.instrument.exchange if state.instrument else ""
    number = len(sessions_between(exchange, date(session.year, 1, 1), session))
    return (zlib.crc32(state.symbol.encode()) + number) % _ROTATION == 0
