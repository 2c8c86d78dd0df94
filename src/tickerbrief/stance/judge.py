"""Stances from Jev: three typed questions for each ticker. A failure is a gap, never a simulated stance."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor

from tickerbrief.domain.clock import Deadline
from tickerbrief.domain.errors import SourceError
from tickerbrief.domain.judgement import STANCE_LABELS, VALUATION_LEVELS, Stance
from tickerbrief.domain.market import Gap
from tickerbrief.models.jev import (
    Jev,
    Questions,
    Reply,
    UnusableAnswerError,
    cache_key,
    connect,
    in_range,
    noul_of,
)
from tickerbrief.stance.simulator import can_be_judged, valuation_levels
from tickerbrief.stance.state import Subject, describe
from tickerbrief.store import answers
from tickerbrief.workspace.home import Workspace

_IN_FLIGHT = 4
_MEANINGS = (
    "Trend and valuation are both clearly favourable",
    "The evidence leans favourable",
    "The evidence is mixed or thin",
    "The evidence leans unfavourable",
    "Trend and valuation are both clearly unfavourable",
)
_QUESTIONS = {
    "momentum": {"type": "noul", "instructions": "Will its price momentum be positive over about the next month?"},
    "valuation": {
        "type": "score",
        "instructions": "How is it valued, given its ratios and its business?",
        "criteria": list(VALUATION_LEVELS),
    },
    "stance": {
        "type": "choice",
        "instructions": "Which stance does the evidence fit best?",
        "criteria": dict(zip(STANCE_LABELS, _MEANINGS, strict=True)),
    },
}


def ask_stances(workspace: Workspace, subjects: Sequence[Subject], deadline: Deadline) -> dict[str, Stance | Gap]:
    """Return a stance or a gap for every subject, in live and local modes. Answers are cached by state."""
    judged = {it.instrument.symbol: it for it in subjects if can_be_judged(it.facts)}
    keys = {symbol: cache_key(workspace, describe(it), _questions(it)) for symbol, it in judged.items()}
    cached = answers.get(workspace.db, "stance", keys.values(), Stance)
    results: dict[str, Stance | Gap] = {symbol: cached[key] for symbol, key in keys.items() if key in cached}
    if wanted := {symbol: it for symbol, it in judged.items() if symbol not in results}:
        try:
            with connect(workspace, deadline) as jev:
                fresh = _ask_each(jev, wanted)
        except SourceError as error:
            fresh = {symbol: _gap(symbol, error) for symbol in wanted}
        stances = {keys[symbol]: it for symbol, it in fresh.items() if isinstance(it, Stance)}
        answers.put(workspace.db, "stance", stances, workspace.clock())
        results |= fresh
    symbols = (it.instrument.symbol for it in subjects)
    return {symbol: results.get(symbol) or _gap(symbol, "too little price history") for symbol in symbols}


def _ask_each(jev: Jev, subjects: Mapping[str, Subject]) -> dict[str, Stance | Gap]:
    outages: list[SourceError] = []

    def ask(symbol: str) -> Stance | Gap:
        if outages:
            return _gap(symbol, outages[0])
        questions = _questions(subjects[symbol])
        try:
            return _read(jev.ask(describe(subjects[symbol]), questions), questions, local=jev.local)
        except SourceError as error:
            if not isinstance(error, UnusableAnswerError):
                outages.append(error)
            return _gap(symbol, error)

    # The first goes alone, so that a bad key costs one request. A local server works on one at a time.
    first, *rest = subjects
    results = {first: ask(first)}
    with ThreadPoolExecutor(1 if jev.local else _IN_FLIGHT) as pool:
        return results | dict(zip(rest, pool.map(ask, rest), strict=True))


def _questions(subject: Subject) -> Questions:
    valued = bool(valuation_levels(subject.facts))
    return {name: question for name, question in _QUESTIONS.items() if valued or name != "valuation"}


def _read(response: Reply, questions: Questions, *, local: bool) -> Stance:
    choice, score = response.choices.get("stance"), response.scores.get("valuation")
    confidence = in_range(choice.confidence if choice else None, 1)
    if not choice or choice.choice not in STANCE_LABELS:
        raise UnusableAnswerError("Jev chose a label that was not offered")
    valuation = None
    if "valuation" in questions:
        valuation = in_range(score.score if score else None, len(VALUATION_LEVELS) - 1)
    momentum = noul_of(response, "momentum")
    return Stance("local" if local else "live", momentum, valuation, choice.choice, confidence, response.model[:80])


def _gap(symbol: str, why: object) -> Gap:
    return Gap(symbol, "jev", f"no stance: {why}")
