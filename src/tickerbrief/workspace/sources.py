"""The sources, set up as a workspace's settings say."""

from tickerbrief.domain.clock import Deadline
from tickerbrief.sources.edgar import Edgar
from tickerbrief.sources.market import Market
from tickerbrief.sources.newsdesk import NewsDesk
from tickerbrief.sources.yahoo import Yahoo
from tickerbrief.workspace.home import Workspace


def open_market(workspace: Workspace, deadline: Deadline | None = None) -> Market:
    settings, deadline = workspace.settings, deadline or workspace.deadline()
    provider = Yahoo(workspace.clock, deadline, workspace.data / "yfinance", settings.yahoo.requests_per_second)
    return Market(workspace.db, provider, workspace.clock, deadline, workspace.path(settings.scan.prices_folder))


def open_newsdesk(workspace: Workspace, market: Market, deadline: Deadline | None = None) -> NewsDesk:
    cache, deadline = workspace.settings.cache, deadline or workspace.deadline()
    log = workspace.path(cache.log_path)
    return NewsDesk(workspace.db, market.provider, workspace.clock, deadline, cache.freshness_hours, log)


def open_edgar(workspace: Workspace, deadline: Deadline | None = None) -> Edgar | None:
    settings, deadline = workspace.settings, deadline or workspace.deadline()
    if not settings.edgar.user_agent:
        return None
    return Edgar(workspace.db, settings.edgar.user_agent, workspace.clock, deadline, settings.cache.freshness_hours)
