"""A plan as YAML that the reader can edit, and as a graph."""

import json
from dataclasses import dataclass
from pathlib import Path

from tickerbrief.domain.errors import InputError, located, quoted
from tickerbrief.research.plan import CHOICES, TAKES, Node, Plan, check_plan, choose, in_order, with_choices
from tickerbrief.research.yaml_fields import document, fields_of, names_of, text_of
from tickerbrief.workspace.files import read_text

_NODE = "pe: {figure: pe}"
_GUIDE = """\
# Each node is `name: {kind: what it works on}`.
#   figure, benchmark, peers  a metric of the ticker, of its benchmark, or the median of its peers
#   range                     a metric's low and high over the window
#   compare                   two of the first three kinds, in the same unit
#   score                     figures of one dimension; a valuation is scored against the peers nodes given with it
#   conviction                the mean of some scores
# The metrics `change` and `relative` follow the window."""


@dataclass(frozen=True, slots=True)
class PlanGraph:
    order: tuple[str, ...]  # each node after its inputs
    edges: tuple[tuple[str, str], ...]  # from an input to the node that uses it
    mermaid: str


def read_plan(path: Path) -> Plan:
    with located(path):
        return parse_plan(read_text(path))


def parse_plan(text: str) -> Plan:
    """Return the plan in a YAML text. Raises InputError, with a line, if it is not valid."""
    keys = fields_of(document(text), f"nodes: {{{_NODE}}}", ("question", *CHOICES, "answer", "nodes"))
    if "nodes" not in keys:
        raise InputError(
            "The plan has no nodes.", "Start from one made with: tickerbrief research SYMBOL --save-plan FILE"
        )
    nodes, lines, choices = [], {}, {}
    for name, (line, body) in fields_of(keys["nodes"][1], _NODE).items():
        kinds = [Node(name, op, names_of(of)) for op, (_, of) in fields_of(body, _NODE).items()]
        if len(kinds) != 1:
            raise InputError(f"Node {quoted(name)}: it needs exactly one kind.", f"Write it as in: {_NODE}", line=line)
        nodes += kinds
        lines[name] = line
    for name in CHOICES:
        if name in keys and (answer := text_of(keys[name][1])):
            with located(line=keys[name][0]):
                choices[name] = choose(name, answer)
    question = text_of(keys["question"][1]) if "question" in keys else ""
    lines[""], named = (keys["answer"][0], names_of(keys["answer"][1])) if "answer" in keys else (0, ())
    plan = with_choices(Plan(tuple(nodes), question, named), choices)
    check_plan(plan, lines)
    return plan


def plan_text(plan: Plan) -> str:
    """Return the YAML that `parse_plan` reads, with a guide to editing it."""
    lines = [
        "# Edit this plan, then run it with: tickerbrief research SYMBOL --plan FILE",
        f"question: {json.dumps(plan.question, ensure_ascii=False)}",
        f"answer: [{', '.join(plan.answer)}]  # the nodes that bear on the question",
        *(f"{name}: {getattr(plan, name)}  # {', '.join(choice.options)}" for name, choice in CHOICES.items()),
        "",
        _GUIDE,
        "nodes:",
    ]
    for node in plan.nodes:
        of = f"[{', '.join(node.of)}]" if node.op in TAKES else node.of[0]
        lines.append(f"  {node.id}: {{{node.op}: {of}}}")
    return "\n".join(lines) + "\n"


def plan_graph(plan: Plan) -> PlanGraph:
    check_plan(plan)
    nodes = in_order(plan)
    edges = tuple((name, node.id) for node in nodes for name in node.inputs)
    boxes = [f'  n_{node.id}["{node.id}: {node.op}{"" if node.inputs else " " + plan.metric(node)}"]' for node in nodes]
    arrows = [f"  n_{source} --> n_{target}" for source, target in edges]
    return PlanGraph(tuple(node.id for node in nodes), edges, "\n".join(["flowchart LR", *boxes, *arrows]))
