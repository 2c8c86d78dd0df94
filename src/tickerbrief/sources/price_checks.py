"""From bars as served to bars that can be trusted. A fault is corrected where the right value is known, else marked."""

from dataclasses import dataclass, replace
from datetime import date

import numpy as np

from tickerbrief.domain import figures
from tickerbrief.domain.bars import COLUMNS, Bars, Flags, Floats
from tickerbrief.domain.market import Instrument, Status
from tickerbrief.sources.calendars import known_sessions
from tickerbrief.sources.halts import halted_sessions, idle_sessions
from tickerbrief.sources.interfaces import on_bars
from tickerbrief.sources.scales import anchored, is_unit_slip, significant, split_scales, unit_scales, unlisted_split
from tickerbrief.sources.session_quote import LARGEST_MOVE, SessionQuote, merge_bars, same_price

_PRICES = ("open", "high", "low", "close", "adj_close")
_DIGITS = 7  # Yahoo's prices are 32-bit floats: 184.66 comes as 184.66000366
_NEW_UNIT_SESSIONS = 5  # a unit that the quote and the chart both switch to is believed after this long
_LARGE_DIVIDEND = 0.05  # of the price
_CLOSES_APART = 0.05
_PREVIOUS_CLOSES_APART = 0.10  # wider, since a previous close can have a dividend taken off


@dataclass(frozen=True, slots=True)
class CheckedBars:
    status: Status
    reason: str
    bars: Bars | None
    unfinished_split: tuple[date, float] | None = None
    halted: bool = False


def check_bars(served: Bars, instrument: Instrument, quoted: SessionQuote) -> CheckedBars:
    """Return the bars that can be trusted, with a status and a reason. `served` holds only completed sessions."""
    bars = _priced(served, instrument.exchange)
    if not bars:
        return CheckedBars("suspect", "none of its bars has a price", None)
    bars, split_fix = _on_one_split_basis(bars, quoted)
    bars, unit_fix, slipped_on = _in_one_unit(bars, quoted)
    if slipped_on:
        reason = f"its price jumps 100-fold on {figures.day(slipped_on)}, which looks like a change of unit"
        return CheckedBars("suspect", reason, _before(_tidied(bars), slipped_on))
    bars, filled = _filled(_tidied(bars), served, quoted)
    bars = _with_dividends_in_its_unit(bars)
    if last_trade := _halted_after(bars, instrument, quoted):
        reason = f"it has not traded since {figures.day(last_trade, year=last_trade.year != quoted.session.year)}"
        return CheckedBars("stale", f"{reason}, and may be halted", bars.between(None, last_trade), halted=True)
    if bars.day(-1) < quoted.session:
        return CheckedBars("stale", last_priced(bars.day(-1), quoted.session), bars)
    if fault := _gap(bars, instrument.exchange, quoted) or _contradiction(bars, quoted) or _jump(bars):
        return CheckedBars("suspect", fault, _before(bars, quoted.session))
    return CheckedBars("ok", "; ".join(filter(None, (split_fix, unit_fix, filled))), bars)


def last_priced(day: date, session: date) -> str:
    return f"its last price is from {figures.day(day, year=day.year != session.year)}, not {figures.day(session)}"


def on_one_scale(later: Bars, earlier: Bars) -> bool:
    """Return whether the two agree on the last day of `earlier`, allowing for the splits that `later` has since."""
    shared = later.between(None, earlier.day(-1))
    if not shared or shared.day(-1) != earlier.day(-1):
        return not is_unit_slip(later.close[-1], earlier.close[-1])
    splits = later.split[len(shared) :]
    return _near(shared.close[-1] * splits[splits > 0].prod(), earlier.close[-1], _CLOSES_APART)


def missing_sessions(bars: Bars, exchange: str) -> tuple[date, ...]:
    sessions = known_sessions(exchange, bars.day(0), bars.day(-1))
    found = bars.days[np.searchsorted(bars.days, sessions)]
    return tuple(sessions[found != sessions].tolist())


