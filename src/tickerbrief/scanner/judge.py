"""Asking the models. Each step gives the record with their answers added."""

from collections.abc import Mapping
from dataclasses import replace

from tickerbrief.domain.digest import MAX_CARDS
from tickerbrief.language import tripwires
from tickerbrief.language.summaries import summary_prompt
from tickerbrief.language.tone import tones
from tickerbrief.scanner import budgets
from tickerbrief.scanner.compose import to_summarise
from tickerbrief.scanner.reading import Reading
from tickerbrief.scanner.record import ScanRecord
from tickerbrief.scanner.select import Selection
from tickerbrief.scanner.services import Services
from tickerbrief.stance.judge import Subject, ask_stances


def tripwires_and_tone(services: Services, record: ScanRecord, readings: Mapping[str, Reading]) -> ScanRecord:
    cases = []
    for entry in record.watchlist.tickers:
        phrases, listing = record.watchlist.tripwires_for(entry), record.snapshots[entry.symbol].instrument
        if phrases and listing and (reading := readings.get(entry.symbol)):
            stories = tuple(story for story in reading.stories if story.new)
            cases.append(tripwires.Case(listing, phrases, stories, tuple(each for each in reading.filings if each.new)))
    titles = [story.title for reading in readings.values() for story in reading.stories]
    return replace(
        record,
        verdicts=tripwires.judge(services.workspace, services.model, cases, services.deadline),
        tones=tones(titles, services.workspace.settings.scan.sentiment_model),
    )


def stances(services: Services, record: ScanRecord, selection: Selection) -> ScanRecord:
    if record.stance_source not in ("live", "local"):
        return record
    subjects = [
        Subject(listing, selection.reports[symbol].facts, selection.reports[symbol].stories)
        for symbol in budgets.for_stances(record, selection.attention)
        if (listing := record.snapshots[symbol].instrument)
    ]
    return replace(record, stances=ask_stances(services.workspace, subjects, services.deadline))


def cards_with_news(selection: Selection) -> list[str]:
    return [symbol for symbol in selection.attention[:MAX_CARDS] if to_summarise(selection.reports[symbol])]


def summaries(services: Services, record: ScanRecord, selection: Selection) -> ScanRecord:
    cards, exchanges = cards_with_news(selection), {}
    for done, symbol in enumerate(cards):
        if listing := record.snapshots[symbol].instrument:
            services.progress("Summaries", done, len(cards))
            prompt = summary_prompt(services.workspace, listing, to_summarise(selection.reports[symbol]))
            exchanges[symbol] = services.model.ask(prompt)
    services.progress("Summaries", len(cards), len(cards))
    return replace(record, summaries=exchanges)
