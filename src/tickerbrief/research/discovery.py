"""A discovery's record, and its result as a pure function of that record."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta

from tickerbrief.analysis.facts import inputs_of, ticker_facts
from tickerbrief.domain import figures
from tickerbrief.domain.bars import Bars
from tickerbrief.domain.judgement import Exchange
from tickerbrief.domain.market import Fact, Gap, Instrument, Snapshot
from tickerbrief.domain.news import Headline, NewsFeed, Story
from tickerbrief.domain.research import Finding
from tickerbrief.news.kinds import OPINION
from tickerbrief.news.stories import NewsSubject, sift
from tickerbrief.research import compose as research
from tickerbrief.research.record import Research, ResearchRecord
from tickerbrief.runs.kinds import RunKind, RunLabel
from tickerbrief.text.company_names import short_name

NEWS_DAYS = 7
REST_DAYS = 30  # before a pick can be picked again
_WORTH_A_MENTION = 5  # points
_MOVES = ("change_1d", "change_5d")


@dataclass(frozen=True, slots=True)
class Lead:
    instrument: Instrument
    snapshot: Snapshot
    news: NewsFeed
    aliases: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Screen:
    """How the companies were narrowed to a shortlist."""

    shortlisted: int
    leaves_out: str  # whose companies, such as "on your lists"; empty if none are left out
    followed: tuple[str, ...]  # those that were. They are private
    matching: str  # how a theme was matched with headlines
    knows_holdings: bool = False  # then who is missing from it shows what is held


@dataclass(frozen=True, slots=True)
class DiscoveryRecord:
    run: str
    now: datetime
    session: date
    topic: str
    key: str
    listed: bool  # whether the source lists its companies; otherwise it is a theme
    screened: int
    leads: tuple[Lead, ...]
    resting: tuple[Finding, ...]  # recent picks, which were passed over
    known: tuple[Finding, ...]  # the latest that was learned of each lead
    earlier: tuple[Finding, ...]  # this topic's picks
    prices: Mapping[str, Snapshot]  # of those picks
    benchmark: Snapshot
    gaps: tuple[Gap, ...]
    exchanges: Mapping[str, Exchange] = field(default_factory=dict)
    studies: tuple[ResearchRecord, ...] = ()
    screen: Screen | None = None


@dataclass(frozen=True, slots=True)
class Trending:
    symbol: str
    name: str
    trend: int  # of 100: half for news and half for the size of its move, each against the leader's
    story_count: int | None  # None when its news is unavailable
    stories: tuple[Story, ...]  # the best two
    facts: Mapping[str, Fact]


@dataclass(frozen=True, slots=True)
class Candidate:
    symbol: str
    name: str
    conviction: int | None
    picked: bool
    why: str  # it was picked, or was not
    known_before: Finding | None


@dataclass(frozen=True, slots=True)
class EarlierPick:
    symbol: str
    name: str
    session: date
    change: float | None  # percent, since that session's close
    benchmark_change: float | None
    text: str


@dataclass(frozen=True, slots=True)
class Discovery:
    run: str
    topic: str
    key: str
    kind: str  # "sector" (or industry) or "theme"
    session: date
    pick: str | None
    decision: str
    screened: int
    trending: tuple[Trending, ...]
    candidates: tuple[Candidate, ...]  # the pick first
    research: tuple[Research, ...]  # in the same order
    passed_over: tuple[Finding, ...]
    earlier_picks: tuple[EarlierPick, ...]
    withheld: int
    gaps: tuple[Gap, ...]
    notices: tuple[str, ...]
    screen: Screen | None = None


def compose(record: DiscoveryRecord) -> Discovery:
    return decide(record, [research.compose(study) for study in record.studies])


DISCOVER = RunKind("discover", DiscoveryRecord, Discovery, compose, lambda _, it: RunLabel(it.run, it.key, it.session))


def decide(record: DiscoveryRecord, studies: Sequence[Research]) -> Discovery:
    """Return the discovery. A tie goes to the score that rests on more, then to the first of `studies`."""
    ranked = sorted(studies, key=lambda one: (1 if one.conviction is None else -one.conviction, -len(_scores(one))))
    pick = ranked[0] if ranked and ranked[0].conviction is not None else None
    known = {finding.symbol: finding for finding in record.known if finding.session < record.session}
    candidates = tuple(
        Candidate(one.symbol, one.name, one.conviction, one is pick, _why(one, pick), known.get(one.symbol))
        for one in ranked
    )
    withheld = sum(study.withheld for study in ranked)
    exchanges = [*record.exchanges.values(), *(one for study in record.studies for one in study.exchanges.values())]
    problem = record.studies[-1].model_problem if record.studies else ""
    return Discovery(
        run=record.run,
        topic=record.topic,
        key=record.key,
        kind="sector" if record.listed else "theme",
        session=record.session,
        pick=pick.symbol if pick else None,
        decision=_decision(record, pick, len(ranked)),
        screened=record.screened,
        trending=trending(record),
        candidates=candidates,
        research=tuple(ranked),
        passed_over=record.resting,
        earlier_picks=tuple(_earlier_pick(one, record.prices[one.symbol], record.benchmark) for one in record.earlier),
        withheld=withheld,
        gaps=tuple(dict.fromkeys((*record.gaps, *(gap for study in ranked for gap in study.gaps)))),
        notices=research.model_notices(problem, exchanges, withheld),
        screen=record.screen,
    )


def stories_of(
    instrument: Instrument, headlines: Sequence[Headline], aliases: Sequence[str], now: datetime
) -> tuple[Story, ...]:
    return sift(NewsSubject(instrument, aliases), headlines, since=now - timedelta(days=NEWS_DAYS), now=now).stories


def news_weight(stories: Sequence[Story]) -> int:
    """Return the number of publishers over all the stories, with those of an event counted twice."""
    return sum(story.sources * (1 if story.kind == OPINION else 2) for story in stories)


def larger_move(snapshot: Snapshot) -> float:
    """Return the size in percent of the larger of its moves over one day and over five."""
    return max((abs(fact.value) for name, fact in _price_facts(snapshot).items() if name in _MOVES), default=0)


def _price_facts(snapshot: Snapshot) -> dict[str, Fact]:
    return {name: fact for name, fact in ticker_facts(inputs_of(snapshot)).items() if name in ("close", *_MOVES)}


def trend_scores(news: Mapping[str, float], moves: Mapping[str, float]) -> dict[str, int]:
    """Return each symbol's trend, of 100, highest first."""
    most_news, most_move = max(news.values(), default=0) or 1, max(map(abs, moves.values()), default=0) or 1
    scores = {
        one: round(50 * weight / most_news + 50 * abs(moves.get(one, 0)) / most_move) for one, weight in news.items()
    }
    return dict(sorted(scores.items(), key=lambda pair: -pair[1]))


