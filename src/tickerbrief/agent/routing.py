"""The tools that a question plainly needs, picked by code, so that `ask` works with no model or a poor one."""

from collections.abc import Sequence

from tickerbrief.agent import intents
from tickerbrief.agent.calls import Call
from tickerbrief.agent.subjects import topic_of
from tickerbrief.analysis.catalogue import CATALOGUE
from tickerbrief.research.questions import asks_for_advice, metrics_named

_BEYOND_THE_TOOLS = (intents.BOOK, intents.SCREEN, intents.NOT_COVERED)


def calls_for(question: str, symbols: Sequence[str]) -> list[Call]:
    """Return the tool calls that a question about these symbols needs."""
    metrics, defines = metrics_named(question), intents.MEANING.search(question)
    if intents.DIGESTS.search(question) and not (symbols and metrics):
        return [Call("read_past_digests", {"ticker": symbol}) for symbol in symbols or [""]]
    if symbols:
        terms = dict.fromkeys(CATALOGUE[metric].term for metric in metrics if defines)
        explained = [Call("explain_market_term", {"query": term}) for term in list(terms)[:2]]
        return [call for symbol in symbols for call in _about(symbol, question, len(symbols) == 1)] + explained
    if defines:
        return [Call("explain_market_term", {"query": question})]
    if asks_for_advice(question) or any(kind.search(question) for kind in _BEYOND_THE_TOOLS):
        return []
    if intents.HEADLINES.search(question) and not intents.WHAT_HAPPENS.search(question):
        return [Call("scan_market_news", {"query": topic_of(question) or "stock market"})]
    return [Call("explain_market_term", {"query": question})]


def _about(symbol: str, question: str, is_alone: bool) -> list[Call]:
    calls = [Call("get_stock_snapshot", {"ticker": symbol})]
    if (
        intents.HEADLINES.search(question)
        or intents.WHY.search(question)
        or (is_alone and not intents.is_narrow(question))
    ):
        calls.append(Call("scan_market_news", {"query": symbol, "max_results": 5 if is_alone else 3}))
    if intents.wants_stance(question):
        calls.append(Call("assess_trading_stance", {"ticker": symbol}))
    return calls
