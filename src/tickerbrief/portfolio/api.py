"""One function for each command of the book, `backtest` and `optimize`: plain arguments in, a frozen result out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import partial, wraps
from typing import Concatenate, ParamSpec, TypeVar

import numpy as np

from tickerbrief.analysis.catalogue import Inputs, facts_of
from tickerbrief.analysis.ledger import holdings_from
from tickerbrief.analysis.scores import conviction
from tickerbrief.domain.bars import Floats
from tickerbrief.domain.errors import InputError, TickerbriefError
from tickerbrief.domain.figures import listed
from tickerbrief.domain.ledger import LedgerEntry
from tickerbrief.domain.market import Gap
from tickerbrief.models.chat import open_model
from tickerbrief.portfolio import pages, recording, transfer, typed
from tickerbrief.portfolio.backtest import Backtest, run_backtest
from tickerbrief.portfolio.decisions import ACTIONS, Decision, Review, review_decisions
from tickerbrief.portfolio.past import Past, benchmark_of, look_back, since, usable
from tickerbrief.portfolio.proposer import model_proposer
from tickerbrief.portfolio.risk import Risk, Sizing, measure_risk, size_purchase
from tickerbrief.portfolio.search import Search, run_search
from tickerbrief.portfolio.statement import Statement, draw_up
from tickerbrief.portfolio.strategies import GRID, choose_strategy
from tickerbrief.portfolio.transfer import export_book
from tickerbrief.portfolio.weights import Allocation, allocate, check_cap, choose_method
from tickerbrief.services.book_listings import current_listings, rate_for, with_currencies
from tickerbrief.services.bundle import Services
from tickerbrief.services.sources import open_market
from tickerbrief.sources.market import Market
from tickerbrief.store.decisions import load_decisions, save_decision
from tickerbrief.store.ledger import load_entries
from tickerbrief.store.trials import load_trials, save_trials
from tickerbrief.workspace.home import Workspace
from tickerbrief.workspace.symbols import read_symbol
from tickerbrief.workspace.watchlists import load_watchlists

__all__ = [
    "backtest", "correct", "decide", "dividend", "export_book", "import_file", "log", "move_cash", "optimize",
    "review", "risk", "search", "show", "size", "trade", "void",
]  # fmt: skip

P = ParamSpec("P")
T = TypeVar("T")

MAX_TICKERS = 200
_REFRESH_SECONDS = 120  # after this, the book's pages make do with stored prices and say so


@dataclass(frozen=True, slots=True)
class Log:
    entries: tuple[LedgerEntry, ...]


def _refreshing(change: Callable[Concatenate[Workspace, P], T]) -> Callable[Concatenate[Workspace, P], T]:
    """Return a change to the ledger that also updates the book's pages."""

    @wraps(change)
    def changed(workspace: Workspace, /, *args: P.args, **kwargs: P.kwargs) -> T:
        result = change(workspace, *args, **kwargs)
        pages.refresh_book_pages(Services(workspace))
        return result

    return changed


trade = _refreshing(recording.trade)
move_cash = _refreshing(recording.move_cash)
dividend = _refreshing(recording.dividend)
correct = _refreshing(recording.correct)
void = _refreshing(recording.void)
import_file = _refreshing(transfer.import_file)


def log(workspace: Workspace) -> Log:
    """Every entry of the ledger, corrected ones included."""
    return Log(tuple(load_entries(workspace.db)))


def show(workspace: Workspace) -> Statement:
    """The book's positions, cost, gains and cash, at the last close."""
    return pages.with_book_page(workspace, _statement(workspace, open_market(workspace)))


def risk(workspace: Workspace, *, years: float = 1, benchmark: str | None = None) -> Risk:
    """The risk of the book's present weights over the past years."""
    past = look_back(workspace, years)
    book = _statement(workspace, past.market)
    if not book.positions:
        pages.remove_book_pages(workspace)
        raise TickerbriefError("The book holds nothing. Add to it with `book buy` or `book import`.")
    return _risk(workspace, past, book, pages.RiskOptions(years, benchmark))


def size(workspace: Workspace, symbol: str, amount: str, *, years: float = 1) -> Sizing:
    """What buying so much more of a symbol, in the base currency, would do to the book. Nothing is recorded."""
    past, symbol, spent = look_back(workspace, years), read_symbol(symbol), typed.figure(amount, "amount")
    typed.check_signs({"amount": amount}, past.base)
    usable(past.market.snapshots([symbol])[symbol])
    book = _statement(workspace, past.market)
    panel = past.panel([*book.values, symbol], _unpriced(book))
    return size_purchase(book.values, book.currency, panel, symbol, float(spent))


def decide(workspace: Workspace, action: str, symbol: str, reason: str) -> Decision:
    """Keeps a decision (buy, sell, hold or pass) and its reason, with the book as it stands. It makes no trade."""
    if action.lower() not in ACTIONS:
        raise InputError(f"{action!r} is not a decision.", f"Use one of: {', '.join(ACTIONS)}, and then the symbol.")
    symbol, reason, market = read_symbol(symbol), typed.reason(reason), open_market(workspace)
    inputs = Inputs(usable(market.snapshots([symbol])[symbol]))
    close, session = float(inputs.bars.close[-1]), inputs.bars.day(-1)
    today, book = workspace.clock().date(), _statement(workspace, market)
    decision = Decision(today, action.lower(), symbol, reason, session, close, inputs.snapshot.currency, book)
    save_decision(workspace.db, decision)
    return decision


