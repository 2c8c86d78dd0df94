"""What a file adds to the ledger, given what the ledger has. Pure.

Each function returns entries that are numbered to follow the ledger's. Among them may be corrections, which move
entries of the main account into the file's, where the file shows that they were that broker's all along.
"""

from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal

from tickerbrief.analysis.book_dividends import DATED_EARLY, PAID_WITHIN
from tickerbrief.analysis.ledger import ZERO, Holding, account_holdings, in_force
from tickerbrief.domain.errors import InputError
from tickerbrief.domain.figures import listed, major_currency
from tickerbrief.domain.ledger import LISTED, MAIN_ACCOUNT, LedgerEntry, SplitHistory

SOURCE = "import-"  # begins an imported entry's source
_BEFORE_ACCOUNTS = "file-"  # began it when there were no accounts, and currencies and markets were often misread


@dataclass(frozen=True, slots=True)
class Target:
    """Where a file's entries go."""

    account: str
    was_named: bool  # by the reader, who is then asked nothing about accounts
    listings: Mapping[str, SplitHistory]


@dataclass(frozen=True, slots=True)
class _History:
    """An entry as it was first recorded, and as it stands after any corrections."""

    first: LedgerEntry
    last: LedgerEntry

    @property
    def is_old_import(self) -> bool:
        return self.first.source.startswith(_BEFORE_ACCOUNTS)

    @property
    def stands(self) -> bool:
        return self.last.kind != "void"


def missing_trades(
    ledger: Sequence[LedgerEntry], trades: Sequence[LedgerEntry], target: Target, *, sells_from_main: bool = False
) -> tuple[list[LedgerEntry], dict[int, int]]:
    """Return the entries to append, and the line of each new one by its id. An entry matches one row at most.

    With `sells_from_main`, the file sells shares that its account lacks, so the main account's are taken to be those.
    """
    histories = _histories(ledger)
    claimable = _claimable(histories, target)
    own = [one for one in histories if target.account in (one.first.account, one.last.account)]
    renamed = {one.previous: one.symbol for one in in_force(ledger) if one.kind == "rename" and one.quantity == 1}
    # An old import that went along with another broker's entries is still not to be counted twice.
    gone = [one for one in histories if one.is_old_import and one.last.account not in (MAIN_ACCOUNT, target.account)]
    matches = _matched(trades, own + claimable + gone, renamed)
    others = [one for one in matches.values() if one.last.account != target.account != one.first.account]
    claimed = [one for one in others if one.last.account == MAIN_ACCOUNT]
    if not (any(one.first.symbol for one in others) or len(matches) == len(trades)):
        matches, claimed = _matched(trades, own, renamed), []  # two brokers may well take the same deposit on one day
    new = [trade for at, trade in enumerate(trades) if at not in matches]
    sources = {one.first.source for one in claimed} - {""}
    same = {one.first.id for one in claimed}
    codes = {_code(trade) for trade in trades if trade.kind in ("sell", "transfer_out")} if sells_from_main else set()
    sources |= {one.first.source for one in claimable if _code(one.first) in codes} - {""}
    sources |= _positions_after(new, claimable, target, is_first=not own, is_known=bool(claimed or codes))
    moved = [
        one for one in claimable if one.first.id in same or one.first.source in sources or _code(one.last) in codes
    ]
    changes = _moved(moved, claimable, target, with_cash=any(not trade.symbol for trade in trades))
    for at, one in matches.items():
        if one.is_old_import and one.last is one.first and _figures(trades[at]) != _figures(one.first):
            changes[one.last.id] = replace(trades[at], corrects=one.last.id)
    changes |= _replaced_dividends(in_force(ledger), new)
    added = _numbered(ledger, [*changes.values(), *new])
    return added, {entry.id: row.id for entry, row in zip(added[len(changes) :], new, strict=True)}


