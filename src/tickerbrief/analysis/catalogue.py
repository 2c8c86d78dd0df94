"""The metric catalogue: rules, digests, footnotes, plans, the checker and the docs all read it."""

import math
from collections.abc import Mapping
from typing import Literal
from zoneinfo import ZoneInfo

from tickerbrief.analysis import formulas as f
from tickerbrief.analysis.metric import Measured, Metric, Unit
from tickerbrief.domain import figures
from tickerbrief.domain.bars import Bars
from tickerbrief.domain.market import Fact, Snapshot

__all__ = ["CATALOGUE", "QUESTION_NAMES", "Inputs", "Metric", "facts_of", "show", "shown_at", "unit_of", "workings"]


# A phrase is what prose calls a metric, for the claim checker; see text/patterns.py. [ ] stand for brackets.
_YEAR = "((52|fifty two) (week|wk|w)|(one|1) year|(12|twelve) month|yearly)"
_OF_THE_YEAR = (
    "(level|point|price|) (of|in|over|for|during) (the (past|last) (year|(12|twelve) months|52 weeks)|a year|52 weeks)"
)
_EARNINGS = (
    "(its|the company's|) (trailing|ttm|reported|current|annual|trailing (12|twelve) month|(last|the past) year's|) "
    "(earnings|profits)"
)
_AGAINST = (
    "(from|than|versus|vs|against|on|compared (with|to)|relative to|"
    "(than|from where|where) (it|they) (was|were|did|stood|traded)|bought)"
)
_PAID = "Large dividends are added back."


def _span(count: str, unit: str, *more: str) -> tuple[str, ...]:
    return (
        f"(the|) (past|last|trailing|latest|most recent|) ({count}) (trading|) ({unit})(|s)",
        f"{_AGAINST} ({count}) (trading|) ({unit})(|s) (ago|earlier)",
        *more,
    )


def _one(unit: str) -> tuple[str, ...]:
    """A week, a month or a year, counted back from the last session."""
    return _span(
        "one|1|a|a single", unit, f"(the|) (past|trailing) {unit}", f"the (last|latest|most recent) {unit}",
        f"{unit} (over|on) {unit}", f"{unit[0]}/{unit[0]}", f"(since|than|than at|from) this time last {unit}",
        f"{_AGAINST} (the|its) {unit} (ago|earlier) (level|price|close)",
    )  # fmt: skip


def _change(id_: str, label: str, start: str, base: f.Base, phrases: tuple[str, ...], wobble: float = 2) -> Metric:
    formula = f"The close against {start}, adjusted for splits but not dividends."
    return Metric(id_, label, "percent", formula, "Price change", f.change_since(base), phrases,
                  signed=True, uses=("close",), base=base, wobble=wobble)  # fmt: skip


def _relative(period: str, label: str, months: int) -> Metric:
    formula = f"The {label} change minus the benchmark's over the same dates, in percentage points."
    change = f"change_{period}"
    return Metric(f"relative_{period}", f"{label} change against the benchmark", "percent", formula, "Benchmark",
                  f.against_benchmark(change, f.months_ago(months)), (f"{label} change against the benchmark",),
                  signed=True, uses=(change,), wobble=2)  # fmt: skip


def _average(sessions: int) -> Metric:
    n = f"({sessions}|{ {20: 'twenty', 50: 'fifty', 200: 'two hundred'}[sessions] })"
    kind = "average|averages|average price|avg|mean|line|lines|trend line|trendline|sma|smas|ma|mas"
    phrases = (f"{n} (day|d|session|period daily) (simple|) (moving|) ({kind}|)",
               f"(average|mean) (close|closing price|price) (of|over|for) the (last|past) {n} (days|sessions)",
               f"(close|) {n} (period|) (sma|dma|ma)", f"(sma|ma) ({n}|[{n}])", f"{n} -")  # fmt: skip
    return Metric(f"sma_{sessions}", f"{sessions}-day average", "price", f"The mean of the last {sessions} closes.",
                  "Moving average", f.average(sessions), phrases)  # fmt: skip


def _reported(
    origin: Literal["quote", "profile"], id_: str, label: str, unit: Unit, formula: str, term: str, *phrases: str
) -> Metric:
    return Metric(id_, label, unit, f"{formula}, as the source reports it.", term, f.reported(origin, id_), phrases,
                  origin, signed=id_.endswith("_growth"))  # fmt: skip


