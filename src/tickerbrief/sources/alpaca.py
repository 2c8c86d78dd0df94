"""Alpaca's free plan: daily bars and news of US listings. It has no quotes, and does not say what a symbol is."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import UTC, date, datetime, timedelta
from typing import Any, ClassVar

import numpy as np

from tickerbrief.domain.bars import Bars, Floats
from tickerbrief.domain.market import Instrument
from tickerbrief.domain.news import Headline
from tickerbrief.sources.calendars import closing_time, last_session
from tickerbrief.sources.entities import plain_summary, plain_text
from tickerbrief.sources.exchanges import likely_exchange
from tickerbrief.sources.interfaces import ChartReply, NewsReply, QuoteReply, StoppedError, TooEarlyError
from tickerbrief.sources.keyed import KeyedSource, RejectedError, us_symbol, web_link

_NEW_YORK = likely_exchange("")
_DELAY = timedelta(minutes=16)  # the free plan withholds the last 15
_BARS_IN_A_PAGE, _HEADLINES_IN_A_PAGE, _MOST_HEADLINES = 10_000, 50, 200
_HALF_A_CENT = 0.005  # by which an adjusted price may have been rounded


class Alpaca(KeyedSource):
    name = "alpaca"
    gives = "US prices and news"
    url = "https://data.alpaca.markets"
    variables: ClassVar = {"APCA-API-KEY-ID": "APCA_API_KEY_ID", "APCA-API-SECRET-KEY": "APCA_API_SECRET_KEY"}
    limits = ((190, 60),)  # of 200
    closes_per_request = 50

    def quotes(self, symbols: Sequence[str]) -> Mapping[str, QuoteReply | None]:
        raise StoppedError("Alpaca has no quotes")

    def instrument(self, symbol: str) -> Instrument:
        self._listed(symbol)
        return Instrument(symbol, symbol, "stock", "USD", *_NEW_YORK)

    def chart(self, symbol: str, first: date) -> ChartReply:
        return ChartReply(self.instrument(symbol), self.closes([symbol], first).get(symbol))

    def closes(self, symbols: Sequence[str], first: date) -> Mapping[str, Bars]:
        """Return whole bars. It lists no splits or dividends, so they are read from three adjustments of its prices."""
        now = self._clock()
        if now < closing_time(*_NEW_YORK, last_session(*_NEW_YORK, now)) + _DELAY:
            raise TooEarlyError("Alpaca has a close only 15 minutes after it")
        spelled = {us_symbol(symbol): symbol for symbol in symbols if us_symbol(symbol)}
        split = self._rows(list(spelled), first, "split")
        raw, whole = (self._rows(list(split), first, adjustment) for adjustment in ("raw", "split,dividend"))
        return {
            symbol: bars
            for name, symbol in spelled.items()
            if name in split and name in raw and name in whole and (bars := _bars(split[name], raw[name], whole[name]))
        }

    def headlines(self, symbol: str) -> tuple[Headline, ...]:
        return self.headlines_since(symbol, self._clock() - timedelta(days=7), 0).headlines

    def headlines_since(self, symbol: str, since: datetime, expected: int) -> NewsReply:
        # One symbol at a time, since a busy one would fill every page.
        start = f"{since.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"
        asked: dict[str, str | int] = {"symbols": self._listed(symbol), "start": start, "limit": _HEADLINES_IN_A_PAGE}
        headlines: list[Headline] = []
        for _ in range(_MOST_HEADLINES // _HEADLINES_IN_A_PAGE):
            page, token = self._get("/v1beta1/news", asked, _page_of_news)
            headlines += page
            if not token:
                return NewsReply(tuple(headlines))
            asked["page_token"] = token
        return NewsReply(tuple(headlines), headlines[-1].published if headlines else None)

    def _rows(self, symbols: list[str], first: date, adjustment: str) -> dict[str, Floats]:
        """Return each symbol's rows of day, open, high, low, close and volume. With no `end`, it gives all it may."""
        pages, token = defaultdict(list), ""
        while symbols:
            asked: dict[str, str | int] = {"symbols": ",".join(symbols), "timeframe": "1Day", "start": str(first)}
            asked |= {"adjustment": adjustment, "feed": "sip", "limit": _BARS_IN_A_PAGE}
            try:
                page, following = self._get(
                    "/v2/stocks/bars", asked | ({"page_token": token} if token else {}), _page_of_bars
                )
            except RejectedError as error:
                # One symbol that it takes for malformed fails the whole request.
                valid = [symbol for symbol in symbols if f'invalid symbol: {symbol}"' not in error.reply]
                if valid == symbols:
                    raise
                symbols = valid
                continue
            for symbol, rows in page.items():
                pages[symbol].append(rows)
            if following in ("", token):
                break
            token = following
        return {symbol: np.concatenate(parts) for symbol, parts in pages.items()}


