"""What became of every headline that a scan fetched, for the run's page."""

from collections.abc import Iterator

from tickerbrief.domain import figures
from tickerbrief.domain.digest import Digest, TickerReport
from tickerbrief.domain.news import KeptHeadline, Story
from tickerbrief.news.importance import WORTH_A_PUSH
from tickerbrief.scanner.carried import carried
from tickerbrief.scanner.memory import day_told
from tickerbrief.scanner.record import ScanRecord


def account_for_headlines(record: ScanRecord, digest: Digest) -> tuple[KeptHeadline, ...]:
    """Return the fate of each headline that was not dropped, the market's included."""
    told, listed = carried(digest), {line.url or line.text for line in digest.also_new}
    kept = [each for report in digest.tickers for each in _of_ticker(record, report, told, listed)]
    for symbol, feed in record.market_news.items():
        fates = (
            (each.title, "shown" if each.title in told else "read for a reason, and not it") for each in feed.headlines
        )
        kept += [KeptHeadline(symbol, title, fate) for title, fate in fates if symbol not in record.news]
    return tuple(kept)


def _of_ticker(record: ScanRecord, report: TickerReport, told: set[str], listed: set[str]) -> Iterator[KeptHeadline]:
    def fate(story: Story) -> str:
        if story.title in told:
            return "shown"
        if not story.new:
            day = day_told(record, report.symbol, story)
            return f"told on {figures.day(day)}" if day else "told before"
        if story.importance >= WORTH_A_PUSH:
            return "owed: others mattered more today"
        return "shown on the page only" if story.url in listed else "too light"

    for story in report.stories:
        yield KeptHeadline(report.symbol, story.title, fate(story))
        yield from (KeptHeadline(report.symbol, title, "folded", into=story.title) for title in story.also)
