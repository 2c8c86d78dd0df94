"""How many tripwires fire, and how many near misses are ignored.

Usage: python -m benchmarks.tripwires RECORDINGS [FILE.csv ...]
A file has the columns phrase, title and hit, and may have ticker. The default company is Acme Robotics.
For word match alone, set TICKERBRIEF_ENTAILMENT_MODEL=off.
"""

import sys
import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

from benchmarks.news_quality import Recordings, rows
from tickerbrief.domain.market import Instrument
from tickerbrief.domain.news import Headline
from tickerbrief.news.stories import NewsSubject, sift
from tickerbrief.news.tripwires import Case, judge
from tickerbrief.services.bundle import Services
from tickerbrief.workspace.home import open_workspace

OWN = Path(__file__).parents[1] / "tests/news/tripwires.csv"
ACME = Instrument("ACME", "Acme Robotics, Inc.", "stock", "USD")
NOW = datetime(2026, 4, 7, tzinfo=UTC)


def judged(services, listings, row):
    listing = listings.get(row.get("ticker"), ACME)
    aliases, headline = services.aliases.get(listing.symbol, ()), Headline(row["title"], "", "Wire", NOW)
    stories = sift(NewsSubject(listing, aliases), [headline], since=NOW - timedelta(1), now=NOW).stories
    case = Case(listing, [row["phrase"]], stories, aliases=aliases)
    return judge(services.workspace, services.entailment, [case], services.deadline).verdicts[listing.symbol]


def score(recordings, file):
    """Whether each tripwire that should fire did, and whether each near miss was ignored. Prints each mistake."""
    listings, right = Recordings(recordings).listings if recordings else {}, {"true": [], "false": []}
    with tempfile.TemporaryDirectory() as home, open_workspace(home) as workspace:
        services = Services(workspace)
        print(services.entailment.problem() or "With the entailment model")
        for row in rows(file):
            hits = judged(services, listings, row).hits
            right[row["hit"]].append(bool(hits) == (row["hit"] == "true"))
            if not right[row["hit"]][-1]:
                print(f"  {hits[0].judged_by if hits else 'missed'}: {row['phrase']} | {row['title']}")
    return right["true"], right["false"]


def main(recordings, *files):
    for file in map(Path, files or (Path(recordings, "labels/tripwires-dev.csv"), OWN)):
        fired, ignored = (f"{sum(each)} of {len(each)}" for each in score(Path(recordings), file))
        print(f"{file.name}: {fired} fire, {ignored} near misses ignored")


if __name__ == "__main__":
    main(*sys.argv[1:])
