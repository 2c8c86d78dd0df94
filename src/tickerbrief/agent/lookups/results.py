"""A company's latest results, and when the reader's companies report."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal

from tickerbrief.agent.lookups.archive import leading_stories, story_text
from tickerbrief.agent.lookups.screen import ListName, listed_symbols
from tickerbrief.agent.lookups.stories import fetch_headlines
from tickerbrief.agent.periods import Period, PeriodText, days_from, market_day, read_period
from tickerbrief.agent.tools import Ticker
from tickerbrief.domain import figures
from tickerbrief.domain.digest import Line
from tickerbrief.domain.document import Document, Item
from tickerbrief.domain.errors import InputError
from tickerbrief.domain.market import Instrument, ReportedQuarter
from tickerbrief.domain.news import Headline
from tickerbrief.news.results import Mention, mentions_in
from tickerbrief.scanner.results import describe_report, latest_report
from tickerbrief.services.bundle import Services
from tickerbrief.services.tickers import fetch_listing
from tickerbrief.store.headlines import headlines_of
from tickerbrief.store.stories import Scope
from tickerbrief.text.company_names import names_of

_LOOK_BACK = timedelta(days=120)


@dataclass(frozen=True, slots=True)
class LatestResults:
    symbol: str
    name: str
    reported: date | None  # None if no recent report is known
    when: str  # that in words, with the time of day
    lines: tuple[Line, ...]  # headlines on its figures and guidance, the price's move, and earnings a share
    earlier_quarter: ReportedQuarter | None  # the source's latest, if that is not known to be this report's
    next_report: date | None
    gaps: tuple[str, ...]
    kind: Literal["results"] = "results"


@dataclass(frozen=True, slots=True)
class ReportDay:
    symbol: str
    name: str
    day: date
    estimated: bool = False


@dataclass(frozen=True, slots=True)
class EarningsCalendar:
    scope: str
    period: Period
    reports: tuple[ReportDay, ...]  # soonest first
    undated: tuple[str, ...]  # stocks with no date for that part of the calendar
    kind: Literal["calendar"] = "calendar"


def get_latest_results(services: Services, ticker: Ticker) -> LatestResults:
    """A company's latest earnings report: its date, figures, guidance and the price's move."""
    listing, snapshot = fetch_listing(services, ticker)
    if listing.kind != "stock":
        raise InputError(f"{listing.symbol} is a fund, so it reports no results.")
    symbol, today = listing.symbol, market_day(services.now)
    span = days_from(today - _LOOK_BACK, today)
    _, failure = fetch_headlines(services, listing, span)
    mentions = _mentions(services, listing)
    feed = services.edgar.filings([listing], span.first)[symbol] if services.edgar else None
    filings = feed.filings if feed else ()
    report = latest_report(snapshot, listing, mentions, filings)
    results = describe_report(snapshot, listing, report, mentions, filings) if report else None
    quarter = snapshot.profile.reported if snapshot.profile else None
    failures = (("News is", failure), ("Filings are", feed.failure if feed else ""))
    return LatestResults(
        symbol=symbol,
        name=listing.name,
        reported=report.day if report else None,
        when=results.signal.text if results else "",
        lines=results.lines if results else _headlines_on_results(services, symbol, span),
        earlier_quarter=None if quarter and report and quarter.was_reported_on(report.day) else quarter,
        next_report=snapshot.quote.earnings_date if snapshot.quote else None,
        gaps=tuple(f"{what} unavailable: {reason.rstrip('.')}." for what, reason in failures if reason),
    )


def get_earnings_calendar(services: Services, period: PeriodText = "", watchlist: ListName = "") -> EarningsCalendar:
    """Which of the reader's companies report results in a period. Default: the next 30 days."""
    span, today = read_period(period or "the next 30 days", services.now, ahead=True), market_day(services.now)
    scope, symbols = listed_symbols(services, watchlist)
    lately = leading_stories(services, Scope(span.first, span.last), "results")
    in_the_news = {story.symbol for story in lately}
    found, undated = [], []
    for symbol, snapshot in services.market.snapshots(symbols, services.progress).items():
        quote = snapshot.quote
        last = market_day(quote.last_report) if quote and quote.last_report else None
        if symbol in in_the_news and snapshot.instrument and snapshot.instrument.kind == "stock":
            report = latest_report(snapshot, snapshot.instrument, _mentions(services, snapshot.instrument), ())
            last = report.day if report else last
        if last and last in span:
            found.append(ReportDay(symbol, snapshot.name, last))
        elif quote and quote.earnings_date and quote.earnings_date in span:
            found.append(ReportDay(symbol, snapshot.name, quote.earnings_date, quote.earnings_estimated))
        elif not (snapshot.instrument and snapshot.instrument.kind == "etf"):
            is_known = quote.earnings_date if quote and span.last >= today else last
            undated += [] if is_known else [symbol]
    return EarningsCalendar(scope, span, tuple(sorted(found, key=lambda each: each.day)), tuple(undated))


def _headlines_on_results(services: Services, symbol: str, span: Period) -> tuple[Line, ...]:
    """Return the weightiest, for a report that nothing dates."""
    stories = leading_stories(services, Scope(span.first, span.last, [symbol]), "results")[:2]
    return tuple(Line("", f"{story_text(one)}, {figures.day(one.day)}", one.url, one.day) for one in stories)


def _mentions(services: Services, listing: Instrument) -> list[Mention]:
    """Return the stored headlines on a company's results, with those that only the digests still hold."""
    symbol, since = listing.symbol, services.now - _LOOK_BACK
    kept = leading_stories(services, Scope(since.date(), symbols=[symbol]))
    headlines = [Headline(one.title, one.url, one.publisher, one.published) for one in kept]
    headlines += headlines_of(services.workspace.db, symbol, since)
    once = list({(each.title, each.published): each for each in headlines}.values())
    return mentions_in(once, names_of(listing, services.aliases.get(symbol, ())), services.now)


def results_document(results: LatestResults) -> Document:
    company = f"{results.name} ({results.symbol})"
    lead = f"{company} {results.when[0].lower()}{results.when[1:]}" if results.when else ""
    items = [Item(line.text, url=line.url) for line in results.lines]
    if quarter := results.earlier_quarter:
        actual, estimate = (figures.price(one or 0, quarter.currency) for one in (quarter.actual, quarter.estimate))
        against = f", against an estimate of {estimate}" * (quarter.estimate is not None)
        latest = f"The latest quarter that the source has figures for ended in {quarter.quarter_end:%B %Y}"
        items.append(Item(f"{latest}: {actual} a share{against}."))
    if results.next_report:
        items.append(Item(f"Its next report is due on {figures.day(results.next_report, year=True)}."))
    if not lead and results.lines:
        lead = f"No source gives the date of the latest report by {company}. Your digests had this on its results:"
    lead = lead or f"No report by {company} in the last {_LOOK_BACK.days} days is known."
    return Document(lead=lead, blocks=items, warnings=results.gaps)


def calendar_document(calendar: EarningsCalendar) -> Document:
    symbols = figures.listed([each.symbol for each in calendar.reports], 12) or "none is known"
    items = [
        Item(f"{each.name} ({each.symbol})" + ", estimated" * each.estimated, figures.day(each.day))
        for each in calendar.reports
    ]
    undated = [f"No date is known for {figures.listed(calendar.undated, 12)}."] * bool(calendar.undated)
    return Document(
        lead=f"Reports of results {calendar.scope} {calendar.period}: {symbols}.", blocks=items, warnings=undated
    )
