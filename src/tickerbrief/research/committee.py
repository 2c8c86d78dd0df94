"""A committee's arithmetic. A persona is a weighting of the dimensions, so each score can be worked out by hand."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from tickerbrief.analysis.scores import reading

SPREAD_FOR_REBUTTAL = 30
MOST_STANCES_WITHOUT_REBUTTAL = 2
# With data for less of its weight than this, a persona would be judging by what it cares least about.
WEIGHT_NEEDED = 50

Scores = Mapping[str, int]


@dataclass(frozen=True, slots=True)
class Persona:
    name: str
    outlook: str
    weights: Mapping[str, float]
    concedes: float


@dataclass(frozen=True, slots=True)
class View:
    weights: Mapping[str, float]  # percent, over the dimensions that have a score
    score: int
    stance: str  # describes the evidence, from "very weak" to "very strong"


@dataclass(frozen=True, slots=True)
class Argument:
    """A member's reasons, in code's words."""

    favours: str  # the facts that most raise its score
    troubles: str
    answers: str  # another member's point, and its reply; empty if none differs
    would_change: str


@dataclass(frozen=True, slots=True)
class Member:
    persona: str
    opening: View | None  # None when it abstains
    closing: View | None = None  # after the rebuttal round, if there was one
    conceded: str = ""  # the dimension that it gave more weight
    case: str = ""  # model text that passed the claim checker
    rebuttal: str = ""  # likewise
    argument: Argument | None = None

    @property
    def view(self) -> View | None:
        return self.closing or self.opening


@dataclass(frozen=True, slots=True)
class Committee:
    members: tuple[Member, ...]
    spread: int  # of the opening scores
    rebuttal_round: bool
    suspect_agreement: bool
    synthesis: str


def convene(personas: Sequence[Persona], scores: Scores) -> Committee:
    members = [Member(persona.name, _opening(persona, scores)) for persona in personas]
    opening = [member.opening for member in members if member.opening]
    spread, stances = _spread(opening), {view.stance for view in opening}
    rebuttal = spread >= SPREAD_FOR_REBUTTAL or len(stances) > MOST_STANCES_WITHOUT_REBUTTAL
    if rebuttal:
        members = [
            _rebut(member, persona.concedes, opening, scores) for member, persona in zip(members, personas, strict=True)
        ]
    suspect = rebuttal and len({member.view.stance for member in members if member.view}) == 1
    return Committee(tuple(members), spread, rebuttal, suspect, _synthesis(members, scores, spread, suspect))


def leans_on(view: View) -> str:
    return max(view.weights, key=view.weights.__getitem__)


def view_of(weights: Mapping[str, float], scores: Scores) -> View:
    total = sum(weights.values())
    # Rounded first, so that the weights which the reader sees give the score which the reader sees.
    shares = {name: round(100 * weight / total, 1) for name, weight in weights.items() if weight}
    score = round(sum(share * scores[name] for name, share in shares.items()) / 100)
    return View(shares, score, reading(score))


def _opening(persona: Persona, scores: Scores) -> View | None:
    known = {name: weight for name, weight in persona.weights.items() if name in scores}
    return (
        view_of(known, scores) if 100 * sum(known.values()) >= WEIGHT_NEEDED * sum(persona.weights.values()) else None
    )


def _rebut(member: Member, points: float, views: Sequence[View], scores: Scores) -> Member:
    """Return the member after hearing the furthest case. It yields only to clear evidence that it had slighted."""
    own = member.opening
    if own is None:
        return member
    other = max(views, key=lambda view: abs(view.score - own.score))
    side = 1 if other.score > own.score else -1
    pulls = {
        name: (weight - own.weights.get(name, 0)) * (scores[name] - own.score) * side
        for name, weight in other.weights.items()
        if weight > own.weights.get(name, 0) and reading(scores[name]) != "mixed"
    }
    point = max(pulls, key=pulls.__getitem__, default="")
    if not points or not point or pulls[point] <= 0:
        return replace(member, closing=own)
    had = own.weights.get(point, 0)
    raised = min(had + points, other.weights[point])
    weights = {name: weight * (100 - raised) / (100 - had) for name, weight in own.weights.items()} | {point: raised}
    return replace(member, closing=view_of(weights, scores), conceded=point)


def _spread(views: Sequence[View]) -> int:
    return max(view.score for view in views) - min(view.score for view in views) if views else 0


def _synthesis(members: Sequence[Member], scores: Scores, opening_spread: int, suspect: bool) -> str:
    seated = sorted(((m.view, m.persona) for m in members if m.view), key=lambda seat: -seat[0].score)
    absent = [member.persona for member in members if not member.view]
    lines = [f"Abstaining, for lack of the data that they weigh most: {', '.join(absent)}."] if absent else []
    if len(seated) < 2:
        return " ".join(["Too few members have data to compare their views.", *lines])
    (high, keenest), (low, coolest) = seated[0], seated[-1]
    camps: dict[str, list[str]] = {}
    for view, name in seated:
        camps.setdefault(view.stance, []).append(f"{name} ({view.score})")
    sides = "; ".join(
        f"{stance} to the {', '.join(names)} member{'s' * (len(names) > 1)}" for stance, names in camps.items()
    )
    if len(camps) == 1:
        verdict = f"The members agree: the evidence looks {sides}."
    else:
        gaps = {
            name: (high.weights.get(name, 0) - low.weights.get(name, 0)) * (score - (high.score + low.score) / 2)
            for name, score in scores.items()
        }
        for_high = max((n for n in gaps if high.weights.get(n, 0) > low.weights.get(n, 0)), key=gaps.__getitem__)
        for_low = max((n for n in gaps if high.weights.get(n, 0) < low.weights.get(n, 0)), key=gaps.__getitem__)
        verdict = (
            f"The members disagree: the evidence looks {sides}. The widest gap, {high.score - low.score} points, is "
            f"over what matters: the {keenest} member gives more weight to {for_high} (scored {scores[for_high]}), "
            f"and the {coolest} member to {for_low} (scored {scores[for_low]})."
        )
    if suspect:
        verdict += f" This agreement is suspect: they began {opening_spread} points apart, on the same evidence."
    return " ".join([verdict, *lines])
