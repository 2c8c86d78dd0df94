"""The sources, set up as a workspace's settings say."""

from tickerbrief.domain.clock import Deadline
from tickerbrief.services.news import NewsService
from tickerbrief.sources.duckduckgo import DuckDuckGo
from tickerbrief.sources.edgar import Edgar
from tickerbrief.sources.interfaces import Sources
from tickerbrief.sources.market import Market
from tickerbrief.sources.sample.market import SampleFilings, SampleMarket
from tickerbrief.sources.yahoo.endpoints import Yahoo
from tickerbrief.workspace.home import Workspace

Filings = Edgar | SampleFilings

_FILINGS_FRESH_HOURS = 0.25  # the weightiest come just after the close, and the SEC does not mind being asked


def open_sources(workspace: Workspace, deadline: Deadline) -> Sources:
    """Return the sources of each kind, in the order in which they are tried. Register a new one here."""
    if _is_sample(workspace):
        sample = SampleMarket(workspace.clock)
        return Sources(prices=[sample], news=[sample], lookup=[sample])
    yahoo = Yahoo(workspace.clock, deadline, workspace.data / "yfinance", workspace.settings.yahoo.requests_per_second)
    return Sources(prices=[yahoo], news=[yahoo, DuckDuckGo(deadline)], lookup=[yahoo])


def open_market(workspace: Workspace, deadline: Deadline | None = None) -> Market:
    deadline, files = deadline or workspace.deadline(), workspace.path(workspace.settings.scan.prices_folder)
    return Market(workspace.db, open_sources(workspace, deadline), workspace.clock, deadline, files)


def open_news(workspace: Workspace, market: Market) -> NewsService:
    """Return the news service on the market's sources, so that one which serves both keeps to one rate limit."""
    cache = workspace.settings.cache
    log = workspace.path(cache.log_path)
    return NewsService(workspace.db, market.sources.news, workspace.clock, cache.freshness_hours, log)


def open_edgar(workspace: Workspace, deadline: Deadline | None = None) -> Filings | None:
    settings, deadline = workspace.settings, deadline or workspace.deadline()
    if _is_sample(workspace):
        return SampleFilings(workspace.clock)
    if not settings.edgar.user_agent:
        return None
    hours = min(settings.cache.freshness_hours, _FILINGS_FRESH_HOURS)
    return Edgar(workspace.db, settings.edgar.user_agent, workspace.clock, deadline, hours)


def market_fund(workspace: Workspace) -> str:
    """Return the benchmark, where no watchlist names one."""
    return "WHOLE" if _is_sample(workspace) else "SPY"


def _is_sample(workspace: Workspace) -> bool:
    return workspace.settings.scan.source == "sample"
