"""The reader's tickers that meet a rule, in the order of a metric."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from tickerbrief.agent.lookups.spans import Sessions, reaching_back, sessions_of
from tickerbrief.agent.periods import Period, PeriodText, past_period
from tickerbrief.agent.tools import Ticker
from tickerbrief.analysis.catalogue import CATALOGUE, Inputs, unit_of
from tickerbrief.analysis.facts import inputs_of
from tickerbrief.analysis.rules import (
    Comparison,
    Junction,
    Rule,
    comparisons_in,
    holds,
    metrics_in,
    nearest_metric,
    parse_rule,
)
from tickerbrief.domain import figures
from tickerbrief.domain.errors import InputError, TickerbriefError, quoted
from tickerbrief.domain.market import Fact, Snapshot
from tickerbrief.portfolio.book import value_book
from tickerbrief.research.industries import INDUSTRIES
from tickerbrief.research.planner import LEVELS
from tickerbrief.research.topics import SECTORS, is_a_group, topic_key
from tickerbrief.services.bundle import Services
from tickerbrief.workspace.files import suggest
from tickerbrief.workspace.symbols import read_symbol
from tickerbrief.workspace.watchlists import load_watchlists

CHANGE, BOOK = "change", "book"
Order = Literal["highest", "lowest", "both"]
ListName = Annotated[str, Field(description='A list\'s id, or "book" for holdings.', pattern=r"^[\w-]{0,64}$")]

_MOST_PROFILES = 200  # each costs a request
_NEW_HIGH = Comparison("drawdown", ">=", 0.0)
_OPERATORS = {"<": "below", "<=": "at most", ">": "above", ">=": "at least"}
_OPERATORS |= {f"crosses {side}": f"crossing {side}" for side in ("above", "below")}


@dataclass(frozen=True, slots=True)
class ScreenRow:
    symbol: str
    name: str
    change: float  # percent, over the period
    facts: Mapping[str, Fact]  # the metric sorted by and those of the rule, at the period's last close


@dataclass(frozen=True, slots=True)
class Screen:
    scope: str  # such as "on your lists"
    condition: str  # the rule in words
    sort: str
    order: Order
    start: date
    end: date
    screened: int
    matched: int
    rose: int  # of those screened
    rows: tuple[ScreenRow, ...]  # with the order "both", the highest and then the lowest
    unknown: tuple[str, ...]  # left out, for want of a current price or of a figure
    over_the_period: bool  # else it is about the last close alone
    note: str = ""
    nearest: ScreenRow | None = None  # the first in that order, when none matched
    kind: Literal["screen"] = "screen"


def screen_lists(
    services: Services,
    rule: Annotated[str, Field(description="Such as: rsi_14 < 30 and close > sma_200")] = "",
    sort: Annotated[str, Field(description="change, or a metric such as pe", max_length=40)] = CHANGE,
    order: Order = "highest",
    period: PeriodText = "",
    watchlist: ListName = "",
    tickers: Annotated[Sequence[Ticker], Field(max_length=50)] = (),
    min_change: float | None = None,
    max_change: float | None = None,
    count: Annotated[int, Field(ge=1, le=5000)] = 10,
    against_market: Literal["", "ahead", "behind"] = "",
    sector: Annotated[str, Field(description="Or an industry.", pattern=r"^[A-Za-z &-]{0,40}$")] = "",
) -> Screen:
    """The reader's tickers that meet a rule, sorted by a metric or by their percent change over the period."""
    if sort != CHANGE and sort not in CATALOGUE:
        raise InputError(f"{quoted(sort)} is not a metric.", f"Did you mean {nearest_metric(sort)}?")
    parsed, span = parse_rule(rule) if rule else None, past_period(period, services.now) if period else None
    ranked_by = [] if sort == CHANGE else [sort, "close"] if sort in LEVELS else [sort]
    metrics = list(dict.fromkeys([*ranked_by, *(metrics_in(parsed) if parsed else ())]))
    scope, symbols = ("named", list(map(read_symbol, tickers))) if tickers else listed_symbols(services, watchlist)
    if sector:
        scope, symbols = _in_sector(services, sector, scope, symbols)
    found = _snapshots(services, symbols, metrics, span)
    if against_market:
        bound = _market_change(found[services.market_fund], span)
        min_change, max_change = (bound, max_change) if against_market == "ahead" else (min_change, bound)
    rows, passed, dates = [], [], Counter[tuple[date, date, str]]()
    for symbol in dict.fromkeys(symbols):
        inputs = inputs_of(found[symbol], found[services.market_fund])
        sessions = _sessions(inputs, span)
        if not (sessions and (row := _row(inputs, sessions, metrics, parsed))):
            continue
        rows.append(row)
        dates[inputs.bars.day(sessions.start), inputs.bars.day(sessions.end), sessions.note] += 1
        in_bounds = (min_change is None or row.change > min_change) and (max_change is None or row.change < max_change)
        if in_bounds and (not parsed or _meets(parsed, inputs, sessions)):
            passed.append(row)
    if not rows:
        wanted = " and ".join(CATALOGUE[metric].label for metric in metrics) or "change"
        raise TickerbriefError(f"The {wanted} {span or 'now'} is known for none of the tickers {scope}.")
    start, end, note = dates.most_common(1)[0][0]
    ranked = _sorted(passed, sort, order)
    return Screen(
        scope=scope,
        condition=_condition(parsed, min_change, max_change) + f" ({services.market_fund}'s)" * bool(against_market),
        sort=sort,
        order=order,
        start=start,
        end=end,
        screened=len(rows),
        matched=len(passed),
        rose=sum(row.change > 0 for row in rows),
        rows=(*ranked[:count], *(ranked[count:][-count:] if order == "both" else ())),
        unknown=tuple(sorted(set(symbols) - {row.symbol for row in rows})),
        over_the_period=_is_an_event(parsed) or (min_change, max_change) != (None, None) if parsed else sort == CHANGE,
        note=note,
        nearest=None if passed else _sorted(rows, sort, order)[0],
    )


