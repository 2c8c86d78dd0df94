"""Backtests, searches and weights as documents."""

from collections.abc import Iterable

from tickerbrief.domain.document import Document, Table, explained
from tickerbrief.domain.figures import count, number, percent, price
from tickerbrief.domain.ledger import Trial
from tickerbrief.portfolio import formulas
from tickerbrief.portfolio.backtest import COST, Backtest
from tickerbrief.portfolio.book_documents import NOT_KNOWN, known, level, report, share, table
from tickerbrief.portfolio.performance import Performance
from tickerbrief.portfolio.search import CONFIDENCE, LEAST_ROUND_TRIPS, Search
from tickerbrief.portfolio.strategies import HOLDING
from tickerbrief.portfolio.weights import Allocation

_PAST = "Past results are no forecast."


def backtest_document(result: Backtest, *, most_trades: int | None = None) -> Document:
    strategy, trips = result.strategy, result.trades
    exposure = ("Exposure", level(result.exposure), level(100))
    shown = trips[-most_trades:] if most_trades else trips
    rows = [
        (
            str(trip.entered),
            price(trip.entry_price, result.currency),
            str(trip.exited or "still open"),
            NOT_KNOWN if trip.exit_price is None else price(trip.exit_price, result.currency),
            percent(trip.total_return),
            number(trip.sessions, 0),
        )
        for trip in shown
    ]
    caption = count(len(trips), "round trip") + (f": the last {len(shown)}" if len(shown) < len(trips) else "")
    title, lead = f"{result.symbol}, {strategy.name}: {percent(result.total_return)}", f"{result.window}."
    measures = table(("Measure", "Buy and hold"), _compared(result))
    if strategy != HOLDING:
        title += f", against {percent(result.buy_and_hold.total_return)} for holding"
        lead = f"Enter when {strategy.enter}; exit when {strategy.exit}. {lead}"
        measures = table(("Measure", "Strategy", "Buy and hold"), [*_compared(result, result.buy_and_hold), exposure])
    trades = table(("Entered", "At", "Exited", "At", "Return", "Sessions"), rows, (0, 2), caption)
    return report(
        title,
        lead,
        [
            explained(measures, formulas.PERFORMANCE, ("Window", str(result.window))),
            explained(trades, formulas.TRADE, beside=dict.fromkeys(("Return", "Sessions"), ("Entered", "Exited"))),
        ],
        result.gaps,
        [
            *([] if trips else ["It never entered in this window."]),
            f"A signal trades at the next close and costs {COST * 10_000:g} basis points a side. Returns include"
            f" dividends; prices are adjusted for splits. {_PAST}",
        ],
    )


def search_document(result: Search, *, with_earlier: bool = False) -> Document:
    best = result.accepted
    verdict = f"“enter when {best.enter}; exit when {best.exit}”" if best else "nothing"
    by_model = sum(trial.proposer == "model" for trial in result.trials)
    return report(
        f"{result.symbol}: {verdict} cleared the bar",
        f"Proposed on {result.training}, and judged on {result.held_out}. After {count(result.trials_ever, 'trial')}"
        f" on this history, luck alone would give the best a Sharpe ratio of {number(result.trials[0].bar)}.",
        [_trials(result.trials, "This search"), _trials(result.earlier if with_earlier else (), "Earlier trials")],
        result.gaps,
        [
            *([f"The model picked {by_model} of {count(len(result.trials), 'variant')}."] if by_model else []),
            "“Training” and “Held out” are Sharpe ratios of the timing alone, after costs. “Deflated” is the"
            f" probability that the true ratio is above luck's best. To be accepted it must reach {CONFIDENCE:.0%},"
            f" with {LEAST_ROUND_TRIPS} round trips and a positive ratio in training. {_PAST}",
        ],
    )


def allocation_document(result: Allocation) -> Document:
    rows = [(symbol, share(weight)) for symbol, weight in result.weights.items()]
    weights = Table(("Symbol", "Weight"), rows, numeric=(1,), bars=result.weights)
    inputs = [("Window", str(result.window)), *[("At most", share(result.cap))] * bool(result.cap)]
    tables = [explained(weights, {"Weight": formulas.WEIGHTS[result.method]}, *inputs)]
    notes = []
    if test := result.out_of_sample:
        columns = {result.method: test.method, "equal": test.equal_weight}
        measures = table(("Measure", *columns), _compared(*columns.values()), caption="Out of sample")
        tables.append(
            explained(measures, formulas.PERFORMANCE, ("Fitted on", str(test.fitted)), ("Held", str(test.tested)))
        )
        fundamentals = " Its scores used prices alone: fundamentals have no history."
        notes.append(
            f"The test fitted weights on {test.fitted} and held them from {test.tested}, rebalanced daily at no cost."
            f"{fundamentals if result.method == 'conviction' else ''} {_PAST}"
        )
    limit = f", at most {share(result.cap)} each" if result.cap else ""
    lead = f"Long only{limit}. History from {result.window}."
    return report(f"{result.watchlist}: {result.method} weights", lead, tables, result.gaps, notes)


def _compared(*columns: Performance) -> list[tuple[str, ...]]:
    return [
        ("Total return", *(percent(each.total_return) for each in columns)),
        ("CAGR", *(percent(each.cagr) for each in columns)),
        ("Volatility", *(level(each.volatility) for each in columns)),
        ("Sharpe ratio", *(known(each.sharpe) for each in columns)),
        ("Maximum drawdown", *(percent(each.max_drawdown) for each in columns)),
    ]


def _trials(trials: Iterable[Trial], caption: str) -> Table:
    rows = [
        (
            trial.enter,
            trial.exit,
            number(trial.training_sharpe),
            number(trial.held_out_sharpe),
            number(trial.round_trips, 0),
            percent(100 * trial.deflated_sharpe, 0, signed=False),
            "accepted" if trial.accepted else "discarded",
        )
        for trial in trials
    ]
    header = ("Enter", "Exit", "Training", "Held out", "Trips", "Deflated", "Verdict")
    return explained(table(header, rows, (0, 1, 6), caption), formulas.TRIAL, beside={"Deflated": ("Held out",)})
