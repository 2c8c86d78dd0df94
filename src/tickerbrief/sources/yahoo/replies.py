"""Yahoo's JSON as domain types. This is the border: units are made uniform, and only finite numbers pass."""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime
from functools import lru_cache
from typing import Any, Literal
from zoneinfo import ZoneInfo

import numpy as np
from numpy.typing import NDArray

from tickerbrief.domain.bars import Bars, Days, Floats
from tickerbrief.domain.company import CompanyFacts, Consensus
from tickerbrief.domain.figures import MAJOR_UNITS, major_currency
from tickerbrief.domain.market import (
    ExtendedPrice,
    FundHolding,
    Instrument,
    Profile,
    Provenance,
    Quote,
    ReportedQuarter,
)
from tickerbrief.domain.news import Headline
from tickerbrief.sources.entities import plain_summary, plain_text
from tickerbrief.sources.exchanges import BY_CODE
from tickerbrief.sources.interfaces import ChartReply, QuoteReply, on_bars

Json = Mapping[str, Any]

_KINDS: Mapping[str, Literal["stock", "etf"]] = {"EQUITY": "stock", "ETF": "etf"}
_PERIODS: Mapping[str, Literal["after-hours", "pre-market"]] = {"preMarket": "pre-market", "postMarket": "after-hours"}
_AVERAGES = {50: "fiftyDayAverage", 200: "twoHundredDayAverage"}
_YEAR_2200 = 7_258_118_400
_LONG_WEEKEND = np.timedelta64(4, "D")


def listing(row: Json, provenance: Provenance) -> QuoteReply | None:
    if row["quoteType"] == "NONE":
        return None
    instrument = _instrument(row["symbol"], row["quoteType"], row.get("exchange"), row)
    price, traded = _positive(row.get("regularMarketPrice")), _moment(row.get("regularMarketTime"))
    if not price or not traded:
        return QuoteReply(instrument, None)
    is_fund = instrument.kind == "etf"
    report = _next_report(row, provenance.fetched_at)
    low, high = _positive(row.get("fiftyTwoWeekLow")), _positive(row.get("fiftyTwoWeekHigh"))
    quote = Quote(
        price=price,
        time=traded,
        provenance=provenance,
        market_open=row.get("marketState") == "REGULAR",
        previous_close=_positive(row.get("regularMarketPreviousClose")),
        open=_positive(row.get("regularMarketOpen")),
        high=_positive(row.get("regularMarketDayHigh")),
        low=_positive(row.get("regularMarketDayLow")),
        volume=_positive(row.get("regularMarketVolume")),
        extended=_extended(row, price, traded),
        earnings_date=report.astimezone(ZoneInfo(instrument.timezone)).date() if report else None,
        earnings_estimated=bool(report and row.get("isEarningsDateEstimate")),
        pe=_positive(row.get("trailingPE")),
        forward_pe=_positive(row.get("forwardPE")),
        price_to_book=None if is_fund else _price_to_book(row, price, instrument.currency),
        eps=None if is_fund else _number(row.get("epsTrailingTwelveMonths")),
        market_cap=None if is_fund else _positive(row.get("marketCap")),  # a fund's is not its size
        dividend_yield=_number(row.get("dividendYield")),  # percent here, though a fraction in quoteSummary
        expense_ratio=_number(row.get("netExpenseRatio")),
        net_assets=_positive(row.get("netAssets")),
        last_report=_last_report(row, provenance.fetched_at),
        average_volume=_positive(row.get("averageDailyVolume3Month")),
        year_range=(low, high) if low and high else None,
    )
    averages = {sessions: mean for sessions, name in _AVERAGES.items() if (mean := _positive(row.get(name)))}
    return QuoteReply(instrument, quote, averages, _has_foreign_accounts(row, instrument.currency))


def match(row: Json) -> Instrument:
    """Return the instrument in one result of a search."""
    names = {"longName": row.get("longname"), "shortName": row.get("shortname")}
    return _instrument(row["symbol"], row.get("quoteType", ""), row.get("exchange"), names)


def chart(symbol: str, result: Json) -> ChartReply:
    meta = result["meta"]
    instrument = _instrument(symbol, meta["instrumentType"], meta.get("exchangeName"), meta)
    if not result.get("timestamp"):
        return ChartReply(instrument, None)
    zone = ZoneInfo(instrument.timezone)
    days, rows = _one_row_a_day(tuple(result["timestamp"]), zone)
    indicators, events = result["indicators"], result.get("events") or {}
    served = indicators["quote"][0]
    adjusted = (indicators.get("adjclose") or [{}])[0].get("adjclose") or served["close"]
    columns = {name: served[name] for name in ("open", "high", "low", "close", "volume")} | {"adj_close": adjusted}
    dividends = [(event["date"], event["amount"]) for event in events.get("dividends", {}).values()]
    splits = [
        (event["date"], event["numerator"] / event["denominator"])
        for event in events.get("splits", {}).values()
        if event.get("denominator")
    ]
    bars = Bars(
        days=days,
        dividend=_on_days(dividends, days, zone),
        split=_on_days(splits, days, zone),
        provisional=np.zeros(len(days), dtype=bool),
        version=None,
        **{name: np.array(values, dtype=float)[rows] for name, values in columns.items()},
    )
    return ChartReply(instrument, _closing_at_next_open(bars) if meta["instrumentType"] == "CURRENCY" else bars)


