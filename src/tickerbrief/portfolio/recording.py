"""Adding to the ledger. The network is asked first; then one transaction checks the whole history and appends."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Literal

from tickerbrief.analysis.ledger import (
    ZERO,
    Holding,
    Oversale,
    account_holdings,
    by_account,
    cash_from,
    holdings_from,
    in_force,
    plain,
)
from tickerbrief.domain.errors import InputError
from tickerbrief.domain.figures import day, major_currency, price
from tickerbrief.domain.ledger import MAIN_ACCOUNT, Exact, LedgerEntry, SplitHistory
from tickerbrief.domain.market import Gap
from tickerbrief.portfolio import parsing
from tickerbrief.portfolio.odd_prices import odd_price_gaps
from tickerbrief.services.book_listings import first_days, quoted_unit, rate_for, refresh_listings, with_currencies
from tickerbrief.services.bundle import Services
from tickerbrief.sources.market import Market
from tickerbrief.store.database import transaction
from tickerbrief.store.ledger import append_entries, load_entries, load_listings
from tickerbrief.workspace.home import Workspace
from tickerbrief.workspace.symbols import read_symbol

_EDITABLE = {
    "buy": ("quantity", "price", "fee"),
    "sell": ("quantity", "price", "fee"),
    "position": ("quantity", "amount"),
    "transfer_in": ("quantity", "amount"),
    "transfer_out": ("quantity",),
    "rename": ("quantity",),
}


@dataclass(frozen=True, slots=True)
class Recorded:
    entries: tuple[LedgerEntry, ...]
    held: Mapping[str, Exact]  # today's shares of the entries' symbols, after splits
    gaps: tuple[Gap, ...] = ()


class OversoldError(InputError):
    def __init__(self, oversale: Oversale, splits_known: bool) -> None:
        sale = self.sale = oversale.sale
        what = "sale" if sale.kind == "sell" else "transfer"
        where = "" if sale.account == MAIN_ACCOUNT else f" in the account {sale.account}"
        cause = (
            f"The {what} of {plain(sale.quantity or ZERO)} {sale.symbol} on {day(sale.day, year=True)} would be more"
            f" than the {plain(oversale.held)} held then{where}, so nothing was written."
        )
        unchecked = "" if splits_known else " Its splits could not be checked."
        super().__init__(cause + unchecked, "Record any earlier purchase first; `book log` lists the entries.")


def trade(
    services: Services,
    side: Literal["buy", "sell"],
    symbol: str,
    quantity: str,
    price: str,
    *,
    on: str | None = None,
    fee: str | None = None,
    currency: str | None = None,
    account: str | None = None,
) -> Recorded:
    """Records a past buy or sell; it places no order. Quantity and price are that day's, whatever splits followed."""
    entry = LedgerEntry(0, parsing.read_day(on, services.now.date()), side, read_symbol(symbol))
    return _record(services, entry, {"quantity": quantity, "price": price, "fee": fee}, currency, account)


def move_cash(
    services: Services,
    kind: Literal["deposit", "withdraw"],
    amount: str,
    *,
    on: str | None = None,
    currency: str | None = None,
    account: str | None = None,
) -> Recorded:
    """Records cash paid into the book or taken out of it."""
    base = services.workspace.settings.book.base_currency
    entry = LedgerEntry(0, parsing.read_day(on, services.now.date()), kind, currency=base)
    return _record(services, entry, {"amount": amount}, currency, account)


def dividend(
    services: Services,
    symbol: str,
    amount: str,
    *,
    on: str | None = None,
    currency: str | None = None,
    account: str | None = None,
) -> Recorded:
    """Records a dividend received. `amount` is the whole payment, not one share's."""
    entry = LedgerEntry(0, parsing.read_day(on, services.now.date()), "dividend", read_symbol(symbol))
    if entry.symbol not in first_days(load_entries(services.workspace.db)):
        raise InputError(f"The book has never held {entry.symbol}.", "Record its purchase first.")
    return _record(services, entry, {"amount": amount}, currency, account)


def transfer(
    services: Services,
    direction: Literal["in", "out"],
    symbol: str,
    quantity: str,
    *,
    on: str | None = None,
    cost: str | None = None,
    account: str | None = None,
) -> Recorded:
    """Records shares moved into or out of an account. No cash moves. `cost` is the whole cost of shares moved in."""
    if cost is not None and direction == "out":
        raise InputError("Shares leave at their average cost.", "Leave --cost out.")
    when = parsing.read_day(on, services.now.date())
    entry = LedgerEntry(0, when, "transfer_in" if direction == "in" else "transfer_out", read_symbol(symbol))
    return _record(services, entry, {"quantity": quantity, "amount": cost}, None, account)


