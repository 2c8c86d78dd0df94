"""A price falls by its dividend on the ex-date, and the holder has lost nothing."""

from dataclasses import replace

import numpy as np

from tickerbrief.domain.bars import Bars

LARGE_DIVIDEND = 0.02  # of the price; from here on, one payment bends averages and indicators for weeks


def with_dividends(bars: Bars, least: float = 0) -> Bars:
    """Return the bars with earlier prices scaled down for each dividend over `least` of the price, as for a split.

    A change across an ex-date is then the holder's. With no such dividend, the same object comes back.
    """
    counted = np.where(bars.dividend > least * (bars.close + bars.dividend), bars.dividend, 0)
    if not counted.any():
        return bars
    steps = bars.close / (bars.close + counted)
    scales = np.append(np.cumprod(steps[:0:-1])[::-1], 1.0)
    prices = {name: getattr(bars, name) * scales for name in ("open", "high", "low", "close")}
    return replace(bars, dividend=(bars.dividend - counted) * scales, version=None, **prices)