def spark(result: Json, zone: ZoneInfo) -> Bars:
    """Return one symbol's closes, with nothing else known."""
    if not 0 < len(result["timestamp"]) == len(result["close"]):
        raise ValueError("the closes do not match the days")
    days, rows = _one_row_a_day(tuple(result["timestamp"]), zone)
    close, unknown, none = np.array(result["close"], float)[rows], np.full(len(days), np.nan), np.zeros(len(days))
    return Bars(days, unknown, unknown, unknown, close, close, unknown, none, none, np.zeros(len(days), bool))


@lru_cache(maxsize=16)  # the listings of one exchange share their stamps
def _one_row_a_day(stamps: tuple[int, ...], zone: ZoneInfo) -> tuple[Days, NDArray[np.intp]]:
    """The latest day can come twice, and then its later row is the right one."""
    days, from_end = np.unique(_days(stamps, zone)[::-1], return_index=True)
    return days, len(stamps) - 1 - from_end


def _closing_at_next_open(rates: Bars) -> Bars:
    """A currency pair's finished bar has about its own open for a close. The day ended where the next one opened."""
    follows = (np.diff(rates.days) <= _LONG_WEEKEND) & (rates.open[1:] > 0)
    close = np.append(np.where(follows, rates.open[1:], rates.close[:-1]), rates.close[-1])
    return replace(rates, close=close, adj_close=close)


def profile(modules: Json, provenance: Provenance) -> Profile:
    about, figures = modules.get("summaryProfile") or {}, modules.get("financialData") or {}
    ex_dividend = _moment((modules.get("calendarEvents") or {}).get("exDividendDate"))
    return Profile(
        provenance=provenance,
        sector=about.get("sectorKey") or "",
        industry=about.get("industryKey") or "",
        profit_margin=_number(figures.get("profitMargins") or None, 100),  # Yahoo gives 0 for "no revenue"
        revenue_growth=_number(figures.get("revenueGrowth"), 100),
        earnings_growth=_number(figures.get("earningsGrowth"), 100),
        return_on_equity=_number(figures.get("returnOnEquity"), 100),
        debt_to_equity=_number(figures.get("debtToEquity"), 0.01),
        ex_dividend_date=ex_dividend.date() if ex_dividend else None,  # stamped midnight UTC, wherever it trades
        holdings=tuple(
            FundHolding(row.get("symbol") or "", plain_text(row.get("holdingName") or row.get("symbol")), weight)
            for row in (modules.get("topHoldings") or {}).get("holdings") or ()
            if (weight := _number(row.get("holdingPercent"), 100))
        ),
        reported=next(reversed(_quarters(modules)), None),
        sector_weights=_sector_weights(modules.get("topHoldings") or {}),
    )


def _consensus(figures: Json) -> Consensus | None:
    key, analysts = figures.get("recommendationKey"), _positive(figures.get("numberOfAnalystOpinions"))
    rating = plain_text(key).replace("_", " ") if isinstance(key, str) and key != "none" else ""
    targets = [_positive(figures.get(f"target{which}Price")) for which in ("Mean", "Low", "High")]
    return Consensus(int(analysts) if analysts else None, rating, *targets) if rating or targets[0] else None


def company(modules: Json, provenance: Provenance) -> CompanyFacts:
    about, figures = modules.get("summaryProfile") or {}, modules.get("financialData") or {}
    return CompanyFacts(
        provenance=provenance,
        description=plain_text(about.get("longBusinessSummary")),
        consensus=_consensus(figures),
        quarters=_quarters(modules),
        currency=figures.get("financialCurrency") or "",
        operating_cash_flow=_number(figures.get("operatingCashflow")),
        free_cash_flow=_number(figures.get("freeCashflow")),
    )


def _sector_weights(fund: Json) -> dict[str, float]:
    """Yahoo divides only the part that is in stocks, and spells the sectors otherwise than for a company."""
    in_stocks = _number(fund.get("stockPosition"))
    return {
        key.replace("_", "-").replace("realestate", "real-estate"): weight
        for row in fund.get("sectorWeightings") or ()
        for key, share in row.items()
        if (weight := _number(share, 100 * (1 if in_stocks is None else in_stocks)))
    }


def _quarters(modules: Json) -> tuple[ReportedQuarter, ...]:
    quarters = (
        ReportedQuarter(end.date(), actual, _number(row.get("epsEstimate")), row.get("currency") or "")
        for row in (modules.get("earningsHistory") or {}).get("history") or ()
        if (end := _moment(row.get("quarter"))) and (actual := _number(row.get("epsActual"))) is not None
    )
    return tuple(sorted(quarters, key=lambda quarter: quarter.quarter_end))


