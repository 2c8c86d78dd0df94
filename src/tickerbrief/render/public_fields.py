"""All that `[report] public = true` may publish. A field, a type or a kind that is not named here is private."""

# By type, the fields that are public. Any other field is reset to its default.
# A digest's sections of lines say so themselves, in domain/digest.py.
PUBLIC_FIELDS = {
    # A scan's inputs. The public digest is composed from these alone, so no subject, notice or order can hold more.
    "ScanRecord": """run now session watchlist settings memory snapshots outlooks aliases carried fund_changes news
        market_news entailments filings tones stance_source stances simulator stance_record summaries
        second_closes source_gaps""",
    "Watchlist": "id name tickers timezone benchmark edition",
    "Entry": "symbol aliases",
    "Memory": "tickers",
    "Told": "session news_until filings_until signals titles filings stance told_on listed",
    # A digest, and the pages around it.
    "Digest": """run watchlist session attention tickers gaps name generated_at subject trust market benchmark edition
        notices unchecked stance_record market_why with_the_market""",
    "TickerReport": """symbol name status session currency facts signals stories filings summary stance previous_stance
        kind reason headline move fund news history results disagreement why why_quote five_day_why""",
    "Signal": "kind text day key new url",
    "Move": "day change market sector own dominant text",
    "Fund": "holdings movers",
    "History": "source fetched_at cache_hit first last bars unit adjustment",
    "Story": "title url publisher published new kind sources also tone hearsay summary importance first_published",
    "Filing": "form items url accession filed new text weight",
    "Stance": "source momentum valuation label confidence model",
    "Line": "symbol text url day new minor",
    "Gap": "symbol source reason",
    "Unchecked": "news filings",
    "Audit": "dropped kept",
    "Dropped": "symbol title reason",
    "TimelineEvent": "symbol day kind text url",
    "Scoreboard": "sources latest",
    "Outcome": "symbol session source model label momentum change benchmark_change",
    # Research and discovery.
    "Research": """run symbol name kind status session currency summary conviction dimensions figures benchmark
        valuation_basis peers narrative grounded withheld committee reported filings filings_note news stories plan
        planned_by reused gaps notices background""",
    "Plan": "nodes window benchmark peers",
    "Discovery": """run topic key kind session pick decision screened trending candidates research passed_over
        earlier_picks withheld gaps notices screen""",
    "Screen": "shortlisted leaves_out matching knows_holdings",
    "Trending": "symbol name trend story_count stories facts",
    "Candidate": "symbol name conviction picked why known_before",
    "EarlierPick": "symbol name session change benchmark_change text",
    "Finding": "run topic symbol name session conviction learned picked",
    # Backtests and weights.
    "Backtest": """total_return cagr volatility sharpe max_drawdown exposure symbol currency strategy window
        buy_and_hold trades gaps""",
    "Strategy": "name enter exit",  # of a built-in one; a backtest of the reader's own rules is private
    "Search": "symbol training held_out accepted trials_ever trials earlier gaps",
    "Allocation": "weights watchlist method cap window out_of_sample gaps",
}

# Types that are public whole: they hold a source's or a model's answer, or arithmetic on one.
PUBLIC_TYPES = {
    "Why", "KeptHeadline",
    "Snapshot", "Outlook", "Fact", "FundHolding", "NewsFeed", "FilingFeed", "Exchange", "SimulatorParameters",
    "SourceRecord", "Dimension", "Figure", "Peer", "Reported", "Committee", "Node", "Background",
    "Window", "Performance", "RoundTrip", "Trial", "OutOfSample",
}  # fmt: skip

# Kinds of signal, and of event on a ticker's timeline.
PUBLIC_KINDS = {
    "event", "results", "sustained_move", "unusual_move",
    "extended_move", "unusual_volume", "high_52w", "low_52w", "golden_cross", "death_cross",
    "rsi_overbought", "rsi_oversold", "earnings_ahead", "split", "ex_dividend", "story", "filing",
}  # fmt: skip

# Of these kinds, only that one went off is public: without it the page would give a false all-clear.
PUBLIC_WORDING = {
    "watch_for": "A tripwire was set off.",
    "rule": "A rule was met.",
    "rule_check": "A rule needs a look.",
}
