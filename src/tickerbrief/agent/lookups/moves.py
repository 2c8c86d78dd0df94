"""A ticker's change on a day or over a span, and the reasons that publishers gave."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Literal

import numpy as np

from tickerbrief.agent.lookups.archive import digests_of, scanned_headlines, story_item
from tickerbrief.agent.lookups.spans import Sessions, reaching_back, sessions_of
from tickerbrief.agent.lookups.stories import fetch_headlines, stories_about
from tickerbrief.agent.periods import PeriodText, days_from, past_period
from tickerbrief.agent.tools import Ticker
from tickerbrief.analysis.catalogue import Inputs
from tickerbrief.analysis.facts import inputs_of
from tickerbrief.analysis.moves import needs_a_reason, sector_fund, split_move
from tickerbrief.domain import figures
from tickerbrief.domain.digest import Move
from tickerbrief.domain.document import Block, Document, Item, Paragraph
from tickerbrief.domain.errors import TickerbriefError
from tickerbrief.domain.market import Snapshot
from tickerbrief.domain.news import Why
from tickerbrief.news.causes import company_cause, fund_cause, market_cause, sector_cause
from tickerbrief.scanner.explain import as_why, session_move
from tickerbrief.services.bundle import Services
from tickerbrief.services.tickers import fetch_priced_ticker
from tickerbrief.store.stories import StoredStory
from tickerbrief.text.company_names import names_of

_LARGEST_DAYS = _STORIES = 3
_RECENT_SESSIONS = 10
_NO_REASON = "No headline was found that gives a reason."
_WHOSE = {
    "company": "The reason given",
    "sector": "The reason given for its sector",
    "market": "The reason given for the market",
}


@dataclass(frozen=True, slots=True)
class DayMove:
    day: date
    change: float
    normal: float | None  # the size of a normal day then
    split: str  # how much was the market's or the sector's
    why: Why | None


@dataclass(frozen=True, slots=True)
class PriceMove:
    """Changes are in percent, between closes that are adjusted for splits but not dividends."""

    symbol: str
    name: str
    currency: str
    start: date
    end: date
    start_close: float
    end_close: float
    change: float
    sessions: int
    lowest_close: float
    highest_close: float
    benchmark: str
    benchmark_change: float | None
    days: tuple[DayMove, ...]  # the one session, or the largest of a span in order
    stories: tuple[StoredStory, ...]
    notes: tuple[str, ...]  # how the dates differ from those asked for, and what could not be read
    kind: Literal["move"] = "move"


def get_price_move(
    services: Services, ticker: Ticker, period: PeriodText = "", direction: Literal["", "up", "down"] = ""
) -> PriceMove:
    """A ticker's change on a day or over a span, and why. With no period: its latest move in that direction."""
    span, current = (
        past_period(period, services.now) if period else None,
        fetch_priced_ticker(services, ticker).snapshot,
    )
    fund = sector_fund(current)
    others = services.market.snapshots(filter(None, (services.market_fund, fund)))
    found = reaching_back(services, others | {current.symbol: current}, span)
    snapshot, market, sector = found[current.symbol], found[services.market_fund], found.get(fund or "")
    inputs = inputs_of(snapshot, market)
    sessions = sessions_of(snapshot, span) if span else _latest(inputs, direction)
    if not sessions:
        first = figures.day(inputs.bars.day(0), year=True)
        raise TickerbriefError(f"{snapshot.symbol} has no change {span or 'yet'}: its prices begin on {first}.")
    bars, (start, end) = inputs.bars, (sessions.start, sessions.end)
    days = tuple(_day_move(services, inputs, index, market, sector) for index in _largest(inputs, start, end))
    stories: tuple[StoredStory, ...] = ()
    gap = ""
    if snapshot.instrument and snapshot.symbol != market.symbol:
        stories, gap = stories_about(services, snapshot.instrument, days_from(bars.day(start + 1), bars.day(end)))
    quoted = {each.why.title for each in days if each.why}
    against = inputs.change_of(inputs.benchmark, np.full(len(bars), start))[end]
    stale = f"This price is {snapshot.status}: {snapshot.reason.rstrip('.')}." * (snapshot.status != "ok")
    return PriceMove(
        symbol=snapshot.symbol,
        name=snapshot.name,
        currency=snapshot.currency,
        start=bars.day(start),
        end=bars.day(end),
        start_close=float(bars.close[start]),
        end_close=float(bars.close[end]),
        change=sessions.change(bars),
        sessions=end - start + sum(bars.day(start) < day < bars.day(end) for day in snapshot.missing_sessions),
        lowest_close=float(bars.close[start + 1 : end + 1].min()),
        highest_close=float(bars.close[start + 1 : end + 1].max()),
        benchmark=market.symbol,
        benchmark_change=float(against) if np.isfinite(against) and snapshot.symbol != market.symbol else None,
        days=days,
        stories=tuple(one for one in stories if one.title not in quoted)[:_STORIES],
        notes=tuple(filter(None, (sessions.note, stale, gap))),
    )


def _latest(inputs: Inputs, direction: str) -> Sessions | None:
    """Return the last session, or if that went the other way, the largest recent move in the direction asked about."""
    changes, normal, last = inputs.series("change_1d"), inputs.series("normal_move"), len(inputs.bars) - 1
    sign = {"up": 1, "down": -1}.get(direction, 0)
    recent = range(max(1, last + 1 - _RECENT_SESSIONS), last + 1)
    fitting = [at for at in recent if changes[at] * sign > 0 and needs_a_reason(changes[at], normal[at])]
    if not fitting or changes[last] * sign > 0:
        return Sessions(last - 1, last) if last else None
    at, word = max(fitting, key=lambda at: abs(changes[at])), "rise" if sign > 0 else "fall"
    latest = f"{figures.percent(changes[last])} on {figures.day(inputs.bars.day(last))}"
    return Sessions(at - 1, at, f"That is its largest {word} of the last {len(recent)} sessions. It moved {latest}.")


