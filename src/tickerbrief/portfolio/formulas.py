"""How each figure of the book, a backtest and a list's weights is worked out, by its heading in a table."""

from tickerbrief.portfolio.backtest import COST

_COSTS = f"{COST * 10_000:g} basis points a side"

POSITION = {
    "Value": "The shares times the close, at that day's exchange rate.",
    "Weight": "Its value over that of all the positions that have a price, without cash.",
    "Day": "The last session's gain, with any dividend, over its worth before. New shares count from their cost.",
    "Unrealised": "The value less the cost.",
    "Gain": "The unrealised gain over the cost.",
    "Shares": "What your entries add up to, after splits.",
    "Close": "The last close, as quoted.",
    "Avg cost": "The cost of the shares still held over their number, in the currency of the quote.",
    "Cost": "What the shares still held were bought for, with fees, at the exchange rate of each trade's day.",
}
TOTALS = {
    "Cash": "What your entries leave in cash, at today's exchange rates.",
    "Total cost": "The sum of the positions' costs.",
    "Unrealised gain": "The sum of each position's value less its cost, and that over the total cost.",
    "Realised gain": "What your sales brought in less the cost of the shares sold, closed positions included.",
    "Dividends": "The sum of the dividends that you have recorded, closed positions included.",
}
PERFORMANCE = {
    "Total return": "The daily returns, with dividends, compounded over the window.",
    "CAGR": "The yearly rate that compounds to the total return, with 252 sessions to a year.",
    "Volatility": "The standard deviation of the daily returns, times the square root of 252.",
    "Sharpe ratio": "The mean daily return times 252, over the volatility. No risk-free rate is taken off.",
    "Maximum drawdown": "The largest fall of the compounded returns from an earlier peak.",
    "Exposure": "The share of the window's sessions spent holding.",
}
RISK = PERFORMANCE | {
    "Volatility, a year": PERFORMANCE["Volatility"],
    "Value at risk, a day, 95%": "The 5th percentile of the daily returns, and that share of the holdings' value.",
    "Expected shortfall, a day, 95%": "The mean of the worst 5% of daily returns, and that share of the value.",
    "Largest position": "The largest position's value over that of all positions.",
    "Largest three": "The three largest positions' value over that of all positions.",
    "Effective positions": "One over the sum of the squared weights: so many equal positions would be as concentrated.",
    "Weight": "Its value over that of all the holdings that could be measured.",
    "Share of risk": "Its weight times the covariance of its daily returns with the book's, over the book's variance.",
}
BETA = "The covariance of the book's daily returns with the benchmark's, over the benchmark's variance."
CORRELATION = "The Pearson correlation of the two's daily returns, with dividends."
TRADE = {
    "At": "The close of the session after the signal, adjusted for splits.",
    "Return": f"The daily returns from entry to exit, with dividends, compounded, less {_COSTS}.",
    "Sessions": "The number of sessions from entry to exit, or to the window's end.",
}
_TIMING = f"The yearly Sharpe ratio of being in and out, against always holding the same mean share, less {_COSTS}"
TRIAL = {
    "Training": f"{_TIMING}, in the first third of its window.",
    "Held out": f"{_TIMING}, in the last two thirds of its window.",
    "Trips": "The number of exits in the held-out days.",
    "Deflated": "The probability that the true ratio is above the best that luck gives in so many trials.",
}
WEIGHTS = {
    "equal": "One over the number of tickers.",
    "conviction": "In proportion to its conviction score.",
    "inverse-volatility": "In proportion to one over the standard deviation of its daily returns.",
    "max-sharpe": "Its part of the long-only mix with the highest Sharpe ratio in the window, as skfolio solves it.",
    "hrp": "Hierarchical risk parity, by skfolio: risk is shared among clusters of like tickers, then within each.",
}
PERIOD = {
    "Return": "Time-weighted: each day's gain over the money at work, compounded. Deposits are no gain.",
    "Money-weighted": "The internal rate of return of the opening value, each flow and the last value, for the period.",
    "Gain": "The change in value, less the money put in.",
}
BENCHMARK = "The benchmark's return over the same days, with dividends, in your base currency."
CONTRIBUTION = "Its gain on each day over the book's money at work, compounded so that all add up to the return."
GAIN_IN_ALL = "The sum of its daily gains since the book began."
MISSING_DIVIDENDS = {
    "Dividends": "The number of listed dividends on shares that you held, for which the book has no entry.",
    "In all": "Each of those dividends times the shares held before its ex-date, before tax.",
}
EXPOSURE = {
    "Value": "What you hold directly and through funds. A row with no company or sector is what the others leave.",
    "Weight": "Its value over that of all the positions that have a price, without cash.",
    "Direct": "The value of your own positions in it.",
    "In funds": "Each fund's value times the share that it lists for it.",
}
FUND = {
    "Value": POSITION["Value"],
    "By company": "The share of the fund that its listed holdings cover.",
    "By sector": "The share of the fund that its listed sectors cover.",
}
