"""Making a plan. The model only picks metrics from the catalogue, sees no values, and cannot change a score."""

import json
from collections.abc import Mapping, Sequence

from pydantic import BaseModel, Field, ValidationError

from tickerbrief.analysis.catalogue import CATALOGUE
from tickerbrief.analysis.scores import BANDS, metrics_of
from tickerbrief.domain.judgement import Prompt
from tickerbrief.domain.market import Instrument
from tickerbrief.domain.research import Note
from tickerbrief.models.prompts import fit_lines, render_prompt
from tickerbrief.research.plan import PEER_METRICS, WINDOWED, Node, Plan, with_choices
from tickerbrief.research.questions import metrics_asked
from tickerbrief.workspace.home import Workspace

MAX_PICKS = 4
MAX_ANSWERED = 6
_REPLY_TOKENS = 60

_FUNDS_ONLY = ("expense_ratio", "net_assets")
LEVELS = ("sma_20", "sma_50", "sma_200", "high_52w", "low_52w", "bollinger_upper", "bollinger_lower")
_BESIDE_BENCHMARK = ("change", "volatility", "drawdown", *(name for name in CATALOGUE if name.startswith("change_")))
_WITH_RANGE = ("close", "rsi_14")


class _Picks(BaseModel):
    metrics: list[str] = Field(min_length=1, max_length=MAX_PICKS)


def planner_prompt(workspace: Workspace, instrument: Instrument, question: str, notes: Sequence[Note]) -> Prompt:
    offered = [CATALOGUE[name] for name in _offered(instrument)]
    system = render_prompt(workspace, "research_planner", metrics=offered, most=MAX_PICKS)
    asked = f"Question about {instrument.name}: {question or 'What matters most here?'}"
    lines = fit_lines(workspace, note_lines(notes), beside=system + asked, reply_tokens=_REPLY_TOKENS)
    items = {"type": "string", "enum": _offered(instrument)}
    picks = {"type": "array", "items": items, "minItems": 1, "maxItems": MAX_PICKS}
    schema = {"type": "object", "properties": {"metrics": picks}, "required": ["metrics"]}
    return Prompt(system, "\n".join([*lines, asked]), _REPLY_TOKENS, json.dumps(schema))


def note_lines(notes: Sequence[Note]) -> list[str]:
    return [f"The reader's note on method: {note.text}" for note in notes]


def picks_in(reply: str, instrument: Instrument) -> list[str]:
    """Return the metrics that the model picked; none unless its whole reply is valid."""
    try:
        picks = _Picks.model_validate_json(reply).metrics
    except ValidationError:
        return []
    return picks if set(picks) <= set(_offered(instrument)) else []


def build_plan(instrument: Instrument, question: str, picks: Sequence[str], choices: Mapping[str, str]) -> Plan:
    """Return the default plan, with nodes added for any picks."""
    method = with_choices(Plan((), question), choices)
    asked = [metric for metric in metrics_asked(question) if metric in (*WINDOWED, *_offered(instrument))]
    # Whatever is picked for the plan's own window follows that window when the plan is edited.
    bearing = [metric.removesuffix(f"_{method.window}") for metric in (*asked, *picks)]
    answer = [node for metric in list(dict.fromkeys(bearing))[:MAX_ANSWERED] for node in _in_context(metric, method)]
    size = _FUNDS_ONLY if instrument.kind == "etf" else ("market_cap",)
    nodes = [_figure(metric) for metric in ("close", "change_1d", *size, "dividend_yield", "low_52w", "high_52w")]
    nodes += _in_context("sma_200", method) + answer
    for name in BANDS:
        parts = [_figure(metric.removesuffix(f"_{method.window}")) for metric in metrics_of(name, method.window)]
        if name == "valuation" and instrument.kind == "stock":
            parts += [Node(f"peers_{metric}", "peers", (metric,)) for metric in BANDS[name]]
        nodes += [*parts, Node(name, "score", tuple(part.id for part in parts))]
    nodes.append(Node("conviction", "conviction", tuple(BANDS)))
    answer_ids = tuple(dict.fromkeys(node.id for node in answer))
    return with_choices(Plan(tuple(dict.fromkeys(nodes)), question, answer_ids), choices)


def _offered(instrument: Instrument) -> list[str]:
    if instrument.kind == "etf":
        return [name for name, metric in CATALOGUE.items() if metric.origin != "profile" and name != "market_cap"]
    return [name for name in CATALOGUE if name not in _FUNDS_ONLY]


def _figure(metric: str) -> Node:
    return Node(metric, "figure", (metric,))


def _in_context(metric: str, method: Plan) -> list[Node]:
    """Return a figure's node with those that it is best read against."""
    own = _figure(metric)
    if metric in LEVELS:
        return [_figure("close"), own, Node(f"close_against_{metric}", "compare", ("close", metric))]
    if metric in _WITH_RANGE:
        return [own, Node(f"range_{metric}", "range", (metric,))]
    if metric in _BESIDE_BENCHMARK or (metric in PEER_METRICS and method.peers != "none"):
        op = "peers" if metric in PEER_METRICS else "benchmark"
        other = Node(f"{op}_{metric}", op, (metric,))
        return [own, other, Node(f"{metric}_against_{op}", "compare", (metric, other.id))]
    return [own]