def _page_of_bars(body: Any) -> tuple[dict[str, Floats], str]:
    page = {}
    for symbol, bars in (body["bars"] or {}).items():
        if bars:
            # A bar is stamped at midnight in New York, which is the same day in UTC.
            days = np.array([bar["t"][:10] for bar in bars], dtype="datetime64[D]").astype(float)
            page[symbol] = np.column_stack([days, np.array([[bar[key] for key in "ohlcv"] for bar in bars], float)])
    return page, body.get("next_page_token") or ""


def _page_of_news(body: Any) -> tuple[list[Headline], str]:
    headlines = [
        Headline(
            plain_text(item["headline"]),
            web_link(item.get("url")),
            plain_text(item.get("source")),
            datetime.fromisoformat(item["created_at"]).astimezone(UTC),
            plain_summary(item.get("summary")),
        )
        for item in body["news"]
    ]
    return [each for each in headlines if each.title], body.get("next_page_token") or ""


def _bars(split: Floats, raw: Floats, whole: Floats) -> Bars | None:
    """Return the bars of the days that have a close in all three: adjusted for splits, for nothing, and for both."""
    by_day = [{row[0]: index for index, row in enumerate(rows.tolist()) if row[4] > 0} for rows in (split, raw, whole)]
    if not (days := sorted(by_day[0].keys() & by_day[1].keys() & by_day[2].keys())):
        return None
    split, raw, whole = (rows[[at[day] for day in days]] for rows, at in zip((split, raw, whole), by_day, strict=True))
    close = split[:, 4]
    shares = _levels(raw[:, 4], close)  # how many of today's shares one of that day's has become
    paid = _levels(whole[:, 4], close)
    ratio = np.append(1, shares[:-1] / shares[1:])
    dividend = np.append(0, close[:-1] * (1 - paid[:-1] / paid[1:]))
    # Prices can be restated for a split before its first bar. They are put back, so that no split goes unlisted.
    scale = _round_terms(shares[-1])
    return Bars(
        days=np.array(days).astype("datetime64[D]"),
        open=split[:, 1] * scale,
        high=split[:, 2] * scale,
        low=split[:, 3] * scale,
        close=close * scale,
        adj_close=whole[:, 4] * scale,
        volume=split[:, 5] / scale,
        dividend=np.round(np.maximum(dividend, 0) * scale, 3),
        split=np.array([0.0 if each == 1 else _round_terms(each) for each in ratio.tolist()]),
        provisional=np.zeros(len(days), dtype=bool),
    )


def _levels(prices: Floats, base: Floats) -> Floats:
    """Return the ratio of two series of prices, level between the steps that rounding cannot account for."""
    ratio = prices / base
    slack = ratio * _HALF_A_CENT * (1 / prices + 1 / base)
    stretch = np.append(0, np.cumsum(abs(np.diff(ratio)) > (slack[1:] + slack[:-1]) * 1.01))
    levels: Floats = (np.bincount(stretch, prices) / np.bincount(stretch, base))[stretch]
    return levels


def _round_terms(ratio: float) -> float:
    """Return a split's ratio as the simplest fraction that is within a fifth of a percent, if there is one."""
    larger = max(ratio, 1 / ratio)
    terms = (round(larger * old) / old for old in range(1, 21))
    found = next((each for each in terms if abs(each / larger - 1) < 0.002), larger)
    return float(found if ratio >= 1 else 1 / found)
