"""Questions, and the agent's tools."""

from tickerbrief.agent import tools
from tickerbrief.agent.answer import Answer, answer_document
from tickerbrief.agent.ask import answer_question
from tickerbrief.operations.registry import Operation


def _exit_status(answer: Answer) -> int:
    return 1 if answer.tools and all(use.failed for use in answer.tools) else 0


ASK = Operation("ask", answer_question, answer_document, exit_status=_exit_status, local_arguments=("memory",))
GET_STOCK_SNAPSHOT = Operation("get_stock_snapshot", tools.get_stock_snapshot, tool="reads")
SCAN_MARKET_NEWS = Operation("scan_market_news", tools.scan_market_news, tool="reads")
EXPLAIN_MARKET_TERM = Operation("explain_market_term", tools.explain_market_term, tool="reads")
ASSESS_TRADING_STANCE = Operation("assess_trading_stance", tools.assess_trading_stance, tool="reads")
READ_PAST_DIGESTS = Operation("read_past_digests", tools.read_past_digests, tool="reads")
