"""The market's day or span: its fund's move and the reason, and how the reader's lists did."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from tickerbrief.agent.lookups.moves import PriceMove, get_price_move, move_document
from tickerbrief.agent.lookups.screen import Screen, screen_lists
from tickerbrief.agent.lookups.screen_document import screen_document
from tickerbrief.agent.periods import PeriodText
from tickerbrief.domain.document import Document, Paragraph
from tickerbrief.domain.errors import TickerbriefError
from tickerbrief.services.bundle import Services


@dataclass(frozen=True, slots=True)
class MarketDay:
    move: PriceMove
    lists: Screen | None  # the best and the worst; None if no list could be read
    kind: Literal["market_day"] = "market_day"


def get_market_day(services: Services, period: PeriodText = "") -> MarketDay:
    """How the whole market moved on a day or over a span, and why. Default: the last session."""
    move, lists = get_price_move(services, services.market_fund, period), None
    with suppress(TickerbriefError):
        lists = screen_lists(services, order="both", period=period, count=3)
    return MarketDay(move, lists)


def market_day_document(day: MarketDay) -> Document:
    document = move_document(replace(day.move, name="The market"))
    if not (lists := day.lists):
        return document
    summary = f"{screen_document(lists).lead} {lists.rose} of {lists.screened} rose."
    return replace(document, blocks=[*document.blocks, Paragraph(summary)])
