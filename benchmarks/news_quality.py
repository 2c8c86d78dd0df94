"""Scores the news rules against labelled headlines, replays a recorded feed for events and results, and times `sift`.

    python benchmarks/news_quality.py RECORDINGS [--misses]

RECORDINGS holds labels/relevance-dev.csv, labels/same-story-dev.csv, data/news/*.csv and standin/listings.csv.
"""

import argparse
import csv
import time
from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

from tickerbrief.bundled import BUNDLED
from tickerbrief.domain.market import Instrument
from tickerbrief.domain.news import Headline
from tickerbrief.news.events import serious_events
from tickerbrief.news.results import mentions_in, reports_in
from tickerbrief.news.stories import NewsSubject, sift
from tickerbrief.scanner.news_signals import event_key
from tickerbrief.text.company_names import names_of
from tickerbrief.workspace.aliases import brand_aliases

NEW_YORK = ZoneInfo("America/New_York")
NOW = datetime(2026, 1, 5, tzinfo=UTC)
FEED_DEPTH = 30
REMEMBERED_DAYS = 8


def rows(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))


@dataclass(frozen=True)
class Share:
    hits: int
    of: int

    @property
    def value(self):
        return self.hits / self.of

    def __str__(self):
        return f"{self.value:.1%} ({self.hits} of {self.of})"


