# What a question's words mean to a screen. Brackets hold choices. A workspace's knowledge/screens.yaml adds to this file.

# Words that stand for a rule.
rules:
  rsi_14 < 30: [oversold]
  rsi_14 > 70: [overbought, overheated]
  drawdown > -3: ["(near|at|close to|around|approaching) (a|its|their|the|) (52 week|yearly|one year|) (high|highs)"]
  drawdown >= 0: ["(new|record|fresh) (52 week|) (high|highs)", "(hit|hitting|made|set|reached) (a|its|their|) 52 week (high|highs)"]
  sma_50 crosses above sma_200: ["golden (cross|crosses)"]
  sma_50 crosses below sma_200: ["death (cross|crosses)"]
  close > sma_200: [uptrend]
  close < sma_200: [downtrend]
  volume_ratio > 2: ["(unusual|unusually high|heavy|abnormal) (volume|trading)", "volume (spike|spikes)"]
  drawdown < -20: [bear market]
  dividend_yield > 0: ["(pay|pays|paying) (a|) (dividend|dividends)", dividend payers]

# Words that stand for a metric to sort by, and for the end that comes first.
sorts:
  pe lowest: [cheapest, cheap, undervalued, least expensive]
  pe highest: [expensive, priciest, overvalued]
  volatility highest: [volatile, riskiest, risky]
  volatility lowest: ["least (volatile|risky)", calmest, steadiest, safest, stable]
  market_cap highest: ["(biggest|largest) (company|companies)", most valuable]
  market_cap lowest: ["smallest (company|companies)"]
  revenue_growth highest: [fastest growing, "growing (the|) fastest"]
  profit_margin highest: [profitable]
  profit_margin lowest: [least profitable]
  drawdown lowest: ["(far|furthest|farthest|most) (from|below|off) (its|their|the|) (52 week|) (high|highs|peak|peaks)",
                    beaten down, "(biggest|largest|deepest|worst) (drawdown|drawdowns)"]
  drawdown highest: ["(closest|nearest) (to|) (a|its|their|the) (52 week|) (high|highs)"]
  low_52w lowest: ["(near|nearest|at|around|approaching|close to|closest to) (a|its|their|the|) (52 week|yearly|) (low|lows)",
                   "(new|fresh|52 week) (52 week|) (low|lows)"]
  rsi_14 lowest: [most oversold]
  rsi_14 highest: [most overbought]
  volume highest: ["most (traded|active)"]
  change both: [movers, moved, moves, best and worst, worst and best]

# Names for a metric, beside its id and its label.
metrics:
  close: ["(share|stock|) (price|prices)", priced]
  pe: [p/e, pe, price to earnings, valuation, multiple]
  dividend_yield: [dividend, dividends, yield, yields, yielding]
  profit_margin: [margin, margins]
  revenue_growth: [growth, sales growth]
  debt_to_equity: [debt, leverage]
  market_cap: [size, market value, market capitalization, market capitalisation]
  expense_ratio: [fees, expense ratio]
  return_on_equity: [roe]
  high_52w: ["(its|their|the) (52 week|) (high|highs|peak|peaks)"]
  sma_20: ["20 (day|dma) (moving|) (average|averages|)"]
  sma_50: ["50 (day|dma) (moving|) (average|averages|)"]
  sma_200: ["200 (day|dma) (moving|) (average|averages|)"]

# Which end comes first.
ends:
  highest: [highest, high, best, top, biggest, largest, most, strongest]
  lowest: [lowest, low, worst, bottom, smallest, least, weakest, poorest, badly]

# Which way a price went, beside the verbs for a rise or a fall.
directions:
  up: [up, higher, green, positive, gainer, gainers, winner, winners, leaders, risers, advanced, "(go|went|gone) up"]
  down: [down, lower, red, negative, loser, losers, laggard, laggards, decliners, fallers, lose, lost, loss, losses,
         losing, "(sell|sold) off", selloff]

comparisons:
  "<": [below, under, beneath, less than, lower than, smaller than, within, "<"]
  ">": [above, over, more than, higher than, greater than, bigger than, exceeding, at least, ">"]

# Words that limit a screen to the book, or to those that did better or worse than the market's fund.
scopes:
  book: [holding, holdings, position, positions, portfolio, book, "i (own|hold)"]
  ahead: ["(beat|beats|beaten|beating|outperform|outperformed|outperforming|ahead of|better than) the (market|s&p|benchmark|index)"]
  behind: ["(lag|lagged|lagging|trail|trailed|trailing|underperformed|underperforming|behind|worse than) the (market|s&p|benchmark|index)"]
