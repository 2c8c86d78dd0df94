"""One piece of research: all that it was made from, and what the reader is told."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Literal

from tickerbrief.analysis.scores import Dimension, Peer
from tickerbrief.domain.digest import Line
from tickerbrief.domain.judgement import Exchange, Rejection
from tickerbrief.domain.market import Fact, Gap, Status
from tickerbrief.domain.news import Story
from tickerbrief.domain.research import Note
from tickerbrief.research.answer import Answer
from tickerbrief.research.background import Background
from tickerbrief.research.committee import Committee, Persona
from tickerbrief.research.evidence import ResearchInputs
from tickerbrief.research.nearness import Nearness
from tickerbrief.research.plan import Plan

PlannedBy = Literal["default", "model", "reader"]


@dataclass(frozen=True, slots=True)
class ResearchRecord:
    run: str
    now: datetime
    plan: Plan
    planned_by: PlannedBy
    evidence: ResearchInputs
    notes: tuple[Note, ...] = ()
    personas: tuple[Persona, ...] = ()
    reused: tuple[str, ...] = ()  # the nodes whose values were already stored
    # Raw replies, under "planner", "narrator", "case NAME" and "rebuttal NAME".
    exchanges: Mapping[str, Exchange] = field(default_factory=dict)
    model_problem: str = ""
    rejected: tuple[Rejection, ...] = ()  # for `runs show`; a replay screens the replies again
    nearness: Nearness | None = None  # of the headlines to the question, if there is one


@dataclass(frozen=True, slots=True)
class Figure:
    label: str
    text: str  # as the reader sees it, or why there is none
    known: bool
    fact: Fact | None = None


@dataclass(frozen=True, slots=True)
class Reported:
    """One period's results, as filed with the SEC."""

    period: Literal["quarter", "year"]
    end: date
    currency: str
    revenue: float | None
    revenue_growth: float | None  # percent, against the same period a year before
    net_income: float | None
    eps: float | None
    derived: bool


@dataclass(frozen=True, slots=True)
class Research:
    """Every text is written by code, but for `narrative` and the committee's voices, which passed the claim checker."""

    run: str
    symbol: str
    name: str
    kind: str
    status: Status
    session: date
    currency: str
    question: str
    refusal: str  # empty unless advice or a forecast was asked for
    summary: str
    conviction: int | None
    dimensions: tuple[Dimension, ...]
    figures: Mapping[str, Figure]  # by node id
    benchmark: str
    valuation_basis: str
    peers: tuple[Peer, ...]
    narrative: str | None
    grounded: bool | None  # whether the narrative uses any of the results
    withheld: int  # sentences of the model's that were kept from the reader
    committee: Committee | None
    reported: tuple[Reported, ...]
    filings: tuple[Line, ...]
    filings_note: str  # why there are no filings or no reported figures
    news: Literal["checked", "unavailable"]
    stories: tuple[Story, ...]
    notes: tuple[Note, ...]
    plan: Plan
    planned_by: PlannedBy
    reused: tuple[str, ...]
    gaps: tuple[Gap, ...]
    notices: tuple[str, ...]
    background: Background | None = None  # None for a fund
    answer: Answer | None = None
