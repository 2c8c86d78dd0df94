"""Fetching what a text is checked against: its subject, the listings and indexes that it names, and their accounts."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, timedelta

import numpy as np

from tickerbrief.analysis.catalogue import Inputs
from tickerbrief.analysis.facts import inputs_of
from tickerbrief.domain.bars import Bars
from tickerbrief.domain.errors import InputError, SourceError
from tickerbrief.domain.financials import Financials
from tickerbrief.domain.market import Instrument, Snapshot
from tickerbrief.services.bundle import Services
from tickerbrief.services.tickers import fetch_priced_ticker
from tickerbrief.text.company_names import names_of
from tickerbrief.verify.claims.checking import Background
from tickerbrief.verify.claims.fiscal_periods import filed_by
from tickerbrief.verify.claims.mentions import mentions_in

MOST_NAMES = 12
_INDEX_FUNDS = {"Nasdaq-100": "QQQ", "Dow": "DIA"}
_LONGEST_CLOSURE = timedelta(5)
_SOONEST_REPORT = timedelta(10)  # after a period's end


@dataclass(frozen=True, slots=True)
class CheckInputs:
    """The arguments of `check_text`."""

    subject: Inputs
    others: tuple[Inputs, ...]
    background: Background


def fetch_check_inputs(services: Services, text: str, typed: str, as_of: date | None = None) -> CheckInputs:
    """Return the data as it stood at the last close on or before `as_of`, or else at the latest.

    Raises InputError if the symbol is no stock or ETF, or has no prices by that date.
    """
    if as_of and as_of > services.now.date():
        raise InputError(f"{as_of} is in the future.", "Give the date of the session that the text describes.")
    subject, market = fetch_priced_ticker(services, typed).snapshot, services.market
    mentions = mentions_in(text, subject)
    searched = _search(services, mentions.names[:MOST_NAMES])
    symbols = (symbol for name, listings in searched.items() for symbol in _going_by(name, listings))
    named = list(dict.fromkeys([subject.symbol, *symbols]))
    funds = {index: _INDEX_FUNDS.get(index, services.market_fund) for index in mentions.indexes}
    found = market.snapshots([*named, *funds.values(), services.market_fund])
    found |= market.profiled(market.confirmed(found[symbol] for symbol in named).values())
    is_past = bool(as_of and subject.session and as_of < subject.session)
    if as_of and is_past:
        years = (services.now.date() - as_of).days // 365 + 3  # two before the date, as for today
        found = {symbol: _as_of(one, as_of) for symbol, one in market.histories(found, years).items()}
        if not found[subject.symbol].bars:
            raise InputError(f"There are no prices for {subject.symbol} on or before {as_of}.", "Give a later date.")
    session = found[subject.symbol].session
    inputs = {symbol: inputs_of(_in_step(one, session), found[services.market_fund]) for symbol, one in found.items()}
    accounts = {one: _accounts(services, one, as_of if is_past else None) for one in named if mentions.accounts}
    unlisted = frozenset(name.lower() for name, listings in searched.items() if not listings)
    background = Background({index: inputs[fund] for index, fund in funds.items()}, accounts, unlisted)
    return CheckInputs(inputs[subject.symbol], tuple(inputs[symbol] for symbol in named[1:]), background)


def _search(services: Services, names: Iterable[str]) -> dict[str, list[Instrument]]:
    """Return the stocks and ETFs that a search finds for each name. Names after a failed search are left out."""
    found = {}
    with suppress(SourceError):
        for name in names:
            found[name] = [one for one in services.market.search(name) if one.kind != "other"]
    return found


def _going_by(name: str, listings: Iterable[Instrument]) -> list[str]:
    return [one.symbol for one in listings if one.symbol == name or names_of(one).pattern.fullmatch(name)][:1]


def _in_step(snapshot: Snapshot, session: date | None) -> Snapshot:
    """Two listings' changes can be compared only if they end on one day."""
    if snapshot.status != "ok" or snapshot.session == session:
        return snapshot
    return replace(snapshot, status="stale", reason=f"its last session is {snapshot.session}, not {session}")


def _as_of(snapshot: Snapshot, day: date) -> Snapshot:
    """Return the bars to that day. The quote and the profile have no history, so they are left out."""
    bars = snapshot.bars and snapshot.bars.between(None, day)
    then = replace(snapshot, bars=bars, quote=None, profile=None)
    if not (bars and snapshot.bars) or day - bars.day(-1) > _LONGEST_CLOSURE:
        return replace(then, status="stale", reason=f"no price near {day}")
    if any(bars.day(-1) < missing <= day for missing in snapshot.missing_sessions):
        return replace(then, status="stale", reason=f"the last session by {day} is missing")
    later = snapshot.bars.split[len(bars) :]
    ratio = float(np.prod(later[later > 0])) * (snapshot.unfinished_split[1] if snapshot.unfinished_split else 1)
    is_good = snapshot.status == "stale" and day <= snapshot.bars.day(-1)  # it stopped only later
    return replace(then, bars=_before_splits(bars, ratio), status="ok" if is_good else snapshot.status)


def _before_splits(bars: Bars, ratio: float) -> Bars:
    """Return the prices as they were quoted at the time."""
    prices = {name: getattr(bars, name) * ratio for name in ("open", "high", "low", "close", "adj_close", "dividend")}
    return replace(bars, volume=bars.volume / ratio, **prices)


def _accounts(services: Services, symbol: str, as_of: date | None) -> Financials | str:
    """Return what the company had reported, or why that is not known."""
    if not services.edgar:
        return "the SEC is not asked until [edgar] user_agent is set in config.ini"
    try:
        filed = services.edgar.financials(symbol)
    except SourceError as error:
        return f"the SEC's figures could not be fetched: {error}"
    if not (filed and as_of):
        return filed or f"the SEC has no figures for {symbol}"
    return filed_by(filed, as_of - _SOONEST_REPORT)
