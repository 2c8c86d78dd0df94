"""A ticker's facts: the one way from its snapshot to the figures that any command shows."""

from tickerbrief.analysis.catalogue import Inputs, facts_of
from tickerbrief.analysis.metric import Measured
from tickerbrief.domain.market import Fact, Snapshot

# Beside a price that is not current, these would be read as today's.
_OF_THE_DAY = ("change_1d", "volume", "volume_ratio", "normal_move")


def inputs_of(snapshot: Snapshot, benchmark: Snapshot | None = None) -> Inputs:
    """Return what a ticker's metrics are computed from. A benchmark that is not current is left out."""
    return Inputs(snapshot, benchmark.bars if benchmark and benchmark.status == "ok" else None)


def ticker_facts(inputs: Measured) -> dict[str, Fact]:
    """Return each metric that can be computed, without those of one day if the price is not current."""
    left_out = () if inputs.snapshot.status == "ok" else _OF_THE_DAY
    return {metric: fact for metric, fact in facts_of(inputs).items() if metric not in left_out}
