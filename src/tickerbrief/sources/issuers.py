"""Noticing that a symbol has passed to another company. One that is only renamed keeps its past prices."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date, timedelta

import numpy as np

from tickerbrief.domain.bars import Bars
from tickerbrief.domain.market import Issuer, Snapshot

_KEPT_CLOSES = 15
_RENEWED_AFTER = timedelta(days=14)
_LONGEST_CLOSURE = timedelta(days=14)
_ENOUGH_FOR_A_SHAPE = 5  # closes
_SAME_CLOSE = 0.05
_LONG_SILENCE = np.timedelta64(60, "D")
_ANOTHER_PRICE = 2  # a factor


def issuer_of(name: str, bars: Bars) -> Issuer:
    days, closes = bars.days[-_KEPT_CLOSES:].tolist(), bars.close[-_KEPT_CLOSES:].tolist()
    return Issuer(name, dict(zip(days, closes, strict=True)))


def updated(known: Issuer | None, snapshot: Snapshot, asked_from: date) -> Issuer | None:
    """Return what is known of the symbol after this snapshot, whose bars were asked for from `asked_from`."""
    bars = snapshot.bars
    if not bars:
        return known
    if not known:
        return issuer_of(snapshot.name, bars) if snapshot.status == "ok" else None
    renamed = snapshot.name != known.name and snapshot.symbol not in (snapshot.name, known.name)
    if _is_another_company(known.closes, bars, asked_from, renamed=renamed):
        return replace(known, successor=snapshot.name)
    if known.successor:
        # It stands until the reader accepts it, unless the old prices come back and so show it to have been a fault.
        is_back = snapshot.status == "ok" and bars.day(0) <= max(known.closes) < bars.day(-1)
        mended = is_back and not _is_another_company(known.closes, bars, asked_from, renamed=True)
        return issuer_of(snapshot.name, bars) if mended else known
    age = bars.day(-1) - max(known.closes)
    if snapshot.status == "ok" and age >= (timedelta() if renamed else _RENEWED_AFTER):
        return issuer_of(known.name if snapshot.name == snapshot.symbol else snapshot.name, bars)
    return known


def unless_reused(snapshot: Snapshot, issuer: Issuer | None) -> Snapshot:
    """Return the snapshot, or one with none of its figures if they are another company's."""
    if not (issuer and issuer.successor):
        return snapshot
    if issuer.successor == issuer.name:
        cause = "its past prices are gone and its new ones are far from them, so it may be another company's shares"
    else:
        cause = f"the symbol now belongs to another company, {issuer.successor}, and not to {issuer.name}"
    reason = f"{cause}; to follow the new one, run: tickerbrief accept {snapshot.symbol}"
    instrument = snapshot.instrument and replace(snapshot.instrument, name=issuer.name, short_name="")
    return Snapshot(snapshot.symbol, "suspect", reason, instrument, snapshot.expected_session)


def _is_another_company(known: Mapping[date, float], bars: Bars, asked_from: date, *, renamed: bool) -> bool:
    last = max(known)
    if bars.day(0) > last:
        starts_anew = asked_from <= last or bars.day(0) > asked_from + _LONGEST_CLOSURE
        # Under the same name too: shares issued after a bankruptcy are not the old ones.
        return starts_anew and (renamed or not 1 / _ANOTHER_PRICE < bars.close[0] / known[last] < _ANOTHER_PRICE)
    return renamed and (_contradicts(known, bars) or _breaks_off(bars, last))


def _breaks_off(bars: Bars, last_known: date) -> bool:
    """Return whether a leap or a long silence follows that day, as when two companies' prices are joined."""
    if not (since := bars.between(last_known, None)):
        return False
    leaps = abs(np.log((since.close + since.dividend)[1:] / since.close[:-1])) > np.log(_ANOTHER_PRICE)
    return bool(leaps.any() or (np.diff(since.days) > _LONG_SILENCE).any())


def _contradicts(known: Mapping[date, float], bars: Bars) -> bool:
    _, ours, theirs = np.intersect1d(np.array(list(known), dtype="datetime64[D]"), bars.days, return_indices=True)
    then, now = np.array(list(known.values()))[ours], bars.close[theirs]
    if len(then) >= _ENOUGH_FOR_A_SHAPE:
        # Daily changes outlast a split or a change of unit, and the median outlasts a revised close.
        changes = np.diff(np.log(then))
        return bool(np.median(abs(np.diff(np.log(now)) - changes)) > np.mean(abs(changes)) / 4 + 1e-4)
    if not len(then):
        return bars.day(-1) > max(known)  # else it is an earlier session that is being scanned
    splits = bars.split[theirs[-1] + 1 :]
    return not any(abs(now[-1] * scale / then[-1] - 1) <= _SAME_CLOSE for scale in (1, splits[splits > 0].prod()))