def _priced(bars: Bars, exchange: str) -> Bars | None:
    """Return the bars without rows that have no close, or the idle rows that Yahoo adds on holidays."""
    keep: Flags = np.isfinite(bars.close) & (bars.close > 0)
    sessions = known_sessions(exchange, bars.day(0), bars.day(-1))
    if len(sessions):
        holiday = ~np.isin(bars.days, sessions) & (bars.days < sessions[-1])
        keep &= ~holiday | (bars.volume > 0)
    if not keep.any():
        return None
    kept = replace(bars, **{name: getattr(bars, name)[keep] for name in ("days", *COLUMNS)})
    return _with_events(kept, bars)


def _with_events(bars: Bars, served: Bars) -> Bars:
    """A split or dividend outlives the row that it came on."""
    dividend, split = (on_bars(bars.days, served.days, sizes) for sizes in (served.dividend, served.split))
    return replace(bars, dividend=dividend, split=split)


def _on_one_split_basis(bars: Bars, quoted: SessionQuote) -> tuple[Bars, str]:
    scales = split_scales(bars)
    if (scales == 1).all():
        return bars, ""
    scales = anchored(scales, bars.close[-1], quoted.close or bars.close[-1])
    return replace(_scaled(bars, scales), volume=bars.volume / scales), "prices that a split had missed were adjusted"


def _in_one_unit(bars: Bars, quoted: SessionQuote) -> tuple[Bars, str, date | None]:
    """The bars in the right unit, what was done, and the day from which it is in doubt, if it is."""
    scales = unit_scales(bars.close)
    if (scales == 1).all():
        return bars, "", None
    levels, counts = np.unique(scales, return_counts=True)
    usual = scales / levels[np.argmax(counts)]
    chosen = anchored(scales, bars.close[-1], quoted.close) if quoted.close else usual
    if usual[-1] != 1:
        switched = int(np.flatnonzero(usual == 1)[-1]) + 1
        backed = quoted.close and (chosen[-1] == usual[-1] or len(bars) - switched > _NEW_UNIT_SESSIONS)
        if not backed:
            return _scaled(bars, usual), "", bars.day(switched)
    days = figures.count(int((chosen != 1).sum()), "day")
    return _scaled(bars, chosen), f"a 100-fold error in the prices of {days} was corrected", None


def _scaled(bars: Bars, scales: Floats) -> Bars:
    return replace(bars, **{name: getattr(bars, name) * scales for name in _PRICES})


def _tidied(bars: Bars) -> Bars:
    """Return the bars with every price finite and in keeping with its close."""
    close = significant(bars.close, _DIGITS)
    opened, high, low = (
        significant(np.where((prices > close / 20) & (prices < close * 20), prices, close), _DIGITS)
        for prices in (bars.open, bars.high, bars.low)
    )
    adjustment = bars.adj_close / bars.close
    known = np.flatnonzero(np.isfinite(adjustment) & (adjustment > 0))
    adjustment = np.interp(np.arange(len(bars)), known, adjustment[known]) if len(known) else np.ones(len(bars))
    return replace(
        bars,
        open=opened,
        high=np.maximum.reduce([opened, high, close]),
        low=np.minimum.reduce([opened, low, close]),
        close=close,
        adj_close=close * adjustment * unit_scales(adjustment),
        volume=np.where(np.isfinite(bars.volume) & (bars.volume >= 0), bars.volume, np.nan),
    )


