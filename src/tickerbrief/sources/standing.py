"""Where one symbol stands before any chart is asked for, and the snapshots that can be made without one."""

from dataclasses import dataclass, replace
from datetime import date

from tickerbrief.domain.bars import Bars
from tickerbrief.domain.errors import SourceError
from tickerbrief.domain.market import Instrument, Provenance, Quote, Snapshot, Status
from tickerbrief.sources.provider import RateLimitError
from tickerbrief.sources.quoted import Quoted, same_price
from tickerbrief.sources.sanity import Verdict, last_priced, missing_sessions
from tickerbrief.sources.scales import is_unit_slip


@dataclass(frozen=True, slots=True)
class Finding:
    """What was settled about a series for one session. It is stored, to spare a second scan from asking again."""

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
class Standing:
    symbol: str
    instrument: Instrument | None
    said: Quoted
    quote: Quote | None = None
    finding: Finding | None = None  # the latest, which may be of an earlier session
    stored: Bars | None = None

    def recalled(self) -> Snapshot | None:
        """The finding, if it is of this session and the quote has said nothing new since."""
        finding, close = self.finding, self.said.close
        if not finding or finding.session != self.said.session or (finding.version and not self.stored):
            return None
        if finding.status == "unknown":
            return None if self.quote else Snapshot(self.symbol, "unknown", finding.reason, self.instrument)
        stored_close = float(self.stored.close[-1]) if self.stored and finding.status == "ok" else None
        if close and not same_price(close, finding.quoted_close) and not same_price(close, stored_close):
            return None
        verdict = Verdict(finding.status, finding.reason, self.stored, finding.unfinished_split)
        return self.snapshot(verdict, self._stored_provenance())

    def failed(self, error: SourceError) -> Snapshot:
        if not self.stored or (isinstance(error, RateLimitError) and self.stored.day(-1) < self.said.session):
            return self.snapshot(Verdict("unchecked", str(error), None))
        return self.last_good(self.stored, str(error))

    def without_chart(self, source: str) -> Snapshot:
        """When the source knows the symbol, and has no bars for it."""
        if self.stored:
            return self.last_good(self.stored)
        if self.quote and self.quote.time.date() < self.said.day_before:
            return self.snapshot(Verdict("stale", last_priced(self.quote.time.date(), self.said.session), None))
        return self.snapshot(Verdict("unchecked", f"{source.title()} has no daily prices for it", None))

    def last_good(self, stored: Bars, cause: str = "") -> Snapshot:
        day, session = stored.day(-1), self.said.session
        reason = "; ".join(filter(None, (cause, last_priced(day, session))))
        verdict = Verdict("ok", "", stored) if day == session else Verdict("stale", reason, stored)
        return self.snapshot(verdict, self._stored_provenance())

    def unknown(self, source: str) -> Snapshot:
        cause = "no longer lists it" if self.instrument else "has no such symbol"
        return Snapshot(self.symbol, "unknown", f"{source.title()} {cause}", self.instrument)

    def unsupported(self) -> Snapshot:
        return Snapshot(self.symbol, "unsupported", "it is not a stock or an ETF", self.instrument)

    def snapshot(self, verdict: Verdict, provenance: Provenance | None = None) -> Snapshot:
        bars = verdict.bars
        return Snapshot(
            symbol=self.symbol,
            status=verdict.status,
            reason=verdict.reason,
            instrument=self.instrument,
            expected_session=self.said.session if self.instrument else None,
            bars=bars,
            missing_sessions=missing_sessions(bars, self.instrument.exchange) if bars and self.instrument else (),
            provenance=provenance if bars else None,
            quote=self._sound_quote(verdict),
            unfinished_split=verdict.unfinished_split,
        )

    def finding_of(self, snapshot: Snapshot, *, charted: bool) -> Finding:
        return Finding(
            session=self.said.session,
            status=snapshot.status,
            reason=snapshot.reason,
            instrument=snapshot.instrument,
            version=snapshot.bars.version if snapshot.bars else None,
            provenance=snapshot.provenance,
            quoted_close=self.said.close,
            charted=charted,
            unfinished_split=snapshot.unfinished_split,
        )

    def _sound_quote(self, verdict: Verdict) -> Quote | None:
        quote = self.quote
        if not quote or (verdict.bars and is_unit_slip(quote.price, float(verdict.bars.close[-1]))):
            return None
        if quote.extended and (verdict.status != "ok" or not self.said.closing_quote):
            return replace(quote, extended=None)  # there is no close for it to be a move from
        return quote

    def _stored_provenance(self) -> Provenance | None:
        provenance = self.finding.provenance if self.finding else None
        return replace(provenance, cache_hit=True) if provenance else None
