"""Every risk and backtest figure, against an independent library and a day-by-day loop."""

import csv

import numpy as np
import pytest

from tests.histories import snapshot_of, walk
from tests.portfolio.prices import EVER
from tickerbrief.analysis.catalogue import Inputs
from tickerbrief.analysis.rules import holds, parse_rule
from tickerbrief.portfolio.backtest import run_backtest
from tickerbrief.portfolio.panel import in_base, side_by_side
from tickerbrief.portfolio.risk import measure_risk
from tickerbrief.portfolio.strategies import BUILT_IN

VALUES = {"NVDA": 5000, "KO": 3000, "XOM": 1500, "TLT": 500}


@pytest.fixture(params=["synthetic", pytest.param("recorded", marks=pytest.mark.recorded)])
def closes(request):
    if request.param == "synthetic":
        market = walk(99, 600)
        return {symbol: walk(seed, 600) * market / 100 for seed, symbol in enumerate(VALUES)} | {"SPY": market}
    files = sorted((request.getfixturevalue("recordings") / "data/prices/daily").glob("*.csv"))
    tables = {file.stem: csv.DictReader(file.read_text().splitlines()) for file in files if "VIX" not in file.stem}
    return {symbol: np.array([float(row["Close"]) for row in rows]) for symbol, rows in tables.items()}


def day_by_day(strategy, inputs):
    """Cash and shares, with an order placed at one close and filled at the next."""
    enter, leave = (holds(parse_rule(rule), inputs) for rule in (strategy.enter, strategy.exit))
    cash, shares, wanted, equity = 1.0, 0.0, False, []
    for day, price in enumerate(inputs.bars.adj_close):
        if shares and not wanted:
            cash, shares = shares * price * 0.9995, 0.0
        equity.append(cash + shares * price)
        if cash and wanted:
            cash, shares = 0.0, cash * 0.9995 / price
        wanted = not leave[day] and (wanted or enter[day])
    return np.array(equity[1:])


def test_backtests_agree(closes):
    import empyrical

    for prices in closes.values():
        inputs = Inputs(snapshot_of(prices))
        for strategy in BUILT_IN.values():
            result, returns = (
                run_backtest(strategy, inputs, EVER),
                empyrical.simple_returns(day_by_day(strategy, inputs)),
            )
            assert result.total_return == pytest.approx(100 * empyrical.cum_returns_final(returns), rel=1e-9)
            assert result.cagr == pytest.approx(100 * empyrical.annual_return(returns), rel=1e-9)
            assert result.volatility == pytest.approx(100 * empyrical.annual_volatility(returns), rel=1e-9)
            assert result.max_drawdown == pytest.approx(100 * empyrical.max_drawdown(returns), rel=1e-9)
            assert result.sharpe == (
                pytest.approx(empyrical.sharpe_ratio(returns), rel=1e-9) if returns.any() else None
            )


def test_risk_agrees(closes):
    import empyrical
    import pandas as pd

    panels = {symbol: in_base(snapshot_of(closes[symbol], symbol), {}, "USD", EVER) for symbol in (*VALUES, "SPY")}
    risk = measure_risk(VALUES, "USD", side_by_side([panels[symbol] for symbol in VALUES], EVER), panels["SPY"])
    returns = pd.DataFrame(closes).pct_change().dropna()
    book = sum(returns[symbol] * value for symbol, value in VALUES.items()) / sum(VALUES.values())
    assert risk.volatility == pytest.approx(100 * empyrical.annual_volatility(book), rel=1e-9)
    assert risk.var_95 == pytest.approx(100 * empyrical.value_at_risk(book), rel=1e-9)
    assert risk.expected_shortfall_95 == pytest.approx(100 * empyrical.conditional_value_at_risk(book), rel=1e-9)
    assert risk.sharpe == pytest.approx(empyrical.sharpe_ratio(book), rel=1e-9)
    assert risk.max_drawdown == pytest.approx(100 * empyrical.max_drawdown(book), rel=1e-9)
    assert risk.beta == pytest.approx(empyrical.beta(book, returns["SPY"]), rel=1e-9)
    assert risk.correlations["KO"] == pytest.approx(returns[list(VALUES)].corr()["KO"].to_dict(), rel=1e-9)
    assert sum(holding.risk_share for holding in risk.holdings) == pytest.approx(1)
    assert risk.concentration.effective_positions == pytest.approx(1 / (0.5**2 + 0.3**2 + 0.15**2 + 0.05**2))
