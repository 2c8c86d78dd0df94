"""The sample market in the place of every outside source."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from tickerbrief.domain.clock import SAMPLE_NOW, Clock
from tickerbrief.domain.company import CompanyFacts, Consensus, InsiderTrade
from tickerbrief.domain.errors import SourceError
from tickerbrief.domain.market import (
    ExtendedPrice,
    FundHolding,
    Instrument,
    Profile,
    Provenance,
    Quote,
    ReportedQuarter,
)
from tickerbrief.domain.news import Filing, FilingFeed, Headline
from tickerbrief.sources.calendars import closing_time, last_session
from tickerbrief.sources.interfaces import ChartReply, QuoteReply
from tickerbrief.sources.sample.companies import COMPANIES, SESSION
from tickerbrief.sources.sample.prices import history

_SHARES = 3e8
_SECTOR = "industrials"
_REPORTED_AT, _QUARTER_END = SAMPLE_NOW - timedelta(hours=24), date(2026, 2, 28)


def _instrument(symbol: str) -> Instrument:
    company = COMPANIES[symbol]
    if company.london:
        return Instrument(symbol, company.name, company.kind, "GBp", "LSE", "Europe/London")
    return Instrument(symbol, company.name, company.kind, "USD", "NYQ")


@dataclass
class SampleMarket:
    """Prices, news and look-ups for each company as it stood at the clock's time."""

    clock: Clock
    name: str = "sample"

    def quotes(self, symbols: Sequence[str]) -> Mapping[str, QuoteReply | None]:
        return {symbol: self._listing(symbol) if symbol in COMPANIES else None for symbol in symbols}

    def chart(self, symbol: str, first: date) -> ChartReply:
        if symbol not in COMPANIES:
            raise SourceError("the sample market has no such symbol", permanent=True)
        listing = _instrument(symbol)
        last = last_session(listing.exchange, listing.timezone, self.clock())
        return ChartReply(listing, history(symbol, first, last))

    def profile(self, instrument: Instrument) -> Profile:
        company, origin = COMPANIES[instrument.symbol], Provenance(self.name, self.clock())
        if company.kind == "etf":
            held = (FundHolding(symbol, COMPANIES[symbol].name, weight) for symbol, weight in company.holdings.items())
            return Profile(origin, holdings=tuple(held), sector_weights={_SECTOR: 100})
        earned = company.reported if self.clock() >= _REPORTED_AT else None
        return Profile(
            origin,
            _SECTOR,
            company.industry,
            profit_margin=company.margin,
            revenue_growth=company.growth,
            earnings_growth=company.growth * 1.5,
            return_on_equity=company.margin * 1.4,
            debt_to_equity=round(company.beta * 0.6, 2),
            ex_dividend_date=company.ex_dividend,
            reported=ReportedQuarter(_QUARTER_END, *earned, "USD") if earned else None,
        )

    def company(self, instrument: Instrument) -> CompanyFacts:
        profile, company = self.profile(instrument), COMPANIES[instrument.symbol]
        return CompanyFacts(
            profile.provenance,
            f"{company.name} is a fictional company in {company.industry.replace('-', ' ')}.",
            Consensus(12, "hold", *(round(company.close * part) for part in (1.1, 0.8, 1.4))),
            (profile.reported,) if profile.reported else (),
        )

    def headlines(self, symbol: str) -> tuple[Headline, ...]:
        written = (
            Headline(
                title, f"https://news.example/{symbol.lower()}/{hours}", publisher, SAMPLE_NOW - timedelta(hours=hours)
            )
            for hours, publisher, title in COMPANIES[symbol].news
        )
        return tuple(each for each in written if each.published and each.published <= self.clock())

    def search_news(self, query: str, count: int) -> tuple[Headline, ...]:
        everything = [headline for symbol in COMPANIES for headline in self.headlines(symbol)]
        words = set(query.lower().split())
        wanted = (each for each in everything if _SECTOR in words or words & set(each.title.lower().split()))
        return tuple(wanted)[:count]

    def search(self, text: str) -> tuple[Instrument, ...]:
        return tuple(
            _instrument(each) for each in COMPANIES if text.lower() in f"{each} {COMPANIES[each].name}".lower()
        )

    def companies(self, key: str) -> tuple[Instrument, ...]:
        stocks = {symbol: company for symbol, company in COMPANIES.items() if company.kind == "stock"}
        return tuple(_instrument(symbol) for symbol, company in stocks.items() if key in (_SECTOR, company.industry))

    def _listing(self, symbol: str) -> QuoteReply:
        company, listing, now = COMPANIES[symbol], _instrument(symbol), self.clock()
        bars = self.chart(symbol, date.min).bars
        assert bars, "the sample's history starts years before any clock that it is given"
        close, fund, today = float(bars.close[-1]), company.kind == "etf", bars.day(-1) == SESSION
        per_share = close / (100 if company.london else 1)
        early = ExtendedPrice("pre-market", close * (1 + (company.pre_market or 0) / 100), now - timedelta(minutes=5))
        quote = Quote(
            close,
            closing_time(listing.exchange, listing.timezone, bars.day(-1)),
            Provenance(self.name, now),
            previous_close=float(bars.close[-2]),
            open=float(bars.open[-1]),
            high=float(bars.high[-1]),
            low=float(bars.low[-1]),
            volume=float(bars.volume[-1]),
            extended=early if company.pre_market and today else None,
            earnings_date=company.earnings,
            last_report=_REPORTED_AT if company.reported and now >= _REPORTED_AT else None,
            pe=company.pe,
            forward_pe=company.pe and company.pe / (1 + company.growth / 100),
            price_to_book=company.pe and company.pe * company.margin * 0.014,
            eps=company.pe and per_share / company.pe,
            market_cap=None if fund else per_share * _SHARES,
            dividend_yield=2.4 if company.ex_dividend else None,
            expense_ratio=0.05 if fund else None,
            net_assets=close * _SHARES if fund else None,
        )
        return QuoteReply(listing, quote)


@dataclass(frozen=True, slots=True)
class SampleFilings:
    clock: Clock

    def filings(self, instruments: Iterable[Instrument], since: date) -> dict[str, FilingFeed]:
        return {
            each.symbol: FilingFeed(self._filed(each.symbol), Provenance("sample", self.clock()))
            for each in instruments
        }

    def financials(self, symbol: str) -> None:
        """The fictional companies report no figures."""

    def insider_trades(self, forms: Sequence[Filing]) -> dict[str, tuple[InsiderTrade, ...]]:
        return {}

    def sic_peers(self, symbol: str) -> tuple[str, ...]:
        return ()

    def _filed(self, symbol: str) -> tuple[Filing, ...]:
        return tuple(
            Filing(form, items, f"https://filings.example/{symbol.lower()}/{number}", f"{symbol}-{number}", SESSION)
            for number, (form, items) in enumerate(COMPANIES[symbol].filings)
            if self.clock().date() > SESSION
        )
