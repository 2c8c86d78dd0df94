# A watchlist. The file's name is its id, and only "tickers" is required.
# Edit it here, or run: tickerbrief watchlist add core SYMBOL
name: Core watchlist
schedule: "30 7 * * mon-fri"  # when `tickerbrief daemon` scans it: minute, hour, day, month, weekday
timezone: America/New_York
benchmark: SPY

# notify: [phone]  # labels from config.ini; the default is all of them
# quiet: skip      # send nothing on a quiet day, in place of three lines

# Rules and tripwires up here apply to every ticker.
# rules:
#   - rsi_14 < 25
#   - close crosses below sma_200
# watch_for:
#   - a dividend cut

tickers:
  # A ticker can have more than its symbol:
  # - symbol: NVDA
  #   note: Held for data-centre demand.           # shown on its card
  #   rules: [change_5d < -15]                     # fires once, when it becomes true
  #   watch_for: [new export limits on its chips]  # tested against each new story and filing
  #   aliases: [GeForce]                           # other names that it has in the news
  - AAPL
  - MSFT
  - NVDA
  - AMZN
  - GOOGL
  - META
  - JPM
  - JNJ
  - XOM
  - WMT
  - SPY
  - QQQ
