"""Looking back over prices, news and results. `ask` calls the same functions."""

from tickerbrief.agent.lookups import consensus, filings, market_day, moves, results, screen, stories
from tickerbrief.agent.lookups.screen_document import screen_document
from tickerbrief.operations.registry import Operation

MOVE = Operation("get_price_move", moves.get_price_move, moves.move_document, tool="reads")
MARKET = Operation("get_market_day", market_day.get_market_day, market_day.market_day_document, tool="reads")
SCREEN = Operation("screen_lists", screen.screen_lists, screen_document, tool="reads")
NEWS = Operation("get_top_news", stories.get_top_news, stories.top_news_document, tool="reads")
SEARCH = Operation("search_stories", stories.search_stories, stories.found_stories_document, tool="reads")
RESULTS = Operation("get_latest_results", results.get_latest_results, results.results_document, tool="reads")
CALENDAR = Operation("get_earnings_calendar", results.get_earnings_calendar, results.calendar_document, tool="reads")
FILINGS = Operation("list_filings", filings.list_filings, filings.filings_document, tool="reads")
ANALYSTS = Operation(
    "get_analyst_consensus", consensus.get_analyst_consensus, consensus.consensus_document, tool="reads"
)
