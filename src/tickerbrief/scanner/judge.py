"""Asking the models. Each function returns the record with their answers added."""

from collections.abc import Mapping
from dataclasses import replace

from tickerbrief.models.tone import tones
from tickerbrief.news import tripwires
from tickerbrief.scanner import budgets
from tickerbrief.scanner.reading import TickerNews
from tickerbrief.scanner.record import ScanRecord
from tickerbrief.scanner.select import Selection
from tickerbrief.services.bundle import Services
from tickerbrief.stance.judge import ask_stances
from tickerbrief.stance.scoreboard import record_before
from tickerbrief.stance.simulator import CALIBRATED
from tickerbrief.stance.state import Subject


def tripwires_and_tone(services: Services, record: ScanRecord, readings: Mapping[str, TickerNews]) -> ScanRecord:
    cases = []
    for entry in record.watchlist.tickers:
        phrases, listing = record.watchlist.tripwires_for(entry), record.snapshots[entry.symbol].instrument
        if phrases and listing and (reading := readings.get(entry.symbol)):
            cases.append(tripwires.Case(listing, phrases, reading.stories, reading.filings, record.names_for(entry)))
    if cases:
        services.download.wait()
    judged = tripwires.judge(services.workspace, services.entailment, cases, services.deadline)
    titles = [story.title for reading in readings.values() for story in reading.stories]
    return replace(
        record,
        verdicts=judged.verdicts,
        entailments={**record.entailments, **judged.scores},
        tones=tones(titles, services.workspace.settings.scan.sentiment_model),
    )


def stances(services: Services, record: ScanRecord, selection: Selection) -> ScanRecord:
    if record.stance_source == "off":
        return record
    record = replace(record, stance_record=record_before(services.workspace.db, record.stance_source, record.session))
    if record.stance_source == "simulated":
        return replace(record, simulator=CALIBRATED)
    subjects = [
        Subject(listing, selection.reports[symbol].facts, selection.reports[symbol].stories)
        for symbol in budgets.for_stances(record, selection.attention)
        if (listing := record.snapshots[symbol].instrument)
    ]
    return replace(record, stances=ask_stances(services.workspace, subjects, services.deadline))
