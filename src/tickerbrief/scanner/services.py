"""The outside services of one scan, shared by all its lists so that nothing is asked twice."""

from dataclasses import dataclass

from tickerbrief.domain.clock import Deadline, Progress
from tickerbrief.language.model import Model, open_model
from tickerbrief.sources.market import Market
from tickerbrief.sources.newsdesk import NewsDesk
from tickerbrief.stance.judge import stance_source
from tickerbrief.workspace.home import Workspace
from tickerbrief.workspace.sources import Filings, open_edgar, open_market, open_newsdesk


@dataclass(frozen=True, slots=True)
class Services:
    workspace: Workspace
    deadline: Deadline
    progress: Progress
    market: Market
    newsdesk: NewsDesk
    edgar: Filings | None
    model: Model
    stance_source: str


def open_services(workspace: Workspace, progress: Progress) -> Services:
    stances, deadline = stance_source(workspace), workspace.deadline()
    market = open_market(workspace, deadline)
    newsdesk, edgar = open_newsdesk(workspace, market, deadline), open_edgar(workspace, deadline)
    return Services(workspace, deadline, progress, market, newsdesk, edgar, open_model(workspace, deadline), stances)
