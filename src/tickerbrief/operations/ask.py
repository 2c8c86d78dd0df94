"""Questions, and the agent's tools."""

from tickerbrief.agent import tools
from tickerbrief.operations.registry import Operation

GET_STOCK_SNAPSHOT = Operation("get_stock_snapshot", tools.get_stock_snapshot, tool="reads")
SCAN_MARKET_NEWS = Operation("scan_market_news", tools.scan_market_news, tool="reads")
EXPLAIN_MARKET_TERM = Operation("explain_market_term", tools.explain_market_term, tool="reads")
ASSESS_TRADING_STANCE = Operation("assess_trading_stance", tools.assess_trading_stance, tool="reads")
READ_PAST_DIGESTS = Operation("read_past_digests", tools.read_past_digests, tool="reads")
