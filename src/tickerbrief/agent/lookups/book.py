"""The book, for a question: the book's own reports, led by the holding or the period that was asked about."""

from dataclasses import dataclass, replace
from datetime import date
from typing import Literal

from tickerbrief.agent.periods import PeriodText, past_period
from tickerbrief.agent.tools import Ticker
from tickerbrief.analysis.book_history import book_history
from tickerbrief.analysis.book_returns import PeriodReturn, period_return
from tickerbrief.analysis.exposure import Exposure
from tickerbrief.domain import figures
from tickerbrief.domain.document import Document, Table
from tickerbrief.domain.market import Snapshot
from tickerbrief.portfolio.book import value_book
from tickerbrief.portfolio.book_documents import gain, in_money, known, share, statement_document
from tickerbrief.portfolio.book_performance import BookPerformance, book_performance
from tickerbrief.portfolio.exposure import book_exposure
from tickerbrief.portfolio.lookback import look_back_to
from tickerbrief.portfolio.report_documents import exposure_document, performance_document
from tickerbrief.portfolio.statement import Statement
from tickerbrief.services.book_prices import book_inputs
from tickerbrief.services.bundle import Services
from tickerbrief.workspace.symbols import read_symbol


@dataclass(frozen=True, slots=True)
class BookReading:
    """It has one of the three reports."""

    holding: str  # the symbol asked about
    statement: Statement | None = None
    exposure: Exposure | None = None
    performance: BookPerformance | None = None
    asked: PeriodReturn | None = None  # over the period asked about
    asked_until: date | None = None
    kind: Literal["book"] = "book"


def read_book(
    services: Services,
    report: Literal["positions", "performance", "exposure"] = "positions",
    ticker: Ticker = "",
    period: PeriodText = "",
) -> BookReading:
    """The reader's own portfolio: its positions, its returns, or its exposure including through funds."""
    symbol = ticker and read_symbol(ticker)
    if report == "exposure":
        return BookReading(symbol, exposure=book_exposure(services))
    if report == "positions":
        return BookReading(symbol, statement=value_book(services))
    whole = book_performance(services)
    reading = BookReading(symbol, performance=replace(whole, history=None))
    if not (period and whole.as_of):
        return reading
    span = past_period(period, services.now)
    if span.last < whole.began:
        return replace(reading, asked=PeriodReturn(), asked_until=span.last)
    against = look_back_to(services, whole.began).benchmark(whole.benchmark)
    inputs = book_inputs(services.workspace, services.market, against.currency)
    history = book_history(inputs, whole.began, min(span.last, whole.as_of))
    # A period in which no session has closed yet gets the last one that has.
    start = span.base if span.base < whole.as_of else whole.periods["1d"].start
    asked = period_return(inputs, history, against, start if start and start >= whole.began else None)
    # The history has every calendar day, and the reader is told the sessions.
    first, last = (_session_on(against, day) for day in (asked.start, history.day(-1)))
    return replace(reading, asked=replace(asked, start=first and max(first, whole.began)), asked_until=last)


def _session_on(benchmark: Snapshot, day: date | None) -> date | None:
    bars = benchmark.bars.between(None, day) if benchmark.bars and day else None
    return bars.day(-1) if bars else day


def book_document(reading: BookReading) -> Document:
    if reading.statement:
        return _positions(reading.statement, reading.holding)
    if reading.exposure:
        return _exposure(reading.exposure, reading.holding)
    assert reading.performance
    return _performance(reading.performance, reading)


def _positions(book: Statement, symbol: str) -> Document:
    whole = statement_document(book)
    if not book.positions:
        return whole
    if not symbol:
        largest = ", ".join(f"{each.symbol} {share(each.weight)}" for each in book.positions[:3])
        return replace(whole, title="", lead=f"{whole.title}. Largest positions: {largest}. {whole.lead}")
    held = next((each for each in book.positions if each.symbol == symbol), None)
    if not held:
        symbols = figures.listed([each.symbol for each in book.positions], 12)
        return Document(lead=f"Your book holds no {symbol} directly. It holds {symbols}.")
    lead = f"You hold {held.quantity.normalize():,f} shares of {held.name} ({symbol})"
    if held.value is not None and held.as_of:
        lead += f", worth {in_money(float(held.value), book.currency)} at the close of"
        lead += f" {figures.day(held.as_of, year=True)}, or {share(held.weight)} of your positions"
    lead += "."
    if held.average_cost is not None:
        lead += f" They cost {figures.price(float(held.average_cost), held.currency)} each on average."
    if held.unrealised is not None:
        change = known(held.unrealised_percent, figures.percent)
        lead += f" The unrealised gain is {gain(held.unrealised)} {book.currency} ({change})."
    return Document(lead=lead, warnings=whole.warnings)


