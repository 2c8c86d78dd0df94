"""What a quote says about the last completed session, and the bars that can be made of it."""

import math
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import numpy as np

from tickerbrief.domain.bars import COLUMNS, Bars
from tickerbrief.domain.market import Instrument, Quote
from tickerbrief.sources.calendars import closing_time, last_session, previous_session
from tickerbrief.sources.scales import is_unit_slip

_LAST_HOUR = timedelta(hours=1)  # a price stamped before it may be from a feed that froze
LARGEST_MOVE = 0.15  # beyond it, only a chart can tell a move from a split or a change of unit


@dataclass(frozen=True, slots=True)
class SessionQuote:
    session: date
    day_before: date
    close: float | None = None
    previous: float | None = None
    closing_quote: Quote | None = None  # set when the quote is the session's own, and not a later one looking back

    def last_bar(self) -> Bars | None:
        return _bar(self.session, self.close, self.closing_quote) if self.close else None

    def bar_before(self) -> Bars | None:
        return _bar(self.day_before, self.previous, None) if self.previous else None


def session_quote(instrument: Instrument, quote: Quote | None, now: datetime) -> SessionQuote:
    """Return the last completed session, with its close and the one before where the quote shows them."""
    exchange, zone = instrument.exchange, ZoneInfo(instrument.timezone)
    session = last_session(exchange, instrument.timezone, now)
    traded = quote.time.astimezone(zone).date() if quote else None
    if quote and quote.market_open and traded == session == now.astimezone(zone).date():
        session = previous_session(exchange, session)  # it trades later than its calendar says
    day_before = previous_session(exchange, session)
    if quote and is_unit_slip(quote.price, quote.previous_close or quote.price):
        return SessionQuote(session, day_before)
    if quote and traded and traded > session and previous_session(exchange, traded) == session:
        return SessionQuote(session, day_before, quote.previous_close)
    if quote and traded == session:
        close = quote.price if quote.time >= closing_time(exchange, instrument.timezone, session) - _LAST_HOUR else None
        if quote.market_open:  # the next session has had no trade yet, and the previous close could be either day's
            return SessionQuote(session, day_before, close)
        return SessionQuote(session, day_before, close, quote.previous_close, quote)
    return SessionQuote(session, day_before)


def same_price(one: float | None, other: float | None) -> bool:
    """Return whether they are equal but for rounding: a quote has two decimals, or four below 1."""
    if one is None or other is None:
        return False
    return math.isclose(one, other, rel_tol=1e-6, abs_tol=0.00501 if one >= 1 else 0.0000501)


def append_quote(stored: Bars, quoted: SessionQuote) -> Bars | None:
    """Return the history with the quote as its next bar, or None unless the two certainly belong together."""
    bar, last_close = quoted.last_bar(), float(stored.close[-1])
    if not bar or stored.day(-1) != quoted.day_before or not same_price(quoted.previous, last_close):
        return None
    if same_price(quoted.close, last_close) and not bar.volume[0] > 0:  # only a chart can tell whether it traded
        return None
    return merge_bars(stored, bar) if abs(bar.close[0] / last_close - 1) < LARGEST_MOVE else None


def merge_bars(bars: Bars, more: Bars) -> Bars:
    """Return both in order of day. They must have no day in common."""
    order = np.argsort(np.concatenate([bars.days, more.days]), kind="stable")
    names = ("days", *COLUMNS)
    return Bars(
        version=None, **{name: np.concatenate([getattr(bars, name), getattr(more, name)])[order] for name in names}
    )


def _bar(day: date, close: float, quote: Quote | None) -> Bars:
    served = (quote.open, quote.high, quote.low) if quote else (None, None, None)
    opened, high, low = (price if price and 0.1 < price / close < 10 else close for price in served)
    return Bars(
        days=np.array([day], dtype="datetime64[D]"),
        open=np.array([opened]),
        high=np.array([max(opened, high, close)]),
        low=np.array([min(opened, low, close)]),
        close=np.array([close]),
        adj_close=np.array([close]),
        volume=np.array([quote.volume if quote and quote.volume else np.nan]),
        dividend=np.zeros(1),
        split=np.zeros(1),
        provisional=np.ones(1, dtype=bool),
    )