def reconciled(
    ledger: Sequence[LedgerEntry], stated: Sequence[LedgerEntry], target: Target, *, is_dated: bool, keep_others: bool
) -> list[LedgerEntry]:
    """Return the entries that make the account hold what a file states: nothing, if it has that file already."""
    histories, as_of = _histories(ledger), stated[0].day
    claimable = _claimable(histories, target)
    moved = _same_holdings(ledger, stated, claimable, target)
    changes = _moved(moved, claimable, target, with_cash=any(entry.kind == "balance" for entry in stated))
    own = [one for one in histories if one.stands and (one.last.account == target.account or one.last.id in changes)]
    if earlier := _earlier_import(own, stated, is_dated):
        for one in (one for one in earlier if is_dated and one.last.day != as_of):
            changes[one.last.id] = replace(one.last, day=as_of, account=target.account, corrects=one.last.id)
        return _numbered(ledger, changes.values())
    ledger_after = [*ledger, *_numbered(ledger, changes.values())]
    held = _held(ledger_after, target.listings, target.account, as_of)
    unlisted = [] if keep_others else sorted(held.keys() - {entry.symbol for entry in stated})
    imported = {one.last.symbol for one in own if one.first.source}
    if unlisted and len(unlisted) == len(held) and imported & held.keys() and not (target.was_named or moved):
        raise InputError(
            f"The file lists none of what the account {target.account} holds ({listed(unlisted, 5)}).",
            f"For another account, add --account NAME. To close those holdings, add --account {target.account}.",
        )
    currency_of = {entry.symbol: major_currency(entry.currency) for entry in in_force(ledger)}
    closed = [replace(stated[0], symbol=one, quantity=ZERO, price=None, amount=None) for one in unlisted]
    closed = [replace(entry, currency=currency_of[entry.symbol]) for entry in closed]
    positions = [entry for entry in stated if entry.kind == "position"]
    cash = [] if keep_others else [entry for entry in stated if entry.kind == "balance"]
    return _numbered(ledger, [*changes.values(), *positions, *closed, *cash])


def _histories(ledger: Sequence[LedgerEntry]) -> list[_History]:
    place_of: dict[int, int] = {}
    histories: dict[int, _History] = {}
    for entry in ledger:
        place = place_of[entry.id] = place_of.get(entry.corrects or 0, entry.id)
        histories[place] = _History(histories[place].first if place in histories else entry, entry)
    return list(histories.values())


def _claimable(histories: Sequence[_History], target: Target) -> list[_History]:
    """Return the main account's entries that could be the target's. An import since accounts began chose its own."""
    if target.account == MAIN_ACCOUNT:
        return []
    in_main = [one for one in histories if one.first.account == one.last.account == MAIN_ACCOUNT]
    return [one for one in in_main if not (target.was_named and one.first.source.startswith(SOURCE))]


def _matched(
    trades: Sequence[LedgerEntry], histories: Sequence[_History], renamed: Mapping[str, str]
) -> dict[int, _History]:
    """Return the entry that each row already is, by the row's place.

    An import must not restore a corrected mistake, nor repeat a trade that its broker now lists under a new symbol.
    """
    waiting: dict[object, deque[_History]] = defaultdict(deque)
    for one in histories:
        keys = {_identity(one.last)} | ({_identity(one.first)} if one.first.source else set())
        keys.add(_identity(replace(one.last, symbol=renamed.get(one.last.symbol, one.last.symbol))))
        for key in keys | ({_as_misread(one.first)} if one.is_old_import else set()):
            waiting[key].append(one)
    matches: dict[int, _History] = {}
    used: set[int] = set()
    for key_of in (_identity, _as_misread):
        for at, trade in enumerate(trades):
            same = waiting[key_of(trade)]
            while same and at not in matches:
                if (one := same.popleft()).first.id not in used:
                    matches[at] = one
                    used.add(one.first.id)
    return matches


