"""The signals that a ticker's stories and filings raise."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from tickerbrief.domain import figures
from tickerbrief.domain.digest import Signal
from tickerbrief.domain.news import Story
from tickerbrief.domain.watchlist import Entry
from tickerbrief.news.events import EVENT_NAMES, serious_events
from tickerbrief.news.same_event import gist_of, is_follow_up
from tickerbrief.scanner.reading import TickerNews
from tickerbrief.scanner.record import ScanRecord
from tickerbrief.scanner.results import report_days
from tickerbrief.text.company_names import Names, names_of

# A key is its subject, "event:takeover" or "watch_for:a recall", and after this the headline that raised it.
_BEFORE_TITLE = " | "


def news_signals(record: ScanRecord, entry: Entry, reading: TickerNews, results: Signal | None) -> list[Signal]:
    """Return a ticker's tripwire hits and serious events. A follow-up takes the key of its event, and so rests."""
    symbol, told = entry.symbol, record.memory.of(entry.symbol)
    reported = [*report_days(record, symbol).values(), *([results.day] if results else [])]
    raised = [*_tripwires(record, symbol, reading), *_events(record, reading, reported)]
    if not raised or not (listing := record.snapshots[symbol].instrument):
        return []
    names = names_of(listing, record.names_for(entry))
    earlier = [*told.signals, *(signal.key for signal in record.carried.get(symbol, ()))]
    found: dict[str, Signal] = {}
    for signal, story in raised:
        key = event_key(signal.key, story, [*earlier, *found], names) if story else signal.key
        found.setdefault(key, replace(signal, key=key, new=key not in told.signals))
    return list(found.values())


def event_key(subject: str, story: Story, keys: Sequence[str], names: Names) -> str:
    """Return the one of `keys` whose event the story follows up on, else a key of its own."""
    if subject in keys:  # with no headline to compare, it stands for every story on its subject
        return subject
    start = subject + _BEFORE_TITLE
    event = [gist_of(title, names) for title in (story.title, *story.also)]
    earlier = (key for key in keys if key.startswith(start))
    same = (key for key in earlier if is_follow_up(event, gist_of(key.removeprefix(start), names), new=story.new))
    return next(same, start + story.title)


def event_name(signal: Signal) -> str:
    return EVENT_NAMES.get(signal.key.removeprefix("event:").partition(_BEFORE_TITLE)[0], "serious filing")


def _tripwires(record: ScanRecord, symbol: str, reading: TickerNews) -> Iterator[tuple[Signal, Story | None]]:
    hits = record.verdicts[symbol].hits if symbol in record.verdicts else ()
    keys = [*record.memory.of(symbol).signals]
    for hit in hits:
        subject = f"watch_for:{hit.phrase}"
        story = next((story for story in reading.stories if hit.title in (story.title, *story.also)), None)
        # A filing's words are too few to tell it from the story that it follows, so any earlier hit rests it.
        earlier = (key for key in keys if key == subject or key.startswith(subject + _BEFORE_TITLE))
        key = subject if story else next(earlier, subject + _BEFORE_TITLE + hit.title)
        text = f"You watch for “{hit.phrase}”: “{hit.title}” (judged by {hit.judged_by})."
        yield Signal("watch_for", text, record.session, key, url=hit.url), story


def _events(record: ScanRecord, reading: TickerNews, reported: Sequence[date]) -> Iterator[tuple[Signal, Story | None]]:
    for story, filing in serious_events(reading.stories, reading.filings):
        if story:
            day = story.published.astimezone(record.now.tzinfo).date()
            if story.kind == "guidance" and any(_came_with_results(story, day, each) for each in reported):
                continue
            name = EVENT_NAMES[story.kind]
            backing = [figures.count(story.sources, "publisher")] * (story.sources > 1) + ["an 8-K"] * bool(filing)
            text = f"{name[0].upper()}{name[1:]}, reported by {' and '.join(backing) or story.publisher}."
            yield Signal("event", text, day, f"event:{story.kind}", url=story.url), story
        elif filing:
            text = f"Serious filing on {figures.day(filing.filed)}. {filing.text}."
            yield Signal("event", text, filing.filed, f"event:{filing.accession}", url=filing.url), None


def _came_with_results(guidance: Story, day: date, reported: date) -> bool:
    """Publishers go on retelling a report's guidance for days."""
    return -1 <= (day - reported).days <= (1 if guidance.new else 8)
