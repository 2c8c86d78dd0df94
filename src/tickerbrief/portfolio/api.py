"""One function for each command of the book, `backtest` and `optimize`: plain arguments in, a frozen result out."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import TYPE_CHECKING

import numpy as np

from tickerbrief.analysis.catalogue import Inputs, facts_of
from tickerbrief.domain.bars import Floats
from tickerbrief.domain.errors import InputError, TickerbriefError
from tickerbrief.domain.figures import day, listed
from tickerbrief.domain.ledger import LedgerEntry
from tickerbrief.domain.market import Gap, Snapshot
from tickerbrief.language.model import open_model
from tickerbrief.portfolio import pages, typed
from tickerbrief.portfolio.backtest import Backtest, run_backtest
from tickerbrief.portfolio.decisions import ACTIONS, Decision, Review, review_decisions
from tickerbrief.portfolio.ledger import holdings_from
from tickerbrief.portfolio.listings import current_listings, fetch_rates, rate_for, with_currencies, years_since
from tickerbrief.portfolio.panel import Panel, in_base, side_by_side
from tickerbrief.portfolio.proposer import model_proposer
from tickerbrief.portfolio.recording import correct, dividend, move_cash, trade, void
from tickerbrief.portfolio.risk import Risk, Sizing, measure_risk, size_purchase
from tickerbrief.portfolio.search import Search, run_search
from tickerbrief.portfolio.statement import Statement, draw_up
from tickerbrief.portfolio.strategies import GRID, choose_strategy
from tickerbrief.portfolio.transfer import export_book, import_file
from tickerbrief.portfolio.weights import Allocation, allocate, check_cap, choose_method
from tickerbrief.research.scores import conviction
from tickerbrief.store.decisions import load_decisions, save_decision
from tickerbrief.store.ledger import load_entries
from tickerbrief.store.trials import load_trials, save_trials
from tickerbrief.workspace.home import Workspace
from tickerbrief.workspace.sources import open_market
from tickerbrief.workspace.symbols import read_symbol
from tickerbrief.workspace.watchlists import load_watchlists

if TYPE_CHECKING:
    from tickerbrief.sources.market import Market

__all__ = [
    "backtest", "correct", "decide", "dividend", "export_book", "import_file", "log", "move_cash", "optimize",
    "review", "risk", "search", "show", "size", "trade", "void",
]  # fmt: skip

BENCHMARK = "SPY"
MAX_YEARS = 50
MAX_TICKERS = 200
_WARM_UP_YEARS = 2  # the longest indicator needs one, and exponential averages settle in the other


@dataclass(frozen=True, slots=True)
class Log:
    entries: tuple[LedgerEntry, ...]


def log(workspace: Workspace) -> Log:
    """Every entry of the ledger, corrected ones included."""
    return Log(tuple(load_entries(workspace.db)))


def show(workspace: Workspace) -> Statement:
    """The book's positions, cost, gains and cash, at the last close."""
    return pages.with_book_page(workspace, _statement(workspace, open_market(workspace)))


def risk(workspace: Workspace, *, years: float = 1, benchmark: str = BENCHMARK) -> Risk:
    """The risk of the book's present weights over the past years."""
    first, benchmark, market = _years_ago(workspace, years), read_symbol(benchmark), open_market(workspace)
    book = _statement(workspace, market)
    if not book.positions:
        raise TickerbriefError("The book holds nothing. Add to it with `book buy` or `book import`.")
    held, unpriced = _priced(book)
    *histories, against = _in_base(workspace, market, [*held, benchmark], first)
    panel = side_by_side([*unpriced, *histories], first)
    return pages.with_risk_page(workspace, measure_risk(book.values, book.currency, panel, against), panel)