# fmt: off
_METRICS = (
    Metric("close", "Close", "price", "The last price of the last completed session.", "Closing price",
           lambda m: m.bars.close, ("(share|stock|closing|settlement|last|) (price|quote)", "close", "finish", "px",
                                    "(closing|final) (print|level|mark|trade|price)", "last (trade|:|at)")),
    _change("change_1d", "1-day change", "the session before", f.sessions_ago(1),
            ("(today|yesterday)('s|) (session|trading|)", "daily", "1 d", "(one|1|single|a single) (day|session)",
             "the (latest|last|most recent|) (trading|) (day|session)", "(last|latest) (session|trading day)",
             "in a day", "day's", "(at|by) the (closing|) bell", "(at|by) the end of (trading|trade|play)",
             "when (the (closing|) bell (rang|sounded)|trading (ended|closed))", "day change"), wobble=0),
    _change("change_5d", "5-day change", "the close five sessions before", f.sessions_ago(5),
            _span("five|5", "day|session", *_one("week"), "5 d", "1 w", "the (past|last|) trading week", "weekly",
                  "(the|this) week")),
    _change("change_1m", "1-month change", "the last close a calendar month before", f.months_ago(1),
            (*_one("month"), "1 (m|mo)", "(the|this) month", "monthly")),
    _change("change_3m", "3-month change", "the last close three calendar months before", f.months_ago(3),
            _span("three|3", "month")),
    _change("change_6m", "6-month change", "the last close six calendar months before", f.months_ago(6),
            _span("six|6", "month")),
    _change("change_ytd", "Year-to-date change", "last year's final close", f.year_start,
            ("(the|) year to date", "ytd", "this (calendar|) year", "(on|for) the year", "the year so far",
             "(since|from) the (start|beginning|turn|top) of (the|this) year",
             "since (the year|january) (began|started|opened)",
             "since (new year's|new year's (day|eve)|the new year|the calendar (turned|flipped))",
             "since (year end|the end of (last year|december)|the (start|beginning) of january|last year's close)",
             "(since|than on) ((january|jan|jan.) 1(|st)|(december|dec|dec.) 31(|st))",
             "(than|from where|where) (it|they) (began|started) the year",
             "than (it was|they were|) ((at the start of|entering) the year|on (new year's day|january 1))")),
    _change("change_1y", "1-year change", "the last close a calendar year before", f.months_ago(12),
            _span("twelve|12", "month", *_one("year"), "(the|) (past|last|) 52 week(|s)", "(one|1) (yr|y)", "yoy",
                  "yearly")),
    _relative("1m", "1-month", 1),
    _relative("3m", "3-month", 3),
    _relative("6m", "6-month", 6),
    _relative("1y", "1-year", 12),

    Metric("volume", "Volume", "shares", "Shares traded in the session.", "Volume",
           lambda m: m.bars.volume, ("(trading|share|) (volume|vol|turnover)", "bought and sold", "exchanged"),
           wobble=0),
    Metric("average_volume", "Average volume", "shares", "The mean volume of the 50 sessions before.", "Volume",
           f.average_volume, ("(50 day|) (average|avg|normal|usual) (daily|) (trading|) (volume|vol|turnover)",)),
    Metric("volume_ratio", "Volume ratio", "ratio", "The session's volume over the mean of the 50 sessions before.",
           "Volume ratio", f.volume_ratio, ("volume ratio", "relative volume"), uses=("volume", "average_volume"),
           wobble=0),

    _average(20),
    _average(50),
    _average(200),
    Metric("high_52w", "52-week high", "price", "The highest intraday price of the last year.", "52-week range",
           f.year_high, (f"{_YEAR} (high|highs|peak|top)", f"(highest|high|peak) {_OF_THE_YEAR}")),
    Metric("low_52w", "52-week low", "price", "The lowest intraday price of the last year.", "52-week range",
           f.year_low, (f"{_YEAR} (low|lows|trough|bottom|floor)", f"(lowest|low) {_OF_THE_YEAR}")),
    Metric("drawdown", "Drawdown", "percent", "The close against the highest close of the last year.", "Drawdown",
           f.drawdown, ("drawdown",), signed=True, uses=("close",), wobble=2),

    Metric("rsi_14", "RSI", "points",
           "Wilder's relative strength index over 14 sessions, from 0 to 100. " + _PAID, "RSI",
           f.rsi, ("(14 (day|period|session)|fourteen day|daily|) (rsi|relative strength (index|indicator) ([rsi]|))",
                   "rsi ([14 (|d|day)]|14 day)", "rsi 14 (is|:|at|of|reads|sits|stands)"), wobble=5),
    Metric("macd", "MACD", "price", "The 12-session exponential average of the close minus the 26-session one.",
           "MACD", f.macd(0), ("macd (line|)",), signed=True, wobble=0.1),
    Metric("macd_signal", "MACD signal line", "price", "The 9-session exponential average of the MACD.", "MACD",
           f.macd(1), ("(macd|) signal line", "macd signal"), signed=True, uses=("macd",), wobble=0.1),
    Metric("bollinger_upper", "Upper Bollinger band", "price",
           "The 20-day average plus two population standard deviations of those closes.", "Bollinger Bands",
           f.bollinger_band(2), ("upper (bollinger|) band",), uses=("sma_20",)),
    Metric("bollinger_lower", "Lower Bollinger band", "price",
           "The 20-day average minus two population standard deviations of those closes.", "Bollinger Bands",
           f.bollinger_band(-2), ("lower (bollinger|) band",), uses=("sma_20",)),
    Metric("bollinger_position", "Bollinger position", "ratio",
           "Where the close is between the bands: 0 at the lower, 1 at the upper.", "Bollinger Bands",
           f.bollinger_position, ("bollinger position",), uses=("close", "bollinger_lower", "bollinger_upper"),
           wobble=0.2),

    Metric("atr_14", "Average true range", "price", "Wilder's average of the day's true range over 14 sessions.",
           "ATR", f.true_range, ("(14 day|) (atr|average true range)", "atr [14]"), wobble=0.1),
    Metric("volatility", "Volatility", "percent",
           "The standard deviation of the last 60 daily changes, times the square root of 252. " + _PAID, "Volatility",
           f.volatility, ("(annualized|annualised|realized|realised|) volatility",)),
    Metric("normal_move", "Normal day", "percent",
           "The standard deviation of the 60 daily changes before this session. " + _PAID, "Unusual move",
           f.normal_move, ("normal day",)),
    Metric("beta", "Beta", "ratio",
           "The slope of the last 252 daily changes on the benchmark's; at least 60. " + _PAID,
           "Beta", f.beta, ("beta",), wobble=0.1),

    _reported("quote", "pe", "P/E", "ratio", "Price over the last year's earnings per share", "P/E ratio",
              "(trailing|ttm|) (p/e|pe|price (to|/|) earnings|earnings multiple|multiple) (ratio|multiple|)",
              _EARNINGS, "(for (each|every)|per) (dollar|$ 1) of (trailing|annual|its|) (earnings|profit|profits)",
              "what (it|the company) (earns|earned (last year|(in|over) the (past|last) (year|(12|twelve) months)))"),
    _reported("quote", "forward_pe", "Forward P/E", "ratio", "Price over analysts' expected earnings per share",
              "Forward P/E", "(forward|fwd) (p/e|pe|price to earnings|multiple|earnings) (ratio|multiple|)"),
    _reported("quote", "price_to_book", "Price-to-book", "ratio", "Price over book value per share",
              "Price-to-book", "price (to|/) book", "p/b", "book value"),
    _reported("quote", "eps", "Earnings per share", "money", "The last year's profit per share",
              "Earnings per share", "(trailing|ttm|) (eps|earnings per share)"),
    _reported("quote", "market_cap", "Market cap", "money", "Price times shares outstanding",
              "Market capitalisation", "(market|mkt|mkt.) (cap|capitalization|capitalisation|value|valuation)", "worth",
              "(capitalization|capitalisation|mcap|equity value|price tag|valued|capitalized|capitalised)",
              "(values|valuing) (it|the company|the business)", "(market cap|) club", "cap"),
    _reported("quote", "dividend_yield", "Dividend yield", "percent", "A year's dividends over the price",
              "Dividend yield", "(annual|annualized|) (dividend|div|div.|payout|) (yield|yields|yielding)",
              "(a year|per year|annually|) in (cash|) dividends"),
    _reported("profile", "profit_margin", "Profit margin", "percent", "Net income over revenue", "Profit margin",
              "(net|net profit|net income|profit|bottom line|) (margin|margins)"),
    _reported("profile", "revenue_growth", "Revenue growth", "percent",
              "The last quarter's revenue against a year before", "Revenue growth", "(revenue|sales) growth"),
    _reported("profile", "earnings_growth", "Earnings growth", "percent",
              "The last quarter's earnings against a year before", "Earnings growth", "earnings growth"),
    _reported("profile", "return_on_equity", "Return on equity", "percent", "Net income over shareholders' equity",
              "Return on equity", "return on equity", "roe"),
    _reported("profile", "debt_to_equity", "Debt-to-equity", "ratio", "Total debt over shareholders' equity",
              "Debt-to-equity", "debt-to-equity"),
    _reported("quote", "expense_ratio", "Fee", "percent", "A fund's yearly costs over its assets", "Expense ratio",
              "expense ratio", "(annual|) fee"),
    _reported("quote", "net_assets", "Fund size", "money", "The value of all that a fund holds", "Net assets",
              "net assets", "fund size", "assets under management", "aum"),
)
# fmt: on

