"""`Services`: all outside access for one command, under one deadline."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING

from tickerbrief.domain.clock import Deadline, Progress, no_progress
from tickerbrief.workspace.home import Workspace

if TYPE_CHECKING:
    from tickerbrief.models.chat import Model
    from tickerbrief.models.downloads import BackgroundDownload
    from tickerbrief.models.entailment import Entailment
    from tickerbrief.models.model_files import Role
    from tickerbrief.models.sentence_vectors import SentenceVectors
    from tickerbrief.services.news import NewsService
    from tickerbrief.services.sources import Filings
    from tickerbrief.sources.market import Market


@dataclass(frozen=True)
class Services:
    """Make one for each command. A service is opened when first used, and then remembers its answers and failures."""

    workspace: Workspace
    progress: Progress = no_progress
    time_limit: float | None = None  # in seconds, in place of `[scan] deadline_minutes`

    @cached_property
    def now(self) -> datetime:
        return self.workspace.clock()

    @cached_property
    def deadline(self) -> Deadline:
        return Deadline.after(self.time_limit) if self.time_limit else self.workspace.deadline()

    @cached_property
    def market(self) -> "Market":
        from tickerbrief.services.sources import open_market

        return open_market(self.workspace, self.deadline)

    @cached_property
    def news(self) -> "NewsService":
        from tickerbrief.services.sources import open_news

        return open_news(self.workspace, self.market)

    @cached_property
    def edgar(self) -> "Filings | None":
        """None while filings are off."""
        from tickerbrief.services.sources import open_edgar

        return open_edgar(self.workspace, self.deadline)

    @cached_property
    def model(self) -> "Model":
        from tickerbrief.models.chat import open_model

        return open_model(self.workspace, self.deadline)

    @cached_property
    def entailment(self) -> "Entailment":
        from tickerbrief.models.entailment import Entailment

        return Entailment(self.workspace)

    @cached_property
    def embeddings(self) -> "SentenceVectors":
        from tickerbrief.models.sentence_vectors import SentenceVectors

        return SentenceVectors(self.workspace)

    def small_model(self, role: "Role") -> "Entailment | SentenceVectors":
        return self.entailment if role == "entailment" else self.embeddings

    @cached_property
    def download(self) -> "BackgroundDownload":
        from tickerbrief.models.downloads import BackgroundDownload

        return BackgroundDownload(self.workspace)

    @cached_property
    def stance_source(self) -> str:
        from tickerbrief.models.jev import stance_source

        return stance_source(self.workspace)

    @cached_property
    def aliases(self) -> Mapping[str, tuple[str, ...]]:
        """The brands and leaders that stand for each symbol in headlines."""
        from tickerbrief.workspace.aliases import brand_aliases

        return brand_aliases(self.workspace.folders("knowledge"))

    @cached_property
    def market_fund(self) -> str:
        """The benchmark, where no watchlist names one."""
        from tickerbrief.services.sources import market_fund

        return market_fund(self.workspace)
