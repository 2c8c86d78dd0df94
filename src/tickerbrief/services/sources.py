"""The sources, set up as a workspace's settings say."""

from collections.abc import Sequence
from typing import TypeVar

from tickerbrief.domain.clock import Deadline
from tickerbrief.domain.errors import InputError, quoted
from tickerbrief.domain.sources import is_personal
from tickerbrief.services.news import NewsService
from tickerbrief.sources.alpaca import Alpaca
from tickerbrief.sources.duckduckgo import Bing, DuckDuckGo, YahooSearch
from tickerbrief.sources.edgar import Edgar
from tickerbrief.sources.finnhub import Finnhub
from tickerbrief.sources.interfaces import (
    CalendarSource,
    LookupSource,
    NewsSource,
    PriceSource,
    Source,
    Sources,
    TickerNewsSource,
)
from tickerbrief.sources.keyed import KeyedSource
from tickerbrief.sources.market import Market
from tickerbrief.sources.sample.market import SampleFilings, SampleMarket
from tickerbrief.sources.yahoo.endpoints import Yahoo
from tickerbrief.workspace.files import suggest
from tickerbrief.workspace.home import Workspace

S = TypeVar("S", bound=Source)

Filings = Edgar | SampleFilings

_FILINGS_FRESH_HOURS = 0.25  # the weightiest come just after the close, and the SEC does not mind being asked


def every_source(workspace: Workspace, deadline: Deadline) -> list[Source]:
    """Return each source, whether it is on or not. Register a new one here."""
    env, clock = workspace.env, workspace.clock
    if _is_sample(workspace):
        return [SampleMarket(clock)]
    return [
        Yahoo(clock, deadline, workspace.data / "yfinance", workspace.settings.yahoo.requests_per_second),
        Alpaca(env, clock, deadline),
        Finnhub(env, clock, deadline),
        DuckDuckGo(deadline),
        YahooSearch(deadline),
        Bing(deadline),
    ]


def is_on(source: Source, workspace: Workspace) -> bool:
    """Return whether it has any key that it needs, and its terms allow the report folder's use."""
    lacks_key = isinstance(source, KeyedSource) and source.unset
    return not lacks_key and not (workspace.settings.report.public and is_personal(source.name))


def open_sources(workspace: Workspace, deadline: Deadline) -> Sources:
    """Return the sources that are on, under each kind that they have the methods of, in the order of the settings."""
    every = every_source(workspace, deadline)
    prices = _in_order([each for each in every if isinstance(each, PriceSource)], "prices", workspace)
    news = _in_order([each for each in every if isinstance(each, NewsSource | TickerNewsSource)], "news", workspace)
    on = [each for each in every if is_on(each, workspace)]
    return Sources(
        prices=[each for each in prices if each in on],
        news=[each for each in news if each in on],
        lookup=[each for each in on if isinstance(each, LookupSource)],
        calendars=[each for each in on if isinstance(each, CalendarSource)],
    )


def _in_order(sources: Sequence[S], kind: str, workspace: Workspace) -> list[S]:
    """Return those that `[sources]` names, and then the rest. Raises InputError for a name that is none of them."""
    typed = "" if _is_sample(workspace) else getattr(workspace.settings.sources, kind)
    by_name, named = {each.name: each for each in sources}, typed.lower().replace(",", " ").split()
    if unknown := [name for name in named if name not in by_name]:
        cause = f"[sources] {kind} has {quoted(unknown[0])}, which is not a source of {kind}."
        raise InputError(cause, suggest(unknown[0], by_name), file=workspace.home / "config.ini")
    return [by_name[name] for name in dict.fromkeys((*named, *by_name))]


def open_market(workspace: Workspace, deadline: Deadline | None = None) -> Market:
    deadline, files = deadline or workspace.deadline(), workspace.path(workspace.settings.scan.prices_folder)
    return Market(workspace.db, open_sources(workspace, deadline), workspace.clock, deadline, files)


def open_news(workspace: Workspace, market: Market) -> NewsService:
    """Return the news service on the market's sources, so that one which serves both keeps to one rate limit."""
    cache = workspace.settings.cache
    log = workspace.path(cache.log_path)
    news = NewsService(workspace.db, market.sources.news, workspace.clock, cache.freshness_hours, log)
    return news.publishable() if workspace.settings.report.public else news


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