def rename(services: Services, old: str, new: str, *, ratio: str = "1", on: str | None = None) -> Recorded:
    """Records a change of symbol or a merger: in every account, each old share becomes `ratio` new ones."""
    db, when = services.workspace.db, parsing.read_day(on, services.now.date())
    old, new, ledger = read_symbol(old), read_symbol(new), load_entries(db)
    if old == new:
        raise InputError(f"{old} is both the old symbol and the new one.", "Splits are applied for you.")
    if not holdings_from(ledger, load_listings(db), when).get(old, Holding()).quantity:
        raise InputError(f"The book held no {old} on {day(when, year=True)}.", "Check the symbol and --date.")
    entry = LedgerEntry(0, when, "rename", new, parsing.read_ratio(ratio), account="", previous=old)
    recorded = _record(services, entry, {}, None, None)
    return replace(recorded, held={**recorded.held, old: ZERO})


def correct(
    services: Services,
    entry_id: int,
    *,
    quantity: str | None = None,
    price: str | None = None,
    fee: str | None = None,
    amount: str | None = None,
    on: str | None = None,
    currency: str | None = None,
    account: str | None = None,
) -> Recorded:
    """Appends a copy of an entry with some figures changed, which stands in its place."""
    old = _changeable(load_entries(services.workspace.db), entry_id)
    figures = {"quantity": quantity, "price": price, "fee": fee, "amount": amount}
    changed, editable = {name for name in figures if figures[name] is not None}, editable_figures(old)
    if account and old.kind == "rename":
        raise InputError(f"Entry {entry_id} is a rename, which is in every account.", "Leave --account out.")
    if old.settled is not None and (changed or currency):
        old = replace(old, settled=None, settled_in="")  # it was the cost of the figures that are being replaced
    if changed - set(editable) or not (changed or on or currency or account):
        options = ", ".join(f"--{name}" for name in (*editable, "date", "currency", "account"))
        raise InputError(f"Entry {entry_id} is a {old.kind}.", f"Say what to change with any of: {options}.")
    when = old.day if on is None else parsing.read_day(on, services.now.date())
    return _record(
        services, replace(old, day=when, corrects=entry_id), figures, currency, account or old.account or None
    )


def editable_figures(entry: LedgerEntry) -> tuple[str, ...]:
    return _EDITABLE.get(entry.kind, ("amount",))


def void(services: Services, entry_ids: Sequence[int]) -> Recorded:
    """Appends entries that cancel others, all or none."""

    def draft(existing: Sequence[LedgerEntry]) -> list[LedgerEntry]:
        old = [_changeable(existing, entry_id) for entry_id in dict.fromkeys(entry_ids)]
        return [
            LedgerEntry(
                number, entry.day, "void", entry.symbol, corrects=entry.id, account=entry.account or MAIN_ACCOUNT
            )
            for number, entry in enumerate(old, len(existing) + 1)
        ]

    listings = load_listings(services.workspace.db)
    added = append(services.workspace, listings, draft)
    return Recorded(added, _held(services.workspace, listings, added))


def append(
    workspace: Workspace,
    listings: Mapping[str, SplitHistory],
    draft: Callable[[Sequence[LedgerEntry]], list[LedgerEntry]],
    *,
    dry_run: bool = False,
) -> tuple[LedgerEntry, ...]:
    """Append and return the entries that `draft` makes from the ledger, which it is given under the write lock.

    Raises OversoldError, having written nothing, if they would make a sale larger than the holding.
    """

    def oversales(entries: Sequence[LedgerEntry]) -> dict[int, Oversale]:
        holdings = holdings_from(entries, listings, date.max).values()
        return {oversale.sale.id: oversale for holding in holdings for oversale in holding.oversales}

    with transaction(workspace.db):
        existing = load_entries(workspace.db)
        new = draft(existing)
        # A split learned later can leave an old sale too large. That must not lock the reader out of correcting it.
        before = oversales(existing)
        for number, oversale in oversales([*existing, *new]).items():
            if number not in before:
                raise OversoldError(oversale, oversale.sale.symbol in listings)
        if not dry_run:
            append_entries(workspace.db, new, workspace.clock())
    return tuple(new)


