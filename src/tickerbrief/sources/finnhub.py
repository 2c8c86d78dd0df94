"""Finnhub's free plan: news of US companies, and the earnings calendar. Its terms allow personal use alone."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from typing import Any, ClassVar, Literal

from tickerbrief.domain.market import EarningsDate
from tickerbrief.domain.news import Headline
from tickerbrief.sources.entities import plain_summary, plain_text
from tickerbrief.sources.interfaces import NewsReply
from tickerbrief.sources.keyed import KeyedSource, web_link

_DAY = timedelta(days=1)
_MOST_HEADLINES = 250  # it gives the newest, and has no further page
_LONG_CALENDAR = 1_000  # rows; a longer reply may have been cut short
_HOURS: Mapping[str, Literal["before the open", "after the close"]] = {
    "bmo": "before the open",
    "amc": "after the close",
}


class Finnhub(KeyedSource):
    name = "finnhub"
    gives = "news and earnings dates"
    url = "https://finnhub.io/api/v1"
    variables: ClassVar = {"X-Finnhub-Token": "FINNHUB_API_KEY"}
    limits = ((55, 60), (25, 1))  # of 60 and 30

    def headlines(self, symbol: str) -> tuple[Headline, ...]:
        return self.headlines_since(symbol, self._clock() - 7 * _DAY, 0).headlines

    def headlines_since(self, symbol: str, since: datetime, expected: int) -> NewsReply:
        # A day more at each end: its times can be hours early, and its days are in no stated zone.
        days = {"from": str((since - _DAY).date()), "to": str((self._clock() + _DAY).date())}
        listed = self._get("/company-news", {"symbol": self._listed(symbol), **days}, _headlines)
        end = min((each.published for each in listed if each.published), default=since)
        cut_off = len(listed) >= _MOST_HEADLINES and end > since
        return NewsReply(tuple(each for each in listed if each.title), end if cut_off else None)

    def earnings(self, first: date, last: date) -> Mapping[str, Sequence[EarningsDate]]:
        dates = defaultdict(list)
        for row in self._calendar(first, last):
            with suppress(ValueError, LookupError, TypeError, AttributeError):  # one odd row must not cost the others
                figures = (_number(row.get(name)) for name in ("epsActual", "epsEstimate"))
                found = EarningsDate(
                    self.name, date.fromisoformat(row["date"]), _HOURS.get(row.get("hour"), ""), *figures
                )
                dates[row["symbol"].replace(".", "-")].append(found)
        return dict(dates)

    def _calendar(self, first: date, last: date) -> list[Any]:
        days = {"from": str(first), "to": str(last)}
        rows = self._get("/calendar/earnings", days, lambda body: list(body["earningsCalendar"]))
        if len(rows) < _LONG_CALENDAR or first == last:
            return rows
        middle = first + (last - first) // 2
        return self._calendar(first, middle) + self._calendar(middle + _DAY, last)


def _headlines(items: Any) -> list[Headline]:
    if not isinstance(items, list):
        raise TypeError
    return [
        Headline(
            plain_text(item["headline"]),
            web_link(item.get("url")),
            plain_text(item.get("source")),
            datetime.fromtimestamp(seconds, UTC) if (seconds := _number(item.get("datetime"))) else None,
            plain_summary(item.get("summary")),
            personal=True,
        )
        for item in items
    ]


def _number(value: object) -> float | None:
    return float(value) if isinstance(value, int | float) and math.isfinite(value) else None
