"""The dividends that a source lists for shares that were held, set against those in the ledger. Pure."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal

from tickerbrief.analysis.book_history import BookHistory
from tickerbrief.analysis.book_inputs import BookInputs
from tickerbrief.analysis.ledger import ZERO, in_major_unit
from tickerbrief.domain.figures import major_currency
from tickerbrief.domain.ledger import Exact, LedgerEntry

PAID_WITHIN = timedelta(days=120)  # of the ex-date; Tokyo takes three months
DATED_EARLY = timedelta(days=3)
_AFTER_TAX = 0.6  # the least share of a dividend that is paid out
_CENT = Decimal("0.01")


@dataclass(frozen=True, slots=True)
class ListedDividend:
    symbol: str  # as it was on that day
    ex_date: date
    amount: Exact  # for all the account's shares, before tax
    currency: str
    account: str


def compare_dividends(inputs: BookInputs, history: BookHistory) -> tuple[list[ListedDividend], list[LedgerEntry]]:
    """Return the listed dividends that the ledger lacks, and the entries on an ex-date that a later payment repeats.

    A payment stands for its account's latest open dividend, whatever tax was taken off. One that is much larger, such
    as a year's total, stands for as many more as it covers.
    """
    owed: dict[str, list[ListedDividend]] = defaultdict(list)
    for dividend in _listed(inputs, history):
        owed[inputs.became.get(dividend.symbol, dividend.symbol)].append(dividend)
    payments: dict[tuple[date, str, str], list[LedgerEntry]] = defaultdict(list)
    for entry in (entry for entry in inputs.entries if entry.kind == "dividend"):
        payments[entry.day, inputs.became.get(entry.symbol, entry.symbol), entry.account].append(entry)

    def worth(amount: Decimal | None, currency: str, day: date) -> float:
        return float((amount or ZERO) * inputs.rate(major_currency(currency), day))

    on_ex_date: dict[tuple[str, str], LedgerEntry] = {}
    repeated = []
    for (day, symbol, account), entries in sorted(payments.items()):
        due = [each for each in reversed(owed[symbol]) if each.ex_date <= day + DATED_EARLY]
        own = next((each for each in due if each.account == account and day - each.ex_date <= PAID_WITHIN), None)
        left = sum(worth(entry.amount, entry.currency, day) for entry in entries)
        earlier = on_ex_date.pop((symbol, account), None)
        if earlier and not own and day - earlier.day <= PAID_WITHIN:
            whole = worth(earlier.amount, earlier.currency, day)
            repeated += [earlier] if _AFTER_TAX * whole <= left <= whole / _AFTER_TAX else []
        if own and own.ex_date == day:
            on_ex_date[symbol, account] = entries[0]
        for each in sorted(due, key=lambda each: each is not own):
            amount = worth(each.amount, each.currency, day)
            if each is own or left >= _AFTER_TAX * amount:
                owed[symbol].remove(each)
                left -= amount
    lacking = (dividend for dividends in owed.values() for dividend in dividends)
    return sorted(lacking, key=lambda each: (each.ex_date, each.symbol, each.account)), repeated


def _listed(inputs: BookInputs, history: BookHistory) -> list[ListedDividend]:
    """Return each dividend on shares held the night before its ex-date, oldest first."""
    found = []
    for (account, symbol), shares in history.shares.items():
        snapshot = inputs.snapshots.get(symbol)
        if not (snapshot and snapshot.bars and (bars := snapshot.bars.between(history.day(1), history.day(-1)))):
            continue
        for index in bars.dividend.nonzero()[0].tolist():
            quoted = Decimal(f"{bars.dividend[index] * shares[history.index(bars.day(index)) - 1]:.6f}")
            if amount := in_major_unit(quoted, snapshot.currency).quantize(_CENT):
                found.append(
                    ListedDividend(symbol, bars.day(index), amount, major_currency(snapshot.currency), account)
                )
    return sorted(found, key=lambda each: each.ex_date)
