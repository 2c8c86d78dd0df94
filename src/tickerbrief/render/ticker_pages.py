"""A page for each ticker that needs a look, each holding and the head of the list: its chart, figures and timeline."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date

import numpy as np
from markupsafe import Markup

from tickerbrief.analysis.catalogue import CATALOGUE, Inputs, facts_of
from tickerbrief.codec import encode
from tickerbrief.domain import figures
from tickerbrief.domain.digest import Digest, TickerReport, TimelineEvent
from tickerbrief.domain.market import Snapshot
from tickerbrief.files import file_name
from tickerbrief.render.cards import card_of
from tickerbrief.render.charts import Mark, PriceDetail, line_chart
from tickerbrief.render.provenance import Workings

_FIRST_TICKERS = 100
_FIRST_FLAGGED = 200  # a crash can flag thousands
_SESSIONS = 252
_EVENTS = 60
_MARKS = 12
_AVERAGES = ("sma_50", "sma_200")


def tickers_with_pages(digest: Digest, workings: Workings) -> list[TickerReport]:
    """Return the tickers that get a page. They include holdings that are not on the list."""
    flagged = set(digest.attention[:_FIRST_FLAGGED])
    chosen = [t for n, t in enumerate(digest.tickers) if n < _FIRST_TICKERS or t.held or t.symbol in flagged]
    listed = {ticker.symbol for ticker in digest.tickers}
    for position in digest.holdings.positions if digest.holdings else ():
        if position.symbol not in listed and (held := workings.snapshots.get(position.symbol)):
            facts = facts_of(workings.inputs(held.symbol))
            chosen.append(
                TickerReport(held.symbol, held.name, held.status, held.session, held.currency, facts, held=True)
            )
    return [ticker for ticker in chosen if ticker.facts]


def ticker_page_path(symbol: str) -> str:
    return f"tickers/{file_name(symbol)}.html"


def shown_on_page(ticker: TickerReport, snapshot: Snapshot | None, events: Sequence[TimelineEvent]) -> object:
    """Return all that a ticker's page depends on. Whether an answer came from the cache is no part of it."""
    history = ticker.history and replace(ticker.history, cache_hit=False)
    bars = snapshot and snapshot.bars and (snapshot.bars.version, snapshot.bars.close.sum(), len(snapshot.bars))
    return encode(replace(ticker, history=history)), bars, events


def ticker_context(
    ticker: TickerReport, digest: Digest, workings: Workings, events: Sequence[TimelineEvent]
) -> Mapping[str, object]:
    events = sorted(events, key=lambda event: event.day, reverse=True)[:_EVENTS]
    marked = list(dict.fromkeys(event.day for event in events if event.kind != "story"))[:_MARKS]
    letters = {day: chr(ord("A") + place) for place, day in enumerate(marked)}
    snapshot = workings.snapshots.get(ticker.symbol)
    return {
        "title": f"{ticker.symbol}: {ticker.name}",
        "ticker": ticker,
        "card": card_of(ticker, digest, whole=True),
        "metrics": [metric for metric in CATALOGUE.values() if metric.id in ticker.facts],
        "events": events,
        "letters": letters,
        "far_levels": [level for level in ticker.levels if not _near(ticker, level)],
        "chart": _chart(ticker, workings.inputs(ticker.symbol), events, letters) if snapshot and snapshot.bars else "",
    }


def _near(ticker: TickerReport, level: float) -> bool:
    """Return whether a level can be drawn. One far from the price, as after a split, would flatten the chart."""
    return 1 / 3 <= level / ticker.facts["close"].value <= 3


def _chart(
    ticker: TickerReport, inputs: Inputs, events: Sequence[TimelineEvent], letters: Mapping[date, str]
) -> Markup:
    days, close = inputs.bars.days[-_SESSIONS:], inputs.bars.close[-_SESSIONS:]
    averages = {CATALOGUE[id_].label: inputs.series(id_)[-_SESSIONS:] for id_ in _AVERAGES if id_ in ticker.facts}
    marks = [
        Mark(
            min(int(np.searchsorted(days, np.datetime64(day))), len(days) - 1),
            letter,
            f"{figures.day(day)}: " + " ".join(e.text for e in events if e.day == day and e.kind != "story"),
        )
        for day, letter in reversed(list(letters.items()))
        if np.datetime64(day) >= days[0]
    ]
    near = (level for level in ticker.levels if _near(ticker, level))
    levels = {f"Your level, {figures.price(level, ticker.currency)}": level for level in near}
    return line_chart(
        days,
        {f"Close, in {ticker.currency}": close, **averages},
        label=f"{ticker.symbol}: closing price and volume",
        marks=marks,
        detail=PriceDetail(levels, inputs.bars.volume[-_SESSIONS:]),
    )
