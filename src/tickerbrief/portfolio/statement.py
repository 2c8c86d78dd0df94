"""The book today: every position at its last close, in the base currency. Pure."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal

from tickerbrief.analysis.ledger import (
    UNKNOWN,
    ZERO,
    Holding,
    Rate,
    account_holdings,
    after_splits,
    cash_flow,
    cash_from,
    entries_behind,
    holdings_from,
    in_major_unit,
    lacks_cost,
    plain,
    terms_of,
)
from tickerbrief.domain.figures import day, major_currency
from tickerbrief.domain.ledger import Exact, LedgerEntry, SplitHistory
from tickerbrief.domain.market import Gap, Snapshot
from tickerbrief.services.book_listings import exact, first_days, missing_rate, unchecked_splits

_KEPT_PLACES = 8  # what a division leaves beyond these is noise
_PLAIN_TERMS = 20  # real splits are on terms like 3 for 2, 1 for 50 or 21 for 20


@dataclass(frozen=True, slots=True)
class BookPosition:
    """Amounts are in the base currency; `price` and `average_cost` are per share, as quoted. None is a gap."""

    symbol: str
    quantity: Exact
    cost: Exact | None
    value: Exact | None
    weight: float | None  # a fraction of the priced positions' value
    name: str
    currency: str
    average_cost: Exact | None
    price: Exact | None
    as_of: date | None
    unrealised: Exact | None
    realised: Exact | None
    dividends: Exact | None
    unrealised_percent: float | None = None  # of the cost
    day_change: Exact | None = None  # in the session of `as_of`
    day_change_percent: float | None = None
    accounts: Mapping[str, Exact] = field(default_factory=dict)  # the shares in each


@dataclass(frozen=True, slots=True)
class Statement:
    positions: tuple[BookPosition, ...]  # largest first
    cash: Exact
    value: Exact  # the priced positions and the cash
    currency: str
    unrealised: Exact | None
    realised: Exact | None  # like `dividends`, over closed positions too
    dividends: Exact | None
    brought_in: Exact | None  # spent with no cash in the book to pay for it
    gaps: tuple[Gap, ...]
    page: str | None = None
    cost: Exact | None = None
    unrealised_percent: float | None = None
    day_change: Exact | None = None  # of the positions that have one
    day_change_percent: float | None = None

    @property
    def values(self) -> dict[str, float]:
        return {position.symbol: float(position.value) for position in self.positions if position.value}


def statement_of(
    entries: Sequence[LedgerEntry],
    listings: Mapping[str, SplitHistory],
    snapshots: Mapping[str, Snapshot],
    rate: Rate,
    base: str,
    today: date,
) -> Statement:
    """Return the book's statement. Costs are at the rate of each trade's day, so gains include currency moves."""
    holdings, since = holdings_from(entries, listings, date.max, rate), first_days(entries)
    positions, days, gaps = [], [], []
    accounts: dict[str, dict[str, Decimal]] = {}
    for (account, symbol), holding in account_holdings(entries, listings, date.max).items():
        if holding.quantity:
            accounts.setdefault(symbol, {})[account] = holding.quantity
    for symbol, holding in holdings.items():
        own = entries_behind(symbol, entries)
        found = _ledger_gaps(symbol, holding, own, rate, base)
        if holding.quantity:
            snapshot = snapshots[symbol]
            gain, before = _last_session(holding.quantity, own, listings.get(symbol), snapshot, rate)
            days.append((gain, before))
            positions.append(
                replace(
                    _position(holding, own, listings, snapshot, rate),
                    day_change=_known(gain),
                    day_change_percent=_percent(_known(gain), _known(before)),
                    accounts=accounts[symbol],
                )
            )
            found += [*unchecked_splits(symbol, since[symbol], listings), *_price_gaps(positions[-1], snapshot, base)]
            found += _odd_splits(symbol, own, listings)
        # "No rate for that day" adds nothing to "no rate".
        gaps += [gap for gap in found if not any(gap.reason.startswith(f"{other.reason} ") for other in found)]
    invested = sum((position.value or ZERO for position in positions), ZERO)
    weighted = [replace(each, weight=float(each.value / invested) if each.value else None) for each in positions]

    cash = cash_from(entries, base, rate)
    balances = {currency: amount * rate(currency, today) for currency, amount in cash.balances.items()}
    gaps += [missing_rate("Cash", currency, base) for currency, amount in balances.items() if amount.is_nan()]
    if cash.unconverted and cash.balances.get(base):
        gaps.append(Gap("Cash", "book", "may be too high: what was paid in a currency with no rate is not taken off"))
    in_hand = _total(amount for amount in balances.values() if not amount.is_nan()) or ZERO
    cost = _total(UNKNOWN if each.cost is None else each.cost for each in positions)
    unrealised = _total(UNKNOWN if each.unrealised is None else each.unrealised for each in positions)
    known = [pair for pair in days if not pair[0].is_nan()]
    change = _total(gain for gain, _ in known) if known else None
    return Statement(
        tuple(sorted(weighted, key=lambda each: (-(each.value or 0), each.symbol))),
        in_hand,
        invested + in_hand,
        base,
        unrealised,
        _total(each.realised for each in holdings.values()),
        _total(each.dividends for each in holdings.values()),
        None if cash.unconverted else _known(cash.brought_in),
        tuple(gaps),
        cost=cost,
        unrealised_percent=_percent(unrealised, cost),
        day_change=change,
        day_change_percent=_percent(change, _total(before for _, before in known)),
    )


def _position(
    holding: Holding,
    entries: Sequence[LedgerEntry],
    listings: Mapping[str, SplitHistory],
    snapshot: Snapshot,
    rate: Rate,
) -> BookPosition:
    currency = snapshot.currency or entries[-1].currency
    major = major_currency(currency)
    price = exact(snapshot.bars.close[-1]) if snapshot.bars else UNKNOWN
    value = holding.quantity * in_major_unit(price, currency) * rate(major, snapshot.session or date.max)

    def as_quoted(paid_in: str, when: date) -> Decimal:
        share = Decimal(1) if paid_in == major else rate(paid_in, when) / rate(major, when)
        return share / in_major_unit(Decimal(1), currency)

    quoted_cost = holdings_from(entries, listings, date.max, as_quoted)[snapshot.symbol].cost
    return BookPosition(
        snapshot.symbol,
        holding.quantity,
        _known(holding.cost),
        _known(value),
        None,
        snapshot.name,
        currency,
        _known(quoted_cost / holding.quantity),
        _known(price),
        snapshot.session,
        _known(value - holding.cost),
        _known(holding.realised),
        _known(holding.dividends),
        _percent(_known(value - holding.cost), _known(holding.cost)),
    )


def _last_session(
    shares: Decimal, entries: Sequence[LedgerEntry], listing: SplitHistory | None, snapshot: Snapshot, rate: Rate
) -> tuple[Decimal, Decimal]:
    """Return what the shares gained in their last session, with any dividend, and what they were worth before it.

    Those bought in that session count from their cost, and those bought since do not count.
    """
    bars = snapshot.bars
    if snapshot.status != "ok" or not bars or len(bars) < 2 or any(d > bars.day(-2) for d in snapshot.missing_sessions):
        return UNKNOWN, UNKNOWN

    def worth(quoted: float, index: int) -> Decimal:
        return in_major_unit(exact(quoted), snapshot.currency) * rate(major_currency(snapshot.currency), days[index])

    days, before, after = (bars.day(-2), bars.day(-1)), ZERO, ZERO
    bought = (each for each in entries if each.kind == "buy" and each.symbol == snapshot.symbol and each.day >= days[1])
    for entry in sorted(bought, key=lambda each: each.day, reverse=True):
        whole = after_splits(entry.quantity or ZERO, listing, entry.day, date.max)
        kept = min(shares, whole)
        shares -= kept
        if kept and entry.day == days[1]:
            before -= cash_flow(entry) * rate(major_currency(entry.currency), entry.day) * kept / whole
            after += kept * worth(bars.close[-1], 1)
    before += shares * worth(bars.close[-2], 0)
    after += shares * (worth(bars.close[-1], 1) + worth(bars.dividend[-1], 1))
    return after - before, before


def _price_gaps(position: BookPosition, snapshot: Snapshot, base: str) -> list[Gap]:
    symbol, why = position.symbol, snapshot.reason or snapshot.status
    if position.as_of is None:
        return [Gap(symbol, "prices", f"no price, so it is not in the value: {why}")]
    if position.value is None:
        return [missing_rate(symbol, position.currency, base)]
    if snapshot.status != "ok":
        return [Gap(symbol, "prices", f"valued at its close of {day(position.as_of, year=True)}: {why}")]
    return []


def _odd_splits(symbol: str, entries: Sequence[LedgerEntry], listings: Mapping[str, SplitHistory]) -> list[Gap]:
    """Yahoo gives a spin-off as a split on terms such as 1,324 for 1,000. A broker's later count settles it."""
    entries = [entry for entry in entries if entry.symbol == symbol]
    counted = [entry.day for entry in entries if entry.kind == "position"]
    since = max(counted, default=min(entry.day for entry in entries))
    advice = "may have been a spin-off; importing your broker's positions sets the shares right"
    return [
        Gap(symbol, "book", f"the {ratio:g}-for-1 split of {day(when, year=True)} {advice}")
        for when, ratio in (listings[symbol].splits if symbol in listings else ())
        if when > since and min(terms_of(ratio).as_integer_ratio()) > _PLAIN_TERMS
    ]


def _ledger_gaps(symbol: str, holding: Holding, entries: Sequence[LedgerEntry], rate: Rate, base: str) -> list[Gap]:
    if holding.oversales:
        sale, held = holding.oversales[0].sale, holding.oversales[0].held
        return [Gap(symbol, "book", f"entry {sale.id} sells more than the {plain(held)} held, given the latest splits")]
    if not (holding.cost + holding.realised + holding.dividends).is_nan():
        return []
    for entry in entries:
        if entry.kind != "rename" and rate(major_currency(entry.currency), entry.day).is_nan():
            return [missing_rate(symbol, entry.currency, base, entry.day)]
    costless = [entry.id for entry in entries if lacks_cost(entry)]
    return [Gap(symbol, "book", f"its cost is not known; set it with: book correct {costless[-1]} --amount COST")]


def _percent(part: Decimal | None, whole: Decimal | None) -> float | None:
    return float(100 * part / whole) if part is not None and whole else None


def _total(amounts: Iterable[Decimal]) -> Decimal | None:
    return _known(sum(amounts, ZERO))


def _known(amount: Decimal) -> Decimal | None:
    return None if amount.is_nan() else Decimal(f"{amount:.{_KEPT_PLACES}f}")