def trending(record: DiscoveryRecord) -> tuple[Trending, ...]:
    """Return the leads in order of trend."""
    found, news, moves = {}, {}, {}
    for lead in record.leads:
        symbol = lead.snapshot.symbol
        stories = stories_of(lead.instrument, lead.news.headlines, lead.aliases, record.now)
        facts = _price_facts(lead.snapshot)
        news[symbol] = news_weight(stories)
        moves[symbol] = larger_move(lead.snapshot)
        story_count = None if lead.news.failure and not stories else len(stories)
        found[symbol] = Trending(symbol, short_name(lead.instrument), 0, story_count, stories[:2], facts)
    return tuple(replace(found[symbol], trend=score) for symbol, score in trend_scores(news, moves).items())


def findings_of(discovery: Discovery) -> list[Finding]:
    """Return what is to be remembered of each company that was researched."""
    stories = {company.symbol: company.stories for company in discovery.trending}
    found = []
    for one in discovery.research:
        scores = ", ".join(f"{name} {score}" for name, score in _scores(one).items())
        learned = "no conviction score." if one.conviction is None else f"conviction {one.conviction} ({scores})."
        learned += "".join(f" In the news then: “{story.title}”" for story in stories[one.symbol][:1])
        picked = one.symbol == discovery.pick
        found.append(
            Finding(one.run, discovery.key, one.symbol, one.name, one.session, one.conviction, learned, picked)
        )
    return found


def _decision(record: DiscoveryRecord, pick: Research | None, researched: int) -> str:
    if pick:
        among = f"the highest of the {researched} researched" if researched > 1 else "with no other to compare"
        return (
            f"{pick.name} ({pick.symbol}) is the candidate most worth a closer look: "
            f"its conviction score is {pick.conviction} of 100, {among}."
        )
    if researched:
        return "No candidate is named: none of those researched has enough data for a conviction score."
    if record.screen and record.screen.followed:
        picked = f", or was picked in the last {REST_DAYS} days" if record.resting else ""
        quiet = ", or has no news on it" if record.screen.shortlisted else ""
        return f"No new candidate: every company found is already {record.screen.leaves_out}{picked}{quiet}."
    return f"No new candidate: every company found was already picked in the last {REST_DAYS} days."


def _scores(study: Research) -> dict[str, int]:
    return {dimension.name: dimension.score for dimension in study.dimensions if dimension.score is not None}


def _why(study: Research, pick: Research | None) -> str:
    if pick is None or study.conviction is None:
        return study.summary
    if study is pick:
        return research.strengths(study.dimensions)
    own, picked = _scores(study), _scores(pick)
    why = f"Conviction is {study.conviction}, against {pick.symbol}'s {pick.conviction}."
    if study.conviction == pick.conviction:
        first = "rests on more data" if len(picked) > len(own) else "comes first by trend"
        why = f"Conviction is {study.conviction}, level with {pick.symbol}, which {first}."
    gaps = {name: own[name] - picked[name] for name in own if name in picked}
    for words, name, sign in (
        ("It trails most on", min(gaps, key=gaps.__getitem__, default=""), -1),
        ("It leads most on", max(gaps, key=gaps.__getitem__, default=""), 1),
    ):
        if name and gaps[name] * sign >= _WORTH_A_MENTION:
            why += f" {words} {name} ({own[name]} against {picked[name]})."
    if own.keys() != picked.keys():
        why += f" Not like for like: it has {len(own)} dimensions scored, and {pick.symbol} has {len(picked)}."
    return why


def _earlier_pick(pick: Finding, snapshot: Snapshot, benchmark: Snapshot) -> EarlierPick:
    """Return how a pick has fared, from today's bars alone, so that a split since then is no loss."""
    change = market = None
    if snapshot.status != "ok" or not snapshot.session:
        text = "no current price"
    elif snapshot.session <= pick.session:
        text = "no session since"
    elif (change := _change(snapshot.bars, pick.session, snapshot.session)) is None:
        text = "its price on that day is no longer in the history"
    else:
        market = _change(benchmark.bars, pick.session, snapshot.session)
        against = "" if market is None else f", against {figures.percent(market)} for {benchmark.symbol}"
        text = f"{figures.percent(change)} since{against}"
    return EarlierPick(pick.symbol, pick.name, pick.session, change, market, text)


def _change(bars: Bars | None, first: date, last: date) -> float | None:
    span = bars.between(first, last) if bars else None
    if not span or (span.day(0), span.day(-1)) != (first, last):
        return None
    return round(float(span.close[-1] / span.close[0] - 1) * 100, 6)
