"""The book as it stands: its value and risk, a purchase's effect on it, and the reader's decisions."""

from dataclasses import replace
from datetime import date

from tickerbrief.analysis.facts import inputs_of
from tickerbrief.analysis.ledger import holdings_from
from tickerbrief.domain.errors import InputError, TickerbriefError
from tickerbrief.domain.market import Gap
from tickerbrief.portfolio import parsing
from tickerbrief.portfolio.decisions import ACTIONS, Decision, Review, review_decisions
from tickerbrief.portfolio.lookback import benchmark_of, look_back, look_back_to, require_prices
from tickerbrief.portfolio.risk import Risk, RiskOptions, Sizing, measure_risk, size_purchase
from tickerbrief.portfolio.statement import Statement, statement_of
from tickerbrief.services.book_listings import current_listings, rate_for, with_currencies
from tickerbrief.services.bundle import Services
from tickerbrief.store.decisions import load_decisions, save_decision
from tickerbrief.store.ledger import load_entries
from tickerbrief.workspace.symbols import read_symbol


def value_book(services: Services) -> Statement:
    """The book's positions, cost, gains and cash, at the last close."""
    workspace, market = services.workspace, services.market
    entries = load_entries(workspace.db)
    listings = current_listings(workspace, market, entries)
    entries = with_currencies(entries, listings)
    held = [symbol for symbol, holding in holdings_from(entries, listings, date.max).items() if holding.quantity]
    snapshots = market.snapshots(held) if held else {}
    rate = rate_for(workspace, market, entries, (snapshot.currency for snapshot in snapshots.values()))
    return statement_of(entries, listings, snapshots, rate, workspace.settings.book.base_currency, services.now.date())


def book_risk(services: Services, *, years: float = 1, benchmark: str | None = None) -> Risk:
    """The risk of the book's present weights over the past years."""
    lookback, book = look_back(services, years), value_book(services)
    if not book.positions:
        raise TickerbriefError("The book holds nothing. Add to it with `book buy` or `book import`.")
    panel = lookback.panel(book.values, _unpriced(book))
    against = lookback.in_base(lookback.benchmark(benchmark_of(services, benchmark)))
    return replace(measure_risk(book.values, book.currency, panel, against), options=RiskOptions(years, benchmark))


def size(services: Services, symbol: str, amount: str, *, years: float = 1) -> Sizing:
    """What buying so much more of a symbol, in the base currency, would do to the book. Nothing is recorded."""
    lookback, symbol, spent = look_back(services, years), read_symbol(symbol), parsing.read_figure(amount, "amount")
    parsing.check_signs({"amount": amount}, lookback.base)
    require_prices(lookback.market.snapshots([symbol])[symbol])
    book = value_book(services)
    panel = lookback.panel([*book.values, symbol], _unpriced(book))
    return size_purchase(book.values, book.currency, panel, symbol, float(spent))


def decide(services: Services, action: str, symbol: str, reason: str) -> Decision:
    """Keeps a decision (buy, sell, hold or pass) and its reason, with the book as it stands. It makes no trade."""
    if action.lower() not in ACTIONS:
        raise InputError(f"{action!r} is not a decision.", f"Use one of: {', '.join(ACTIONS)}, and then the symbol.")
    symbol, reason, market = read_symbol(symbol), parsing.read_reason(reason), services.market
    inputs = inputs_of(require_prices(market.snapshots([symbol])[symbol]))
    close, session = float(inputs.bars.close[-1]), inputs.bars.day(-1)
    today, book = services.now.date(), value_book(services)
    decision = Decision(today, action.lower(), symbol, reason, session, close, inputs.snapshot.currency, book)
    save_decision(services.workspace.db, decision)
    return decision


def review(services: Services, *, benchmark: str | None = None) -> Review:
    """Each kept decision, against what followed."""
    benchmark, decisions = benchmark_of(services, benchmark), load_decisions(services.workspace.db, Decision)
    lookback = look_back_to(services, min((decision.session for decision in decisions), default=services.now.date()))
    histories = lookback.histories(symbol for each in decisions for symbol in (each.symbol, *each.book.values))
    if decisions:
        histories[benchmark] = lookback.benchmark(benchmark)
    return review_decisions(decisions, histories, lookback.rates(histories.values()), lookback.base, benchmark)


def _unpriced(book: Statement) -> list[Gap]:
    return [
        Gap(each.symbol, "prices", f"left out: no {'exchange rate' if each.price else 'price'}")
        for each in book.positions
        if not each.value
    ]