def _exposure(exposure: Exposure, symbol: str) -> Document:
    def money(value: float) -> str:
        return in_money(value, exposure.currency)

    whole = exposure_document(exposure, 10)
    if not symbol:
        companies = ", ".join(f"{each.symbol or each.name} {share(each.weight)}" for each in exposure.companies[:3])
        sectors = ", ".join(f"{each.sector.replace('-', ' ')} {share(each.weight)}" for each in exposure.sectors[:3])
        largest = f"Largest companies: {companies or 'not known'}. Largest sectors: {sectors or 'not known'}."
        return replace(whole, title="", lead=f"{whole.title}. {largest} {whole.lead}")
    if fund := next((each for each in exposure.funds if each.symbol == symbol), None):
        lead = f"You own {money(fund.value)} of {symbol}, or {share(fund.value / exposure.value)} of your positions."
        return Document(lead=lead, warnings=whole.warnings)
    if held := next((each for each in exposure.companies if each.symbol == symbol), None):
        parts = [
            f"{money(held.direct) if held.direct else 'none'} directly",
            *(f"{money(part)} through {one}" for one, part in held.through.items()),
        ]
        lead = f"You own {money(held.value)} of {held.name} ({symbol}), or {share(held.weight)} of your positions"
        lead += f" at the last close: {', '.join(parts)}."
    else:
        lead = f"You own no {symbol} directly" + ", and none of your funds lists it" * bool(exposure.funds) + "."
    unseen = ["Funds list only their largest holdings, so you may own more."] * bool(exposure.unseen)
    return Document(lead=lead, warnings=[*whole.warnings, *unseen])


def _against_benchmark(performance: BookPerformance) -> str:
    whole = performance.periods.get("all")
    if not whole or whole.time_weighted is None:
        return ""
    own, other = (known(one, lambda value: figures.percent(value, 2)) for one in (whole.time_weighted, whole.benchmark))
    began = figures.day(performance.began, year=True)
    return f"Your book has returned {own} since {began}. {performance.benchmark}: {other}. "


def _performance(performance: BookPerformance, reading: BookReading) -> Document:
    whole, asked, until = performance_document(performance), reading.asked, reading.asked_until
    if not (asked and until):
        return replace(whole, title="", lead=f"{_against_benchmark(performance)}{whole.lead}")
    end = figures.day(until, year=True)
    if asked.time_weighted is None or not asked.start:
        title = (
            f"Your book has no return for the period to {end}; it began on {figures.day(performance.began, year=True)}."
        )
        return Document(lead=title, warnings=whole.warnings)
    lead = f"Your book returned {figures.percent(asked.time_weighted, 2)} from {figures.day(asked.start, year=True)}"
    lead += f" to {end}, or {gain(asked.gain)} {performance.currency}."
    lead += f" {performance.benchmark}: {known(asked.benchmark, lambda value: figures.percent(value, 2))}."
    if asked.not_covered:
        lead += f" That is without {figures.listed(asked.not_covered)}, for want of prices."
    if len(by_gain := sorted(asked.contributions, key=lambda each: each.gain)) > 1:
        best, worst = (f"{each.symbol} {gain(each.gain)}" for each in (by_gain[-1], by_gain[0]))
        lead += f" Best holding: {best}. Worst: {worst}."
    parts = sorted(asked.contributions, key=lambda each: each.symbol != reading.holding)
    rows = [(each.symbol, gain(each.points), gain(each.gain)) for each in parts]
    table = Table(("Holding", "Points", "Gain"), rows, (1, 2), inset=True)
    return Document(lead=lead, blocks=[table], warnings=whole.warnings)
