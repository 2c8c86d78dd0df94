"""The signals that a ticker's stories and filings raise."""

from collections.abc import Iterator
from dataclasses import replace

from tickerbrief.domain import figures
from tickerbrief.domain.digest import Signal
from tickerbrief.news.events import EVENT_NAMES, serious_events
from tickerbrief.scanner.reading import TickerNews
from tickerbrief.scanner.record import ScanRecord


def news_signals(record: ScanRecord, symbol: str, reading: TickerNews) -> list[Signal]:
    """Return a ticker's tripwire hits and serious events."""
    told = record.memory.of(symbol)
    found: dict[str, Signal] = {}
    for signal in (*_tripwires(record, symbol), *_events(record, reading)):
        found.setdefault(signal.key, replace(signal, new=signal.key not in told.signals))
    return list(found.values())


def event_name(signal: Signal) -> str:
    return EVENT_NAMES.get(signal.key.removeprefix("event:"), "serious filing")


# The keys below name the subject and not the headline, so that days of follow-ups do not lead the digest again.


def _tripwires(record: ScanRecord, symbol: str) -> Iterator[Signal]:
    for hit in record.verdicts[symbol].hits if symbol in record.verdicts else ():
        text = f"You watch for “{hit.phrase}”: “{hit.title}” (judged by {hit.judged_by})."
        yield Signal("watch_for", text, record.session, f"watch_for:{hit.phrase}", url=hit.url)


def _events(record: ScanRecord, reading: TickerNews) -> Iterator[Signal]:
    for story, filing in serious_events(reading.stories, reading.filings):
        if story:
            name = EVENT_NAMES[story.kind]
            backing = [figures.count(story.sources, "publisher")] * (story.sources > 1) + ["an 8-K"] * bool(filing)
            text = f"{name[0].upper()}{name[1:]}, reported by {' and '.join(backing) or story.publisher}."
            day = story.published.astimezone(record.now.tzinfo).date()
            yield Signal("event", text, day, f"event:{story.kind}", url=story.url)
        elif filing:
            text = f"Serious filing on {figures.day(filing.filed)}. {filing.text}."
            yield Signal("event", text, filing.filed, f"event:{filing.accession}", url=filing.url)