def _record(
    services: Services, entry: LedgerEntry, figures: Mapping[str, str | None], currency: str | None, account: str | None
) -> Recorded:
    entry, workspace, market = parsing.with_figures(entry, figures, currency), services.workspace, services.market
    ledger, listings = load_entries(workspace.db), load_listings(workspace.db)
    if entry.kind != "rename":
        named = _usual_account(entry, ledger, listings) if account is None else parsing.read_account(account)
        entry = replace(entry, account=named)
    if entry.symbol:
        first = first_days(ledger).get(entry.symbol)
        since = first_days([*ledger, replace(entry, id=len(ledger) + 1)])[entry.symbol]
        listings = refresh_listings(workspace, market, {entry.symbol: since})
        snapshot = market.snapshots([entry.symbol])[entry.symbol]
        if snapshot.status in ("unknown", "unsupported") and not (first or currency or entry.kind == "sell"):
            hint = "Check the symbol."
            if entry.kind == "buy":
                hint += " To keep it in the book without a price, add --currency."
            raise InputError(f"{entry.symbol}: {snapshot.reason or snapshot.status}.", hint)
        unit = entry.currency or quoted_unit(entry.symbol, listings)
        entry = replace(entry, currency=major_currency(unit) if entry.price is None else unit)
    parsing.check_signs(figures, entry.currency)
    if entry.kind == "withdraw":
        _check_cash(workspace, market, with_currencies(ledger, listings), entry)

    def draft(existing: Sequence[LedgerEntry]) -> list[LedgerEntry]:
        if entry.corrects:
            _changeable(existing, entry.corrects)
        return [replace(entry, id=len(existing) + 1)]

    added = append(workspace, listings, draft)
    doubts = odd_price_gaps(added, market, workspace.clock().date())
    return Recorded(added, _held(workspace, listings, added), doubts)


def _usual_account(entry: LedgerEntry, ledger: Sequence[LedgerEntry], listings: Mapping[str, SplitHistory]) -> str:
    """Return the account of an entry that names none: the only one that it can be in, or else the main one."""
    accounts = list(by_account(ledger))
    if entry.kind in ("sell", "transfer_out", "dividend"):
        held = account_holdings(ledger, listings, entry.day)
        ever = [account for account, symbol in held if symbol == entry.symbol]
        accounts = [account for account in ever if held[account, entry.symbol].quantity] or ever or accounts
    if len(accounts) == 1:
        return accounts[0]
    if accounts and MAIN_ACCOUNT not in accounts:
        raise InputError(f"This could be in any of these accounts: {', '.join(accounts)}.", "Name one with --account.")
    return MAIN_ACCOUNT


def _held(workspace: Workspace, listings: Mapping[str, SplitHistory], added: Sequence[LedgerEntry]) -> dict[str, Exact]:
    holdings = holdings_from(load_entries(workspace.db), listings, date.max)
    return {entry.symbol: holdings.get(entry.symbol, Holding()).quantity for entry in added if entry.symbol}


def _changeable(entries: Sequence[LedgerEntry], entry_id: int) -> LedgerEntry:
    for entry in entries:
        if entry.corrects == entry_id:
            hint = "Record it anew." if entry.kind == "void" else f"Use entry {entry.id}."
            raise InputError(f"Entry {entry_id} was replaced or cancelled by entry {entry.id}.", hint)
    if standing := [entry for entry in in_force(entries) if entry.id == entry_id]:
        return standing[0]
    raise InputError(f"There is no entry {entry_id} that can be changed.", "`book log` lists the entries.")


def _check_cash(workspace: Workspace, market: Market, ledger: Sequence[LedgerEntry], entry: LedgerEntry) -> None:
    before = [
        each
        for each in by_account(ledger).get(entry.account, ())
        if each.day <= entry.day and each.id != entry.corrects
    ]
    cash = cash_from(before, workspace.settings.book.base_currency, rate_for(workspace, market, before))
    held = cash.balances.get(entry.currency, ZERO)
    if held < (entry.amount or ZERO):
        where = "book" if set(by_account(ledger)) <= {entry.account} else f"account {entry.account}"
        cause = f"The {where} had {price(float(held), entry.currency)} in cash on {day(entry.day, year=True)}."
        raise InputError(f"{cause} Nothing was written.", "Record the deposit or the sale that came first.")
