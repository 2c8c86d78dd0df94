"""The book day by day: its value, the money put in, and what each holding gained. Pure."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from datetime import date, timedelta
from decimal import Decimal
from functools import cache
from itertools import groupby

import numpy as np

from tickerbrief.analysis.book_inputs import BookInputs, closes_on
from tickerbrief.analysis.ledger import (
    ZERO,
    Holding,
    account_holdings,
    after_splits,
    by_account,
    cash_from,
    cash_moved,
    holdings_from,
)
from tickerbrief.domain.bars import Days, Flags, Floats
from tickerbrief.domain.figures import major_currency
from tickerbrief.domain.ledger import LedgerEntry

CASH = "Cash"  # no symbol has lower-case letters
_SETTLES_WITHIN = 7  # days from a listing's last close to the entry for its takeover

_Rates = Callable[[str], Floats]  # a currency's worth on each day


@dataclass(frozen=True, slots=True, eq=False)
class Part:
    """One holding, or the cash, on each day and in the base currency. It is worth 0 on a day with no price."""

    value: Floats
    paid_in: Floats  # what went into it, less what came out
    held_gain: Floats  # of what was held overnight, with dividends
    trade_gain: Floats  # from the day's trades to the close, less fees
    spent: Floats  # on the day's purchases
    held: Flags
    unpriced: Flags  # held, with no price or no rate

    def __add__(self, other: "Part") -> "Part":
        return Part(*(getattr(self, each.name) + getattr(other, each.name) for each in fields(self)))


@dataclass(frozen=True, slots=True, eq=False)
class BookHistory:
    """Every calendar day. The first is the eve of the span, on which the book is empty."""

    days: Days
    shares: dict[tuple[str, str], Floats]  # by account and symbol, in today's shares, as a source's closes are
    parts: dict[str, Part]  # by today's symbol, and CASH
    total: Part  # its `paid_in` is the money and shares that came from outside the book, less those that left

    def index(self, day: date) -> int:
        return (day - self.day(0)).days

    def day(self, index: int) -> date:
        day: date = self.days[index].item()
        return day


@dataclass(frozen=True, slots=True, eq=False)
class _Dealings:
    """One symbol's trades and dividends on each day."""

    bought: Floats  # in today's shares; negative if sold
    spent: Floats
    received: Floats
    dividends: Floats


def book_history(inputs: BookInputs, first: date, last: date) -> BookHistory:
    """Return the book from `first` to `last`. What it held before `first` flows in on that day."""
    days = np.arange(np.datetime64(first - timedelta(1)), np.datetime64(last + timedelta(1)))
    entries = [entry for entry in inputs.entries if entry.day <= last]
    inputs = replace(inputs, entries=entries, rate=cache(inputs.rate))

    @cache
    def rates(currency: str) -> Floats:
        return np.array([float(inputs.rate(major_currency(currency), day)) for day in days.tolist()])

    by_holder = _shares(inputs, days)
    shares: dict[str, Floats] = defaultdict(lambda: np.zeros(len(days)))
    for (_, symbol), held in by_holder.items():
        shares[symbol] += held
    prices = {symbol: _prices(inputs, symbol, held, days, rates) for symbol, held in shares.items()}
    dealt = _dealings(inputs, prices, days, rates)
    parts = {CASH: _cash(inputs, days, rates)}
    for symbol, held in shares.items():
        name, part = inputs.became.get(symbol, symbol), _part(held, prices[symbol], dealt[symbol])
        parts[name] = parts[name] + part if name in parts else part
    return BookHistory(days, by_holder, parts, sum(parts.values(), _nothing(days)))


def _shares(inputs: BookInputs, days: Days) -> dict[tuple[str, str], Floats]:
    """Return what each account held at the end of each day."""
    # Symbols that no rename joins are counted apart, so that a long ledger is not read once for each of its days.
    family = {entry.symbol: entry.symbol for entry in inputs.entries}
    for rename in (entry for entry in inputs.entries if entry.kind == "rename"):
        old, new = family.get(rename.previous), family[rename.symbol]
        family = {symbol: new if name == old else name for symbol, name in family.items()}
    families: dict[str, list[LedgerEntry]] = defaultdict(list)
    for entry in inputs.entries:
        if entry.symbol and entry.kind != "dividend":
            families[family[entry.symbol]].append(entry)
    shares: dict[tuple[str, str], Floats] = defaultdict(lambda: np.zeros(len(days)))
    for own in families.values():
        for at, until in _each_change(own, days):
            for key, holding in account_holdings(until, inputs.listings, date.max).items():
                shares[key][at:] = float(holding.quantity)
    return dict(shares)


def _prices(inputs: BookInputs, symbol: str, shares: Floats, days: Days, rates: _Rates) -> Floats:
    """Return a share's worth on each day. A listing's last close stands until its takeover is paid, if that is soon."""
    snapshot = inputs.snapshots.get(symbol)
    closes = closes_on(snapshot, days)
    if len(known := np.flatnonzero(np.isfinite(closes))):
        after = slice(known[-1] + 1, known[-1] + 1 + _SETTLES_WITHIN)
        if not shares[after].all():
            closes[after] = closes[known[-1]]
    return closes * rates(snapshot.currency) if snapshot and len(known) else closes