CATALOGUE: Mapping[str, Metric] = {metric.id: metric for metric in _METRICS}

# What a question calls metrics, besides their ids and labels. A phrase such as "worth" or "daily" is too loose there.
QUESTION_NAMES: Mapping[str, tuple[str, ...]] = {
    r"pe|price_to_earnings|price/earnings": ("pe",),
    r"forward pe": ("forward_pe",),
    r"p/b|price to book|book value": ("price_to_book",),
    r"eps": ("eps",),
    r"roe": ("return_on_equity",),
    r"atr": ("atr_14",),
    r"market (capitali[sz]ation|value)|how big": ("market_cap",),
    r"expense ratio": ("expense_ratio",),
    r"bollinger( bands?)?": ("bollinger_upper", "bollinger_lower"),
    r"(?<!day )(moving averages?|sma)": ("sma_50", "sma_200"),
    **{rf"{days}_?day|sma ?{days}": (f"sma_{days}",) for days in (20, 50, 200)},
    r"(52_week|its|a|new) highs?": ("high_52w",),
    r"(52_week|its|a|new) lows?": ("low_52w",),
    r"52_week range": ("low_52w", "high_52w"),
    r"(this|last|past) week|(five|5) days": ("change_5d",),
    r"(this|last|past) month": ("change_1m",),
    r"(three|3) months": ("change_3m",),
    r"(six|6) months": ("change_6m",),
    r"ytd|year_to_date|this year": ("change_ytd",),
    r"(last|past|over a) year|(twelve|12) months": ("change_1y",),
}


