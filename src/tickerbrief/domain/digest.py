"""A digest: what the reader is told, before any layout.

Every `text` is plain, written by code, and may quote a headline or the reader's own words, so layouts escape it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from datetime import date, datetime
from typing import Annotated, Literal, get_args

from tickerbrief.domain.judgement import Rejection, Stance
from tickerbrief.domain.market import Fact, FundHolding, Gap, Status
from tickerbrief.domain.news import Dropped, Filing, KeptHeadline, Story, Why
from tickerbrief.domain.scoreboard import SourceRecord

MAX_CARDS = 5
MOST_MOVES, MOST_STORIES = 4, 6  # lines of each in one digest, so that a push carries them all

SignalKind = Literal[
    # These need a look.
    "watch_for", "rule", "rule_check", "event", "results", "unusual_move", "extended_move", "sustained_move",
    # These are only listed.
    "unusual_volume", "high_52w", "low_52w", "golden_cross", "death_cross",
    "rsi_overbought", "rsi_oversold", "earnings_ahead", "split", "ex_dividend",
]  # fmt: skip


_PRESSING = get_args(SignalKind)[: get_args(SignalKind).index("unusual_volume")]


@dataclass(frozen=True, slots=True)
class Signal:
    kind: SignalKind
    text: str
    day: date
    key: str  # names it from one scan to the next
    new: bool = True
    url: str = ""

    @property
    def needs_a_look(self) -> bool:
        return self.kind in _PRESSING

    @property
    def private(self) -> bool:
        """Return whether its text and key hold the reader's own levels or words."""
        return self.kind in ("watch_for", "rule", "rule_check")


@dataclass(frozen=True, slots=True)
class Move:
    """One session's change, split into parts that add up to it, in percentage points."""

    day: date
    change: float
    market: float
    sector: float | None
    own: float
    dominant: Literal["market", "sector", "own"]
    text: str


@dataclass(frozen=True, slots=True)
class Fund:
    holdings: tuple[FundHolding, ...]
    movers: str = ""  # which holdings moved it, and how much of the fund they cover
    overlap: str = ""  # which of the reader's stocks, watched or held, it holds


@dataclass(frozen=True, slots=True)
class History:
    """Where a ticker's bars came from."""

    source: str
    fetched_at: datetime
    cache_hit: bool
    first: date
    last: date
    bars: int
    unit: str
    adjustment: str = "splits"


@dataclass(frozen=True, slots=True)
class Line:
    """One line of a list in the digest. `text` does not repeat the symbol."""

    symbol: str
    text: str
    url: str = ""
    day: date | None = None
    new: bool = True  # false once told: a date ahead until it is the next session, or a line of a session scanned again
    minor: bool = False  # left out of a push


@dataclass(frozen=True, slots=True)
class TickerReport:
    symbol: str
    name: str
    status: Status
    session: date | None = None
    currency: str = ""
    facts: Mapping[str, Fact] = field(default_factory=dict)
    signals: tuple[Signal, ...] = ()  # most pressing first
    stories: tuple[Story, ...] = ()  # best first
    filings: tuple[Filing, ...] = ()  # most serious first
    summary: str | None = None  # model text that passed the guard
    stance: Stance | None = None
    previous_stance: str | None = None  # the label in the digest before, when it differs
    kind: str = ""
    reason: str = ""  # why the status is not ok, or what was repaired
    headline: str = ""  # why it needs a look, in a few words with no private level: "−7.8%", "change of CEO"
    move: Move | None = None
    fund: Fund | None = None
    news: Literal["checked", "unavailable", "not_checked"] = "not_checked"
    history: History | None = None
    note: str = ""
    levels: tuple[float, ...] = ()  # prices named in the reader's rules
    held: bool = False
    results: tuple[Line, ...] = ()  # with a `results` signal: the figures' headline first, then guidance and the rest
    disagreement: str = ""  # a sentence, if it needs a look and another source has a different close
    why: Why | None = None
    why_quote: str = ""  # the sentence of its publisher's summary that gives the reason, if its title gives none
    five_day_why: Why | None = None  # for the largest day of a five-session move, if `why` is not the company's own

    @property
    def quoted_why(self) -> Why | None:
        """The reason that its card gives."""
        return self.five_day_why or self.why

    @property
    def cited(self) -> tuple[Story, ...]:
        """The stories that its reasons for a look rest on."""
        reasons = [signal for signal in self.signals if signal.new and signal.needs_a_look]
        urls, texts = {each.url for each in reasons} - {""}, " ".join(each.text for each in reasons)
        return tuple(each for each in self.stories if each.url in urls or any(title in texts for title in each.titles))

    @property
    def titles_on_card(self) -> set[str]:
        """Every wording of each story that its card quotes."""
        reason = [why.title] if (why := self.quoted_why) else []
        quoted = " ".join([*(line.text for line in self.results), *reason])

        def is_told(story: Story) -> bool:
            # That day's reports of the price are folded into results, and one of those does not tell them.
            if story.kind in ("results", "guidance"):
                return bool(self.results) or story.title in quoted
            return any(title in quoted for title in story.titles)

        stories = (*self.cited, *filter(is_told, self.stories))
        return {title for story in stories for title in story.titles} | set(reason)


