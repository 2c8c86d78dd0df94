"""Where a plan's nodes and edges go in its drawing: what is read on the left, what is made of it on the right."""

from dataclasses import dataclass
from statistics import fmean

from tickerbrief.research.plan import Node, Plan

WIDTH, HEIGHT = 128, 22  # of a box
_COLUMN, _ROW = WIDTH + 26, HEIGHT + 5
_COLUMNS = {"compare": 1, "score": 1, "conviction": 2}


@dataclass(frozen=True, slots=True)
class Box:
    node: Node
    x: float
    y: float
    answers: bool  # whether it bears on the question


@dataclass(frozen=True, slots=True)
class Drawing:
    boxes: tuple[Box, ...]
    edges: tuple[tuple[Box, Box], ...]  # from an input to the node that uses it
    width: float
    height: float
    box_size: tuple[int, int] = (WIDTH, HEIGHT)


def draw_plan(plan: Plan) -> Drawing:
    """Return a valid plan's drawing. Inputs of one node stand together, and it stands level with their middle."""
    used = [name for node in plan.nodes for name in node.inputs]
    rank = {name: place for place, name in enumerate(dict.fromkeys([*used, *(node.id for node in plan.nodes)]))}
    boxes: dict[str, Box] = {}

    def level(node: Node) -> float:
        return fmean(boxes[name].y for name in node.inputs) if node.inputs else 0

    for column in range(3):
        nodes, free = [node for node in plan.nodes if _COLUMNS.get(node.op, 0) == column], 0.0
        for node in sorted(nodes, key=lambda node: (level(node), rank[node.id])):
            boxes[node.id] = Box(node, column * _COLUMN, max(free, round(level(node))), node.id in plan.answer)
            free = boxes[node.id].y + _ROW
    edges = tuple((boxes[name], boxes[node.id]) for node in plan.nodes for name in node.inputs)
    placed = tuple(boxes.values())
    return Drawing(placed, edges, max(box.x for box in placed) + WIDTH, max(box.y for box in placed) + HEIGHT)