class Inputs(Measured):
    """A snapshot, measured by the catalogue."""

    def __init__(self, snapshot: Snapshot, benchmark: Bars | None = None) -> None:
        super().__init__(snapshot, benchmark, CATALOGUE)


def unit_of(metric: Metric, currency: str) -> str:
    units = {"price": currency, "money": figures.major_currency(currency), "percent": "%", "ratio": "x"}
    return units.get(metric.unit, metric.unit)


def facts_of(inputs: Measured) -> dict[str, Fact]:
    """Return every metric that can be computed for the latest bar."""
    snapshot = inputs.snapshot
    if not (snapshot.bars and snapshot.instrument and snapshot.provenance):
        return {}
    zone = ZoneInfo(snapshot.instrument.timezone)
    origins = {"bars": (snapshot.provenance.source, snapshot.bars.day(-1))}
    if quote := snapshot.quote:
        origins["quote"] = (quote.provenance.source, quote.time.astimezone(zone).date())
    if profile := snapshot.profile:
        origins["profile"] = (profile.provenance.source, profile.provenance.fetched_at.astimezone(zone).date())
    return {
        metric.id: Fact(round(value, 6) + 0.0, unit_of(metric, snapshot.currency), *origins[metric.origin])
        for metric in _METRICS
        if math.isfinite(value := float(inputs.series(metric.id)[-1]))
    }


def show(metric_id: str, fact: Fact) -> str:
    """Return a fact as the reader sees it."""
    metric = CATALOGUE[metric_id]
    if metric.unit == "price" or (metric.unit == "money" and abs(fact.value) < 1e5):
        return figures.price(fact.value, fact.unit)
    if metric.unit == "money":
        return figures.money(fact.value, fact.unit)
    if metric.unit == "percent":
        return figures.percent(fact.value, 2, signed=metric.signed)
    if metric.unit == "shares":
        return figures.compact(fact.value)
    if metric_id == "volume_ratio":
        return figures.number(fact.value, 1) + "×"
    return figures.number(fact.value, 1 if metric.unit == "points" or abs(fact.value) >= 10 else 2)


def shown_at(metric_id: str, inputs: Measured, index: int) -> str:
    """Return a metric's value on one bar, as the reader sees it; empty when it is not known."""
    value = float(inputs.series(metric_id)[index])
    unit = unit_of(CATALOGUE[metric_id], inputs.snapshot.currency)
    return show(metric_id, Fact(value, unit, "", inputs.bars.day(index))) if math.isfinite(value) else ""


def workings(metric_id: str, inputs: Inputs) -> list[tuple[str, str]]:
    """Return what a figure was computed from, as labels and values."""
    metric, bars = CATALOGUE[metric_id], inputs.snapshot.bars
    if not bars or metric.origin != "bars":
        return []
    rows = [(CATALOGUE[used].label, shown_at(used, inputs, -1)) for used in metric.uses]
    if metric.base and (start := int(metric.base(inputs)[-1])) >= 0:
        rows.append((f"Close on {figures.day(bars.day(start), year=True)}", shown_at("close", inputs, start)))
    return rows or [("Daily bars", f"{len(bars):,}, from {bars.day(0)} to {bars.day(-1)}")]
