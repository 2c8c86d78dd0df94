"""Company or market: one session's change, split by the betas of the year before it."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from tickerbrief.analysis.catalogue import Inputs
from tickerbrief.analysis.formulas import BETA_LEAST_SESSIONS
from tickerbrief.analysis.series import SESSIONS_A_YEAR
from tickerbrief.analysis.signals import when
from tickerbrief.domain import figures
from tickerbrief.domain.bars import Floats
from tickerbrief.domain.digest import Move
from tickerbrief.domain.market import Snapshot

# Yahoo's sector keys, and the fund that stands for each in the United States.
_SECTOR_FUNDS = {
    "basic-materials": "XLB",
    "communication-services": "XLC",
    "consumer-cyclical": "XLY",
    "consumer-defensive": "XLP",
    "energy": "XLE",
    "financial-services": "XLF",
    "healthcare": "XLV",
    "industrials": "XLI",
    "real-estate": "XLRE",
    "technology": "XLK",
    "utilities": "XLU",
}

Part = Literal["market", "sector", "own"]


@dataclass(frozen=True, slots=True)
class Factor:
    change: float  # the market's, or the sector's beyond it
    beta: float


def needs_a_reason(change: float, normal: float) -> bool:
    """Return whether a day's change is large enough, for its ticker, that a reader would ask why."""
    return abs(change) >= max(2.0, 1.5 * normal)


def sector_fund(snapshot: Snapshot) -> str | None:
    listing, profile = snapshot.instrument, snapshot.profile
    in_new_york = listing and listing.kind == "stock" and listing.timezone == "America/New_York"
    return _SECTOR_FUNDS.get(profile.sector) if in_new_york and profile else None


def move_factors(inputs: Inputs, index: int, benchmark: Snapshot, sector: Snapshot | None) -> dict[Part, Factor]:
    """Return what moved a ticker on a day besides itself. It is empty if the market's part cannot be known."""
    if benchmark.symbol == inputs.snapshot.symbol or _region(benchmark) != _region(inputs.snapshot):
        return {}  # a Tokyo session has closed before New York's of the same date opens
    window, before = slice(max(0, index - SESSIONS_A_YEAR), index + 1), inputs.sessions_back(1)
    changes = inputs.with_large_dividends.series("change_1d")[window].copy()
    changes[-1] = inputs.with_dividends.series("change_1d")[index]
    market = inputs.change_of(benchmark.bars, before)[window]
    if (market_beta := _beta(changes, market)) is None:
        return {}
    factors: dict[Part, Factor] = {"market": Factor(float(market[-1]), market_beta)}
    if sector:
        # Only what the sector did beyond the market counts, or the market would be counted twice.
        fund = inputs.change_of(sector.bars, before)[window]
        if (fund_beta := _beta(fund, market)) is not None:
            beyond = fund - fund_beta * market
            if (sector_beta := _beta(changes - market_beta * market, beyond)) is not None:
                factors["sector"] = Factor(float(beyond[-1]), sector_beta)
    return factors


def split_move(inputs: Inputs, index: int, benchmark: Snapshot, sector: Snapshot | None) -> Move | None:
    if not (factors := move_factors(inputs, index, benchmark, sector)):
        return None
    parts = {name: factor.beta * factor.change for name, factor in factors.items()}
    change = float(inputs.with_dividends.series("change_1d")[index])
    parts["own"] = change - sum(parts.values())
    # The part that pushed hardest in the direction that the price went.
    dominant = max(parts, key=lambda name: parts[name] * (change or 1))
    sources = {"market": f" ({benchmark.symbol})", "sector": f" ({sector.symbol})" if sector else "", "own": ""}
    detail = ", ".join(f"{name}{sources[name]} {figures.percent(parts[name])}" for name in parts)
    extent = "Mostly" if abs(parts[dominant]) > abs(change) / 2 else "Partly"
    verdict = f"{extent} " + {"market": "the market", "sector": "its sector", "own": "its own move"}[dominant]
    day = inputs.bars.day(index)
    on = when(inputs, index) + (", dividend included" if inputs.bars.dividend[index] else "")
    kept = {name: round(part, 4) for name, part in parts.items()}
    text = f"{verdict}{on}: {detail}."
    return Move(day, round(change, 4), kept["market"], kept.get("sector"), kept["own"], dominant, text)


def _beta(changes: Floats, factor: Floats) -> float | None:
    """The beta of all days but the last, which must not shape its own yardstick."""
    known = np.isfinite(changes + factor)
    y, x = changes[:-1][known[:-1]], factor[:-1][known[:-1]]
    if not known[-1] or len(x) < BETA_LEAST_SESSIONS:
        return None
    x = x - x.mean()
    return float(x @ y / (x @ x)) if x @ x > 1e-9 else None


def _region(snapshot: Snapshot) -> str:
    return snapshot.instrument.timezone.partition("/")[0] if snapshot.instrument else ""