def size(workspace: Workspace, symbol: str, amount: str, *, years: float = 1) -> Sizing:
    """What buying so much more of a symbol, in the base currency, would do to the book. Nothing is recorded."""
    first, symbol, spent = _years_ago(workspace, years), read_symbol(symbol), typed.figure(amount, "amount")
    typed.check_signs({"amount": amount}, workspace.settings.book.base_currency)
    market = open_market(workspace)
    _usable(market.snapshots([symbol])[symbol])
    book = _statement(workspace, market)
    held, unpriced = _priced(book)
    histories = _in_base(workspace, market, list(dict.fromkeys([*held, symbol])), first)
    return size_purchase(book.values, book.currency, side_by_side([*unpriced, *histories], first), symbol, float(spent))


def decide(workspace: Workspace, action: str, symbol: str, reason: str) -> Decision:
    """Keeps a decision (buy, sell, hold or pass) and its reason, with the book as it stands. It makes no trade."""
    if action.lower() not in ACTIONS:
        raise InputError(f"{action!r} is not a decision.", f"Use one of: {', '.join(ACTIONS)}, and then the symbol.")
    symbol, reason, market = read_symbol(symbol), typed.reason(reason), open_market(workspace)
    inputs = Inputs(_usable(market.snapshots([symbol])[symbol]))
    close, session = float(inputs.bars.close[-1]), inputs.bars.day(-1)
    today, book = workspace.clock().date(), _statement(workspace, market)
    decision = Decision(today, action.lower(), symbol, reason, session, close, inputs.snapshot.currency, book)
    save_decision(workspace.db, decision)
    return decision


def review(workspace: Workspace, *, benchmark: str = BENCHMARK) -> Review:
    """Each kept decision, against what followed."""
    benchmark, base = read_symbol(benchmark), workspace.settings.book.base_currency
    decisions, market = load_decisions(workspace.db, Decision), open_market(workspace)
    if not decisions:
        return Review(benchmark, base, (), ())
    years = years_since(min(decision.session for decision in decisions), workspace.clock().date())
    symbols = {benchmark, *(symbol for each in decisions for symbol in (each.symbol, *each.book.values))}
    histories = market.histories(sorted(symbols), years)
    rates = fetch_rates(market, (history.currency for history in histories.values()), base, years)
    return review_decisions(decisions, histories, rates, base, benchmark)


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
    chosen, first = choose_strategy(strategy, enter, exit), _years_ago(workspace, years)
    inputs, gaps = _history(workspace, symbol, first, with_benchmark=chosen.needs_benchmark)
    result, tested, holding = run_backtest(chosen, inputs, first)
    return pages.with_backtest_page(workspace, replace(result, gaps=gaps + result.gaps), tested, holding)


def search(workspace: Workspace, symbol: str, tries: int, *, years: float = 5) -> Search:
    """Tries variants one at a time, judges each on held-out days, and logs them all."""
    if not 1 <= tries <= len(GRID):
        raise InputError(f"A search cannot try {tries} variants.", f"The grid has {len(GRID)}: ask for 1 to that.")
    first, model = _years_ago(workspace, years), open_model(workspace)
    inputs, gaps = _history(workspace, symbol, first, with_benchmark=False)
    earlier, today = load_trials(workspace.db, inputs.snapshot.symbol), workspace.clock().date()
    result = run_search(inputs, first, tries, earlier, today, model_proposer(workspace, model))
    save_trials(workspace.db, result.symbol, result.trials)
    if problem := model.problem():
        gaps += (Gap("", "model", problem),)
    return pages.with_search_page(workspace, replace(result, gaps=gaps))