def listed_symbols(services: Services, watchlist: str) -> tuple[str, list[str]]:
    """Return words for a list, for all lists or for the book, and its symbols."""
    if watchlist == BOOK:
        if not (positions := value_book(services).positions):
            raise TickerbriefError("The book holds nothing. Add to it with `book buy` or `book import`.")
        return "in your book", [each.symbol for each in positions]
    lists = load_watchlists(services.workspace, [watchlist] if watchlist else [])
    symbols = list(dict.fromkeys(symbol for each in lists for symbol in each.symbols))
    return f"on your list {lists[0].id}" if watchlist else "on your lists", symbols


def _in_sector(services: Services, sector: str, scope: str, symbols: list[str]) -> tuple[str, list[str]]:
    if not is_a_group(key := topic_key(sector)):
        raise InputError(f"{quoted(sector)} is not a sector or an industry.", suggest(key, [*SECTORS, *INDUSTRIES]))
    name, found = key.replace("-", " "), _profiled(services, services.market.snapshots(symbols, services.progress))
    members = [
        symbol for symbol, one in found.items() if one.profile and key in (one.profile.sector, one.profile.industry)
    ]
    if not members:
        raise TickerbriefError(f"No stock {scope} is known to be in {name}.")
    return f"in {name} {scope}", members


def _profiled(services: Services, found: dict[str, Snapshot]) -> dict[str, Snapshot]:
    return found | services.market.profiled(sorted(found.values(), key=lambda one: bool(one.profile))[:_MOST_PROFILES])


def _snapshots(services: Services, symbols: list[str], metrics: list[str], span: Period | None) -> dict[str, Snapshot]:
    found = services.market.snapshots([*symbols, services.market_fund], services.progress)
    if any(CATALOGUE[metric].origin == "profile" for metric in metrics):
        found = _profiled(services, found)
    return reaching_back(services, found, span)


