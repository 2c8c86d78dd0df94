"""The answer to a question, beyond the plan's figures: what was reported and filed, and what the figures show."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

import numpy as np

from tickerbrief.analysis.filings import base_form, describe, form4_line
from tickerbrief.analysis.scores import Dimension
from tickerbrief.domain import figures
from tickerbrief.domain.digest import Line
from tickerbrief.domain.market import Snapshot
from tickerbrief.domain.news import Story
from tickerbrief.news.events import EVENT_NAMES, SERIOUS
from tickerbrief.news.stories import NewsSubject, sift
from tickerbrief.research.arguments import fact_text
from tickerbrief.research.background import Background
from tickerbrief.research.bearing import RISK, filings_bearing, stories_bearing, subject_terms, without_company
from tickerbrief.research.evidence import QUESTION_DAYS, ResearchInputs
from tickerbrief.research.nearness import Nearness
from tickerbrief.research.questions import background_asked
from tickerbrief.sources.calendars import closing_time
from tickerbrief.text.company_names import names_of

# Kinds of story that are a risk whatever they say.
_ADVERSE = ("distress", "regulator", "recall", "breach", "lawsuit")
_MOST_ADVERSE, _WEAKEST, _WEAK = 3, 3, 50


@dataclass(frozen=True, slots=True)
class Answer:
    """It is private, as the question is."""

    findings: tuple[str, ...]  # written by code
    stories: tuple[Story, ...]
    filings: tuple[Line, ...]
    adverse: tuple[Story, ...]  # for a question on risk: other legal cases, regulators' actions and the like
    method: str  # what was searched, and how


def stories_since(evidence: ResearchInputs, days: int, now: datetime) -> tuple[Story, ...]:
    holdings = evidence.snapshot.profile.holdings if evidence.snapshot.profile else ()
    subject = NewsSubject(evidence.instrument, evidence.aliases, holdings=holdings)
    return sift(subject, evidence.news.headlines, since=now - timedelta(days=days), now=now).stories


def texts_to_compare(question: str, evidence: ResearchInputs, now: datetime) -> tuple[str, list[str]]:
    """Return the question and the headlines, in the form whose nearness `answer_of` reads."""
    names = names_of(evidence.instrument, evidence.aliases)
    stories = stories_since(evidence, QUESTION_DAYS, now) if subject_terms(question, names) else ()
    titles = (title for story in stories for title in story.titles)
    return without_company(question, names), [without_company(title, names) for title in titles]


def answer_of(
    question: str,
    evidence: ResearchInputs,
    nearness: Nearness,
    now: datetime,
    dimensions: Sequence[Dimension],
    background: Background | None,
) -> Answer:
    names = names_of(evidence.instrument, evidence.aliases)
    terms, recent = subject_terms(question, names), stories_since(evidence, QUESTION_DAYS, now)
    stories = stories_bearing(terms, recent, evidence.news.headlines, names, nearness.cosines)
    filed = describe(evidence.filings.filings if evidence.filings else (), ())
    symbol, on_risk = evidence.instrument.symbol, bool(RISK & terms)
    lines = [
        replace(insiders, symbol=symbol)
        if base_form(one.form) == "4" and (insiders := form4_line(filed))
        else Line(symbol, one.text, one.url, one.filed)
        for one in filings_bearing(terms, filed, stories)
    ]
    findings = [*_event(stories, evidence), *_asked_of(background, question)]
    if on_risk:
        findings += [_weakest(dimensions), background.next_report if background else ""]
    adverse = [one for one in recent if on_risk and one.kind in _ADVERSE and one not in stories]
    return Answer(
        tuple(dict.fromkeys(filter(None, findings))),
        stories,
        tuple(lines),
        tuple(adverse[:_MOST_ADVERSE]),
        _method(evidence, recent, nearness) if terms else "",
    )


def _event(stories: Sequence[Story], evidence: ResearchInputs) -> Iterator[str]:
    """Yield when the event that the question is about was first reported, and how the price has moved since."""
    event = next((one for one in stories[:1] if one.kind in SERIOUS and one.sources > 1), None)
    if not event:
        return
    first = event.first_published or event.published
    text = f"Of the headlines read, the first on the {EVENT_NAMES[event.kind]} came on {figures.day(first.date())}."
    if moved := _move_since(first, evidence.snapshot, evidence.benchmark):
        text += f" {moved}"
    yield text


def _move_since(moment: datetime, snapshot: Snapshot, benchmark: Snapshot | None) -> str:
    bars, listing = snapshot.bars, snapshot.instrument
    if not (bars and listing and snapshot.status == "ok"):
        return ""
    days = (bars.day(index) for index in reversed(range(len(bars))))
    start = next((day for day in days if closing_time(listing.exchange, listing.timezone, day) <= moment), None)
    if start is None or start == bars.day(-1):
        return ""
    ends = np.array([start, bars.day(-1)], dtype="datetime64[D]")
    moves = {
        one.symbol: figures.percent((closes[1] / closes[0] - 1) * 100)
        for one in (snapshot, benchmark)
        if one and one.bars and len(closes := one.bars.close[np.isin(one.bars.days, ends)]) == 2
    }
    own = moves.pop(snapshot.symbol)
    against = "".join(f", against {move} for {symbol}" for symbol, move in moves.items())
    return f"From the last close before it ({figures.day(start)}), the price has moved {own}{against}."


def _asked_of(background: Background | None, question: str) -> list[str]:
    unknown: Mapping[str, str] = {
        "business": "No description of it is known.",
        "cash_flow": "Its cash flow is not known.",
        "estimates": "Its results against estimates are not known.",
        "consensus": "No analysts' consensus is known.",
        "next_report": "The date of its next report is not known.",
    }
    return [getattr(background, name) or unknown[name] for name in background_asked(question)] if background else []


def _weakest(dimensions: Sequence[Dimension]) -> str:
    scored = [(part.score, part) for one in dimensions for part in one.parts if part.score is not None]
    weak = [fact_text(part) for score, part in sorted(scored, key=lambda pair: pair[0]) if score < _WEAK]
    if not weak:
        return f"None of its figures scores under {_WEAK} of 100." if scored else ""
    return f"The weakest of its figures: {'; '.join(weak[:_WEAKEST])}."


def _method(evidence: ResearchInputs, stories: Sequence[Story], nearness: Nearness) -> str:
    if not stories:
        return "News is unavailable." if evidence.news.failure else f"It has no news in {QUESTION_DAYS} days."
    oldest = min(story.first_published or story.published for story in stories)
    read = figures.count(sum(len(story.titles) for story in stories), "headline")
    how = f"by words alone: {nearness.problem}" if nearness.problem else "by words and by meaning"
    return f"Searched {read} since {figures.day(oldest.date())}, {how}. The articles themselves were not read."