def _replaced_dividends(standing: Sequence[LedgerEntry], new: Sequence[LedgerEntry]) -> dict[int, LedgerEntry]:
    """Return a `void` for each dividend added from the source's list that the broker has now paid, by its id."""
    listed = sorted((entry for entry in standing if entry.source.startswith(LISTED)), key=lambda entry: entry.day)
    voids = {}
    for paid in (entry for entry in new if entry.kind == "dividend"):
        due = [
            entry
            for entry in listed
            if (entry.symbol, entry.account) == (paid.symbol, paid.account)
            and -DATED_EARLY <= paid.day - entry.day <= PAID_WITHIN
        ]
        if due:
            voids[due[-1].id] = LedgerEntry(
                0, due[-1].day, "void", paid.symbol, corrects=due[-1].id, account=paid.account
            )
    return voids


def _positions_after(
    new: Sequence[LedgerEntry], claimable: Sequence[_History], target: Target, *, is_first: bool, is_known: bool
) -> set[str]:
    """Return the sources of the main account's positions that already include these trades. Ask, if it may be so."""
    sources, doubtful = set(), []
    for position in (one.last for one in claimable if one.last.kind == "position" and one.is_old_import):
        before = [one for one in new if _code(one) == _code(position) and one.day <= position.day and one.quantity]
        net = sum((one.quantity or ZERO) * (1 if one.kind in ("buy", "transfer_in") else -1) for one in before)
        if before and (is_known or net == position.quantity):
            sources.add(position.source)
        elif before and position.quantity:
            doubtful.append(position.symbol)
    if doubtful and is_first and not (sources or target.was_named):
        raise _which_account(doubtful, target)
    return sources


def _same_holdings(
    ledger: Sequence[LedgerEntry], stated: Sequence[LedgerEntry], claimable: Sequence[_History], target: Target
) -> list[_History]:
    """Return the main account's entries that are of the stated holdings. Ask, if they may be and nothing shows it."""
    as_of, by_code = stated[0].day, {_code(entry): entry for entry in stated if entry.symbol}
    shared = [one for one in claimable if one.stands and one.last.quantity != 0 and _code(one.last) in by_code]
    in_main, in_own = (_held(ledger, target.listings, name, as_of) for name in (MAIN_ACCOUNT, target.account))

    def agrees(one: LedgerEntry) -> bool:
        said, main, own = by_code[_code(one)], in_main.get(one.symbol), in_own.get(one.symbol, Holding())
        if one.kind == "position":
            return _is_same_holding(said, one.quantity or ZERO, one.amount)
        if said.amount is None and not one.source:
            return False  # a typed purchase of as many shares is too little to go by
        return bool(main and _is_same_holding(said, main.quantity + own.quantity, main.cost + own.cost))

    agreeing = [one for one in shared if agrees(one.last)]
    if not agreeing:
        older = [one.last.symbol for one in shared if not one.first.source.startswith(SOURCE)]
        is_first = not any(entry.kind == "position" and entry.account == target.account for entry in ledger)
        if (doubtful := [symbol for symbol in older if symbol in in_main]) and is_first and not target.was_named:
            raise _which_account(doubtful, target)
        return []
    # Positions that were recorded later, and agree in nothing, are another broker's.
    latest = max(one.first.id for one in agreeing)
    sources = {one.first.source for one in shared if one.last.kind != "position" or one.first.id <= latest} - {""}
    typed = {one.first.id for one in shared if not one.first.source}
    return [one for one in claimable if one.first.source in sources or one.first.id in typed]


def _is_same_holding(said: LedgerEntry, quantity: Decimal, cost: Decimal | None) -> bool:
    """Return whether the shares agree, with their cost if both have one, or the cost of one share does."""
    if said.amount is None or cost is None or cost.is_nan() or not (quantity and said.quantity):
        return quantity == said.quantity
    difference = abs(said.amount / said.quantity - cost / quantity)
    return difference <= (cost / quantity / 100 if quantity == said.quantity else Decimal("0.005"))