def _filled(bars: Bars, served: Bars, quoted: SessionQuote) -> tuple[Bars, str]:
    """Take either of the last two closes from the quote, provided that something ties the quote to the chart."""
    close, bar = float(bars.close[-1]), None
    if bars.day(-1) == quoted.day_before:
        # A quote that only looks back at the session has no earlier close to tie it by.
        tie, limit = (quoted.previous, _CLOSES_APART) if quoted.previous else (quoted.close, LARGEST_MOVE)
        bar = quoted.last_bar() if _near(tie, close, limit) else None
    elif bars.day(-1) == quoted.session and len(bars) > 1 and bars.day(-2) < quoted.day_before:
        earlier = float(bars.close[-2])
        traded = not same_price(quoted.previous, earlier)  # else it did not trade in between
        bar = quoted.bar_before() if traded and _near(quoted.close, close, _CLOSES_APART) else None
    if not bar:
        return bars, ""
    reason = f"the close of {figures.day(bar.day(0))} is from the quote, as the chart has none"
    return _with_events(merge_bars(bars, bar), served), reason


def _with_dividends_in_its_unit(bars: Bars) -> Bars:
    """Correct a dividend given in pence on a price in pounds: it is 100 times what the adjusted close takes off."""
    dividend, adjustment = bars.dividend.copy(), bars.adj_close / bars.close
    for day in np.flatnonzero(dividend[1:] > bars.close[:-1] * _LARGE_DIVIDEND) + 1:
        taken_off = bars.close[day - 1] * (1 - adjustment[day - 1] / adjustment[day])
        held = bars.close[day - 1] - bars.close[day] < dividend[day] / 2
        if held and 0 < taken_off < dividend[day] and is_unit_slip(dividend[day], taken_off):
            dividend[day] /= 100
    return replace(bars, dividend=dividend)


def _halted_after(bars: Bars, instrument: Instrument, quoted: SessionQuote) -> date | None:
    # An index or a rate has no trades of its own, and a quote that looks back at a session gives no volume for it.
    if instrument.kind == "other" or (bars.provisional[-1] and not quoted.closing_quote and idle_sessions(bars) == 1):
        return None
    idle = halted_sessions(bars)
    return bars.day(-1 - idle) if idle else None


def _gap(bars: Bars, exchange: str, quoted: SessionQuote) -> str:
    if len(bars) < 2 or bars.day(-2) >= quoted.day_before:
        return ""
    if same_price(quoted.previous, float(bars.close[-2])):  # it did not trade in between
        return ""
    if not len(known_sessions(exchange, quoted.day_before, quoted.day_before)):  # only a guess, so it may be a holiday
        return ""
    return f"there is no close for {figures.day(quoted.day_before)}, so the last day's move is not known"


def _contradiction(bars: Bars, quoted: SessionQuote) -> str:
    close_limit = _CLOSES_APART if quoted.closing_quote else _PREVIOUS_CLOSES_APART
    for back, price, limit in ((1, quoted.close, close_limit), (2, quoted.previous, _PREVIOUS_CLOSES_APART)):
        if not price or len(bars) < back:
            continue
        close = float(bars.close[-back])
        lags = len(bars) > back and same_price(price, float(bars.close[-back - 1]))
        # The quote's previous close may have the last day's dividend taken off, or not yet have its split applied.
        explained = back == 2 and any(
            _near(price, other, limit) for other in (close - bars.dividend[-1], close * bars.split[-1])
        )
        if not (_near(price, close, limit) or lags or explained):
            both = f"{figures.price(close, '')} and {figures.price(price, '')}"
            return f"its chart and its quote disagree on the close of {figures.day(bars.day(-back))}: {both}"
    return ""


def _jump(bars: Bars) -> str:
    if not (factor := unlisted_split(bars)):
        return ""
    way = "falls" if bars.close[-1] < bars.close[-2] else "rises"
    size = f"{round(float(factor), 2):,g}" if factor < 10 else f"{float(factor):,.0f}"
    return f"its price {way} {size}-fold on {figures.day(bars.day(-1))}, which looks like a split not yet listed"


def _near(price: float | None, other: float, limit: float) -> bool:
    return price is not None and abs(price - other) <= limit * other


def _before(bars: Bars, day: date) -> Bars | None:
    return bars.between(None, date.fromordinal(day.toordinal() - 1))