def _dealings(inputs: BookInputs, prices: dict[str, Floats], days: Days, rates: _Rates) -> dict[str, _Dealings]:
    """Return the dealings that can be priced. A merger is a sale for what the new shares were worth that day."""
    dealt = {symbol: _Dealings(*np.zeros((4, len(days)))) for symbol in prices}

    def trade(symbol: str, at: int, shares: float, cash: float) -> None:
        if np.isfinite(cash * prices[symbol][at]):
            dealt[symbol].bought[at] += shares
            (dealt[symbol].spent if cash < 0 else dealt[symbol].received)[at] += abs(cash)

    for entry in inputs.entries:
        at, symbol = (entry.day - days[0].item()).days, entry.symbol
        if at < 1 or symbol not in prices:
            continue
        currency, amount = cash_moved(entry)
        if entry.kind == "dividend":
            dealt[symbol].dividends[at] += np.nan_to_num(float(amount) * rates(currency)[at])
        elif entry.kind in ("buy", "sell"):
            shares = float(after_splits(entry.quantity or ZERO, inputs.listings.get(symbol), entry.day, date.max))
            trade(symbol, at, shares if entry.kind == "buy" else -shares, float(amount) * rates(currency)[at])
        elif entry.kind == "rename" and entry.previous in prices and entry.previous not in inputs.became:
            given_up, received = _exchanged(inputs, entry)
            trade(entry.previous, at, -given_up, received * prices[symbol][at])
    return dealt


def _exchanged(inputs: BookInputs, rename: LedgerEntry) -> tuple[float, float]:
    """Return the shares that a merger took away and those that it gave, each in today's shares."""
    earlier = [entry for entry in inputs.entries if entry.day < rename.day]
    earlier += [entry for entry in inputs.entries[: inputs.entries.index(rename)] if entry.day == rename.day]
    before, after = (holdings_from(each, inputs.listings, date.max) for each in (earlier, [*earlier, rename]))
    old, new = (before.get(symbol, Holding()).quantity for symbol in (rename.previous, rename.symbol))
    return float(old), float(after.get(rename.symbol, Holding()).quantity - new)


def _part(shares: Floats, prices: Floats, dealt: _Dealings) -> Part:
    """Any change in value that is no gain was paid in: a trade, a transfer, a broker's count, a first or last price."""
    value, overnight = np.nan_to_num(shares * prices), day_before(shares)
    moved = np.nan_to_num(overnight * (prices - day_before(prices)))
    trade_gain = np.nan_to_num(dealt.bought * prices) - dealt.spent + dealt.received
    # A dividend that arrives after the last sale was earned before it, by the money that was then at work.
    earned_on = np.maximum.accumulate(np.where(overnight > 0, np.arange(len(shares)), 0))
    counted = np.where(day_before(value)[earned_on] > 0, dealt.dividends, 0)
    paid_in = np.diff(value, prepend=0) - moved - trade_gain - counted
    held = (shares > 0) | (overnight > 0) | (dealt.spent != 0)
    held_gain = moved + np.bincount(earned_on, counted, len(shares))
    return Part(value, paid_in, held_gain, trade_gain, dealt.spent, held, held & np.isnan(prices))


def _nothing(days: Days) -> Part:
    none = np.zeros(len(days))
    return _part(none, none, _Dealings(none, none, none, none))


def _cash(inputs: BookInputs, days: Days, rates: _Rates) -> Part:
    """Return the cash as a holding of currencies, which gains from exchange rates and interest, less fees."""
    cash, none = _nothing(days), np.zeros(len(days))
    for own in by_account(inputs.entries).values():
        balances: dict[str, Floats] = defaultdict(lambda: np.zeros(len(days)))
        for at, now in _balances(inputs, own, days):
            for currency in dict.fromkeys((*balances, *now)):
                balances[currency][at:] = float(now.get(currency, ZERO))
        for currency, held in balances.items():
            cash += _part(held, rates(currency), _Dealings(none, none, none, none))
    earned = none.copy()
    for entry in inputs.entries:
        if entry.kind in ("fee", "interest") and (at := (entry.day - days[0].item()).days) >= 1:
            currency, amount = cash_moved(entry)
            earned[at] += np.nan_to_num(float(amount) * rates(currency)[at])
    return replace(cash, trade_gain=cash.trade_gain + earned, paid_in=cash.paid_in - earned)


def _balances(
    inputs: BookInputs, entries: Sequence[LedgerEntry], days: Days
) -> list[tuple[int, Mapping[str, Decimal]]]:
    """Return one account's cash after each day that has entries."""

    def cash(of: Sequence[LedgerEntry]) -> Mapping[str, Decimal]:
        return cash_from(of, inputs.base, inputs.rate).balances

    found: list[tuple[int, Mapping[str, Decimal]]] = []
    now: Mapping[str, Decimal] = {}
    dated = sorted((entry for entry in entries if entry.kind != "rename"), key=lambda entry: entry.day)
    for _, group in groupby(dated, lambda entry: entry.day):
        new = list(group)
        carried = [
            LedgerEntry(-number, date.min, "balance", amount=now[currency], currency=currency, account=new[0].account)
            for number, currency in enumerate(now, 1)
        ]
        now = cash([*carried, *new])
        found.append((_place(new[0], days), now))
    # Where a deposit paid for trades dated before it, no day follows from the day before, and each is counted anew.
    return found if now == cash(entries) else [(at, cash(until)) for at, until in _each_change(entries, days)]


def _place(entry: LedgerEntry, days: Days) -> int:
    """Return the index of an entry's day. Earlier ones are the second day's."""
    eve: date = days[0].item()
    return max(1, (entry.day - eve).days)


def _each_change(entries: Sequence[LedgerEntry], days: Days) -> Iterator[tuple[int, list[LedgerEntry]]]:
    """Yield the place of each day that has entries, with all up to its end."""
    placed = [(_place(entry, days), entry) for entry in entries]
    for at in sorted({place for place, _ in placed}):
        yield at, [entry for place, entry in placed if place <= at]


def day_before(values: Floats) -> Floats:
    """Return each day's value of the day before, and 0 for the first."""
    return np.concatenate([[0.0], values[:-1]])