def optimize(
    workspace: Workspace, watchlist: str, method: str, *, cap: str | None = None, years: float = 3
) -> Allocation:
    """Long-only weights for a list's tickers, with an out-of-sample test beside equal weight."""
    method, first, limit = choose_method(method), _years_ago(workspace, years), typed.share(cap) if cap else None
    (chosen,) = load_watchlists(workspace, [watchlist])
    if not 2 <= len(chosen.symbols) <= MAX_TICKERS:
        cause = f"Weights need 2 to {MAX_TICKERS} tickers, and {chosen.id} has {len(chosen.symbols):,}."
        raise InputError(cause, "Use another list.")
    check_cap(limit, len(chosen.symbols))
    market = open_market(workspace)
    panel = side_by_side(_in_base(workspace, market, chosen.symbols, first), first)

    def scores(symbols: Sequence[str], on: date | None) -> Floats:
        histories = market.histories([*symbols, chosen.benchmark], _years_back_to(workspace, first))
        snapshots: Iterable[Snapshot] = market.profiled(market.snapshots(symbols).values()).values()
        if on:
            snapshots = (_as_known_on(histories[symbol], on) for symbol in symbols)
        benchmark = histories[chosen.benchmark].bars
        found = {each.symbol: conviction(facts_of(Inputs(each, benchmark))).score for each in snapshots}
        if unscored := [symbol for symbol in symbols if found[symbol] is None]:
            raise TickerbriefError(f"Too little is known of {listed(unscored)} for a conviction score.")
        return np.array([found[symbol] for symbol in symbols], dtype=float)

    return pages.with_allocation_page(workspace, *allocate(chosen.id, method, panel, limit, scores))


def _statement(workspace: Workspace, market: "Market") -> Statement:
    entries = load_entries(workspace.db)
    listings = current_listings(workspace, market, entries)
    entries = with_currencies(entries, listings)
    held = [symbol for symbol, holding in holdings_from(entries, listings, date.max).items() if holding.quantity]
    snapshots = market.snapshots(held) if held else {}
    rate = rate_for(workspace, market, entries, (snapshot.currency for snapshot in snapshots.values()))
    return draw_up(entries, listings, snapshots, rate, workspace.settings.book.base_currency, workspace.clock().date())


def _priced(book: Statement) -> tuple[list[str], list[Gap]]:
    unpriced = [position.symbol for position in book.positions if not position.value]
    return list(book.values), [Gap(symbol, "prices", "left out: no price or exchange rate") for symbol in unpriced]


def _in_base(workspace: Workspace, market: "Market", symbols: Sequence[str], first: date) -> list[Panel | Gap]:
    base, years = workspace.settings.book.base_currency, _years_back_to(workspace, first)
    histories = market.histories(symbols, years)
    rates = fetch_rates(market, (history.currency for history in histories.values()), base, years)
    return [in_base(histories[symbol], rates, base, first) for symbol in symbols]


def _history(workspace: Workspace, symbol: str, first: date, *, with_benchmark: bool) -> tuple[Inputs, tuple[Gap, ...]]:
    symbol, years = read_symbol(symbol), _years_back_to(workspace, first) + _WARM_UP_YEARS - 1
    histories = open_market(workspace).histories([symbol, BENCHMARK] if with_benchmark else [symbol], years)
    inputs = Inputs(_usable(histories[symbol]), histories[BENCHMARK].bars if with_benchmark else None)
    reasons = [inputs.snapshot.reason] if inputs.snapshot.reason else []
    if inputs.bars.day(0) > first + timedelta(days=10):
        reasons.append(f"history starts on {day(inputs.bars.day(0), year=True)}, which shortens the window")
    return inputs, tuple(Gap(symbol, "prices", reason) for reason in reasons)


def _usable(snapshot: Snapshot) -> Snapshot:
    if snapshot.bars:
        return snapshot
    cause = f"{snapshot.symbol}: {snapshot.reason or snapshot.status}."
    raise InputError(cause) if snapshot.status in ("unknown", "unsupported") else TickerbriefError(cause)


def _as_known_on(snapshot: Snapshot, on: date) -> Snapshot:
    """Fundamentals have no history, so only prices remain."""
    return replace(snapshot, bars=snapshot.bars and snapshot.bars.between(None, on), quote=None, profile=None)


def _years_ago(workspace: Workspace, years: float) -> date:
    if not 0 < years <= MAX_YEARS:
        raise InputError(f"A window of {years:g} years is not possible.", f"Use more than 0, up to {MAX_YEARS}.")
    return workspace.clock().date() - timedelta(days=math.ceil(years * 365.25))


def _years_back_to(workspace: Workspace, first: date) -> int:
    return years_since(first, workspace.clock().date())
