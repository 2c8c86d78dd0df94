"""What stands out in a ticker's own prices. `span` is the indexes of the bars that a digest covers."""

import math
from collections.abc import Callable, Iterator
from datetime import date
from zoneinfo import ZoneInfo

import numpy as np

from tickerbrief.analysis.catalogue import Inputs, shown_at
from tickerbrief.analysis.rules import holds, parse_rule
from tickerbrief.analysis.series import SESSIONS_A_YEAR, shifted
from tickerbrief.domain import figures
from tickerbrief.domain.bars import Flags, Floats
from tickerbrief.domain.digest import Signal, SignalKind

UNUSUAL_DEVIATIONS = 2.5
UNUSUAL_PERCENT = 7.0
UNUSUAL_VOLUME_RATIO = 2.0
# A cash-like fund barely moves at all, so one cent can be many times its normal day.
_LEAST_MOVE = 0.25
_TELLING_DIVIDEND = 0.25  # of a normal day; a smaller one explains nothing about the price
_MOST_MOVES = 3  # told of after a long absence, beside the latest session's

Test = Callable[[Inputs], Flags]


def _rule(text: str) -> Test:
    return lambda inputs: holds(parse_rule(text), inputs)


def _new_high(inputs: Inputs) -> Flags:
    bars, high = inputs.bars, inputs.series("high_52w")
    if bars.closes_only:  # only the latest day's is known, from the quote
        return (bars.high >= high) & (bars.high > shifted(bars.close)) & ~(bars.high <= shifted(bars.high))
    return bars.high > shifted(high)


def _new_low(inputs: Inputs) -> Flags:
    """Not one that a dividend alone made."""
    if (bars := inputs.bars).closes_only:
        at_the_low = bars.low <= inputs.series("low_52w")
        return at_the_low & (bars.low < shifted(bars.close)) & ~(bars.low >= shifted(bars.low))
    lows = [
        each.bars.low + each.bars.dividend < shifted(each.series("low_52w"))
        for each in (inputs, inputs.with_large_dividends)
    ]
    return lows[0] & lows[1]


# Each has a test, its words, and the metric whose value fills them.
_MILESTONES: dict[SignalKind, tuple[Test, str, str]] = {
    "high_52w": (_new_high, "New 52-week high of {}", "high_52w"),
    "low_52w": (_new_low, "New 52-week low of {}", "low_52w"),
    "golden_cross": (_rule("sma_50 crosses above sma_200"), "The 50-day average rose above the 200-day", "sma_50"),
    "death_cross": (_rule("sma_50 crosses below sma_200"), "The 50-day average fell below the 200-day", "sma_50"),
    "rsi_overbought": (_rule("rsi_14 crosses above 70"), "RSI rose into the overbought zone, to {}", "rsi_14"),
    "rsi_oversold": (_rule("rsi_14 crosses below 30"), "RSI fell into the oversold zone, to {}", "rsi_14"),
    "unusual_volume": (_rule(f"volume_ratio >= {UNUSUAL_VOLUME_RATIO}"), "Volume was {} its average", "volume_ratio"),
}


def price_signals(inputs: Inputs, span: range) -> list[Signal]:
    return [
        *_unusual_moves(inputs, span),
        *_extended_move(inputs),
        *_splits(inputs, span),
        *_dividends(inputs, span),
        *_milestones(inputs, span),
    ]


def has_signal_of_a_fall(inputs: Inputs) -> bool:
    """Return whether the latest session raised a listed signal that a dividend could have caused."""
    return any(_MILESTONES[kind][0](inputs)[-1] for kind in ("rsi_oversold", "low_52w"))


def when(inputs: Inputs, index: int) -> str:
    """Return words for the day of something that did not happen in the latest session."""
    return "" if index == len(inputs.bars) - 1 else f" on {figures.day(inputs.bars.day(index))}"


def dividend_counted(inputs: Inputs, index: int) -> str:
    """Return the words that mark a change as including that day's dividend; empty on any other day."""
    return " with its dividend" if inputs.bars.dividend[index] else ""


def split_in_words(ratio: float) -> str:
    return f"{ratio:.4g}-for-1 split" if ratio > 1 else f"1-for-{1 / ratio:.4g} reverse split"


def _threshold(normal: Floats | float) -> Floats:
    return np.maximum(np.fmin(UNUSUAL_DEVIATIONS * normal, UNUSUAL_PERCENT), _LEAST_MOVE)


