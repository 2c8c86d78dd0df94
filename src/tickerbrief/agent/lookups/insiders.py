"""What a company's insiders bought and sold, from their Form 4s."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from tickerbrief.domain import figures
from tickerbrief.domain.company import InsiderTrade
from tickerbrief.domain.document import Document, Item
from tickerbrief.domain.news import Filing
from tickerbrief.services.bundle import Services

_MOST_READ = 70  # each costs a request, at seven a second
_MOST_SHOWN = 8
_LEFT_OUT = "Grants, option exercises, gifts and shares withheld for tax are left out."


@dataclass(frozen=True, slots=True)
class InsiderTrades:
    trades: tuple[InsiderTrade, ...]
    forms: int  # filed, without amendments
    read: int


def insider_trades(services: Services, filings: Sequence[Filing]) -> InsiderTrades:
    """Return the trades in the newest Form 4s. An amendment repeats its original, so it is not read."""
    forms = sorted((one for one in filings if one.form == "4"), key=lambda one: one.filed, reverse=True)
    found = services.edgar.insider_trades(forms[:_MOST_READ]) if services.edgar else {}
    trades: list[InsiderTrade] = []
    for form in found.values():
        # Each member of a family reports its trust's trade as their own.
        earlier = {(one.day, one.side, one.shares, one.price) for one in trades if one.indirect}
        trades += [one for one in form if not (one.indirect and (one.day, one.side, one.shares, one.price) in earlier)]
    return InsiderTrades(tuple(trades), len(forms), len(found))


def insiders_document(symbol: str, when: str, found: InsiderTrades) -> Document:
    """Return the totals, and a line for each insider and side, largest first."""
    sold, bought = (_total(one for one in found.trades if one.side == side) for side in ("sold", "bought"))
    some = f"{found.read} of the " * (found.read < found.forms)
    forms = f"{some}{figures.count(found.forms, 'report')} (Form 4) filed {when}"
    groups = defaultdict(list)
    for trade in found.trades:
        groups[trade.person, trade.side].append(trade)
    ranked = sorted(groups.values(), key=lambda trades: -_value(trades))
    more = [f"{len(ranked) - _MOST_SHOWN} smaller ones are not shown."] * (len(ranked) > _MOST_SHOWN)
    return Document(
        lead=f"Insiders of {symbol} sold {sold} and bought {bought}, by {forms}.",
        blocks=[*map(_person, ranked[:_MOST_SHOWN])],
        notes=[" ".join([*more, _LEFT_OUT])],
    )


def _person(trades: Sequence[InsiderTrade]) -> Item:
    latest = max(trades, key=lambda one: one.day)
    role = f" ({latest.role})" if latest.role else ""
    planned = ", under a plan set in advance" * all(one.planned for one in trades)
    text = f"{latest.person}{role} {latest.side} {_total(trades)}{planned}, last on {figures.day(latest.day)}."
    return Item(text, url=latest.url)


def _value(trades: Iterable[InsiderTrade]) -> float:
    return sum(one.shares * (one.price or 0) for one in trades)


def _total(trades: Iterable[InsiderTrade]) -> str:
    if not (trades := list(trades)):
        return "no shares"
    shares = figures.count(round(sum(one.shares for one in trades)), "share")
    return shares + (f" for {figures.money(_value(trades), 'USD')}" if all(one.price for one in trades) else "")