def ticker_headlines(items: Sequence[Json]) -> tuple[Headline, ...]:
    headlines = []
    for content in (item["content"] for item in items):
        link = content.get("canonicalUrl") or content.get("clickThroughUrl") or {}
        publisher = (content.get("provider") or {}).get("displayName")
        headline = _headline(content.get("title"), link.get("url"), publisher, _iso(content.get("pubDate")))
        headlines.append(replace(headline, summary=plain_summary(content.get("summary") or content.get("description"))))
    return _titled(headlines)


def search_headlines(items: Sequence[Json]) -> tuple[Headline, ...]:
    return _titled(
        [
            _headline(
                item.get("title"), item.get("link"), item.get("publisher"), _moment(item.get("providerPublishTime"))
            )
            for item in items
        ]
    )


def _titled(headlines: list[Headline]) -> tuple[Headline, ...]:
    titled = tuple(headline for headline in headlines if headline.title)
    if headlines and not titled:
        raise ValueError("no item has a title")
    return titled


def _headline(title: str | None, url: str | None, publisher: str | None, published: datetime | None) -> Headline:
    link = url if url and url.lower().startswith(("https://", "http://")) else ""
    return Headline(plain_text(title), link, plain_text(publisher), published)


def _instrument(symbol: str, kind: str, exchange: str | None, row: Json) -> Instrument:
    usual = BY_CODE[exchange].timezone if exchange in BY_CODE else "UTC"
    return Instrument(
        symbol=symbol,
        name=plain_text(row.get("longName") or row.get("shortName") or symbol),
        kind=_KINDS.get(kind, "other"),
        currency=row.get("currency") or "",
        exchange=exchange or "",
        timezone=ZoneInfo(row.get("exchangeTimezoneName") or usual).key,
        short_name=plain_text(row.get("displayName") or row.get("shortName")),
    )


def _has_foreign_accounts(row: Json, currency: str) -> bool:
    return (row.get("financialCurrency") or major_currency(currency)) != major_currency(currency)


def _price_to_book(row: Json, price: float, currency: str) -> float | None:
    if _has_foreign_accounts(row, currency):
        return None  # Yahoo may divide a price in one currency by a book value in the other
    if currency in MAJOR_UNITS:  # and it has divided pence by pounds
        book_value = _positive(row.get("bookValue"))
        return price / 100 / book_value if book_value else None
    return _positive(row.get("priceToBook"))


def _next_report(row: Json, now: datetime) -> datetime | None:
    moments = (_moment(row.get(name)) for name in ("earningsTimestamp", "earningsTimestampStart"))
    return min((moment for moment in moments if moment and moment > now), default=None)


def _last_report(row: Json, now: datetime) -> datetime | None:
    latest, following = _moment(row.get("earningsTimestamp")), _moment(row.get("earningsTimestampStart"))
    moments = [latest, following]
    if row.get("isEarningsDateEstimate"):  # a guess that has gone by is no report
        moments = [latest] if latest and following and latest < following else []
    return max((moment for moment in moments if moment and moment <= now), default=None)


def _extended(row: Json, close: float, closed_at: datetime) -> ExtendedPrice | None:
    prices = []
    for prefix, period in _PERIODS.items():
        price, traded = _positive(row.get(f"{prefix}Price")), _moment(row.get(f"{prefix}Time"))
        if not price or not traded or traded <= closed_at:
            continue
        # On the morning of a split, its change is from another close than the one that is quoted.
        change = _number(row.get(f"{prefix}Change"))
        if change is None or math.isclose(price - change, close, rel_tol=0.02):
            prices.append(ExtendedPrice(period, price, traded))
    return max(prices, key=lambda extended: extended.time, default=None)


def _days(stamps: Sequence[int], zone: ZoneInfo) -> Days:
    epoch = date(1970, 1, 1).toordinal()
    ordinals = [datetime.fromtimestamp(stamp, zone).toordinal() for stamp in stamps]
    return (np.array(ordinals, dtype=np.int64) - epoch).astype("datetime64[D]")


def _on_days(events: list[tuple[int, float]], days: Days, zone: ZoneInfo) -> Floats:
    return on_bars(days, _days([stamp for stamp, _ in events], zone), np.array([size for _, size in events], float))


def _number(value: object, scale: float = 1) -> float | None:
    if isinstance(value, dict):  # {"raw": 1.5, "fmt": "1.50"}
        value = value.get("raw")
    if isinstance(value, bool) or not isinstance(value, int | float) or not math.isfinite(value * scale):
        return None
    return float(value) if scale == 1 else round(value * scale, 8)


def _positive(value: object) -> float | None:
    number = _number(value)
    return number if number and number > 0 else None


def _moment(seconds: object) -> datetime | None:
    number = _positive(seconds)
    return datetime.fromtimestamp(number, UTC) if number and number < _YEAR_2200 else None


def _iso(text: object) -> datetime | None:
    with suppress(ValueError):
        moment = datetime.fromisoformat(str(text))
        return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
    return None