def _unusual_moves(inputs: Inputs, span: range) -> Iterator[Signal]:
    bars, change, normal = inputs.bars, inputs.with_dividends.series("change_1d"), inputs.series("normal_move")
    # The price itself must have moved too, or a dividend listed on the wrong day would be told as a rise.
    unusual = np.minimum(np.abs(change), np.abs(inputs.series("change_1d"))) >= _threshold(normal)
    largest_first = sorted((index for index in span if unusual[index]), key=lambda index: -abs(change[index]))
    for place, index in enumerate(largest_first):
        if place >= _MOST_MOVES and index != len(bars) - 1:
            continue
        size = figures.percent(abs(change[index]), signed=False)
        text = f"{'Rose' if change[index] > 0 else 'Fell'} {size}{dividend_counted(inputs, index)}{when(inputs, index)}"
        text = ", ".join(filter(None, (text, against_normal(change[index], normal[index]))))
        yield Signal("unusual_move", text + ".", bars.day(index), unusual_move_key(bars.day(index)))


def unusual_move_key(day: date) -> str:
    return f"unusual_move:{day}"


def against_normal(change: float, normal: float) -> str:
    """Return the move as a multiple of a normal one, in words; empty for a price that hardly moves."""
    if not normal >= 0.05:
        return ""
    return f"{figures.number(abs(change) / normal, 1)} times its normal day of {figures.percent(normal, signed=False)}"


def extended_change(inputs: Inputs) -> float:
    """Return the percent change from the close to the after-hours or pre-market price; NaN without one."""
    quote = inputs.snapshot.quote
    return float(quote.extended.price / inputs.bars.close[-1] - 1) * 100 if quote and quote.extended else math.nan


def _extended_move(inputs: Inputs) -> Iterator[Signal]:
    snapshot, change = inputs.snapshot, extended_change(inputs)
    if not (snapshot.quote and (traded := snapshot.quote.extended) and snapshot.instrument):
        return
    if abs(change) >= _threshold(inputs.series("volatility")[-1] / math.sqrt(SESSIONS_A_YEAR)):
        time = traded.time.astimezone(ZoneInfo(snapshot.instrument.timezone))
        text = (
            f"{traded.period.capitalize()}: {figures.percent(change)} from the close,"
            f" to {figures.price(traded.price, snapshot.currency)} at {time:%H:%M %Z} on {figures.day(time.date())}."
        )
        if snapshot.profile and snapshot.profile.ex_dividend_date == time.date() != snapshot.session:
            text += " That price is ex-dividend, and the dividend is not added back."
        yield Signal("extended_move", text, time.date(), f"extended_move:{snapshot.session}:{change > 0}")


def _splits(inputs: Inputs, span: range) -> Iterator[Signal]:
    for index in span:
        if ratio := float(inputs.bars.split[index]):
            text = f"A {split_in_words(ratio)} took effect{when(inputs, index)}; earlier prices are restated."
            yield Signal("split", text, inputs.bars.day(index), f"split:{inputs.bars.day(index)}")


def _dividends(inputs: Inputs, span: range) -> Iterator[Signal]:
    for index in (index for index in span if inputs.bars.dividend[index]):
        quoted, whole = (each.series("change_1d")[index] for each in (inputs, inputs.with_dividends))
        if whole - quoted < _TELLING_DIVIDEND * inputs.series("normal_move")[index]:
            continue
        day, paid = inputs.bars.day(index), figures.price(inputs.bars.dividend[index], inputs.snapshot.currency)
        text = f"Went ex-dividend{when(inputs, index)}, paying {paid} a share"
        if math.isfinite(whole):
            text += f": {figures.percent(whole, 2)} with it, and {figures.percent(quoted, 2)} on price alone"
        yield Signal("ex_dividend", text + ".", day, f"ex_dividend:{day}")


def _milestones(inputs: Inputs, span: range) -> Iterator[Signal]:
    for kind, (test, words, metric) in _MILESTONES.items():
        passed = test(inputs)
        if (index := next((index for index in reversed(span) if passed[index]), None)) is not None:
            # The key has no date, so that a run of new highs is news once.
            text = words.format(shown_at(metric, inputs, index)) + when(inputs, index) + "."
            yield Signal(kind, text, inputs.bars.day(index), kind)