@dataclass(frozen=True, slots=True)
class Position:
    symbol: str
    quantity: float
    value: float  # in the base currency
    weight: float  # percent of the holdings' value
    change: float | None = None  # percent, for the session
    contribution: float | None = None  # percentage points of the book's change


@dataclass(frozen=True, slots=True)
class Holdings:
    currency: str
    value: float
    text: str  # the day against the benchmark, with its top contributors; holds no sizes
    positions: tuple[Position, ...]


@dataclass(frozen=True, slots=True)
class Unchecked:
    """The symbols for which a check failed or was past the budget, in the watchlist's order."""

    news: tuple[str, ...] = ()
    filings: tuple[str, ...] = ()
    tripwires: tuple[str, ...] = ()  # private: it shows where the reader has set one


@dataclass(frozen=True, slots=True)
class PushStyle:
    """How a section's new lines are written in a push."""

    lines: int = 3
    labelled: bool = True  # each line opens with the section's heading
    lower_case: bool = False  # its text goes on from the symbol: "ACME reports today"
    longest: int | None = None  # characters of a line's text
    when_quiet: Literal["", "lines", "inline"] = ""  # with nothing to look at: not at all, or after the market's line
    rest: str = ""  # the label under which the symbols of further lines are listed, if they are


@dataclass(frozen=True, slots=True)
class DigestSection:
    """Declares a `Digest` field of lines. Every format lays it out from this, in the order of the fields."""

    heading: str
    # What a message keeps of earlier digests that were never delivered: nothing, their lines with their dates,
    # or those lines but for the tickers that need a look.
    merge: Literal["latest", "dated", "dated_unless_flagged"] = "dated"
    in_update: bool = False  # whether a short update has the lines of its symbols
    public: bool = False
    place: Literal["before_holdings", "after_market"] = "before_holdings"
    weekly_heading: str = ""  # if set, the section opens a weekly edition, under this
    email_lines: int | None = None  # None for as many as fit
    push: PushStyle = PushStyle()


@dataclass(frozen=True, slots=True)
class Digest:
    run: str
    watchlist: str
    session: date
    attention: tuple[str, ...]  # most pressing first; the first MAX_CARDS get a card
    tickers: tuple[TickerReport, ...]  # in the watchlist's order
    gaps: tuple[Gap, ...]
    name: str
    generated_at: datetime
    subject: str
    trust: str  # the session, how many were covered and which were not
    market: str = ""
    benchmark: str = ""
    edition: Literal["daily", "weekly"] = "daily"
    market_why: Why | None = None
    with_the_market: tuple[str, ...] = ()  # those of `attention` that share a line of `moves`, and get no card
    moves: Annotated[  # that need no card, with their reasons
        tuple[Line, ...],
        DigestSection(
            "Also moved", in_update=True, public=True, push=PushStyle(99, labelled=False, when_quiet="lines")
        ),
    ] = ()
    top_stories: Annotated[  # most important first
        tuple[Line, ...],
        DigestSection(
            "Top stories", in_update=True, public=True, push=PushStyle(99, labelled=False, when_quiet="lines")
        ),
    ] = ()
    review: Annotated[  # the span as a whole: a weekly edition, or one after missed days
        tuple[Line, ...],
        DigestSection(
            "Since the last digest", public=True, weekly_heading="The week", push=PushStyle(6, labelled=False)
        ),
    ] = ()
    book_week: Annotated[  # only in a weekly edition; holds no sizes
        tuple[Line, ...], DigestSection("Your book's week", merge="latest", weekly_heading="Your book's week")
    ] = ()
    upcoming: Annotated[  # soonest first
        tuple[Line, ...],
        DigestSection(
            "Coming up", merge="latest", public=True, push=PushStyle(4, lower_case=True, when_quiet="inline")
        ),
    ] = ()
    holdings: Holdings | None = None
    also_new: Annotated[  # best first
        tuple[Line, ...],
        DigestSection(
            "Also new",
            merge="dated_unless_flagged",
            public=True,
            place="after_market",
            email_lines=15,
            push=PushStyle(3, longest=120, rest="More that is new"),
        ),
    ] = ()
    notices: tuple[str, ...] = ()  # footer lines, such as that the model is off
    unchecked: Unchecked | None = None  # None when every check was made
    stance_record: SourceRecord | None = None  # how the stances' source had fared before this session

    @property
    def needing_a_look(self) -> tuple[TickerReport, ...]:
        by_symbol = {ticker.symbol: ticker for ticker in self.tickers}
        return tuple(by_symbol[symbol] for symbol in self.attention)

    @classmethod
    def sections(cls) -> dict[str, DigestSection]:
        """Return each declared section by the name of its field."""
        notes = ((each.name, note) for each in fields(cls) for note in getattr(each.type, "__metadata__", ()))
        return {name: note for name, note in notes if isinstance(note, DigestSection)}


@dataclass(frozen=True, slots=True)
class Audit:
    """What a scan kept from the reader, and why. Rejected model text is for `runs show` alone."""

    dropped: tuple[Dropped, ...] = ()
    rejected: tuple[Rejection, ...] = ()
    kept: tuple[KeptHeadline, ...] = ()


@dataclass(frozen=True, slots=True)
class TimelineEvent:
    symbol: str
    day: date
    kind: str  # a signal's kind, "story" or "filing"
    text: str
    url: str = ""
    private: bool = False
