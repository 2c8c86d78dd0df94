"""How many of a real model's summaries pass the guard. Prints each with its headlines, to be judged for faithfulness.

Usage: python benchmarks/summaries.py RECORDINGS [MODEL] [COUNT]
It needs the entailment model: run `tickerbrief models pull`, or set TICKERBRIEF_ENTAILMENT_MODEL.
"""

import csv
import random
import sys
import tempfile
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from pathlib import Path

from tickerbrief.domain.market import Instrument
from tickerbrief.domain.news import Headline
from tickerbrief.models.chat import open_model
from tickerbrief.models.entailment import Entailment
from tickerbrief.news.stories import NewsSubject, sift
from tickerbrief.scanner.summaries import shown_titles, summary_prompt
from tickerbrief.verify.guard import guard_summary
from tickerbrief.workspace.home import open_workspace


def news_days(recordings, seed=7):
    """A stock and one day's stories, in seeded random order: each day on which something happened."""
    with (recordings / "labels/relevance-dev.csv").open(encoding="utf-8") as file:
        names = {row["ticker"]: row["company"] for row in csv.DictReader(file)}
    days = defaultdict(list)
    with next((recordings / "data/news").glob("yahoo-headlines-*.csv")).open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            published = datetime.fromisoformat(row["published"])
            if row["ticker"] in names:
                days[row["ticker"], published.date()].append(Headline(row["title"], "", row["publisher"], published))
    for symbol, day in random.Random(seed).sample(sorted(days), len(days)):
        instrument = Instrument(symbol, names[symbol], "stock", "USD")
        since = datetime(day.year, day.month, day.day, tzinfo=UTC)
        stories = sift(NewsSubject(instrument), days[symbol, day], since=since, now=since + timedelta(1)).stories
        if any(story.kind != "opinion" for story in stories) and shown_titles(instrument, stories):
            yield instrument, stories


def main(recordings, name="smol", count="30"):
    passed = 0
    with tempfile.TemporaryDirectory() as home:
        Path(home, "config.ini").write_text(f"[agent]\nollama_model = {name}\ntimeout_seconds = 300\n")
        with open_workspace(home) as workspace:
            entailment = Entailment(workspace)
            entailment.load()
            for _, (instrument, stories) in zip(range(int(count)), news_days(Path(recordings)), strict=False):
                exchange = open_model(workspace).ask(summary_prompt(workspace, instrument, stories))
                if exchange.failure:
                    sys.exit(exchange.failure)
                titles = shown_titles(instrument, stories)
                guarded = guard_summary(exchange.reply, instrument, titles, lambda *pair: entailment.scores([pair])[0])
                passed += guarded.text is not None
                print(exchange.prompt.user, f"SHOWN: {guarded.text}", sep="\n")
                print(*(f"REJECTED: {it.text} [{it.reason}]\n" for it in guarded.rejected), sep="", flush=True)
    print(f"{passed} of {count} gave a summary.")


if __name__ == "__main__":
    main(*sys.argv[1:])
