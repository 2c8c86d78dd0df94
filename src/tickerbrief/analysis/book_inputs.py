"""What the book's history is computed from, and which prices stand for a symbol that was renamed. Pure."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal
from statistics import median

import numpy as np

from tickerbrief.analysis.ledger import Rate, after_splits, in_major_unit
from tickerbrief.domain.bars import Days, Floats
from tickerbrief.domain.figures import major_currency
from tickerbrief.domain.ledger import LedgerEntry, SplitHistory
from tickerbrief.domain.market import Snapshot

_NEAR_THE_CLOSE = math.log(1.25)  # trades are, as a rule, this near their day's close


@dataclass(frozen=True, slots=True)
class BookInputs:
    entries: Sequence[LedgerEntry]  # in force, in the order recorded
    listings: Mapping[str, SplitHistory]
    snapshots: Mapping[str, Snapshot]
    rate: Rate
    base: str
    became: Mapping[str, str] = field(default_factory=dict)  # today's symbol, by an earlier one of the same listing


def with_changes_of_symbol(inputs: BookInputs) -> BookInputs:
    """Return the inputs with the new symbol's prices and splits under each old one, as a source keeps them.

    The ledger does not tell a change of symbol from a merger at one for one. The prices that were paid do.
    """
    renames = [entry for entry in inputs.entries if entry.kind == "rename" and entry.quantity == 1]
    for rename in sorted(renames, key=lambda entry: entry.day)[::-1]:
        old, new = rename.previous, rename.symbol
        trades = [entry for entry in inputs.entries if entry.symbol == old and entry.kind in ("buy", "sell")]
        if new not in inputs.listings or new not in inputs.snapshots or any(one.day > rename.day for one in trades):
            continue
        to_new, to_old = _distance(inputs, trades, new), _distance(inputs, trades, old)
        if to_old is None if to_new is None else to_new <= min(_NEAR_THE_CLOSE, math.inf if to_old is None else to_old):
            inputs = replace(
                inputs,
                listings={**inputs.listings, old: inputs.listings[new]},
                snapshots={**inputs.snapshots, old: inputs.snapshots[new]},
                became={**inputs.became, old: inputs.became.get(new, new)},
            )
    return inputs


def closes_on(snapshot: Snapshot | None, days: Days, *, total_return: bool = False) -> Floats:
    """Return the close that stood on each day, in the major unit: NaN before the first, and after a stale last."""
    if snapshot is None or (bars := snapshot.bars) is None:
        return np.full(len(days), np.nan)
    latest = np.searchsorted(bars.days, days, side="right") - 1
    known = (latest >= 0) & ((days <= bars.days[-1]) | (snapshot.status == "ok"))
    closes = (bars.adj_close if total_return else bars.close)[latest]
    return np.where(known, closes * float(in_major_unit(Decimal(1), snapshot.currency)), np.nan)


def _distance(inputs: BookInputs, trades: Sequence[LedgerEntry], symbol: str) -> float | None:
    """Return how far the trades' prices were from a symbol's closes, as a logarithm, or None if none has a close."""
    if not (snapshot := inputs.snapshots.get(symbol)):
        return None
    closes = closes_on(snapshot, np.array([trade.day for trade in trades], dtype="datetime64[D]"))
    distances = []
    for trade, close in zip(trades, closes.tolist(), strict=True):
        paid = in_major_unit(trade.price or Decimal(0), trade.currency)
        paid *= inputs.rate(major_currency(trade.currency), trade.day)
        shares_now = after_splits(Decimal(1), inputs.listings.get(symbol), trade.day, date.max)
        ratio = float(paid / inputs.rate(major_currency(snapshot.currency), trade.day) / shares_now) / close
        if ratio > 0:  # and so not NaN
            distances.append(abs(math.log(ratio)))
    return median(distances) if distances else None
