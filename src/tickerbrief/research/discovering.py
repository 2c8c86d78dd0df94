"""Running a discovery: screen a topic's companies cheaply, measure a shortlist, and research the top three."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from pathlib import Path

from tickerbrief.delivery.outbox import enqueue_notice, flush
from tickerbrief.domain.errors import TickerbriefError
from tickerbrief.domain.market import Gap, Instrument
from tickerbrief.domain.news import NewsFeed
from tickerbrief.render.messages import digest_message
from tickerbrief.research import discovery
from tickerbrief.research.discovery import NEWS_DAYS, REST_DAYS, Discovery, DiscoveryRecord, Lead, Screen
from tickerbrief.research.discovery_document import discovery_push
from tickerbrief.research.evidence import gather_evidence
from tickerbrief.research.followed import Followed, followed_among
from tickerbrief.research.pages import write_discovery
from tickerbrief.research.planner import build_plan
from tickerbrief.research.pools import Pool, pool_of
from tickerbrief.research.study import Planned, notes_for, run_study
from tickerbrief.research.topics import read_topic, topic_key
from tickerbrief.services.bundle import Services
from tickerbrief.services.tickers import fetch_listing
from tickerbrief.sources.calendars import last_session
from tickerbrief.store import findings
from tickerbrief.store.database import transaction
from tickerbrief.store.runs import new_run_id

SHORTLIST, RESEARCHED, EARLIER_PICKS = 8, 3, 5
THEME_SHORTLIST = 16  # longer, since those with no news on the theme drop out


@dataclass
class DiscoveryRun:
    record: DiscoveryRecord
    result: Discovery
    send: bool
    targets: Sequence[str] | None  # None means every one
    failures: Sequence[str] = ()  # of sends; set by `publish_discovery`


def run_discovery(
    services: Services, sector: str, *, send: bool, targets: Sequence[str] | None = None, include_followed: bool = False
) -> DiscoveryRun:
    """Return a topic's discovery, which is neither remembered nor sent until it is published."""
    record = _shortlisted(services, new_run_id(services.now), read_topic(sector), include_followed=include_followed)
    symbols = [company.symbol for company in discovery.trending(record)[:RESEARCHED]]
    records, studies = [], []
    for done, symbol in enumerate(symbols):
        services.progress("Researching", done, len(symbols))
        instrument, snapshot = fetch_listing(services, symbol)
        # The model may repeat a note, and in a public folder its reply is published.
        notes = () if services.workspace.settings.report.public else notes_for(services, snapshot)
        planned = Planned(build_plan(instrument, "", (), {}), "default", notes=notes)
        evidence = gather_evidence(services, instrument, snapshot, planned.plan)
        made, result = run_study(services, record.run, evidence, planned)
        records.append(made)
        studies.append(result)
    record = replace(record, studies=tuple(records))
    return DiscoveryRun(record, discovery.decide(record, studies), send, targets)


def publish_discovery(services: Services, run: DiscoveryRun) -> Path:
    """Write the pages, then remember the pick and queue its push in one transaction, then send. Return the page.

    In this order, a page that cannot be written uses up no pick, and a push that fails waits in the outbox.
    """
    workspace, result = services.workspace, run.result
    page = write_discovery(workspace, result)
    with transaction(workspace.db):
        discovery.DISCOVER.save(workspace.db, run.record, result, services.now)
        findings.save_findings(workspace.db, discovery.findings_of(result))
        if run.send:
            enqueue_notice(workspace, result.run, *discovery_push(result), run.targets)
    if run.send:
        run.failures = [f"{one.target}: {one.reason}" for one in flush(workspace, digest_message) if not one.sent]
    return page


def _shortlisted(services: Services, run: str, topic: str, *, include_followed: bool) -> DiscoveryRecord:
    db, market, key, pool = services.workspace.db, services.market, topic_key(topic), pool_of(services, topic)
    session = last_session("NMS", "America/New_York", services.now)
    own = Followed() if include_followed else followed_among(services, pool.companies)
    others = [company for company in pool.companies if company.symbol not in own.symbols]
    recent = {pick.symbol: pick for pick in reversed(findings.picks_since(db, session - timedelta(days=REST_DAYS)))}
    resting = tuple(recent[company.symbol] for company in others if company.symbol in recent)
    weights = {
        one.symbol: discovery.news_weight(pool.stories(services, one)) for one in others if one.symbol not in recent
    }

    earlier = findings.picks_of(db, key, EARLIER_PICKS)
    prices = market.snapshots(weights, closes_will_do=weights, however_few=True)
    gaps = [Gap(one, market.price_source, prices[one].reason) for one in weights if prices[one].status != "ok"]
    moves = {one: discovery.larger_move(prices[one]) for one in weights if prices[one].status == "ok"}
    ranked = discovery.trend_scores({one: weights[one] for one in moves}, moves)
    shortlist = list(ranked)[: THEME_SHORTLIST if pool.theme else SHORTLIST]
    prices = market.snapshots([*shortlist, services.market_fund, *(pick.symbol for pick in earlier)])
    gaps += [Gap(one, market.price_source, prices[one].reason) for one in shortlist if prices[one].status != "ok"]
    current = [listing for one in shortlist if prices[one].status == "ok" and (listing := prices[one].instrument)]
    if weights and not current:
        raise TickerbriefError(f"No company found for {topic!r} has a current price: {gaps[-1].reason.rstrip('.')}.")
    feeds = _feeds(services, pool, current)
    if not (feeds or resting or own.symbols):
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
            *own.gaps,
            *gaps,
            *(Gap(one.symbol, "news", feed.failure) for one, feed in feeds.items() if feed.failure),
        ),
        exchanges={"names": pool.exchange} if pool.exchange else {},
        screen=Screen(
            len(current), own.where, own.symbols, pool.theme.matching if pool.theme else "", own.with_holdings
        ),
    )


def _feeds(services: Services, pool: Pool, companies: Sequence[Instrument]) -> dict[Instrument, NewsFeed]:
    """Return each company's news on the topic. One with none is not part of a theme, and is left out."""
    since = services.now - timedelta(days=NEWS_DAYS)
    symbols = [one.symbol for one in companies]
    # A theme has had its web search, and its shortlist is too long for one each.
    searched = () if pool.theme else symbols
    own = services.news.publishable().feeds(companies, cards=searched, since=dict.fromkeys(symbols, since))
    return {
        one: replace(own[one.symbol], headlines=pool.on_topic(services, one, own[one.symbol].headlines))
        for one in companies
        if not pool.theme or pool.stories(services, one, own[one.symbol].headlines)
    }
