"""What each member of a committee says. Code words it from the same figures and weights that give its score."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from tickerbrief.analysis.catalogue import show
from tickerbrief.analysis.scores import BANDS, Dimension, Part, score_dimension
from tickerbrief.domain.market import Fact
from tickerbrief.research.committee import Argument, Committee, Member, View, leans_on, view_of
from tickerbrief.research.graph import in_sentence

_MIDDLE, _FACTS = 50, 2
_STEPS = 200  # at most, between a figure and the end of its band


@dataclass(frozen=True, slots=True)
class Evidence:
    dimensions: Sequence[Dimension]
    facts: Mapping[str, Fact]  # by metric, like `medians`
    medians: Mapping[str, float]  # of the peers

    @property
    def scores(self) -> dict[str, int]:
        return {one.name: one.score for one in self.dimensions if one.score is not None}


@dataclass(frozen=True, slots=True)
class Turn:
    """The nearest value of one figure at which a member would take another stance."""

    part: Part
    value: float
    stance: str


@dataclass(frozen=True, slots=True)
class _Point:
    dimension: str
    part: Part
    score: int
    share: float  # of its dimension's score

    def weight_in(self, view: View) -> float:
        return view.weights.get(self.dimension, 0) * self.share


def with_arguments(committee: Committee, evidence: Evidence) -> Committee:
    """Return the committee with an argument for each member that does not abstain."""
    members = tuple(replace(one, argument=_argument(one, committee.members, evidence)) for one in committee.members)
    return replace(committee, members=members)


def fact_text(part: Part) -> str:
    """Return "P/E 34.3 (peer median 20.1, scores 12)"."""
    beside = f"{part.against}, " if part.by_peers else ""
    return f"{in_sentence(part.label)} {part.shown} ({beside}scores {part.score})"


def turns_of(view: View, evidence: Evidence) -> list[Turn]:
    """Return the way up and the way down, where one figure is enough. It is the one weighed most that can do it."""
    points = sorted(_points(evidence), key=lambda point: -point.weight_in(view))
    ways = ((_turn(point, view, evidence, side) for point in points if point.weight_in(view)) for side in (1, -1))
    return [turn for way in ways if (turn := next(filter(None, way), None))]


def _points(evidence: Evidence) -> Iterator[_Point]:
    for dimension in evidence.dimensions:
        scored = [(part, part.score) for part in dimension.parts if part.score is not None]
        yield from (_Point(dimension.name, part, score, 1 / len(scored)) for part, score in scored)


def _argument(member: Member, members: Sequence[Member], evidence: Evidence) -> Argument | None:
    if not (view := member.view):
        return None
    points = [point for point in _points(evidence) if point.weight_in(view)]
    points.sort(key=lambda point: -point.weight_in(view) * (point.score - _MIDDLE))
    best = [fact_text(point.part) for point in points if point.score > _MIDDLE][:_FACTS]
    worst = [fact_text(point.part) for point in reversed(points) if point.score < _MIDDLE][:_FACTS]
    highest, lowest = (fact_text(pick(points, key=lambda point: point.score).part) for pick in (max, min))
    return Argument(
        favours=f"{' and '.join(best)}." if best else f"nothing that I weigh; the best is {highest}.",
        troubles=f"{' and '.join(worst)}." if worst else f"nothing that I weigh; the weakest is {lowest}.",
        answers=_reply(member, members, evidence),
        would_change=_would_change(view, evidence),
    )


def _reply(member: Member, members: Sequence[Member], evidence: Evidence) -> str:
    """Return the answer to the point that most sets the furthest member apart."""
    own, closing = member.opening, member.view
    others = [(one.persona, one.opening) for one in members if one.opening and one is not member]
    if not (own and closing and others):
        return ""
    name, other = max(others, key=lambda seat: abs(seat[1].score - own.score))
    if other.score == own.score:
        return ""
    side, points = (1 if other.score > own.score else -1), list(_points(evidence))

    def pull(point: _Point) -> float:
        return (point.weight_in(other) - point.weight_in(own)) * (point.score - own.score) * side

    theirs = [one for one in points if one.weight_in(other) > one.weight_in(own)]
    raised = max((one for one in theirs if member.conceded in ("", one.dimension)), key=pull)
    heard = f"The {name} member ({other.score}) points to {in_sentence(raised.part.label)} {raised.part.shown}."
    if member.conceded:
        moved = f"from {own.score} to {closing.score}" if closing.score != own.score else "by less than a point"
        return f"{heard} I grant it: I now give {raised.dimension} more weight, which moves my score {moved}."
    mine = max((one for one in points if one.weight_in(own) > one.weight_in(other)), key=pull)
    weight = "counts for less with me" if raised.dimension in own.weights else "is no part of my view"
    reading = next(one.reading for one in evidence.dimensions if one.name == mine.dimension)
    return (
        f"{heard} True, but {raised.dimension} {weight}. I look to {mine.dimension}, "
        f"which reads as {reading}, with {in_sentence(mine.part.label)} {mine.part.shown}."
    )


def _would_change(view: View, evidence: Evidence) -> str:
    def worded(turn: Turn) -> str:
        fact = evidence.facts[turn.part.metric]
        target, way = (
            show(turn.part.metric, replace(fact, value=turn.value)),
            "rose" if turn.value > fact.value else "fell",
        )
        return f"{turn.stance} if {in_sentence(turn.part.label)} {way} from {turn.part.shown} to {target}"

    if ways := [worded(turn) for turn in turns_of(view, evidence)]:
        return f"With all else the same, I would call the evidence {', and '.join(ways)}."
    return f"No one figure would. Several would have to change, above all in {leans_on(view)}."


def _turn(point: _Point, view: View, evidence: Evidence, side: int) -> Turn | None:
    """Step the figure towards one end of its band, in round values, and score it again at each."""
    metric, fact = point.part.metric, evidence.facts[point.part.metric]
    median = evidence.medians.get(metric) if point.part.by_peers else None
    poor, good = (2 * median, median / 2) if median else BANDS[point.dimension][metric]
    end, start = (good, poor) if side > 0 else (poor, good)
    step = max(10.0 ** math.ceil(math.log10(abs(good - poor) / _STEPS)), 0.01)
    dimension = next(one for one in evidence.dimensions if one.name == point.dimension)
    facts = {part.metric: evidence.facts[part.metric] for part in dimension.parts}
    medians = {part.metric: evidence.medians[part.metric] for part in dimension.parts if part.by_peers}
    way = 1 if end > start else -1
    for count in range(round(start / step), round(end / step) + way, way):
        value = round(count * step, 2)
        if (value - fact.value) * way > 0:
            score = score_dimension(facts | {metric: replace(fact, value=value)}, medians).score
            turned = view if score is None else view_of(view.weights, evidence.scores | {point.dimension: score})
            if turned.stance != view.stance:
                return Turn(point.part, value, turned.stance)
    return None
