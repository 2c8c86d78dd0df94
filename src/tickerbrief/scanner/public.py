"""The public edition of a scan: composed again from the public part of its record, so nothing else can shape it."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from datetime import datetime
from typing import TypeVar

from tickerbrief.analysis.moves import sector_fund
from tickerbrief.domain.digest import MAX_CARDS, Audit, Digest, Signal
from tickerbrief.domain.market import Provenance, Snapshot
from tickerbrief.render.privacy import for_the_public, public_copy, public_signals
from tickerbrief.render.public_fields import PUBLIC_KINDS
from tickerbrief.scanner.compose import finish
from tickerbrief.scanner.explain import explained_selection
from tickerbrief.scanner.holdings import BookState
from tickerbrief.scanner.personal import without_personal
from tickerbrief.scanner.record import ScanRecord
from tickerbrief.scanner.select import unseen

T = TypeVar("T")


def public_edition(record: ScanRecord, digest: Digest) -> tuple[ScanRecord, Digest, Audit]:
    """Return the public part of a scan's record, and the digest and audit that are made from it."""
    record = _public_record(*without_personal(record, digest))
    selection = explained_selection(record)
    # A summary further down would show that the ticker had a card in the private order.
    record = replace(record, summaries=_only(record.summaries, selection.attention[:MAX_CARDS]))
    public, audit = finish(record, selection)
    return record, for_the_public(public), public_copy(audit)


def _public_record(record: ScanRecord, digest: Digest) -> ScanRecord:
    watchlist, listed = record.watchlist, record.watchlist.symbols
    priced = dict.fromkeys((*listed, watchlist.benchmark, *filter(None, map(sector_fund, record.listed))))
    favoured = any(each.symbol in record.book.quantities or watchlist.tripwires_for(each) for each in watchlist.tickers)
    # Every company reports, so results that are known from headlines would show whose news is read first.
    flagged = {
        each.symbol for each in digest.needing_a_look if {one.kind for one in unseen(each.signals)} - {"results"}
    }

    def impartial(answers: Mapping[str, T], among: list[str]) -> dict[str, T]:
        """Holdings and tripwires are asked about first, so where not all were, only those that need a look stay."""
        rationed = favoured and any(symbol not in answers for symbol in among)
        return _only(answers, [symbol for symbol in listed if not rationed or symbol in flagged])

    with_bars = [each.symbol for each in record.listed if each.instrument and each.bars]
    news = impartial(record.news, with_bars)
    public = public_copy(
        replace(
            record,
            snapshots={symbol: _as_of(each, record.now) for symbol, each in _only(record.snapshots, priced).items()},
            carried={report.symbol: _carried(record, report.symbol, report.signals) for report in digest.tickers},
            news=news,
            filings=record.filings and _only(record.filings, listed if len(news) == len(record.news) else news),
            stances=impartial(record.stances, [each.symbol for each in record.listed if each.status == "ok"]),
        )
    )
    return replace(public, book=BookState())


def _carried(record: ScanRecord, symbol: str, signals: tuple[Signal, ...]) -> tuple[Signal, ...]:
    """Return the signals that the public record cannot raise again: earlier scans', and those for the reader's own."""
    earlier = (signal for signal in record.carried.get(symbol, ()) if signal.kind in PUBLIC_KINDS)
    return (*earlier, *(signal for signal in public_signals(signals) if signal.kind not in PUBLIC_KINDS))


def _as_of(snapshot: Snapshot, now: datetime) -> Snapshot:
    """Return it dated by the scan, since holdings are fetched before the rest."""

    def dated(origin: Provenance) -> Provenance:
        return Provenance(origin.source, now)

    quote, profile = snapshot.quote, snapshot.profile
    return replace(
        snapshot,
        provenance=snapshot.provenance and dated(snapshot.provenance),
        quote=quote and replace(quote, provenance=dated(quote.provenance)),
        profile=profile and replace(profile, provenance=dated(profile.provenance)),
    )


def _only(answers: Mapping[str, T], symbols: Collection[str]) -> dict[str, T]:
    """Return the answers for these symbols, in the symbols' order."""
    return {symbol: answers[symbol] for symbol in symbols if symbol in answers}
