"""A fictional listing, and what Yahoo would say of it at a given moment."""

import math
import random
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from statistics import fmean
from zoneinfo import ZoneInfo

from tickerbrief.sources.calendars import closing_time
from tickerbrief.sources.exchanges import BY_CODE


def walk(count=300, start=100.0, seed=0, daily=0.01):
    """Seeded closes that never move more than `daily` in a session, and so raise no unusual move."""
    dice, closes = random.Random(seed), [start]
    while len(closes) < count:
        closes.append(round(closes[-1] * (1 + dice.uniform(-daily, daily)), 2))
    return closes


@dataclass
class Listing:
    """`closes` are as traded on each day. Yahoo adjusts the earlier ones once a split's day has come."""

    symbol: str
    name: str
    kind: str
    exchange: str
    currency: str
    closes: dict  # by day
    volumes: dict = field(default_factory=dict)  # by day; a million otherwise
    splits: dict = field(default_factory=dict)  # day: new shares for one old
    dividends: dict = field(default_factory=dict)  # day: cash a share
    quote: dict = field(default_factory=dict)  # fields of Yahoo's quote, laid over the computed ones
    modules: dict = field(default_factory=dict)  # of quoteSummary
    quarters: list = field(default_factory=list)  # of earningsHistory: when it was reported, and its row
    news: list = field(default_factory=list)
    chart_closes: dict = field(default_factory=dict)  # faults of the chart alone. day: a close, NaN, or None for no row
    spark_closes: dict = field(default_factory=dict)  # likewise, of spark alone

    @property
    def timezone(self):
        return BY_CODE[self.exchange].timezone if self.exchange in BY_CODE else "Europe/London"

    def opens(self, day):
        return datetime.combine(day, time(9, 30), ZoneInfo(self.timezone))

    def ends(self, day):
        return closing_time(self.exchange, self.timezone, day)

    def rows(self, now):
        """Oldest first: day, close, adjusted close, volume and dividend. An open market's day is there too."""
        today = now.astimezone(ZoneInfo(self.timezone)).date()
        last = today if self.opens(today) <= now else today - timedelta(days=1)
        days = [day for day in sorted(self.closes) if day <= last]
        rows, shares, kept, paid = [], 1, 1, 0
        for day in reversed(days):
            close = self.closes[day] / shares
            kept *= 1 - paid / close
            paid = self.dividends.get(day, 0) / shares
            rows.append((day, close, close * kept, round(self.volumes.get(day, 1_000_000) * shares), paid))
            shares *= self.splits.get(day, 1)
        return rows[::-1]

    def identity(self):
        names = {"symbol": self.symbol, "longName": self.name, "shortName": self.name[:31]}
        return names | {"currency": self.currency, "exchangeTimezoneName": self.timezone}

    def quote_row(self, now):
        row = self.identity() | {"quoteType": self.kind, "exchange": self.exchange, "marketState": "CLOSED"}
        if rows := self.rows(now):
            day, close, _, volume, _ = rows[-1]
            opened, high, low = _range(close, volume)
            year_ago = day - timedelta(days=365)
            year = [(each[1], each[3]) for each in rows if each[0] > year_ago]
            row |= {
                "marketState": "REGULAR" if now < self.ends(day) else "CLOSED",
                "regularMarketTime": int(min(now, self.ends(day)).timestamp()),
                "regularMarketPrice": round(close, 4),
                "regularMarketPreviousClose": round(rows[-2][1], 4) if len(rows) > 1 else None,
                "regularMarketOpen": opened,
                "regularMarketDayHigh": high,
                "regularMarketDayLow": low,
                "regularMarketVolume": volume,
                "averageDailyVolume3Month": fmean(each[3] for each in rows[-63:]),
                "fiftyDayAverage": fmean(each[1] for each in rows[-50:]),
                "twoHundredDayAverage": fmean(each[1] for each in rows[-200:]),
                "fiftyTwoWeekHigh": _range(*max(year))[1],
                "fiftyTwoWeekLow": _range(*min(year))[2],
            }
        return {name: value for name, value in (row | self.quote).items() if value is not None}

    def spark(self, now, since):
        faults = self.chart_closes | self.spark_closes
        rows = [(int(self.opens(day).timestamp()), faults.get(day, close)) for day, close, *_ in self.rows(now)]
        rows = [(stamp, close) for stamp, close in rows if stamp >= since and close is not None]
        closes = [None if math.isnan(close) else close for _, close in rows]
        return {"symbol": self.symbol, "timestamp": [stamp for stamp, _ in rows], "close": closes}

    def chart(self, now, since):
        result = {"meta": self.identity() | {"instrumentType": self.kind, "exchangeName": self.exchange}}
        stamps, table, events = [], [], {"dividends": {}, "splits": {}}
        rows = self.rows(now)
        for place, (day, close, adjusted, volume, paid) in enumerate(rows):
            stamp, served = int(self.opens(day).timestamp()), self.chart_closes.get(day, close)
            if stamp < since or served is None:
                continue
            stamps.append(stamp)
            prices = (*_range(served, volume), served, adjusted * served / close)
            before = rows[max(0, place - 1)][1]
            if day not in self.volumes and served == close and 1.15 < max(close / before, before / close) < 4:
                # A leap overnight on the usual volume is what a split looks like, so this one builds up over the day.
                prices = (before, max(before, prices[1]), min(before, prices[2]), *prices[3:])
            if self.kind == "CURRENCY":  # it opens where the day before ended, and once finished "closes" there too
                shown = served if place == len(rows) - 1 else before
                prices = (before, max(before, served), min(before, served), shown, shown)
            table.append([*(None if math.isnan(price) else price for price in prices), volume])
            if paid:
                events["dividends"][stamp] = {"date": stamp, "amount": paid}
            if day in self.splits:
                events["splits"][stamp] = {"date": stamp, "numerator": self.splits[day], "denominator": 1}
        if not stamps:
            return result | {"indicators": {"quote": [{}], "adjclose": [{}]}}
        names = ("open", "high", "low", "close", "adjclose", "volume")
        columns = dict(zip(names, zip(*table, strict=True), strict=True))
        indicators = {"adjclose": [{"adjclose": columns.pop("adjclose")}], "quote": [columns]}
        return result | {"timestamp": stamps, "events": events, "indicators": indicators}


def _range(close, volume):
    if not volume:
        return close, close, close
    return round(close * 0.998, 4), round(close * 1.005, 4), round(close * 0.995, 4)


def as_day(value):
    return date.fromisoformat(value) if isinstance(value, str) else value
