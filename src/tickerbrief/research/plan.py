"""A research plan: the choices of method, and a typed graph of what to compute. It holds no values."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from graphlib import CycleError, TopologicalSorter

from tickerbrief.analysis.catalogue import CATALOGUE
from tickerbrief.analysis.scores import DIMENSION_OF, WINDOWS
from tickerbrief.domain.errors import InputError, quoted
from tickerbrief.workspace.files import suggest

MAX_NODES = 100

# These read one metric: of the ticker, of its benchmark, as its peers' median, or as a low and a high over the window.
READS = ("figure", "benchmark", "peers", "range")
# These work on other nodes, of the kinds given.
TAKES = {"compare": ("figure", "benchmark", "peers"), "score": ("figure", "peers"), "conviction": ("score",)}
# Two names follow the plan's window: with 1y, they are change_1y and relative_1y.
WINDOWED = ("change", "relative")
# What one batched quote tells of a peer, and can be compared between currencies.
PEER_METRICS = ("pe", "forward_pe", "price_to_book", "dividend_yield")


@dataclass(frozen=True, slots=True)
class Choice:
    """A closed question of method."""

    question: str
    options: tuple[str, ...]
    recommended: str


CHOICES = {
    "window": Choice("Over what window should momentum be measured?", WINDOWS, "1y"),
    "benchmark": Choice("Against which benchmark? (sector is its sector's fund)", ("SPY", "QQQ", "sector"), "SPY"),
    "peers": Choice(
        "Against which peers should it be valued? (sic is the SEC's grouping; none uses fixed bands)",
        ("industry", "sector", "sic", "none"),
        "industry",
    ),
}


@dataclass(frozen=True, slots=True)
class Node:
    id: str
    op: str
    of: tuple[str, ...]  # one metric, or the ids of other nodes

    @property
    def inputs(self) -> tuple[str, ...]:
        return self.of if self.op in TAKES else ()


@dataclass(frozen=True, slots=True)
class Plan:
    nodes: tuple[Node, ...]
    question: str = ""
    answer: tuple[str, ...] = ()  # the nodes that bear on the question
    window: str = CHOICES["window"].recommended
    benchmark: str = CHOICES["benchmark"].recommended
    peers: str = CHOICES["peers"].recommended

    def metric(self, node: Node) -> str:
        return f"{node.of[0]}_{self.window}" if node.of[0] in WINDOWED else node.of[0]


def choose(name: str, answer: str) -> str:
    """Return the option that an answer names, in any case. Raises InputError if it names none."""
    if name not in CHOICES:
        raise InputError(f"{quoted(name)} is not a choice of method.", suggest(name, CHOICES))
    for option in CHOICES[name].options:
        if option.lower() == answer.strip().lower():
            return option
    raise InputError(
        f"{quoted(answer)} is not a choice for {name}.", f"Use one of: {', '.join(CHOICES[name].options)}."
    )


def with_choices(plan: Plan, choices: Mapping[str, str]) -> Plan:
    chosen = {name: getattr(plan, name) for name in CHOICES} | dict(choices)
    checked = {name: choose(name, answer) for name, answer in chosen.items()}
    return replace(plan, window=checked["window"], benchmark=checked["benchmark"], peers=checked["peers"])


def in_order(plan: Plan) -> list[Node]:
    """Return the nodes, each after its inputs."""
    by_id = {node.id: node for node in plan.nodes}
    return [by_id[name] for name in TopologicalSorter({node.id: node.inputs for node in plan.nodes}).static_order()]


def check_plan(plan: Plan, lines: Mapping[str, int] | None = None) -> None:
    """Raise InputError if the plan is not valid. `lines` has each node's line, and under "" the answer's."""
    lines = lines or {}
    if not 1 <= len(plan.nodes) <= MAX_NODES:
        raise InputError(f"A plan has 1 to {MAX_NODES} nodes, and this has {len(plan.nodes)}.", "Add or remove some.")
    by_id = {node.id: node for node in plan.nodes}
    for check in (_check_shape, _check_cycles, _check_types, _check_once):
        for node in plan.nodes:
            try:
                check(node, plan, by_id)
            except InputError as error:
                raise InputError(
                    f"Node {quoted(node.id)}: {error.cause}", error.hint, line=lines.get(node.id)
                ) from None
    for name in plan.answer:
        if name not in by_id:
            raise InputError(
                f"The answer names {quoted(name)}, which is no node.", suggest(name, by_id), line=lines.get("")
            )


def _check_shape(node: Node, plan: Plan, by_id: Mapping[str, Node]) -> None:
    if not re.fullmatch(r"[a-z0-9_]{1,50}", node.id) or by_id[node.id] is not node:
        raise InputError("this cannot be its name.", "Give it a name of its own: up to 50 letters, digits and _.")
    if node.op not in (*READS, *TAKES):
        raise InputError(f"{quoted(node.op)} is not a kind of node.", suggest(node.op, (*READS, *TAKES)))
    if node.op in TAKES:
        if not node.of or len(set(node.of)) < len(node.of):
            raise InputError("it needs other nodes, each named once.", f"Write it as: {{{node.op}: [a, b]}}")
        for name in node.of:
            if name not in by_id:
                hint = f"Add it, as: {name}: {{figure: {name}}}" if name in CATALOGUE else suggest(name, by_id)
                raise InputError(f"there is no node {quoted(name)}.", hint)
    elif len(node.of) != 1:
        raise InputError("it needs exactly one metric.", f"Write it as: {{{node.op}: pe}}")
    elif (metric := plan.metric(node)) not in CATALOGUE:
        raise InputError(f"{quoted(metric)} is not a metric.", suggest(metric, (*CATALOGUE, *WINDOWED)))
    elif node.op == "peers" and metric not in PEER_METRICS:
        raise InputError(f"{metric} is not known for peers.", f"Use one of: {', '.join(PEER_METRICS)}.")
    elif node.op == "range" and CATALOGUE[metric].origin != "bars":
        raise InputError(f"{metric} has no history.", "Use a metric of prices, such as close or rsi_14.")


def _check_cycles(node: Node, plan: Plan, by_id: Mapping[str, Node]) -> None:
    try:
        in_order(plan)
    except CycleError as error:
        if node.id in (cycle := error.args[1]):
            raise InputError(f"it depends on itself ({' > '.join(cycle)}).", "Remove one of those inputs.") from None


def _check_types(node: Node, plan: Plan, by_id: Mapping[str, Node]) -> None:
    inputs = [by_id[name] for name in node.inputs]
    for given in inputs:
        if given.op not in TAKES[node.op]:
            raise InputError(f"{given.id!r} is a {given.op} node.", f"Give it {' or '.join(TAKES[node.op])} nodes.")
    if node.op == "compare":
        units = [CATALOGUE[plan.metric(given)].unit for given in inputs]
        if len(units) != 2 or units[0] != units[1]:
            raise InputError(f"it compares {' with '.join(units)}.", "Give it two nodes of the same unit.")
    elif node.op == "score":
        own = {plan.metric(given) for given in inputs if given.op == "figure"}
        for given in inputs:
            if (metric := plan.metric(given)) not in DIMENSION_OF:
                raise InputError(f"{metric} has no band to be scored on.", f"Use: {', '.join(DIMENSION_OF)}.")
            if metric not in own:
                raise InputError(
                    f"it has the peers' {metric} but not the ticker's.", f"Add a figure node for {metric}."
                )
        if len(names := sorted({DIMENSION_OF[metric] for metric in own})) > 1:
            raise InputError(f"it mixes {' and '.join(names)}.", "Give each dimension a score node of its own.")


def _check_once(node: Node, plan: Plan, by_id: Mapping[str, Node]) -> None:
    def role(of: Node) -> str:
        return DIMENSION_OF[plan.metric(by_id[of.of[0]])] if of.op == "score" else of.op

    if node.op in ("score", "conviction"):
        first = next(other for other in plan.nodes if role(other) == role(node))
        if first is not node:
            raise InputError(f"{first.id!r} already scores {role(node)}.", "Join the two, or remove one.")
