"""Giving each row of a broker's file its listing, and refusing a file whose figures could mean two things."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from tickerbrief.analysis.ledger import after_splits, in_major_unit, plain
from tickerbrief.domain.errors import InputError
from tickerbrief.domain.figures import day
from tickerbrief.domain.ledger import SplitHistory
from tickerbrief.domain.market import Gap
from tickerbrief.portfolio.broker_rows import Context, symbol_in
from tickerbrief.services.book_listings import quoted_unit
from tickerbrief.services.listing_lookup import Found, find_listings
from tickerbrief.sources.market import Market
from tickerbrief.workspace.importers.broker_file import ASK_COST
from tickerbrief.workspace.importers.rows import Row, Security, Skipped

MAX_SYMBOLS = 1000
# A total that makes the average cost this many times less than the close, and is itself near it, may be one share's.
_IMPLAUSIBLE_GAIN, _NEAR = 15, 3


@dataclass(frozen=True, slots=True)
class Identified:
    rows: list[Row]  # each security has its listing's symbol
    unmatched: list[Skipped]  # the rows for which no listing was found
    read_as: dict[str, str]  # what the file calls a security, and its symbol where that is something else
    doubts: tuple[Gap, ...]


def identify(
    rows: Sequence[Row], market: Market, today: date, chosen: Mapping[str, str], held: Collection[str]
) -> Identified:
    """Return the rows under their listings' symbols. A dividend or a transfer follows the trades in its security."""
    traded: dict[str, Security] = {}
    for security in (row.security for row in rows if row.security and row.action in ("buy", "sell")):
        traded.setdefault(security.isin or security.label, security)
        traded.setdefault(security.label, security)

    def meant(row: Row, security: Security) -> Security:
        if row.action in ("buy", "sell", "position") or (security.symbol and security.market is not None):
            return security
        return traded.get(security.isin or security.label, security)

    securities = [row.security and meant(row, row.security) for row in rows]
    if (count := len({one.label for one in securities if one})) > MAX_SYMBOLS:
        raise InputError(f"The file has {count:,} symbols; the limit is {MAX_SYMBOLS:,}.", "Split it in two.")
    found: dict[Security, Found] = find_listings(market, today, filter(None, securities), chosen, held)
    kept, unmatched = [], []
    for row, one in zip(rows, securities, strict=True):
        if one and not found[one].symbol:
            unmatched.append(Skipped(row.line, one.label, found[one].reason))
        else:
            kept.append(replace(row, security=one and replace(one, symbol=found[one].symbol)))
    read_as = {one.label: to.symbol for one, to in found.items() if to.symbol not in ("", one.label)}
    doubts = (Gap(to.symbol, "book", to.reason) for to in found.values() if to.symbol and to.reason)
    return Identified(kept, unmatched, read_as, tuple(dict.fromkeys(doubts)))


def day_of_positions(rows: Sequence[Row], listings: Mapping[str, SplitHistory], today: date) -> date:
    """Return the day of positions that only their rows date. Raise InputError if a split makes its meaning matter."""
    for row in rows:
        held = row.quantity
        if held and row.date and (now := after_splits(held, listings.get(symbol_in(row)), row.date, today)) != held:
            raise InputError(
                f"{symbol_in(row)} has split since {day(row.date, year=True)}: are these {plain(held)} shares today,"
                f" or {plain(held)} on that day, and so {plain(now)} now?",
                "Add --date with the day on which the file's quantities were true, such as --date today.",
                line=row.line,
            )
    days = {row.date for row in rows if row.security}
    return (days.pop() if len(days) == 1 else None) or today


def check_costs(rows: Sequence[Row], context: Context, as_of: date) -> None:
    """Raise InputError if a whole cost looks like that of one share."""
    for row in rows:
        if row.price or not (row.amount and row.quantity and row.quantity > _IMPLAUSIBLE_GAIN):
            continue
        if quoted := context.close(symbol_in(row), as_of):
            close, cost = in_major_unit(quoted, quoted_unit(symbol_in(row), context.listings)), row.amount.value
            if close / _NEAR < cost < close * _NEAR and cost / row.quantity * _IMPLAUSIBLE_GAIN < close:
                cause = f"Is the cost of {symbol_in(row)}, {cost}, per share or in all? One share is worth about that."
                raise InputError(cause, ASK_COST.partition(", or head")[0] + ".", line=row.line)
