"""A first history from closes alone. They show no split, dividend or halt, so the quote must bear them out."""

from dataclasses import replace
from datetime import timedelta

import numpy as np

from tickerbrief.domain.bars import Bars, Floats
from tickerbrief.domain.market import Quote
from tickerbrief.sources.interfaces import QuoteReply
from tickerbrief.sources.price_checks import check_bars, missing_sessions
from tickerbrief.sources.session_quote import LARGEST_MOVE, SessionQuote, append_quote, same_price

_YEAR = timedelta(days=365)
_LEAST_HISTORY = _YEAR + timedelta(days=14)  # less may be a reply that was cut short
_RECENT = 6  # sessions whose moves a digest can tell of
_LEAP = 1.45  # a factor, on any day: a 3-for-2 split or more
_AVERAGES_APART, _AVERAGES_LAG = 0.01, 2  # a quote's averages can be some sessions old
_BEYOND_THE_CLOSES = 1.25  # a factor; a year's high or low that is further off may be from before a split
# In percent a year, from which one payment could be large enough to bend RSI and volatility.
_HIGH_YIELD_PAID_QUARTERLY, _HIGH_YIELD = 6, 1.5


def closes_may_do(listing: QuoteReply | None, quoted: SessionQuote) -> bool:
    """Return whether there is a quote to check closes against, and no sign of a large dividend among them."""
    if not (listing and listing.quote and listing.averages and quoted.close):
        return False
    pays_quarterly = listing.instrument.timezone.startswith("America/") and not listing.foreign_accounts
    return (listing.quote.dividend_yield or 0) < (_HIGH_YIELD_PAID_QUARTERLY if pays_quarterly else _HIGH_YIELD)


def checked_closes(served: Bars, listing: QuoteReply, quoted: SessionQuote) -> Bars | None:
    """Return these completed sessions, all provisional, or None on any surprise, which only a chart can explain."""
    checked = check_bars(served, listing.instrument, quoted)
    bars = checked.bars
    if checked.status != "ok" or checked.reason or not bars or not _is_whole(bars, listing.instrument.exchange):
        return None
    if _has_a_leap(bars.close) or not same_price(quoted.close, float(bars.close[-1])):
        return None
    if not all(_has_average(bars.close, sessions, mean) for sessions, mean in listing.averages.items()):
        return None
    unknown = np.full(len(bars), np.nan)
    bars = replace(bars, open=unknown, high=unknown, low=unknown, volume=unknown, provisional=np.ones(len(bars), bool))
    if not quoted.closing_quote:  # so there is no volume to tell an unchanged close from a halt
        return bars if bars.close[-1] != bars.close[-2] else None
    earlier = bars.between(None, quoted.day_before)
    return append_quote(earlier, quoted) if earlier else None


def sound_year_range(quote: Quote, bars: Bars) -> tuple[float, float] | None:
    """Return the quote's 52-week low and high, if they lie just outside the year's closes."""
    year = bars.between(bars.day(-1) - _YEAR + timedelta(days=7), None)  # its year may start some days off ours
    if not (quote.year_range and year):
        return None
    (low, high), lowest, highest = quote.year_range, float(year.close.min()), float(year.close.max())
    fits = all(
        same_price(upper, lower) or 1 <= upper / lower <= _BEYOND_THE_CLOSES
        for lower, upper in ((low, lowest), (highest, high))
    )
    return quote.year_range if fits else None


def _is_whole(bars: Bars, exchange: str) -> bool:
    if bars.day(-1) - bars.day(0) < _LEAST_HISTORY or len(bars) <= _RECENT:
        return False
    return all(day < bars.day(-1 - _RECENT) for day in missing_sessions(bars, exchange))


def _has_a_leap(close: Floats) -> bool:
    steps = close[1:] / close[:-1]
    return bool((np.maximum(steps, 1 / steps) >= _LEAP).any() or (abs(steps[-_RECENT:] - 1) >= LARGEST_MOVE).any())


def _has_average(close: Floats, sessions: int, mean: float) -> bool:
    ends = range(len(close) - _AVERAGES_LAG, len(close) + 1)
    return any(abs(close[:end][-sessions:].mean() / mean - 1) <= _AVERAGES_APART for end in ends)
