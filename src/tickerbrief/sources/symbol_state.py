"""What is known of one symbol before any chart is asked for, and the snapshots that can be made without one."""

from dataclasses import dataclass, replace
from datetime import date

from tickerbrief.domain.bars import Bars
from tickerbrief.domain.errors import SourceError
from tickerbrief.domain.market import Instrument, Provenance, Quote, Snapshot, Status
from tickerbrief.sources.closes import sound_year_range
from tickerbrief.sources.interfaces import RateLimitError
from tickerbrief.sources.price_checks import CheckedBars, last_priced, missing_sessions
from tickerbrief.sources.scales import is_unit_slip
from tickerbrief.sources.session_quote import SessionQuote, same_price


@dataclass(frozen=True, slots=True)
class LastCheck:
    """The result of checking a series for one session. It is stored, to spare a second scan from asking again."""

    session: date
    status: Status
    reason: str
    instrument: Instrument | None
    version: int | None
    provenance: Provenance | None
    quoted_close: float | None
    charted: bool
    unfinished_split: tuple[date, float] | None = None


@dataclass(frozen=True, slots=True)
class SymbolState:
    symbol: str
    instrument: Instrument | None
    quoted: SessionQuote
    quote: Quote | None = None
    last_check: LastCheck | None = None  # the latest, which may be of an earlier session
    stored: Bars | None = None

    def recalled(self) -> Snapshot | None:
        """Return the last check's snapshot, if it is of this session and the quote has not changed since."""
        last_check, close = self.last_check, self.quoted.close
        if not last_check or last_check.session != self.quoted.session or (last_check.version and not self.stored):
            return None
        if last_check.status == "unknown":
            return None if self.quote else Snapshot(self.symbol, "unknown", last_check.reason, self.instrument)
        stored_close = float(self.stored.close[-1]) if self.stored and last_check.status == "ok" else None
        if close and not same_price(close, last_check.quoted_close) and not same_price(close, stored_close):
            return None
        checked = CheckedBars(last_check.status, last_check.reason, self.stored, last_check.unfinished_split)
        return self.snapshot(checked, self._stored_provenance())

    def failed(self, error: SourceError) -> Snapshot:
        if not self.stored or (isinstance(error, RateLimitError) and self.stored.day(-1) < self.quoted.session):
            return self.snapshot(CheckedBars("unchecked", str(error), None))
        return self.last_good(self.stored, str(error))

    def without_chart(self, source: str) -> Snapshot:
        """Return the snapshot for a symbol that the source knows, and has no bars for."""
        if self.stored:
            return self.last_good(self.stored)
        if self.quote and self.quote.time.date() < self.quoted.day_before:
            return self.snapshot(CheckedBars("stale", last_priced(self.quote.time.date(), self.quoted.session), None))
        return self.snapshot(CheckedBars("unchecked", f"{source.title()} has no daily prices for it", None))

    def last_good(self, stored: Bars, cause: str = "") -> Snapshot:
        day, session = stored.day(-1), self.quoted.session
        reason = "; ".join(filter(None, (cause, last_priced(day, session))))
        checked = CheckedBars("ok", "", stored) if day == session else CheckedBars("stale", reason, stored)
        return self.snapshot(checked, self._stored_provenance())

    def unknown(self, source: str) -> Snapshot:
        cause = "no longer lists it" if self.instrument else "has no such symbol"
        return Snapshot(self.symbol, "unknown", f"{source.title()} {cause}", self.instrument)

    def unsupported(self) -> Snapshot:
        return Snapshot(self.symbol, "unsupported", "it is not a stock or an ETF", self.instrument)

    def snapshot(self, checked: CheckedBars, provenance: Provenance | None = None) -> Snapshot:
        bars = checked.bars
        return Snapshot(
            symbol=self.symbol,
            status=checked.status,
            reason=checked.reason,
            instrument=self.instrument,
            expected_session=self.quoted.session if self.instrument else None,
            bars=bars,
            missing_sessions=missing_sessions(bars, self.instrument.exchange) if bars and self.instrument else (),
            provenance=provenance if bars else None,
            quote=self._sound_quote(checked),
            unfinished_split=checked.unfinished_split,
        )

    def check_of(self, snapshot: Snapshot, *, charted: bool) -> LastCheck:
        return LastCheck(
            session=self.quoted.session,
            status=snapshot.status,
            reason=snapshot.reason,
            instrument=snapshot.instrument,
            version=snapshot.bars.version if snapshot.bars else None,
            provenance=snapshot.provenance,
            quoted_close=self.quoted.close,
            charted=charted,
            unfinished_split=snapshot.unfinished_split,
        )

    def _sound_quote(self, checked: CheckedBars) -> Quote | None:
        quote = self.quote
        if not quote or (checked.bars and is_unit_slip(quote.price, float(checked.bars.close[-1]))):
            return None
        if checked.status != "ok" or not self.quoted.closing_quote:
            return replace(quote, extended=None, year_range=None)  # there is no close for them to go with
        bars = checked.bars
        return replace(quote, year_range=sound_year_range(quote, bars) if bars and bars.closes_only else None)

    def _stored_provenance(self) -> Provenance | None:
        provenance = self.last_check.provenance if self.last_check else None
        return replace(provenance, cache_hit=True) if provenance else None