def _largest(inputs: Inputs, start: int, end: int) -> list[int]:
    """Return the span's best day, its worst and its next largest, in order."""
    changes = inputs.series("change_1d")
    known = sorted((at for at in range(start + 1, end + 1) if np.isfinite(changes[at])), key=lambda at: changes[at])
    by_size = sorted(known, key=lambda at: -abs(changes[at]))
    return sorted(list(dict.fromkeys((*known[:1], *known[-1:], *by_size)))[:_LARGEST_DAYS])


def _day_move(services: Services, inputs: Inputs, index: int, market: Snapshot, sector: Snapshot | None) -> DayMove:
    snapshot, day = inputs.snapshot, inputs.bars.day(index)
    change, normal = (float(inputs.series(metric)[index]) for metric in ("change_1d", "normal_move"))
    split = split_move(inputs, index, market, sector) if inputs.benchmark else None
    digests = digests_of(services, day)
    told = [one.why for digest in digests for one in digest.tickers if one.symbol == snapshot.symbol]
    told += [digest.market_why for digest in digests if digest.benchmark == snapshot.symbol]
    # A digest after missed days may give the reason for an earlier session's move.
    whys = (why for why in told if why and why.published.date() >= inputs.bars.day(index - 1))
    sizeable = needs_a_reason(change, normal)
    why = next(whys, None) or next(filter(None, _reasons(services, snapshot, market, day, split, sizeable)), None)
    return DayMove(day, change, normal if np.isfinite(normal) else None, split.text if split else "", why)


def _reasons(
    services: Services, snapshot: Snapshot, market: Snapshot, day: date, split: Move | None, sizeable: bool
) -> Iterator[Why | None]:
    """Yield the reason from each scope that the split of the move allows, the company's first."""
    listing, moved = snapshot.instrument, session_move(snapshot, day)
    if not (listing and moved):
        return
    span, dominant = replace(days_from(day, day), base=moved.previous_close.date()), split.dominant if split else "own"
    headlines = [*scanned_headlines(services, day), *fetch_headlines(services, listing, span)[0]]
    if listing.symbol == market.symbol:
        yield as_why("market", market_cause(moved, headlines, listing.timezone))
    elif listing.kind == "etf":
        yield as_why("sector", fund_cause(moved, headlines, listing))
    else:
        names, own = names_of(listing, services.aliases.get(listing.symbol, ())), sizeable and dominant == "own"
        yield as_why("company", company_cause(moved, list(dict.fromkeys(headlines)), names, own=own))
    if dominant == "sector" and snapshot.profile:
        yield as_why("sector", sector_cause(moved, headlines, snapshot.profile))
    if dominant == "market" and market.instrument and (whole := session_move(market, day)):
        headlines += fetch_headlines(services, market.instrument, span)[0]
        yield as_why("market", market_cause(whole, headlines, market.instrument.timezone))


def move_document(move: PriceMove) -> Document:
    start, end = (figures.price(close, move.currency) for close in (move.start_close, move.end_close))
    size = figures.percent(abs(move.change), 2, signed=False)
    went = f"{'rose' if move.change > 0 else 'fell'} {size}" if round(move.change, 2) else "was unchanged"
    lead, last_day = f"{move.name} ({move.symbol}) {went}", figures.day(move.end, year=True)
    if move.sessions == 1:
        lead += f" on {last_day}, from {start} to {end}."
    else:
        lead += f" from the close of {figures.day(move.start, year=move.start.year != move.end.year)}"
        lead += f" to that of {last_day}, from {start} to {end}."
    if move.benchmark_change is not None:
        lead += f" {move.benchmark}: {figures.percent(move.benchmark_change, 2)}."
    blocks: list[Block] = [*map(Paragraph, move.notes), *(_one_day(move.days) if move.sessions == 1 else _span(move))]
    if move.stories:
        blocks += [Paragraph("Its news then:"), *map(story_item, move.stories)]
    return Document(lead=lead, blocks=blocks)


def _one_day(days: Sequence[DayMove]) -> Iterator[Block]:
    for day in days:
        is_usual = bool(day.normal and abs(day.change) <= day.normal)
        if day.why:
            yield Item(_reason(day.why), url=day.why.url)
        else:
            usual = f" A normal day for it is {figures.percent(day.normal or 0, signed=False)}." * is_usual
            yield Item(_NO_REASON + usual)
        if day.split and not is_usual:  # of a small move, the split is noise
            yield Item(day.split)


def _span(move: PriceMove) -> Iterator[Block]:
    low, high = (figures.price(close, move.currency) for close in (move.lowest_close, move.highest_close))
    yield Paragraph(f"Its closes after that first one ran from {low} to {high}. Its best, worst and largest days:")
    for day in move.days:
        text = f"{figures.percent(day.change)}. {_reason(day.why) if day.why else _NO_REASON}"
        yield Item(text, figures.day(day.day), day.why.url if day.why else "")


def _reason(why: Why) -> str:
    return f"{_WHOSE[why.scope]}: “{why.title}” ({why.publisher})"
