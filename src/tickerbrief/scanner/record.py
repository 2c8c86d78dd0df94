"""A scan's record: every input and outside answer. The digest is a pure function of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime

from tickerbrief.domain.digest import Line, Signal
from tickerbrief.domain.judgement import Exchange, Rejection, SimulatorParameters, Stance
from tickerbrief.domain.market import EarningsDate, Fact, Gap, Outlook, Snapshot
from tickerbrief.domain.memory import Memory
from tickerbrief.domain.news import FilingFeed, NewsFeed, Why
from tickerbrief.domain.scoreboard import SourceRecord
from tickerbrief.domain.watchlist import Entry, Watchlist
from tickerbrief.models.tone import Tone
from tickerbrief.news.tripwires import Verdicts
from tickerbrief.scanner.holdings import BookState


@dataclass(frozen=True, slots=True)
class SentNews:
    """What this session's earlier messages carried, which its digest keeps word for word."""

    titles: tuple[str, ...] = ()  # every wording of each story, and each filing's accession
    whys: Mapping[str, Why] = field(default_factory=dict)
    moves: tuple[Line, ...] = ()
    top_stories: tuple[Line, ...] = ()

    @property
    def lines(self) -> tuple[Line, ...]:
        return (*self.moves, *self.top_stories)


@dataclass(frozen=True, slots=True)
class ScanRecord:
    run: str
    now: datetime
    session: date
    watchlist: Watchlist
    settings: Mapping[str, str]
    book: BookState
    memory: Memory  # as it stood before this session's first digest, so that scanning again keeps that digest whole
    snapshots: Mapping[str, Snapshot]  # the list, its benchmark, sector funds and holdings
    outlooks: Mapping[str, Outlook]  # by exchange
    aliases: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # Signals of this session's issued digest that came of a passing answer, such as last night's after-hours price.
    carried: Mapping[str, tuple[Signal, ...]] = field(default_factory=dict)
    sent: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # keys of its reasons for a look, by symbol
    sent_news: SentNews = field(default_factory=SentNews)
    stories_pushed: int | None = None  # how many top stories fit its message, if not all
    fund_changes: Mapping[str, float] = field(default_factory=dict)  # of the funds' holdings, in this session
    earnings: Mapping[str, tuple[EarningsDate, ...]] = field(default_factory=dict)  # by a calendar of their own
    second_closes: Mapping[str, Fact] = field(default_factory=dict)  # of the shortlist, by another source
    source_gaps: tuple[Gap, ...] = ()  # the quotes and profiles that could not be had
    source_notices: tuple[str, ...] = ()  # a key that was refused or spent
    news: Mapping[str, NewsFeed] = field(default_factory=dict)
    market_news: Mapping[str, NewsFeed] = field(default_factory=dict)  # by the symbol of a benchmark, index or sector
    filings: Mapping[str, FilingFeed] | None = None  # None while filings are off
    tones: Mapping[str, Tone] = field(default_factory=dict)  # by title
    verdicts: Mapping[str, Verdicts] = field(default_factory=dict)
    stance_source: str = "off"
    stances: Mapping[str, Stance | Gap] = field(default_factory=dict)  # Jev's; simulated ones are computed
    # The default is what made the stances of a stored run that names no parameters.
    simulator: SimulatorParameters = field(default_factory=lambda: SimulatorParameters(0.5, 0.3, margin=0))
    stance_record: SourceRecord | None = None  # of `stance_source`, before this session
    summaries: Mapping[str, Exchange] = field(default_factory=dict)
    entailments: Mapping[str, float] = field(default_factory=dict)  # the entailment model's scores, by content
    rejected: tuple[Rejection, ...] = ()  # what the guard of that day made of them

    @property
    def benchmark(self) -> Snapshot | None:
        snapshot = self.snapshots[self.watchlist.benchmark]
        return snapshot if snapshot.bars else None

    @property
    def public(self) -> bool:
        return self.settings["report.public"] == "True"

    def ranks_as_held(self, symbol: str) -> bool:
        """Not in a public folder, where the order would give holdings away."""
        return symbol in self.book.quantities and not self.public

    def names_for(self, entry: Entry) -> tuple[str, ...]:
        return (*entry.aliases, *self.aliases.get(entry.symbol, ()))

    @property
    def listed(self) -> list[Snapshot]:
        return [self.snapshots[symbol] for symbol in self.watchlist.symbols]
