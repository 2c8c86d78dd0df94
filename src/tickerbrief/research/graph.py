"""Working out a plan. A node's address is a hash of all that its value depends on, so equal work is done once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256

import numpy as np

from tickerbrief.analysis.catalogue import CATALOGUE, Inputs, show, shown_at
from tickerbrief.analysis.facts import inputs_of, ticker_facts
from tickerbrief.analysis.scores import (
    PEERS_NEEDED,
    Conviction,
    Dimension,
    Peer,
    combine,
    peer_median,
    peer_values,
    score_dimension,
)
from tickerbrief.domain import figures
from tickerbrief.domain.bars import COLUMNS
from tickerbrief.domain.market import Fact, Snapshot
from tickerbrief.research.plan import Node, Plan, in_order
from tickerbrief.store.fingerprint import fingerprint
from tickerbrief.version import __version__

NOT_KNOWN = "not known"
AGAINST_BENCHMARK = {metric for metric in CATALOGUE if metric == "beta" or metric.startswith("relative_")}


@dataclass(frozen=True, slots=True)
class Value:
    label: str
    text: str  # as the reader sees it, or why there is none
    known: bool
    metric: str = ""
    fact: Fact | None = None
    dimension: Dimension | None = None
    conviction: Conviction | None = None


@dataclass(frozen=True)
class Graph:
    plan: Plan
    snapshot: Snapshot
    benchmark: Snapshot | None
    peers: Sequence[Peer]

    @cached_property
    def subject(self) -> Inputs:
        return inputs_of(self.snapshot, self.benchmark)

    @cached_property
    def market(self) -> Inputs | None:
        return inputs_of(self.benchmark, self.benchmark) if self.benchmark else None

    @cached_property
    def _facts(self) -> dict[str, Fact]:
        return ticker_facts(self.subject)

    @cached_property
    def _market_facts(self) -> dict[str, Fact]:
        return ticker_facts(self.market) if self.market else {}

    @cached_property
    def addresses(self) -> dict[str, str]:
        """Each node's address, by its id. A node's name is no part of its address."""
        own, market = _contents(self.snapshot), _contents(self.benchmark)
        found: dict[str, str] = {}
        for node in in_order(self.plan):
            depends_on: list[object] = [found[name] for name in node.inputs]
            if node.op in ("figure", "score"):
                depends_on.append(self.snapshot.status)
            if not node.inputs:
                metric = self.plan.metric(node)
                origin = CATALOGUE[metric].origin
                depends_on += [metric, (market if node.op == "benchmark" else own).get(origin)]
                depends_on += [market.get("bars")] if metric in AGAINST_BENCHMARK else []
                depends_on += [peer_values(metric, self.peers)] if node.op == "peers" else []
                depends_on += [self.plan.window] if node.op == "range" else []
            found[node.id] = fingerprint(__version__, node.op, depends_on)
        return found

    def evaluate(self, stored: Mapping[str, Value]) -> dict[str, Value]:
        """Return each node's value, in the plan's order. Only those whose address is not in `stored` are computed."""
        values: dict[str, Value] = {}
        for node in in_order(self.plan):
            values[node.id] = stored.get(self.addresses[node.id]) or self._compute(node, values)
        return {node.id: values[node.id] for node in self.plan.nodes}

    def _compute(self, node: Node, values: Mapping[str, Value]) -> Value:
        inputs = [values[name] for name in node.inputs]
        if node.op == "compare":
            return _compare(*inputs)
        if node.op == "score":
            return self._score(node, values)
        if node.op == "conviction":
            whole = combine([value.dimension for value in inputs if value.dimension])
            return Value("Conviction", _out_of(whole.score), whole.score is not None, conviction=whole)
        metric = self.plan.metric(node)
        label = CATALOGUE[metric].label
        if node.op == "peers":
            return self._peers(metric, f"Peers' median {in_sentence(label)}")
        if node.op == "range":
            return self._range(metric, f"{label}, {self.plan.window} range")
        if node.op == "benchmark":
            name = self.benchmark.symbol if self.benchmark else "The benchmark"
            return _figure(f"{name}'s {in_sentence(label)}", metric, self._market_facts.get(metric))
        return _figure(label, metric, self._facts.get(metric))

    def _peers(self, metric: str, label: str) -> Value:
        middle = peer_median(metric, self.peers)
        if middle is None or not self.snapshot.quote:
            return Value(label, f"known for fewer than {PEERS_NEEDED} peers", False, metric)
        unit = "%" if CATALOGUE[metric].unit == "percent" else "x"
        quote = self.snapshot.quote
        return _figure(label, metric, Fact(middle, unit, quote.provenance.source, quote.time.date()))

    def _range(self, metric: str, label: str) -> Value:
        base = CATALOGUE[f"change_{self.plan.window}"].base
        start = int(base(self.subject)[-1]) if base and self.snapshot.bars else -1
        span = self.subject.series(metric)[start:]
        if start < 0 or not np.isfinite(span[[0, -1]]).all():
            return Value(label, NOT_KNOWN, False, metric)
        low, high = (shown_at(metric, self.subject, start + int(pick(span))) for pick in (np.nanargmin, np.nanargmax))
        return Value(label, f"{low} to {high}", True, metric)

    def _score(self, node: Node, values: Mapping[str, Value]) -> Value:
        ops = {other.id: other.op for other in self.plan.nodes}
        facts = {values[name].metric: values[name].fact for name in node.of if ops[name] == "figure"}
        peers = [values[name] for name in node.of if ops[name] == "peers"]
        scored = score_dimension(facts, {value.metric: value.fact.value for value in peers if value.fact})
        if self.snapshot.status != "ok":
            why = f"not scored: the price is {self.snapshot.status}"
            parts = tuple(replace(part, score=None, against=why, by_peers=False) for part in scored.parts)
            scored = replace(scored, score=None, reading="not scored", parts=parts)
        text = _out_of(scored.score) + ("" if scored.score is None else f", {scored.reading}")
        return Value(scored.name.capitalize(), text, scored.score is not None, dimension=scored)


def in_sentence(label: str) -> str:
    """Return a label as in mid-sentence: "forward P/E", but "P/E" and "SPY's close"."""
    return label[0].lower() + label[1:] if label[1:2].islower() and not label.startswith("Bollinger") else label


def _out_of(score: int | None) -> str:
    return "not scored" if score is None else f"{score} of 100"


def _figure(label: str, metric: str, fact: Fact | None) -> Value:
    return Value(label, show(metric, fact) if fact else NOT_KNOWN, bool(fact), metric, fact)


def _compare(first: Value, second: Value) -> Value:
    # "P/E against peers' median", and "1-day change against SPY".
    other_side = second.label.removesuffix(f" {in_sentence(first.label)}").removesuffix("'s")
    label = f"{first.label} against {in_sentence(other_side)}"
    if not (first.fact and second.fact):
        return Value(label, NOT_KNOWN, False)
    if first.fact.unit != second.fact.unit:
        return Value(label, "in different currencies", False)
    one, other = first.fact.value, second.fact.value
    if first.text == second.text:
        return Value(label, "level", True)
    side = "above" if one > other else "below"
    if places := {"percent": 2, "points": 1}.get(CATALOGUE[first.metric].unit):
        # Of the figures as shown, so that the reader's own subtraction agrees.
        apart = abs(round(one, places) - round(other, places))
        return Value(label, f"{figures.number(apart, places)} points {side}", True)
    if min(one, other) <= 0:
        return Value(label, side, True)
    return Value(label, f"{figures.percent(abs(one / other - 1) * 100, signed=False)} {side}", True)


def _contents(snapshot: Snapshot | None) -> dict[str, str]:
    """Return a hash of each origin of figures, which fetching the same data again does not change."""
    if not (snapshot and snapshot.bars and snapshot.provenance):
        return {}
    quote, profile = snapshot.quote, snapshot.profile
    columns = sha256(b"".join(getattr(snapshot.bars, name).tobytes() for name in ("days", *COLUMNS))).hexdigest()
    origins = {
        "bars": (columns, snapshot.missing_sessions, snapshot.provenance.source),
        "quote": quote and replace(quote, provenance=replace(quote.provenance, fetched_at=quote.time, cache_hit=False)),
        "profile": profile and replace(profile, provenance=replace(profile.provenance, cache_hit=False)),
    }
    return {origin: fingerprint(snapshot.instrument, content) for origin, content in origins.items()}
