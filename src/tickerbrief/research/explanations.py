"""The formula, inputs and source of each figure in a piece of research or a discovery."""

from tickerbrief.analysis.catalogue import CATALOGUE
from tickerbrief.analysis.scores import Dimension, Part
from tickerbrief.domain.document import Explanation
from tickerbrief.render.explanations import explain_fact
from tickerbrief.research.committee import View
from tickerbrief.research.record import Research

COMPUTED = "computed from these figures"
REPORTED = {
    "Revenue": "As the company filed it for that period.",
    "On a year before": "The revenue over that of the same period a year before, less one.",
    "Net income": "As the company filed it for that period.",
    "Diluted EPS": "Net income for each share, counting options and the like, as the company filed it.",
}
ESTIMATES = {
    "Earned a share": "On the basis that analysts estimate, which can differ from the one filed.",
    "Estimate": "The mean of analysts' estimates before the report.",
}


def explain_node(research: Research, name: str) -> Explanation:
    node, figure = next(one for one in research.plan.nodes if one.id == name), research.figures[name]
    if node.inputs:
        inputs = tuple((research.figures[one].label, research.figures[one].text) for one in node.inputs)
        formula = "How far the first is from the second." if node.op == "compare" else "The mean of the scores."
        return Explanation(figure.label, formula, inputs, COMPUTED)
    metric = research.plan.metric(node)
    if node.op == "range" or not figure.fact:
        formula = f"The lowest and highest over the window, of this: {CATALOGUE[metric].formula}"
        return Explanation(figure.label, formula, (), "its daily prices")
    if node.op == "peers":
        known = tuple((one.symbol, f"{one.figures[metric]:,.2f}") for one in research.peers if metric in one.figures)
        source = explain_fact(metric, figure.fact).source
        return Explanation(figure.label, "The median of the peers that have this figure.", known, source)
    return explain_fact(metric, figure.fact, figure.label)


def explain_part(research: Research, part: Part) -> Explanation:
    own = (node.id for node in research.plan.nodes if node.op == "figure" and research.plan.metric(node) == part.metric)
    return explain_node(research, next(own))


def explain_part_score(part: Part) -> Explanation:
    between = "twice the peers' median, which scores 0, and half of it" if part.by_peers else "the two ends of its band"
    inputs = ((part.label, part.shown), ("Against", part.against))
    return Explanation(f"{part.label}: its score", f"Its place on a straight line between {between}.", inputs, COMPUTED)


def explain_dimension(dimension: Dimension) -> Explanation:
    scores = tuple(
        (f"{part.label} {part.shown}", str(part.score)) for part in dimension.parts if part.score is not None
    )
    return Explanation(dimension.name.capitalize(), "The mean of its figures' scores, each of 100.", scores, COMPUTED)


def explain_conviction(research: Research) -> Explanation:
    scores = tuple((one.name.capitalize(), str(one.score)) for one in research.dimensions if one.score is not None)
    return Explanation("Conviction", "The mean of the dimensions that have a score.", scores, COMPUTED)


def explain_view(persona: str, view: View, research: Research) -> Explanation:
    scores = {one.name: one.score for one in research.dimensions}
    rows = tuple((name.capitalize(), f"{weight:g}% of {scores[name]}") for name, weight in view.weights.items())
    return Explanation(f"The {persona} member", "The sum of each dimension's score times its weight.", rows, COMPUTED)