def _earlier_import(own: Sequence[_History], stated: Sequence[LedgerEntry], is_dated: bool) -> list[_History]:
    """Return the entries of the account's latest positions file up to that day, if it said what this one says."""
    by_source: dict[str, list[_History]] = defaultdict(list)
    for one in (one for one in own if one.first.kind in ("position", "balance")):
        if one.last.day <= stated[0].day or one.is_old_import:
            by_source[one.first.source].append(one)
    latest = max(by_source.values(), key=lambda group: (group[-1].last.day, group[-1].first.id), default=[])
    if not latest or (is_dated and latest[-1].last.day < stated[0].day):
        return []
    said = {(entry.symbol, entry.quantity, entry.amount) for entry in stated if entry.quantity}
    had = {(one.first.symbol, one.first.quantity, one.first.amount) for one in latest if one.first.quantity}
    return latest if latest[0].first.source == stated[0].source or (latest[0].is_old_import and said == had) else []


def _moved(
    moved: Sequence[_History], claimable: Sequence[_History], target: Target, *, with_cash: bool
) -> dict[int, LedgerEntry]:
    """Return corrections into the target, by the id corrected. Typed cash goes with the shares that it paid for."""
    moved = _with_dependents([one for one in moved if one.stands], [one for one in claimable if one.stands])
    going = {one.last.id: one.last for one in moved}
    staying = [one for one in claimable if one.stands and one.last.id not in going]
    took_typed = any(one.first.symbol and not one.first.source for one in moved)
    if going and ((with_cash and took_typed) or not any(one.last.symbol for one in staying)):
        going |= {one.last.id: one.last for one in staying if not (one.last.symbol or one.first.source)}
    return {number: replace(going[number], account=target.account, corrects=number) for number in sorted(going)}


def _with_dependents(moved: list[_History], standing: Sequence[_History]) -> list[_History]:
    """Return the entries with all that must stay beside them for the book's totals to hold.

    A sale needs its symbol's other entries, and a trade needs the later positions that already include it.
    """
    sold = {one.last.symbol for one in standing if one.last.kind in ("sell", "transfer_out")}
    while True:
        symbols = {one.last.symbol for one in moved} & sold
        bought = {one.last.symbol for one in moved if one.last.kind in ("buy", "transfer_in")}
        stated = [one.last for one in standing if one.last.kind == "position" and one.last.quantity]
        sources = {entry.source for entry in stated if entry.symbol in bought | symbols}
        ids = {one.last.id for one in moved}
        more = [
            one
            for one in standing
            if one.last.id not in ids
            and (one.last.source in sources or (one.last.symbol in symbols and one.last.kind != "position"))
        ]
        if not more:
            return moved
        moved = moved + more


def _which_account(symbols: Collection[str], target: Target) -> InputError:
    return InputError(
        f"The account {MAIN_ACCOUNT} has {listed(sorted(set(symbols)), 5)} too. Are those the file's shares?",
        f"If so, add --account {MAIN_ACCOUNT}. If they are held elsewhere, add --account {target.account}.",
    )


def _held(
    ledger: Sequence[LedgerEntry], listings: Mapping[str, SplitHistory], account: str, when: date
) -> dict[str, Holding]:
    """Return an account's open holdings, each costed in its own currency."""
    holdings = account_holdings(ledger, listings, when, lambda currency, day: Decimal(1))
    return {symbol: one for (name, symbol), one in holdings.items() if name == account and one.quantity}


def _numbered(ledger: Sequence[LedgerEntry], entries: Iterable[LedgerEntry]) -> list[LedgerEntry]:
    return [replace(entry, id=number) for number, entry in enumerate(entries, len(ledger) + 1)]


def _code(entry: LedgerEntry) -> str:
    return entry.symbol.partition(".")[0]


def _identity(entry: LedgerEntry) -> object:
    return entry.day, entry.kind, entry.symbol, entry.quantity, entry.price, entry.amount


def _as_misread(entry: LedgerEntry) -> object:
    """Return what an import from before accounts had right, even where it mistook the market or the currency."""
    return (
        entry.day,
        {"fee": "withdraw", "interest": "deposit"}.get(entry.kind, entry.kind),
        _code(entry),
        entry.quantity,
        entry.price,
        entry.kind != "dividend" and entry.amount,
        0,
    )


def _figures(entry: LedgerEntry) -> LedgerEntry:
    return replace(entry, id=0, source="", account="", fee=entry.fee or None)
