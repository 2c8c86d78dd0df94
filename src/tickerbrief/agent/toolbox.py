"""Every tool that `ask` can call, and the document of each result. None of them changes what the reader entered."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any

from pydantic import Field

from tickerbrief.agent import tool_documents, tools
from tickerbrief.agent.lookups import book, consensus, filings, market_day, moves, results, screen, stories
from tickerbrief.agent.lookups.screen_document import screen_document
from tickerbrief.agent.other_servers import ServerReply, reply_document
from tickerbrief.agent.reading import Reading
from tickerbrief.domain.document import Document

TOOLS: Mapping[str, Callable[..., Any]] = {
    tool.__name__: tool
    for tool in (
        tools.get_stock_snapshot,
        tools.scan_market_news,
        tools.explain_market_term,
        tools.assess_trading_stance,
        tools.read_past_digests,
        moves.get_price_move,
        market_day.get_market_day,
        screen.screen_lists,
        stories.get_top_news,
        stories.search_stories,
        results.get_latest_results,
        results.get_earnings_calendar,
        filings.list_filings,
        consensus.get_analyst_consensus,
        book.read_book,
    )
}

Result = Annotated[
    tools.StockSnapshot
    | tools.News
    | tools.Explanation
    | tools.Assessment
    | tools.PastDigests
    | moves.PriceMove
    | market_day.MarketDay
    | screen.Screen
    | stories.TopNews
    | stories.FoundStories
    | results.LatestResults
    | results.EarningsCalendar
    | filings.Filings
    | consensus.AnalystView
    | book.BookReading
    | ServerReply,
    Field(discriminator="kind"),
]

_DOCUMENTS: Mapping[str, Callable[[Any], Document]] = {
    "news": tool_documents.news_document,
    "assessment": tool_documents.stance_document,
    "digests": tool_documents.digests_document,
    "move": moves.move_document,
    "market_day": market_day.market_day_document,
    "screen": screen_document,
    "top_news": stories.top_news_document,
    "found_stories": stories.found_stories_document,
    "results": results.results_document,
    "calendar": results.calendar_document,
    "filings": filings.filings_document,
    "consensus": consensus.consensus_document,
    "book": book.book_document,
    "server_reply": reply_document,
}


def result_document(result: Result, reading: Reading) -> Document:
    """Return as much of a result as the question asks for."""
    if isinstance(result, tools.StockSnapshot):
        return tool_documents.snapshot_document(result, reading)
    if isinstance(result, tools.Explanation):
        return tool_documents.terms_document(result, reading)
    return _DOCUMENTS[result.kind](result)