def review(workspace: Workspace, *, benchmark: str | None = None) -> Review:
    """Each kept decision, against what followed."""
    benchmark, decisions = benchmark_of(workspace, benchmark), load_decisions(workspace.db, Decision)
    past = since(workspace, min((decision.session for decision in decisions), default=workspace.clock().date()))
    histories = past.histories(symbol for each in decisions for symbol in (each.symbol, *each.book.values))
    if decisions:
        histories[benchmark] = past.benchmark(benchmark)
    return review_decisions(decisions, histories, past.rates(histories.values()), past.base, benchmark)


def backtest(
    workspace: Workspace,
    symbol: str,
    strategy: str | None = None,
    *,
    enter: str | None = None,
    exit: str | None = None,
    years: float = 5,
) -> Backtest:
    """Tests a built-in strategy, or a pair of watchlist rules, against buying and holding."""
    chosen, past = choose_strategy(strategy, enter, exit), look_back(workspace, years)
    inputs, gaps = past.warmed_up(read_symbol(symbol), benchmark_of(workspace) if chosen.needs_benchmark else None)
    result, tested, holding = run_backtest(chosen, inputs, past.first)
    return pages.with_backtest_page(workspace, replace(result, gaps=gaps + result.gaps), tested, holding)


def search(workspace: Workspace, symbol: str, tries: int, *, years: float = 5) -> Search:
    """Tries variants one at a time, judges each on held-out days, and logs them all."""
    if tries < 1:
        raise InputError(f"A search cannot try {tries} variants.", f"The grid has {len(GRID)}: ask for 1 or more.")
    past, model = look_back(workspace, years), open_model(workspace)
    inputs, gaps = past.warmed_up(read_symbol(symbol))
    earlier, today = load_trials(workspace.db, inputs.snapshot.symbol), workspace.clock().date()
    result = run_search(inputs, past.first, tries, earlier, today, model_proposer(workspace, model))
    save_trials(workspace.db, result.symbol, result.trials)
    if tries > len(GRID):
        gaps += (Gap("", "backtest", f"The grid has only {len(GRID)} variants."),)
    if problem := model.problem():
        gaps += (Gap("", "model", problem),)
    return pages.with_search_page(workspace, replace(result, gaps=gaps))


def optimize(
    workspace: Workspace, watchlist: str, method: str, *, cap: str | None = None, years: float = 3
) -> Allocation:
    """Long-only weights for a list's tickers, with an out-of-sample test beside equal weight."""
    method, past, limit = choose_method(method), look_back(workspace, years), typed.share(cap) if cap else None
    (chosen,) = load_watchlists(workspace, [watchlist])
    if not 2 <= len(chosen.symbols) <= MAX_TICKERS:
        cause = f"Weights need 2 to {MAX_TICKERS} tickers, and {chosen.id} has {len(chosen.symbols):,}."
        raise InputError(cause, "Use another list.")
    check_cap(limit, len(chosen.symbols))
    scores = partial(_convictions, past, chosen.benchmark)
    return pages.with_allocation_page(
        workspace, *allocate(chosen.id, method, past.panel(chosen.symbols), limit, scores)
    )


def _statement(workspace: Workspace, market: Market) -> Statement:
    entries = load_entries(workspace.db)
    listings = current_listings(workspace, market, entries)
    entries = with_currencies(entries, listings)
    held = [symbol for symbol, holding in holdings_from(entries, listings, date.max).items() if holding.quantity]
    snapshots = market.snapshots(held) if held else {}
    rate = rate_for(workspace, market, entries, (snapshot.currency for snapshot in snapshots.values()))
    return draw_up(entries, listings, snapshots, rate, workspace.settings.book.base_currency, workspace.clock().date())


def _risk(workspace: Workspace, past: Past, book: Statement, options: pages.RiskOptions) -> Risk:
    panel = past.panel(book.values, _unpriced(book))
    against = past.in_base(past.benchmark(benchmark_of(workspace, options.benchmark)))
    return pages.with_risk_page(workspace, measure_risk(book.values, book.currency, panel, against), panel, options)


def _unpriced(book: Statement) -> list[Gap]:
    return [
        Gap(each.symbol, "prices", f"left out: no {'exchange rate' if each.price else 'price'}")
        for each in book.positions
        if not each.value
    ]


def _convictions(past: Past, benchmark: str, symbols: Sequence[str], on: date | None) -> Floats:
    if on:
        # Fundamentals have no history, so a past day's score rests on prices alone.
        known = [
            replace(history, bars=history.bars and history.bars.between(None, on), quote=None, profile=None)
            for history in past.histories(symbols).values()
        ]
    else:
        known = list(past.market.profiled(past.market.snapshots(symbols).values()).values())
    against = past.benchmark(benchmark).bars
    scores = {each.symbol: conviction(facts_of(Inputs(each, against))).score for each in known}
    if unscored := [symbol for symbol in symbols if scores[symbol] is None]:
        raise TickerbriefError(f"Too little is known of {listed(unscored)} for a conviction score.")
    return np.array([scores[symbol] for symbol in symbols], dtype=float)
