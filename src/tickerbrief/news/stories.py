"""A ticker's headlines, sifted into one story per event, best first."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from tickerbrief.domain.market import FundHolding, Instrument
from tickerbrief.domain.news import Dropped, Headline, Story
from tickerbrief.news.events import SERIOUS, is_of_unknown_size
from tickerbrief.news.funds import role_for_fund, tracked_by
from tickerbrief.news.importance import Coverage, echoes, importance, slightness
from tickerbrief.news.kinds import OPINION, OTHER, WEIGHTS
from tickerbrief.news.ranking import clarity, label, publisher_key
from tickerbrief.news.relevance import Role, role_of
from tickerbrief.news.same_event import Gist, alike, comes_with, gist_of, is_new, opposed, repeats
from tickerbrief.text.company_names import Names, masked, names_of

_DAY = timedelta(days=1)
_ONE_EVENT = 4 * _DAY  # long enough to span a weekend
_REHASHED_FOR = 21 * _DAY


@dataclass(frozen=True, slots=True)
class NewsSubject:
    """The company or fund whose news is wanted."""

    instrument: Instrument
    aliases: Sequence[str] = ()
    holdings: Sequence[FundHolding] = ()
    change: float = 0  # the move that the stories will stand beside: a title with the opposite one is of another day
    market_cap: float | None = None  # in dollars


@dataclass(frozen=True, slots=True)
class Sifted:
    """One ticker's stories, and the headlines that were dropped."""

    stories: tuple[Story, ...]
    dropped: tuple[Dropped, ...]


@dataclass(frozen=True, slots=True)
class _Report:
    headline: Headline
    published: datetime
    gist: Gist
    clarity: float
    label: str


def sift(
    subject: NewsSubject, headlines: Sequence[Headline], *, since: datetime, now: datetime, told: Collection[str] = ()
) -> Sifted:
    """Return one story for each event, new ones first and then by rank, with the headlines that were dropped.

    `told` is the last week or two's titles: last quarter's would pass for this one's.
    """
    instrument, names = subject.instrument, names_of(subject.instrument, subject.aliases)
    role_in = _judge_of_roles(instrument, names, subject.holdings)
    recent, earlier, dropped = [], [], []
    for headline in dict.fromkeys(headlines):
        title, published = headline.title, headline.published
        if not (role := role_in(title)):
            dropped.append(Dropped(instrument.symbol, title, "off topic"))
        elif published is None or published > now + _DAY:
            dropped.append(Dropped(instrument.symbol, title, "undated"))
        elif published < since:
            dropped.append(Dropped(instrument.symbol, title, "old"))
            earlier += [gist_of(title, names)] if now - published < _REHASHED_FOR else []
        else:
            gist = gist_of(title, names)
            merit = clarity(gist, role, headline.publisher, subject.change)
            recent.append(_Report(headline, published, gist, merit, label(gist, headline.publisher)))

    known = [gist_of(title, names) for title in told] if recent else []
    ranked = [_story(event, recent, known, earlier, now) for event in _fold(recent)]
    ranked = [
        replace(story, importance=round(story.importance - _slightness(story, subject, names), 1)) for story in ranked
    ]
    ranked.sort(key=lambda story: (not story.new, -story.importance, story.title))
    return Sifted(tuple(ranked), tuple(dropped))


def _slightness(story: Story, subject: NewsSubject, names: Names) -> float:
    fund = subject.instrument.kind == "etf"
    return slightness(story, gist_of(story.title, names), subject.market_cap, fund=fund)


def _judge_of_roles(instrument: Instrument, names: Names, holdings: Sequence[FundHolding]) -> Callable[[str], Role]:
    if instrument.kind == "etf":
        tracked = tracked_by(instrument)
        return lambda title: role_for_fund(title, names, tracked, holdings)
    return lambda title: role_of(masked(title, names), names)


def _fold(reports: Sequence[_Report]) -> list[list[_Report]]:
    """Each event's reports, the one that says the most first."""
    events: list[list[_Report]] = []
    for report in sorted(reports, key=lambda r: (-WEIGHTS[r.gist.kind], *_clearest_first(r))):
        event = next((event for event in events if _belongs(report, event)), None)
        if event:
            event.append(report)
        else:
            events.append([report])
    return events


def _clearest_first(report: _Report) -> tuple[float, float, str, str]:
    merit = report.clarity + report.gist.firm / 2 + WEIGHTS[report.label] / 4
    return -merit, -report.published.timestamp(), report.headline.title, report.headline.url


def _belongs(report: _Report, event: Sequence[_Report]) -> bool:
    def joins(other: _Report) -> bool:
        apart = abs(other.published - report.published)
        if other.gist.kind == OPINION != event[0].gist.kind:
            return False  # a commentary on two events must not join them
        return apart <= _ONE_EVENT and (
            alike(other.gist, report.gist) or (apart <= _DAY and comes_with(other.gist, report.gist))
        )

    return any(map(joins, event)) and not any(opposed(report.gist.text, other.gist.text) for other in event)


def _story(
    event: Sequence[_Report], recent: Sequence[_Report], told: Sequence[Gist], earlier: Sequence[Gist], now: datetime
) -> Story:
    event = sorted(event, key=_clearest_first)
    firm = [report for report in event if report.gist.firm]
    serious = [report for report in firm if report.gist.kind in SERIOUS]
    lead = serious[0] if _publishers(serious) > 1 else event[0]
    title, sources = lead.headline.title, _publishers(event)
    kind = lead.label
    if kind in ("sales", "move", OTHER) and any(report.label == "results" for report in event):
        kind = "results"
    rehashed = repeats([report.gist for report in serious], earlier)
    stated = [] if rehashed else [report for report in serious if report.gist.kind == kind]
    if all(is_of_unknown_size(report.gist.text, kind) for report in event):
        stated = stated[:1]  # so that it takes an 8-K to make it serious
    coverage = Coverage(
        publishers=[lead.headline.publisher, *(each.headline.publisher for each in event if each.label != OPINION)],
        echoes=[
            other.headline.publisher for other in (*event, *(each for each in recent if echoes(lead.gist, each.gist)))
        ],
        latest=max(report.published for report in event),
    )
    weight = importance(kind, lead.gist, coverage, now, unconfirmed=kind in SERIOUS and not stated)
    return Story(
        title=title,
        url=lead.headline.url,
        publisher=lead.headline.publisher,
        published=lead.published,
        new=is_new([report.gist for report in event], lead.gist, kind, told),
        kind=kind,
        sources=sources,
        also=tuple(dict.fromkeys(report.headline.title for report in event if report.headline.title != title)),
        hearsay=sources - _publishers(stated) if kind in SERIOUS else 0,
        summary=lead.headline.summary,
        first_published=min(report.published for report in event if report.label != OPINION or report is lead),
        importance=round(weight + lead.clarity * 0.6, 1),
    )


def _publishers(reports: Sequence[_Report]) -> int:
    return len({publisher_key(report.headline.publisher) for report in reports})