class Recordings:
    def __init__(self, folder, *, aliases=True):
        self.folder = folder
        self.aliases = brand_aliases([BUNDLED / "knowledge"]) if aliases else {}
        self.listings = {
            row["symbol"]: Instrument(row["symbol"], row["name"], "etf" if row["type"] == "ETF" else "stock", "USD")
            for row in rows(folder / "standin/listings.csv")
        }
        self.misses = []

    def stories(self, symbol, headlines, now=NOW, told=()):
        aliases, since = self.aliases.get(symbol, ()), now - timedelta(days=3)
        return sift(NewsSubject(self.listings[symbol], aliases), headlines, since=since, now=now, told=told).stories

    def names(self, symbol):
        return names_of(self.listings[symbol], self.aliases.get(symbol, ()))

    def count_stories(self, symbol, *titles):
        return len(self.stories(symbol, [Headline(title, "", "", NOW) for title in titles]))

    def relevance(self, labels="labels/relevance-dev.csv"):
        """The share of kept headlines that are on topic, and the share of real news that is kept."""
        judged = [(row, self.count_stories(row["ticker"], row["title"])) for row in rows(self.folder / labels)]
        self.misses += [row for row, kept in judged if row["label"] == ("off" if kept else "news")]
        kept = [row["label"] != "off" for row, kept in judged if kept]
        news = [kept for row, kept in judged if row["label"] == "news"]
        return Share(sum(kept), len(kept)), Share(sum(news), len(news))

    def folding(self, labels="labels/same-story-dev.csv"):
        """The shares of same-event and of different-event pairs that fold. A dropped title counts against both."""
        folded = {"true": [], "false": []}
        for row in rows(self.folder / labels):
            titles, same = (row["title_a"], row["title_b"]), row["same"] == "true"
            both_kept = all(self.count_stories(row["ticker"], title) for title in titles)
            folds = self.count_stories(row["ticker"], *titles) == 1 if both_kept else not same
            folded[row["same"]].append(folds)
            self.misses += [row] if folds != same else []
        return tuple(Share(sum(pairs), len(pairs)) for pairs in folded.values())

    def feeds(self):
        """Each symbol's headlines, newest first."""
        feeds = defaultdict(list)
        for path in sorted(self.folder.glob("data/news/*headlines*.csv")):
            for row in rows(path):
                moment = datetime.fromisoformat(row["published"])
                moment = moment if moment.tzinfo else moment.replace(tzinfo=NEW_YORK)
                feeds[row["ticker"]].append(Headline(row["title"], row["url"], row["publisher"], moment))
        return {symbol: sorted(feed, key=lambda h: h.published, reverse=True) for symbol, feed in feeds.items()}

    def replay(self):
        """Scans each weekday at 18:00 in New York. Gives the new serious events, and the number of ticker-days."""
        events, ticker_days = [], 0
        for symbol, feed in self.feeds().items():
            told, raised = {}, {}
            for day in sorted({h.published.astimezone(NEW_YORK).date() for h in feed}):
                if day.weekday() > 4 or day < date(2026, 2, 26):
                    continue
                now = datetime(day.year, day.month, day.day, 18, tzinfo=NEW_YORK)
                recent = [title for title, when in told.items() if (day - when).days <= REMEMBERED_DAYS]
                stories = self.stories(symbol, [h for h in feed if h.published <= now][:FEED_DEPTH], now, recent)
                for story, _ in serious_events(stories, ()):
                    resting = [key for key, when in raised.items() if (day - when).days <= REMEMBERED_DAYS]
                    if (key := event_key(story.kind, story, resting, self.names(symbol))) not in resting:
                        raised[key] = day
                        events.append((day, symbol, story))
                told |= {title: day for story in stories if story.new for title in (story.title, *story.also)}
                ticker_days += 1
        return sorted(events, key=lambda event: event[:2]), ticker_days

    def results(self, days_of_feed):
        """Scans each weekday at 07:30 as a list's first scan, with no calendar or filings and a feed that deep.

        Gives the mornings on which each report is found, by symbol and the day of its first headline, and the number
        of ticker-days.
        """
        found, ticker_days = defaultdict(list), 0
        for symbol, feed in self.feeds().items():
            if self.listings[symbol].kind != "stock":
                continue
            mentions = mentions_in(feed, self.names(symbol), feed[0].published)
            days = {h.published.astimezone(NEW_YORK).date() + timedelta(after) for h in feed for after in (0, 1)}
            for day in sorted(day for day in days if day.weekday() < 5 and day >= date(2026, 2, 26)):
                now = datetime(day.year, day.month, day.day, 7, 30, tzinfo=NEW_YORK)
                seen = [each for each in mentions if now - timedelta(days_of_feed) <= each.published <= now]
                for first, *_ in reports_in(seen):
                    reported = first.published.astimezone(NEW_YORK).date()
                    if (day - reported).days <= (5 if day.weekday() == 0 else 3):
                        found[symbol, reported].append(day)
                ticker_days += 1
        return found, ticker_days

    def seconds_to_sift(self, tickers=40):
        """CPU time for that many feeds of 30 headlines, all recent."""
        feeds = self.feeds()
        pages = [(s, feeds[s][i : i + FEED_DEPTH]) for i in (0, FEED_DEPTH) for s in feeds][:tickers]
        pages = [(symbol, [Headline(h.title, h.url, h.publisher, NOW) for h in page]) for symbol, page in pages]
        started = time.process_time()
        for symbol, page in pages:
            self.stories(symbol, page)
        return time.process_time() - started


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("recordings", type=Path)
    parser.add_argument("--misses", action="store_true", help="list the rows that the rules get wrong")
    arguments = parser.parse_args()
    recordings = Recordings(arguments.recordings)
    print(f"sift, 40 tickers of 30 headlines: {recordings.seconds_to_sift():.2f} s")
    for name, scored in (("with", recordings), ("without", Recordings(arguments.recordings, aliases=False))):
        print(f"{name} aliases.yaml:")
        print("  kept stories on topic: {}\n  real news kept: {}".format(*scored.relevance()))
        print("  same-event pairs folded: {}\n  different-event pairs folded: {}".format(*scored.folding()))
    events, ticker_days = recordings.replay()
    print(f"serious events in {ticker_days} ticker-days: {len(events)}")
    for day, symbol, story in events:
        print(f"  {day} {symbol} {story.kind}: {story.title}")
    for depth in (45, 4):
        reports, ticker_days = recordings.results(depth)
        print(f"results from {depth} days of headlines alone, in {ticker_days} ticker-days: {len(reports)}")
        for (symbol, reported), mornings in sorted(reports.items()):
            print(f"  {symbol} of {reported}, first found on {mornings[0]}")
    for row in recordings.misses if arguments.misses else ():
        print(*(value for name, value in row.items() if name not in ("url", "published", "company")), sep=" | ")


if __name__ == "__main__":
    main()
