"""Running a discovery: screen a topic's companies cheaply, measure a shortlist, and research the top three."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from tickerbrief.analysis.news.names import short_name
from tickerbrief.domain.clock import Progress
from tickerbrief.domain.errors import SourceError, TickerbriefError
from tickerbrief.domain.judgement import Exchange
from tickerbrief.domain.market import Gap, Instrument
from tickerbrief.domain.news import NewsFeed
from tickerbrief.research import discovery
from tickerbrief.research.discovery import NEWS_DAYS, REST_DAYS, Discovery, DiscoveryRecord, Lead
from tickerbrief.research.evidence import Desk
from tickerbrief.research.leads import companies_in
from tickerbrief.research.planner import build_plan
from tickerbrief.research.study import Planned, study
from tickerbrief.research.topics import topic_key
from tickerbrief.sources.calendars import last_session
from tickerbrief.sources.provider import QUOTES_PER_REQUEST
from tickerbrief.store import findings

SHORTLIST, RESEARCHED, EARLIER_PICKS = 8, 3, 5
_HEADLINES = 50


def scout(desk: Desk, run: str, topic: str, progress: Progress) -> tuple[DiscoveryRecord, Discovery]:
    record = _shortlisted(desk, run, topic)
    symbols = [company.symbol for company in discovery.trending(record)[:RESEARCHED]]
    records, studies = [], []
    for done, symbol in enumerate(symbols):
        progress("Researching", done, len(symbols))
        subject = desk.subject(symbol)
        made, result = study(desk, run, subject, Planned(build_plan(subject[0], "", (), {}), "default"))
        records.append(made)
        studies.append(result)
    record = replace(record, studies=tuple(records))
    return record, discovery.decide(record, studies)


def _shortlisted(desk: Desk, run: str, topic: str) -> DiscoveryRecord:
    db, market, key = desk.workspace.db, desk.market, topic_key(topic)
    try:
        members = desk.companies(key)[:QUOTES_PER_REQUEST]
    except SourceError as error:
        raise TickerbriefError(f"Nothing can be discovered now: {str(error).rstrip('.')}.") from error
    news = desk.news.search(f"{topic} stocks" if members else topic, _HEADLINES)
    if members:
        pool, exchange = _one_class_each(members), None
        gaps = [Gap("", "news", f"the search for its news failed: {news.failure}")] if news.failure else []
    else:
        news, pool, exchange, gaps = _theme(desk, topic, news)

    session = last_session("NMS", "America/New_York", desk.now)
    recent = {pick.symbol: pick for pick in reversed(findings.picks_since(db, session - timedelta(days=REST_DAYS)))}
    fresh = [company for company in pool if company.symbol not in recent]
    theme = "" if members else topic
    weights = {
        one.symbol: discovery.news_weight(
            discovery.stories_of(one, news.headlines, desk.aliases.get(one.symbol, ()), desk.now), theme
        )
        for one in fresh
    }
    shortlist = list(discovery.trend_scores(weights, market.day_changes(weights, session)))[:SHORTLIST]

    earlier, benchmark = findings.picks_of(db, key, EARLIER_PICKS), desk.market_fund
    prices = market.snapshots([*shortlist, benchmark, *(pick.symbol for pick in earlier)])
    gaps += [Gap(one, market.provider.name, prices[one].reason) for one in shortlist if prices[one].status != "ok"]
    current = [listing for one in shortlist if prices[one].status == "ok" and (listing := prices[one].instrument)]
    if shortlist and not current:
        raise TickerbriefError(f"No company in {topic} has a current price: {gaps[-1].reason.rstrip('.')}.")
    feeds = desk.news.feeds(current) if members else {}
    gaps += [Gap(symbol, "news", feed.failure) for symbol, feed in feeds.items() if feed.failure]
    return DiscoveryRecord(
        run=run,
        now=desk.now,
        session=session,
        topic=topic,
        key=key,
        listed=bool(members),
        screened=len(pool),
        leads=tuple(
            Lead(one, prices[one.symbol], _joined(news, feeds.get(one.symbol)), desk.aliases.get(one.symbol, ()))
            for one in current
        ),
        resting=tuple(recent[company.symbol] for company in pool if company.symbol in recent),
        known=tuple(findings.latest_findings(db, shortlist)),
        earlier=tuple(earlier),
        prices={pick.symbol: prices[pick.symbol] for pick in earlier},
        benchmark=prices[benchmark],
        gaps=tuple(gaps),
        exchanges={"names": exchange} if exchange else {},
    )


def _theme(desk: Desk, topic: str, news: NewsFeed) -> tuple[NewsFeed, list[Instrument], Exchange | None, list[Gap]]:
    since = desk.now - timedelta(days=NEWS_DAYS)
    # A search answers even nonsense with the day's headlines.
    on_theme = tuple(
        headline
        for headline in news.headlines
        if headline.published and headline.published >= since and discovery.words_of_topic_in(headline.title, topic)
    )
    pool, exchange, gaps = companies_in(desk, topic, [one.title for one in on_theme]) if on_theme else ([], None, [])
    if not pool:
        why = news.failure or (
            gaps[0].reason if gaps else f"no listed company is in its news of the last {NEWS_DAYS} days"
        )
        raise TickerbriefError(
            f"Nothing was found for {topic!r}: it is not one of Yahoo's sectors or industries, and {why.rstrip('.')}. "
            "Try other words, or a sector such as technology, healthcare or energy."
        )
    return replace(news, headlines=on_theme), pool, exchange, gaps


def _joined(topic: NewsFeed, own: NewsFeed | None) -> NewsFeed:
    return replace(own, headlines=own.headlines + topic.headlines) if own else topic


def _one_class_each(companies: Sequence[Instrument]) -> list[Instrument]:
    first: dict[str, Instrument] = {}
    for company in companies:
        first.setdefault(short_name(company), company)
    return list(first.values())
