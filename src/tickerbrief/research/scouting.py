"""Running a discovery: screen a topic's companies cheaply, measure a shortlist, and research the top three."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from tickerbrief.domain.clock import Progress
from tickerbrief.domain.errors import TickerbriefError
from tickerbrief.domain.market import Gap, Instrument
from tickerbrief.domain.news import NewsFeed
from tickerbrief.research import discovery
from tickerbrief.research.discovery import NEWS_DAYS, REST_DAYS, Discovery, DiscoveryRecord, Lead
from tickerbrief.research.evidence import gather_evidence
from tickerbrief.research.planner import build_plan
from tickerbrief.research.pools import Pool, pool_of
from tickerbrief.research.study import Planned, notes_for, study
from tickerbrief.research.topics import topic_key
from tickerbrief.services.bundle import Services
from tickerbrief.services.tickers import fetch_listing
from tickerbrief.sources.calendars import last_session
from tickerbrief.store import findings

SHORTLIST, RESEARCHED, EARLIER_PICKS = 8, 3, 5


def scout(services: Services, run: str, topic: str, progress: Progress) -> tuple[DiscoveryRecord, Discovery]:
    record = _shortlisted(services, run, topic)
    symbols = [company.symbol for company in discovery.trending(record)[:RESEARCHED]]
    records, studies = [], []
    for done, symbol in enumerate(symbols):
        progress("Researching", done, len(symbols))
        instrument, snapshot = fetch_listing(services, symbol)
        # The model may repeat a note, and in a public folder its reply is published.
        notes = () if services.workspace.settings.report.public else notes_for(services, snapshot)
        planned = Planned(build_plan(instrument, "", (), {}), "default", notes=notes)
        made, result = study(
            services, run, gather_evidence(services, instrument, snapshot, planned.plan, more_news=False), planned
        )
        records.append(made)
        studies.append(result)
    record = replace(record, studies=tuple(records))
    return record, discovery.decide(record, studies)


def _shortlisted(services: Services, run: str, topic: str) -> DiscoveryRecord:
    db, market, key, pool = services.workspace.db, services.market, topic_key(topic), pool_of(services, topic)
    session = last_session("NMS", "America/New_York", services.now)
    recent = {pick.symbol: pick for pick in reversed(findings.picks_since(db, session - timedelta(days=REST_DAYS)))}
    resting = tuple(recent[company.symbol] for company in pool.companies if company.symbol in recent)
    weights = {
        company.symbol: discovery.news_weight(pool.stories(services, company))
        for company in pool.companies
        if company.symbol not in recent
    }
    shortlist = list(discovery.trend_scores(weights, market.day_changes(weights, session)))[:SHORTLIST]

    earlier = findings.picks_of(db, key, EARLIER_PICKS)
    prices = market.snapshots([*shortlist, services.market_fund, *(pick.symbol for pick in earlier)])
    gaps = [Gap(one, market.provider.name, prices[one].reason) for one in shortlist if prices[one].status != "ok"]
    current = [listing for one in shortlist if prices[one].status == "ok" and (listing := prices[one].instrument)]
    if shortlist and not current:
        raise TickerbriefError(f"No company found for {topic!r} has a current price: {gaps[-1].reason.rstrip('.')}.")
    feeds = _feeds(services, pool, current)
    if not feeds and not resting:
        raise TickerbriefError(
            f"Nothing was found for {topic!r}: it is not a known sector or industry, and "
            + (
                pool.gaps[0].reason.rstrip(".")
                if pool.gaps
                else f"no listed company is in {NEWS_DAYS} days of its news"
            )
            + ". Try other words, or a sector such as technology, healthcare or energy."
        )
    return DiscoveryRecord(
        run=run,
        now=services.now,
        session=session,
        topic=topic,
        key=key,
        listed=not pool.theme,
        screened=len(pool.companies),
        leads=tuple(
            Lead(one, prices[one.symbol], feed, services.aliases.get(one.symbol, ())) for one, feed in feeds.items()
        ),
        resting=resting,
        known=tuple(findings.latest_findings(db, shortlist)),
        earlier=tuple(earlier),
        prices={pick.symbol: prices[pick.symbol] for pick in earlier},
        benchmark=prices[services.market_fund],
        gaps=(
            *pool.gaps,
            *gaps,
            *(Gap(one.symbol, "news", feed.failure) for one, feed in feeds.items() if feed.failure),
        ),
        exchanges={"names": pool.exchange} if pool.exchange else {},
    )


def _feeds(services: Services, pool: Pool, companies: Sequence[Instrument]) -> dict[Instrument, NewsFeed]:
    """Each one's news on the topic. A company with none is not part of a theme."""
    own = services.news.feeds(companies)
    return {
        one: replace(own[one.symbol], headlines=pool.on_topic(one, own[one.symbol].headlines))
        for one in companies
        if not pool.theme or pool.stories(services, one, own[one.symbol].headlines)
    }