def _market_change(market: Snapshot, span: Period | None) -> float:
    if not (market.bars and (sessions := _sessions(inputs_of(market), span))):
        raise TickerbriefError(f"The change of {market.symbol} {span or 'in the last session'} is not known.")
    return sessions.change(market.bars)


def _sessions(inputs: Inputs, span: Period | None) -> Sessions | None:
    """Return the closes to measure between; None if the price is not current, or either close is missing."""
    if inputs.snapshot.status != "ok" or not inputs.snapshot.bars:
        return None
    last = len(inputs.bars) - 1
    if not span:
        return Sessions(last - 1, last) if inputs.sessions_back(1)[last] >= 0 else None
    ends = inputs.sessions_on(np.array([span.base, span.last], "datetime64[D]"))
    return sessions_of(inputs.snapshot, span) if ends.min() >= 0 else None


def _row(inputs: Inputs, sessions: Sessions, metrics: list[str], rule: Rule | None) -> ScreenRow | None:
    snapshot, day = inputs.snapshot, inputs.bars.day(sessions.end)
    source = snapshot.provenance.source if snapshot.provenance else ""
    facts = {
        metric: Fact(round(value, 6), unit_of(CATALOGUE[metric], snapshot.currency), source, day)
        for metric in metrics
        if np.isfinite(value := float(inputs.series(metric)[sessions.end]))
    }
    # One side of an "or" can hold although the other is not known.
    is_known = len(facts) == len(metrics) or (
        {"close", metrics[0]} & {*metrics} <= {*facts} and rule and _meets(rule, inputs, sessions)
    )
    return ScreenRow(snapshot.symbol, snapshot.name, sessions.change(inputs.bars), facts) if is_known else None


def _is_an_event(rule: Rule) -> bool:
    return any(each.operator.startswith("crosses") or each == _NEW_HIGH for each in comparisons_in(rule))


def _meets(rule: Rule, inputs: Inputs, sessions: Sessions) -> bool:
    """Return whether it holds at the last close. A crossing or a new high counts on any day of the period."""
    crosses = _is_an_event(rule)
    return bool(holds(rule, inputs)[sessions.start + 1 if crosses else sessions.end : sessions.end + 1].any())


def _sorted(rows: Sequence[ScreenRow], sort: str, order: Order) -> list[ScreenRow]:
    return sorted(rows, key=lambda row: sort_value(row, sort), reverse=order != "lowest")


def sort_value(row: ScreenRow, sort: str) -> float:
    """Prices of different tickers cannot be ranked, so a level ranks by how far the close is above it, in percent."""
    if sort in LEVELS:
        return (row.facts["close"].value / row.facts[sort].value - 1) * 100
    return row.change if sort == CHANGE else row.facts[sort].value


def _condition(rule: Rule | None, least: float | None, most: float | None) -> str:
    bounds = (("above", least), ("below", most))
    parts = [f"change {side} {figures.percent(level)}" for side, level in bounds if level is not None]
    return " and ".join([*([_in_words(rule)] if rule else []), *parts])


def _in_words(rule: Rule) -> str:
    if isinstance(rule, Junction):
        parts = (f"({_in_words(part)})" if isinstance(part, Junction) else _in_words(part) for part in rule.parts)
        return f" {rule.word} ".join(parts)
    if rule == _NEW_HIGH:
        return "a 52-week closing high"
    metric = CATALOGUE[rule.left]
    if isinstance(rule.right, str):
        level = f"its {label_of(rule.right)}"
    else:
        level = figures.compact(rule.right) if rule.right >= 1e6 else f"{rule.right:g}".replace("-", figures.MINUS)
        level += "%" * (metric.unit == "percent")
    return f"{label_of(rule.left)} {_OPERATORS.get(rule.operator, rule.operator)} {level}"


def label_of(metric: str) -> str:
    """Return a metric's name as it stands within a sentence."""
    label = CATALOGUE[metric].label if metric != CHANGE else "Change"
    return label[0].lower() + label[1:] if label[1].islower() and "Bollinger" not in label.split()[0] else label
