"""The sources, set up as a workspace's settings say."""

from tickerbrief.domain.clock import Deadline
from tickerbrief.services.news import NewsService
from tickerbrief.sources.edgar import Edgar
from tickerbrief.sources.market import Market
from tickerbrief.sources.provider import Provider
from tickerbrief.sources.sample.provider import SampleFilings, SampleMarket
from tickerbrief.sources.yahoo import Yahoo
from tickerbrief.workspace.home import Workspace

Filings = Edgar | SampleFilings

_FILINGS_FRESH_HOURS = 0.25  # the weightiest come just after the close, and the SEC does not mind being asked


def open_market(workspace: Workspace, deadline: Deadline | None = None) -> Market:
    settings, deadline = workspace.settings, deadline or workspace.deadline()
    provider: Provider = (
        SampleMarket(workspace.clock)
        if _is_sample(workspace)
        else Yahoo(workspace.clock, deadline, workspace.data / "yfinance", settings.yahoo.requests_per_second)
    )
    return Market(workspace.db, provider, workspace.clock, deadline, workspace.path(settings.scan.prices_folder))


def open_news(workspace: Workspace, market: Market, deadline: Deadline | None = None) -> NewsService:
    cache, deadline = workspace.settings.cache, deadline or workspace.deadline()
    log, online = workspace.path(cache.log_path), not _is_sample(workspace)
    return NewsService(workspace.db, market.provider, workspace.clock, deadline, cache.freshness_hours, log, online)


def open_edgar(workspace: Workspace, deadline: Deadline | None = None) -> Filings | None:
    settings, deadline = workspace.settings, deadline or workspace.deadline()
    if _is_sample(workspace):
        return SampleFilings(workspace.clock)
    if not settings.edgar.user_agent:
        return None
    hours = min(settings.cache.freshness_hours, _FILINGS_FRESH_HOURS)
    return Edgar(workspace.db, settings.edgar.user_agent, workspace.clock, deadline, hours)


def market_fund(workspace: Workspace) -> str:
    """The benchmark, where no watchlist names one."""
    return "WHOLE" if _is_sample(workspace) else "SPY"


def _is_sample(workspace: Workspace) -> bool:
    return workspace.settings.scan.source == "sample"
